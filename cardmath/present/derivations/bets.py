"""The derivation of a game's fair price and mean gain."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction

from cardmath.arguments import is_symbolic
from cardmath.chance.decks.layout import Layout
from cardmath.chance.events.expressions import as_expression
from cardmath.chance.naming import as_decimal, label
from cardmath.chance.problems.sources import Source
from cardmath.chance.questions.question import Outcomes
from cardmath.chance.values import Formula, Outcome
from cardmath.language import listed, say
from cardmath.present.derivations.draws import groups
from cardmath.present.derivations.draws.listing import listed_deals
from cardmath.present.derivations.draws.names import deal_name
from cardmath.present.derivations.trees import branch_chance
from cardmath.present.worked.formulas import carried, chance, minus, over, plus, times
from cardmath.present.worked.steps import MOST_DOWN, Cases, Step
from cardmath.present.worked.story_tree import outcome_branch
from cardmath.present.worked.tree import Branch

MOST_NAMED, MOST_HANDS_NAMED = 6, 2
Prize = Callable[[Outcome], Fraction]
Row = tuple[str, Formula]  # what wins a prize, and the chance of that


def derive(source: Source, prize: Prize, price: Fraction) -> list[Step]:
    winners = defaultdict(list)
    for outcome in source.chances:
        winners[prize(outcome)].append(outcome)
    amounts = sorted(winners, key=lambda amount: (0, 0) if is_symbolic(amount) else (1, -amount))
    rest = Fraction() if 0 in winners else max(reversed(amounts), key=lambda x: len(winners[x]))
    is_one_card = source.question is None
    is_lumped = len(amounts) > 1 and len(winners[rest]) > (MOST_NAMED if is_one_card else 1)
    is_lumped = is_lumped and (rest == 0 or len(amounts) <= MOST_DOWN)
    hands = _of_hands(source, prize)
    rows = {
        amount: hands.get(amount) or _of_outcomes(source, winners[amount], len(amounts))
        for amount in amounts
        if amount != rest or not is_lumped
    }
    if is_lumped:
        rows[rest] = say("bets.anything_else"), minus(1, plus(carried(p) for _, p in rows.values()))
    header = (say("show.outcome"), say("show.chance"), say("bet.prize"))
    table = Cases(header, [(*row, _amount(amount)) for amount, row in rows.items()])
    mean = plus(
        times([_amount(amount), share if is_one_card and not is_lumped else carried(share)])
        for amount, (_, share) in rows.items()
        if amount != 0 or not is_lumped
    )
    steps = [
        Step(say("bet.table"), cases=table.shortened()),
        Step(say("bet.fair_price"), mean, is_chance=False),
    ]
    if price == 0:
        return steps
    gain, text = minus(carried(mean), _amount(price)), say("bet.gain")
    if not (value := gain.doit()).free_symbols:
        text += " " + say("bet.fair" if value == 0 else "bet.good" if value > 0 else "bet.bad")
    return [*steps, Step(text, gain, is_chance=False)]


def _amount(amount: Fraction) -> Formula:
    return chance(amount, bool(as_decimal(amount, 2)))


def _of_hands(source: Source, prize: Prize) -> dict[Outcome, Row]:
    """For a bet on whole hands, unless they are too many to look at."""
    if source.spec is None or source.question is None:
        return {}
    asked = as_expression(lambda *hands: prize(hands if hands[1:] else hands[0]))
    layout, outcomes = listed_deals(Layout(source.spec, [asked]))
    winners = defaultdict(list)
    for deal, (amount,) in outcomes.items():
        winners[amount].append(deal)
    return {amount: _of_deals(layout, deals) for amount, deals in winners.items()}


def _of_deals(layout: Layout, deals: Sequence[groups.Deal]) -> Row:
    by_chances = layout.draw.is_spinner
    weigh = groups.chance_with_replacement if by_chances else groups.ways
    total = groups.alike_added([weigh(layout, deal) for deal in deals])
    names = [deal_name(layout, deal) for deal in deals[:MOST_HANDS_NAMED]]
    if len(deals) > len(names):
        names.append(say("show.more", count=len(deals) - len(names)))
    total = carried(total) if total.is_Add and len(total.args) > 3 else total
    return "; ".join(names), total if by_chances else over(total, groups.all_ways(layout))


def _of_outcomes(source: Source, outcomes: list[Outcome], prizes: int) -> Row:
    question, branches = source.question, [outcome_branch(each, source) for each in outcomes]
    names = listed(map(label, outcomes), MOST_HANDS_NAMED if source.gives_hands else MOST_NAMED)
    share = chance(sum(each.chance for each in branches), branches[0].in_decimals)
    if not any(each.is_reduced for each in branches):
        share = branch_chance(Branch("", sum(each.ways for each in branches), branches[0].out_of))
    elif question is not None and source.spec is None and prizes <= MOST_DOWN:
        if isinstance(question, Outcomes):
            share = question.chance(lambda outcome: outcome in outcomes).explain().formula
        elif len(outcomes) == 1:
            yes = question.explain().formula
            share = yes if outcomes[0] else minus(1, carried(yes))
    return names, share
