"""A question is one object that answers four ways: exactly, by sampling, in steps, as a picture."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from cardmath.chance import presenting
from cardmath.chance.questions.calculation import Methods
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

        They are among "complement", "tree", "binomial", "table", "counting", "rule" and "normal".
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
