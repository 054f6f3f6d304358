"""Play a process for real, many trials at once."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardmath.chance.chains.process import MOST_EFFORT, Process
from cardmath.chance.sampling import Ints, distinct_rows
from cardmath.errors import SettingError
from cardmath.language import say
from cardmath.time_limit import work_limit

MOST_STEPS, MOST_IN_ALL = work_limit(200_000), work_limit(300_000_000)  # in a trial, and a batch
SCOUTS, SURELY_SHORT = 16, 1_000


def play(
    process: Process, count: int, rng: np.random.Generator, most: int | None
) -> tuple[Ints, Ints]:
    """For each trial, the state where it ended or was stopped at `most`, and the steps taken."""
    if most is not None and most <= SURELY_SHORT:
        return _played(process, count, rng, most)
    if most is None:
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
    function: Callable[[tuple[int, ...]], int], columns: Sequence[NDArray[Any]]
) -> Ints:
    """The function of each row of numbers from 0 up. It is called once for equal rows."""
    if len(columns[0]) <= 2 * SCOUTS:  # so few that numpy would be slower
        rows = zip(*(column.tolist() for column in columns), strict=True)
        return np.array(list(map(function, rows)), dtype=np.int64)
    distinct, which = distinct_rows(np.column_stack(columns))
    return np.array([function(tuple(row)) for row in distinct.tolist()], dtype=np.int64)[which]
