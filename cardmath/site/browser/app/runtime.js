// @ts-check
// Start Python inside a worker. The pages and the notebooks' kernel both do it this way.

/**
 * @typedef {object} Runtime What `runtime.py` has laid out in the static folder.
 * @property {string} pyodide
 * @property {object} lock
 * @property {string} stdlib
 * @property {string[]} archives
 * @property {Record<string, string>} on_demand
 * @property {Record<string, number>} sizes
 *
 * @typedef {object} Pyodide The little of it that the site uses.
 * @property {(code: string) => string} runPython
 * @property {(content: ArrayBuffer, format: string, options: object) => void} unpackArchive
 * @property {<Module>(name: string) => Module} pyimport
 * @property {(value: unknown) => unknown} toPy
 *
 * @typedef {{share?: number, failed?: string, fetched?: string}} Progress
 */

/**
 * @param {Runtime} runtime
 * @param {string} folder The static folder's address.
 * @param {(news: Progress) => void} tell
 * @param {object} [options] For Pyodide.
 * @returns {Promise<Pyodide>}
 */
export async function startPython(runtime, folder, tell, options = {}) {
  const counted = Object.entries(runtime.sizes).filter(([name]) => !name.endsWith(".mjs"));
  downloadAtOnce(new Map(counted.map(([name, size]) => [folder + name, size])), tell);
  const indexURL = `${folder}${runtime.pyodide}/`;
  const places = { indexURL, packageBaseUrl: indexURL, stdLibURL: folder + runtime.stdlib };
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  /** @type {Pyodide} */
  const pyodide = await loadPyodide({
    ...options,
    ...places,
    packages: [],
    lockFileContents: runtime.lock,
  });
  const extractDir = pyodide.runPython("__import__('site').getsitepackages()[0]");
  for (const name of runtime.archives) {
    pyodide.unpackArchive(await (await fetch(folder + name)).arrayBuffer(), "zip", { extractDir });
  }
  /** @type {{fetch_on_demand: (names: string[], fetch: (name: string) => unknown) => void}} */
  const packages = pyodide.pyimport("cardmath.site.worker.packages");
  packages.fetch_on_demand(Object.keys(runtime.on_demand), (name) =>
    fetchNow(folder + runtime.on_demand[name], tell),
  );
  return pyodide;
}

/**
 * Start all the downloads now. A later `fetch` of one, such as Pyodide's own, is handed the same one.
 * @param {Map<string, number>} sizes
 * @param {(news: Progress) => void} tell
 */
function downloadAtOnce(sizes, tell) {
  const total = [...sizes.values()].reduce((sum, size) => sum + size);
  const plainFetch = self.fetch.bind(self);
  let loaded = 0;
  /** @param {string} url */
  async function download(url) {
    const response = await plainFetch(url);
    if (!response.ok || !response.body) throw new Error(`${response.status} ${url}`);
    const [body, copy] = response.body.tee();
    count(copy.getReader()).catch(fail);
    if (url.endsWith(".pack"))
      return new Response(body.pipeThrough(new DecompressionStream("gzip")));
    // Some hosts do not know this type, and without it the browser refuses the file.
    return new Response(body, { headers: { "Content-Type": "application/wasm" } });
  }
  /** @param {ReadableStreamDefaultReader<Uint8Array>} reader */
  async function count(reader) {
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      loaded += part.value.length;
      tell({ share: loaded / total });
    }
  }
  /** @param {unknown} error Pyodide would only log it, and wait for ever. */
  const fail = (error) => tell({ failed: String(error) });
  const started = new Map([...sizes.keys()].map((url) => [url, download(url)]));
  for (const response of started.values()) response.catch(fail);
  self.fetch = (url, options) => {
    const response = started.get(String(url));
    started.delete(String(url));
    return response ?? plainFetch(url, options);
  };
}

/**
 * An import cannot wait for a promise, and a worker may block.
 * @param {string} url
 * @param {(news: Progress) => void} tell
 */
function fetchNow(url, tell) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  if (request.status !== 200) return undefined;
  tell({ fetched: url });
  return new Uint8Array(request.response);
}
