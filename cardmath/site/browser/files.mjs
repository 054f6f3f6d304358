// Give Python a copy of the student's files, and send the page each one that Python changes.
// JupyterLite's own drive needs a service worker, which a school's plain http host cannot have.

const ROOT = "/work";
const parentOf = (path) => path.slice(0, path.lastIndexOf("/"));

// Each tab has its own copy, so it hears what the others write. What it hears early has to wait.
const tabs = new BroadcastChannel("cardmath-files");
const early = [];
tabs.onmessage = ({ data }) => early.push(data);

export function mirrorFiles(FS, notebook, files, tell) {
  for (const [path, bytes] of files) {
    FS.mkdirTree(parentOf(`${ROOT}/${path}`));
    FS.writeFile(`${ROOT}/${path}`, bytes);
  }
  FS.mkdirTree(parentOf(`${ROOT}/${notebook}`));
  FS.chdir(parentOf(`${ROOT}/${notebook}`));

  const stored = new Set(files.map(([path]) => path));
  const changed = new Set();
  const share = (change) => (tell(change), tabs.postMessage(change));

  function hear({ write, bytes, remove }) {
    const path = write ?? remove;
    if (changed.has(path)) return; // this tab's own change is the later one
    tell({ elsewhere: path });
    if (write) {
      FS.mkdirTree(parentOf(`${ROOT}/${path}`));
      FS.writeFile(`${ROOT}/${path}`, bytes);
      stored.add(path);
    } else if (stored.delete(path)) {
      FS.unlink(`${ROOT}/${path}`);
    }
    changed.delete(path);
  }
  early.splice(0).forEach(hear);
  tabs.onmessage = ({ data }) => hear(data);

  function send() {
    for (const path of changed) {
      const { object } = FS.analyzePath(`${ROOT}/${path}`);
      if (object && FS.isFile(object.mode)) {
        stored.add(path);
        share({ write: path, bytes: FS.readFile(`${ROOT}/${path}`) });
      } else if (!object && stored.delete(path)) {
        share({ remove: path });
      }
    }
    changed.clear();
  }

  function note(name) {
    const { path } = FS.analyzePath(name);
    if (!path?.startsWith(`${ROOT}/`) || path.includes("__pycache__")) return;
    if (!changed.size) setTimeout(send); // by then a draft has been renamed, and is never sent
    changed.add(path.slice(ROOT.length + 1));
  }

  const { close, rename, unlink } = FS;
  Object.assign(FS, {
    close: (stream) => (stream.isWrite && note(stream.path), close(stream)),
    rename: (from, to) => (note(from), rename(from, to), note(to)),
    unlink: (path) => (note(path), unlink(path)),
  });
}
