"""The cards on a 5 Alive table, and how they are dealt."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from cardmath.arguments import several, whole
from cardmath.errors import ImpossibleError
from cardmath.five_alive.rules.cards import Card, in_order, take_out
from cardmath.five_alive.rules.options import MOST_LIVES, Rules
from cardmath.language import say
from cardmath.play.shuffle import SplitMix64
from cardmath.play.typed_cards import Staging


@dataclass
class CardsInPlay:
    hands: list[list[Card]]  # each in the order of `Card`
    stock: list[Card]  # the top card is last, in both piles
    discards: list[Card]
    set_aside: list[Card]  # the hands of players who lost their last life this round


@lru_cache(maxsize=32)
def unshuffled(rules: Rules) -> tuple[Card, ...]:
    return tuple(card for card, copies in rules.deck.items() for _ in range(copies))


def deal_round(rules: Rules, lives: Sequence[int], shuffler: SplitMix64) -> CardsInPlay:
    stock = list(unshuffled(rules))
    shuffler.shuffle(stock)
    hands = [in_order([stock.pop() for _ in range(rules.hand_size if n else 0)]) for n in lives]
    return CardsInPlay(hands, stock, [], [])


def lay_table(
    rules: Rules, lives: Sequence[int], staging: Staging, shuffler: SplitMix64
) -> tuple[CardsInPlay, dict[str, object]]:
    """Shuffle and deal around any staged cards. Also gives the staging in clean notation."""
    if all(pile is None for pile in staging):
        return deal_round(rules, lives, shuffler), {}
    hands = staging.hands or ["?" * rules.hand_size if n else "" for n in lives]
    piles, rest = take_out([*hands, staging.stock, staging.discards], rules.deck)
    check_hands([len(pile) for pile in piles[:-2]], lives)
    shuffler.shuffle(rest)
    *laid, on_top, discards = ([card or rest.pop() for card in pile] for pile in piles)
    table = CardsInPlay([in_order(hand) for hand in laid], rest + on_top[::-1], discards, [])
    return table, staging.as_setup(piles)


def checked_lives(lives: object, players: int, rules: Rules) -> list[int]:
    if lives is None:
        return [rules.lives] * players
    counts = [whole("lives", n, 0, MOST_LIVES) for n in several("lives", lives, players, players)]
    if sum(map(bool, counts)) < 2:
        raise ImpossibleError(say("five_alive.two_alive"))
    return counts


def check_hands(sizes: Sequence[int], lives: Sequence[int]) -> None:
    for seat, (size, life) in enumerate(zip(sizes, lives, strict=True)):
        if life and not size:
            raise ImpossibleError(say("game.empty_hand", seat=seat))
        if size and not life:
            raise ImpossibleError(say("five_alive.out_with_cards", seat=seat))
