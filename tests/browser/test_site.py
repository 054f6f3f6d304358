"""The site's pages, under a sub-path of a plain http host, with every other host out of reach."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.barriers import faults
from tests.browser.driving import offered, play, play_to_the_end, press, table_of
from tests.browser.hosting import (
    PATIENCE,
    READY_FOR_OFFLINE,
    RESTORE,
    STORED,
    Visitor,
    hosted,
    ran,
    reload_once_stored,
)
from tests.helpers import DATA

PYTHON = "**/pyodide.asm.wasm"
# The notebooks of the first release's site, and what Chromium had stored after a visit to it.
RELEASE = json.loads((DATA / "site-0.1.0.json").read_text(encoding="utf-8"))


def go(page, part):
    page.locator(f'[data-go="{part}"]').click()


def predict(page, name="Noa"):
    page.get_by_role("radio").first.check()
    page.locator("[name=prediction]").fill("1/4")
    page.locator("[name=name]").first.fill(name)
    page.locator("[data-press=predict]").click()
    expect(ran(page).locator(".cm-reply").first).to_contain_text("25")


def test_a_table_is_set_up_while_python_loads_and_its_work_can_be_stopped(visitor):
    page = visitor.open()
    assert faults(page) == []
    let_python_in, let_numpy_in = visitor.hold(PYTHON), visitor.hold("**/numpy-*")
    page.locator('#en [data-game="cambio"]').click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_label("Player 2: Name").fill("Savta")
    page.locator("[data-start]").click()
    let_python_in()
    table = table_of(ran(page))
    expect(table.locator(".cm-felt")).to_contain_text("Savta")
    let_numpy_in()
    play(table, "draw")
    expect(table.locator(".cm-odds:not(.cm-stale)")).to_contain_text("%")
    assert not visitor.asked_for("sympy")

    let_sympy_in = visitor.hold("**/sympy-*")  # Python cannot answer, as in a loop with no end
    table.locator(".cm-figure").first.click()
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#cm-notice")).to_contain_text("Stopped")
    let_sympy_in()
    ran(page)
    table.press("Escape")
    expect(page.locator("#cm-notice")).to_be_hidden()
    assert "swap 2" in offered(table)
    table.locator(".cm-odds:not(.cm-stale) .cm-figure").first.click()
    expect(table.locator(".cm-formula").first).to_be_visible(timeout=PATIENCE)
    table.press("Escape")
    table.get_by_role("button", name="Hint").click()
    expect(table.locator(".cm-hint")).to_contain_text("%", timeout=PATIENCE)
    assert not any(map(visitor.asked_for, ("lite/build", "kernel-", "plotly")))

    page.get_by_role("link", name="Show code").click()
    page.wait_for_url("**&code")
    expect(ran(page).locator(".jp-InputArea-editor")).to_be_visible()
    expect(table_of(page).locator(".cm-felt")).to_contain_text("Savta")
    assert "swap 2" in offered(table_of(page))


def test_a_prediction_made_while_python_loads_is_kept_even_through_a_reload(visitor):
    let_python_in = visitor.hold(PYTHON)
    page = visitor.open("pages/lessons/en/02_long_run.html")
    expect(page.locator("main")).to_contain_text("How dangerous is 21?")
    page.get_by_role("radio").nth(1).check()
    page.locator("[name=prediction]").fill("3/8")
    page.locator("[name=name]").first.fill("Noa")
    page.locator("[data-press=predict]").click()
    page.reload()
    expect(page.locator("#cm-notice")).to_contain_text("as soon as Python has loaded")
    expect(page.locator("[name=prediction]")).to_have_value("3/8")
    assert faults(page) == []
    let_python_in()
    expect(ran(page).locator(".cm-reply").first).to_contain_text("37.5%")
    expect(page.locator("#cm-notice")).to_be_hidden()
    reload_once_stored(page, "lessons/en/", '"prediction": "3/8"')
    expect(page.get_by_role("radio").nth(1)).to_be_checked()
    expect(page.locator(".cm-banner")).to_have_count(0)


def test_a_lesson_shows_one_step_keeps_its_place_and_its_drafts_and_prints_whole(visitor):
    page = visitor.open("pages/lessons/en/02_long_run.html")
    page.set_viewport_size({"width": 390, "height": 680})
    title, sections = page.locator(".cm-step-title"), page.locator("section[data-part]:visible")
    expect(page.locator(".cm-step:enabled")).to_have_count(1)
    predict(page)
    page.locator(".cm-turn-on").press("Enter")
    expect(title).to_be_focused()
    expect(title).to_have_text("Step 2 of 13 Play")
    expect(sections).to_have_count(1)
    expect(page.get_by_role("button", name="1. Predict, done")).to_be_in_viewport()
    go(page, "exit")
    page.locator("[name=answer]:visible").fill("3/5 ×")
    page.get_by_role("button", name="Back", exact=True).click()
    expect(title).to_contain_text("A prize wheel")
    assert faults(page) == []
    reload_once_stored(page, "lessons/en/", '"left exit"')
    expect(title).to_contain_text("A prize wheel")
    go(page, "exit")
    expect(page.locator("[name=answer]:visible")).to_have_value("3/5 ×")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    go(page, "hand_in")
    page.locator("[data-press=hand_in]").click()
    page.get_by_role("button", name="Go back to my work").click()
    expect(title).to_contain_text("Play")
    page.emulate_media(media="print")
    expect(sections).to_have_count(13)


def test_a_change_of_student_reaches_open_lessons_in_other_folders_and_their_code(visitor):
    english = visitor.open("pages/lessons/en/02_long_run.html")
    predict(english)
    notebook = ran(visitor.open("lite/notebooks/index.html?path=lessons/he/03_and_or.ipynb&code"))
    name = notebook.locator("[name=name]").first
    expect(name).to_have_value("Noa")
    notebook.locator(".jp-CodeCell .cm-content").first.click()
    notebook.keyboard.type("  # mine")
    assert notebook.evaluate(STORED, ["lessons/he/03_and_or.ipynb", "# mine"])

    english.locator("#cm-student summary").click()
    english.locator("#cm-student").get_by_text("Not Noa").click()
    expect(name).to_have_value("")
    predict(english, "Omer")
    expect(name).to_have_value("Omer")
    notebook.reload()
    expect(ran(notebook).locator(".jp-Notebook")).not_to_contain_text("# mine")
    assert notebook.evaluate(STORED, ["lessons/he/03_and_or (", "# mine"])
    notebook.get_by_role("button", name="להמשיך בתור").first.click()
    expect(english.locator(".cm-reply").first).to_contain_text("Noa, you predicted")

    visitor.hold(PYTHON)  # her name is there before Python is
    expect(visitor.open("pages/socks.html").locator("[name=name]")).to_have_value("Noa")


@pytest.mark.parametrize("name", ["cambio", "five_alive", "cambio_calculator"])
def test_a_table_fits_a_phone_with_the_bar_and_is_centred_on_a_laptop(visitor, name):
    page = visitor.open(f"pages/tables/he/{name}.html")
    table = page.locator(".cm-root")
    expect(table).to_be_visible()
    page.set_viewport_size({"width": 1600, "height": 900})
    box = table.bounding_box()
    assert abs(box["x"] + box["width"] / 2 - 800) < 2
    page.set_viewport_size({"width": 390, "height": 680})
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    page.wait_for_function(f"String({size}) === '390,680'")


def test_every_address_of_the_first_release_and_all_that_it_stored_still_open(visitor, site):
    for name in RELEASE["notebooks"]:
        folder = site.private if name.startswith("teacher/") else "lite"
        assert (site.folder / folder / "files" / name).exists()
    visitor.open().evaluate(RESTORE, RELEASE["database"])
    table = table_of(visitor.run("tables/en/cambio.ipynb"))
    assert "/pages/" in table.page.url
    assert "swap 2" in offered(table)
    expect(table.locator(".cm-felt")).to_contain_text("11")  # the jack that was drawn
    liked = ("call", "pass", "discard")
    play_to_the_end(table, lambda actions, _: next((a for a in liked if a in actions), actions[0]))
    expect(table.locator(".cm-result")).to_contain_text("won")
    table.page.close()

    page = visitor.run("lessons/he/02_long_run.ipynb")
    expect(page.locator(".cm-reply").first).to_contain_text("נועה")
    expect(page.locator(".cm-reply").first).to_contain_text("37.5%")
    own_code = page.get_by_role("link", name="לפתיחת הקוד שלי").evaluate("link => link.href")
    notebook = ran(visitor.open(own_code.removeprefix(visitor.address)))
    assert notebook.evaluate(STORED, ["lessons/he/02_long_run", "my own line"])

    # The page and the notebook are both open now, and each takes up what the other has done.
    ten = '[data-repeat="10"]'
    go(page, "play")
    for control, trials in (("[data-trial]", 1), (ten, 11)):
        press(table_of(page), control)
        assert page.evaluate(STORED, ["lessons/he/.cardmath", f'"trials": {trials},'])
    notebook.locator("[data-press=student]").first.click()
    folder = "lessons/he/.cardmath/lesson-02-73fcaf74"
    assert page.evaluate(STORED, [f"{folder}/student", '"trials": 11'])
    assert page.evaluate(STORED, [f"{folder}/work", '"name": ""'])
    assert page.evaluate(STORED, ["lessons/he/02_long_run (העותק שלי 1)", "my own line"])
    expect(page.locator("[name=prediction]")).to_be_visible()


def test_a_new_student_gets_the_published_code_and_the_last_ones_is_kept(visitor):
    visitor.open().evaluate(RESTORE, RELEASE["database"])
    page = visitor.run("lessons/he/02_long_run.ipynb")
    expect(page.locator("#cm-notice")).to_be_visible()
    page.locator("[data-press=student]").first.click()
    expect(page.locator("#cm-notice")).to_be_hidden()
    reload_once_stored(page, "lessons/he/02_long_run (העותק שלי 1).ipynb", "my own line")
    expect(page.locator("[name=prediction]")).to_have_value("")
    expect(page.locator("#cm-notice")).to_be_hidden()


def test_after_one_visit_the_site_opens_with_no_network(browser, site):
    with hosted(site.folder) as port:  # a browser counts this address as secure
        visitor = Visitor(browser, f"http://127.0.0.1:{port}/")
        page = ran(visitor.open("pages/tables/he/five_alive.html"))
        expect(page.locator(".cm-odds:not(.cm-stale)")).to_contain_text("%")
        page.get_by_role("button", name="רמז").click()
        expect(page.locator(".cm-hint")).to_contain_text("%", timeout=PATIENCE)
        assert page.evaluate(READY_FOR_OFFLINE)
    visitor.profile.new_cdp_session(page).send("Network.clearBrowserCache")
    page.get_by_role("link", name="כל הדפים").click()
    page.get_by_role("link", name="מחשבון קמביו").click()
    calculator = ran(page).locator(".cardmath-calculator")
    press(calculator, ".cm-keypad .cm-ready")
    expect(calculator.locator(".cm-odds:not(.cm-stale)")).to_contain_text("%")
    calculator.locator(".cm-figure").first.click()
    expect(calculator).to_contain_text("ההורדה של")  # sympy was never needed before
    visitor.profile.close()
    assert visitor.errors == []


def test_a_teachers_lesson_file_is_a_page_like_the_others(visitor):
    page = visitor.open()
    page.locator('#en a[href*="marbles"]').click()
    predict(page)
    page.locator(".cm-step", has_text="Exit question").click()
    expect(page.locator("[name=answer]:visible")).to_have_count(1)
    expect(page.locator(".cm-unopened, .cm-is-wrong, .cm-banner")).to_have_count(0)
    assert not visitor.asked_for("lite/")


def test_a_lessons_formulas_and_pictures_show_with_no_network_before_it_was_ever_opened(
    browser, site
):
    with hosted(site.folder) as port:
        visitor = Visitor(browser, f"http://127.0.0.1:{port}/")
        page = ran(visitor.open("pages/tables/en/cambio.html"))
        page.locator("body[data-offline]").wait_for(timeout=PATIENCE)
    visitor.profile.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(f"{visitor.address}pages/socks.html")
    expect(page.locator("main")).not_to_contain_text("So we multiply")
    predict(page)
    expect(page.locator("main mfrac").first).to_be_visible()
    expect(page.get_by_alt_text("A tree")).to_have_js_property("naturalWidth", 90)
    go(page, "derive")
    expect(page.locator("main msqrt")).to_be_visible()
    visitor.profile.close()
    assert visitor.errors == []


def test_an_edited_lesson_file_is_that_lesson_on_its_page_and_behind_show_code(visitor):
    page = visitor.open("pages/lessons/en/04_no_replacement.html")
    predict(page)
    expect(page.locator(".cardmath-form").first).to_contain_text("Dana holds")
    page.get_by_role("link", name="Show code").first.click()
    page.wait_for_url("**&code")
    expect(ran(page).locator(".cm-reply").first).to_contain_text("25")
    expect(page.locator(".cardmath-form").first).to_contain_text("Dana holds")
    expect(page.locator(".jp-RenderedMarkdown", has_text="On Monday")).to_have_count(1)


def test_the_problem_form_solves_its_example(visitor):
    page = visitor.open()
    page.locator('#en a[href*="problems"]').click()
    ran(page).get_by_label("No, it stays out").check()
    page.locator("[data-press=solve]").click()
    expect(page.locator(".cm-formula").first).to_be_visible(timeout=PATIENCE)
    expect(page.locator(".cm-banner")).to_have_count(0)


@pytest.mark.parametrize("path", ["nowhere.ipynb", "tables/en/cambio.ipynb"])
def test_a_page_that_cannot_start_says_so(visitor, path):
    visitor.profile.route("**/stdlib-*", lambda route: route.abort())
    page = visitor.open(f"lite/notebooks/index.html?path={path}")
    expect(page.locator("#cm-stage")).to_contain_text("could not start", timeout=PATIENCE)
    page.close()
    visitor.errors.clear()


@pytest.mark.parametrize(("locale", "language"), [("he-IL", "he"), ("en-GB", "en"), ("fr", "en")])
def test_a_phone_lands_on_its_own_language(browser, site, locale, language):
    phone = Visitor(browser, site.address, 390, 700, locale)
    page = phone.open()
    expect(page.locator(f"#{language} [data-game]").first).to_be_in_viewport()
    expect(page.locator('a[href*="teacher"]')).to_have_count(0)
    phone.profile.close()
