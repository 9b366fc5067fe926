// The scripts in this directory are joined into one module. Graph text enters the page only as text nodes and
// attribute values; the page's policy refuses any string as markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat().filter(Boolean));
  return element;
}

function el(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const number = new Intl.NumberFormat("en").format;

function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function clamp(value, lowest, highest) {
  return Math.max(lowest, Math.min(highest, value));
}
