"""Play a process for real, many trials at once."""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from cardmath.arguments import needs_numbers
from cardmath.chance.chains.process import MOST_EFFORT, Process, Row
from cardmath.chance.sampling import Ints, distinct_rows
from cardmath.errors import SettingError
from cardmath.language import say
from cardmath.time_limit import work_limit

MOST_STEPS, MOST_IN_ALL = work_limit(200_000), work_limit(300_000_000)  # in a trial, and a batch
SCOUTS, SURELY_SHORT = 16, 1_000
JUST_UNDER_ONE = 1 - 1e-10  # so that rounding never carries a point on to the next deck


def play(
    process: Process, count: int, rng: np.random.Generator, most: int | None
) -> tuple[Ints, Ints]:
    """For each trial, the state where it ended or was stopped at `most`, and the steps taken."""
    if most is not None and most <= SURELY_SHORT:
        return _played(process, count, rng, most)
    if most is None and process.longest is None:
        _ = process.is_small  # which refuses if there is plainly no end
    # A few trials go first, so that a process that runs on and on is refused before long.
    states, steps = _played(process, min(count, SCOUTS), rng, most)
    if steps.mean() * count > MOST_IN_ALL:
        raise SettingError(say("chain.too_long_to_play", steps=f"{round(steps.mean()):,}"))
    rest = _played(process, count - len(steps), rng, most)
    return np.append(states, rest[0]), np.append(steps, rest[1])


def _played(
    process: Process, count: int, rng: np.random.Generator, most: int | None
) -> tuple[Ints, Ints]:
    finals, steps = np.zeros((2, count), dtype=np.int64)
    going, budget, played = np.arange(count), process.effort + MOST_EFFORT, 0
    for step, (states, ended) in enumerate(process.rounds(count, rng) if count else ()):
        if step == most:
            finals[going], steps[going] = states, step
            break
        if ended.any():
            finals[going[ended]], steps[going[ended]] = states[ended], step
            going = going[~ended]
            if not len(going):
                break
        played += len(going)
        if step == MOST_STEPS or played > 2 * MOST_IN_ALL or process.effort > budget:
            raise SettingError(say("chain.still_going", steps=f"{step:,}"))
    return finals, steps


def for_each_row(
    function: Callable[[tuple[int, ...]], int], columns: Sequence[NDArray[np.integer]]
) -> Ints:
    """The function of each row of numbers from 0 up. It is called once for equal rows."""
    if len(columns[0]) <= 2 * SCOUTS:  # so few that numpy would be slower
        rows = zip(*(column.tolist() for column in columns), strict=True)
        return np.array(list(map(function, rows)), dtype=np.int64)
    distinct, which = distinct_rows(np.column_stack(columns))
    return np.array([function(tuple(row)) for row in distinct.tolist()], dtype=np.int64)[which]


class Decks:
    """A deck of next states for each state, each laid along one unit of a line.

    One search then draws a card for every trial, whichever deck it draws from.
    """

    def __init__(self) -> None:
        self._places = np.zeros(0, dtype=np.int64)  # of each state's deck, or 0 if it has none
        self._cuts, self._cards = np.ones(1), np.zeros(1, dtype=np.int64)

    def missing(self, states: Ints, known: int) -> list[int]:
        """Those of the states that have no deck. All their numbers are below `known`."""
        if len(self._places) < known:
            self._places = np.append(self._places, np.zeros(known, dtype=np.int64))
        places = self._places[states]
        return [] if places.all() else np.unique(states[places == 0]).tolist()

    def add(self, rows: Mapping[int, Row]) -> None:
        cuts, cards = list[float](), list[int]()
        for place, (state, row) in enumerate(rows.items(), round(self._cuts[-1])):
            size, self._places[state] = sum(row.values()), place
            if type(size) is not int:
                raise needs_numbers(*row.values())
            cuts += [place + below / size for below in accumulate(row.values())]
            cards += row
        if rows:
            self._cuts, self._cards = np.append(self._cuts, cuts), np.append(self._cards, cards)

    def draw(self, states: Ints, rng: np.random.Generator) -> Ints:
        points = self._places[states] + rng.random(len(states)) * JUST_UNDER_ONE
        return self._cards[self._cuts.searchsorted(points, side="right")]
