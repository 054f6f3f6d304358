import unicodedata

import pytest

from cardmath.classroom.names import checked_name, name_key
from cardmath.classroom.student_work import StudentWork, read_work
from cardmath.errors import AnswerError

ONE_NAME = [
    ["O'Neil", "O\u2019Neil", "o\u2018neil", "O`Neil", "O\u00b4Neil", "O\u02bcNeil", "O\uff07Neil"],
    ["ONeil"],
    ["ג'וני", "ג\u05f3וני", "ג\u2019וני", "\u200fג'וני\u200e"],
    ["גוני"],
    ['כ"ץ', "כ\u05f4ץ", "כ''ץ", "כ\u201dץ", "כ\u05f3\u05f3ץ"],
    ["Zoë", unicodedata.normalize("NFD", "Zoë"), "ZOË", " zoë\u00a0", "Zo\u200bë\u3164"],
    ["Zoe", "\uff3a\uff4f\uff45"],
    ["בן-דוד", "בן\u05beדוד", "בן דוד", "בן \u2013 דוד", "בן  דוד"],
    ["שרה", "ש\u05b8\u05c2ר\u05b8ה", "\ufb2bרה"],
    ["محمد", "م\u064fح\u064eم\u0651د", "مح\u0640مد", "\ufee3\ufea4\ufee4\ufeaa"],
    ["Sofia", "So\ufb01a"],
    ["İpek", "ipek"],
    ["Strauß", "STRAUSS"],
    ["Noa \u2764", "Noa \u2764\ufe0f"],
    ["Dana"],
    ["Dana 2"],
    ["Dana K"],
    ["राम"],
    ["रमा"],
    ["-"],
]
UNSEEN = ["", " ", "\u200b\u200d", "\u3164", "\uffa0\u115f", "\u2800", "\u0301\u05b8", "\ufe0f"]


@pytest.mark.parametrize("spellings", ONE_NAME)
def test_spellings_of_one_name_share_a_key(spellings):
    assert len(set(map(name_key, spellings))) == 1


def test_different_people_have_different_keys():
    assert len({name_key(spellings[0]) for spellings in ONE_NAME} - {""}) == len(ONE_NAME)


def test_a_name_is_kept_as_it_was_spelled():
    assert checked_name(" O\u2019Neil  \u200fZoe\u0308") == "O\u2019Neil Zoe\u0308"


@pytest.mark.parametrize("name", UNSEEN)
def test_a_name_with_nothing_visible_is_refused_but_its_stored_work_opens(name):
    with pytest.raises(AnswerError, match="name"):
        checked_name(name)
    assert read_work(StudentWork("lesson-01", 1, name, trials=7).to_json().encode()).trials == 7
