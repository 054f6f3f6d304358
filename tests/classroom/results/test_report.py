import csv
import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

import cardmath as cm
from cardmath import classroom, cli
from cardmath.classroom.student_work import Problem, StudentWork, read_work
from tests.helpers import DATA

FIXTURE = DATA / "work-format-1.json"


def hand_in(file, name, seed, *problems, encoding="utf-8", lesson="lesson-01"):
    Path("in", file).parent.mkdir(parents=True, exist_ok=True)
    work = StudentWork(lesson, seed, name, Fraction(1, 2), [0, 1], 100, 6, 0, list(problems))
    Path("in", file).write_text(work.to_json(), encoding=encoding)


@pytest.fixture
def _handed_in():
    half = ["50%", "fifty_fifty"]
    hand_in("a.json", "נועה", 1, Problem("sample_space", 0, [], "1/3"), encoding="utf-16")
    hand_in("b.json", "=1+1", 2, Problem("exit", 0, [half, ["3/54", "only_top"]], "", 1))
    hand_in("c/c.json", "Omer", 3, Problem("exit", 0, [half]))
    hand_in("c/c (1).json", "omer ", 3, Problem("exit", 0, [half], "1/17"))
    Path("in", "cut.json").write_text(Path("in", "b.json").read_text()[:90])
    Path("in", ".DS_Store").write_text("litter")


@pytest.mark.usefixtures("_handed_in")
def test_students_by_ideas_with_a_damaged_file_and_a_second_try():
    report = classroom.report("in")
    assert report.table[1:] == [
        ["=1+1", "", "", "✗ 0/1"],
        ["omer", "", "", "◐ 0/1"],
        ["נועה", "✓ 1/1", "", ""],
        ["Right at the first try", "1 of 3", "0 of 3", "0 of 3"],
    ]
    assert [(row[0], row[2]) for row in report.mistakes[1:]] == [
        ("Fifty-fifty", 2),
        ("The total was not updated", 1),
    ]
    assert [line[:50] for line in report.warnings] == [
        "cut.json was left out. The file is cut off or dama"
    ]
    assert classroom.report(shutil.make_archive("all", "zip", "in")).table == report.table


@pytest.mark.usefixtures("_handed_in")
def test_the_command_writes_what_excel_opens_and_overwrites_no_earlier_report():
    for _ in range(2):
        cli.main(["report", "in", "--language", "he"])
    sheet = openpyxl.load_workbook("report-2.xlsx").worksheets[0]
    assert (sheet["A2"].value, sheet["A2"].data_type) == ("=1+1", "s")
    assert (sheet["A4"].value, sheet.sheet_view.rightToLeft) == ("נועה", True)
    cli.main(["report", "in", "--output", "marks.csv"])
    assert Path("marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(Path("marks.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row[0] for row in rows[1:4]] == ["'=1+1", "omer", "נועה"]
    assert not any(cell.startswith("=") for row in rows for cell in row)


def test_namesakes_get_a_row_each_and_a_shared_file_is_noticed():
    for file, name, seed in (("1", "Noa", 1), ("2", "Noa", 2), ("3", "<b>Dana</b>", 2)):
        hand_in(f"{file}.json", name, seed)
    report = classroom.report("in")
    assert [row[0] for row in report.table[1:-1]] == ["<b>Dana</b>", "Noa", "Noa (2)"]
    assert "Noa is on separate pieces" in report.warnings[0]
    assert "one piece of work: <b>Dana</b>, Noa (2)" in report.warnings[1]
    assert "<b>" not in report._repr_html_()


def test_no_row_mixes_two_namesakes_across_lessons():
    right, wrong = Problem("exit", 0, [], "1/2"), Problem("exit", 0, [["1", ""]])
    # By seed, the Dana who is always right comes first in one lesson and last in the other.
    for lesson, seeds in (("lesson-01", (1, 2)), ("lesson-02", (4, 3))):
        for seed, problem in zip(seeds, (right, wrong), strict=True):
            hand_in(f"{seed}.json", "Dana", seed, problem, lesson=lesson)
        hand_in(f"{lesson}.json", "Dana (2)", 9, right, lesson=lesson)
    report = classroom.report("in")
    marks = {name: [mark[0] for mark in row if mark] for name, *row in report.table[1:-1]}
    assert marks == {
        "Dana": ["✓"],
        "Dana (3)": ["✗"],
        "Dana (4)": ["✗"],
        "Dana (5)": ["✓"],
        "Dana (2)": ["✓", "✓"],
    }
    assert report.table[-1].count("2 of 3") == 2
    assert ["Which work is whose is unknown" in line for line in report.warnings] == [True]


def test_spellings_of_a_name_are_one_student_and_an_unseen_name_is_shown():
    names = ["O'Neil", "O\u2019Neil", "ג'וני", "ג\u05f3וני", "Zoë", "Zoe\u0308", "\u3164", ""]
    for seed, name in enumerate(names):
        hand_in(f"{seed}.json", name, seed, lesson=f"lesson-0{1 + seed % 2}")
    report = classroom.report("in")
    assert [row[0] for row in report.table[1:-1]] == ["?", "O'Neil", "Zoë", "ג'וני"]
    assert report.warnings == []


def test_namesakes_with_the_longest_name_are_numbered():
    for seed in (1, 2):
        hand_in(f"{seed}.json", "N" * 60, seed)
    assert [row[0][59:] for row in classroom.report("in").table[1:-1]] == ["N", "N (2)"]


def test_pooling_the_report_counts_work_with_two_names_once():
    for name, seed in (("Noa", 1), ("Omer", 1), ("Dana", 2)):
        hand_in(f"{name}.json", name, seed)
    classroom.report("in").save("report.xlsx")
    pool = classroom.pool("report.xlsx", sheet="Predictions and trials")
    assert (pool.trials, pool.successes, len(pool.predictions)) == (200, 12, 3)


@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_a_report_leaves_the_lock_on_a_rooms_database(journal):
    for seed, file in enumerate(["a.json", "b.JSON.txt", "c.json (1)"]):
        hand_in(file, file, seed)
    Path("in", "room").mkdir()
    room = sqlite3.connect("in/room/room.sqlite", isolation_level=None)
    try:
        room.executescript(f"PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = {journal};")
        room.execute("CREATE TABLE work (trials)")
        report = classroom.report("in")
        with pytest.raises(cm.SaveFileError, match="No handed-in work"):
            classroom.report("in/room/room.sqlite")
        code = "import sqlite3 as s; s.connect('in/room/room.sqlite', 0).execute('DROP TABLE work')"
        other = subprocess.run([sys.executable, "-c", code], capture_output=True, check=False)
    finally:
        room.close()
    assert b"database is locked" in other.stderr
    assert len(report.table) == 3 + 2
    assert report.warnings[0].startswith("room/room.sqlite was left out")


def test_folders_do_not_count_as_files(monkeypatch):
    monkeypatch.setattr("cardmath.classroom.results.handed_in.MOST_FILES", 5)
    for number in range(5):
        hand_in(f"{number}/work/a.json", f"Student {number}", number)
    assert len(classroom.report("in").table) == 5 + 2
    hand_in("sixth.json", "Sixth", 6)
    with pytest.raises(cm.SaveFileError, match="too many files: the limit is 5"):
        classroom.report("in")


def test_a_workbook_needs_no_temporary_folder_and_keeps_odd_names_as_text(monkeypatch):
    names = ["<r><b>&</r>", "{=1+1}"]
    for number, name in enumerate(names):
        hand_in(f"{number}.json", name, number, Problem("exit", 0, [], "1/2"))
    with monkeypatch.context() as patch:
        patch.setattr(tempfile, "tempdir", "no such folder")
        cli.main(["report", "in"])
    sheet = openpyxl.load_workbook("report.xlsx").worksheets[0]
    assert [(c.value.strip(), c.data_type) for c in sheet["A"][1:3]] == [(n, "s") for n in names]
    assert (sheet["D2"].fill.fgColor.rgb, sheet["A1"].font.bold) == ("FFC9EBCF", True)


def test_a_file_of_format_1_opens_whole():
    work = read_work(FIXTURE.read_bytes())
    assert json.loads(work.to_json()) == json.loads(FIXTURE.read_bytes())
    assert classroom.report(FIXTURE).table[1] == ["נועה לוי", "✓ 1/2", "✗ 0/1", "◐ 0/1"]


@pytest.mark.parametrize("junk", [None, -1, 1.5, "x", [None], [[1]], {}, 10**400, "\ud800\0"])
def test_no_damaged_field_stops_the_report(junk):
    hand_in("good.json", "Good", 1)
    whole = json.loads(FIXTURE.read_bytes())
    changes = [{name: junk} for name in whole]
    changes += [
        {"problems": [whole["problems"][0] | {name: junk}]} for name in whole["problems"][0]
    ]
    for number, change in enumerate(changes):
        Path("in", f"{number}.json").write_text(json.dumps(whole | change))
    Path("in", "deep.json").write_text("[" * 100_000)
    report = classroom.report("in")
    report.save("report.xlsx")
    assert "Good" in [row[0] for row in report.table]
    assert sum("left out" in line for line in report.warnings) > len(changes) / 2


def test_no_folder_and_no_work_are_named():
    with pytest.raises(cm.SaveFileError, match="no folder"):
        classroom.report("nowhere")
    with pytest.raises(cm.SaveFileError, match="No handed-in work"):
        classroom.report(".")


def test_the_other_commands(capsys):
    cli.main(["worksheet", "4", "--versions", "3", "--language", "he", "--folder", "out"])
    cli.main(["plan", "--folder", "out"])
    cli.main(["pool", str(DATA / "class.csv"), "--lesson", "4"])
    assert len(list(Path("out").iterdir())) == 12
    assert Path("out/lesson-04-worksheet-he.html").read_text("utf-8").count("<section>") == 3
    assert "33 successes in 130 trials" in capsys.readouterr().out
