"""The `habits` bot: three simple rules, whose numbers are arguments."""

from collections.abc import Mapping

from cardmath.five_alive.rules.actions import BUST, Action
from cardmath.five_alive.rules.cards import DRAWS, Card
from cardmath.five_alive.view import View
from cardmath.play.bots import Habit
from cardmath.play.shuffle import SplitMix64

HABITS = (Habit("high_first", 0, 1, 0), Habit("wilds_from", 0, 21, 12), Habit("attacks", 0, 9, 0))


def choose(habits: Mapping[str, int], view: View, _dice: SplitMix64) -> Action:
    cards = [action for action in view.legal_actions if isinstance(action, Card)]
    numbers, wilds = [c for c in cards if not c.is_wild], [c for c in cards if c.is_wild]
    attacks = [card for card in wilds if card in DRAWS]
    fewest = min(size for seat, size in enumerate(view.sizes) if size and seat != view.seat)
    if attacks and fewest <= habits["attacks"]:
        return attacks[0]
    if wilds and (view.total >= habits["wilds_from"] or not numbers):
        return wilds[-1 if wilds[0] in DRAWS else 0]
    return numbers[-1 if habits["high_first"] else 0] if numbers else BUST
