// JupyterLite's kernel takes this for Pyodide. It starts the real one, with the site's packages
// in place and the student's files at hand, and tells the page how far the download has come.
import { mirrorFiles } from "./files.mjs";
import { startPython } from "./runtime.js";

const here = (name) => new URL(name, import.meta.url).href;
const tell = (news) => self.postMessage({ cardmath: news });

export async function loadPyodide(options) {
  try {
    return await start(options);
  } catch (error) {
    tell({ failed: String(error) });
    throw error;
  }
}

async function start(options) {
  const workspace = askForWorkspace();
  const runtime = await (await fetch(here("runtime.json"))).json();
  const pyodide = await startPython(runtime, here("../../static/"), tell, options);
  const { notebook, files } = await workspace;
  mirrorFiles(pyodide.FS, notebook, files, tell);
  pyodide.pyimport("cardmath.site.worker.kernel").prepare(notebook);
  return pyodide;
}

// A port of its own keeps the reply away from the kernel's message handlers.
function askForWorkspace() {
  const { port1, port2 } = new MessageChannel();
  self.postMessage({ cardmath: { workspace: port2 } }, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}
