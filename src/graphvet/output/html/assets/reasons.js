// The panel beside the map: why a file has its colour, or which parts of a directory are worst.

const RANKED = 20;
const FEW_FILES = 6; // so few are named one by one
const DOUBTS_SHOWN = 30;
const COLOUR_OF_STATE = { gone: "untrue", changed: "prose", pending: "prose", moved: "shifted", unknown: "plain" };

function key(colour, ...children) {
  return el("span", { class: `key is-${colour}` }, ...children);
}

// The shares of a directory's files, by colour.
function shareBar(item) {
  const parts = COLOURS.filter((colour) => item.colours[colour]).map((colour) => {
    const part = el("i", { class: `is-${colour}` });
    part.style.flexGrow = item.colours[colour];
    return part;
  });
  return el("span", { class: "shares" }, parts);
}

// A directory that holds much of the trouble gives way to its parts, since "src/" says nothing.
function worstParts(directory) {
  const hidesMore = (item) => {
    if (!item.children) return false;
    if (directory.troubled <= FEW_FILES || item.children.some((child) => child.troubled === item.troubled)) return true;
    const deeper = item.children.filter((child) => child.children);
    return 3 * item.troubled > directory.troubled && 2 * deeper.reduce((sum, child) => sum + child.troubled, 0) > item.troubled;
  };
  const parts = (item) => item.children.flatMap((child) => (hidesMore(child) ? parts(child) : [child]));
  const hasError = (item) => Number("error" in item.colours);
  const gravity = (item) => COLOURS.findIndex((colour) => item.colours[colour]);
  const extent = (item) => item.reasons[reasonsOf(item)[0]];
  return parts(directory)
    .filter((item) => item.troubled)
    .sort((a, b) => hasError(b) - hasError(a) || b.troubled - a.troubled || gravity(a) - gravity(b) || extent(b) - extent(a));
}

function ranking(directory, legend, choose) {
  const parts = worstParts(directory);
  const { shifted } = directory.colours;
  const calm = shifted && el("p", {}, key("shifted", `${counted(shifted, "file")} only ${legend.shifted}.`));
  if (!parts.length) return [el("h3", {}, shifted ? "Nothing is gone or untrue" : "No file needs work"), calm];
  const rows = parts.slice(0, RANKED).map((item) => {
    const name = el("b", {}, item.path.slice(directory.path.length) || item.path);
    const head = item.children ? [name, el("span", {}, troubleCount(item))] : [key(item.colour, name)];
    const why = el("span", { class: "muted" }, briefReasons(item).slice(0, 3).join(", "));
    return el("li", {}, button({}, () => choose(item), el("span", { class: "rank-head" }, head), why));
  });
  const heading = el("h3", {}, `${troubleCount(directory)} files ${needWork(directory)} `, el("span", {}, "worst first"));
  return [heading, calm, el("ol", {}, rows)];
}

function whyColoured(file, legend) {
  const reasons = reasonsOf(file).map((name) => el("li", {}, key(REASONS[name].colour, REASONS[name].full(file.reasons[name]))));
  const doubts = file.doubts
    .slice(0, DOUBTS_SHOWN)
    .map(([state, name, why]) => el("li", {}, el("b", {}, name), " ", el("span", { class: `tone-${COLOUR_OF_STATE[state]}` }, state), why && `: ${why}`));
  if (file.doubts.length > DOUBTS_SHOWN) doubts.push(el("li", {}, `and ${number(file.doubts.length - DOUBTS_SHOWN)} more`));
  return [
    el("h3", {}, file.path),
    el("ul", { class: "why" }, reasons.length ? reasons : el("li", {}, key(file.colour, `${counted(file.nodes, "node")}: ${legend[file.colour]}`))),
    file.colour === "shifted" && el("p", { class: "muted" }, `It has only ${legend.shifted}.`),
    doubts.length > 0 && el("ul", { class: "doubts" }, doubts),
  ];
}
