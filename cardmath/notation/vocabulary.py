"""What each word may be. The words themselves are in the catalogue, for every language."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import Any

from cardmath.chance.typed_chances import read_number
from cardmath.errors import CardmathError
from cardmath.language.catalogue import catalogue
from cardmath.notation.spelling import listed_in, stems
from cardmath.notation.words import Word

# Each kind that a word may be, with its value as that kind: {"NUMBER": 2, "PLACE": 1}.
Kinds = dict[str, Any]
LONGEST_PHRASE = 6
_PREFIXES = re.compile("ו?(?:כ?ש)?[בלמ]?ה?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+")


@cache
def _phrases() -> dict[tuple[str, ...], Kinds]:
    phrases: dict[tuple[str, ...], Kinds] = {}

    def add(phrase: str, kind: str, value: object) -> None:
        phrases.setdefault(tuple(phrase.split()), {})[kind] = value

    for key in catalogue("en"):
        if key.startswith("notation.words."):
            kind, _, value = key.removeprefix("notation.words.").partition(".")
            for phrase in listed_in(key.removeprefix("notation.")):
                add(phrase.replace("¦", "|"), kind, value or kind.lower())
        elif key.startswith("notation.numbered."):
            for entry in listed_in(key.removeprefix("notation.")):
                number, forms = entry.split(" ", 1)
                for phrase in forms.split(","):
                    add(phrase, key.rpartition(".")[2], Fraction(number))
    return phrases


@cache
def _stems_of(key: str) -> frozenset[str]:
    words = (word for entry in listed_in(key) for word in entry.split())
    return frozenset(stem for word in words for stem in stems(word))


@cache
def _neighbours() -> frozenset[tuple[str, str]]:
    return frozenset(pair for phrase in _phrases() for pair in pairwise(phrase))


def is_in(key: str, word: str) -> bool:
    """Whether some form of the word is in one of the catalogue's plain lists, such as "verbs"."""
    return not stems(word).isdisjoint(_stems_of(key))


@lru_cache(10_000)
def is_noun(word: str) -> bool:
    is_listed = is_in("nouns", word) or is_in("people", word) or is_in("containers", word)
    return is_listed and not is_in("qualities", word)


def is_known(word: str) -> bool:
    return bool(plain_kinds(word))


def phrase_at(
    words: Sequence[Word], start: int, unwanted: Collection[str] = ("QUANTIFIER",)
) -> tuple[int, Kinds]:
    """The length of the longest phrase that begins here, and what it may be. It may be nothing.

    Only facts want a QUANTIFIER, such as "at least one". Elsewhere that ends in a number.
    """
    keys = tuple(word.key for word in words[start : start + LONGEST_PHRASE])
    for length in range(len(keys), 0, -1):
        kinds = _phrases().get(keys[:length], {}) if length > 1 else kinds_of(words[start])
        if wanted := {kind: value for kind, value in kinds.items() if kind not in unwanted}:
            return length, wanted
    return 1, {}


def phrases_in(words: Sequence[Word]) -> Iterator[tuple[Sequence[Word], Kinds]]:
    start = 0
    while start < len(words):
        length, kinds = phrase_at(words, start)
        yield words[start : start + length], kinds
        start += length


def kinds_of(word: Word) -> Kinds:
    key = ":" if word.text == "\t" else word.key
    if key in "¼½¾⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞⅐⅑⅒" and len(key) == 1:
        return {"PART": Fraction(unicodedata.numeric(key)).limit_denominator(10)}
    if found := re.fullmatch(r"(\d{1,9})(st|nd|rd|th|'?s)", key):
        return {"FACES" if found[2].endswith("s") else "PLACE": Fraction(found[1])}
    if re.fullmatch(r"\.?\d[\d.,]*", key):
        try:
            return {
                "NUMBER": read_number(key.replace(",", "") if _THOUSANDS.fullmatch(key) else key)
            }
        except CardmathError:
            return {"GARBLED": key}
    return plain_kinds(key)


def plain_kinds(key: str) -> Kinds:
    kinds = dict(_phrases().get((key,), {}))
    if is_noun(key):
        kinds["NOUN"] = key
    if is_in("verbs", key):
        kinds["VERB"] = key
    return kinds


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
            if is_a_name(rest) or is_known(rest) or not _neighbours().isdisjoint(pairs):
                found += word.cut(cut)
                break
        else:
            found.append(word)
    return found


def with_commas_apart(words: Iterable[Word]) -> list[Word]:
    """For "1,2,3" as a list, and not as a number."""
    found: list[Word] = []
    for word in words:
        parts = re.finditer(",|[^,]+" if word.text[0].isdigit() else ".+", word.text)
        place = word.line, word.place, word.is_prefix
        found += [Word(part[0], word.row, word.start + part.start(), *place) for part in parts]
    return found


def without_wrapping(words: Sequence[Word]) -> Sequence[Word]:
    """What stands inside P(...) or n(...), and before a closing full stop or question mark."""
    while len(words) > 1 and words[-1].text in ".?":
        words = words[:-1]
    keys = [word.key for word in words]
    if len(keys) < 4 or keys[0] not in ("p", "pr", "n") or keys[1] != "(":
        return words
    depths = accumulate((key == "(") - (key == ")") for key in keys[1:-1])
    return words[2:-1] if keys[-1] == ")" and min(depths) > 0 else words
