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
from cardmath.five_alive.rules.cards import DRAWS, ORDER, Card, in_order
from cardmath.five_alive.rules.options import Rules

Cards = tuple[Card, ...]  # in order
ME, THEM = 0, 1


class World(NamedTuple):
    """One way that the cards may lie. Each pair has mine first."""

    hands: tuple[Cards, ...]
    lives: tuple[int, ...]
    stock: Cards
    total: int
    turn: int  # once the round is over, who starts the next
    is_over: bool = False

    def moves(self, rules: Rules) -> tuple[Action, ...]:
        hand = dict.fromkeys(self.hands[self.turn])
        return tuple(card for card in hand if rules.can_play(card, self.total)) or (BUST,)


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
    lives = known.lives[known.seat], known.lives[seat]
    return {
        World((tuple(known.hand), hand), lives, rest, known.total, ME): chance
        for hand, rest, chance in _splits(unseen, known.sizes[seat])
    }


def after(world: World, move: Action, rules: Rules) -> Iterator[tuple[Fraction, World]]:
    """What follows the move of the player on turn, with the chance of each."""
    hands, lives = list(world.hands), list(world.lives)
    mover, other, total = world.turn, 1 - world.turn, 0
    if isinstance(move, Card):
        hands[mover], total = _without(hands[mover], move), rules.total_after(move, world.total)
    else:
        lives[mover] -= 1
    if move is Card.BOMB and Card.ZERO in hands[other]:
        hands[other] = _without(hands[other], Card.ZERO)
    elif move is Card.BOMB:
        lives[other] -= 1
    if all(lives) and not all(hands):
        lives = [life - bool(hand) for life, hand in zip(lives, hands, strict=True)]
    is_over = not (all(lives) and all(hands))
    turn = mover if move is Card.SKIP and not is_over else other
    world = World(tuple(hands), tuple(lives), world.stock, total, turn, is_over)
    if move is Card.REDEAL and not is_over:
        heap = tuple(in_order(hands[ME] + hands[THEM]))
        for hands[mover], hands[other], chance in _splits(heap, len(heap) // 2):
            yield chance, world._replace(hands=tuple(hands))
    elif isinstance(move, Card) and move in DRAWS and not is_over:
        yield from _drawing(world, other, DRAWS[move], rules)
    else:
        yield Fraction(1), world


def _drawing(world: World, seat: int, cards: int, rules: Rules) -> Iterator[tuple[Fraction, World]]:
    hands, stock = list(world.hands), world.stock
    if len(stock) < cards:  # they take what is left, and the discards become the stock
        hands[seat], cards = hands[seat] + stock, cards - len(stock)
        discards = Counter(rules.deck) - Counter(hands[ME] + hands[THEM])
        stock = tuple(in_order(discards.elements()))
    held = hands[seat]
    for drawn, rest, chance in _splits(stock, min(cards, len(stock))):
        hands[seat] = tuple(in_order(held + drawn))
        yield chance, world._replace(hands=tuple(hands), stock=rest)


@lru_cache(maxsize=256)
def _splits(cards: Cards, size: int) -> list[tuple[Cards, Cards, Fraction]]:
    """Each hand of `size` random cards, with the rest and its chance."""
    copies, found = Counter(cards), []
    for hand in combinations_with_replacement(sorted(copies, key=ORDER.__getitem__), size):
        if ways := prod(comb(copies[card], hand.count(card)) for card in set(hand)):
            rest = cards
            for card in hand:
                rest = _without(rest, card)
            found.append((hand, rest, Fraction(ways, comb(len(cards), size))))
    return found


def _without(cards: Cards, card: Card) -> Cards:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]
