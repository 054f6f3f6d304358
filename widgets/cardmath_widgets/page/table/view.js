// @ts-check
// A table, a drill or a calculator in the page: it draws each scene, and sends what is pressed.
import { patch } from "../drawing/dom.js";
import { keepKeys, placeFocus } from "../drawing/keys.js";
import { prepareFlights } from "../drawing/motion.js";
import { guardTaps } from "../drawing/taps.js";
import { refusalOf } from "./banners.js";
import { earlyFrame, frame } from "./frame.js";
import { playMoments } from "./moments.js";
import { broughtUp, isCoachCalled, isFeltNeeded, raceOf, viewerOf, watchMessages } from "./news.js";

/** @import { Line, Scene, View } from "../types.js" */
/** @import { State, Ui } from "./types.js" */

const WIDE_PX = 760;
const ODDS_DELAY_MS = 60;
const CHANGES_NOTHING = ["odds", "hint", "steps", "pause", "saves"];

/**
 * @param {Element} parent
 * @param {Line} line
 * @param {Scene["kind"]} kind
 * @returns {View<State>}
 */
export function openTable(parent, line, kind) {
  const root = parent.appendChild(document.createElement("div"));
  root.className = `cm-root ${kind === "calculator" ? "cardmath-calculator" : "cardmath-table"}`;
  const newToast = watchMessages();
  const player = playMoments(() => draw(false));
  // A calculator changes only at its own taps, and each of them counts.
  const guard = kind === "calculator" ? undefined : guardTaps(root);
  let isAwaitingChange = false;
  /** @type {State} */
  let state;
  /** @type {number | undefined} */
  let oddsTimer;
  let areOddsOwed = false;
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
    moments: player.moments,
    isWide: (root.clientWidth || innerWidth) >= WIDE_PX,
    tab: null,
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
    open(sheet) {
      if (isEarly()) return;
      ui.closed.error = refusalOf(state); // it was about what has just been left
      cover({ sheet });
      if (sheet) reveal(".cm-sheet > .cm-bar");
    },
    openTab: (tab) => cover({ tab }),
    play(action, seat) {
      const race = raceOf(state);
      const isShared = "racers" in state && state.racers.length > 0;
      if (isShared && action !== "pass" && seat === undefined) {
        ui.send("pause");
        return ui.change({ unclaimed: action });
      }
      // A race goes by how long the player took, and not by how long the message takes.
      const reaction = race ? Math.round(performance.now() - raceShownAt) : undefined;
      ui.send("practice" in state ? "answer" : "play", { action, seat, reaction });
      if (ui.tab) ui.openTab(null);
    },
    showSteps(figure) {
      ui.figure = figure;
      ui.send("steps", { figure });
      ui.open("steps");
    },
  };
  keepKeys(root, () => (ui.sheet || !ui.tab ? ui.open(null) : ui.openTab(null)));
  root.addEventListener("input", () => {
    if (isEarly()) earlySetup = "edited";
  });
  const sizes = new ResizeObserver(([{ contentRect }]) => {
    const isWide = contentRect.width >= WIDE_PX;
    if (!state || !contentRect.width || isWide === ui.isWide) return;
    // Redrawing changes the root's height, which must not happen inside its own observer.
    requestAnimationFrame(() => cover({ isWide, tab: null }));
  });
  sizes.observe(root);

  const isCovered = () => Boolean(ui.sheet || ui.tab);

  /** Nobody can read and race at once, so the bots wait while the cards are covered.
   * @param {Partial<Pick<Ui, "sheet" | "tab" | "isWide">>} changes */
  function cover(changes) {
    Object.assign(ui, changes);
    if (isCovered() && raceOf(state)?.length) ui.send("pause");
    draw();
    line.pause(isCovered());
    askForOdds();
  }

  // A narrow table works out no odds until their tab is opened.
  function askForOdds() {
    if (!areOddsOwed || (kind === "table" && !ui.isWide && ui.tab !== "odds")) return;
    areOddsOwed = false;
    ui.send("odds");
  }

  /** @param {string | null} selector */
  function reveal(selector) {
    if (selector) root.querySelector(selector)?.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} isExpected whether the player brought this change about */
  function draw(isExpected = true) {
    // The guard measures before anything is written, while the last layout still holds.
    const noteChanges = guard?.(isExpected);
    const focused = root.contains(document.activeElement) ? document.activeElement : null;
    if (root.lang !== state.language)
      Object.assign(root, { dir: state.direction, lang: state.language });
    Object.assign(root.dataset, { over: state.over, version: state.version });
    root.classList.toggle("cm-early", isEarly());
    patch(root, isEarly() ? earlyFrame(ui, earlySetup === "dealt") : frame(ui, line.isSilent()));
    noteChanges?.();
    placeFocus(root, focused);
  }

  // At a shared screen, nothing that the page kept for one person may reach the next.
  /** @param {State} scene */
  function forgetViewer(scene) {
    ui.figure = ui.toast = undefined;
    if (viewerOf(scene) === null) return;
    for (const animation of root.getAnimations({ subtree: true })) {
      if (!(animation instanceof CSSAnimation)) animation.cancel();
    }
  }

  /** @param {State} scene */
  function showEarly(scene) {
    state = scene;
    if ("setup" in scene) ui.form ??= structuredClone(scene.setup ?? undefined);
    ui.sheet = "setup";
    draw();
  }

  /** Close what the new scene has outdated, and open what it brings.
   * @param {State} last @param {State} scene @param {boolean} isNew */
  function rearrange(last, scene, isNew) {
    const isStillSettingUp = last.is_early && earlySetup === "edited";
    const staysOpen = (ui.sheet === "options" && !("practice" in scene)) || isStillSettingUp;
    if (isNew && !staysOpen) ui.sheet = null;
    if (isFeltNeeded(last, scene)) ui.tab = null;
    if (isCoachCalled(last, scene) && !ui.isWide) ui.tab = "odds";
    line.pause(isCovered());
  }

  /** @param {State} scene */
  function showLive(scene) {
    /** @type {State | undefined} */
    const last = state;
    const isNew = last?.version !== scene.version || last.is_early !== scene.is_early;
    const isNewViewer = last && viewerOf(last) !== viewerOf(scene);
    const isExpected = isAwaitingChange && isNew;
    // The first scene is of a move that was made before this page was there to show it.
    const isMove = isNew && last && !last.is_early;
    const fly = isMove ? prepareFlights(root, scene.flights) : undefined;
    if (isNew || scene.notices !== last.notices) isAwaitingChange = false;
    if (isNewViewer) forgetViewer(scene);
    if (isMove) player.follow(last, scene);
    if (last) rearrange(last, scene, isNew);
    if (raceOf(scene)?.id !== (last && raceOf(last)?.id)) raceShownAt = performance.now();
    if (isNew) ui.local = scene.kind === "calculator" ? { ...scene.picks } : {};
    ui.toast = newToast(isNewViewer ? undefined : last, scene) ?? ui.toast;
    state = scene;
    draw(isExpected);
    fly?.();
    areOddsOwed ||= isNew && kind !== "drill" && !scene.is_early;
    if (isNew) clearTimeout(oddsTimer);
    if (areOddsOwed) oddsTimer = setTimeout(askForOdds, ODDS_DELAY_MS);
    if (!last || kind !== "table") return;
    if (isCoachCalled(last, scene)) root.querySelector(".cm-side")?.scrollTo(0, 0);
    if (root.contains(document.activeElement)) reveal(broughtUp(last, scene));
  }

  return {
    show: (scene) => (kind === "table" && scene.is_early ? showEarly(scene) : showLive(scene)),
    redraw: () => draw(false),
    answered() {},
    close() {
      clearTimeout(oddsTimer);
      player.stop();
      sizes.disconnect();
      root.remove();
    },
  };
}
