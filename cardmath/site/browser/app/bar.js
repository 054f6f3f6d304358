// @ts-check
// What the site puts around the boxes: how far Python has loaded, Stop, and notices.

const BUSY_MS = 1000; // most work is over sooner, and Stop would only flicker

/** @param {string} name */
export const part = (name) => /** @type {HTMLElement} */ (document.getElementById(`cm-${name}`));

/** @param {Record<string, string>} words */
export function openBar(words) {
  let busyTimer = 0;
  /** @type {Map<string, (string | Node)[]>} By cause. The last is on show, and the others wait. */
  const notices = new Map();
  function draw() {
    part("message").replaceChildren(...([...notices.values()].at(-1) ?? []));
    part("notice").hidden = !notices.size;
  }
  /** @param {...string} causes */
  function withdraw(...causes) {
    if (causes.filter((cause) => notices.delete(cause)).length) draw();
  }
  part("close").onclick = () => withdraw(...[...notices.keys()].slice(-1));
  return {
    /** @param {number} share Of the download. */
    loading(share) {
      if (part("loading").dataset.failed) return;
      const stage = share < 1 ? words.downloading : words.starting;
      if (part("stage").textContent !== stage) part("stage").textContent = stage;
      part("progress").setAttribute("value", String(0.05 + 0.8 * share));
      part("loading").hidden = false;
    },
    restarting() {
      delete document.body.dataset.ran;
      this.loading(1);
      this.notify("stopped");
    },
    ready() {
      part("loading").hidden = !part("loading").dataset.failed;
      document.body.dataset.ran = "true";
    },
    /** @param {string} cause */
    fail(cause) {
      if (document.body.dataset.ran) return this.notify("went_wrong", cause);
      part("loading").hidden = false;
      part("loading").dataset.failed = "true";
      part("stage").textContent = words.failed;
      part("cause").textContent = cause;
    },
    /** @param {boolean} isBusy */
    busy(isBusy) {
      if (isBusy) {
        busyTimer ||= window.setTimeout(
          () => part("busy").toggleAttribute("hidden", false),
          BUSY_MS,
        );
        return;
      }
      clearTimeout(busyTimer);
      busyTimer = 0;
      part("busy").hidden = true;
    },
    /**
     * @param {string} cause The name of its words.
     * @param {...(string | Node)} more
     */
    notify(cause, ...more) {
      notices.delete(cause);
      notices.set(cause, [words[cause], " ", ...more]);
      draw();
    },
    withdraw,
  };
}
