"""Take the manual's pictures: python -m tests.browser.screenshots"""

import tempfile

from cardmath import five_alive
from tests.browser.driving import Lab, chromium, offered, play, press, table_of
from tests.helpers import ROOT

CELLS = (
    "from cardmath import cambio, five_alive\nfrom cardmath_widgets import *",
    "CambioTable(cambio.Game(3, seed=11), pace=0.05)",
    "FiveAliveTable(five_alive.Game(4, seed=8), pace=0.05)",
    "PoolBoard(five_alive.Position(total=21, opponents=[1]).bust())",
    "ProblemForm()",
    "import cardmath as cm\ncm.Normal(170, 8).between(160, 182).explain()",
)
PREDICTIONS = (10, 20, 30, 30, 50, 50, 50, 70, 70, 70, 80, 90)


def made_up_class():
    bust = five_alive.Position(total=21, opponents=[1]).bust()
    for group, prediction in enumerate(PREDICTIONS, 1):
        trials = 20 if group % 3 else 100
        successes = round(bust.sample(trials, seed=group).value * trials)
        yield f"Table {group}, {prediction}%, {trials}, {successes}"


def main():
    with tempfile.TemporaryDirectory() as home, chromium() as browser, Lab(browser, home) as lab:
        page = lab.run(*CELLS, width=1240, height=760)
        first, second = table_of(page, 0), table_of(page, 1)
        play(first, "draw", "swap 2")
        while "draw" not in offered(first):
            play(first, "pass")
        play(first, "draw")
        for _ in range(7):
            numbers = [action for action in offered(second) if action.isdigit()]
            play(second, (numbers or offered(second))[-1])
        offered(second)
        page.mouse.move(0, 0)
        page.wait_for_timeout(2_000)
        first.screenshot(path=ROOT / "docs" / "images" / "cambio.png")
        second.screenshot(path=ROOT / "docs" / "images" / "five_alive.png")

        page.set_viewport_size({"width": 1240, "height": 2600})
        board = page.locator(".cardmath-form").first
        board.locator("textarea").fill("\n".join(made_up_class()))
        for control in ("rows", "reveal", "reveal"):
            press(board, f"[data-press={control}]")
        board.evaluate("board => board.style.width = '760px'")
        board.screenshot(path=ROOT / "docs" / "images" / "class.png")

        form = page.locator(".cardmath-form").last
        press(form, "[data-press=example]")
        form.locator(".cm-steps").wait_for()
        form.screenshot(path=ROOT / "docs" / "images" / "problem.png")

        steps = page.locator(".jp-RenderedHTML:has(ol)").last
        steps.screenshot(path=ROOT / "docs" / "images" / "normal.png")


if __name__ == "__main__":
    main()
