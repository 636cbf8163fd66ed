// Every text goes in as a text node, so a name can never become markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function drawing(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const button = (label, className, onclick) =>
  element("button", { type: "button", className, onclick }, label);

const drawn = new WeakMap();

/** Whether `node` has yet to be drawn for `value`. Redrawing less keeps focus and animations. */
export function isNew(node, value) {
  const text = JSON.stringify(value);
  if (drawn.get(node) === text) return false;
  drawn.set(node, text);
  return true;
}
