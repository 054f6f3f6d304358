"""Sheets as spreadsheets and online forms save them."""

from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter

import cardmath as cm
from cardmath import classroom, cli
from tests.helpers import DATA

SHEETS = DATA / "sheets"
NAMES = ["Table 1", "Table 2", "Table 3"]
TABLE = [["Name", "Trials", "Successes"], *zip(NAMES, (20, 30, 50), (4, 9, 12), strict=True)]


def workbook(rows=TABLE, **cells):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    book.save("class.xlsx")
    return book


@pytest.mark.parametrize(
    "name",
    [
        "coloured-cell-far-below.xlsx",
        "empty-fill-style.xlsx",
        "long-second-sheet.xlsx",
        "online-form.xlsx",
        "percent-in-header.csv",
        "strict-open-xml.xlsx",
    ],
)
def test_the_same_class_however_it_was_saved(name):
    pool = classroom.pool(SHEETS / name)
    assert (pool.trials, pool.successes, pool.warnings) == (100, 25, [])
    assert [group.name for group in pool.groups] == NAMES


def test_a_header_that_says_percent_makes_every_prediction_a_percentage():
    expected = [Fraction(1, 100), Fraction(1, 200), Fraction(1, 4)]
    assert classroom.pool(SHEETS / "percent-in-header.csv").predictions == expected
    text = "שם;תחזית באחוזים;ניסויים;הצלחות\nא;1;20;4\nב;0,5;30;9\nג;1/4;50;12"
    assert classroom.pool(text=text).predictions == expected


@pytest.mark.parametrize("style", ["0%", "0.0%"])
def test_a_cell_shown_as_a_percentage_is_not_divided_twice(style):
    book = workbook(D1="Prediction (%)", D2=0.25, D3=0.25, D4=0.25)
    book.active["D2"].number_format = style
    book.active["D3"].number_format = '0.00"%"'  # only a sign after the number
    book.save("class.xlsx")
    assert classroom.pool("class.xlsx").predictions == [Fraction(1, n) for n in (4, 400, 400)]


def test_formulas_that_were_never_calculated_give_no_part_of_the_sum():
    cause = r"Row 3: .*never calculated\. Open the file"
    with pytest.raises(cm.SheetError, match=cause):
        classroom.pool(SHEETS / "formulas-never-calculated.xlsx")
    workbook(A3="=Names!A2", B3="=10*3", C3="=4+5")
    with pytest.raises(cm.SheetError, match=cause):
        classroom.pool("class.xlsx")
    workbook(D1="Rate", D2="=C2/B2")
    assert classroom.pool("class.xlsx").trials == 100


@pytest.mark.parametrize(
    ("values", "cause"), [((30, 9), None), ((0, 0), "never calculated"), (("#REF!",) * 2, "#REF!")]
)
def test_a_formula_counts_as_its_stored_value_unless_that_is_a_placeholder(values, cause):
    with xlsxwriter.Workbook("class.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(TABLE):
            sheet.write_row(number, 0, row)
        sheet.write_formula("B3", "=10*3", value=values[0])
        sheet.write_formula("C3", "=4+5", value=values[1])
    if cause is None:
        assert classroom.pool("class.xlsx").successes == 25
    else:
        with pytest.raises(cm.SheetError, match=f"Row 3: .*{cause}"):
            classroom.pool("class.xlsx")


def test_a_far_value_is_refused_only_in_the_sheet_that_is_read():
    book = workbook(XFD2="stray")
    log = book.create_sheet("Log")
    log.append([1, 0])
    log["CV900000"] = 1
    book.save("class.xlsx")
    assert classroom.pool("class.xlsx").trials == 100
    with pytest.raises(cm.SheetError, match="5,000 rows"):
        classroom.pool("class.xlsx", sheet="Log")


@pytest.mark.parametrize(("value", "style"), [(-1e15, "yyyy-mm-dd"), (1e9, "[h]:mm")])
def test_an_impossible_date_beside_the_results_does_no_harm(value, style):
    book = workbook(D1="Date", D2=value)
    book.active["D2"].number_format = style
    book.save("class.xlsx")
    assert classroom.pool("class.xlsx").trials == 100


def test_a_forms_empty_columns_are_passed_over():
    header = ["ID", "Email", "Name", "Who are you?", "Your trials", "Points - Your trials", "Hits"]
    workbook([header, [1, "anonymous", None, "Noa", 20, None, 4]])
    (group,) = classroom.pool("class.xlsx").groups
    assert (group.name, group.trials, group.successes) == ("Noa", 20, 4)


def test_another_encoding_can_be_named(capsys):
    Path("class.csv").write_bytes("name,trials,successes\nZoé,20,4\n".encode("cp1252"))
    pool = classroom.pool("class.csv", encoding="cp1252")
    assert (pool.groups[0].name, pool.warnings) == ("Zoé", [])
    cli.main(["pool", "class.csv", "--encoding", "cp1252"])
    assert "Zoé" in capsys.readouterr().out
    with pytest.raises(cm.SheetError, match=r"not text in utf-8.*--encoding"):
        classroom.pool("class.csv", encoding="utf-8")
    for unknown in ("klingon", "hex", 5):
        with pytest.raises(cm.SettingError, match="no encoding"):
            classroom.pool("class.csv", encoding=unknown)
