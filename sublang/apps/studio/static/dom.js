// Describing elements, and bringing the page in line with a description. Elements are kept where
// they can be, so that focus and a click in progress outlive a redraw. Strings only become text.

const SVG = "http://www.w3.org/2000/svg";
const described = new WeakMap();
const halfTyped = new WeakSet();

document.addEventListener("input", ({ target }) => halfTyped.add(target), true);
for (const type of ["change", "focusout"]) {
  document.addEventListener(type, ({ target }) => halfTyped.delete(target), true);
}

export const byId = (id) => document.getElementById(id);

export const isHalfTyped = (element) => halfTyped.has(element) && element.id !== "source";

export const h = (tag, attributes = {}, ...children) => ({ tag, attributes, children });

export function patch(parent, ...children) {
  const wanted = children.flat(Infinity).filter((child) => child || child === 0);
  wanted.forEach((child, index) => {
    let node = parent.childNodes[index];
    const twin = child.attributes?.id && laterTwin(node, child);
    while (twin && node !== twin) {
      node.remove();
      node = parent.childNodes[index];
    }
    if (!node || !fits(node, child)) {
      const made = make(parent, child);
      const isWanted = node?.id && wanted.slice(index + 1).some((later) => fits(node, later));
      if (node && !isWanted) node.replaceWith(made);
      else parent.insertBefore(made, node ?? null);
      node = made;
    }
    if (child.tag) update(node, child);
    else if (node.data !== String(child)) node.data = child;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function laterTwin(node, child) {
  while (node && !fits(node, child)) node = node.nextSibling;
  return node;
}

function fits(node, child) {
  if (!child.tag) return node.nodeType === Node.TEXT_NODE;
  return node.localName === child.tag && node.id === (child.attributes.id ?? "");
}

function make(parent, child) {
  if (!child.tag) return document.createTextNode("");
  const isDrawn = child.tag === "svg" || parent.namespaceURI === SVG;
  return isDrawn ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

export function update(element, description) {
  const old = described.get(element);
  if (old === description) return;
  described.set(element, description);
  const { attributes, children } = description;
  for (const name of Object.keys({ ...old?.attributes, ...attributes })) {
    const value = attributes[name];
    if (name === "value" || name === "checked" || value === old?.attributes[name]) continue;
    if (name.startsWith("on")) element[name] = value ?? null;
    else if (name === "style") element.style.cssText = value ?? "";
    else if (value == null || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else element.setAttribute(name, value);
  }
  patch(element, children);
  const { checked, value } = attributes;
  if (checked !== undefined && element.checked !== checked) element.checked = checked;
  const isBehind = value !== undefined && element.value !== String(value);
  if (isBehind && !halfTyped.has(element)) element.value = value;
}

/** Calls `describe` again only when one of its arguments is another than last time. */
export function remembered(describe) {
  let last = null;
  let result;
  return (...inputs) => {
    if (!last || inputs.some((input, index) => input !== last[index])) result = describe(...inputs);
    last = inputs;
    return result;
  };
}

/** A click's handler that the second half of a double click does not set off. */
export const once = (action) => (event) => void (event.detail > 1 || action());

export const classes = (...names) => names.filter(Boolean).join(" ");
