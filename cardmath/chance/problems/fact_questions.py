"""Questions about stated facts: a chance, the whole table, and whether events are independent."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product
from typing import TYPE_CHECKING

from cardmath.chance import presenting
from cardmath.chance.answers.distribution import Distribution, yes_or_no
from cardmath.chance.answers.estimate import Estimate
from cardmath.chance.problems import facts
from cardmath.chance.problems.cells import Region
from cardmath.chance.problems.knowledge import Knowledge
from cardmath.chance.problems.linear import sum_of
from cardmath.chance.problems.phrases import Asked, Phrase, all_of, negated, two_or_more
from cardmath.chance.problems.stated import told_of
from cardmath.chance.questions.calculation import Calculation
from cardmath.chance.questions.comparison import Comparison
from cardmath.chance.questions.question import TRIALS, Chance, Outcomes, Question, TwoWay
from cardmath.errors import SettingError, TooFewFactsError
from cardmath.language import Text, listed, say

if TYPE_CHECKING:
    from numpy.random import Generator
    from plotly.graph_objects import Figure

    from cardmath.chance.sampling import Batch, Sampler

Person = Callable[[str], bool]  # says whether a name holds of them
Events = tuple[Phrase, ...]
MOST_COMPARED = 8


def chance_of(known: Knowledge, asked: Asked) -> Chance:
    chance = known.chance(asked)
    calculation = Calculation(
        lambda: yes_or_no(chance),
        _sampler(known, asked.event.holds, asked.given),
        methods=lambda: presenting.venn_steps.methods(known, asked),
    )
    return Chance(Text("venn.title", asked=asked), calculation).tied_to(known)


def table_of(known: Knowledge, *events: Phrase) -> Outcomes:
    """Of two events, or else of the first two sides. A group's outcomes are its names."""
    sides = [[event, negated(event)] for event in events] or known.sides[:2]
    names: list[object] = []
    labelled: list[dict[object, Phrase]] = []
    for side in sides:
        is_group = not events and all(each.name for each in side)
        names.append(listed(side, 4) if is_group else side[0])
        labelled.append({e.name: e for e in side} if is_group else {False: side[1], True: side[0]})
    cells = {}
    for pairs in product(*(side.items() for side in labelled)):
        labels, phrases = zip(*pairs, strict=True)
        cells[labels if len(labels) > 1 else labels[0]] = all_of(phrases)
    chances = {label: known.chance(Asked(cell)) for label, cell in cells.items()}
    calculation = Calculation(
        lambda: Distribution(chances),
        _sampler(known, lambda person: next(k for k, cell in cells.items() if cell.holds(person))),
        methods=lambda: {
            "table": lambda: presenting.venn_steps.to_table(known, sides, list(cells.values()))
        },
    )
    if len(sides) == 1:
        return Outcomes(Text("venn.one_way", names=names[0]), calculation).tied_to(known)
    return TwoWay(Text("ask.table", rows=names[0], columns=names[1]), calculation, *names).tied_to(
        known
    )


class Independence(Question):
    """Are these events independent? With none, it asks about a table's rows and its columns.

    A sample compares the chance of one event with its chance given the others.
    """

    def __init__(self, known: Knowledge, events: Sequence[Phrase] = ()) -> None:
        if len(events or known.sides) < 2 or len(events) > MOST_COMPARED:
            raise SettingError(say("venn.compare_how_many", most=MOST_COMPARED))
        super().__init__(Text("venn.rows_and_columns"), None)
        self.known, self._named = known, tuple(events)
        if events:
            checks = [self._named] if self.is_stated(self._named) else two_or_more(events)
        elif len(checks := list(product(*known.sides[:2]))) == 4:
            # One cell settles a table of two rows and two columns.
            checks, self._named = checks[:1], checks[0]
        failed = self._first_to_fail(checks)
        self.checks, self._verdict = [failed] if failed else checks, not failed

    @property
    def title(self) -> str:
        return told_of("venn.independence", self._named) if self._named else super().title

    def exact(self) -> bool:
        return self._verdict

    def sample(self, trials: int = TRIALS, seed: int | None = None) -> dict[str, Estimate]:
        return self._compared().sample(trials, seed)

    def plot(self, trials: int = TRIALS, seed: int | None = 0) -> "Figure":
        return self._compared().plot(trials, seed)

    def is_instant(self) -> bool:
        return True

    def _steps(self) -> list["presenting.steps.Step"]:
        return presenting.venn_steps.independence(self)

    def _repr_html_(self) -> str:
        return self.explain()._repr_html_()

    def _first_to_fail(self, checks: list[Events]) -> Events | None:
        """One product that fails settles it, even if the facts leave the others open."""
        refusal = None
        for check in checks:
            try:
                if not self._multiplies(check):
                    return check
            except TooFewFactsError as cause:
                refusal = refusal or cause
        if refusal:
            raise refusal
        return None

    def _multiplies(self, events: Events) -> bool:
        known = self.known
        if self.is_stated(events) or self.sure_event(events):
            return True
        if pair := self.comparable(events):
            return known.are_equal(pair[0][1], pair[1][1])
        together = known.chance(Asked(all_of(events)))
        chances = (known.chance(Asked(event)) for event in events)
        return known.are_equal(together, math.prod(chances, start=Fraction(1)))

    def is_stated(self, events: Events) -> bool:
        """What is stated of some events holds of their opposites too."""

        def splits(phrases: Events) -> set[frozenset[Region]]:
            return {frozenset(map(self.known.region, (each, negated(each)))) for each in phrases}

        asked, stated = splits(events), self.known.stated.independent
        return len(asked) == len(events) and any(asked <= splits(group) for group in stated)

    def sure_event(self, events: Events) -> Phrase | None:
        """Whichever of two events is sure or impossible, and so independent of anything."""
        sure = (each for each in events if self.known.fixed(self.known.region(each)) in (0, 1))
        return next(sure, None) if len(events) == 2 else None

    def is_settled(self, events: Events) -> bool:
        """Whether the facts give each event's chance, and the chance of all of them together."""
        regions = map(self.known.region, (*events, all_of(events)))
        return all(self.known.fixed(region) is not None for region in regions)

    def comparable(self, events: Events) -> list[tuple[Asked, Fraction]]:
        """Two known chances, such as P(A) and P(A given B), that are equal just if the two events
        are independent. They serve where the facts do not give the product.
        """
        if len(events) > 2 or self.is_settled(events):
            return []
        both_ways = (self._known_chances(*each) for each in (events, events[::-1]))
        return next((found[:2] for found in both_ways if len(found) > 1), [])

    def _known_chances(self, event: Phrase, *others: Phrase) -> list[tuple[Asked, Fraction]]:
        known, found = self.known, []
        for side in (None, all_of(others), negated(all_of(others))):
            region = known.region(side)
            if (value := known.fixed(known.region(event), region)) is None:
                continue
            shares = facts.bounds(known.cones, sum_of(region), sum_of(known.everything))
            if (shares and shares[0]) or any(fact.within == region for fact in known.facts):
                found.append((Asked(event, side), value))
        return found

    def _compared(self) -> Comparison:
        events = self.checks[-1]
        found = max((self._known_chances(*each) for each in (events, events[::-1])), key=len)
        questions = [asked for asked, _ in found] or [Asked(events[0])]
        parts = {str(asked): chance_of(self.known, asked) for asked in questions}
        return Comparison(Text("venn.compared"), Text("show.chance"), parts)


def _sampler(
    known: Knowledge, outcome_of: Callable[[Person], object], given: Phrase | None = None
) -> "Sampler":
    """Picks people from a population that fits the facts, and asks each of them."""

    def trials(count: int, rng: "Generator") -> "Batch":
        import numpy as np

        from cardmath.chance.sampling import Batch

        people = [kind.__contains__ for kind in known.kinds]
        corners = [cone.highest(sum_of(known.region(given))) for cone in known.cones]
        sizes = [sum(corner.get(cell, 0) for corner in corners) for cell in range(len(people))]
        shares = np.array(sizes, dtype=float)
        picked = rng.choice(len(people), size=count, p=shares / shares.sum())
        is_kept = np.array([given is None or given.holds(each) for each in people])
        return Batch([outcome_of(each) for each in people], picked[is_kept[picked]])

    return trials
