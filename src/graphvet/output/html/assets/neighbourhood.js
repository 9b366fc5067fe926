// A node with the edges that come in on its left and those that go out on its right.

const SPOKE_HEIGHT = 26; // as `.around li`
const FAN_WIDTH = 34;

function endChip(data, index, extraClass = "") {
  const [id, name, type] = data.ends[index].map((string) => data.strings[string]);
  const title = type ? id : `${id} (no such node)`;
  return el("span", { class: `end ${type ? "" : "absent"} ${extraClass}`, title }, name || "(no id)");
}

function fan(spokes, isIncoming) {
  const height = Math.max(1, spokes.length) * SPOKE_HEIGHT;
  const [outer, inner] = isIncoming ? [0, FAN_WIDTH] : [FAN_WIDTH, 0];
  const curves = spokes.map((spoke, index) => {
    const y = (index + 0.5) * SPOKE_HEIGHT;
    const d = `M${outer} ${y}C${FAN_WIDTH / 2} ${y} ${FAN_WIDTH / 2} ${height / 2} ${inner} ${height / 2}`;
    return svg("path", { d, class: spoke.className });
  });
  return svg("svg", { width: FAN_WIDTH, height, "aria-hidden": true }, curves);
}

function neighbourhood(data, finding) {
  const [centre, incomingCount, outgoingCount, ...edges] = data.neighbourhoods[finding.node];
  if ("edge" in finding && !edges.includes(finding.edge)) edges.push(finding.edge);
  const side = (isIncoming, count) => {
    const spokes = edges
      .filter((edge) => (data.edges[edge][0] !== centre) === isIncoming)
      .map((edge) => {
        const [source, type, target] = data.edges[edge];
        const relation = el("span", { class: "relation" }, `${data.strings[type]} →`);
        const attributes = edge === finding.edge ? { class: "at-fault" } : {};
        return el("li", attributes, relation, endChip(data, isIncoming ? source : target));
      });
    if (count > spokes.length) spokes.push(el("li", { class: "muted" }, `${number(count - spokes.length)} more`));
    const name = isIncoming ? "incoming" : "outgoing";
    return [el("ul", { class: name, "aria-label": `${name} edges` }, spokes), fan(spokes, isIncoming)];
  };
  const [incoming, incomingFan] = side(true, incomingCount);
  const [outgoing, outgoingFan] = side(false, outgoingCount);
  const hub = el("div", { class: "hub" }, incomingFan, endChip(data, centre, "centre"), outgoingFan);
  const counts = `${number(incomingCount)} in, ${number(outgoingCount)} out`;
  return titled("Neighbourhood", counts, el("div", { class: "around" }, incoming, hub, outgoing));
}
