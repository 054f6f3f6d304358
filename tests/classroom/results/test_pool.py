import datetime
import zipfile
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

import cardmath as cm
from cardmath import classroom
from cardmath.classroom.student_work import StudentWork
from tests.helpers import DATA

CLEAN = (DATA / "class.csv").read_text()
ROWS = [line.split(",") for line in CLEAN.splitlines()[1:]]
BODY = CLEAN.partition("\n")[2]
HEBREW = "שם,ניסויים,הצלחות\n" + BODY.replace("Table", "שולחן")


def sheet(header, row):
    return "\n".join([header, *(row.format(*cells) for cells in ROWS)])


def counts(pool):
    return pool.trials, pool.successes, len(pool.groups)


def test_the_clean_sheet():
    pool = classroom.pool(DATA / "class.csv", exact="1/4")
    assert counts(pool) == (130, 33, 5)
    assert pool.estimate == cm.Estimate.of_chance(33 / 130, 130)
    assert pool.warnings == []
    assert list(pool.plot().data[0].y) == [0.2, 0.32, 0.25, 0.225, 0.28, 0.253846154]
    assert "25.0%, inside" in repr(pool)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " ; "),
        "sep=;\r\n" + CLEAN.replace(",", ";").replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "Class 8, lesson 2: trials and successes\n\n" + CLEAN.replace("\n", "\n,,\n"),
        BODY,
        sheet("", "\t\t\t{}\t{}\t{}"),
        "Our results\n" + BODY,
        sheet("SUCCESSES,Group,Trials", "{2},{0},{1}"),
        sheet("trials,successes", "{1},{2}"),
        sheet("חותמת זמן,מספר ההצלחות,שם הקבוצה,\u200fנִסְיוֹנוֹת", "1/2/2026 9:00,{2},{0},{1}"),
        sheet("Timestamp,Your name,How many trials?,Successful trials", "2026-01-02,{},{},{}"),
        sheet("name,trials,successes,success rate,notes", '{},{},{},0.2,"one, two\nthree"'),
        sheet("name;trials;successes", "{};{},0;{}.00"),
        sheet("name,trials,successes", '"{}, left",{},{}'),
        CLEAN.replace(",40,", ",4.0E+01,"),
        CLEAN.replace(",40,", ",\u0664\u0660,").replace(",25,", ",\uff12\uff15,"),
        CLEAN + "Total,130,33\n",
        CLEAN + 'סה"כ,130,33\n',
        CLEAN + "סך הכול:,130,33\nממוצע,26,6.6\n",
        CLEAN + ",130,33\n",
        CLEAN.replace("Table 3", "Subtotal,45,12\nTable 3") + "Subtotal,85,21\nTOTAL,130,33",
        CLEAN.replace("Table 1", "Total,130,33\nTable 1"),
        CLEAN.replace("Table 3", "name,trials,successes\nTable 3"),
        CLEAN + "Absent,,\nExported from the class's sheet\n",
    ],
)
def test_the_same_results_as_people_type_and_paste_them(text):
    assert counts(classroom.pool(text=text)) == (130, 33, 5)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1255"]
)
def test_hebrew_in_each_encoding(encoding):
    Path("class.csv").write_bytes(HEBREW.encode(encoding))
    pool = classroom.pool("class.csv")
    assert (counts(pool), pool.groups[0].name) == ((130, 33, 5), "שולחן 1")


def test_a_workbook_with_a_title_dates_percentages_and_a_formula_for_the_total():
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    results = book.create_sheet("Results")
    results.append(["Lesson 2"])
    results.append([])
    results.append([None, "Timestamp", "שם", "Prediction", "Trials", "Successes"])
    for name, trials, successes in ROWS:
        results.append([None, datetime.date(2026, 1, 2), name, 0.3, float(trials), int(successes)])
    results.append([None, None, "Total", None, "=SUM(E4:E8)", "=SUM(F4:F8)"])
    book.save("class.xlsx")
    pool = classroom.pool("class.xlsx")
    assert (counts(pool), pool.predictions) == ((130, 33, 5), [Fraction(3, 10)] * 5)

    book.copy_worksheet(results)
    book.save("class.xlsx")
    with pytest.raises(cm.SheetError, match="Results, Results Copy"):
        classroom.pool("class.xlsx")
    assert classroom.pool("class.xlsx", sheet="Results Copy").trials == 130


@pytest.mark.parametrize("row", ['"1,200",300', "1 200,300", "1'200,300"])
def test_thousands(row):
    assert counts(classroom.pool(text=f"{CLEAN}Dana,{row}")) == (1330, 333, 6)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Dana,4,20", "impossible"),
        ("Dana,20,-1", "whole number"),
        ("Dana,20.5,1", "whole number"),
        ("Dana,1.200,300", "whole number"),
        ("Dana,20,25%", "whole number"),
        ("Dana," + "9" * 5_000 + ",1", "whole number"),
        ("Dana,20,", "missing"),
        ("Dana,1,200,1", "more cells"),
        ("Dana 20 4", "one cell"),
        ('"Dana,20,4\nOmer,20,4', "quotation mark"),
        ("Total,120,30", "add up to 130"),
        ("Our lot,130,33", "sum of all the other rows"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unclear_or_impossible_row_is_named_by_its_number(row, cause):
    with pytest.raises(cm.SheetError, match=f"Row 8: .*{cause}"):
        classroom.pool(text=f"{CLEAN}\n{row}")


def test_a_group_that_happens_to_equal_the_others_is_counted():
    assert classroom.pool(text=CLEAN + "Table 6,130,33").trials == 260
    copied = "Noa,,10,2,s1\nOmer,,10,3,s2\nDana,,20,5,s3"
    assert (classroom.pool(text=copied).trials, classroom.pool(text=copied).warnings) == (40, [])
    moved = classroom.pool(text="Noa,10,2\nDana,20,5\nOmer,10,3")
    assert (moved.trials, "counted as a group" in moved.warnings[0]) == (40, True)


@pytest.mark.parametrize(
    ("rows", "row"),
    [
        ("Noa,10,2|Omer,10,3|{},20,5", 3),
        ("{},20,5|Noa,10,2|Omer,10,3", 1),
        ("Noa,10,2|Omer,10,3|{},20,5|Late,10,1", 3),
        ("{},20,5|Noa,10,2|Omer,10,3|Late,10,1", 1),
        ("Ben,10,1|Dana,10,2|{},30,6|Omer,10,3", 3),
        ("Noa,10,2|Guess,30%|Omer,10,3|{},20,5|Late,10%", 4),
    ],
)
def test_a_total_under_a_teachers_name_is_never_counted(rows, row):
    text = rows.replace("|", "\n")
    with pytest.raises(cm.SheetError, match=f"Row {row}: it equals the sum.*second row"):
        classroom.pool(text=text.format("Ms Levi"))
    without = "\n".join(line for line in text.splitlines() if "{}" not in line)
    assert counts(classroom.pool(text=text.format(""))) == counts(classroom.pool(text=without))


def test_an_unknown_header_is_not_guessed_at():
    with pytest.raises(cm.SheetError, match="Row 1 looks like a header"):
        classroom.pool(text="who,this,that\n" + BODY)


def test_students_rows_mix_with_real_cards_and_a_repeated_seed_counts_once():
    students = [("=Noa", 1), ("Omer", 2), ("Dana", 1)]
    rows = "".join(
        StudentWork("", seed, name, Fraction(1, 8), [], 100, 6).row() for name, seed in students
    )
    pool = classroom.pool(text=rows + "Table 1\t\t20\t1\nTable 2\t20\t2")
    assert rows.startswith("'=Noa\t12.5%\t100\t6\t")
    assert (counts(pool), pool.predictions) == ((240, 15, 5), [Fraction(1, 8)] * 3)
    assert pool.groups[0].name == "=Noa"
    assert [warning[:34] for warning in pool.warnings] == ["Rows 1, 3 come from the same seed,"]


def test_rows_typed_with_commas_under_rows_pasted_with_tabs():
    pasted = BODY.replace(",", "\t")
    assert counts(classroom.pool(text=pasted + "Real cards, 20, 4")) == (150, 37, 6)


@pytest.mark.parametrize(
    "header", ["", "name\ttrials\tsuccesses\n", "\t\tsuccesses\tname\ttrials\n"]
)
@pytest.mark.parametrize("typed", ["Real, 30%, 20, 4", "Real;30%;20;4", "Real, 3/10, 20, 4"])
def test_a_typed_row_may_have_a_prediction_though_the_pasted_rows_have_none(header, typed):
    order = "\t\t{2}\t{0}\t{1}" if header.startswith("\t") else "{}\t{}\t{}"
    pool = classroom.pool(text=f"{sheet(header, order)}\n{typed}")
    assert (counts(pool), pool.predictions) == ((150, 37, 6), [Fraction(3, 10)])


def test_a_typed_row_is_read_above_pasted_rows_and_under_a_shorter_header():
    pasted = BODY.replace(",", "\t")
    assert counts(classroom.pool(text="Real, 20, 4\n" + pasted)) == (150, 37, 6)
    assert counts(classroom.pool(text=CLEAN + "Real, 30%, 20, 4")) == (150, 37, 6)
    assert classroom.pool(text=pasted + "Real, 30%").predictions == [Fraction(3, 10)]
    with pytest.raises(cm.SheetError, match=r"Row 6: .*successes is missing"):
        classroom.pool(text=pasted + "Real, 20")


def test_of_rows_from_one_seed_the_longest_run_counts():
    rows = "Noa,10%,50,3,s1\nOmer,20%,40,2,s2\nNoa,10%,100,7,S1\nA,,20,1,none\nB,,30,2,none"
    pool = classroom.pool(text=rows)
    assert (counts(pool), len(pool.predictions)) == ((190, 12, 4), 2)
    assert "Only the trials of row 3" in pool.warnings[0]


def test_a_copied_row_with_no_name_is_read():
    assert counts(classroom.pool(text=StudentWork("", 1, "", None, [], 100, 6).row())) == (
        100,
        6,
        1,
    )


def test_one_success_is_not_plural():
    assert "1 success in 1 trial," in repr(classroom.pool(text="Noa,1,1"))
    cm.set_language("he")
    assert "הצלחה אחת בניסוי אחד" in repr(classroom.pool(text="Noa,1,1"))


@pytest.mark.parametrize("names", [("O'Neil", "o\u2019neil"), ("Zoë", "Zoe\u0308")])
def test_two_spellings_of_a_name_make_one_prediction(names):
    pool = classroom.pool(text="{},10%,50,3,s1\n{},10%,100,7,s1".format(*names))
    assert (counts(pool), len(pool.predictions)) == ((100, 7, 1), 1)


def test_a_row_that_may_have_been_sent_twice_is_pointed_out():
    pool = classroom.pool(text="Noa,100,25\nOmer,90,20\nNOA,100,25")
    assert (pool.trials, pool.warnings[0][:28]) == (290, "Rows 1, 3 have the same name")


def test_copies_without_a_seed_are_noticed_but_chance_agreement_is_not():
    (warning,) = classroom.pool(text="A,100,25\n" * 8).warnings
    assert "agree more than chance" in warning
    assert classroom.pool(text="A,10,0\n" * 8 + "B,10,1\n" * 4 + "C,10,2").warnings == []


def test_predictions_alone_can_be_shown():
    pool = classroom.pool(text="name,prediction,trials,successes\nNoa,50\nOmer,1 in 4\nDana,lots")
    assert pool.predictions == [Fraction(1, 2), Fraction(1, 4)]
    assert "Row 4: the prediction 'lots'" in pool.warnings[0]
    assert pool._repr_html_().count("<circle") == 2
    with pytest.raises(cm.SheetError, match="no trials"):
        _ = pool.estimate


def guessed(*cells, header="prediction"):
    rows = (f"Table {n};{cell};{20 + n};4" for n, cell in enumerate(cells))
    pool = classroom.pool(text="\n".join([f"name;{header};trials;successes", *rows]))
    assert pool.successes == 4 * len(cells)
    return [prediction * 100 for prediction in pool.predictions], pool.warnings


@pytest.mark.parametrize(
    ("cells", "percentages"),
    [
        (["1", "2"], [1, 2]),
        (["0", "1,0", "about 30", "100", "1/4"], [0, 1, 30, 100, 25]),
        (["0.3", "1", "0", "2%"], [30, 100, 0, 2]),
        (["0.3", "30", "30%", "3/10"], [30, 30, 30, 30]),
        (["50-50", "1 percent", "0"], [50, 1, 0]),
    ],
)
def test_a_bare_prediction_is_read_by_its_column(cells, percentages):
    assert guessed(*cells) == (percentages, [])


@pytest.mark.parametrize(
    ("cells", "percentages", "doubt"),
    [
        (["1"], [], "'1' may mean 1% or 100%"),
        (["1", "30%", "0"], [30, 0], "'1' may mean 1% or 100%"),
        (["0.5", "2"], [2], "'0.5' may mean 0.5% or 50%"),
        (["1", "0.3", "30"], [30, 30], "'1' may mean 1% or 100%"),
        (["250", "0.3"], [30], "'250' is not"),
        (["3/2", "20"], [20], "'3/2' is not"),
        (["30-20", "20"], [20], "'30-20' is not"),
    ],
)
def test_a_prediction_that_its_column_cannot_settle_is_named(cells, percentages, doubt):
    found, (warning,) = guessed(*cells)
    assert found == percentages
    assert warning.startswith(f"Row 2: the prediction {doubt}")


def test_each_table_of_a_sheet_has_its_own_scale():
    header = "name,prediction,trials,successes\n"
    pool = classroom.pool(text=f"{header}A,0.3,20,4\n{header}B,1,21,4\nC,30,22,4")
    assert [prediction * 100 for prediction in pool.predictions] == [30, 1, 30]


def test_a_name_stays_text():
    assert "<b>" not in classroom.pool(text="<b>x</b>,10,1\n$a$,10,2")._repr_html_()


def test_past_the_limits_or_in_another_format():
    Path("big.csv").write_text(CLEAN * 20_000)
    Path("old.xls").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(100))
    Path("cut.xlsx").write_bytes(b"PK\x03\x04" + bytes(100))
    with zipfile.ZipFile("packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(20_000_000))
    refusals = {
        "big.csv": "1,000,000 bytes",
        "old.xls": "not a CSV or xlsx",
        "cut.xlsx": "damaged",
        "packed.xlsx": "too large",
        "nowhere.csv": "nowhere.csv",
    }
    for name, cause in refusals.items():
        with pytest.raises(cm.SheetError, match=cause):
            classroom.pool(name)
    with pytest.raises(cm.SheetError, match="5,000 rows"):
        classroom.pool(text=BODY * 1_001)
    with pytest.raises(cm.SettingError, match="not both"):
        classroom.pool()
