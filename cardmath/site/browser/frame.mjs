// What the site puts around a notebook: the loading screen, the top bar and notices.

const part = (id) => document.getElementById(`cm-${id}`);
const teachersFolder = (path) => path.startsWith("teacher/") && window.cardmathTeacher;

// A link to a student's notebook never names the teacher's folder, since it may be passed on.
function notebookLink(path) {
  const query = new URLSearchParams({ path, language: part("bar").lang });
  if (teachersFolder(path)) query.set("teacher", teachersFolder(path));
  return `index.html?${query}`;
}

export function linkTo(path) {
  if (!teachersFolder(path)) return notebookLink(path);
  const names = path.replace(/\.ipynb$/, ".html").split("/").slice(1);
  return ["../..", teachersFolder(path), ...names.map(encodeURIComponent)].join("/");
}

export function openFrame() {
  const words = window.cardmathWords;
  const frame = {
    words,
    progress(stage, share) {
      if (part("loading").dataset.failed) return;
      if (part("stage").textContent !== words[stage]) part("stage").textContent = words[stage];
      part("progress").value = share;
    },
    fail(cause) {
      console.error(cause);
      if (document.body.dataset.ran) return frame.notify(`${words.went_wrong} ${cause}`);
      Object.assign(part("loading"), { hidden: false }).dataset.failed = true;
      part("stage").textContent = words.failed;
      part("cause").textContent = String(cause);
    },
    notify(text, path) {
      const link = Object.assign(document.createElement("a"), { href: path && notebookLink(path), textContent: words.open_copy });
      part("notice").firstElementChild.replaceChildren(text, " ", path ? link : "");
      part("notice").hidden = false;
    },
    saving(trouble) {
      if (trouble) frame.notify(`${words.not_saved} \u2068${trouble}\u2069`);
      else if (part("notice").textContent.startsWith(words.not_saved)) part("notice").hidden = true;
    },
    attach(panel, startOver) {
      document.body.prepend(part("bar"));
      foldCode(panel, words);
      panel.sessionContext.statusChanged.connect((_, status) => (part("busy").hidden = status !== "busy"));
      part("original").onclick = startOver;
    },
    revealAtFirstOutput() {
      const watcher = new MutationObserver(() => {
        if (!document.querySelector(".cm-root, .jp-OutputArea-output:not(.jupyter-widgets, :has(.cm-rerun))")) return;
        watcher.disconnect();
        part("loading").hidden = true;
      });
      watcher.observe(document.body, { childList: true, subtree: true });
    },
    finish() {
      part("loading").hidden = !part("loading").dataset.failed;
      document.body.dataset.ran = true;
    },
  };
  part("notice").lastElementChild.onclick = () => (part("notice").hidden = true);
  frame.progress("downloading", 0.15);
  return frame;
}

function foldCode(panel, words) {
  const isFolded = () => document.body.classList.contains("cm-folded");
  const fold = (folded) => {
    document.body.classList.toggle("cm-folded", folded);
    part("code").textContent = folded ? words.show_code : words.hide_code;
    // With the code out of sight, a stray "d d" must not delete a cell.
    panel.node.dataset.lmSuppressShortcuts = folded;
    if (!folded) delete panel.node.dataset.lmSuppressShortcuts;
    window.dispatchEvent(new Event("resize"));
  };
  const stopWhenFolded = (event) => isFolded() && !event.target.closest(".jp-OutputArea") && event.stopPropagation();
  panel.node.addEventListener("dblclick", stopWhenFolded, true);
  window.addEventListener("contextmenu", (event) => isFolded() && event.stopPropagation(), true);
  part("code").onclick = () => fold(!isFolded());
  fold(!new URLSearchParams(location.search).has("code"));
}
