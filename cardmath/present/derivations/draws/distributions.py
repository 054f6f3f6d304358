"""The derivation for a measure of a draw, or for two side by side: each outcome's chance."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from cardmath.chance.answers.distribution import in_order
from cardmath.chance.decks import counting
from cardmath.chance.decks.layout import Layout
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import Event, Expression
from cardmath.errors import ImpossibleError
from cardmath.language import say
from cardmath.present.derivations.draws import groups
from cardmath.present.derivations.draws.groups import MOST_CASES
from cardmath.present.derivations.outcomes import outcome_table, two_way_cases
from cardmath.present.worked.formulas import Formula, carried, over, plus
from cardmath.present.worked.steps import Step


def derive(draw: DrawSpec, asked: Sequence[Expression], given: Event | None) -> list[Step]:
    layout = Layout(draw, asked if given is None else [*asked, given])
    by_chances = draw.is_spinner or (draw.replace and len(layout.groups) == 2)
    terms: dict[Any, list[Formula]] = defaultdict(list)
    for outcome, term in _terms(layout, by_chances):
        if given is None or outcome[-1]:
            terms[outcome[0] if len(asked) == 1 else outcome[:2]].append(term)
    if not terms:
        raise ImpossibleError(say("draw.impossible_condition"))
    sums = {outcome: plus(terms[outcome]) for outcome in in_order(terms)}
    steps = [groups.grouping(layout, by_chances)] * (by_chances or not layout.has_function)
    steps += [groups.all_ways_step(layout)] * (not by_chances)
    whole = plus(map(carried, sums.values()))
    if given is not None:
        steps.append(Step(say("steps.keep", given=given), whole))
    if len(asked) == 2 and len(sums) <= MOST_CASES**2:
        grid = two_way_cases(sums, asked, whole, draw.in_decimals)
        key = "steps.two_way_chances" if by_chances else "steps.two_way"
        steps.append(Step(say(key), cases=grid))
    if by_chances and given is None:
        return steps + outcome_table(say("steps.each_chance"), sums)
    divisor = carried(whole)
    chances = {outcome: over(term, divisor) for outcome, term in sums.items()}
    key = "steps.each_share" if by_chances else "steps.each_outcome"
    return steps + outcome_table(say(key), chances)


def _terms(layout: Layout, by_chances: bool) -> Iterable[tuple[tuple[Any, ...], Formula]]:
    """A formula for each deal where those are few, and otherwise a number for each outcome."""
    ways = counting.count_ways(layout)
    if not layout.has_function and layout.number_of_deals() <= MOST_CASES * 3:
        deals = [deal for deal, _ in layout.deals()]
        outcomes = layout.outcomes_of_deals(deals)
        if max(Counter(outcomes).values()) <= 3:
            weigh = groups.chance_with_replacement if by_chances else groups.ways
            return zip(outcomes, (weigh(layout, deal) for deal in deals), strict=True)
    return ((o, groups.share(layout, n) if by_chances else n) for o, n in ways.items())
