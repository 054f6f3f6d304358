"""A quiz on paper, and its key."""

import re
from fractions import Fraction

from cardmath import classroom
from tests.classroom.test_printouts import words
from tests.own_lessons import QUIZ, written


def test_each_versions_key_answers_all_its_parts_on_the_numbers_of_its_stem():
    sheets, key = classroom.worksheet(written(QUIZ), versions=6)
    reds = list(map(int, re.findall(r"holds (\d) red", sheets.html)))
    rows = re.findall(r"1\(a\) (\S+) .*?\[2 marks\].*?1\(b\) (\S+) .*?\[3 marks\]", words(key.html))
    assert (len(reds), len(set(reds[:4]))) == (6, 4)
    for red, row in zip(reds, rows, strict=True):
        pairs = (red + 5) * (red + 4)
        assert [*map(Fraction, row)] == [
            Fraction(red * (red - 1), pairs),
            Fraction(10 * red, pairs),
        ]
    assert key.html.count("Two paths fit") == 1
    assert classroom.worksheet("quiz.md", 2).key.html.count("Two paths fit") == 2


def test_a_sheet_has_what_a_quiz_has_and_no_help():
    page = classroom.worksheet(written(QUIZ)).sheets.html
    text = words(page.partition("<body>")[2])
    for wanted in ("Name:", "out of 6.5", "Marbles [5 marks]", "3 decimal places. [2 marks]"):
        assert wanted in text
    for unwanted in ("Predict", "Trials", "What is left", "Two paths", "1/36", "\\cap"):
        assert unwanted not in text
    assert "<math" in page
    assert 'src="data:image/svg+xml' in page


def test_the_name_and_the_version_are_in_the_header_that_every_page_repeats():
    sheets, key = classroom.worksheet(written(QUIZ), 2)
    for page, opening in ((sheets, "Name:"), (key, "Worked solutions:")):
        headers = map(words, re.findall("<header>.*?</header>", page.html))
        assert [each.split() for each in headers] == [
            f"{opening} Version {number}, set 1".split() for number in (1, 2)
        ]


def test_a_classs_set_holds_each_picture_twice_at_most():
    sheets = classroom.worksheet(written(QUIZ), 30).sheets.html
    (picture,) = classroom.course.topic_of("quiz.md").pictures.values()
    assert (sheets.count("<img data-picture"), sheets.count(picture.address)) == (30, 2)


def test_the_plan_has_the_teachers_notes_and_no_timing():
    file = written(f"{QUIZ}\n## For the teacher\n\n- Teach: Allow calculators.\n")
    text = words(classroom.plan(file).html)
    assert "A quiz of 6.5 marks" in text
    assert "Allow calculators." in text
    assert "Timing" not in text
