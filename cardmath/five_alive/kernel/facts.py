"""The facts that the learnt player goes by. It reads no hand but its own.

The weights fit these facts in this order, so a change here needs the teaching to be run again.
"""

from cardmath.five_alive.kernel.rules import next_living, total_after
from cardmath.five_alive.kernel.state import BUST, KINDS, REVERSE, SEVEN, SKIP, State
from cardmath.play.kernels.network import measure, note, on_scale, one_of, start_facts

AGAIN = 13  # in place of the room left, when the player moves again


def describe_view(s: State) -> None:
    start_facts(s)
    one_of(s, s.alive - 2, 5)
    measure(s, 2 / s.alive)
    measure(s, min(s.hand_size, 20) / 10 - 1)
    measure(s, min(s.limit, 50) / 10 - 2.1)
    measure(s, s.step > 0)
    measure(s, 2 * s.sharpness[s.turn] - 1)
    one_of(s, s.limit - s.total, 14)
    describe_my_hand(s)
    describe_the_unseen(s)
    describe_the_race(s)
    following, before = next_living(s, s.turn, s.step), next_living(s, s.turn, -s.step)
    describe_opponent(s, following)
    if s.alive > 2:
        describe_opponent(s, before)
        describe_opponent(s, s.leader)


def describe_my_hand(s: State) -> None:
    """Also works out `numbers`, `lowest` and `next_lowest`, for `describe_move`."""
    s.numbers = s.lowest = s.next_lowest = whole = 0
    for card in range(KINDS - 1, -1, -1):
        copies = s.held[s.turn * KINDS + card]
        if copies:
            note(s, 2 * card, 1.0)
            note(s, 2 * card + 1, min(copies - 1.0, 4.0))
            if 0 < card <= SEVEN:
                s.numbers, whole = s.numbers + copies, whole + copies * card
                s.lowest, s.next_lowest = card, card if copies > 1 else s.lowest
    s.next_row += 2 * KINDS
    one_of(s, s.sizes[s.turn] - 1, 12)
    one_of(s, s.sizes[s.turn] - s.numbers, 7)
    one_of(s, s.numbers, 8)
    one_of(s, s.lowest, 8)
    measure(s, min(whole, 50) / 15)
    measure(s, s.bust_under[s.turn] > 0)


def describe_the_unseen(s: State) -> None:
    s.unseen_count = 0
    for card in range(KINDS):
        s.unseen[card] = s.copies[card] - s.discards[card] - s.held[s.turn * KINDS + card]
        s.unseen_count += s.unseen[card]
    for card in range(KINDS):
        measure(s, min(10 * s.unseen[card] / max(s.unseen_count, 1), 3.0))
    measure(s, s.stock_size / max(s.unseen_count, 1))


def describe_the_race(s: State) -> None:
    """How I stand in the two races: to go out first, and to be the last alive."""
    mine, s.leader = s.lives[s.turn], next_living(s, s.turn, s.step)
    holder, most, squares, on_last_life, nearly_out = s.turn, 0, 0, 0, 0
    for _ in range(s.alive - 1):
        holder = next_living(s, holder, s.step)
        s.leader = holder if s.sizes[holder] < s.sizes[s.leader] else s.leader
        most, squares = max(most, s.lives[holder]), squares + s.lives[holder] ** 2
        on_last_life += s.lives[holder] == 1
        nearly_out += s.sizes[holder] <= 2
    one_of(s, mine - 1, 7)
    one_of(s, mine - most + 5, 11)
    on_scale(s, 8 * mine**2 / (mine**2 + squares), 9)
    measure(s, max(-3.0, min((mine - most) / (mine + most) ** 0.5, 3.0)))
    measure(s, on_last_life / 2)
    measure(s, nearly_out / 2)
    one_of(s, s.sizes[s.leader] - 1, 8)
    one_of(s, s.sizes[s.turn] - s.sizes[s.leader] + 5, 11)


def describe_opponent(s: State, seat: int) -> None:
    one_of(s, s.sizes[seat] - 1, 10)
    one_of(s, s.lives[seat] - 1, 6)
    one_of(s, s.bust_under[seat], 5)
    one_of(s, s.wild_under[seat], 6)
    one_of(s, s.last_number[seat], 7)
    measure(s, min(s.outlasted[seat], 10) / 5)
    measure(s, seat == s.leader)
    measure(s, max(-5, min(s.lives[seat] - s.lives[s.turn], 5)) / 3)
    measure(s, min(s.sizes[seat], 20) / 10)


def describe_move(s: State, move: int) -> None:
    start_facts(s)
    one_of(s, move, BUST + 1)
    if move == BUST:
        return
    rival = next_living(s, s.turn, -s.step if move == REVERSE else s.step)
    rival = next_living(s, rival, s.step) if move == SKIP else rival
    room = s.limit - total_after(s, move)
    one_of(s, AGAIN if rival == s.turn else min(room, AGAIN - 1), AGAIN + 1)
    one_of(s, 4 * move + min(s.sizes[s.leader] - 1, 3), 4 * KINDS)
    describe_what_is_left(s, move, room)
    if rival != s.turn:
        describe_the_threat(s, rival, room)


def describe_what_is_left(s: State, card: int, room: int) -> None:
    is_number, left = 0 < card <= SEVEN, s.sizes[s.turn] - 1
    lowest = s.next_lowest if is_number and card == s.lowest else s.lowest
    skips = s.held[s.turn * KINDS + SKIP] - (card == SKIP)
    one_of(s, left - s.numbers + is_number, 5)  # the cards that always fit
    one_of(s, 1 + max(0, room - lowest + 1) if lowest else 0, 10)
    one_of(s, s.held[s.turn * KINDS + card] - 1, 3)
    measure(s, s.alive == 2 and left - skips <= 1)
    measure(s, lowest / 4)


def describe_the_threat(s: State, rival: int, room: int) -> None:
    too_high = 0
    for number in range(room + 1, SEVEN + 1):
        too_high += s.unseen[number]
    one_of(s, s.sizes[rival] - 1, 7)
    one_of(s, s.lives[rival] - 1, 3)
    measure(s, 2 * (too_high / max(s.unseen_count, 1)) ** s.sizes[rival])
    measure(s, s.bust_under[rival] > room)
    measure(s, s.bust_under[rival] > 0)
    measure(s, s.wild_under[rival] >= max(room, 1))
    measure(s, rival == s.leader)
    measure(s, max(-5, min(s.lives[rival] - s.lives[s.turn], 5)) / 3)
