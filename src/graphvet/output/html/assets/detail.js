// One finding in full: the claim beside the code, the node's neighbourhood, and the rule.

function titled(title, aside, content) {
  return el("section", {}, el("h3", {}, title, " ", el("span", {}, aside)), content);
}

function labels(finding, place) {
  return el(
    "div",
    { class: "labels" },
    el("b", { class: finding.severity }, finding.severity),
    el("b", {}, finding.rule),
    finding.drift && el("span", { class: "badge", title: "True when the graph was written" }, "drift"),
    finding.fix && el("span", { class: "badge" }, `${finding.fix} fix`),
    place && el("span", { class: "muted" }, place),
  );
}

function claim(data, finding) {
  const [place, ...strings] = data.claims[finding.claim];
  const fields = [];
  for (let at = 0; at < strings.length; at += 2) {
    const [name, value] = [data.strings[strings[at]], data.strings[strings[at + 1]]];
    fields.push(el("div", name === finding.field ? { class: "marked" } : {}, el("dt", {}, name), el("dd", {}, value)));
  }
  return titled("The graph says", place, el("dl", { class: "box fields" }, fields));
}

function excerpt(data, finding) {
  const [file, first, last, markedFirst, markedLast, isEvidence] = finding.excerpt;
  const { path } = data.files[file];
  const lines = data.code[file];
  const nothing = (why) => titled("The code", path, el("p", { class: "box muted" }, why));
  if (lines === undefined) return nothing("Left out, to keep this page small.");
  if (lines === null) return nothing("Nothing to show: the file is missing, not text, ignored, or may hold secrets.");
  const rows = [];
  for (let line = first; line <= last && line in lines; line++) {
    const attributes = line >= markedFirst && line <= markedLast ? { class: "marked" } : {};
    rows.push(el("div", attributes, el("span", {}, String(line)), lines[line]));
  }
  if (!rows.length) return nothing(`The file ends before line ${markedFirst}.`);
  const range = markedLast > markedFirst ? `${markedFirst}-${markedLast}` : markedFirst;
  const place = markedFirst ? `${path}:${range}${isEvidence ? "" : ", where the graph points"}` : path;
  return titled("The code", place, el("div", { class: "box code", tabindex: 0, role: "group", "aria-label": path }, rows));
}

function withCode(text) {
  return text.split("`").map((part, index) => (index % 2 ? el("code", {}, part) : part));
}

function explanation(rule) {
  const fixes = [["Safe fix: ", rule.safe], ["Unsafe fix: ", rule.unsafe]].filter(([, text]) => text);
  const paragraphs = [
    ...[`${rule.summary}.`, ...rule.paragraphs].map((text) => el("p", {}, withCode(text))),
    ...fixes.map(([title, text]) => el("p", {}, el("b", {}, title), withCode(text))),
  ];
  return titled("About this rule", "", el("div", { class: "prose" }, paragraphs));
}

function detail(data, finding) {
  if (!finding) return [el("p", { class: "muted" }, "No finding matches.")];
  const pair = ["claim" in finding && claim(data, finding), data.hasSource && finding.excerpt && excerpt(data, finding)];
  return [
    el(
      "header",
      {},
      labels(finding, `line ${finding.line}, column ${finding.column}${finding.pointer && ` · ${finding.pointer}`}`),
      el("p", { class: "message" }, finding.message),
      finding.suggestion && el("p", {}, "Did you mean ", el("code", {}, finding.suggestion), "?"),
    ),
    pair.some(Boolean) && el("div", { class: "pair" }, pair),
    "node" in finding && neighbourhood(data, finding),
    explanation(data.rules[finding.rule]),
  ].filter(Boolean);
}
