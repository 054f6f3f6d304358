"""A lesson as a student works it and a teacher runs it, on the static site and in JupyterLab."""

import json
import re
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

import cardmath as cm
from cardmath import classroom
from cardmath.classroom.course import TOPICS
from tests.browser.barriers import serious_faults
from tests.browser.driving import command, press, table_of, wait_for_kernel
from tests.browser.hosting import PATIENCE, ran, reload_once_stored
from tests.helpers import DATA


def form(page, title):
    heading = page.locator(".cm-title").get_by_text(title, exact=True)
    found = page.locator(".cardmath-form").filter(has=heading)
    found.wait_for(state="attached", timeout=PATIENCE)
    if not found.is_visible() and page.locator(".cardmath-stepper").count():
        go(page, found.evaluate("(box) => box.closest('[data-part]').dataset.part"))
    found.wait_for(timeout=PATIENCE)
    return found


def go(page, part):
    page.locator(f'[data-go="{part}"]').click()


def predict(box, name, prediction):
    box.get_by_role("radio").first.check()
    box.locator("[name=prediction]").press_sequentially(prediction)
    box.locator("[name=name]").press_sequentially(name)
    press(box, "[data-press=predict]")


def answer(box, typed):
    box.locator("[name=answer]").clear()
    box.locator("[name=answer]").press_sequentially(typed)
    box.locator(".cm-reply").evaluate_all("all => all.forEach(old => old.dataset.old = 1)")
    box.locator("[name=answer]").press("Enter")
    box.locator(".cm-reply:not([data-old])").wait_for(timeout=PATIENCE)
    return box.locator(".cm-reply")


def downloaded(box, control):
    with box.page.expect_download(timeout=PATIENCE) as download:
        box.locator(control).first.click()
    path = Path(download.value.suggested_filename)
    download.value.save_as(path)
    return path


def test_a_hebrew_lesson_on_the_site_and_the_teachers_page(visitor):
    page = visitor.open()
    page.get_by_role("link", name="האם הפצצה תפגע?").click()
    ran(page)
    assert "25.3%" not in page.content()
    expect(page.locator("[data-action]")).to_have_count(0)
    predict(form(page, "משערים"), "=נועה", "1 מתוך 2")
    go(page, "play")
    press(table_of(page), '[data-action="bomb"]')
    expect(table_of(page).locator(".cm-came-out .cm-card")).to_have_count(10)
    press(table_of(page), '[data-repeat="100"]')
    expect(table_of(page)).to_contain_text("/ 101", timeout=PATIENCE)

    board = form(page, "מאחדים תוצאות")
    expect(board.locator("code")).to_contain_text("101")
    board.get_by_role("button", name="העתקת השורה שלי").click()
    board.locator("textarea").press("Control+v")
    expect(board.locator("textarea")).to_have_value(re.compile(r"'=נועה\t50%\t101\t\d+\ts\w{8}$"))
    row = board.locator("textarea").input_value()
    picture = form(page, "מזיזים את התמונה")
    picture.get_by_role("slider").first.press("Home")
    expect(picture.locator(".cm-caption")).to_contain_text("88.1%")
    assert not visitor.asked_for("sympy")
    assert not visitor.asked_for("plotly")

    practice = form(page, "שני קלפים ללא החזרה")
    unseen, zeros, _ = map(int, re.findall(r"\d+", practice.locator(".cm-question").inner_text()))
    card = f"{unseen - zeros}/{unseen}"
    expect(answer(practice, f"{card} × {card}")).to_contain_text("עם החזרה")
    expect(answer(practice, f"{card} × {unseen - zeros - 1}/{unseen - 1}")).to_contain_text("נכון")
    exit_question = form(page, "שאלת סיכום")
    for wrong in ("1", "0", "0.9999"):
        answer(exit_question, wrong)
    expect(exit_question.locator(".cm-hint")).to_be_visible()
    expect(exit_question.locator(".cm-formula").first).to_be_visible()
    assert serious_faults(page) == []
    prose = page.locator(".cm-prose:has(math) p").first
    assert (
        prose.evaluate("p => getComputedStyle(p).direction + getComputedStyle(p).textAlign")
        == "rtlstart"
    )

    reload_once_stored(page, "lessons/he/.cardmath", "0.9999")
    expect(form(page, "שני קלפים ללא החזרה").locator(".cm-reply")).to_contain_text("נכון")
    page.set_viewport_size({"width": 360, "height": 700})
    overflow = "roots => roots.filter(root => root.scrollWidth > root.clientWidth + 1).length"
    assert page.locator(".cm-root").evaluate_all(overflow) == 0
    press(form(page, "הגשה"), "[data-press=hand_in]")
    work = downloaded(form(page, "הגשה"), "[data-press=anyway]")
    assert json.loads(work.read_text(encoding="utf-8"))["trials"] == 101

    other_tab = visitor.run("lessons/he/04_no_replacement.ipynb")
    go(other_tab, "play")
    press(table_of(other_tab), '[data-repeat="10"]')
    expect(table_of(other_tab)).to_contain_text("/ 111")
    page.bring_to_front()
    go(page, "play")
    press(table_of(page), '[data-repeat="10"]')
    expect(table_of(page)).to_contain_text("/ 121")
    other_tab.close()
    page.close()

    desk = visitor.run("teacher/he/desk.ipynb")
    printouts = form(desk, "מערכי שיעור ודפי עבודה")
    printouts.get_by_role("combobox").select_option(index=3)
    press(printouts, printouts.get_by_role("button", name="דפי עבודה"))
    expect(desk.frame_locator(".cardmath-form iframe").locator("section")).to_have_count(2)
    assert "האם הפצצה תפגע?" in downloaded(printouts, "text=שמירה בקובץ").read_text("utf-8")

    board = form(desk, "מאחדים תוצאות")
    board.get_by_role("combobox").select_option(index=3)
    expect(board.locator(".cm-question")).to_contain_text("הפצצה")
    book = openpyxl.Workbook()
    for cells in (
        ["שם", "תחזית", "ניסויים", "הצלחות"],
        row.split("\t")[:4],
        ["קלפים", None, 20, 4],
    ):
        book.active.append(cells)
    book.save("class.xlsx")
    board.locator("[type=file]").set_input_files("class.xlsx")
    expect(board.locator(".cm-predictions circle")).to_have_count(1, timeout=PATIENCE)
    press(board, "[data-press=reveal]")
    expect(board).to_contain_text("121")
    expect(board.locator("svg").last).not_to_contain_text("25.3%", use_inner_text=False)
    press(board, "[data-press=reveal]")
    expect(board.locator(".cm-reply").last).to_contain_text("25.3%")

    Path("cut.json").write_bytes(work.read_bytes()[:80])
    report = form(desk, "מי הבין")
    report.locator("[type=file]").set_input_files([work, "cut.json", DATA / "work-format-1.json"])
    expect(report).to_contain_text("cut.json", timeout=PATIENCE)
    expect(report).to_contain_text("הוצאה עם החזרה")
    sheet = openpyxl.load_workbook(downloaded(report, "[data-press=save]")).worksheets[0]
    assert [cell.value for cell in sheet[2]] == [
        "=נועה",
        None,
        None,
        None,
        None,
        "◐ 0/1",
        None,
        None,
        "✗ 0/1",
    ]
    assert serious_faults(desk) == []


def test_an_english_lesson_in_jupyterlab_through_a_kernel_restart(lab):
    page = lab.open("lessons/en/10_significance.ipynb")
    cells = page.locator(".jp-Cell").count()
    command(page, "notebook:run-all-cells")
    form(page, "Hand in")
    predict(form(page, "Predict"), "dd", "30%")
    press(table_of(page), "[data-trial]")
    expect(table_of(page)).to_contain_text("Your copy won")
    press(form(page, "Why it is so"), "[data-press=step]")
    press(form(page, "Why it is so"), "[data-press=step]")
    expect(form(page, "Why it is so")).to_contain_text("5.8%")

    bot = form(page, "Build your bot")
    bot.get_by_role("radio", name="5 Alive").check()
    slider = bot.get_by_role("slider", name="Play high numbers first")
    slider.wait_for()
    before = bot.get_attribute("data-version")
    slider.press("End")
    expect(bot).to_contain_text("first: yes")
    expect(bot).not_to_have_attribute("data-version", before)
    press(bot, bot.get_by_role("button", name="Play 100 games"))
    expect(bot.locator(".cm-reply")).to_contain_text("of 100", timeout=PATIENCE)

    practice = form(page, "How many games")
    numbers = re.search(r"After (\d+) .* it (\d+) times", practice.inner_text())
    games, times = map(int, numbers.groups())
    practice.locator("input").press_sequentially("dd")
    expect(answer(practice, f"{games} x {times}")).to_contain_text("square root")
    expect(answer(practice, f"{games * times**2}")).to_contain_text("Right")
    decision = form(page, "Decide again")
    decision.get_by_role("radio", name="Not yet").check()
    press(decision, "[data-press=decide]")
    expect(decision).to_contain_text("620 games")
    assert page.locator(".jp-Cell").count() == cells
    form(page, "Exit question").locator("input").press_sequentially("3/5 + ", delay=120)
    expect(form(page, "Exit question").locator("input")).to_have_value("3/5 + ")
    for _ in range(PATIENCE // 100):
        if any("3/5 + " in path.read_text("utf-8") for path in lab.folder.rglob("bookmark-*")):
            break
        page.wait_for_timeout(100)

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    wait_for_kernel(page)
    command(page, "notebook:clear-all-cell-outputs")
    command(page, "notebook:run-all-cells")
    expect(form(page, "How many games").locator(".cm-reply")).to_contain_text("Right")
    expect(form(page, "Exit question").locator("input")).to_have_value("3/5 + ")
    expect(form(page, "Build your bot")).to_contain_text("of 100 games")
    form(page, "Hand in").locator("input").fill("dd Levi")
    press(form(page, "Hand in"), "[data-press=hand_in]")
    expect(form(page, "Hand in")).to_contain_text("you typed '3/5 +'")
    assert downloaded(form(page, "Hand in"), "[data-press=anyway]").stem.endswith("dd-Levi")
    report = classroom.report(lab.folder / "lessons" / "en" / "handed-in")
    assert report.table[1] == ["dd Levi", "", "◐ 0/1", "", "", ""]


@pytest.mark.parametrize("language", ["en", "he"])
def test_a_plan_prints_on_one_page_and_a_worksheet_on_the_two_sides_of_one(browser, language):
    cm.set_language(language)
    page = browser.new_page()
    for topic in TOPICS:
        sheets, _ = classroom.worksheet(topic.number, versions=2)
        for printout, pages in ((classroom.plan(topic.number), 1), (sheets, 4)):
            page.set_content(printout.html)
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == pages
    page.close()
