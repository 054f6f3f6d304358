"""What a kernel's playouts are asked, and how they answer.

Each entry takes a table. Its first row is the number of orders, the first deal's number and the
orders, and each other row is a deal. An order is a first move.

For each deal and order it gives three numbers, in millionths: my share of the win, whether I pay a
penalty, and whether the value cut the playout short. The value alone gives its preference as third.
"""

from collections.abc import Sequence
from typing import Annotated

from cardmath.play.kernels.fields import FloatRow, Row
from cardmath.play.kernels.network import PENALTY, PREFERENCE, WIN, Network, chance_of
from cardmath.play.kernels.streams import MOST_SEATS, Streams
from cardmath.play.shuffle import derive

MILLION, ANSWERS = 1_000_000, 3
UNFOOLED = 1 << 40  # added to an order: its swap fools nobody
TO_THE_END = 1 << 30  # as a horizon


class Playout(Network):
    """The part of a kernel's state that every game's playouts use."""

    streams: Streams
    seed: Annotated[int, "u8"]
    players: int
    me: int
    shuffles_late: int  # card by card as they are drawn, and not all at once
    horizon: int  # at this turn of mine a playout stops, and the value stands for the rest
    learnt_styles: int  # one bit for each style that the learnt player plays
    # For each seat, how likely it takes an opponent to be a learnt player.
    sharpness: Annotated[FloatRow, "f8", MOST_SEATS]
    win: float
    penalty: float
    was_cut_short: float


def order_at(deals: Sequence[Row], index: int) -> int:
    return deals[0][2 + index % deals[0][0]]


def begin_playout(s: Playout, deals: Sequence[Row], index: int, streams: int) -> int:
    """Seed a playout, and give its deal's row. On one deal, every order has the same luck."""
    number = index // deals[0][0]
    for stream in range(streams):
        s.streams[stream] = derive(s.seed, 16 * (deals[0][1] + number) + stream)
    return 1 + number


def end_with(s: Playout, winners: int, pays_penalty: bool) -> None:
    count = 0
    for seat in range(s.players):
        count += winners >> seat & 1
    s.win, s.penalty, s.was_cut_short = (winners >> s.me & 1) / max(count, 1), pays_penalty, 0


def end_with_the_value(s: Playout) -> None:
    """The move that was weighed last stands for the rest of the game."""
    s.win, s.penalty = chance_of(s.outputs[WIN]), chance_of(s.outputs[PENALTY])
    s.was_cut_short = 1


def answer(s: Playout, out: Row, index: int, third: float) -> None:
    out[ANSWERS * index] = int(MILLION * s.win)
    out[ANSWERS * index + 1] = int(MILLION * s.penalty)
    out[ANSWERS * index + 2] = int(MILLION * third)


def answer_at_once(s: Playout, out: Row, index: int) -> None:
    end_with_the_value(s)
    answer(s, out, index, s.outputs[PREFERENCE])
