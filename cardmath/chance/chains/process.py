"""A process: states, the chances of moving between them, and the states where it ends."""

import math
import sys
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from cardmath.chance.values import Count, Formula, Weight
from cardmath.errors import CardmathError, ImpossibleError, NoExactAnswerError
from cardmath.language import Text, say
from cardmath.time_limit import work_limit

if TYPE_CHECKING:
    import numpy as np
    from numpy.random import Generator
    from numpy.typing import NDArray

    from cardmath.chance.sampling import Ints

MOST_EFFORT, INSTANT_EFFORT = work_limit(2_500_000), 150_000  # in steps of about a microsecond
LARGEST_STATE = 20_000  # in bytes. A state that keeps growing would fill the memory.

Row = dict[int, Any]  # the weight of each next state: a whole number, or a formula
Round = tuple["Ints", "NDArray[np.bool_]"]


class Process(ABC):
    """States get their numbers as they are found, so there may be endlessly many."""

    heading: Text | str  # what a state is
    in_decimals = False  # whether steps write a chance as 0.3 or as 3/10
    has_end = True
    is_counted_whole = False  # whether steps count whole hands, because states would not help
    batch: int | None = None  # the most trials to play at once
    longest: int | None = None  # the most steps, where `going` has a way round finding the states
    plural: Text | str = Text("chain.steps")  # what its steps are called

    def __init__(self) -> None:
        self.states: list[Any] = []
        self.has_ended: list[bool] = []
        self.effort = 0  # spent so far on finding states
        self.is_symbolic = False
        self._numbers: dict[Hashable, int] = {}
        self._rows: dict[int, Row] = {}
        self._explored = 0

    @abstractmethod
    def _moves(self, state: Any) -> Mapping[Hashable, Weight]:
        """The weight of each next state."""

    @abstractmethod
    def _starts(self) -> Mapping[Hashable, Weight]: ...

    @abstractmethod
    def _ends_at(self, state: Hashable) -> bool: ...

    @abstractmethod
    def name(self, number: int) -> str: ...

    @abstractmethod
    def rounds(self, count: int, rng: "Generator") -> Iterator[Round]:
        """Plays `count` trials. Each round gives the states of those left, and which end now."""

    def number(self, state: Hashable) -> int:
        number = self._numbers.get(state)
        if number is None:
            if sys.getsizeof(state) > LARGEST_STATE:
                raise self.too_many_states()
            self.has_ended.append(self._ends_at(state))
            number = self._numbers[state] = len(self.states)
            self.states.append(state)
        return number

    @cached_property
    def start(self) -> Row:
        return self._numbered(self._starts())

    def row(self, number: int) -> Row:
        """It is empty for a state where the process has ended."""
        row = self._rows.get(number)
        if row is None:
            row = {} if self.has_ended[number] else self._numbered(self._moves(self.states[number]))
            self._rows[number] = row
            self.effort += 2 * len(row)
        return row

    def _numbered(self, weights: Mapping[Hashable, Weight]) -> Row:
        self.is_symbolic = self.is_symbolic or type(sum(weights.values())) is not int
        return {self.number(state): weight for state, weight in weights.items()}

    @cached_property
    def is_small(self) -> bool:
        """Whether all the states are found in an instant. It refuses if they show no way out."""
        try:
            return self._explore(INSTANT_EFFORT)
        except NoExactAnswerError:
            return False

    def check_all(self) -> None:
        """Finds all the states, and refuses unless the process is sure to end."""
        if not self._is_finite:
            raise self.too_many_states()

    @cached_property
    def _is_finite(self) -> bool:
        return self.is_small or self._explore(MOST_EFFORT)

    def _explore(self, effort: float) -> bool:
        _, stop = self.start, self.effort + effort
        while self._explored < len(self.states) and self.effort < stop:
            self.row(self._explored)
            self._explored += 1
        # Walk back from every end, and from every state that might still lead to one.
        before = defaultdict(list)
        for number in range(self._explored):
            for after in self._rows[number]:
                before[after].append(number)
        pending = [n for n, ended in enumerate(self.has_ended) if ended or n >= self._explored]
        if not pending:
            raise self.never_ends(None)
        free = set(pending)
        for number in pending:
            pending += (new := set(before[number]) - free)
            free |= new
        if len(free) < len(self.states):
            raise self.never_ends(min(set(range(len(self.states))) - free))
        return self._explored == len(self.states)

    def never_ends(self, stuck: int | None) -> CardmathError:
        """It may reach `stuck`, which has no way out. With None, it has no end at all."""
        if stuck is None:
            return ImpossibleError(say("chain.cannot_end"))
        return ImpossibleError(say("chain.stuck", state=self.name(stuck)))

    def too_many_states(self) -> CardmathError:
        return NoExactAnswerError(say("chain.too_many_states"))

    def going(self, steps: int, needed: int = 0) -> Iterator[tuple[Count, Count]]:
        """As `fronts`, but with the weight of all the states that have not ended."""
        for front, whole in self.fronts(steps, needed):
            yield sum([weight for n, weight in front.items() if not self.has_ended[n]]), whole

    def fronts(self, steps: int, needed: int = 0) -> Iterator[tuple[Row, Count]]:
        """The weight of each state and their sum, after 0 to `steps` steps, or until all ends.

        It refuses early, once it sees that it cannot get as far as `needed`.
        """
        front, whole = self.start, sum(self.start.values())
        budget, wholes = self.effort + MOST_EFFORT * 1.0, Row()
        for step in range(steps):
            yield front, whole
            rows = [(number, self.row(number)) for number in front if not self.has_ended[number]]
            if not rows:
                return
            wholes.update(
                (number, sum(row.values())) for number, row in rows if number not in wholes
            )
            scale = 1 if self.is_symbolic else math.lcm(*{wholes[number] for number, _ in rows})
            longer = defaultdict(int, {n: x * scale for n, x in front.items() if self.has_ended[n]})
            for number, row in rows:
                weight, out_of = front[number], wholes[number]
                if out_of != scale:
                    weight = (
                        _over(weight, out_of) if self.is_symbolic else weight * (scale // out_of)
                    )
                for after, ways in row.items():
                    longer[after] += weight if ways == 1 else weight * ways
            front, whole = longer, whole * scale
            if self.is_symbolic:
                front = {number: _expanded(weight) for number, weight in front.items()}
            each = 60 * (step + 2) if self.is_symbolic else 0.15 + whole.bit_length() / 25_000
            cost = 5 + each * sum(len(row) for _, row in rows)
            budget -= cost
            # With more steps than states there is a loop, so the steps ahead cost no less.
            ahead = (
                cost * max(0, needed - step) if step > len(self.states) or not self.has_end else 0
            )
            if budget - ahead < self.effort:
                raise NoExactAnswerError(
                    say("chain.too_many_steps", steps=f"{max(needed, step):,}")
                )
        yield front, whole


def _over(weight: Weight, whole: Weight) -> Formula:
    import sympy

    share: Formula = weight * sympy.Pow(whole, -1)
    return share


def _expanded(weight: Weight) -> Formula:
    import sympy

    formula: Formula = sympy.S.One * weight
    return formula.expand() if formula.is_polynomial() else sympy.cancel(formula)
