// @ts-check
// One step of a lesson at a time, on the site and in the room: the rail, the sheet and the way on.
import { classes, fill, h } from "./drawing/dom.js";

/** @import { Step, Steps } from "./scenes/lesson.js" */
/** @import { Drawing, Words } from "./types.js" */
/** @typedef {{ words: Words, go(part: string): void }} Guide */

/** @type {WeakMap<Element, string | undefined>} */
const lastShown = new WeakMap();

/**
 * Call `followStep` after each drawing of it.
 * @param {Steps} place
 * @param {Guide} guide
 * @param {Drawing} content What the step holds.
 */
export function stepper(place, guide, content) {
  const { steps, step, first } = place;
  const count = fill(guide.words.step_of, {
    number: step + first,
    count: steps.length - 1 + first,
  });
  const title = { key: steps[step].part, class: "cm-step-title", tabindex: -1 };
  return h(
    "div",
    { key: "stepper", class: "cardmath-stepper", "data-step": steps[step].part },
    rail(place, guide),
    h(
      "div",
      { key: "sheet", class: "cm-step-sheet" },
      h("h2", title, step + first > 0 && h("small", {}, count, " "), steps[step].title),
      content,
    ),
    turn(place, guide),
  );
}

/** @param {Steps} place @param {Guide} guide */
function rail({ steps, step, first }, { words, go }) {
  const done = steps.filter((each) => each.is_done).length;
  const stops = steps.map(({ part, title, is_open: isOpen, is_done: isDone }, number) => {
    const props = {
      type: "button",
      class: classes("cm-step", { "cm-step-done": isDone }),
      title,
      disabled: !isOpen && "",
      "data-go": part,
      "aria-current": number === step && "step",
      "aria-label": `${number + first}. ${title}${isDone ? `, ${words.step_is_done}` : ""}`,
      onclick: () => go(part),
    };
    const badge = h("b", {}, isDone ? "✓" : String(number + first));
    return h("li", { key: part }, h("button", props, badge, h("span", {}, title)));
  });
  return h(
    "nav",
    { key: "rail", class: "cm-rail", "aria-label": words.steps_label },
    h(
      "p",
      { style: `--share: ${done / steps.length}` },
      fill(words.steps_done, { done, count: steps.length }),
    ),
    h("ol", {}, stops),
  );
}

/** @param {Steps} place @param {Guide} guide */
function turn({ steps, step, why_shut: whyShut, at_the_end: atTheEnd }, { words, go }) {
  const back = steps.findLast((each, number) => each.is_open && number < step);
  const onward = steps.find((each, number) => each.is_open && number > step);
  const isNext = onward === steps[step + 1];
  const remark = step + 1 < steps.length ? !isNext && whyShut : atTheEnd;
  /** A double click turns one step. @param {Step} to @param {string} look */
  const leadingTo = (to, look) => ({
    key: look,
    type: "button",
    class: classes(`cm-turn-${look}`, { "cm-turn-due": look === "on" && steps[step].is_done }),
    onclick: (/** @type {MouseEvent} */ { detail }) => detail < 2 && go(to.part),
  });
  return h(
    "div",
    { key: "turn", class: "cm-step-turn" },
    remark && h("p", { key: "remark" }, remark),
    back && h("button", leadingTo(back, "back"), words.step_back),
    onward &&
      h(
        "button",
        leadingTo(onward, "on"),
        h("small", {}, isNext ? words.step_next : words.step_meanwhile, " "),
        h("span", {}, onward.title),
      ),
  );
}

/** On a new step, the focus goes to its title, which a screen reader then reads out. */
export function followStep() {
  const root = document.querySelector(".cardmath-stepper");
  if (!(root instanceof HTMLElement) || lastShown.get(root) === root.dataset.step) return;
  root.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  const title = root.querySelector(".cm-step-title");
  if (lastShown.has(root) && title instanceof HTMLElement) {
    title.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  lastShown.set(root, root.dataset.step);
}
