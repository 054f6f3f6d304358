"""What `solve` gives: a list that also answers the other three ways."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from cardmath.chance import presenting
from cardmath.chance.answers.estimate import Estimate
from cardmath.chance.problems.asking import estimate_of
from cardmath.chance.problems.equation import Equation, Findings
from cardmath.chance.questions.question import TRIALS
from cardmath.chance.values import Number
from cardmath.language import say

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


class Solutions(list[Any]):
    """A sorted list of all the solutions, which can also be sampled, explained and drawn."""

    _findings = Findings()

    def __init__(
        self, equation: Equation, found: Iterable[Number], findings: Findings = _findings
    ) -> None:
        super().__init__(found)
        self._equation, self._findings = equation, findings

    @property
    def goes_on(self) -> bool:
        """Whether larger whole numbers solve it too, after the last that is listed."""
        return self._findings.goes_on

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, ...]" if self.goes_on else super().__repr__()

    @property
    def title(self) -> str:
        return say("solve.title", unknown=self._equation.unknown)

    def exact(self) -> list[Any]:
        """The solutions as a plain list."""
        return list(self)

    def sample(self, trials: int = TRIALS, seed: int | None = None) -> dict[Any, Any]:
        """A check of each solution that was asked about: the answer that a sample gives with it."""
        equation, found = self._equation, dict[Number, Estimate]()
        for value in (x for x in self if equation.as_asked(x) in equation.answers):
            found[value] = estimate_of(equation.ask(equation.as_asked(value)), trials, seed)
        return found

    def explain(self) -> "presenting.steps.Steps":
        """The equation, its solutions, and a check of one. The `result` is a tuple of them all."""
        steps = presenting.equation_steps.derive(self._equation, self, self._findings)
        return presenting.steps.Steps(self.title, steps)

    def plot(self) -> "Figure":
        """The answer for each value of the unknown, with the target across it."""
        return presenting.equation_plots.plot(self._equation, self, self.title)

    def _repr_html_(self) -> str:
        return self.explain()._repr_html_()
