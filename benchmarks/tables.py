"""In real JupyterLab: click to redraw, growth over 100 games, and what a lesson sends its page.

python -m benchmarks.tables
"""

import statistics
import tempfile

from tests.browser.driving import Lab, chromium, table_of

CELLS = (
    """
import gc, ipywidgets, psutil
from cardmath import five_alive
from cardmath_widgets import *
button, memory = ipywidgets.Button(description="0"), ipywidgets.Button(description="0")
button.on_click(lambda _: setattr(button, "description", str(int(button.description) + 1)))
def measure(_):
    gc.collect()
    size, objects = psutil.Process().memory_info().rss / 2**20, len(gc.get_objects())
    memory.description = f"{size:.1f} MB, {objects} objects #{button.description}"
memory.on_click(measure)
ipywidgets.HBox([button, memory])
""",
    "CambioTable(pace=0, timed=False)",
    "FiveAliveTable(pace=0, rules=five_alive.Rules(lives=1))",
)
# From the click to the frame in which the answer is drawn.
TIMED = """([root, selector]) => new Promise(done => {
    const before = root.dataset.version ?? root.textContent, start = performance.now();
    const watcher = new MutationObserver(() => {
        if ((root.dataset.version ?? root.textContent) === before) return;
        watcher.disconnect();
        requestAnimationFrame(() => done(performance.now() - start));
    });
    watcher.observe(root, {attributes: true, childList: true, subtree: true, characterData: true});
    (selector ? root.querySelector(selector) : root).click();
})"""
NEXT = """root => root.dataset.over === 'true' ? '.cm-buttons .cm-strong' :
    ['=draw', '=pass', ''].map(s => `[data-action${s}]`).find(s => root.querySelector(s))"""
GAMES = f"""async ([root, games]) => {{
    while (games) {{
        const selector = ({NEXT})(root);
        games -= root.dataset.over === 'true';
        await (selector ? ({TIMED})([root, selector]) : new Promise(done => setTimeout(done, 5)));
        if (Math.random() < 0.1) await new Promise(done => setTimeout(done, 90));  // let odds in
    }}
}}"""


def latencies(page, table, button):
    ours, bare = [], []
    for _ in range(60):
        selector = page.wait_for_function(NEXT, arg=table).json_value()
        page.wait_for_timeout(300)  # a person's pause, in which the odds arrive
        bare.append(page.evaluate(TIMED, [button, None]))
        page.wait_for_timeout(50)
        ours.append(page.evaluate(TIMED, [table, page.evaluate(NEXT, table) or selector]))
    return statistics.median(ours), statistics.median(bare)


def footprint(page, button, memory):
    for widget in (button, memory):
        page.evaluate(TIMED, [widget, None])
    tools = page.context.new_cdp_session(page)
    page.wait_for_timeout(1_000)
    tools.send("HeapProfiler.collectGarbage")
    nodes = tools.send("Memory.getDOMCounters")["nodes"]
    return f"{memory.text_content().split('#')[0].strip()}, {nodes} nodes"


def main():
    with tempfile.TemporaryDirectory() as home, chromium() as browser, Lab(browser, home) as lab:
        page = lab.run(*CELLS, height=2200)
        tables = {
            name: table_of(page, n).element_handle() for n, name in enumerate(("Cambio", "5 Alive"))
        }
        button, memory = page.locator(".widget-button").element_handles()
        for name, table in tables.items():
            ours, bare = latencies(page, table, button)
            print(
                f"{name}: {ours:.0f} ms beside {bare:.0f} ms, {ours / bare:.2f}x (target 1.2x)",
                flush=True,
            )
        for games in (10, 100):
            for table in tables.values():
                page.evaluate(GAMES, [table, games // 2])
            print(f"after {games} more games: {footprint(page, button, memory)}", flush=True)


if __name__ == "__main__":
    main()
