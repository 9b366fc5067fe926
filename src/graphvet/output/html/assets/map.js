// The map of the files. A tile's area grows with the number of its nodes.

const FINDINGS_LEGEND = { error: "has an error", prose: "has a warning", plain: "nothing but style" };

function trustLegend(canSync) {
  return {
    error: "has an error",
    untrue: "gone or untrue",
    prose: "needs new prose",
    absent: "not in the graph",
    shifted: canSync ? "shifted: sync mends this" : "shifted",
    plain: "cannot be judged",
    good: "current",
  };
}

function placed(element, { x, y, width, height }) {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  return element;
}

// A closed directory must not look sound if it has an error, or if a third of its files need work.
function tileColour({ colours, troubled, files }) {
  if (colours.error) return "error";
  const candidates = COLOURS.filter((colour) => colours[colour] && (3 * troubled < files || NEEDS_WORK.has(colour)));
  return candidates.reduce((a, b) => (colours[b] > colours[a] ? b : a));
}

function viewOf(directory) {
  return { dir: directory.path, skip: String(directory.skip ?? ""), file: "", finding: "" };
}

class TrustMap {
  constructor(card, data, tree, go, showFindings) {
    Object.assign(this, { card, go, showFindings, tiles: [] });
    this.legend = data.hasSource ? trustLegend(data.canSync) : FINDINGS_LEGEND;
    this.area = card.querySelector(".tiles");
    const used = COLOURS.filter((colour) => tree.root.colours[colour]);
    card.querySelector(".legend").append(...used.map((colour) => el("li", {}, key(colour, this.legend[colour]))));
    card.classList.toggle("few", tree.root.files <= 30);
    card.addEventListener("keydown", (event) => event.key === "Escape" && this.goUp());
    this.area.addEventListener("keydown", (event) => this.move(event));
    new ResizeObserver(() => this.keepingFocus(() => this.drawTiles())).observe(this.area);
  }

  show({ directory, file }) {
    const left = this.directory;
    const hasMoved = directory.path !== left?.path || directory.skip !== left.skip;
    if (!hasMoved && file === this.file) return;
    Object.assign(this, { directory, file });
    this.keepingFocus(() => {
      this.drawTiles();
      this.drawCrumbs();
      this.drawReasons();
    }, file ?? (hasMoved ? left : undefined));
  }

  choose(item) {
    this.go(item.children ? viewOf(item) : { file: item === this.file ? "" : item.path, finding: "" });
  }

  goUp() {
    this.go(viewOf(this.file ? this.directory : (this.directory.parent ?? this.directory)));
  }

  // Drawing replaces the element that has the focus, which then goes to the tile of `item`.
  keepingFocus(draw, item = this.tiles.find((tile) => tile.element.tabIndex === 0)?.item) {
    const hadFocus = this.card.contains(document.activeElement);
    draw();
    const isFor = (tile) => tile.item.path === item?.path && !tile.item.whole === !item.whole;
    const entry = (this.tiles.find(isFor) ?? this.tiles[0])?.element;
    if (!entry) return;
    entry.tabIndex = 0;
    if (hadFocus && !this.card.contains(document.activeElement)) entry.focus({ preventScroll: true });
  }

  drawTiles() {
    const { clientWidth: width, clientHeight: height } = this.area;
    this.tiles = width ? layOut(this.directory, width, height) : [];
    for (const tile of this.tiles) tile.element = placed(this.tile(tile), tile.box);
    const frames = this.tiles.filter((tile) => tile.frame).map((tile) => placed(el("div", { class: "frame" }), tile.frame));
    this.area.replaceChildren(...frames, ...this.tiles.map((tile) => tile.element));
  }

  tile({ item, box, frame }) {
    const words = this.describe(item);
    const attributes = { class: frame ? "tile heading" : `tile is-${tileColour(item)}`, tabindex: -1, title: words, "aria-label": words };
    if (!item.children) attributes["aria-pressed"] = item === this.file;
    let count = item.children ? counted(item.files, "file") : item.colour !== "good" && briefReasons(item)[0];
    if (item.children && item.troubled) count = troubleCount(item) + (box.width > (frame ? 240 : 130) ? ` ${needWork(item)}` : "");
    const isMixed = !frame && Object.keys(item.colours).length > 1;
    return button(attributes, () => this.choose(item), el("b", {}, item.name), count && el("span", {}, count), isMixed && shareBar(item));
  }

  describe(item) {
    const what = item.children ? `${troubleCount(item)} files ${needWork(item)}` : this.legend[item.colour];
    const name = item.whole ? `${item.name} in ${item.path || "all files"}` : item.path;
    return `${name}: ${[what, ...briefReasons(item), counted(item.findings, "finding")].join(", ")}`;
  }

  drawCrumbs() {
    const crumbs = [el("span", {}, this.directory.name)];
    for (let step = this.directory.parent; step; step = step.parent) {
      crumbs.unshift(button({ class: "link" }, this.choose.bind(this, step), step.name), " › ");
    }
    this.card.querySelector(".crumbs").replaceChildren(...(this.directory.parent ? crumbs : []));
  }

  drawReasons() {
    const { file, directory } = this;
    const { findings, parent } = file ?? directory;
    const [heading, ...rest] = file ? whyColoured(file, this.legend) : ranking(directory, this.legend, (item) => this.choose(item));
    const link = parent && findings > 0 && button({ class: "link" }, this.showFindings, `Show its ${counted(findings, "finding")}`);
    const panel = this.card.querySelector(".reasons");
    panel.replaceChildren(...[heading, link, ...rest].filter(Boolean));
    panel.scrollTop = 0;
  }

  move(event) {
    const from = this.tiles.find((tile) => tile.element === event.target);
    const ends = { Home: this.tiles[0], End: this.tiles.at(-1) };
    if (!from || event.altKey || event.metaKey || !(event.key in ARROWS || event.key in ends)) return;
    event.preventDefault();
    const to = ends[event.key] ?? neighbour(this.tiles, from, event.key) ?? from;
    from.element.tabIndex = -1;
    to.element.tabIndex = 0;
    to.element.focus();
  }
}
