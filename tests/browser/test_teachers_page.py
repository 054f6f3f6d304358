"""The teacher's page on the site, where workbooks are read and written inside the browser."""

from pathlib import Path

import openpyxl
from playwright.sync_api import expect

from cardmath.classroom.student_work import StudentWork
from tests.browser.hosting import PATIENCE, reload_once_stored
from tests.helpers import DATA


def test_printing_pooling_and_reporting_through_a_reload(visitor):
    page = visitor.run("teacher/en/desk.ipynb")
    printouts, board, report = (page.locator(".cardmath-form").nth(place) for place in range(3))
    printouts.get_by_role("button", name="Lesson plan").click()
    plan = printouts.frame_locator("iframe").locator("h1")
    expect(plan).to_contain_text("Stick", timeout=PATIENCE)
    printouts.get_by_role("combobox").select_option(index=3)
    expect(plan).to_contain_text("bomb", ignore_case=True)

    board.locator("textarea").fill("Noa, 30%, 20, 4")
    board.get_by_role("combobox").select_option(index=3)
    expect(board.locator(".cm-predictions circle")).to_have_count(1)
    expect(board.locator("textarea")).to_have_value("Noa, 30%, 20, 4")
    board.locator("[type=file]").set_input_files(DATA / "sheets" / "strict-open-xml.xlsx")
    expect(board).to_contain_text("25 successes in 100 trials", timeout=PATIENCE)
    Path("late.csv").write_bytes("נועה,10,1".encode("cp1255"))
    board.locator("[type=file]").set_input_files("late.csv")
    board.get_by_role("button", name="נועה").click(timeout=PATIENCE)
    expect(board.locator(".cm-intervals").last).to_contain_text("נועה", timeout=PATIENCE)
    board.get_by_role("button", name="Add the earlier rows").click()
    expect(board).to_contain_text("26 successes in 110 trials")

    for seed, name in enumerate(("Early", "Late")):
        Path("work.json").write_text(StudentWork("lesson-01", seed, name).to_json())
        report.locator("[type=file]").set_input_files("work.json")
        expect(report).to_contain_text(name)
    report.get_by_role("button", name="Keep it on this computer").click()
    reload_once_stored(page, "teacher/en/.cardmath", "Late")
    expect(board).to_contain_text("26 successes in 110 trials")
    with page.expect_download(timeout=PATIENCE) as download:
        report.get_by_role("button", name="Save for Excel").click()
    download.value.save_as("report.xlsx")
    names = openpyxl.load_workbook("report.xlsx").worksheets[0]["A"][1:3]
    assert [cell.value for cell in names] == ["Early", "Late"]
