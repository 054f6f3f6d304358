"""Exact answers where the order of the cards matters, as for a streak: count card by card."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterator
from itertools import groupby
from operator import itemgetter

from cardmath.chance.chains.following import Follower
from cardmath.chance.chains.piles import Pile, Piles
from cardmath.chance.decks.layout import Layout
from cardmath.chance.events.streaks import StreakGauge
from cardmath.chance.values import Count, Outcome
from cardmath.errors import NoExactAnswerError
from cardmath.language import say
from cardmath.time_limit import MOST_WORK

TRIED_WORK = 100_000  # in steps of about a microsecond
Ways = Counter[tuple[Outcome, ...]]


def work(layout: Layout) -> float:
    """Estimates the work by starting to count, and seeing how fast the states grow."""
    if odds := run_odds(layout):
        return _recurrence_work(layout, odds[2])
    for so_far, foreseen, _ in _card_by_card(layout):
        if so_far > TRIED_WORK:
            return foreseen
    return so_far


def count_ways(layout: Layout) -> Ways:
    if run_odds(layout):
        return _by_recurrence(layout.in_ring)
    for _, foreseen, ways in _card_by_card(layout):  # noqa: B007 (the last one is the answer)
        if foreseen > MOST_WORK:
            raise NoExactAnswerError(say("draw.too_much_work"))
    return ways


def run_odds(layout: Layout) -> tuple[Count, Count, int] | None:
    """Where one streak is all that is read, and every card has the same chance to extend it.

    The copies that extend it, those that break it, and the cards that begin it for free.
    """
    draw, gauge = layout.draw, layout.gauges[0]
    copies = [group.copies for group in layout.groups]
    if not (draw.replace and draw.size and isinstance(gauge, StreakGauge)) or not all(
        isinstance(each, StreakGauge)
        and (each.of_any_kind, each.marks) == (gauge.of_any_kind, gauge.marks)
        for each in layout.gauges
    ):
        return None
    if gauge.of_any_kind:
        return (copies[0], sum(copies[1:]), 1) if len(set(copies)) == 1 else None
    good = sum(group.copies for group in layout.groups if gauge.marks[group.cards[0]])
    return good, layout.deck_size - good, 0


def without_a_run(length: int, good: Count, bad: Count, cards: int) -> Iterator[Count]:
    """For 0 cards, 1 card and so on, the ways to have no `length` good ones in a row.

    A new card spoils a sequence only if it ends a first run: a bad card and then `length` good.
    """
    size, run, ways = good + bad, good**length, 1
    spoiling, recent = bad * run, deque[Count]()
    for card in range(cards + 1):
        if card > length:
            ways = size * ways - spoiling * recent.popleft()
        elif card:
            ways = size * ways - (run if card == length else 0)
        if card + length < cards:
            recent.append(ways)
        yield ways


def stretches(layout: Layout, first: int) -> list[tuple[tuple[Outcome, ...], int]]:
    """Each stretch of streak lengths that give one outcome, with the last length in it."""
    lengths = range(first, layout.draw.size + 1)
    columns = layout.columns(dict.fromkeys(layout.leaves, lengths), len(lengths))
    alike = groupby(zip(zip(*columns, strict=True), lengths, strict=True), itemgetter(0))
    return [max(same, key=itemgetter(1)) for _, same in alike]


def _recurrence_work(layout: Layout, first: int) -> float:
    size = layout.draw.size
    once = size * (size * 10.0 if layout.is_symbolic else _cost(layout.deck_size, size))
    if once > MOST_WORK or size * once < TRIED_WORK:
        return size * once
    return once * len(stretches(layout, first))


def _cost(deck_size: int, cards: int) -> float:
    return 0.3 + cards * math.log2(deck_size) / 8_000


def _by_recurrence(layout: Layout) -> Ways:
    good, bad, free = run_odds(layout) or (0, 0, 0)
    cards, ways, before = layout.draw.size - free, Ways(), 0
    for outcome, longest in stretches(layout, free):
        up_to = (good + bad) ** cards
        if longest - free < cards:
            up_to = deque(without_a_run(longest - free + 1, good, bad, cards), 1)[0]
        if up_to != before:
            ways[outcome] += (up_to - before) * (good + bad) ** free
        before = up_to
    return ways


def _card_by_card(layout: Layout) -> Iterator[tuple[float, float, Ways]]:
    """Now and then, the work so far and the work foreseen. The ways are filled in last."""
    draw, ways, so_far = layout.draw, Ways(), 0.0
    follower = Follower(draw, layout.expressions)
    piles = Piles(follower)
    cost = draw.size * 100 if draw.is_symbolic else _cost(draw.deck_size, draw.size)
    front: dict[tuple[int, Pile], Count] = {(0, piles.empty): 1}
    known: dict[tuple[bool, ...], dict[Hashable, list[tuple[tuple[int, Pile], Count]]]] = (
        defaultdict(dict)
    )
    for column in range(draw.size):
        ahead = min(draw.size - column - 1, math.inf if draw.replace else 5)  # piles may merge
        looking = tuple(column in gauge.columns for gauge in follower.gauges.values())
        moves, longer, work = (
            known[looking] if draw.replace else {},
            Counter[tuple[int, Pile]](),
            0.0,
        )
        for done, (state, count) in enumerate(front.items(), 1):
            if done % 1_000 == 0:
                yield so_far + work, so_far + work * len(front) / done * (1 + min(ahead, 5)), ways
            if state not in moves:
                moves[state] = [
                    ((follower.number(follower.after(state[0], card, looking)), pile), copies)
                    for copies, card, pile in piles.draws(state[1])
                ]
                work += 8 * len(moves[state])
            for after, copies in moves[state]:
                longer[after] += count * copies
            work += 2 * cost * len(moves[state])
        front = {state: n.expand() if hasattr(n, "expand") else n for state, n in longer.items()}
        so_far += work
        yield so_far, so_far + ahead * (4 * cost * len(front) if draw.replace else work), ways
    for (number, _), count in front.items():
        readings = follower.readings(follower.examples[number])
        ways[tuple(each.evaluate(readings) for each in layout.expressions)] += count
    yield so_far, so_far, ways
