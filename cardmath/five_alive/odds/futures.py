"""Every way that a move can turn out between two players, for exact answers in small endings."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, prod
from typing import NamedTuple

from cardmath.five_alive.odds.knowledge import Knowledge
from cardmath.five_alive.rules.actions import BUST, Action
from cardmath.five_alive.rules.cards import ORDER, Card, in_order, without
from cardmath.five_alive.rules.options import Rules
from cardmath.five_alive.rules.step import PublicState, step

Cards = tuple[Card, ...]  # in order
ME, THEM = 0, 1
CERTAIN = Fraction(1)


class World(NamedTuple):
    """One way that the cards may lie. I am seat `ME`, and my opponent is seat `THEM`."""

    public: PublicState
    hands: tuple[Cards, ...]
    stock: Cards

    def moves(self, rules: Rules) -> tuple[Action, ...]:
        """What the player on turn may do. Nothing, once the round is over."""
        now = self.public
        return () if now.is_over else rules.playable(self.hands[now.turn], now.total) or (BUST,)


def is_plain_duel(known: Knowledge) -> bool:
    """Whether one opponent is left, whose cards all came from the unseen ones at one time."""
    seats = known.opponents()
    is_one_pool = not known.mixings and not any(known.set_aside)
    return len(seats) == 1 and is_one_pool and len(known.holdings[seats[0]]) == 1


def most_hands(known: Knowledge) -> int:
    size = known.sizes[known.opponents()[0]]
    return comb(len(+known.unseen) + size - 1, size)


def worlds(known: Knowledge) -> dict[World, Fraction]:
    """Each hand that the opponent of a plain duel may hold, with its chance by counting."""
    seat, unseen = known.opponents()[0], tuple(in_order(known.unseen.elements()))
    sizes, lives = (
        (len(known.hand), known.sizes[seat]),
        (known.lives[known.seat], known.lives[seat]),
    )
    public = PublicState(sizes, lives, known.spare, known.total, ME, clockwise=True)
    return {
        World(public, (tuple(known.hand), hand), rest): chance
        for hand, rest, chance in _splits(unseen, sizes[THEM])
    }


def after(world: World, move: Action, rules: Rules) -> Iterator[tuple[Fraction, World]]:
    """What follows the move of the player on turn, with the chance of each."""
    mover, hands, pay = world.public.turn, list(world.hands), []
    other = 1 - mover
    if isinstance(move, Card):
        hands[mover] = without(hands[mover], move)
    if move is Card.BOMB and Card.ZERO in hands[other]:
        hands[other], pay = without(hands[other], Card.ZERO), [other]
    public = step(world.public, move, rules, pay)
    if move is Card.REDEAL and not public.is_over:
        heap = tuple(in_order(hands[ME] + hands[THEM]))
        for kept, given, chance in _splits(heap, public.sizes[mover]):
            hands[mover], hands[other] = kept, given
            yield chance, World(public, tuple(hands), world.stock)
    elif public.sizes[other] > len(hands[other]):
        yield from _drawing(public, hands, world.stock, other, rules)
    else:
        yield CERTAIN, World(public, tuple(hands), world.stock)


def _drawing(
    public: PublicState, hands: list[Cards], stock: Cards, seat: int, rules: Rules
) -> Iterator[tuple[Fraction, World]]:
    """Each way that `seat` may draw up to its new size."""
    if len(stock) < public.sizes[seat] - len(hands[seat]):
        hands[seat] += stock  # they take what is left, and the discards become the stock
        discards = Counter(rules.deck) - Counter(hands[ME] + hands[THEM])
        stock = tuple(in_order(discards.elements()))
    held = hands[seat]
    for drawn, rest, chance in _splits(stock, public.sizes[seat] - len(held)):
        hands[seat] = tuple(in_order(held + drawn))
        yield chance, World(public, tuple(hands), rest)


@lru_cache(maxsize=256)
def _splits(cards: Cards, size: int) -> list[tuple[Cards, Cards, Fraction]]:
    """Each hand of `size` random cards, with the rest and its chance."""
    copies, found = Counter(cards), []
    for hand in combinations_with_replacement(sorted(copies, key=ORDER.__getitem__), size):
        if ways := prod(comb(copies[card], hand.count(card)) for card in set(hand)):
            rest = cards
            for card in hand:
                rest = without(rest, card)
            found.append((hand, rest, Fraction(ways, comb(len(cards), size))))
    return found
