"""A student's name: how it is kept, and when two spellings are one name."""

import re
import unicodedata
from functools import lru_cache

from cardmath.classroom.answers import visible
from cardmath.errors import AnswerError
from cardmath.language import say

LONGEST_NAME = 60
# Students who share a name and a computer are each dealt one of these, to be told apart by.
CARDS = tuple(rank + suit for rank in ("A", *"23456789", "10", *"JQK") for suit in "♠♥♦♣")
# Unicode calls these letters or symbols, but they draw a gap.
_BLANKS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159]")
# Variation selectors and their like, then what Hebrew and Arabic are written with or without.
_OPTIONAL = re.compile(
    "[\u034f\u17b4\u17b5\u180b-\u180f\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff"
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\ufb1e\u0640\u064b-\u0652\u0670]"
)
# Keyboards and autocorrect give these for one another.
_ALIKE = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201b\u02b9\u02bb\u02bc\u2032`\u00b4\u05f3", "'")
    | dict.fromkeys('"\u201c\u201d\u201e\u201f\u02ba\u2033\u05f4', "''")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u05be", "-")
    | {"\u05f0": "וו", "\u05f1": "וי", "\u05f2": "יי", "\u06cc": "\u064a", "\u06a9": "\u0643"}
)


def tidy_name(name: object) -> str:
    """As it is shown and stored. Work is filed under it, so its letters stay as they were typed."""
    return re.sub("[\ufffe\uffff]", "", visible(str(name)[:1_000]))[:LONGEST_NAME].strip()


def checked_name(typed: str) -> str:
    """For a name that is being typed. A stored one is only tidied, so that its work opens."""
    if not name_key(typed):
        raise AnswerError(say("work.needs_name"))
    return tidy_name(typed)


def with_card(name: str, card: str) -> str:
    return f"{name} ({card})" if card else name


def is_fuller(name: str, former: str) -> bool:
    """Whether it has every word of the former name, as Noa Levi has of Noa."""
    return set(name_key(former).split()) <= set(name_key(name).split())


@lru_cache(maxsize=1024)  # a shared computer compares every name on every press
def name_key(name: str) -> str:
    """What every spelling of one name shares. It is empty if the name has nothing visible.

    Accents count, so Zoe and Zoë are two students: joining two people is the worse mistake.
    """
    text = _BLANKS.sub(" ", tidy_name(name))
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in text):
        return ""
    # Before normalizing too, which would turn an accent typed for an apostrophe into a space.
    text = unicodedata.normalize("NFKC", text.translate(_ALIKE)).casefold().translate(_ALIKE)
    text = _OPTIONAL.sub("", unicodedata.normalize("NFD", text)).replace("i\u0307", "i")
    text = re.sub(r"(?<=\S) ?- ?(?=\S)", " ", text)
    return unicodedata.normalize("NFC", " ".join(text.split()))
