"""Where the cases are too many to name, the ways are gathered by what the event measures."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from operator import itemgetter

from cardmath.chance import naming
from cardmath.chance.answers.distribution import in_order
from cardmath.chance.decks import counting
from cardmath.chance.decks.calculating import calculation_for
from cardmath.chance.decks.layout import Layout
from cardmath.chance.events.expressions import measured
from cardmath.chance.values import Count, Formula, Outcome
from cardmath.language import say
from cardmath.present.derivations.draws import groups
from cardmath.present.worked.formulas import Known, chance, minus, over, plus
from cardmath.present.worked.steps import MOST_ACROSS, MOST_DOWN, Cases, Step
from cardmath.time_limit import INSTANT_WORK


def ways_that_fit(layout: Layout, part: int) -> int:
    counted = counting.count_ways(layout)
    return sum(compress(counted.values(), map(itemgetter(part), counted)))


def with_value(formula: Formula, layout: Layout, part: int) -> Formula:
    """A formula that is too long to work through takes its value from the exact answer."""
    return Known(
        formula, calculation_for(layout.draw, [layout.expressions[part]], None).exact()[True]
    )


def by_measures(layout: Layout, part: int) -> Step:
    event = layout.expressions[part]
    measures = [measured(leaf) for leaf in event.leaves]
    # With all the layout's own expressions, its ways are out of the same whole.
    fine = Layout(layout.draw, [*measures, event, *layout.expressions])
    has_no_room = len(measures) > 1 and len(layout.expressions) > 1  # the condition takes steps too
    if has_no_room or layout.has_function or counting.work(fine) > INSTANT_WORK:
        return summed(layout, [], [([], ways_that_fit(layout, part))])
    ways: Counter[tuple[Outcome, ...]] = Counter()
    for outcome, count in counting.count_ways(fine).items():
        ways[outcome[: len(measures) + 1]] += count
    names = list(map(str, measures))
    hits, misses = (
        [([*map(naming.label, key[:-1])], ways[key]) for key in in_order(ways) if key[-1] == holds]
        for holds in (True, False)
    )
    if len(hits) > MOST_ACROSS >= len(misses) > 0:
        step = summed(layout, names, misses)
        return Step(say("steps.gathered_misses"), minus(1, step.formula), step.cases)
    return summed(layout, names, hits)


def summed(layout: Layout, header: Sequence[str], rows: Sequence[tuple[list[str], Count]]) -> Step:
    """Each row is the words for a case, and its number of ways."""
    by_chances = layout.draw.is_spinner
    is_shown = 1 < len(rows) <= (MOST_ACROSS if len(header) == 1 else MOST_DOWN)
    counts = [ways for _, ways in rows] if is_shown else [sum(ways for _, ways in rows)]
    terms = [groups.share(layout, n) if by_chances else chance(n, False) for n in counts]
    formula = plus(terms) if by_chances else over(plus(terms), groups.all_ways(layout))
    if not is_shown:
        key = "steps.counted_chances" if by_chances else "steps.counted"
        return Step(say("steps.count_none" if counts == [0] else key), formula)
    lines = [(*words, term) for (words, _), term in zip(rows, terms, strict=True)]
    cases = Cases((*header, say("show.chance" if by_chances else "steps.ways")), lines)
    text = say("steps.chance_hits" if by_chances else "steps.gathered")
    return Step(text, formula, cases.turned() if len(header) == 1 else cases)
