// @ts-check
// A lesson's page holds every step, and shows one. Turning is at once, and Python is told after.
import { h, patch } from "./page/drawing/dom.js";
import { followStep, stepper } from "./page/stepper.js";

/** @import { PlaceScene } from "./page/scenes/lesson.js" */
/** @import { Message, Scene, Words } from "./page/types.js" */

/**
 * @param {HTMLElement} root It holds a section for each step.
 * @param {HTMLElement} menu Where the student's name goes.
 * @param {Words} words
 * @param {(message: Message & { id: string }) => void} send
 */
export function openSteps(root, menu, words, send) {
  const sections = [...root.querySelectorAll("section")];
  /** @type {PlaceScene & Pick<Scene, "is_early" | "error">} */
  let place;
  /** This page's own, so that two tabs may be on two steps. @type {number | undefined} */
  let chosen;
  let sent = 0;

  /** @param {string} type @param {object} details */
  function press(type, details) {
    send({ ...details, type, stamp: place.stamp, id: `steps-${performance.timeOrigin}-${++sent}` });
  }

  /** @param {string} to */
  function go(to) {
    const leaving = place.steps[chosen ?? place.step].part;
    if (to === leaving) return;
    chosen = place.steps.findIndex(({ part }) => part === to);
    draw();
    press("go", { to, leaving });
  }

  function draw() {
    const step = chosen ?? place.step;
    const stage = h("div", { key: "stage", id: "cm-stage-of-steps", markup: "" });
    patch(root, [stepper({ ...place, step }, { words, go }, stage)]);
    const holder = root.querySelector("#cm-stage-of-steps");
    if (!holder?.firstChild) holder?.append(...sections);
    for (const section of sections) {
      const its = place.steps.find(({ part }) => part === section.dataset.part);
      section.hidden = its !== place.steps[step];
      section.dataset.title = its?.title ?? ""; // for printing, which shows every step
    }
    followStep();
    const refusal = place.error && h("p", { role: "alert" }, place.error);
    patch(menu, place.students.length ? [students(), refusal].filter(Boolean) : []);
  }

  function students() {
    const choices = place.students.map(({ label, press: type, details }) =>
      h("button", { type: "button", onclick: () => choose(type, details) }, label),
    );
    const name = h("bdi", {}, place.whose || words.change_student);
    return h(
      "details",
      {},
      h("summary", { title: words.change_student }, name),
      h("div", {}, choices),
    );
  }

  /** @param {string} type @param {object} details */
  function choose(type, details) {
    closeMenu();
    press(type, details);
    root.dispatchEvent(new Event("cardmath-student", { bubbles: true }));
  }

  function closeMenu() {
    if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
    menu.querySelector("details")?.removeAttribute("open");
  }

  menu.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenu());
  root.addEventListener("pointerdown", closeMenu);
  // Hand in's "Go back to my work" leads to the first step that is not done.
  root.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-press=go_back]"))) return;
    go((place.steps.find((each) => !each.is_done) ?? place.steps[0]).part);
  });

  return {
    /** @param {typeof place} scene */
    show(scene) {
      const isSameStudent = place?.is_early || place?.stamp === scene.stamp;
      if (!isSameStudent || !scene.steps[chosen ?? 0].is_open) chosen = undefined;
      place = scene;
      if (!scene.is_early) chosen ??= scene.step;
      draw();
    },
    answered() {},
  };
}
