"""What a question means: claims about one trial, each with the words that say it back."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import Any

from cardmath.chance import nouns
from cardmath.chance.events.wording import as_name
from cardmath.chance.values import Relation
from cardmath.language import Text
from cardmath.notation.text.names import Thing

# What came out at each draw or stage. None is a stage that did not happen.
Trial = Sequence[Thing | None]
Slots = tuple[int, ...] | None  # some of the draws or stages, or None for every draw
Number = int | Fraction


@dataclass(frozen=True)
class Sort:
    """Some of the outcomes, such as the red ones or the even ones."""

    things: frozenset[Thing]
    words: Text | str = field(compare=False)
    is_numeric: bool = field(default=False, compare=False)
    is_plain_number: bool = field(default=False, compare=False)  # "6", but not "sixes" or "a 6"
    shape: str = field(default="", compare=False)  # "and", "or", "not", a "bound" or a "long" name

    @property
    def name(self) -> Text | str:
        """In a sentence. An outcome's own name is in quotes, where any form of it fits."""
        words = self.words
        return nouns.Phrase(lambda: as_name(words)) if isinstance(words, str) else words

    @property
    def is_joined(self) -> bool:
        return self.shape in ("and", "or")


@dataclass(frozen=True)
class Check:
    """A test of a number, such as "at least 2" or "even". `bound` is one with a single sign.

    If it `only_compares`, then `holds` also takes a measure or a variable, and gives its event.
    """

    holds: Callable[[Any], Any]
    words: Text | str
    bound: tuple[str, Number] | None = None
    role: str = ""  # "count" in "twice" or "two dice", and "face" in "a six"
    is_bare: bool = False  # just a number
    is_signed: bool = False  # written with a sign, as in "≥ 2"
    is_vague: bool = False  # "one of them" may be exactly one, or at least one
    is_spelt: bool = False
    only_compares: bool = True

    @property
    def shape(self) -> str:
        return "bound" if self.bound and self.bound[0] != "=" else ""


def _longest_straight(numbers: list[Number]) -> int:
    runs = groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0])
    return max(len(list(run)) for _, run in runs)


MEASURES: dict[str, Callable[[list[Any]], Number]] = {
    "size": len,
    "total": sum,
    "product": math.prod,
    "highest": max,
    "lowest": min,
    "difference": lambda numbers: max(numbers) - min(numbers),
    "distinct": lambda things: len(set(things)),
    "alike": lambda things: max(Counter(things).values()),
    "streak": lambda things: max(len(list(run)) for _, run in groupby(things)),
    "straight": _longest_straight,
}


@dataclass(frozen=True)
class Quantity:
    """A number read off a trial: one of `MEASURES`, or a sort's "count", "streak" or "last".

    A total may be of just a `few`: 3 for the three highest, and -3 for the three lowest.
    """

    kind: str
    slots: Slots = None
    sort: Sort | None = None
    feature: Mapping[Thing, str] | None = field(default=None, hash=False)
    words: Text | str = field(default="", compare=False)
    few: int = 0

    def of(self, trial: Trial) -> Number | None:
        chosen = trial if self.slots is None else [trial[slot] for slot in self.slots]
        things: list[Any] = [thing for thing in chosen if thing is not None]
        if self.sort is not None and self.kind == "streak":
            runs = groupby(things, self.sort.things.__contains__)
            return max((len(list(run)) for is_of_it, run in runs if is_of_it), default=0)
        if self.sort is not None:
            counted = things[-1:] if self.kind == "last" else things
            return sum(thing in self.sort.things for thing in counted)
        if self.kind == "distinct" and len(things) < 2 <= len(chosen):
            return None  # play stopped before there were two to compare
        if self.feature:
            things = [self.feature[thing] for thing in things]
        if self.few:
            things = sorted(things, reverse=self.few > 0)[: abs(self.few)]
        return MEASURES[self.kind](things) if things or self.kind == "size" else None


Values = Mapping[Quantity, Any]


@dataclass(frozen=True)
class Claim:
    """Something that is true or false of a trial, going by some of its quantities."""

    quantities: tuple[Quantity, ...]
    test: Callable[[Values], bool]
    words: Text | str
    is_compound: bool = False
    is_signed: bool = False
    guesses: int = 0  # how many of its names do not say how many, or which draw
    is_loose: bool = False  # it has such a name, or a vague count
    counted: tuple[tuple[Sort, Check], ...] = ()  # the plain counts in "2 red and 1 blue"
    placed: tuple[int, ...] = ()
    is_bounded: bool = False  # a count with "at least" or the like
    is_denial: bool = False  # it begins with "not"
    sort: Sort | None = None  # if it is nothing but this
    # How it was made, which lets the counting take short cuts: by a check of its quantity, a
    # relation between its two, or a joint of other claims.
    check: Check | None = None
    relation: Relation[Any] | None = None
    joint: str = ""
    parts: tuple["Claim", ...] = ()

    def holds(self, trial: Trial) -> bool:
        return self.test({quantity: quantity.of(trial) for quantity in self.quantities})

    @property
    def inner_words(self) -> Text | str:
        return Text("event.bracket", event=self.words) if self.is_compound else self.words


def claim_that(quantity: Quantity, check: Check, words: Text | str) -> Claim:
    def test(values: Values) -> bool:
        return values[quantity] is not None and check.holds(values[quantity])

    return Claim((quantity,), test, words, is_signed=check.is_signed, check=check)


def comparing(left: Quantity, holds: Relation[bool], right: Quantity, words: Text | str) -> Claim:
    def test(values: Values) -> bool:
        return None not in (values[left], values[right]) and holds(values[left], values[right])

    return Claim((left, right), test, words, relation=holds)


def joined(joint: str, claims: Sequence[Claim]) -> Claim:
    """All of them for "and", and any of them for "or"."""
    if len(claims) == 1:
        return claims[0]
    gather, words = all if joint == "and" else any, claims[0].inner_words
    for claim in claims[1:]:
        words = Text(f"event.{joint}", left=words, right=claim.inner_words)
    return Claim(
        tuple(dict.fromkeys(quantity for claim in claims for quantity in claim.quantities)),
        lambda values: gather(claim.test(values) for claim in claims),
        words,
        is_compound=True,
        guesses=sum(claim.guesses for claim in claims),
        is_loose=any(claim.is_loose for claim in claims),
        counted=tuple(each for claim in claims for each in claim.counted if joint == "and"),
        placed=tuple(slot for claim in claims for slot in claim.placed if joint == "and"),
        joint=joint,
        parts=tuple(claims),
    )


def denial(claim: Claim) -> Claim:
    return Claim(
        claim.quantities,
        lambda values: not claim.test(values),
        Text("event.not_so", event=claim.words),
        is_signed=claim.is_signed,
        guesses=claim.guesses,
        is_loose=claim.is_loose,
        joint="not",
        parts=(claim,),
    )
