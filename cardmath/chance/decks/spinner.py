"""Outcomes with given chances, such as a shot that scores 41% of the time."""

import math
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from types import EllipsisType, MappingProxyType

from cardmath.arguments import as_code, is_a_series, is_symbolic, series_as_dict, slack_of
from cardmath.chance import nouns, presenting
from cardmath.chance.decks.deck import Deck
from cardmath.chance.decks.draw import Draw
from cardmath.chance.decks.waiting import waiting_for
from cardmath.chance.naming import as_decimal, is_a_decimal, label
from cardmath.chance.questions.question import Outcomes
from cardmath.chance.symbols import exactly, tidy
from cardmath.chance.typed_chances import read_chance
from cardmath.chance.values import Formula, Key, Outcome, OutcomeMap, Weight
from cardmath.errors import SettingError
from cardmath.language import quoted, say

MOST_OUTCOMES = 1_000


class Spinner:
    """Made from `{outcome: chance}`. A chance is 0.3, "30%", "1/3", or `...` for all the rest.

    It may also be a sympy expression, such as `p` or `2 * p`. The answers are then formulas.
    `noun` is what to call one spin in titles and steps, such as "shot".
    """

    def __init__(
        self,
        chances: Mapping[Key, float | Fraction | str | EllipsisType | Formula],
        *,
        noun: nouns.GivenNoun = None,
    ) -> None:
        chances = series_as_dict(chances) if is_a_series(chances) else chances
        if not isinstance(chances, Mapping) or not 0 < len(chances) <= MOST_OUTCOMES:
            raise SettingError(
                say("spinner.not_chances", value=quoted(chances), most=MOST_OUTCOMES)
            )
        self._chances = _completed(chances)
        self._noun = nouns.read_noun(noun) or nouns.TRIAL
        self._outcomes = Deck(list(self._chances))  # it knows their names, and any misspelling
        has_fraction = any(map(_is_written_as_a_fraction, chances.values()))
        numbers = [chance for chance in self._chances.values() if not is_symbolic(chance)]
        self._is_symbolic = len(numbers) < len(self._chances)
        self._in_decimals = not has_fraction and all(map(is_a_decimal, numbers))

    @property
    def chances(self) -> OutcomeMap[Fraction]:
        """The chance of each outcome, with the rest filled in."""
        return MappingProxyType(self._chances)

    def draw(self, cards: int = 1, *, ordered: bool = False, replace: bool = True) -> Draw:
        """Spin this many times. It is like drawing from a deck with replacement."""
        if replace is not True:
            raise SettingError(say("spinner.always_replaces"))
        if is_symbolic(cards):
            from cardmath.chance.decks.open_draw import OpenDraw  # loads sympy

            return OpenDraw(self.draw(1, ordered=ordered), cards)
        return self._as_spins(self._outcomes.draw(cards, ordered=ordered, replace=True))

    def draw_until(
        self,
        hit: object,
        *,
        hits: int = 1,
        replace: bool = True,
        limit: int | None = None,
        ordered: bool = True,
    ) -> Outcomes:
        """How many spins it takes to reach a hit, the hit included. See `Deck.draw_until`."""
        return waiting_for(self.draw(0, ordered=ordered, replace=replace).spec, hit, hits, limit)

    def _as_spins(self, draw: Draw) -> Draw:
        """The smallest deck with these chances, so that the same counting serves both."""
        possible = {outcome: chance for outcome, chance in self._chances.items() if chance}
        if self._is_symbolic:
            copies: list[Weight] = list(map(exactly, possible.values()))
        else:
            size = math.lcm(*(chance.denominator for chance in possible.values()))
            copies = [p.numerator * (size // p.denominator) for p in possible.values()]
        spec = replace(
            draw.spec,
            cards=list(possible),
            copies=copies,
            own_noun=self._noun,
            is_spinner=True,
            in_decimals=self._in_decimals,
        )
        return Draw(self._outcomes, spec)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Spinner) and self._chances == other._chances

    def __hash__(self) -> int:
        return hash(frozenset(self._chances.items()))

    def __repr__(self) -> str:
        pairs = (f"{as_code(x)}: {self._written(p)}" for x, p in self._chances.items())
        return f"Spinner({{{', '.join(pairs)}}})"

    def _repr_html_(self) -> str | None:
        if self._is_symbolic:
            return None
        rows = [
            (label(outcome), self._written(p), float(p)) for outcome, p in self._chances.items()
        ]
        return presenting.panels.of_spinner(rows)

    def _written(self, chance: Fraction) -> str:
        return (self._in_decimals and as_decimal(chance)) or label(chance)


def _is_written_as_a_fraction(chance: object) -> bool:
    return isinstance(chance, Fraction) or (isinstance(chance, str) and "/" in chance)


def _evened_out(chances: dict[Outcome, Fraction]) -> dict[Outcome, Fraction]:
    """The largest chances share the rounding error. Scaling all would lengthen every fraction."""
    values = list(chances.values())
    largest = max(values)
    share = (1 - sum(values)) / Fraction(values.count(largest))
    return {name: p + share if p == largest else p for name, p in chances.items()}


def _completed(given: Mapping[Key, object]) -> dict[Outcome, Fraction]:
    stated = {name: read_chance(name, p) for name, p in given.items() if p is not ...}
    whole = sum(stated.values(), Fraction())
    whole = whole if len(stated) < len(given) and is_symbolic(whole) else tidy(whole)
    if len(given) - len(stated) > 1:
        raise SettingError(say("spinner.one_rest"))
    if is_symbolic(whole):
        if len(stated) == len(given):
            raise SettingError(say("symbols.not_one", sum=label(whole)))
        rest = 1 - sum(stated.values())
        whole = sum((p for p in stated.values() if not is_symbolic(p)), Fraction())
        if whole <= 1:
            return {name: stated.get(name, rest) for name in given}
    if whole > 1 or (whole < 1 and len(stated) == len(given)):
        if abs(whole - 1) <= slack_of(given.values()):
            return _evened_out({name: stated.get(name, Fraction()) for name in given})
        key = "spinner.too_much" if whole > 1 else "spinner.too_little"
        raise SettingError(say(key, sum=as_decimal(whole) or label(whole)))
    return {name: stated.get(name, 1 - whole) for name in given}
