"""The derivation of a game's fair price and mean gain."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from cardmath.chance.naming import as_decimal, label
from cardmath.chance.problems.sources import Source
from cardmath.language import listed, say
from cardmath.present.derivations.trees import branch_chance
from cardmath.present.worked.formulas import Formula, carried, chance, minus, plus, times
from cardmath.present.worked.steps import Cases, Step
from cardmath.present.worked.story_tree import outcome_branch
from cardmath.present.worked.tree import Branch

MOST_NAMED = 6


def derive(source: Source, prize: Callable[[Any], Fraction], price: Fraction) -> list[Step]:
    by_prize = defaultdict(list)
    for outcome in source.chances:
        by_prize[prize(outcome)].append(outcome)
    rows = [
        (listed(map(label, outcomes), MOST_NAMED), _chance_of(outcomes, source), _amount(amount))
        for amount, outcomes in sorted(by_prize.items(), key=lambda pair: -pair[0])
    ]
    header = (say("show.outcome"), say("show.chance"), say("bet.prize"))
    mean = plus(times([amount, share]) for _, share, amount in rows)
    steps = [
        Step(say("bet.table"), cases=Cases(header, rows)),
        Step(say("bet.fair_price"), mean, is_chance=False),
    ]
    if not price:
        return steps
    gain = minus(carried(mean), _amount(price))
    verdict = "bet.fair" if gain.doit() == 0 else "bet.good" if gain.doit() > 0 else "bet.bad"
    return [*steps, Step(f"{say('bet.gain')} {say(verdict)}", gain, is_chance=False)]


def _amount(amount: Fraction) -> Formula:
    return chance(amount, bool(as_decimal(amount, 2)))


def _chance_of(outcomes: list[Any], source: Source) -> Formula:
    branches = [outcome_branch(outcome, source) for outcome in outcomes]
    if any(each.is_reduced for each in branches):
        return chance(sum((each.chance for each in branches), Fraction()), branches[0].in_decimals)
    return branch_chance(Branch("", sum(each.ways for each in branches), branches[0].out_of))
