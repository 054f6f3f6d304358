"""The questions about a process: how long it takes, where it ends, and where it is on the way."""

import math
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from cardmath.arguments import is_number
from cardmath.chance import presenting
from cardmath.chance.answers.distribution import Distribution, as_test, in_order, yes_or_no
from cardmath.chance.answers.exact_numbers import Exact, nearly, tidy
from cardmath.chance.answers.unlisted import numbers_named
from cardmath.chance.chains.equations import Equations
from cardmath.chance.chains.lengths import BoundedLength, EndlessLength, Survival, table_of
from cardmath.chance.chains.process import Process
from cardmath.chance.questions.calculation import Calculation
from cardmath.chance.questions.question import Chance, Outcomes
from cardmath.chance.values import Weight
from cardmath.language import Text

if TYPE_CHECKING:
    from numpy.random import Generator

    from cardmath.chance.sampling import Batch

INSTANT_STATES, INSTANT_STEPS = 400, 100


class Length(Outcomes):
    """How many steps a process takes. It is stopped at `limit`, if there is one."""

    def __init__(self, title: Text, process: Process, limit: int | None = None) -> None:
        self.process, self.limit, self._survival = process, limit, Survival(process)
        calculation = Calculation(
            self._exact,
            lambda count, rng: self._played(count, rng, limit),
            lambda: presenting.chain_steps.of_length(self),
            lambda: _is_instant(process),
            batch=process.batch,
        )
        super().__init__(title, calculation)
        self.in_decimals = process.in_decimals

    @cached_property
    def equations(self) -> Equations:
        return Equations(self.process)

    def _exact(self) -> Distribution:
        if self.limit is not None:
            return table_of(self.process.going(self.limit - 1))
        if self.process.longest is not None:
            return table_of(self.process.going(self.process.longest))
        if self.equations.has_loops:
            return EndlessLength(self.process, self.equations, self._survival)
        return BoundedLength(self.process, self.equations)

    def _played(self, count: int, rng: "Generator", most: int | None) -> "Batch":
        from cardmath.chance.chains.playing import play
        from cardmath.chance.sampling import Batch

        return Batch.of(play(self.process, count, rng, most)[1])

    def going_after(self, steps: int) -> Exact:
        """The chance of a longer wait."""
        if steps < 0 or (self.limit is not None and steps >= self.limit):
            return tidy(int(steps < 0))
        return self._survival.after(steps)

    def chance(self, outcome: object) -> Chance:
        asked = super().chance(outcome)
        if isinstance(outcome, range) and outcome.step == 1 and outcome:
            return self._from_spans(asked, [(outcome.start, outcome.stop - 1)], as_test(outcome))
        if (named := numbers_named(outcome)) is None:
            return asked
        return self._from_spans(asked, [(n, n) for n in named if type(n) is int], as_test(outcome))

    def at_most(self, bound: float) -> Chance:
        most = math.floor(nearly(bound))
        spans = [(0, most)] if most >= 0 else []
        return self._from_spans(super().at_most(bound), spans, lambda steps: steps <= most)

    def at_least(self, bound: float) -> Chance:
        least = math.ceil(nearly(bound))
        return self._from_spans(super().at_least(bound), [(least, None)], lambda n: n >= least)

    def combined(self, sign: str, *operands: Any) -> Any:
        """A comparison with a number needs only the first steps."""
        if sign in ("=", "<", "≤", ">", "≥") and is_number(bound := operands[1]):
            if sign in "<≤":
                return self.at_most(bound if sign == "≤" else math.ceil(bound) - 1)
            if sign in ">≥":
                return self.at_least(bound if sign == "≥" else math.floor(bound) + 1)
            return self.chance(bound)
        return super().combined(sign, *operands)

    def _from_spans(
        self, asked: Chance, spans: Sequence[tuple[int, int | None]], holds: Callable[[int], object]
    ) -> Chance:
        """Only the first steps matter, so this works even where the states have no end."""
        last = 1 + max([0, *(low - 1 if high is None else high for low, high in spans)])
        last = min(last, self.limit or last)

        def exact() -> Distribution:
            going = self.going_after
            parts = [going(low - 1) - (0 if high is None else going(high)) for low, high in spans]
            return yes_or_no(tidy(sum(parts)))

        asked.calculation = replace(
            asked.calculation,
            exact=exact,
            trials=lambda count, rng: self._played(count, rng, last).map(lambda n: bool(holds(n))),
            steps=lambda: presenting.chain_steps.of_spans(self, spans),
            is_instant=lambda: last <= INSTANT_STEPS and _is_instant(self.process),
        )
        return asked


def end_of(title: Text, length: Length) -> Outcomes:
    process = length.process
    calculation = Calculation(
        lambda: _of_states(process, length.equations.ends()),
        lambda count, rng: _played_to(process, count, rng, None),
        lambda: presenting.chain_steps.of_end(length, question.exact()),
        lambda: _is_instant(process),
        steps_to=lambda holds: presenting.chain_steps.of_reaching(length, holds),
    )
    question: Outcomes = Outcomes(title, calculation)
    return question


def state_after(title: Text, process: Process, steps: int) -> Outcomes:
    calculation = Calculation(
        lambda: _of_states(process, deque(process.fronts(steps, steps), 1)[0][0]),
        lambda count, rng: _played_to(process, count, rng, steps),
        lambda: presenting.chain_steps.of_state_after(process, steps, question.exact(), None),
        lambda: steps <= INSTANT_STEPS or process.is_symbolic,
        steps_to=lambda holds: presenting.chain_steps.of_state_after(
            process, steps, question.exact(), holds
        ),
    )
    question: Outcomes = Outcomes(title, calculation)
    return question


def _is_instant(process: Process) -> bool:
    if process.longest is not None:
        return True
    return (process.is_small and len(process.states) <= INSTANT_STATES) or process.is_symbolic


def _of_states(process: Process, weights: Mapping[int, Weight]) -> Distribution:
    by_state = {process.states[number]: weight for number, weight in weights.items()}
    return Distribution({state: by_state[state] for state in in_order(by_state)})


def _played_to(process: Process, count: int, rng: "Generator", most: int | None) -> "Batch":
    from cardmath.chance.chains.playing import play
    from cardmath.chance.sampling import Batch

    return Batch.of(play(process, count, rng, most)[0]).map(process.states.__getitem__)
