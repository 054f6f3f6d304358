"""Derivations that use the symmetry between kinds: birthdays, a full set, and poker's patterns."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from cardmath.chance.decks import symmetry
from cardmath.chance.decks.layout import Layout
from cardmath.chance.events.gauges import AlikeGauge
from cardmath.chance.values import Formula
from cardmath.errors import NoExactAnswerError
from cardmath.language import say
from cardmath.present.derivations.draws import groups
from cardmath.present.derivations.draws.cases import MOST_IN_FULL
from cardmath.present.derivations.draws.gathering import summed
from cardmath.present.worked.formulas import (
    carried,
    chance,
    choose,
    factorial,
    minus,
    over,
    plus,
    power,
    times,
)
from cardmath.present.worked.steps import Cases, Step
from cardmath.time_limit import MOST_WORK

MOST_IN_PATTERNS = 8
Pattern = tuple[int, ...]  # how many there are of each kind that came up, the most first


def offers(layout: Layout) -> dict[str, Callable[[], list[Step]]]:
    found: dict[str, Callable[[], list[Step]]] = {}
    size, kinds = layout.draw.size, len(layout.groups)
    is_one_reading = len(symmetry.readings(layout)) == 1
    runs = list(symmetry.runs(layout)) if is_one_reading else []
    if len(runs) == 2:
        counts_kinds = symmetry.readings(layout) == {False}
        edge = runs[1] if counts_kinds else runs[0]
        if edge.low == edge.high == (size if counts_kinds else 1):
            method = "counting" if edge.outcome[0] else "complement"
            found[method] = partial(_all_different, layout, bool(edge.outcome[0]))
        elif counts_kinds and edge.low == kinds:
            found["complement"] = partial(_full_set, layout, bool(edge.outcome[0]))
    if size <= MOST_IN_PATTERNS:
        found.setdefault("counting", partial(_by_patterns, layout))
    elif is_one_reading:
        found.setdefault("counting", partial(_by_runs, layout, runs))
    return found


def _alike(layout: Layout) -> Step:
    return Step(say("repeats.alike", kinds=len(layout.groups)))


def _all_different(layout: Layout, is_asked: bool) -> list[Step]:
    draw, copies = layout.draw, layout.groups[0].copies
    chain = times(
        over(*(chance(draw.deck_size - gone * n, False) for n in (copies, int(not draw.replace))))
        for gone in range(draw.size)
    )
    key = "repeats.all_different" if is_asked else "repeats.opposite"
    steps = [_alike(layout), Step(say(key, single=draw.noun.single), chain)]
    return steps if is_asked else [*steps, Step(say("steps.one_less"), minus(1, chain))]


def _full_set(layout: Layout, is_asked: bool) -> list[Step]:
    draw, kinds, copies = layout.draw, len(layout.groups), layout.groups[0].copies

    def lacking(missing: int) -> Formula:
        if draw.replace:
            return power(over(kinds - missing, kinds), draw.size)
        return over(choose((kinds - missing) * copies, draw.size), groups.all_ways(layout))

    most = kinds - 1 if draw.replace else (draw.deck_size - draw.size) // copies
    terms = [times([groups.picks(kinds, n), lacking(n)]) for n in range(1, most + 1)]
    some_missing = plus(term if n % 2 else times([-1, term]) for n, term in enumerate(terms, 1))
    steps = [
        _alike(layout),
        Step(say("repeats.one_missing"), lacking(1)),
        Step(say("repeats.any_missing"), some_missing),
    ]
    return steps + [Step(say("steps.one_less"), minus(1, carried(some_missing)))] * is_asked


def _patterns(cards: int, largest: int, kinds: int) -> Iterator[Pattern]:
    if not cards:
        yield ()
    for first in range(min(cards, largest) if kinds else 0, 0, -1):
        for rest in _patterns(cards - first, first, kinds - 1):
            yield (first, *rest)


def _ways(layout: Layout, pattern: Pattern) -> Formula:
    """Choose the kinds, and then the cards of each kind or, with replacement, their order."""
    left, copies, factors = len(layout.groups), layout.groups[0].copies, []
    for cards, kinds in Counter(pattern).items():
        factors.append(groups.picks(left, kinds))
        if not layout.draw.replace:
            factors.append(power(groups.picks(copies, cards), kinds))
        left -= kinds
    if layout.draw.replace:
        repeated = [factorial(cards) for cards in pattern if cards > 1]
        orders = factorial(layout.draw.size)
        factors += [over(orders, times(repeated)) if repeated else orders] * (len(pattern) > 1)
        factors += [power(chance(copies, False), layout.draw.size)] * (copies != 1)
    return times(factors)


def _by_patterns(layout: Layout) -> list[Step]:
    def fits(pattern: Pattern) -> bool:
        gauges = (gauge for gauge in layout.gauges if isinstance(gauge, AlikeGauge))
        return bool(layout.outcome([pattern[0] if g.largest else len(pattern) for g in gauges])[0])

    most = layout.most_in_a_part(layout.groups[0].copies)
    patterns = filter(fits, _patterns(layout.draw.size, most, len(layout.groups)))
    rows = [(" + ".join(map(str, pattern)), _ways(layout, pattern)) for pattern in patterns]
    terms = (ways if len(rows) < MOST_IN_FULL else ways.doit() for _, ways in rows)
    cases = Cases((say("repeats.pattern"), say("steps.ways")), rows).shortened() if rows else None
    key = "repeats.patterns_in_order" if layout.draw.replace else "repeats.patterns"
    share = over(plus(terms), groups.all_ways(layout))
    last = Step(say(key if rows else "steps.count_none"), share, cases)
    return [_alike(layout), groups.all_ways_step(layout), last]


def _by_runs(layout: Layout, runs: list[symmetry.Run]) -> list[Step]:
    if len(runs) == 1:
        key = "repeats.certain" if runs[0].outcome[0] else "steps.count_none"
        return [_alike(layout), Step(say(key), plus([1 if runs[0].outcome[0] else 0]))]
    if symmetry.work(layout) > MOST_WORK:
        raise NoExactAnswerError(say("draw.too_much_work"))
    rows = [
        ([str(run.low) + f"–{run.high}" * (run.high > run.low)], ways)
        for run, ways in symmetry.ways_by_run(layout).items()
        if run.outcome[0]
    ]
    last = summed(layout, [str(layout.leaves[0].name)], rows)
    return [_alike(layout), groups.all_ways_step(layout), last]
