"""A question is one object that answers four ways: exactly, by sampling, in steps, as a picture."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from cardmath.arguments import as_fraction
from cardmath.chance import presenting
from cardmath.chance.answers.distribution import Distribution, as_test, in_order
from cardmath.chance.answers.estimate import Estimate
from cardmath.chance.answers.sample import Sample
from cardmath.chance.answers.two_way import JointDistribution
from cardmath.chance.events.expressions import Event, Expression
from cardmath.chance.naming import label, written
from cardmath.chance.questions.calculation import Calculation, Methods
from cardmath.errors import NoExactAnswerError, SettingError
from cardmath.language import Text, listed, quoted, say

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

TRIALS = 10_000


class Question(ABC):
    """What every question can do."""

    def __init__(self, title: Text | str, basis: Text | None) -> None:
        self._title = title
        self.basis = basis  # counting or reading, for a question about a game

    @property
    def title(self) -> str:
        return str(self._title)

    @abstractmethod
    def exact(self) -> Any:
        """The answer by counting. Past its reach it refuses at once, and points to `sample`."""

    @abstractmethod
    def sample(self, trials: int = TRIALS, seed: int | None = None) -> Any:
        """The answer by dealing real cards, with a 95% interval."""

    def explain(self, method: str | None = None) -> "presenting.steps.Steps":
        """The worked steps. Their `result` is the sympy value that they arrive at.

        They follow the method that a textbook would choose, or another one of `methods`.
        """
        if method is None:
            return presenting.steps.Steps(self.title, self._steps(), self.basis)
        methods = self._methods()
        if not isinstance(method, str) or method not in methods:
            key = "steps.no_such_method" if methods else "steps.one_method"
            raise SettingError(say(key, value=quoted(method), known=listed(methods)))
        return presenting.steps.Steps(self.title, methods[method](), self.basis)

    @property
    def methods(self) -> tuple[str, ...]:
        """The methods that `explain` can be asked for, its own choice first.

        They are among "complement", "tree", "binomial", "table" and "counting".
        """
        return tuple(self._methods())

    def _methods(self) -> Methods:
        return {}

    @abstractmethod
    def plot(self, trials: int = TRIALS, seed: int | None = 0) -> "Figure":
        """A sample laid over the exact answer, and an estimate settling as trials grow."""

    def answer(self, trials: int = TRIALS, seed: int | None = 0) -> Any:
        """`exact()` where that is instant, and `sample()` otherwise."""
        if self.is_instant():
            try:
                return self.exact()
            except NoExactAnswerError:
                pass
        return self.sample(trials, seed)

    @abstractmethod
    def _steps(self) -> list["presenting.steps.Step"]: ...

    @abstractmethod
    def is_instant(self) -> bool:
        """Whether `exact()` is quick enough to run without being asked."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.title}>"

    def _repr_html_(self) -> str:
        return presenting.panels.of_question(self)


class Experiment(Question):
    """A question about one random outcome."""

    def __init__(
        self, title: Text | str, calculation: Calculation, order: Sequence[Any] | None = None
    ) -> None:
        super().__init__(title, calculation.basis)
        self.calculation = replace(calculation, order=order)
        self.ties: list[object] = []

    def tied_to(self, *sources: object) -> Self:
        """Says that it shares its randomness with other questions about these."""
        self.ties += sources
        return self

    def explained_by(self, methods: Callable[[], Methods]) -> Self:
        self.calculation = replace(self.calculation, methods=methods)
        return self

    def plot(self, trials: int = TRIALS, seed: int | None = 0) -> "Figure":
        return presenting.plots.plot_experiment(self, trials, seed)

    @cached_property
    def _distribution(self) -> Distribution:
        return self.calculation.exact()

    def _steps(self) -> list["presenting.steps.Step"]:
        return next(iter(self._methods().values()), self.calculation.steps)()

    def _methods(self) -> Methods:
        return self.calculation.methods()

    def is_instant(self) -> bool:
        return self.calculation.is_instant()


class Chance(Experiment):
    """How likely is it that something happens?"""

    def exact(self) -> Fraction:
        return self._distribution[True]

    def sample(self, trials: int = TRIALS, seed: int | None = None) -> Estimate:
        return self.calculation.sample(trials, seed)[True]


class Outcomes(Experiment):
    """Which outcome, out of many? `order` lists them all, where they are fixed words."""

    def exact(self) -> Distribution:
        return self._distribution

    def sample(self, trials: int = TRIALS, seed: int | None = None) -> Sample:
        return self.calculation.sample(trials, seed)

    def chance(self, outcome: Any) -> Chance:
        """The chance of one outcome, of any in a set, or of those that pass a function."""
        if callable(outcome):
            return self._chance(as_test(outcome), Text("ask.passes_test"))
        if isinstance(outcome, Expression):
            raise SettingError(say("event.not_an_outcome"))
        if isinstance(outcome, range) and outcome.step == 1:
            span = Text("ask.from_to", low=outcome.start, high=outcome.stop - 1)
            return self._chance(as_test(outcome), span)
        wanted = in_order(outcome) if isinstance(outcome, set | frozenset | list) else [outcome]
        for each in wanted:
            if (order := self.calculation.order) and each not in order:
                known = listed(order)
                raise SettingError(say("draw.no_such_outcome", value=quoted(each), known=known))
        return self._chance(as_test(outcome), " / ".join(map(label, wanted)))

    def at_most(self, bound: float) -> Chance:
        most = as_fraction(bound)
        return self._chance(
            lambda x: as_fraction(x) <= most, Text("ask.at_most", bound=written(bound))
        )

    def at_least(self, bound: float) -> Chance:
        least = as_fraction(bound)
        return self._chance(
            lambda x: as_fraction(x) >= least, Text("ask.at_least", bound=written(bound))
        )

    def _chance(self, test: Callable[[Any], object], name: Text | str) -> Chance:
        def holds(outcome: Any) -> bool:
            return bool(test(outcome))

        narrowed = replace(
            self.calculation,
            exact=lambda: self.exact().map(holds),
            trials=lambda trials, rng: self.calculation.trials(trials, rng).map(holds),
            steps=lambda: self._steps_to(holds, name),
            methods=lambda: self._methods_to(holds, name),
        )
        return Chance(Text("ask.narrowed", title=self._title, event=name), narrowed)

    def _methods_to(self, holds: Callable[[Any], bool], name: Text | str) -> Methods:
        return {}

    def _steps_to(
        self, holds: Callable[[Any], bool], name: Text | str
    ) -> list["presenting.steps.Step"]:
        if self.calculation.steps_to:
            return self.calculation.steps_to(holds)
        return [*self._steps(), presenting.outcome_steps.adding_up(self.exact(), holds, name)]


class MeasureOutcomes(Outcomes):
    """The values of a measure. A chance taken from them is derived afresh, as any event's is."""

    def __init__(
        self,
        title: Text,
        calculation: Calculation,
        measure: Expression,
        ask: Callable[[Event], Chance],
    ) -> None:
        super().__init__(title, calculation)
        self._measure, self._ask = measure, ask

    def _methods_to(self, holds: Callable[[Any], bool], name: Text | str) -> Methods:
        measure = self._measure
        event = Event(
            Text("ask.narrowed", title=measure, event=name),
            measure.leaves,
            lambda readings: holds(measure.evaluate(readings)),
        )
        return self._ask(event).calculation.methods()


class TwoWay(Outcomes):
    """A question whose outcomes are pairs."""

    def __init__(self, title: Text, calculation: Calculation, down: object, across: object) -> None:
        super().__init__(title, calculation)
        self._down, self._across = down, across

    def exact(self) -> JointDistribution:
        return JointDistribution(self._distribution, self._down, self._across)
