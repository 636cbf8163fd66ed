export const byId = (id) => document.getElementById(id);

/** Strings among the children become text, so nothing that anyone types is read as markup. */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}
