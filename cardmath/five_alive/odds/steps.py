"""The derivations of 5 Alive's counting odds. Importing this loads sympy."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

import sympy

from cardmath.chance import Deck, Estimate, count
from cardmath.chance.naming import label
from cardmath.five_alive.odds.counting import AllAmong, Counting
from cardmath.five_alive.rules.actions import Action
from cardmath.five_alive.rules.cards import Card, in_order
from cardmath.language import Text, say
from cardmath.present import numerals
from cardmath.present.derivations.outcomes import certain
from cardmath.present.worked.formulas import Formula, choose, number, over, plus, rounded, times
from cardmath.present.worked.steps import Cases, Step

_UNSEEN, _UNPLAYABLE, _HELD = sympy.symbols("N U n")
IN_SYMBOLS = over(choose(_UNPLAYABLE, _HELD), choose(_UNSEEN, _HELD))

Pool = tuple[Counter[Card], int]  # some unseen cards, and how many of them the hand has


def all_among(beliefs: Counting, question: AllAmong) -> list[Step]:
    if not question.cards:
        return [certain(str(question.why), False)]
    steps = [Step(str(question.why))]
    from_stock, reshuffled, from_discards = beliefs.drawing(question)
    if question.draws:
        steps.append(Step(say("five_alive.steps.draws", count=from_stock + from_discards)))
    fresh = [(reshuffled, from_discards)] if from_discards else []
    pools = _plain_pools(beliefs, question.seat, from_stock)
    if pools is None:
        return [*steps, _card_by_card(beliefs, question, from_stock, fresh)]
    if len(pools + fresh) > 1:
        return [*steps, _several_pools(pools + fresh, question)]
    return steps + _one_pool(*pools[0], question)


def _plain_pools(beliefs: Counting, seat: int, draws: int) -> list[Pool] | None:
    """The pools that a hand comes from, unless redeals and reshuffles have left that in doubt."""
    known = beliefs.knowledge
    cases = known.bags.pooled(beliefs.cases(), [known.holdings[seat]])
    found = []
    for counts in cases:
        held = Counter({known.stock: draws})
        for cell in known.holdings[seat]:
            held[known.bags.holds[cell]] += counts[cell]  # type: ignore[index]
        pools = [
            (Counter({known.bags.holds[cell]: counts[cell] for cell in bag if counts[cell]}), n)
            for bag, n in (+held).items()
        ]
        found.append(pools)
    is_plain = all(isinstance(holds, Card) for cards, _ in found[0] for holds in cards)
    if known.bags.mixes or not is_plain or any(pools != found[0] for pools in found):
        return None
    return found[0]  # type: ignore[return-value]


def _one_pool(cards: Counter[Card], held: int, question: AllAmong) -> list[Step]:
    among = in_order(card for card in question.cards if cards[card])
    bad, size = sum(cards[card] for card in among), cards.total()
    numbers = {"size": size, "bad": bad, "held": held}
    if len(among) > len(cards) / 2:
        steps = [Step(say("five_alive.steps.unseen_but", **numbers, good=size - bad))]
    else:
        copies = [(say("show.copies"), *(cards[card] for card in among))]
        cases = Cases((say("five_alive.card_heading"), *among), copies) if among else None
        steps = [Step(say("five_alive.steps.unseen", **numbers), cases=cases)]
    if held > bad:
        return [*steps, certain(say("five_alive.steps.too_few", **numbers), False)]
    no_use = say("five_alive.steps.no_use")
    deck = Deck({no_use: bad, say("five_alive.steps.saves"): size - bad})
    trees = [step for step in deck.draw(held).chance(count(no_use) == held).explain() if step.tree]
    chain = times(over(bad - gone, size - gone) for gone in range(held))
    return [
        *steps,
        *(trees if trees and held <= 3 else [Step(say("five_alive.steps.chain"), chain)]),
        Step(say("five_alive.steps.symbols"), IN_SYMBOLS),
        Step(say("five_alive.steps.numbers", **numbers), _all_of(cards, held, question)),
    ]


def _all_of(cards: Counter[Card], held: int, question: AllAmong) -> Formula:
    bad = sum(cards[card] for card in question.cards)
    return over(choose(bad, held), choose(cards.total(), held))


def _several_pools(pools: list[Pool], question: AllAmong) -> Step:
    header = (say("game.unseen"), say("five_alive.steps.no_use"), say("five_alive.steps.held"))
    rows = [(cards.total(), sum(cards[c] for c in question.cards), n) for cards, n in pools]
    product = times(_all_of(cards, held, question) for cards, held in pools)
    return Step(say("five_alive.steps.pools"), product, Cases(header, rows))


def _card_by_card(beliefs: Counting, question: AllAmong, draws: int, fresh: list[Pool]) -> Step:
    chances = beliefs.chain(question.seat, question.cards, draws)
    rows = [(place, numerals.percent(chance)) for place, chance in enumerate(chances, 1)]
    header = (say("five_alive.card_heading"), say("five_alive.steps.given_earlier"))
    product = times([*chances, *(_all_of(cards, held, question) for cards, held in fresh)])
    return Step(
        say("five_alive.steps.mixed", cases=len(beliefs.cases())), product, Cases(header, rows)
    )


def settled(why: Text, goes_bust: bool) -> list[Step]:
    return [certain(str(why), goes_bust)]


def by_their_reply(replies: Mapping[Action, tuple[Fraction, Fraction]]) -> list[Step]:
    risky = {move: (chance, bust / chance) for move, (chance, bust) in replies.items() if bust}
    first = Step(say("five_alive.steps.any_card"))
    if not risky:
        return [first, certain(say("five_alive.steps.no_risky_reply"), False)]
    header = [say(f"five_alive.steps.{name}") for name in ("reply", "of_reply", "then_bust")]
    rows = [(label(move), *map(number, pair)) for move, pair in risky.items()]
    return [
        first,
        Step(say("five_alive.steps.risky_replies"), cases=Cases(header, rows)),
        Step(say("five_alive.steps.add_replies"), plus(times(pair) for pair in risky.values())),
    ]


def played_on(how_they_play: str, estimate: Estimate) -> list[Step]:
    text = say("five_alive.steps.played_on", trials=f"{estimate.trials:,}", estimate=estimate)
    return [Step(say(f"five_alive.steps.{how_they_play}")), Step(text, rounded(estimate.value))]
