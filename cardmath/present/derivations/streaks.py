"""The derivations for a streak in a draw that is too long to list."""

from collections import deque
from collections.abc import Sequence
from itertools import islice

import sympy

from cardmath.chance.answers.exact_numbers import as_exact, tidy
from cardmath.chance.decks import counting, in_order
from cardmath.chance.decks.calculating import calculation_for
from cardmath.chance.decks.layout import Layout
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import Event, Expression
from cardmath.language import say
from cardmath.present.derivations.outcomes import outcome_table, two_way_step
from cardmath.present.worked.formulas import Formula, chance, minus, named, over, power, times
from cardmath.present.worked.notation import TEXT, write
from cardmath.present.worked.steps import Cases, Step

FIRST_FEW = 3


def derive(draw: DrawSpec, asked: Sequence[Expression], given: Event | None) -> list[Step]:
    exact = calculation_for(draw, asked, given).exact()
    layout = Layout(draw, asked if given is None else [*asked, given])
    how = say("streak.by_states", plural=draw.noun.plural)
    chances = {outcome: chance(each, draw.in_decimals) for outcome, each in exact.items()}
    if len(asked) > 1:
        return [Step(how), two_way_step(chances, asked)]
    if not isinstance(asked[0], Event):
        return [Step(how), *outcome_table(say("steps.each_outcome"), chances)]
    if given is None and (odds := in_order.run_odds(layout.in_ring)):
        stretches = in_order.stretches(layout, odds[2])
        if len(stretches) == 2:
            return _by_recurrence(layout, stretches[0][1] + 1, is_run_wanted=stretches[1][0][0])
    ways = {x: n for x, n in counting.count_ways(layout).items() if given is None or x[-1]}
    fitting = sum(n for outcome, n in ways.items() if outcome[0])
    sides = (chance(tidy(n), False) for n in (fitting, sum(ways.values())))
    return [Step(how), Step(say("streak.gather"), over(*sides))]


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
    rows: list[tuple[object, Formula]] = [
        (n, share(ways, n)) for n, ways in [*first, *deque(values, 1)]
    ]
    none = named(f"a({cards})", rows[-1][1].doit())
    if cards > run + FIRST_FEW:
        rows.insert(-1, ("…", ""))
    return [
        Step(rule, sympy.Symbol("a(n)"), equals=minus(sympy.Symbol("a(n − 1)"), spoiled)),
        Step(say("streak.first_values", length=run), cases=Cases(("n", "a(n)"), rows)),
        Step(say("streak.from_the_rule"), minus(1, none) if is_run_wanted else none),
    ]
