// @ts-check
// The only script that each widget carries. The page's modules, styles and words are sent once, in a
// model that all the widgets share. See `cardmath_widgets/bundle.py`.

/** @typedef {{ source: string, imports: Record<string, string> }} Module */
/** @typedef {{ modules: Record<string, Module>, entry: string, styles: string, words: object }} Bundle */
/** @typedef {{ get_model(id: string): Promise<{ get(name: "bundle"): BufferSource }> }} Manager */
/** @typedef {{ model: { get(name: "_page"): string, widget_manager: Manager } }} Widget */
/** @typedef {(widget: Widget) => () => void} Render */

/** The browser loads each as an ordinary module. @param {Bundle} bundle @returns {Promise<Render>} */
async function load({ modules, entry, styles, words }) {
  const sheet = Object.assign(document.createElement("style"), { id: "cardmath-styles" });
  sheet.textContent = styles;
  document.getElementById(sheet.id)?.remove(); // from before the kernel was restarted
  document.head.append(sheet);
  /** @type {Record<string, string>} */
  const addresses = {};

  /** @param {string} path @returns {string} */
  function addressOf(path) {
    if (path in addresses) return addresses[path];
    let { source, imports } = modules[path];
    for (const [written, needed] of Object.entries(imports)) {
      source = source.replaceAll(written, `from "${addressOf(needed)}";`);
    }
    addresses[path] = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    return addresses[path];
  }
  const page = await import(addressOf(entry));
  return (widget) => page.render(widget, words);
}

/** @param {Manager} manager @param {string} id @returns {Promise<Bundle>} */
async function unpack(manager, id) {
  const packed = new Blob([(await manager.get_model(id)).get("bundle")]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** @param {Widget} widget */
async function render(widget) {
  const id = widget.model.get("_page");
  const tab = /** @type {{ cardmathPages?: Record<string, Promise<Render>> }} */ (globalThis);
  tab.cardmathPages ??= {};
  tab.cardmathPages[id] ??= unpack(widget.model.widget_manager, id).then(load);
  return (await tab.cardmathPages[id])(widget);
}

export default { render };
