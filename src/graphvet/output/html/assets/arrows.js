// Which tile an arrow key leads to.

// For each key: the axis of the move, the axis across it, and whether the move is forward.
const HORIZONTAL = ["x", "width"];
const VERTICAL = ["y", "height"];
const ARROWS = {
  ArrowRight: [HORIZONTAL, VERTICAL, true],
  ArrowLeft: [HORIZONTAL, VERTICAL, false],
  ArrowDown: [VERTICAL, HORIZONTAL, true],
  ArrowUp: [VERTICAL, HORIZONTAL, false],
};

// The nearest tile on that side that shares some of its edge; of those, the first. Undefined at the map's edge.
function neighbour(tiles, from, arrow) {
  const [[at, length], [side, breadth], isForward] = ARROWS[arrow];
  const here = from.box;
  const gap = ({ box }) => Math.round(isForward ? box[at] - here[at] - here[length] : here[at] - box[at] - box[length]);
  const shared = ({ box }) => Math.min(box[side] + box[breadth], here[side] + here[breadth]) - Math.max(box[side], here[side]);
  const beside = tiles.filter((tile) => gap(tile) >= 0 && shared(tile) > 1);
  const nearest = Math.min(...beside.map(gap));
  const touching = beside.filter((tile) => gap(tile) <= nearest + DEEPEST_NESTING * FRAME);
  const enough = Math.max(...touching.map(shared)) / 2;
  return touching.filter((tile) => shared(tile) >= enough).sort((a, b) => a.box[side] - b.box[side])[0];
}
