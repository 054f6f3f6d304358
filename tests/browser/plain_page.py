"""Show widgets in a plain page, with the test's own process standing in for the kernel.

This takes a fraction of JupyterLab's time. Python answers only while a test is inside a call to
the browser, so wait with `expect` or `wait_for_function`, and never with `time.sleep`.
"""

import json
from base64 import b64encode
from contextlib import contextmanager

from cardmath_widgets import bundle

HTML = """<!doctype html><html lang="en"><meta charset="utf-8"><title>cardmath</title>
<meta name="viewport" content="width=device-width"><body style="margin: 0"><main></main>"""
START = """async ([script, bundle, text, delay]) => {
    const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    const { render } = (await import(address)).default;
    const packed = Uint8Array.from(atob(bundle), (letter) => letter.charCodeAt(0));
    let queue = Promise.resolve();
    const models = JSON.parse(text).map((traits, place) => {
        const events = new EventTarget();
        const fire = (name) => events.dispatchEvent(new Event(name));
        async function deliver(message) {
            if (delay) await new Promise((done) => setTimeout(done, delay));
            await window.kernelIsFree;
            const states = JSON.parse(await toKernel(place, JSON.stringify(message)));
            states.forEach(({ _state }, each) => models[each].set(_state));
            fire("change:_answers");
        }
        return {
            get: (name) => (name === "_state" ? JSON.stringify(traits[name]) : traits[name]),
            widget_manager: { get_model: async () => ({ get: () => packed }) },
            set(state) {
                if (JSON.stringify(state) === JSON.stringify(traits._state)) return;
                traits._state = state;
                fire("change:_state");
            },
            on: (name, callback) => events.addEventListener(name, callback),
            off: (name, callback) => events.removeEventListener(name, callback),
            send: (message) => (queue = queue.then(() => deliver(message))),
        };
    });
    const main = document.querySelector("main");
    const box = () => main.appendChild(document.createElement("div"));
    for (const model of models) await render({ model, el: box() });
}"""


def _synced(widget):
    """Every trait that a kernel would send, but for the script. The scene is left readable."""
    traits = widget.get_state([key for key in widget.keys if key != "_esm"])
    return traits | {"_state": json.loads(traits["_state"])}


class PlainPages:
    def __init__(self, browser):
        self.browser, self.pages, self.errors = browser, [], []

    def open(self, *widgets, width=1280, height=1000, delay=0, **options):
        """A page of these widgets. `page.sent` collects all that the page has been told.

        Python takes `delay` milliseconds over a message, and awaits `window.kernelIsFree` first.
        """
        page = self.browser.new_page(viewport={"width": width, "height": height}, **options)
        self.pages.append(page)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.sent = [json.dumps([_synced(w) for w in widgets], ensure_ascii=False)]

        def to_kernel(place, message):
            widgets[place]._receive(None, json.loads(message), None)
            page.sent.append(json.dumps([_synced(w) for w in widgets], ensure_ascii=False))
            return page.sent[-1]

        page.expose_function("toKernel", to_kernel)
        page.set_content(HTML)
        page.evaluate(
            START, [bundle.loader(), b64encode(bundle.packed()).decode(), page.sent[0], delay]
        )
        return page


@contextmanager
def plain_pages(browser):
    pages = PlainPages(browser)
    try:
        yield pages
    finally:
        for page in pages.pages:
            page.close()
    assert pages.errors == []
