// Opening a link runs the notebook, with its code folded away.
import { linkTo, openFrame } from "./frame.mjs";
import { openSaving } from "./saving.js";
import { bringUpToDate, checkStorage, keepCopy, keepEdits, readFiles, ROSTER, writeFile } from "./storage.mjs";

const path = new URLSearchParams(location.search).get("path");

export const plugin = {
  id: "cardmath-site:notebook",
  autoStart: true,
  // JupyterLite opens the notebook only after this has finished.
  async activate(app) {
    if (!document.getElementById("cm-loading")) return;
    if (!path) return location.replace("../../index.html");
    const { contents } = app.serviceManager;
    const frame = openFrame();
    const saving = openSaving(frame.saving);
    checkStorage().catch((error) => saving.save("", () => Promise.reject(error)));
    listenToPython(contents, frame, saving);
    try {
      const copy = await bringUpToDate(contents, path, frame.words.my_copy);
      if (copy) frame.notify(frame.words.updated, copy);
      await contents.get(path);
    } catch (error) {
      return frame.fail(error);
    }
    run(app, frame, saving).catch(frame.fail);
  },
};

function listenToPython(contents, frame, saving) {
  const lessons = new BroadcastChannel("cardmath-student"); // each then looks at who is here
  const hear = async ({ workspace, write, bytes, remove, elsewhere, share, failed }) => {
    if (workspace) workspace.postMessage({ notebook: path, files: await saving.settled().then(() => readFiles(contents)) });
    if (write) saving.save(write, () => writeFile(contents, write, bytes));
    if (remove) saving.save(remove, () => contents.delete(remove));
    if (elsewhere) saving.drop(elsewhere);
    if (elsewhere === ROSTER) lessons.postMessage("");
    if (share) frame.progress(share < 1 ? "downloading" : "starting", 0.15 + 0.55 * share);
    if (failed) frame.fail(failed);
  };
  // The kernel makes its own worker, and offers no other way to reach it.
  window.Worker = class extends window.Worker {
    constructor(...details) {
      super(...details);
      this.addEventListener("message", ({ data }) => data?.cardmath && hear(data.cardmath).catch(frame.fail));
    }
  };
}

async function run(app, frame, saving) {
  await app.restored;
  while (!app.shell.currentWidget?.context) await new Promise((resolve) => setTimeout(resolve, 30));
  const panel = app.shell.currentWidget;
  await Promise.all([panel.context.ready, panel.sessionContext.ready]);
  await app.commands.execute("notebook:clear-all-cell-outputs");
  keepEdits(panel, app.serviceManager.contents, saving);
  followLinks(panel.node);
  frame.attach(panel, () => startOver(app, panel, frame));
  const idle = () => panel.sessionContext.session.kernel.requestExecute({ code: "", silent: true }).done;
  // A new student gets the code as it was published. The last one's edits are kept in a copy.
  panel.node.addEventListener("cardmath-student", async () => {
    if (!panel.context.model.getMetadata("cardmath")?.edited) return;
    await idle().then(saving.settled);
    await startOver(app, panel, frame);
  });
  await idle();
  frame.progress("dealing", 0.85);
  frame.revealAtFirstOutput();
  // Unlike "Run All Cells", this leaves the page scrolled to its top.
  const cells = panel.content.widgets.filter((cell) => cell.model.type === "code");
  await Promise.all(cells.map((cell) => cell.constructor.execute(cell, panel.sessionContext)));
  frame.finish();
}

async function startOver(app, panel, frame) {
  const { contents } = app.serviceManager;
  const { model } = panel.context;
  if (model.getMetadata("cardmath")?.edited) await keepCopy(contents, path, model.toJSON(), frame.words.my_copy);
  if ((await fetch(`../files/${encodeURI(path)}`)).ok) await contents.delete(path);
  model.dirty = false;
  location.reload();
}

// JupyterLite would open a second tab, at an address that not every host understands.
function followLinks(node) {
  const follow = (event) => {
    const link = event.target.closest?.(".jp-RenderedMarkdown a");
    const files = new URL("../files/", location.href).href;
    const address = link?.href.split(/[?#]/)[0];
    if (!address?.startsWith(files) || !address.endsWith(".ipynb")) return;
    event.preventDefault();
    event.stopPropagation();
    location.href = linkTo(decodeURIComponent(address.slice(files.length)));
  };
  node.addEventListener("click", follow, true);
}
