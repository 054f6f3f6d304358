// @ts-check
// A table, a drill or a calculator in the page: it draws each scene, and sends what is pressed.
import { patch } from "../drawing/dom.js";
import { keepKeys, placeFocus } from "../drawing/keys.js";
import { anchors, fly } from "../drawing/motion.js";
import { guardTaps } from "../drawing/taps.js";
import { refusalOf } from "./banners.js";
import { earlyFrame, frame } from "./frame.js";
import { broughtUp, watchMessages } from "./news.js";

/** @import { Line, Scene, View } from "../types.js" */
/** @import { TableScene, Ui } from "./types.js" */

const ODDS_DELAY_MS = 60;
const CHANGES_NOTHING = ["odds", "hint", "steps", "pause", "saves"];

/**
 * @param {Element} parent
 * @param {Line} line
 * @param {Scene["kind"]} kind
 * @returns {View<TableScene>}
 */
export function openTable(parent, line, kind) {
  const root = parent.appendChild(document.createElement("div"));
  root.className = `cm-root ${kind === "calculator" ? "cardmath-calculator" : "cardmath-table"}`;
  const newToast = watchMessages();
  // A calculator changes only at its own taps, and each of them counts.
  const guard = kind === "calculator" ? undefined : guardTaps(root);
  let isAwaitingChange = false;
  /** @type {TableScene} */
  let state;
  /** @type {number | undefined} */
  let oddsTimer;
  let raceShownAt = 0;
  /** @type {"untouched" | "edited" | "dealt"} */
  let earlySetup = "untouched";
  const isEarly = () => kind === "table" && Boolean(state?.is_early);

  /** @type {Ui} */
  const ui = {
    get state() {
      return state;
    },
    words: line.words,
    local: {},
    sheet: null,
    closed: {},
    send(type, details) {
      line.send({ type, version: state.version, ...details });
      isAwaitingChange ||= !CHANGES_NOTHING.includes(type);
      if (!isEarly()) return;
      earlySetup = "dealt";
      draw();
    },
    change(changes) {
      Object.assign(ui.local, changes);
      draw();
    },
    open(name) {
      if (isEarly()) return;
      if (name && state.race?.length) ui.send("pause");
      ui.sheet = name;
      ui.closed.error = refusalOf(state); // it was about what has just been left
      draw();
      line.pause(Boolean(name));
      if (name) reveal(".cm-sheet > .cm-bar");
    },
    // A race goes by how long the player took, and not by how long the message takes.
    play(action, seat) {
      const reaction = state.race && Math.round(performance.now() - raceShownAt);
      const mustAskWho = state.racers?.length && action !== "pass" && (seat ?? null) === null;
      if (!mustAskWho)
        return ui.send(state.practice ? "answer" : "play", { action, seat, reaction });
      ui.send("pause");
      ui.change({ unclaimed: action });
      reveal(".cm-buttons");
    },
    showSteps(figure) {
      ui.figure = figure;
      ui.send("steps", { figure });
      ui.open("steps");
    },
  };
  keepKeys(root, () => ui.open(null));
  root.addEventListener("input", () => {
    if (isEarly()) earlySetup = "edited";
  });

  /** @param {string} selector */
  function reveal(selector) {
    root.querySelector(selector)?.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} isExpected whether the player brought this change about */
  function draw(isExpected = true) {
    const focused = root.contains(document.activeElement) && document.activeElement;
    Object.assign(root, { dir: state.direction, lang: state.language });
    Object.assign(root.dataset, { over: Boolean(state.over), version: state.version });
    root.classList.toggle("cm-early", isEarly());
    const noteChanges = guard?.(isExpected);
    patch(root, isEarly() ? earlyFrame(ui, earlySetup === "dealt") : frame(ui, line.isSilent()));
    noteChanges?.();
    placeFocus(root, focused);
  }

  // At a shared screen, nothing that the page kept for one person may reach the next.
  /** @param {TableScene} scene */
  function forgetViewer(scene) {
    ui.odds = ui.figure = ui.toast = undefined;
    if ((scene.shown_to ?? null) === null) return;
    for (const animation of root.getAnimations({ subtree: true })) {
      if (!(animation instanceof CSSAnimation)) animation.cancel();
    }
  }

  /** @param {TableScene} scene */
  function showEarly(scene) {
    state = scene;
    ui.form ??= structuredClone(scene.setup);
    ui.sheet = "setup";
    draw();
  }

  /** @param {TableScene} scene */
  function showLive(scene) {
    const last = /** @type {TableScene | undefined} */ (state);
    const wasEarly = isEarly();
    const isNew = last?.version !== scene.version || last.is_early !== scene.is_early;
    const before = isNew && last && scene.flights.length ? anchors(root) : null;
    const isStillSettingUp = wasEarly && earlySetup === "edited";
    const staysOpen = (ui.sheet === "options" && !scene.practice) || isStillSettingUp;
    const closesSheet = isNew && ui.sheet !== null && !staysOpen;
    const isInUse = root.contains(document.activeElement);
    const isNewViewer = last && (last.shown_to ?? null) !== (scene.shown_to ?? null);
    const isExpected = isAwaitingChange && isNew;
    if (isNew || scene.notices !== last.notices) isAwaitingChange = false;
    if (isNewViewer) forgetViewer(scene);
    state = scene;
    ui.odds = scene.odds ?? ui.odds;
    ui.toast = newToast(isNewViewer ? undefined : last, scene) ?? ui.toast;
    if (scene.race && scene.race.id !== last?.race?.id) raceShownAt = performance.now();
    if (closesSheet) ui.sheet = null;
    if (isNew) ui.local = { ...scene.picks };
    draw(isExpected);
    if (closesSheet || isStillSettingUp) line.pause(isStillSettingUp);
    if (before) fly(root, before, scene.flights);
    if (isNew && kind !== "drill" && !scene.is_early) {
      clearTimeout(oddsTimer);
      oddsTimer = setTimeout(() => ui.send("odds"), ODDS_DELAY_MS);
    }
    if (last && isInUse && kind === "table") {
      const sheets = { isSheetOpen: ui.sheet !== null, hasSheetClosed: closesSheet };
      broughtUp(last, scene, sheets).forEach(reveal);
    }
  }

  return {
    show: (scene) => (kind === "table" && scene.is_early ? showEarly(scene) : showLive(scene)),
    redraw: () => draw(false),
    answered() {},
    close() {
      clearTimeout(oddsTimer);
      root.remove();
    },
  };
}
