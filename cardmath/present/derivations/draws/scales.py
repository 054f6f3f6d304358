"""Measures that have a formula of their own: a count, the highest card, and a total of dice.

An event about one of these is some stretches of its values, so no deal has to be listed.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import sympy

from cardmath.arguments import is_symbolic
from cardmath.chance.decks.layout import Layout
from cardmath.chance.events.expressions import Expression, Leaf
from cardmath.chance.events.gauges import SumGauge, TopGauge
from cardmath.chance.events.linear_forms import linear_form
from cardmath.chance.values import Formula, Outcome
from cardmath.language import say
from cardmath.present.derivations.draws import groups
from cardmath.present.derivations.draws.names import group_name
from cardmath.present.worked.formulas import (
    Sigma,
    chance,
    choose,
    minus,
    number,
    over,
    plus,
    power,
    times,
)

FEWEST_DICE, MOST_TRIED = 4, 300


class Scale(ABC):
    """The places of a measure's values, from the least up. `text` says how its formula arises."""

    places: range
    text: str

    def __init__(self, layout: Layout) -> None:
        self.layout, self.draw = layout, layout.draw
        self.marks = [[gauge.marks[g.cards[0]] for g in layout.groups] for gauge in layout.gauges]
        taken = {x.name for n in self.draw.copies if is_symbolic(n) for x in n.free_symbols}
        self.letter = sympy.Symbol(next((x for x in "kjir" if x not in taken), "k_1"))

    @abstractmethod
    def states(self, place: int) -> list[int]:
        """What each gauge reads there."""

    @abstractmethod
    def over(self, stretch: range) -> Formula:
        """The chance of these places. It may hold a Σ, which has no value of its own."""

    def stretches(self, part: int, holds: bool = True) -> list[range]:
        """Where one of the layout's events holds, or where it does not."""
        event, places = self.layout.expressions[part], self.places
        turns = self._turns(event) if len(places) > MOST_TRIED else None
        starts = (
            places if turns is None else sorted({places[0], *(x for x in turns if x in places)})
        )
        found: list[range] = []
        for start, stop in pairwise([*starts, places.stop]):
            if bool(self.layout.outcome(self.states(start))[part]) is holds:
                is_next = found and found[-1].stop == start
                found.append(range(found.pop().start if is_next else start, stop))
        return found

    def _turns(self, event: Expression) -> set[int] | None:
        """The only places where an event can change, if it just compares sums of multiples."""
        if event.sign in ("and", "or", "not"):
            turns = list(map(self._turns, event.operands))
            return None if None in turns else set().union(*filter(None, turns))
        if len(event.operands) != 2 or not isinstance(self.layout.gauges[0], SumGauge):
            return None
        form = linear_form((event.operands[0], 1), (event.operands[1], -1))
        if not all(term.leaf for term, _ in form.terms):
            return None
        at_0, at_1 = (
            form.constant + sum(n * term.evaluate(readings) for term, n in form.terms)
            for readings in map(self._readings, (0, 1))
        )
        root = math.floor(at_0 / (at_0 - at_1)) if at_0 != at_1 else 0
        return {root, root + 1}

    def _readings(self, place: int) -> dict[Leaf, Outcome]:
        found = zip(self.layout.leaves, self.layout.gauges, self.states(place), strict=True)
        return {leaf: gauge.value(state) for leaf, gauge, state in found}


class Counts(Scale):
    """How many cards are of the first of two groups: binomial, or hypergeometric."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        size, self.copies = self.draw.size, [group.copies for group in layout.groups]
        good, bad = (size if self.draw.replace or is_symbolic(n) else n for n in self.copies)
        self.places = range(max(0, size - bad), min(size, good) + 1)
        self.name = group_name(layout, layout.groups[0])
        key = "scales.binomial" if self.draw.replace else "scales.choices"
        self.text = say(key, letter=self.letter, name=self.name)

    def states(self, place: int) -> list[int]:
        return [good * place + bad * (self.draw.size - place) for good, bad in self.marks]

    def deal(self, place: int) -> groups.Deal:
        return (0,) * place + (1,) * (self.draw.size - place)

    def term(self) -> Formula:
        size, taken = self.draw.size, self.letter
        rest = minus(size, taken)
        if self.draw.replace:
            hit, miss = (groups.one_draw(self.draw, n) for n in self.copies)
            return times([choose(size, taken), power(hit, taken), power(miss, rest)])
        good, bad = (chance(n, False) for n in self.copies)
        return over(times([choose(good, taken), choose(bad, rest)]), groups.all_ways(self.layout))

    def over(self, stretch: range) -> Formula:
        return Sigma(self.term(), self.letter, stretch[0], stretch[-1])


class Tops(Scale):
    """The highest card is at most k just when every card is, and the lowest is alike."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        ranked = sorted(zip(self.marks[0], (group.copies for group in layout.groups), strict=True))
        self._up_to = list(accumulate(copies for _, copies in ranked))
        is_enough = (
            self.draw.replace or is_symbolic(n) or n >= self.draw.size for n in self._up_to
        )
        self.places = range(list(is_enough).index(True), len(ranked))
        kinds = layout.gauges[0].kinds
        end = "highest" if kinds[0] < kinds[-1] else "lowest"
        self.text = say(f"scales.{end}")

    def states(self, place: int) -> list[int]:
        return [place] * len(self.marks)

    def over(self, stretch: range) -> Formula:
        top = self._all_within(stretch[-1])
        return top if stretch[0] == self.places[0] else minus(top, self._all_within(stretch[0] - 1))

    def _all_within(self, place: int) -> Formula:
        copies, size = self._up_to[place], self.draw.size
        if place == self.places[-1]:
            return number(1)
        if self.draw.replace:
            return power(groups.one_draw(self.draw, copies), size)
        return over(groups.picks(copies, size), groups.all_ways(self.layout))


class Dice(Scale):
    """The total of fair dice, by inclusion and exclusion. A place counts each die from 1."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._sides, size = len(layout.groups), self.draw.size
        self.places = range(size, size * self._sides + 1)
        is_usual = sorted(layout.gauges[0].seen)[0] == 1 == layout.gauges[0].value(1)
        self.text = say("scales.dice", count=size, less=size - 1, sides=self._sides)
        if not is_usual:
            self.text = f"{say('scales.renumbered', sides=self._sides)} {self.text}"

    def states(self, place: int) -> list[int]:
        return [place + self.draw.size * (min(marks) - 1) for marks in self.marks]

    def over(self, stretch: range) -> Formula:
        size = self.draw.size
        if len(stretch) == 1:
            return self._share(stretch[0] - 1, size - 1)
        top = number(1) if stretch[-1] == self.places[-1] else self._share(stretch[-1], size)
        return top if stretch[0] == size else minus(top, self._share(stretch[0] - 1, size))

    def _share(self, room: int, bars: int) -> Formula:
        letter, last = self.letter, (room - bars) // self._sides
        ways = choose(room, bars)
        if last:
            left = choose(minus(room, times([self._sides, letter])), bars)
            term = times([power(-1, letter), choose(self.draw.size, letter), left])
            ways = Sigma(term, letter, 0, last)
        return over(ways, power(self._sides, self.draw.size))


def scale_of(layout: Layout) -> Scale | None:
    draw, gauges, kinds = layout.draw, layout.gauges, len(layout.groups)
    if kinds < 2 or not draw.size or any(len(gauge.columns) < draw.size for gauge in gauges):
        return None
    are_sums = all(isinstance(gauge, SumGauge) for gauge in gauges)
    if are_sums and kinds == 2:
        return Counts(layout)
    if draw.size < 2 or any(gauge.marks != gauges[0].marks for gauge in gauges):
        return None
    if all(isinstance(gauge, TopGauge) for gauge in gauges):
        return Tops(layout)
    is_fair = draw.replace and len({group.copies for group in layout.groups}) == 1
    is_unbroken = max(gauges[0].marks) - min(gauges[0].marks) == kinds - 1
    return (
        Dice(layout) if are_sums and is_fair and is_unbroken and draw.size >= FEWEST_DICE else None
    )


def places_in(stretches: Sequence[range]) -> Iterator[int]:
    return (place for stretch in stretches for place in stretch)


def added(scale: Scale, stretches: Sequence[range]) -> Formula:
    """Many stretches of a count, such as the even numbers, make one Σ."""
    if isinstance(scale, Counts) and len(stretches) > 2:
        first = ", ".join(str(place) for place, _ in zip(places_in(stretches), "123", strict=False))
        return Sigma(scale.term(), scale.letter, sympy.Symbol(first), stretches[-1][-1])
    return plus(map(scale.over, stretches))
