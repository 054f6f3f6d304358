// @ts-check
// A widget is given one script and can fetch no other, so that script holds the text of every
// module, and this hands them to the browser's own loader. See `cardmath_widgets/bundle.py`.

/** @typedef {{ source: string, imports: Record<string, string> }} Module */

/**
 * @param {Record<string, Module>} modules by path; `imports` maps an import's text to a path
 * @param {string} entry
 * @returns {Promise<object>}
 */
export function load(modules, entry) {
  // All widgets in a tab share one address for the same text, and so load each module once.
  const shared = /** @type {{ cardmathModules?: Map<string, string> }} */ (globalThis);
  shared.cardmathModules ??= new Map();
  const addresses = shared.cardmathModules;
  /** @type {Record<string, string>} */
  const linked = {};

  /** @param {string} path @returns {string} */
  function addressOf(path) {
    if (path in linked) return linked[path];
    let { source, imports } = modules[path];
    for (const [written, needed] of Object.entries(imports)) {
      source = source.replaceAll(written, `from "${addressOf(needed)}";`);
    }
    linked[path] =
      addresses.get(source) ?? URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    addresses.set(source, linked[path]);
    return linked[path];
  }
  return import(addressOf(entry));
}
