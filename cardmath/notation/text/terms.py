"""Words taken in the longest phrases that the vocabulary knows: "at least", "two", "red"."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from cardmath.notation.text.parsing import Piece
from cardmath.notation.text.spelling import is_plural
from cardmath.notation.text.vocabulary import Kinds, kinds_of, phrases
from cardmath.notation.text.words import Word

LONGEST_PHRASE = 6
# Only the fields of a variable know these kinds. Among their words are "n", "normal" and "rate".
_OF_VARIABLES = {"LAW", "PARAMETER", "TRIALS", "SQUARED", "SYMBOL", "PERCENTILE", "QUANTILE"}
_OF_VARIABLES |= {"SIDE", "PER"}


@dataclass(frozen=True, eq=False)
class Term:
    """One word or a phrase, with the kinds that it may be. An unknown word has none."""

    words: Sequence[Word] = ()
    kinds: Kinds | None = None

    def has(self, *kinds: str) -> bool:
        return any(kind in (self.kinds or ()) for kind in kinds)

    def is_only(self, kinds: Collection[str]) -> bool:
        return bool(self.kinds) and all(kind in kinds for kind in self.kinds or ())

    def __getitem__(self, kind: str) -> Any:
        """Its value as this kind, or None."""
        return (self.kinds or {}).get(kind)

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def key(self) -> str:
        return self.text.casefold()

    @property
    def is_plural(self) -> bool:
        return is_plural(self.text)

    @property
    def is_a_letter(self) -> bool:
        """As "A" or "ב" may be: a name, and no article or prefix."""
        return bool(re.fullmatch("[A-Zא-ת]'?", self.text)) and not self.words[0].is_prefix

    def taken_as(self, kind: str, value: object = None) -> list[Piece]:
        return [Piece(kind, self[kind] if value is None else value, self.words)]


class Line(list[Term]):
    """Terms in a row. Past either end there is an empty one, so neighbours need no checks."""

    def at(self, place: int) -> Term:
        return self[place] if 0 <= place < len(self) else Term()

    def beside(self, place: int, step: int, passing: Collection[str]) -> Term:
        """The nearest term on one side that is not just of the kinds in `passing`."""
        place += step
        while self.at(place).is_only(passing):
            place += step
        return self.at(place)


def term_at(words: Sequence[Word], start: int, unwanted: Collection[str] = ("QUANTIFIER",)) -> Term:
    """Only facts want a QUANTIFIER, such as "at least one". Elsewhere that ends in a number."""
    return _longest_at(words, start, {*unwanted, *_OF_VARIABLES})


def _longest_at(words: Sequence[Word], start: int, unwanted: Collection[str]) -> Term:
    keys = tuple(word.key for word in words[start : start + LONGEST_PHRASE])
    for length in range(len(keys), 0, -1):
        kinds = phrases().get(keys[:length], {}) if length > 1 else kinds_of(keys[0])
        if wanted := {kind: value for kind, value in kinds.items() if kind not in unwanted}:
            return Term(words[start : start + length], wanted)
    return Term(words[start : start + 1])


def terms_in(words: Sequence[Word], unwanted: Collection[str] = ("QUANTIFIER",)) -> Line:
    return terms_of_a_variable(words, {*unwanted, *_OF_VARIABLES})


def terms_of_a_variable(words: Sequence[Word], unwanted: Collection[str] = ("QUANTIFIER",)) -> Line:
    terms, start = Line(), 0
    while start < len(words):
        terms.append(_longest_at(words, start, unwanted))
        start += len(terms[-1].words)
    return terms


def words_in(terms: Iterable[Term]) -> list[Word]:
    return [word for term in terms for word in term.words]


def any_is(terms: Iterable[Term], *kinds: str) -> bool:
    return any(term.has(*kinds) for term in terms)


def up_to(terms: Iterable[Term], *kinds: str) -> list[Term]:
    return list(takewhile(lambda term: not term.has(*kinds), terms))
