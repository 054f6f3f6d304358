"""The derivations of Cambio's counting odds. Importing this loads sympy."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction

from cardmath.cambio.odds.counting import Counting
from cardmath.cambio.odds.knowledge import Trace
from cardmath.cambio.odds.last_turns import ByDraw
from cardmath.cambio.odds.showdown import MOST_WORK
from cardmath.cambio.rules.cards import EXAMPLES, KINDS, Card
from cardmath.chance import Deck, Distribution, count
from cardmath.chance.decks.draw import Draw
from cardmath.errors import NoExactAnswerError
from cardmath.language import listed, say
from cardmath.present import numerals
from cardmath.present.derivations.outcomes import certain, outcome_table
from cardmath.present.worked.formulas import Formula, choose, minus, number, over, plus, times
from cardmath.present.worked.steps import Cases, Step
from cardmath.time_limit import work_limit

BY_SUM_WORK = work_limit(3e7)
Hands = Sequence[Sequence[Trace]]


def worth(
    beliefs: Counting,
    traces: Sequence[Trace],
    less: int | None,
    draws: Sequence[Draw],
    sums: Distribution,
) -> list[Step]:
    known = [beliefs.rules.value(trace.card) for trace in traces if trace.card]
    steps, terms = [], [number(sum(known))] if known else []
    if known:
        steps.append(Step(say("cambio.steps.known"), plus(known), is_chance=False))
    for draw in draws:
        copies = draw.deck.counts
        mean = over(plus(times([n, value]) for value, n in copies.items()), len(draw.deck))
        cases = Cases(
            (say("cambio.steps.worth"), *copies), [(say("show.copies"), *copies.values())]
        )
        text = say("cambio.steps.unseen_mean", size=len(draw.deck))
        steps.append(Step(text, mean, cases, is_chance=False))
        terms.append(times([draw.size, mean.doit()] if draw.size > 1 else [mean.doit()]))
    if sum(draw.size for draw in draws) > 1:
        deals = times(choose(len(draw.deck), draw.size) for draw in draws)
        chances = {total: over(p * int(deals.doit()), deals.doit()) for total, p in sums.items()}
        steps.append(Step(say("steps.all_hands"), deals))
        steps.append(outcome_table(say("steps.each_outcome"), chances)[0])
    if less is not None:
        gain = minus(plus(terms), less)
        return [*steps, Step(say("cambio.steps.gain", worth=less), gain, is_chance=False)]
    return [*steps, Step(say("cambio.steps.means_add"), plus(terms), is_chance=False)]


def worth_event(draw: Draw, known: int, holds: Callable[[int], bool], name: object) -> list[Step]:
    passing = [total for total in draw.total().exact() if holds(total + known)]
    text = say("cambio.steps.needed", known=known, event=name, sums=listed(passing) or "∅")
    return [Step(text), *draw.total().chance(lambda total: holds(total + known)).explain()]


def stick(cards: Counter[Card], top: Card) -> list[Step]:
    matching = sum(card.rank == top.rank for card in cards.elements())
    if cards.total() == 1:
        return [certain(say("cambio.steps.stick_known", card=next(cards.elements())), matching)]
    text = say("cambio.steps.stick", size=cards.total(), matching=matching, rank=top.rank)
    return [Step(text), *_one_card(say("cambio.steps.match"), matching, cards.total())]


def draw_improves(beliefs: Counting, cards: Counter[Card], worst: Fraction) -> list[Step]:
    lower = sum(beliefs.rules.value(card) < worst for card in cards.elements())
    return [
        Step(say("cambio.steps.worst"), number(worst), is_chance=False),
        Step(say("cambio.steps.lower", size=cards.total(), lower=lower)),
        *_one_card(say("cambio.steps.better"), lower, cards.total()),
    ]


def _one_card(name: str, hits: int, size: int) -> list[Step]:
    deck = Deck({name: hits, say("steps.other"): size - hits})
    return list(deck.draw(1).chance(count(name) == 1).explain())[1:]


def call(beliefs: Counting, hands: Hands) -> list[Step]:
    """Arrives at the chance to win."""
    showdown = beliefs.showdown(hands)
    if showdown.work > MOST_WORK:
        raise NoExactAnswerError(say("draw.too_much_work"))
    steps = [_holdings(beliefs, hands), Step(say("steps.all_deals"), _all_deals(beliefs, hands))]
    by_sum = beliefs.showdown(hands, by_my_sum=True)
    if any(trace.card is None for trace in hands[0]) and by_sum.work <= BY_SUM_WORK:
        step, win, tie = _by_my_sum(by_sum.count(), showdown.all_ways)
    elif len(hands) == 2 and all(trace.card for trace in hands[0]):
        step, win, tie = _by_their_sum(beliefs, hands, showdown.all_ways)
    else:
        step, win, tie = _one_by_one(beliefs, hands)
    return [*steps, step, *_outcomes(beliefs, win, tie)]


def call_with_last_turns(beliefs: Counting, by_draw: ByDraw) -> list[Step]:
    """Arrives at the chance to win."""
    draws = {kind: sum(chances.values()) for kind, chances in by_draw.items()}
    given = {sign: [by_draw[kind][sign] / draws[kind] for kind in draws] for sign in (1, 0)}
    names = [
        say(f"cambio.kind.{KINDS[kind]}") if EXAMPLES[kind].rank in ("K", "joker") else KINDS[kind]
        for kind in draws
    ]
    columns = (map(number, column) for column in (draws.values(), given[1], given[0]))
    header = [
        say(f"cambio.steps.{name}") for name in ("they_draw", "of_draw", "then_win", "then_tie")
    ]
    cases = Cases(header, list(zip(names, *columns, strict=True)))
    win, tie = (
        plus([times([p, q]) for p, q in zip(draws.values(), given[sign], strict=True) if q] or [0])
        for sign in (1, 0)
    )
    return [
        _holdings(beliefs, beliefs.hands_from_mine()),
        Step(say("cambio.steps.last_turns")),
        Step(say("cambio.steps.by_their_draw"), cases=cases),
        *_outcomes(beliefs, win, tie),
    ]


def _outcomes(beliefs: Counting, win: Formula, tie: Formula) -> list[Step]:
    if beliefs.tie_loses:
        rest = [Step(say("cambio.steps.tie_loses"), minus(1, win.doit()))]
    else:
        lose = minus(1, plus([win.doit(), tie.doit()]))
        rest = [Step(say("cambio.steps.tie"), tie), Step(say("cambio.steps.lose"), lose)]
    return [*rest, Step(say("cambio.steps.win"), win)]


def _holdings(beliefs: Counting, hands: Hands) -> Step:
    holdings = [beliefs.holding(hand) for hand in hands]
    names = [say("game.me"), *(_opponent(beliefs, n) for n in range(1, len(hands)))]
    rows = [(n, h.known, sum(h.unseen)) for n, h in zip(names, holdings, strict=True)]
    header = ("", say("cambio.steps.known_sum"), say("game.unseen"))
    sizes = " + ".join(str(pool.total()) for pool in beliefs.knowledge.pools if pool.total())
    return Step(say("cambio.steps.holdings", size=sizes or 0), cases=Cases(header, rows))


def _opponent(beliefs: Counting, distance: int) -> str:
    return say("game.seat", seat=(beliefs.seat + distance) % len(beliefs.knowledge.hands))


def _all_deals(beliefs: Counting, hands: Hands) -> Formula:
    left, factors = [pool.total() for pool in beliefs.knowledge.pools], []
    for hand in hands:
        for pool, cards in enumerate(beliefs.holding(hand).unseen):
            if cards > 0:
                factors.append(choose(left[pool], cards))
            left[pool] -= cards
    return times(factors)


def _by_my_sum(ways: Counter[tuple[int, str]], deals: int) -> tuple[Step, Formula, Formula]:
    sums = sorted({total for total, _ in ways})
    rows = [(total, ways[total, "win"], ways[total, "tie"]) for total in sums]
    header = (say("cambio.steps.my_sum"), say("cambio.steps.wins"), say("cambio.steps.ties"))
    win, tie = (over(plus(row[column] for row in rows), deals) for column in (1, 2))
    return Step(say("cambio.steps.by_my_sum"), cases=Cases(header, rows)), win, tie


def _by_their_sum(beliefs: Counting, hands: Hands, deals: int) -> tuple[Step, Formula, Formula]:
    mine = beliefs.holding(hands[0]).known
    theirs = beliefs.sum_chances(hands[1])
    low = {total: int(chance * deals) for total, chance in theirs.items() if total <= mine}
    rows = [*low.items(), (f"> {mine}", deals - sum(low.values()))]
    cases = Cases((say("cambio.steps.their_sum"), say("steps.ways")), rows)
    step = Step(say("cambio.steps.by_their_sum", mine=mine), cases=cases)
    return step, minus(1, over(plus(low.values()), deals)), over(low.get(mine, 0), deals)


def _one_by_one(beliefs: Counting, hands: Hands) -> tuple[Step, Formula, Formula]:
    """The chain rule: beat the first opponent, then the second given that, and so on."""
    rows, factors, so_far = [], [], Fraction(1)
    for end in range(2, len(hands) + 1):
        showdown = beliefs.showdown(hands[:end])
        ways = showdown.count()
        beats_all = Fraction(ways[0, "win"], showdown.all_ways)
        if so_far:
            factors.append(beats_all / so_far)
            counted = over(ways[0, "win"], showdown.all_ways)
            rows.append((_opponent(beliefs, end - 1), counted, numerals.percent(factors[-1])))
        so_far = beats_all
    header = ("", say("cambio.steps.beats_so_far"), say("cambio.steps.beats_given"))
    step = Step(say("cambio.steps.one_by_one"), cases=Cases(header, rows))
    return step, times(factors), over(ways[0, "tie"], showdown.all_ways)
