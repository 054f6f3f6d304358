"""Several questions side by side: one for each total, card, slot or opponent."""

import secrets
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from cardmath.arguments import as_typed
from cardmath.chance import presenting
from cardmath.chance.answers.estimate import Estimate
from cardmath.chance.questions.question import TRIALS, Chance, Outcomes, Question
from cardmath.chance.values import Key, Outcome, OutcomeDict
from cardmath.errors import SettingError
from cardmath.language import Text, listed, quoted, say
from cardmath.time_limit import sharing_time

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


class Comparison(Question):
    """Answers with a dict: each label to its chance, or to its mean where it has many outcomes.

    `comparison[label]` is that one question by itself.
    """

    def __init__(
        self, title: Text, by: Text, parts: Mapping[Key, Chance | Outcomes], is_curve: bool = False
    ) -> None:
        first = next(iter(parts.values()))
        super().__init__(title, first.basis)
        self._by = by
        self._parts: dict[Outcome, Chance | Outcomes] = dict(parts.items())
        self._is_curve = is_curve
        self._of_chances = isinstance(first, Chance)

    def exact(self) -> OutcomeDict[Fraction]:
        return self._each(lambda part: part.exact())

    def sample(self, trials: int = TRIALS, seed: int | None = None) -> OutcomeDict[Estimate]:
        # One seed for all: differences stand out better on the same deals.
        seed = secrets.randbits(64) if seed is None else seed
        with sharing_time(len(self._parts)):
            return self._each(lambda part: part.sample(trials, seed))

    def plot(self, trials: int = TRIALS, seed: int | None = 0) -> "Figure":
        return presenting.plots.plot_comparison(self, self._by, self._is_curve, trials, seed)

    def __getitem__(self, label: object) -> Chance | Outcomes:
        for known, part in self._parts.items():
            if str(known) == str(as_typed(label)):
                return part
        known = listed(self._parts)
        raise SettingError(say("draw.no_such_outcome", value=quoted(label), known=known))

    def __iter__(self) -> Iterator[Any]:
        return iter(self._parts)

    def __len__(self) -> int:
        return len(self._parts)

    def _each(self, ask: Callable[[Chance | Outcomes], Any]) -> dict[Any, Any]:
        answers = {label: ask(part) for label, part in self._parts.items()}
        return answers if self._of_chances else {k: answer.mean for k, answer in answers.items()}

    def _steps(self) -> list["presenting.steps.Step"]:
        derivations = {label: part.explain() for label, part in self._parts.items()}
        return presenting.outcome_steps.side_by_side(self._by, derivations)

    def is_instant(self) -> bool:
        return all(part.is_instant() for part in self._parts.values())

    def _repr_html_(self) -> str:
        return presenting.panels.of_comparison(self, self._by, self._of_chances)
