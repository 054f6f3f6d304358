"""What each word may be. The words themselves are in the catalogue, for every language."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from cardmath.chance.typed_chances import read_number
from cardmath.errors import CardmathError
from cardmath.language.catalogue import catalogue
from cardmath.notation.text.spelling import is_hebrew, is_same, listed_in, stems
from cardmath.notation.text.words import Word, with_commas_apart

# Each kind that a word may be, with its value as that kind: {"NUMBER": 2, "PLACE": 2}.
Kinds = dict[str, Any]
_PREFIXES = re.compile("ו?(?:כ?ש)?[בלמ]?ה?")
THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+")


@cache
def phrases() -> dict[tuple[str, ...], Kinds]:
    found: dict[tuple[str, ...], Kinds] = {}

    def add(phrase: str, kind: str, value: object) -> None:
        found.setdefault(tuple(phrase.replace("¦", "|").split()), {})[kind] = value

    for key in catalogue("en"):
        if key.startswith("notation.words."):
            kind, _, value = key.removeprefix("notation.words.").partition(".")
            for phrase in listed_in(key.removeprefix("notation.")):
                add(phrase, kind, value or kind.lower())
        elif key.startswith("notation.numbered."):
            for entry in listed_in(key.removeprefix("notation.")):
                number, forms = entry.split(" ", 1)
                for phrase in forms.split(","):
                    add(phrase, key.rpartition(".")[2], Fraction(number))
    return found


@cache
def _forms_in(key: str) -> frozenset[str]:
    """An English word is listed without an ending, so "evening" is not taken for "even"."""
    words = (word for entry in listed_in(key) for word in entry.split())
    return frozenset(
        stem
        for word in words
        for stem in stems(word)
        if stem == word or stem.endswith("*") or is_hebrew(word)
    )


def is_in(key: str, word: str) -> bool:
    """Whether some form of the word is in one of the catalogue's plain lists, such as "verbs"."""
    return not stems(word).isdisjoint(_forms_in(key))


def is_noun(word: str) -> bool:
    is_listed = is_in("nouns", word) or is_in("people", word) or is_in("containers", word)
    return is_listed and not is_in("qualities", word)


def singular(noun: str) -> str:
    """A listed noun as it is listed, for the steps to make their own plural. Else it is empty."""
    nouns = (
        word for key in ("nouns", "people") for entry in listed_in(key) for word in entry.split()
    )
    return next((word for word in nouns if noun and is_same([word], [noun])), "")


@lru_cache(10_000)
def opposites_of(word: str) -> tuple[str, ...]:
    pairs = (entry.split() for entry in listed_in("opposites"))
    return tuple(b for pair in pairs for a, b in (pair, pair[::-1]) if is_same([a], [word]))


@lru_cache(10_000)
def kinds_of(key: str) -> Kinds:
    if len(key) == 1 and unicodedata.name(key, "").startswith("VULGAR FRACTION"):
        return {"PART": Fraction(unicodedata.numeric(key)).limit_denominator(10)}
    if found := re.fullmatch(r"(\d{1,9})(st|nd|rd|th|'?s)", key):
        return {"PLACE" if found[2] in ("st", "nd", "rd", "th") else "FACES": Fraction(found[1])}
    if re.fullmatch(r"\.?\d[\d.,]*", key):
        digits = key.replace(",", "") if THOUSANDS.fullmatch(key) else key
        try:
            return {"NUMBER": read_number(digits)}
        except CardmathError:
            return {"UNSURE": key}
    kinds = dict(phrases().get((":" if key == "\t" else key,), {}))
    if is_noun(key):
        kinds["NOUN"] = key
    if is_in("verbs", key):
        kinds["VERB"] = key
    return kinds


@cache
def _neighbours() -> frozenset[tuple[str, str]]:
    return frozenset(pair for phrase in phrases() for pair in pairwise(phrase))


def unprefixed(
    words: Sequence[Word], is_a_name: Callable[[str], bool] = lambda key: False
) -> list[Word]:
    """Hebrew's prefixes as words of their own, wherever that leaves a word that is known."""
    found: list[Word] = []
    for word, after in zip(words, [*(each.key for each in words[1:]), ""], strict=False):
        prefixes, before = _PREFIXES.match(word.text), found[-1].key if found else ""
        most = min(prefixes.end() if prefixes else 0, len(word.text) - 2)
        for cut in range(most + 1) if most > 0 else ():
            rest = word.key[cut:]
            pairs = ((before, rest), (rest, after), (rest, after[:1]))
            if is_a_name(rest) or kinds_of(rest) or not _neighbours().isdisjoint(pairs):
                found += word.cut(cut)
                break
        else:
            is_of = "CHANCE" in kinds_of(before) and word.text[0] in "לש"  # ההסתברות לגשם
            found += word.cut(1 if is_of and most > 0 else 0)
    return found


def with_lists_apart(words: Sequence[Word]) -> list[Word]:
    """Where the numbers are whole, "1,2" is a list, and only "1,500" is one number."""
    parts = ([x] if THOUSANDS.fullmatch(x.text) else with_commas_apart([x]) for x in words)
    return [word for part in parts for word in part]


def with_and_apart(words: Sequence[Word]) -> list[Word]:
    """In Hebrew, "and" is the letter ו in front of a word. A few words begin with it themselves."""
    found = list(words[:1])
    for word in words[1:]:
        is_joined = word.text[0] == "ו" and word.text[1:2] not in ("", "ו")
        is_whole = is_in("with_vav", word.key) or kinds_of(word.key)
        found += word.cut(1 if is_joined and not is_whole else 0)
    return found
