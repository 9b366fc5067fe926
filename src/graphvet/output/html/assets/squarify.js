// Divides a box among items, sorted by falling `size`, in strips that keep each item's box close to a square.
function squarify(items, { x, y, width, height }) {
  const boxes = [];
  let left = items.reduce((sum, item) => sum + item.size, 0);
  while (boxes.length < items.length) {
    const start = boxes.length;
    const isColumn = width >= height;
    const [along, across] = isColumn ? [height, width] : [width, height];
    const worstRatio = (sum, last) => {
      const thickness = (across * sum) / left;
      const length = (item) => (along * item.size) / sum;
      return Math.max(length(items[start]) / thickness, thickness / length(items[last]));
    };
    let end = start + 1;
    let sum = items[start].size;
    while (end < items.length && worstRatio(sum + items[end].size, end) <= worstRatio(sum, end - 1)) {
      sum += items[end++].size;
    }
    const thickness = (across * sum) / left;
    let offset = 0;
    for (const item of items.slice(start, end)) {
      const length = (along * item.size) / sum;
      boxes.push(
        isColumn
          ? { x, y: y + offset, width: thickness, height: length }
          : { x: x + offset, y, width: length, height: thickness },
      );
      offset += length;
    }
    if (isColumn) [x, width] = [x + thickness, width - thickness];
    else [y, height] = [y + thickness, height - thickness];
    left -= sum;
  }
  return boxes;
}
