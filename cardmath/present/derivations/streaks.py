"""The derivation for a streak in a draw that is too long to list: a recurrence."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from itertools import islice

import sympy

from cardmath.chance.answers.exact_numbers import as_exact, tidy
from cardmath.chance.decks import in_order
from cardmath.chance.decks.layout import Layout
from cardmath.chance.questions.calculation import Methods
from cardmath.chance.values import Formula
from cardmath.language import say
from cardmath.present.worked.formulas import chance, minus, named, power, times
from cardmath.present.worked.notation import TEXT, write
from cardmath.present.worked.steps import Cases, Step
from cardmath.time_limit import MOST_WORK

FIRST_FEW, LONGEST_LISTED = 3, 4


def offers(layout: Layout) -> Methods:
    """For the chance of a run of some length, or of none. `layout` holds just that event."""
    odds = len(layout.expressions) == 1 and in_order.run_odds(layout.in_ring)
    if not odds or layout.draw.size <= LONGEST_LISTED or in_order.work(layout) > MOST_WORK:
        return {}
    stretches = in_order.stretches(layout, odds[2])
    if len(stretches) != 2:
        return {}
    return {
        "counting": partial(_by_recurrence, layout, stretches[0][1] + 1, bool(stretches[1][0][0]))
    }


def _by_recurrence(layout: Layout, length: int, is_run_wanted: bool) -> list[Step]:
    """a(n) is the chance of no run of `length` in n cards."""
    draw = layout.draw
    good, bad, free = in_order.run_odds(layout.in_ring) or (0, 0, 0)
    size, run, cards = layout.as_usual(good + bad), length - free, draw.size - free

    def share(ways: object, drawn: int = 1) -> Formula:
        return chance(tidy(as_exact(layout.as_usual(ways)) / size**drawn), draw.in_decimals)

    spoiled = times([share(bad), power(share(good), run), sympy.Symbol(f"a(n − {run + 1})")])
    words = {"plural": draw.noun.plural, "single": draw.noun.single, "length": length}
    rule = say(
        "streak.rule_alike" if free else "streak.rule",
        **words,
        repeats=run,
        chance=write(share(good), TEXT),
    )
    values = enumerate(in_order.without_a_run(run, good, bad, cards))
    first = list(islice(values, run, run + FIRST_FEW))
    shares = [(n, share(ways, n)) for n, ways in [*first, *deque(values, 1)]]
    none = shares[-1][1] if layout.is_symbolic else named(f"a({cards})", shares[-1][1].doit())
    rows: list[Sequence[object]] = [*shares]
    if cards > run + FIRST_FEW:
        rows.insert(-1, ("…", ""))
    return [
        Step(rule, sympy.Symbol("a(n)"), equals=minus(sympy.Symbol("a(n − 1)"), spoiled)),
        Step(say("streak.first_values", length=run), cases=Cases(("n", "a(n)"), rows)),
        Step(say("streak.from_the_rule"), minus(1, none) if is_run_wanted else none),
    ]
