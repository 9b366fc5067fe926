// The findings and their filters. Only the rows in view exist, so the list's length does not matter.

const ROW_HEIGHT = 70;
const SPARE_ROWS = 4;
const TALLEST_LIST = 15_000_000; // browsers limit an element's height; past this, a pixel scrolls further
const FACETS = {
  severity: (finding) => finding.severity,
  rule: (finding) => finding.rule,
  fix: (finding) => `${finding.fix ?? "no"} fix`,
};

class FindingList {
  constructor(card, data, onClearPlace) {
    this.card = card;
    this.data = data;
    this.place = null;
    this.list = card.querySelector(".list");
    this.rows = card.querySelector(".rows");
    this.detail = card.querySelector(".detail");
    this.search = this.control("words");
    for (const [name, valueOf] of Object.entries(FACETS)) {
      const counts = new Map();
      for (const value of data.findings.map(valueOf)) counts.set(value, (counts.get(value) ?? 0) + 1);
      this.control(name).append(...[...counts].map(([value, n]) => el("option", { value }, `${value} (${number(n)})`)));
    }
    card.querySelector(".filters").addEventListener("input", () => this.filter());
    card.querySelector(".place").addEventListener("click", () => {
      this.search.focus();
      onClearPlace();
    });
    this.search.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== "ArrowDown") return;
      event.preventDefault();
      this.list.focus();
    });
    this.list.addEventListener("scroll", () => this.draw());
    this.list.addEventListener("keydown", (event) => this.onKey(event));
    this.detail.addEventListener("keydown", (event) => event.key === "Escape" && this.list.focus());
    this.filter();
    new ResizeObserver(() => this.draw()).observe(this.list);
  }

  control(name) {
    return this.card.querySelector(`[name=${name}]`);
  }

  showPlace(place) {
    this.place = place;
    const chip = this.card.querySelector(".place");
    chip.hidden = !place;
    chip.textContent = place ? `${place.label} ✕` : "";
    chip.title = "Show the findings in all files";
    this.filter();
  }

  filter() {
    const { findings, files } = this.data;
    const words = this.search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const facets = Object.entries(FACETS)
      .map(([name, valueOf]) => [valueOf, this.control(name).value])
      .filter(([, wanted]) => wanted);
    const textOf = (finding) =>
      (finding.text ??= [finding.rule, finding.message, finding.pointer, files[finding.file]?.path, finding.drift ? "drift" : ""]
        .join(" ")
        .toLowerCase());
    this.shown = findings.filter(
      (finding) =>
        (!this.place || this.place.files.has(finding.file)) &&
        facets.every(([valueOf, wanted]) => valueOf(finding) === wanted) &&
        words.every((word) => textOf(finding).includes(word)),
    );
    const total = counted(findings.length, "finding");
    this.card.querySelector(".count").textContent =
      this.shown.length === findings.length ? total : `${number(this.shown.length)} of ${total}`;
    this.rows.style.height = `${Math.min(this.shown.length * ROW_HEIGHT, TALLEST_LIST)}px`;
    this.list.scrollTop = 0;
    this.select(0);
  }

  // How many pixels of rows go by for each pixel that the list scrolls.
  get pace() {
    const [full, view] = [this.shown.length * ROW_HEIGHT, this.list.clientHeight];
    return full > TALLEST_LIST ? (full - view) / (TALLEST_LIST - view) : 1;
  }

  select(index) {
    this.selected = clamp(index, 0, this.shown.length - 1);
    this.detail.replaceChildren(...detail(this.data, this.shown[this.selected]));
    this.detail.scrollTop = 0;
    const top = this.selected * ROW_HEIGHT;
    const lowest = top + ROW_HEIGHT - this.list.clientHeight;
    this.list.scrollTop = clamp(this.list.scrollTop, Math.min(lowest, top) / this.pace, top / this.pace);
    this.draw();
  }

  draw() {
    const { scrollTop, clientHeight } = this.list;
    const offset = scrollTop * this.pace;
    const first = Math.max(0, Math.floor(offset / ROW_HEIGHT) - SPARE_ROWS);
    const end = Math.ceil((offset + clientHeight) / ROW_HEIGHT) + SPARE_ROWS;
    const rows = this.shown.slice(first, end).map((finding, at) => this.row(finding, first + at, scrollTop - offset));
    this.rows.replaceChildren(...rows);
    if (rows[this.selected - first]) this.list.setAttribute("aria-activedescendant", rows[this.selected - first].id);
    else this.list.removeAttribute("aria-activedescendant");
  }

  row(finding, index, shift) {
    const attributes = {
      id: `${this.list.id}-${index}`,
      class: "row",
      role: "option",
      "aria-selected": index === this.selected,
      "aria-posinset": index + 1,
      "aria-setsize": this.shown.length,
    };
    const row = el("div", attributes, labels(finding), el("p", {}, finding.message));
    Object.assign(row.style, { top: `${index * ROW_HEIGHT + shift}px`, height: `${ROW_HEIGHT}px` });
    row.addEventListener("click", () => this.select(index));
    return row;
  }

  onKey(event) {
    const page = Math.max(1, Math.floor(this.list.clientHeight / ROW_HEIGHT));
    const moves = { ArrowDown: 1, ArrowUp: -1, j: 1, k: -1, PageDown: page, PageUp: -page, Home: -Infinity, End: Infinity };
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter") {
      this.detail.focus();
    } else if (event.key in moves) {
      event.preventDefault();
      this.select(this.selected + moves[event.key]);
    }
  }
}
