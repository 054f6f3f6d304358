// @ts-check
// Describe the page with h(), and patch() brings the real nodes into line.
// Nodes are kept between drawings, so the focus survives. Text is only ever set as text.

/** @import { Drawing } from "../types.js" */

/**
 * Attributes, and `on...` handlers. `key` tells an element from its siblings, and `markup` is HTML
 * that the library has already escaped. An attribute that is false, null or undefined is left out.
 * @typedef {Record<string, unknown>} Props
 */
/** @typedef {{ tag: string, props: Props, children: Child[] }} Drawn */
/** @typedef {Drawn | string | number} Child */

const SVG_TAGS = new Set(["svg", "path", "circle", "rect", "line", "text", "g", "polyline"]);
const LIVE = new Set(["value", "checked"]); // the user may have changed these

/** @type {WeakMap<Node, { key: string, props: Props }>} What each node was last drawn from. */
const drawnFrom = new WeakMap();

/**
 * @param {string} tag
 * @param {Props | null} [props]
 * @param {Drawing[]} children which may be nested in arrays
 * @returns {Drawn}
 */
export function h(tag, props, ...children) {
  return { tag, props: props ?? {}, children: flatten(children, []) };
}

/** @param {readonly Drawing[]} drawings @param {Child[]} flat */
function flatten(drawings, flat) {
  for (const each of drawings) {
    if (Array.isArray(each)) flatten(each, flat);
    else if (each || each === 0) flat.push(/** @type {Child} */ (each));
  }
  return flat;
}

/** @param {string | undefined} base @param {Record<string, unknown>} flags by class */
export function classes(base, flags) {
  return [base, ...Object.keys(flags).filter((name) => flags[name])].join(" ");
}

/** @param {string} template such as "{count} left" @param {Record<string, unknown>} values */
export function fill(template, values) {
  // Unicode's isolates keep a name the right way round in either language.
  return template.replace(/\{(\w+)\}/g, (_, name) =>
    typeof values[name] === "number" ? String(values[name]) : `\u2068${values[name]}\u2069`,
  );
}

/** @param {Element} parent @param {readonly Drawing[]} wanted */
export function patch(parent, wanted) {
  patchChildren(parent, flatten(wanted, []));
}

/** @param {Element} parent @param {Child[]} children */
function patchChildren(parent, children) {
  const keys = children.map((child, index) =>
    typeof child === "object" ? `${child.tag}:${child.props.key ?? index}` : `text:${index}`,
  );
  const nodes = inOrder(parent, keys) ?? reusable(parent, keys);
  let next = parent.firstChild;
  children.forEach((child, index) => {
    const node = nodes[index] ?? create(child);
    const props = typeof child === "object" ? child.props : {};
    if (typeof child === "object") update(/** @type {Element} */ (node), child);
    else if (node.nodeValue !== String(child)) node.nodeValue = String(child);
    drawnFrom.set(node, { key: keys[index], props });
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  });
}

/** The usual case, in which no child has come, gone or moved.
 * @param {Element} parent @param {string[]} keys */
function inOrder(parent, keys) {
  const nodes = [];
  for (let node = parent.firstChild; node; node = node.nextSibling) {
    if (nodes.length === keys.length || drawnFrom.get(node)?.key !== keys[nodes.length]) return;
    nodes.push(node);
  }
  return nodes;
}

/** The node that there is for each key, if any. All the others are removed.
 * @param {Element} parent @param {string[]} keys */
function reusable(parent, keys) {
  const old = [...parent.childNodes];
  const byKey = new Map(old.map((node) => [drawnFrom.get(node)?.key, node]));
  const nodes = keys.map((key) => {
    const node = byKey.get(key);
    byKey.delete(key);
    return node;
  });
  const kept = new Set(nodes);
  for (const node of old) if (!kept.has(node)) node.remove();
  return nodes;
}

/** @param {Child} child */
function create(child) {
  if (typeof child !== "object") return document.createTextNode("");
  if (!SVG_TAGS.has(child.tag)) return document.createElement(child.tag);
  return document.createElementNS("http://www.w3.org/2000/svg", child.tag);
}

/** @param {Element} node @param {Drawn} drawn */
function update(node, { props, children }) {
  const before = drawnFrom.get(node)?.props ?? {};
  if (!("markup" in props)) patchChildren(node, children);
  else if (!("markup" in before) || props.markup !== before.markup) {
    node.innerHTML = String(props.markup ?? "");
  }
  for (const name in before) if (!(name in props)) set(node, name, undefined);
  for (const name in props) {
    const isSame = LIVE.has(name)
      ? String(Reflect.get(node, name)) === String(props[name])
      : props[name] === before[name];
    if (!isSame) set(node, name, props[name]);
  }
}

/** @param {Element} node @param {string} name @param {unknown} value */
function set(node, name, value) {
  if (name === "key" || name === "markup") return;
  if (name.startsWith("on")) {
    // A handler that returned false would cancel its event, and with it whatever was typed.
    const handler = typeof value === "function" ? (/** @type {Event} */ e) => void value(e) : null;
    Reflect.set(node, name, handler);
  } else if (LIVE.has(name)) Reflect.set(node, name, value ?? null);
  else if (value === undefined || value === null || value === false) node.removeAttribute(name);
  else node.setAttribute(name, String(value));
}
