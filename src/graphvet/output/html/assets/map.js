// The treemap. A file's area is the number of claims about it, or without source the number of its nodes.

const TRUST_LEGEND = {
  bad: "a third or more contradicted",
  doubtful: "some contradicted",
  warn: "changed since the analysis",
  good: "verified",
  plain: "mostly unverified",
  absent: "not in the graph",
};
const FINDINGS_LEGEND = { bad: "errors", warn: "warnings", plain: "no finding" };
const COUNTS = ["size", "files", "verified", "contradicted", "unverified", "findings"];
const HEADING_HEIGHT = 18;
const SMALLEST_TILE_AREA = 150;
const THINNEST_STRIPE = 3;
const DEEPEST_PATH = 40;

function stateOf(file, hasSource) {
  if (!hasSource) return file.error ? "bad" : file.findings ? "warn" : "plain";
  const claims = file.verified + file.contradicted + file.unverified;
  if (!claims) return "absent";
  if (file.contradicted) return 3 * file.contradicted >= claims ? "bad" : "doubtful";
  if (file.reanalyze) return "warn";
  return file.verified >= file.unverified ? "good" : "plain";
}

function branch(name, path, parent) {
  return { name, path, parent, children: new Map(), states: {}, ...Object.fromEntries(COUNTS.map((key) => [key, 0])) };
}

function addUp(total, part) {
  for (const key of COUNTS) total[key] += part[key];
  for (const [state, size] of Object.entries(part.states)) total.states[state] = (total.states[state] ?? 0) + size;
}

function fileTree(data) {
  const none = { verified: 0, contradicted: 0, unverified: 0, nodes: 0, findings: 0, files: 1 };
  const files = data.files.map((file, index) => ({ ...none, ...file, index }));
  for (const finding of data.findings) {
    const file = files[finding.file];
    if (!file) continue;
    file.findings += 1;
    file[finding.severity] = true;
  }
  const root = branch("All files", "", null);
  for (const file of files) {
    const steps = file.path.split("/").filter(Boolean);
    file.name = steps.pop() ?? file.path;
    file.size = (data.hasSource ? file.verified + file.contradicted + file.unverified : file.nodes) || 1;
    file.states = { [stateOf(file, data.hasSource)]: file.size };
    let directory = root;
    for (const step of steps.slice(0, DEEPEST_PATH)) {
      const name = `${step}/`;
      if (!directory.children.has(name)) directory.children.set(name, branch(name, directory.path + name, directory));
      directory = directory.children.get(name);
    }
    directory.children.set(file.index, file);
    for (file.parent = directory; directory; directory = directory.parent) addUp(directory, file);
  }
  return sorted(root);
}

// Also joins a directory with its only child, so that src/main/java/ is one step.
function sorted(item) {
  if (!item.children) return item;
  item.children = [...item.children.values()].map(sorted).sort((a, b) => b.size - a.size);
  const [only, other] = item.children;
  if (!item.parent || other) return item;
  return Object.assign(only, { name: only.children ? item.name + only.name : only.name, parent: item.parent });
}

// Children too small to see become one group, which opens like a directory.
function visibleChildren(directory, area) {
  const { children, size } = directory;
  let kept = children.findIndex((child) => (area * child.size) / size < SMALLEST_TILE_AREA);
  if (kept < 0) return children;
  // Opening a group must get somewhere, even among thousands of equal files.
  const fewest = clamp(Math.floor(area / SMALLEST_TILE_AREA / 4), 1, 200);
  if (children.slice(kept).reduce((sum, child) => sum + child.size, 0) > size / 2) kept = Math.max(kept, fewest);
  if (kept >= children.length - 1) return children;
  const rest = children.slice(kept);
  const group = { ...branch(`${number(rest.length)} more`, directory.path, directory), children: rest, isGroup: true };
  for (const child of rest) addUp(group, child);
  return [...children.slice(0, kept), group].sort((a, b) => b.size - a.size);
}

function fileIndexes(item) {
  return item.children ? item.children.flatMap(fileIndexes) : [item.index];
}

function placed(element, { x, y, width, height }) {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  return element;
}

class TrustMap {
  // `onChoose` is given the chosen place's name and the indexes of its files, or null for the whole project.
  constructor(card, data, onChoose) {
    this.card = card;
    this.hasSource = data.hasSource;
    this.onChoose = onChoose;
    this.legend = data.hasSource ? TRUST_LEGEND : FINDINGS_LEGEND;
    this.area = card.querySelector(".tiles");
    this.root = this.directory = this.chosen = fileTree(data);
    this.items = new Map();
    if (!this.root.files) {
      this.area.replaceWith(el("p", { class: "muted" }, "No node of this graph names a file."));
      return;
    }
    const used = Object.entries(this.legend).filter(([state]) => this.root.states[state]);
    card.querySelector(".legend").append(...used.map(([state, words]) => el("li", { class: `is-${state}` }, words)));
    this.area.classList.toggle("many", this.root.files > 80);
    this.area.addEventListener("keydown", (event) => this.onKey(event));
    for (const name of ["pointerover", "pointerleave", "focusin"]) {
      this.area.addEventListener(name, (event) => this.read(this.items.get(event.target.closest(".tile"))));
    }
    new ResizeObserver(() => this.draw()).observe(this.area);
  }

  choose(item = this.root) {
    const previous = this.directory;
    this.chosen = item === this.chosen && !item.children ? this.directory : item;
    if (item.children) this.directory = item;
    this.draw(item.children ? previous : item);
    const { path, isGroup, name } = this.chosen;
    const label = isGroup ? `${path} (${name})` : path;
    this.onChoose(this.chosen === this.root ? null : { label, files: new Set(fileIndexes(this.chosen)) });
  }

  draw(focused = this.items.get(document.activeElement)) {
    const { clientWidth: width, clientHeight: height } = this.area;
    if (!width) return;
    const hadFocus = this.card.contains(document.activeElement);
    this.items.clear();
    this.area.replaceChildren();
    this.drawChildren(this.directory, { x: 0, y: 0, width, height });
    this.drawCrumbs();
    this.read();
    const tiles = [...this.items.keys()];
    const entry = tiles.find((tile) => this.items.get(tile) === focused) ?? tiles[0];
    entry.tabIndex = 0;
    if (hadFocus) entry.focus({ preventScroll: true });
  }

  drawChildren(directory, box) {
    const children = visibleChildren(directory, box.width * box.height);
    squarify(children, box).forEach((inner, index) => {
      const child = children[index];
      if (!child.children || child.isGroup || inner.width < 64 || inner.height < 3 * HEADING_HEIGHT) {
        this.area.append(this.painted(this.tile(child, inner), child, inner));
        return;
      }
      const heading = this.tile(child, { ...inner, height: HEADING_HEIGHT });
      heading.classList.add("heading");
      this.area.append(placed(el("div", { class: "frame" }), inner), heading);
      const { x, y, width, height } = inner;
      this.drawChildren(child, { x: x + 3, y: y + HEADING_HEIGHT, width: width - 6, height: height - HEADING_HEIGHT - 3 });
    });
  }

  tile(item, box) {
    const attributes = { type: "button", class: "tile", tabindex: -1, "aria-label": this.describe(item) };
    if (!item.children) attributes["aria-pressed"] = item === this.chosen;
    const tile = el("button", attributes, box.width >= 44 && box.height >= HEADING_HEIGHT && el("span", {}, item.name));
    tile.addEventListener("click", () => this.choose(item));
    this.items.set(tile, item);
    return placed(tile, box);
  }

  // A closed directory is striped in the shares of its files' colours.
  painted(tile, item, box) {
    if (item.contradicted && box.width >= 44 && box.height >= 36) tile.append(el("span", {}, `✕ ${number(item.contradicted)}`));
    const states = Object.keys(this.legend).filter((state) => item.states[state]);
    if (states.length === 1) {
      tile.classList.add(`is-${states[0]}`);
      return tile;
    }
    const weights = states.map((state) => Math.max(item.states[state] / item.size, THINNEST_STRIPE / box.height));
    const whole = weights.reduce((sum, weight) => sum + weight);
    let share = 0;
    const stops = states.map((state, at) => `var(--${state}-fill) ${share}% ${(share += (100 * weights[at]) / whole)}%`);
    tile.style.setProperty("--fill", `linear-gradient(to top, ${stops.join(", ")}), var(--hatch)`);
    return tile;
  }

  drawCrumbs() {
    const crumbs = [];
    for (let item = this.directory; item; item = item.parent) {
      const step = item;
      const crumb = el(step === this.directory ? "span" : "button", {}, step.name);
      if (step !== this.directory) crumb.addEventListener("click", () => this.choose(step));
      crumbs.unshift(crumb, ...(crumbs.length ? ["› "] : []));
    }
    this.card.querySelector(".crumbs").replaceChildren(...(this.directory === this.root ? [] : crumbs));
  }

  describe(item) {
    const what = item.children ? counted(item.files, "file") : this.legend[Object.keys(item.states)[0]];
    const verdicts = this.hasSource ? ["verified", "contradicted", "unverified"].filter((key) => item[key]) : [];
    const claims = verdicts.map((key) => `${number(item[key])} ${key}`);
    const parts = item.children || !claims.length || item.reanalyze ? [what, ...claims] : claims;
    return `${item.path || item.name}: ${[...parts, counted(item.findings, "finding")].join(", ")}`;
  }

  read(item) {
    const hint = `Area is the number of ${this.hasSource ? "claims" : "nodes"}. Choose a file or directory to see its findings.`;
    item ??= this.chosen === this.root ? null : this.chosen;
    this.card.querySelector(".readout").textContent = item ? this.describe(item) : hint;
  }

  onKey(event) {
    const tiles = [...this.items.keys()];
    const at = tiles.indexOf(document.activeElement);
    const moves = { ArrowRight: at + 1, ArrowDown: at + 1, ArrowLeft: at - 1, ArrowUp: at - 1, Home: 0, End: Infinity };
    if (event.key === "Escape") {
      this.choose(this.chosen === this.directory ? (this.directory.parent ?? this.root) : this.directory);
    } else if (event.key in moves) {
      event.preventDefault();
      const next = tiles[clamp(moves[event.key], 0, tiles.length - 1)];
      tiles[at].tabIndex = -1;
      next.tabIndex = 0;
      next.focus();
    }
  }
}
