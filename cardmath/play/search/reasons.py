"""A reason is a sentence whose numbers each open their own worked steps."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from cardmath.chance import Chance, Estimate, Outcomes
from cardmath.language import Text, say, worded
from cardmath.present import numerals

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Steps

TRIALS = 1_000
# Characters for private use stand in for the figures while a sentence is put together.
_FIRST_MARK = 0xE000
_MARK = re.compile("\u2066([\ue000-\ue0ff])\u2069|([\ue000-\ue0ff])")


@dataclass(frozen=True, eq=False)
class Figure:
    """A number in a reason. `text` is how it reads there."""

    value: float
    text: str
    explain: Callable[[], "Steps"]

    def __str__(self) -> str:
        return worded(self.text)

    def __repr__(self) -> str:
        return f"<Figure: {self.text}>"


def figure_of(question: Chance | Outcomes) -> Figure:
    """A chance, or the mean of many outcomes."""
    answer = question.answer(TRIALS)
    number = answer if isinstance(question, Chance) else answer.mean
    is_sampled, value = isinstance(number, Estimate), float(number)

    def explain() -> "Steps":
        is_quick = not is_sampled or question.calculation.steps_to
        return question.explain() if is_quick else sampled_steps(question.title, "deals", number)

    if isinstance(question, Outcomes):
        return Figure(value, numerals.decimal(Fraction(numerals.rounded(value, 1)), 1), explain)
    return Figure(value, _rough(value) if is_sampled else numerals.percent(number), explain)


def playouts_figure(title: Text, chance: Estimate, is_solved: bool) -> Figure:
    how = "solution" if is_solved else "playouts"
    return Figure(
        chance.value, numerals.percent(chance.value), lambda: sampled_steps(str(title), how, chance)
    )


def sampled_steps(title: str, how: str, estimate: Estimate) -> "Steps":
    from cardmath.present.worked.formulas import rounded
    from cardmath.present.worked.steps import Step, Steps

    method = Step(say(f"coach.steps.{how}", trials=f"{estimate.trials:,}"))
    found = Step(say("coach.steps.found", estimate=estimate), rounded(estimate.value))
    return Steps(title, [method, found])


def _rough(chance: float) -> str:
    """A sample of this size is good for whole percents, and never proves 0% or 100%."""
    return "<1%" if chance < 0.005 else ">99%" if chance >= 0.995 else numerals.percent(chance, 0)


@dataclass(frozen=True)
class Sequenced:
    """Some actions, one after another."""

    actions: Sequence[object]

    def __str__(self) -> str:
        return say("coach.then").join(say("coach.one_action", action=each) for each in self.actions)


class Reason:
    """One or more sentences, worded when they are shown."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.sentences = [(key, values)]

    def then(self, other: "Reason | None") -> "Reason":
        self.sentences += other.sentences if other else []
        return self

    def parts(self) -> Iterator[str | Figure]:
        figures: list[Figure] = []

        def marked(value: object) -> object:
            if not isinstance(value, Figure):
                return value
            figures.append(value)
            return chr(_FIRST_MARK + len(figures) - 1)

        text = " ".join(
            say(key, **{name: marked(value) for name, value in values.items()})
            for key, values in self.sentences
        )
        for index, piece in enumerate(_MARK.split(text)):
            number = ord(piece) - _FIRST_MARK if piece and index % 3 else len(figures)
            if piece:
                yield figures[number] if number < len(figures) else piece

    def __str__(self) -> str:
        return "".join(map(str, self.parts()))
