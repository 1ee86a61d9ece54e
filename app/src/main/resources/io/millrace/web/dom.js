// Builds and updates the page. Strings only ever become text nodes and attribute values.

const SVG = "http://www.w3.org/2000/svg";

/** An element, from "tag.class.class", its attributes and its children. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length > 0) element.className = classes.join(" ");
  return fill(element, attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS(SVG, tag), attributes, children);
}

/** Gives a parent new children by changing the old, so that focus, selection and scroll stay. */
export function show(parent, ...children) {
  const fresh = nodes(children);
  while (parent.childNodes.length > fresh.length) parent.lastChild.remove();
  fresh.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (old.nodeName !== node.nodeName) old.replaceWith(node);
    else if (old.nodeType === Node.ELEMENT_NODE) morph(old, node);
    else if (old.data !== node.data) old.data = node.data;
  });
}

function morph(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) set(old, name, value);
  }
  old.onclick = fresh.onclick;
  show(old, ...fresh.childNodes);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value !== null && value !== undefined && value !== false) set(element, name, value);
  }
  element.append(...nodes(children));
  return element;
}

function set(element, name, value) {
  // The content security policy allows styles to be set only through the object model.
  if (name === "style") element.style.cssText = value;
  else if (name.startsWith("on")) element[name] = value;
  else element.setAttribute(name, value);
}

function nodes(children) {
  return children
    .flat(Infinity)
    .filter((child) => child !== null && child !== undefined && child !== false)
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));
}
