// Describe the page with h(), and patch() brings the real nodes into line.
// Nodes are kept between renders, so focus survives. Text is only ever set as text.

const SVG_TAGS = new Set(["svg", "path", "circle", "rect", "line", "text", "g", "polyline"]);

export function h(tag, props, ...children) {
  const kept = children.flat(Infinity).filter((child) => child || child === 0);
  return { tag, props: props ?? {}, children: kept };
}

export function classes(base, flags) {
  return [base, ...Object.keys(flags).filter((name) => flags[name])].join(" ");
}

export function fill(template, values) {
  // Unicode's isolates keep a name or a number the right way round in either language.
  const isolated = (value) => (typeof value === "number" ? value : `\u2068${value}\u2069`);
  return template.replace(/\{(\w+)\}/g, (_, name) => isolated(values[name]));
}

export function patch(parent, wanted) {
  const old = new Map([...parent.childNodes].map((node) => [node.cmKey, node]));
  const nodes = wanted.map((child, index) => {
    const key = child.tag ? `${child.tag}:${child.props.key ?? index}` : `text:${index}`;
    const node = old.get(key) ?? create(child);
    old.delete(key);
    node.cmKey = key;
    if (child.tag) update(node, child);
    else if (node.data !== String(child)) node.data = child;
    return node;
  });
  for (const node of old.values()) node.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

function create({ tag }) {
  if (!tag) return document.createTextNode("");
  if (SVG_TAGS.has(tag)) return document.createElementNS("http://www.w3.org/2000/svg", tag);
  return document.createElement(tag);
}

function update(node, { props, children }) {
  const before = node.cmProps ?? {};
  // `markup` is only ever what the library has already escaped.
  if (!("markup" in props)) patch(node, children);
  for (const name of new Set([...Object.keys(before), ...Object.keys(props)])) {
    const value = props[name];
    const isLive = name === "value" || name === "checked"; // the user may have changed these
    if (name === "key" || (isLive ? String(node[name]) === String(value) : value === before[name])) continue;
    if (name === "markup") node.innerHTML = value ?? "";
    // A handler that returned false would cancel its event, and with it whatever was typed.
    else if (name.startsWith("on")) node[name] = value ? (event) => void value(event) : null;
    else if (isLive) node[name] = value ?? null;
    else if (value === undefined || value === null || value === false) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  node.cmProps = props;
}
