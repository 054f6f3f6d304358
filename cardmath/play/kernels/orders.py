"""What a kernel's playouts are asked, and how they answer.

Each entry takes a table. Its first row is the number of orders, the first deal's number and the
orders, and each other row is a deal. An order is a first move.

For each deal and order it gives three numbers, in millionths: my share of the win, whether I pay a
penalty, and whether the value cut the playout short. The value alone gives its preference as third.
"""

from typing import Any

from cardmath.play.kernels.network import PENALTY, PREFERENCE, WIN, chance_of
from cardmath.play.shuffle import derive

MILLION, ANSWERS = 1_000_000, 3
UNFOOLED = 1 << 40  # added to an order: its swap fools nobody
TO_THE_END = 1 << 30  # as a horizon

FIELDS = [
    ("horizon", "i8"),  # at this turn of mine a playout stops, and the value stands for the rest
    ("learnt_styles", "i8"),  # one bit for each style that the learnt player plays
    ("sharpness", "f8", 12),  # for each seat, how likely it takes an opponent to be a learnt player
    *((name, "f8") for name in ("win", "penalty", "was_cut_short")),
]


def order_at(deals: Any, index: int) -> Any:
    return deals[0][2 + index % deals[0][0]]


def begin_playout(s: Any, deals: Any, index: int, streams: int) -> Any:
    """Gives the row of its deal. Every order meets the same luck on the same deal."""
    number = index // deals[0][0]
    for stream in range(streams):
        s.streams[stream] = derive(s.seed, 16 * (deals[0][1] + number) + stream)
    return 1 + number


def end_with(s: Any, winners: int, pays_penalty: bool) -> None:
    count = 0
    for seat in range(s.players):
        count += winners >> seat & 1
    s.win, s.penalty, s.was_cut_short = (winners >> s.me & 1) / max(count, 1), pays_penalty, 0


def end_with_the_value(s: Any) -> None:
    """The move that was weighed last stands for the rest of the game."""
    s.win, s.penalty = chance_of(s.outputs[WIN]), chance_of(s.outputs[PENALTY])
    s.was_cut_short = 1


def answer(s: Any, out: Any, index: int, third: float) -> None:
    out[ANSWERS * index] = int(MILLION * s.win)
    out[ANSWERS * index + 1] = int(MILLION * s.penalty)
    out[ANSWERS * index + 2] = int(MILLION * third)


def answer_at_once(s: Any, out: Any, index: int) -> None:
    end_with_the_value(s)
    answer(s, out, index, s.outputs[PREFERENCE])
