"""The planner: how the coach expects you to play on, where it has not searched.

It gives each card that fits a score, and plays the highest. A score is the sum of eight weights,
each looked up by a few things that the player can see. `benchmarks/train_planner.py` learnt them.
"""

from typing import Any

from cardmath.five_alive.kernel.rules import fewest_cards, next_living, nth_move, total_after
from cardmath.five_alive.kernel.state import FEATURES, KINDS, REVERSE, SEVEN, SKIP, WEIGHTS, State

AGAIN = 13  # in place of the room left, when the player moves again
HIGH = 4  # numbers from here up are the hard ones to shed


def planner_choice(s: State, legal: int) -> Any:
    if not legal & legal - 1:
        return nth_move(legal, 0)
    if s.alive == 2 and s.held[s.turn * KINDS + SKIP] == s.sizes[s.turn] - 1:
        return SKIP  # the other card fits too, so this goes out by force
    size_up(s)
    table, best, most = WEIGHTS * (s.alive > 2), 0, -(1 << 30)
    for card in range(KINDS):
        if legal >> card & 1:
            describe(s, card)
            score = 0
            for feature in range(FEATURES):
                score += s.weights[table + s.features[feature]]
            if score > most:
                best, most = card, score
    return best


def size_up(s: State) -> None:
    """Note what is the same whichever card is played."""
    s.fewest, s.numbers, s.high, s.lowest, s.next_lowest = fewest_cards(s), 0, 0, 0, 0
    for number in range(SEVEN, 0, -1):
        copies = s.held[s.turn * KINDS + number]
        if copies:
            s.numbers += copies
            s.high += copies * (number >= HIGH)
            s.lowest, s.next_lowest = number, number if copies > 1 else s.lowest


def describe(s: State, card: int) -> None:
    """Set `features` to the places of this card's weights."""
    mine, is_number = s.sizes[s.turn], 0 < card <= SEVEN
    numbers, high = s.numbers - is_number, s.high - (HIGH <= card <= SEVEN)
    safe = mine - 1 - numbers  # the cards left that always fit
    lowest = s.next_lowest if is_number and card == s.lowest else s.lowest
    rival = next_living(s, s.turn, -s.step if card == REVERSE else s.step)
    rival = next_living(s, rival, s.step) if card == SKIP else rival
    room = AGAIN if rival == s.turn else min(s.limit - total_after(s, card), 12)
    # When each kind is worth spending.
    s.features[0] = card * 7 + min(s.fewest, 6)
    s.features[1] = 126 + card * 9 + max(0, min(mine - s.fewest + 4, 8))
    s.features[2] = 288 + card * 8 + min(mine, 7)
    s.features[3] = 432 + card * 13 + min(s.limit - s.total, 12)
    s.features[4] = 666 + card * 5 + min(safe, 4)
    # How the total that it leaves threatens me and the next player.
    s.features[5] = 756 + (room * 4 + min(safe, 3)) * 5 + min(lowest, 4)
    s.features[6] = 1_036 + (room * 7 + min(numbers, 6)) * 3 + min(high, 2)
    s.features[7] = 1_330 + (room * 7 + min(s.sizes[rival], 6)) * 2 + s.went_bust[rival]
