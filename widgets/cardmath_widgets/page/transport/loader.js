// @ts-check
// The only script that each widget carries. The page's own modules and styles are sent once, in a
// model that all the widgets share. See `cardmath_widgets/bundle.py`.

/** @typedef {{ source: string, imports: Record<string, string> }} Module */
/** @typedef {{ modules: Record<string, Module>, entry: string, styles: string }} Bundle */
/** @typedef {{ get(name: string): string }} Traits */
/** @typedef {{ model: Traits & { widget_manager: { get_model(id: string): Promise<Traits> } } }} Widget */
/** @typedef {{ render(widget: Widget): () => void }} Page */

/** The browser loads each as an ordinary module. @param {Bundle} bundle @returns {Promise<Page>} */
function load({ modules, entry, styles }) {
  document.head.appendChild(document.createElement("style")).textContent = styles;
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
  return import(addressOf(entry));
}

/** @param {Widget} widget */
async function render(widget) {
  const shared = await widget.model.widget_manager.get_model(widget.model.get("_page"));
  const text = shared.get("bundle");
  // A restarted kernel sends the same text again, and the tab has loaded it already.
  const tab = /** @type {{ cardmathPages?: Map<string, Promise<Page>> }} */ (globalThis);
  tab.cardmathPages ??= new Map();
  const page = tab.cardmathPages.get(text) ?? load(JSON.parse(text));
  tab.cardmathPages.set(text, page);
  return (await page).render(widget);
}

export default { render };
