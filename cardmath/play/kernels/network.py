"""The small neural network that each game's learnt player is. `benchmarks/self_play/` teaches it.

A player writes down facts, first about all that it can see and then about one move. Each fact
picks a row of weights. The rows are added up and pass through two layers, which give the `outputs`.
"""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from cardmath.play.kernels.fields import FloatRow, Row

WIDE, NARROW = 128, 96
# The policy is the preference among moves. The value is the chance to win after a move, and the
# chance to pay a penalty. Both chances are given as log odds.
PREFERENCE, WIN, PENALTY, OUTPUTS = range(4)
TEMPERATURE = 0.01  # one unit of preference stands for about this much chance to win
NETWORKS = 2  # the second is a challenger, which only the teaching uses
MOST_FACTS, MOST_OPTIONS = 256, 64
LAYERS = ("view_weights", "relay_weights", "move_weights", "output_weights")
ARRAYS = (*LAYERS, "zeros", "wide", "of_the_view", "narrow")  # numpy's, even when not compiled

Singles = NDArray[np.float32]


class Network:
    """The network's part of a kernel's state."""

    next_row: int
    facts: int  # how many `rows` and `amounts` are written
    option_count: int
    options: Annotated[Row, "i8", MOST_OPTIONS]  # the moves to choose among
    rows: Annotated[Row, "i4", MOST_FACTS]
    amounts: Annotated[FloatRow, "f4", MOST_FACTS]
    outputs: Annotated[FloatRow, "f4", OUTPUTS]
    zeros: Annotated[Singles, "f4", WIDE]
    wide: Annotated[Singles, "f4", WIDE]
    of_the_view: Annotated[Singles, "f4", NARROW]
    narrow: Annotated[Singles, "f4", NARROW]
    view_weights: Singles  # each game gives the shapes of these two, which have a row for each fact
    move_weights: Singles
    relay_weights: Annotated[Singles, "f4", (NETWORKS, WIDE, NARROW)]
    output_weights: Annotated[Singles, "f4", (NETWORKS, OUTPUTS, NARROW)]


# Writing facts down. Each kind of fact takes the next few rows.


def start_facts(s: Network) -> None:
    s.next_row = s.facts = 0
    measure(s, 1)


def note(s: Network, row: int, amount: float) -> None:
    """Use one of the next rows, and leave them open for more."""
    s.rows[s.facts], s.amounts[s.facts] = s.next_row + row, amount
    s.facts += amount != 0 and s.facts < MOST_FACTS - 4


def measure(s: Network, amount: float) -> None:
    note(s, 0, 1.0 * amount)
    s.next_row += 1


def one_of(s: Network, case: int, cases: int) -> None:
    """Note which of several cases holds. One out of range counts as the first or the last."""
    note(s, max(0, min(case, cases - 1)), 1.0)
    s.next_row += cases


def note_between(s: Network, place: float, marks: int) -> None:
    """A place on a scale is shared between the marks on each side of it."""
    place = max(0.0, min(place, marks - 1.001))
    note(s, int(place), 1 - (place - int(place)))
    note(s, int(place) + 1, place - int(place))


def on_scale(s: Network, place: float, marks: int) -> None:
    note_between(s, place, marks)
    s.next_row += marks


def offer(s: Network, move: int) -> None:
    if s.option_count < MOST_OPTIONS:
        s.options[s.option_count] = move
        s.option_count += 1


# Thinking. `compiling.py` has these three again as loops, which compile to faster code.


def add_rows(s: Network, layer: Singles, start: Singles, weights: Singles) -> None:
    amounts = np.array(s.amounts[: s.facts], np.float32)
    np.add(start, amounts @ weights.take(s.rows[: s.facts], axis=0), out=layer)


def relay(s: Network, weights: Singles) -> None:
    s.of_the_view[:] = np.maximum(s.wide, 0) @ weights


def conclude(s: Network, weights: Singles) -> None:
    s.outputs[:] = (weights @ np.maximum(s.narrow, 0)).tolist()


def take_in_the_view(s: Network, network: int) -> None:
    add_rows(s, s.wide, s.zeros, s.view_weights[network])
    relay(s, s.relay_weights[network])


def weigh_the_move(s: Network, network: int) -> None:
    add_rows(s, s.narrow, s.of_the_view, s.move_weights[network])
    conclude(s, s.output_weights[network])


def chance_of(log_odds: float) -> float:
    return 0.5 + 0.5 * math.tanh(log_odds / 2)
