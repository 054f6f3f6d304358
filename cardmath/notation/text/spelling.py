"""When two spellings are one word: red and Reds, pass and passed, אדום and אדומות."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache

from cardmath.language.catalogue import LANGUAGES, catalogue

MIDDLE_LETTERS = str.maketrans("ךםןףץ", "כמנפצ")
_ENDINGS = [
    (re.compile(ending), stem)
    for ending, stem in (
        (r"(.{2,}[^s])s", r"\1"),
        (r"(.+)'s", r"\1"),
        (r"(.+(?:[sxzo]|ch|sh))es", r"\1"),
        (r"(.{2,})ie[sd]", r"\1y"),
        (r"(.{3,})(?:ed|ing)", r"\1"),
        (r"(.{2,}[^e])(?:ed|ing)", r"\1e"),
        (r"(.+(.))\2(?:ed|ing)", r"\1"),
        (r"([א-ת]{2,})(?:ימ|ות|ה)", r"\1"),
        (r"([מנ][א-ת]{2,}|[א-ת]ו[א-ת]{2,}|[א-ת]{2,}י)ת", r"\1"),
        (r"([א-ת]{2,}י)(?:יה|מ)", r"\1"),
    )
]


def listed_in(key: str) -> list[str]:
    """The entries of one list in the catalogue, from every language."""
    lists = (catalogue(code)[f"notation.{key}"] for code in LANGUAGES)
    return [entry.strip() for text in lists for entry in text.split("|") if entry.strip()]


@cache
def _families() -> dict[str, str]:
    """Forms that no ending explains, such as win and won, each with the first of its family."""
    families = (entry.translate(MIDDLE_LETTERS).split() for entry in listed_in("families"))
    return {form: f"{forms[0]}*" for forms in families for form in forms}


@lru_cache(10_000)
def stems(word: str) -> frozenset[str]:
    """What the word may be without its ending."""
    word = word.casefold().translate(MIDDLE_LETTERS).removesuffix("'")
    if word in _families():
        return frozenset([_families()[word]])
    found = (match.expand(stem) for ending, stem in _ENDINGS if (match := ending.fullmatch(word)))
    return frozenset(_families().get(stem, stem) for stem in (word, *found))


def is_same(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether two names, each a list of words, differ only in spelling."""
    pairs = zip(first, second, strict=False)
    return len(first) == len(second) and all(stems(a) & stems(b) for a, b in pairs)


def is_part(part: Sequence[str], whole: Sequence[str]) -> bool:
    return all(any(stems(word) & stems(other) for other in whole) for word in part)


def is_close(first: str, second: str) -> bool:
    """Whether one may be a slip for the other, as "bleu" and "blue" are."""
    first, second = first.casefold(), second.casefold()
    if min(len(first), len(second)) < 3 or re.search(r"\d|\b\w\b", f"{first} {second}"):
        return False
    if sorted(first) == sorted(second) or (is_hebrew(first) and first[:3] == second[:3]):
        return True
    return SequenceMatcher(None, first, second).ratio() >= 0.75


def is_plural(word: str) -> bool:
    return bool(re.search("(?:[^s]s|ים|ות|dice|people|children|men)$", word.casefold()))


def is_hebrew(text: str) -> bool:
    return bool(re.search("[א-ת]", text))
