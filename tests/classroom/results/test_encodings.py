"""Sheets and lesson files in Windows' own encodings: read rightly, or asked about."""

import random
from pathlib import Path

import pytest

import cardmath as cm
from cardmath import classroom, cli
from cardmath.classroom import decoding
from cardmath.classroom.course import topic_from
from tests.classroom.lesson_file.test_reading import SMALL

NAMES = {
    "cp1252": "José,Zoë,François,Jürgen,Íñigo,João,Søren,Åsa,Þóra,Seán Ó Sé,ZOÉ,Anaïs,Weiß,Noël",
    "cp1255": "דנה,נועה,טל,בן,עומר,יעקב,ג׳וני,שירה כהן,איתי,מאיה לוי,חן,רוני,אביגיל,יהונתן",
    "cp1256": "محمد,نور,ليلى,علي,سارة,يوسف,هبة,عمر خليل,ريم,فاطمة,أحمد,جنى,خالد,مريم",
}
ENGLISH = ["Ben", "Sophia", "Catherine", "Steven", "Amanda", "Nicholas"]


def saved(names, encoding):
    rows = (f"{name},{100 + number},4\r\n" for number, name in enumerate(names))
    Path("class.csv").write_bytes("".join(["name,trials,successes\r\n", *rows]).encode(encoding))
    return "class.csv"


def names_in(path, **options):
    return [group.name for group in classroom.pool(path, **options).groups]


@pytest.mark.parametrize("names", [["José"], ["Ben", "José", "Dana"], ["Íñigo", "Søren"]])
def test_western_names(names):
    assert names_in(saved(names, "cp1252")) == names


@pytest.mark.parametrize("encoding", NAMES)
def test_no_class_list_is_misread_and_a_long_one_needs_no_question(encoding):
    dice, known = random.Random(1), NAMES[encoding].split(",")
    for size in [1, 2, 3, 5, 12] * 20:
        names = dice.sample(known, size) + dice.sample(ENGLISH, dice.choice([0, 6]))
        path = saved(names, encoding)
        texts = list(decoding.readings(Path(path).read_bytes()).values())
        assert Path(path).read_bytes().decode(encoding) in texts
        assert len(texts) == 1 or size < 12


def test_a_short_name_is_shown_each_way_with_its_encoding():
    path = saved(["Ben", "דנה"], "cp1255")
    with pytest.raises(cm.SheetError) as refusal:
        classroom.pool(path)
    assert "'דנה': use encoding=\"cp1255\" (--encoding cp1255" in str(refusal.value)
    assert "'ãðä': use encoding=\"cp1252\"" in str(refusal.value)
    assert names_in(path, encoding="cp1255") == ["Ben", "דנה"]


def test_another_alphabet_is_not_passed_off_as_one_of_these():
    names = ["Анна Иванова", "Дмитрий", "Мария", "Сергей Петров", "Ольга", "Наталья", "Иван"]
    with pytest.raises(cm.SheetError, match="If none is"):
        classroom.pool(saved(names, "cp1251"))
    assert names_in("class.csv", encoding="cp1251") == names


def test_examples_differ_even_where_two_readings_agree_on_the_first_name():
    data = "é,1,1\nÓ,1,1".encode("cp1252")
    texts = {encoding: data.decode(encoding) for encoding in decoding.WINDOWS}
    assert decoding.by_example(texts)["é, Ó"] == texts["cp1252"]
    assert len(decoding.by_example(texts)) == 3


def lesson_with(words):
    return SMALL.replace("# Socks", f"# {words}")


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        *((words, "cp1252") for words in ("Café", "3 × 4", "3 × 4 ÷ 2 “so”", "£5", "Ó Sé")),
        *((words, "cp1255") for words in ("דנה", "3 × 4", "6 ÷ 2", "₪5")),
        ("جوارب في الظلام", "cp1256"),
        ("דנה", "utf-16"),
    ],
)
def test_a_lesson_file_opens_with_no_question(words, encoding):
    assert topic_from(lesson_with(words).encode(encoding), "a.md").source == lesson_with(words)


def test_checking_a_lesson_file_shows_a_doubt(capsys):
    for encoding in ("cp1255", "utf-8"):
        Path("a.md").write_bytes(lesson_with("דנה").encode(encoding))
        cli.main(["lesson", "check", "a.md"])
        assert ("ãðä" in capsys.readouterr().out) == (encoding == "cp1255")
