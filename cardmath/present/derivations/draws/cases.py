"""Derivations that list the cases: counting, the complement and the binomial.

A layout here has one expression, the event. With a condition it has two: both, and the condition.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from cardmath.chance.decks.layout import Layout
from cardmath.chance.values import Formula
from cardmath.errors import ImpossibleError
from cardmath.language import say
from cardmath.present.derivations.draws import gathering, groups, scales
from cardmath.present.derivations.draws.groups import MOST_CASES, Deal
from cardmath.present.derivations.draws.listing import listed_deals
from cardmath.present.derivations.draws.names import deal_name
from cardmath.present.derivations.trees import quotient
from cardmath.present.markup import Marked
from cardmath.present.worked.formulas import (
    Sigma,
    carried,
    chance,
    in_full,
    minus,
    over,
    plus,
)
from cardmath.present.worked.steps import MOST_DOWN, Cases, Step

MOST_IN_FULL, MOST_OF_A_COUNT, MOST_ALIKE = 3, 4, 500


def one_card(layout: Layout) -> list[Step]:
    hits, size = gathering.ways_that_fit(layout, 0), layout.draw.deck_size
    if len(layout.expressions) == 1:
        return [*([] if layout.has_function else [groups.grouping(layout)]), favourable(hits, size)]
    kept = gathering.ways_that_fit(layout, 1)
    return [still_possible(layout, kept, size), favourable(hits, kept)]


def favourable(hits: int, size: int) -> Step:
    text = say("steps.favourable", hits=groups.in_words(hits), size=groups.in_words(size))
    return Step(text, over(chance(hits, False), chance(size, False)))


def still_possible(layout: Layout, kept: int, size: int) -> Step:
    if kept == 0:
        raise ImpossibleError(say("draw.impossible_condition"))
    sizes = {"kept": groups.in_words(kept), "size": groups.in_words(size)}
    return Step(say("steps.still_possible", given=layout.expressions[1], **sizes))


class Listing:
    """The deals that fit and those that do not, wherever they are few."""

    def __init__(self, layout: Layout) -> None:
        self.counted, self.scale = layout, scales.scale_of(layout)
        self._is_a_count = isinstance(self.scale, scales.Counts)
        self.layout, self._outcomes = (layout, {}) if self._is_a_count else listed_deals(layout)
        self._has_condition = len(layout.expressions) > 1
        self._found: dict[tuple[int, bool], list[Deal] | None] = {}
        self.hits, self.misses = self._number(0, True), self._number(0, False)
        self.has_few_misses = 0 < self.misses <= MOST_CASES
        is_two_sided = self._outcomes and len(self.layout.groups) == 2 and len(layout.parts) == 1
        self.is_binomial = layout.draw.replace and bool(self._is_a_count or is_two_sided)

    def by_counting(self) -> list[Step]:
        layout, by_chances = self.layout, self.layout.draw.is_spinner
        is_sorted = by_chances or not layout.has_function or len(layout.groups) <= MOST_DOWN
        start = [groups.grouping(layout)] if is_sorted else []
        steps = self._working(by_chances, "chance" if by_chances else "count")
        has_room = len(steps) == 1 and (not steps[0].cases or len(steps[0].cases.rows) < 5)
        if has_room and not by_chances and not (self.scale and steps[0].text == self.scale.text):
            start.append(groups.all_ways_step(layout))
        return start + steps

    def by_binomial(self) -> list[Step]:
        return [groups.grouping(self.layout, by_chances=True), *self._working(True, "binomial")]

    def by_complement(self) -> list[Step]:
        layout, misses = self.layout, self._deals(0, False) or []
        by_chances = layout.draw.replace
        opposite, cases = self._sum(misses, by_chances)
        text, taken = say("steps.opposite_cases"), carried(opposite)
        if len(misses) == 1:
            text = say("steps.opposite_case", case=deal_name(layout, misses[0]))
            chain = groups.in_turn(layout, misses[0])
            taken = opposite = opposite if chain is None else chain
        return [
            groups.grouping(layout, by_chances),
            Step(text, opposite, cases),
            Step(say("steps.one_less"), minus(1, taken)),
        ]

    def in_one_formula(self) -> Formula | None:
        """The counting formula, if it is short enough to stand beside a tree."""
        is_short = 0 < self.hits <= MOST_IN_FULL and not self._has_condition
        if not is_short or self.layout.draw.replace or len(self.layout.parts) != 1:
            return None
        return in_full(self._sum(self._deals(0, True) or [], False)[0])

    def _deals(self, part: int, holds: bool) -> list[Deal] | None:
        """None where there are too many."""
        if (part, holds) not in self._found:
            deals = [deal for deal, each in self._outcomes.items() if bool(each[part]) is holds]
            found = deals if self._outcomes else None
            if isinstance(self.scale, scales.Counts):
                stretches = self.scale.stretches(part, holds)
                if sum(map(len, stretches)) <= MOST_DOWN:
                    found = list(map(self.scale.deal, scales.places_in(stretches)))
            self._found[part, holds] = found
        return self._found[part, holds]

    def _number(self, part: int, holds: bool) -> float:
        deals = self._deals(part, holds)
        return math.inf if deals is None else len(deals)

    def _working(self, by_chances: bool, way: str) -> list[Step]:
        if not self._has_condition:
            return [self._chance(0, by_chances, way)]
        if not self.scale and MOST_IN_FULL < self._number(1, True) <= MOST_DOWN:
            return self._ticked(by_chances)
        both, condition = (self._chance(part, by_chances, way) for part in (0, 1))
        joint, given = self.layout.expressions
        how = say("steps.likewise") if both.text == condition.text else both.text
        return [
            replace(condition, text=say("steps.first_condition", given=given, how=condition.text)),
            replace(both, text=say("steps.then_both", both=joint, how=how)),
            quotient(both.formula, condition.formula),
        ]

    def _ticked(self, by_chances: bool) -> list[Step]:
        """One table of the cases that meet the condition, with a tick for those that also fit."""
        weights = {deal: self._weight(deal, by_chances) for deal in self._deals(1, True) or []}
        hits = self._deals(0, True) or []
        rows = [(Marked(deal_name(self.layout, x), x in hits), n) for x, n in weights.items()]
        share = over(*(plus(carried(weights[x]) for x in deals) for deals in (hits, weights)))
        text = say("steps.ticked_cases", given=self.layout.expressions[1])
        return [Step(text, share, Cases(_header(by_chances), rows))]

    def _chance(self, part: int, by_chances: bool, way: str) -> Step:
        """By the cases that fit, by those that fail, by the measure's formula, or gathered."""
        hits, misses = self._number(part, True), self._number(part, False)
        most = MOST_IN_FULL if self._has_condition else MOST_DOWN
        most = min(most, MOST_OF_A_COUNT) if self._is_a_count else most
        if not hits or (not misses and hits > 1):
            return Step(
                say("repeats.certain" if hits else "steps.count_none"), plus([min(hits, 1)])
            )
        is_backwards = hits > most or (misses < hits - 1 and (part == 1 or way == "binomial"))
        deals = self._deals(part, not is_backwards)
        if deals is None or len(deals) > most or isinstance(self.scale, scales.Tops):
            return self._by_formula(part, by_chances)
        formula, cases = self._sum(deals, by_chances)
        names = "; ".join(deal_name(self.layout, deal) for deal in deals)
        if len(deals) == 1 and not is_backwards:
            return Step(say(f"steps.{way}_one", case=names), formula)
        text = say(f"steps.{way}_misses" if is_backwards else f"steps.{way}_hits")
        if self._has_condition or not cases:
            text += " " + say("steps.they_are", count=len(deals), cases=names)
            formula, cases = in_full(formula), None
        return Step(text, minus(1, formula) if is_backwards else formula, cases)

    def _by_formula(self, part: int, by_chances: bool) -> Step:
        stretches = self.scale.stretches(part) if self.scale else []
        if not self.scale or (len(stretches) > MOST_IN_FULL and not self._is_a_count):
            gathered = gathering.by_measures(self.counted, part)
            return (not gathered.cases and self._alike(part, by_chances)) or gathered
        formula = scales.added(self.scale, stretches)
        if formula.has(Sigma):
            formula = gathering.with_value(formula, self.counted, part)
        return Step(self.scale.text, formula)

    def _alike(self, part: int, by_chances: bool) -> Step | None:
        """Many cases, if they are worked out in only a few different ways."""
        deals = self._deals(part, True) or []
        if not 0 < len(deals) <= MOST_ALIKE:
            return None
        total = groups.alike_added(self._weight(deal, by_chances) for deal in deals)
        if total.is_Add and len(total.args) > MOST_IN_FULL:
            return None
        text = say("steps.alike", count=len(deals), case=deal_name(self.layout, deals[0]))
        return Step(text, total if by_chances else over(total, groups.all_ways(self.layout)))

    def _weight(self, deal: Deal, by_chances: bool) -> Formula:
        return (groups.chance_with_replacement if by_chances else groups.ways)(self.layout, deal)

    def _sum(self, deals: Sequence[Deal], by_chances: bool) -> tuple[Formula, Cases | None]:
        rows = [(deal_name(self.layout, deal), self._weight(deal, by_chances)) for deal in deals]
        total = plus(carried(term) if len(rows) > 1 else term for _, term in rows)
        formula = total if by_chances else over(total, groups.all_ways(self.layout))
        return formula, Cases(_header(by_chances), rows).shortened() if len(rows) > 1 else None


def _header(by_chances: bool) -> tuple[str, str]:
    return say("steps.case"), say("show.chance" if by_chances else "steps.ways")
