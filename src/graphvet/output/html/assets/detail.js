// One finding in full: the claim beside the code, the node's neighbourhood, and the rule.

function labels(finding) {
  return el(
    "div",
    { class: "labels" },
    el("b", { class: `tone-${finding.tone}` }, finding.kind === "other" ? "warning" : finding.kind),
    el("span", {}, finding.rule),
    finding.remedy && el("span", { class: "badge" }, `${finding.remedy} mends this`),
  );
}

// The line is named here, under the graph's own heading, so that it is not taken for a line of the code.
function claim(data, finding) {
  const strings = data.claims[finding.claim].map((index) => data.strings[index]);
  const fields = [];
  for (let at = 0; at < strings.length; at += 2) {
    const attributes = strings[at] === finding.field ? { class: "marked" } : {};
    fields.push(el("div", attributes, el("dt", {}, strings[at]), el("dd", {}, strings[at + 1])));
  }
  return titled("The graph says", `${data.path.split(/[\\/]/).pop()}, line ${finding.line}`, el("dl", { class: "box fields" }, fields));
}

function pendingProse(finding) {
  const texts = finding.prose.map(([label, text]) => el("div", {}, el("dt", {}, label), el("dd", {}, text)));
  return titled("Waiting to be written", "", el("dl", { class: "waiting" }, texts));
}

// A rule's text is Markdown, of which it uses paragraphs, code, lists and tables.
function block(text) {
  if (text.startsWith("- ")) return el("ul", {}, text.split(/^- /m).slice(1).map((item) => el("li", {}, withCode(item))));
  if (!text.startsWith("|")) return el("p", {}, withCode(text));
  const [head, , ...body] = text.split("\n").map((line) => line.split("|").slice(1, -1));
  const row = (cells, tag) => el("tr", {}, cells.map((cell) => el(tag, {}, withCode(cell))));
  return el("table", {}, row(head, "th"), body.map((cells) => row(cells, "td")));
}

function explanation(rule) {
  const fixes = [["Safe fix: ", rule.safe], ["Unsafe fix: ", rule.unsafe]].filter(([, text]) => text);
  const paragraphs = [
    ...[`${rule.summary}.`, ...rule.paragraphs].map(block),
    ...fixes.map(([title, text]) => el("p", {}, el("b", {}, title), withCode(text))),
  ];
  return titled("About this rule", "", el("div", { class: "prose" }, paragraphs));
}

function detail(data, finding) {
  const pair = ["claim" in finding && claim(data, finding), finding.excerpt && codeBox(data, finding)];
  return [
    el(
      "header",
      {},
      labels(finding),
      el("p", { class: "message" }, finding.message),
      finding.suggestion && el("p", {}, "Did you mean ", el("code", {}, finding.suggestion), "?"),
      finding.drift && el("p", { class: "muted" }, "The code has changed here since the graph was written."),
    ),
    finding.prose && pendingProse(finding),
    pair.some(Boolean) && el("div", { class: `pair of-${finding.tone}` }, pair),
    "node" in finding && neighbourhood(data, finding),
    explanation(data.rules[finding.rule]),
  ].filter(Boolean);
}
