"""The derivation for a measure of a draw, or for two side by side: each outcome's chance."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from cardmath.chance.answers.distribution import in_order
from cardmath.chance.decks import counting
from cardmath.chance.decks.layout import Layout
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import Event, Expression
from cardmath.chance.events.gauges import SumGauge
from cardmath.chance.values import Formula, Outcome
from cardmath.errors import ImpossibleError
from cardmath.language import say
from cardmath.present.derivations.draws import groups, scales
from cardmath.present.derivations.draws.groups import MOST_CASES
from cardmath.present.derivations.outcomes import (
    number_as_typed,
    outcome_cases,
    outcome_table,
    two_way_step,
)
from cardmath.present.worked.formulas import InDecimals, carried, chance, over, plus, times
from cardmath.present.worked.steps import MOST_ACROSS, Step

MOST_LISTED_COUNTS = 4  # with more values than this, a count is better told by its formula


def derive(draw: DrawSpec, asked: Sequence[Expression], given: Event | None) -> list[Step]:
    layout = Layout(draw, asked if given is None else [*asked, given])
    if len(layout.expressions) == 1 and asked[0].leaf and (steps := _by_formula(layout)):
        return steps
    by_chances = draw.is_spinner or (draw.replace and len(layout.groups) == 2)
    terms: dict[Outcome, list[Formula]] = defaultdict(list)
    for outcome, term in _terms(layout, by_chances):
        if given is None or outcome[-1]:
            terms[outcome[0] if len(asked) == 1 else outcome[:2]].append(term)
    if not terms:
        raise ImpossibleError(say("draw.impossible_condition"))
    chances = {outcome: plus(terms[outcome]) for outcome in in_order(terms)}
    steps = [groups.grouping(layout, by_chances)] if by_chances or not layout.has_function else []
    key = "steps.each_chance"
    if given is not None:
        steps.append(Step(say("steps.keep", given=given), plus(map(carried, chances.values()))))
    elif not by_chances:
        steps.append(groups.all_ways_step(layout))
    if given is not None or not by_chances:
        whole = carried(steps[-1].formula)
        chances = {outcome: over(term, whole) for outcome, term in chances.items()}
        key = "steps.each_share" if by_chances else "steps.each_outcome"
    if len(asked) == 2 and len(chances) <= MOST_CASES**2:
        return [*steps, two_way_step(chances, asked)]
    return steps + outcome_table(say(key), chances)


def _terms(layout: Layout, by_chances: bool) -> Iterable[tuple[tuple[Outcome, ...], Formula]]:
    """A formula for each deal where those are few, and otherwise a number for each outcome."""
    ways = counting.count_ways(layout)
    if not layout.has_function and layout.number_of_deals() <= MOST_CASES:
        deals = [deal for deal, _ in layout.deals()]
        outcomes = layout.outcomes_of_deals(deals)
        if max(Counter(outcomes).values()) <= 2:
            weigh = groups.chance_with_replacement if by_chances else groups.ways
            return zip(outcomes, (weigh(layout, deal) for deal in deals), strict=True)
    return (
        (o, groups.share(layout, n) if by_chances else chance(n, False)) for o, n in ways.items()
    )


def _by_formula(layout: Layout) -> list[Step]:
    """For a measure that is read straight off the cards. There are no steps if a table suits it."""
    draw, gauge, scale = layout.draw, layout.gauges[0], scales.scale_of(layout)
    if isinstance(scale, scales.Counts) and layout.leaves[0].counts:
        is_long = draw.size > 2 if draw.replace else len(scale.places) > MOST_LISTED_COUNTS
        return _of_a_count(scale) if is_long else []
    if isinstance(scale, scales.Tops) and len(layout.groups) > 2:
        chances = {gauge.value(at): scale.over(range(at, at + 1)) for at in scale.places}
        table = outcome_table(scale.text, {value: chances[value] for value in in_order(chances)})
        return [groups.grouping(layout), *table]
    if isinstance(gauge, SumGauge) and len(gauge.columns) > 1 and gauge.states([]) > MOST_ACROSS:
        return _of_a_total(layout, gauge)
    return []


def _of_a_count(scale: scales.Counts) -> list[Step]:
    layout, draw, term = scale.layout, scale.draw, scale.term()
    text = say(
        "scales.one_binomial" if draw.replace else "scales.one_choice",
        name=scale.name,
        letter=scale.letter,
    )
    steps = [groups.grouping(layout, draw.replace), Step(text, term, name=f"P(X = {scale.letter})")]
    if len(scale.places) <= MOST_ACROSS // 2 and not draw.is_symbolic:
        values = {at: term.doit().subs(scale.letter, at) for at in scale.places}
        cases = outcome_cases(
            {at: chance(p, term.has(InDecimals)) for at, p in values.items()}, True
        )
        steps.append(Step(say("scales.each_value", letter=scale.letter), cases=cases))
    mean = times([draw.size, groups.one_draw(draw, scale.copies[0])])
    text = say("scales.np" if draw.replace else "scales.share_of_draws", name=scale.name)
    return [*steps, Step(text, mean, is_chance=False, name="E(X) = np")]


def _of_a_total(layout: Layout, gauge: SumGauge) -> list[Step]:
    """Means add up, whether or not the cards are put back."""
    draw, size = layout.draw, len(gauge.columns)
    worths = [(number_as_typed(gauge.seen[g.cards[0]]), g.copies) for g in layout.groups]
    if draw.is_spinner:
        one = plus(times([worth, groups.one_draw(draw, n)]) for worth, n in worths)
    else:
        terms = (worth if n == 1 else times([chance(n, False), worth]) for worth, n in worths)
        one = over(plus(terms), chance(draw.deck_size, False))
    mean = times([size, carried(one)])
    return [
        groups.grouping(layout),
        Step(say("scales.mean_of_one", one=draw.noun.one()), one, is_chance=False),
        Step(say("scales.means_add", count=size), mean, is_chance=False, name="E(X)"),
    ]
