// @ts-check
// The page's one entry: it shows any activity in an element, through any transport.
import { showPictures } from "./drawing/written.js";
import { openForm } from "./form/view.js";
import { openLesson } from "./lesson.js";
import { openTable } from "./table/view.js";
import { openLink } from "./transport/link.js";

/** @import { OpenView, Scene, Transport, View } from "./types.js" */

/** @type {OpenView} */
function openView(parent, line, kind) {
  if (kind === "lesson") return openLesson(parent, line, openView);
  return kind === "form" ? openForm(parent, line) : openTable(parent, line, kind);
}

/**
 * A scene of another kind takes the place of the one before it.
 * @param {Element} element
 * @param {Transport} transport
 * @returns {() => void} a function that takes it off the page again
 */
export function mount(element, transport) {
  /** @type {{ kind: Scene["kind"], view: View } | undefined} */
  let shown;
  const link = openLink(transport, () => shown?.view.redraw());
  const stopListening = transport.listen({
    show(scene) {
      if (shown?.kind !== scene.kind) {
        shown?.view.close();
        link.pause(false);
        shown = { kind: scene.kind, view: openView(element, link, scene.kind) };
      }
      shown.view.show(scene);
      if (transport.picture) showPictures(element, transport.picture);
      link.follow(scene);
    },
    answered() {
      link.heard();
      shown?.view.answered();
    },
  });
  return () => {
    stopListening();
    shown?.view.close();
    link.close();
  };
}
