"""Derivations that list the cases: counting, the complement and the binomial.

A layout here has one expression, the event. With a condition it has two: both, and the condition.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from cardmath.chance import naming
from cardmath.chance.answers.distribution import in_order
from cardmath.chance.decks import counting
from cardmath.chance.decks.layout import Layout
from cardmath.chance.events.expressions import measured
from cardmath.errors import ImpossibleError
from cardmath.language import say
from cardmath.present.derivations.draws import groups
from cardmath.present.derivations.draws.groups import MOST_CASES, Deal
from cardmath.present.derivations.trees import quotient
from cardmath.present.worked.formulas import Formula, carried, minus, over, plus, times
from cardmath.present.worked.steps import Cases, Step

MOST_DEALS = 5_000  # looked through for the few that a formula would name
MOST_IN_FULL, LONGEST_CHAIN = 3, 4


def one_card(layout: Layout) -> list[Step]:
    ways, size = counting.count_ways(layout), layout.draw.deck_size
    hits = sum(count for outcome, count in ways.items() if outcome[0])
    if len(layout.expressions) == 1:
        step = Step(say("steps.favourable", hits=hits, size=size), over(hits, size))
        return [step] if layout.has_function else [groups.grouping(layout), step]
    kept = sum(count for outcome, count in ways.items() if outcome[1])
    if not kept:
        raise ImpossibleError(say("draw.impossible_condition"))
    return [
        Step(say("steps.still_possible", given=layout.expressions[1], kept=kept, size=size)),
        Step(say("steps.favourable", hits=hits, size=kept), over(hits, kept)),
    ]


class Listing:
    """The different deals, sorted by whether they fit, where there are few enough to look at."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.is_listed = not layout.has_function and layout.number_of_deals() <= MOST_DEALS
        self._deals = [deal for deal, _ in layout.deals()] if self.is_listed else []
        self._outcomes = layout.outcomes_of_deals(self._deals) if self._deals else []
        self.hits, self.misses = len(self._where(0, True)), len(self._where(0, False))
        self.has_few_misses = 0 < self.misses <= MOST_CASES
        self.is_binomial = (
            self.is_listed
            and layout.draw.replace
            and len(layout.groups) == 2
            and len(layout.parts) == 1
        )

    def by_counting(self) -> list[Step]:
        layout, by_chances = self.layout, self.layout.draw.is_spinner
        start = [] if layout.has_function and not by_chances else [groups.grouping(layout)]
        parts = [self._counted(part, by_chances) for part in range(len(layout.expressions))]
        return start + [groups.all_ways_step(layout)] * (not by_chances) + self._ending(parts)

    def by_binomial(self) -> list[Step]:
        parts = [self._binomial(part) for part in range(len(self.layout.expressions))]
        return [groups.grouping(self.layout, by_chances=True), *self._ending(parts)]

    def by_complement(self) -> list[Step]:
        layout, misses = self.layout, self._where(0, False)
        by_chances = layout.draw.replace
        opposite, cases = self._sum(misses, by_chances)
        if len(misses) > 1:
            text = say("steps.opposite_cases")
        else:
            text = say("steps.opposite_case", case=groups.deal_name(layout, misses[0]))
            if not by_chances and len(set(misses[0])) == 1 and layout.draw.size <= LONGEST_CHAIN:
                copies, size = layout.groups[misses[0][0]].copies, layout.draw.deck_size
                opposite = times(over(copies - n, size - n) for n in range(layout.draw.size))
        taken = opposite if len(misses) == 1 else carried(opposite)
        return [
            groups.grouping(layout, by_chances),
            Step(text, opposite, cases),
            Step(say("steps.one_less"), minus(1, taken)),
        ]

    def in_one_formula(self) -> Formula | None:
        """The counting formula, if it is short enough to stand beside a tree."""
        is_short = 0 < self.hits <= MOST_IN_FULL and len(self.layout.expressions) == 1
        is_a_choice = not self.layout.draw.replace and len(self.layout.parts) == 1
        return self._sum(self._where(0, True), False)[0] if is_short and is_a_choice else None

    def _where(self, part: int, holds: bool) -> list[Deal]:
        pairs = zip(self._deals, self._outcomes, strict=True)
        return [deal for deal, outcome in pairs if bool(outcome[part]) is holds]

    def _ending(self, parts: Sequence[Step]) -> list[Step]:
        if len(parts) == 1:
            return list(parts)
        both, condition = parts
        given = self.layout.expressions[1]
        return [
            replace(condition, text=say("steps.first_condition", given=given, how=condition.text)),
            replace(
                both, text=say("steps.then_both", both=self.layout.expressions[0], how=both.text)
            ),
            quotient(both.formula, condition.formula),
        ]

    def _sum(self, deals: Sequence[Deal], by_chances: bool) -> tuple[Formula, Cases | None]:
        weigh = groups.chance_with_replacement if by_chances else groups.ways
        rows = [(groups.deal_name(self.layout, deal), weigh(self.layout, deal)) for deal in deals]
        header = (say("steps.case"), say("show.chance" if by_chances else "steps.ways"))
        total = plus(term if len(rows) <= MOST_IN_FULL else carried(term) for _, term in rows)
        formula = total if by_chances else over(total, groups.all_ways(self.layout))
        return formula, Cases(header, rows) if len(rows) > 1 else None

    def _binomial(self, part: int) -> Step:
        hits, misses = self._where(part, True), self._where(part, False)
        if 0 < len(misses) < len(hits) - 1:
            opposite, cases = self._sum(misses, by_chances=True)
            return Step(say("steps.binomial_misses"), minus(1, opposite), cases)
        formula, cases = self._sum(hits, by_chances=True)
        if len(hits) == 1:
            text = say("steps.binomial_one", case=groups.deal_name(self.layout, hits[0]))
            return Step(text, formula)
        return Step(say("steps.binomial_hits" if hits else "steps.count_none"), formula, cases)

    def _counted(self, part: int, by_chances: bool) -> Step:
        if self.layout.has_function:
            return _listed_hands(self.layout, part)
        hits, misses = self._where(part, True), self._where(part, False)
        is_condition = part == 1 and 0 < len(misses) < len(hits) - 1
        if (
            self.is_listed
            and len(misses) <= MOST_CASES
            and (is_condition or len(hits) > MOST_CASES)
        ):
            opposite, cases = self._sum(misses, by_chances)
            return Step(say("steps.count_misses"), minus(1, opposite), cases)
        if not self.is_listed or len(hits) > MOST_CASES:
            return _measured_cases(self.layout, part)
        formula, cases = self._sum(hits, by_chances)
        if len(hits) == 1:
            key = "steps.chance_one" if by_chances else "steps.count_one"
            return Step(say(key, case=groups.deal_name(self.layout, hits[0])), formula)
        key = "steps.chance_hits" if by_chances else "steps.count_hits"
        return Step(say(key if hits else "steps.count_none"), formula, cases)


def _listed_hands(layout: Layout, part: int) -> Step:
    """For a user's function: the first hands that pass, and the others together."""
    passing = sum(ways for outcome, ways in counting.count_ways(layout).items() if outcome[part])
    rows: list[tuple[list[str], int]] = []
    deals = layout.deals()
    while len(rows) < MOST_CASES and (chunk := list(islice(deals, 2_000))):
        outcomes = layout.outcomes_of_deals([deal for deal, _ in chunk])
        hits = [pair for pair, outcome in zip(chunk, outcomes, strict=True) if outcome[part]]
        hits = hits[: MOST_CASES - len(rows)]
        rows += [([groups.deal_name(layout, deal)], ways) for deal, ways in hits]
    if others := passing - sum(ways for _, ways in rows):
        rows.append(([say("steps.other_cases")], others))
    return summed(layout, say("steps.listed"), [say("steps.case")], rows)


def _measured_cases(layout: Layout, part: int) -> Step:
    """Too many deals for a formula, so they are gathered by what the event measures."""
    event = layout.expressions[part]
    measures = [measured(leaf) for leaf in event.leaves]
    ways = counting.count_ways(Layout(layout.draw, [*measures, *layout.expressions]))
    fitting = [key for key in in_order(ways) if key[len(measures) + part]]
    rows = [([*map(naming.label, key[: len(measures)])], ways[key]) for key in fitting]
    return summed(layout, say("steps.gathered"), [str(each) for each in measures], rows)


def summed(
    layout: Layout, text: str, header: Sequence[str], rows: Sequence[tuple[list[str], int]]
) -> Step:
    """Each row is the words for a case, and its number of ways."""
    if layout.draw.is_spinner:
        text, last = say("steps.chance_hits"), say("show.chance")
        terms = [groups.share(layout, ways) for _, ways in rows]
        formula = plus(terms)
    else:
        terms, last = [ways for _, ways in rows], say("steps.ways")
        formula = over(plus(terms), layout.all_ways())
    if not rows:
        return Step(say("steps.count_none"), formula)
    lines = [(*words, term) for (words, _), term in zip(rows, terms, strict=True)]
    return Step(text, formula, Cases((*header, last), lines))
