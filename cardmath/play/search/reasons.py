"""A reason is a sentence whose numbers each open their own worked steps."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Protocol, Self

from cardmath.chance import Chance, Estimate, Outcomes
from cardmath.language import Text, say, worded
from cardmath.present import numerals

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Steps

TRIALS = 1_000
# Characters for private use stand in for the figures while a sentence is put together.
_FIRST_MARK = 0xE000
_MARK = re.compile("\u2066([\ue000-\ue0ff])\u2069|([\ue000-\ue0ff])")

Asking = Callable[..., Chance | Outcomes]


@dataclass(frozen=True, eq=False)
class Figure:
    """A number in a reason. `text` is how it reads there."""

    value: float
    text: str
    explain: Callable[[], "Steps"]
    is_sampled: bool = False
    is_mean: bool = False  # then the sentence adds "on average"

    def __str__(self) -> str:
        return worded(self.text)

    def __repr__(self) -> str:
        return f"<Figure: {self.text}>"


class AnyReading(Protocol):
    @property
    def knowledge(self) -> object: ...

    @property
    def styles(self) -> object: ...


class Figures:
    """The numbers that one reading gives, each worked out once.

    A figure keeps how to ask its question and not the question itself, so it can be pickled.
    """

    def __init__(self, reading: AnyReading) -> None:
        self._reading = reading
        self._found: dict[tuple[object, ...], Figure] = {}

    def of(self, ask: Asking, *details: object) -> Figure:
        """The chance, or the mean outcome, of the question `ask(reading, *details)`."""
        if (ask, details) not in self._found:
            self._found[ask, details] = self._figure(ask, details)
        return self._found[ask, details]

    def _figure(self, ask: Asking, details: tuple[object, ...]) -> Figure:
        question = ask(self._reading, *details)
        answer = question.answer(TRIALS)
        number = answer if isinstance(question, Chance) else answer.mean
        value, explain = float(number), partial(self._steps, ask, details, number)
        is_sampled = isinstance(number, Estimate)
        if isinstance(question, Chance):
            text = _rough(value) if is_sampled else numerals.percent(number)
            return Figure(value, text, explain, is_sampled)
        text = numerals.decimal(Fraction(numerals.rounded(value, 1)), 1)
        return Figure(value, text, explain, is_sampled, is_mean=is_sampled or answer.variance > 0)

    def _steps(self, ask: Asking, details: tuple[object, ...], number: object) -> "Steps":
        question = ask(self._reading, *details)
        if isinstance(number, Estimate) and not question.calculation.steps_to:
            return _estimate_steps(question.title, "deals", number)
        return question.explain()

    def __reduce__(self) -> tuple[object, ...]:
        """Only what the seat knows is stored, and the reading is made from it again."""
        return _read_again, (type(self._reading), self._reading.knowledge, self._reading.styles)


def _read_again(kind: type, knowledge: object, styles: object) -> Figures:
    return Figures(kind(knowledge, styles, TRIALS))


def winning_figure(title: Text, chance: Estimate, is_solved: bool) -> Figure:
    """A chance to win, which was solved, played out, or judged by the learnt value."""
    how = "playouts" if chance.trials else "learnt"
    if is_solved:  # a call needs no play, but its deals may be too many to list
        how = "deals" if chance.trials else "solution"
    is_exact = chance.low == chance.high
    text = numerals.percent(chance.value) if is_exact else _rough(chance.value, places=1)
    return Figure(chance.value, text, partial(_estimate_steps, title, how, chance), not is_exact)


def _estimate_steps(title: Text | str, how: str, estimate: Estimate) -> "Steps":
    from cardmath.present.worked.formulas import rounded
    from cardmath.present.worked.steps import Step, Steps

    method = Step(say(f"coach.steps.{how}", trials=f"{estimate.trials:,}"))
    found = Step(say("coach.steps.found", estimate=estimate), rounded(estimate.value))
    return Steps(str(title), [method, found])


def _rough(chance: float, places: int = 0) -> str:
    """A sample never proves 0% or 100%."""
    if 0.005 <= chance < 0.995:
        return numerals.percent(chance, places)
    return "<1%" if chance < 0.5 else ">99%"


@dataclass(frozen=True)
class Sequenced:
    """Some actions, one after another."""

    actions: Sequence[object]

    def __str__(self) -> str:
        return say("coach.then").join(say("coach.one_action", action=each) for each in self.actions)


class Force(Enum):
    """How far a reason goes towards explaining a move."""

    ENOUGH = auto()
    PARTIAL = auto()  # the chances to win must say the rest
    AGAINST = auto()  # it is a fault of the move, so it is told only of one that trails


class Reason:
    """One or more sentences, worded when they are shown."""

    def __init__(self, key: str, force: Force = Force.ENOUGH, /, **values: object) -> None:
        self.sentences, self.force = [(key, values)], force

    def then(self, other: "Reason | None") -> Self:
        self.sentences += other.sentences if other else []
        return self

    def partial_if(self, is_partial: bool) -> Self:
        if is_partial:
            self.force = Force.PARTIAL
        return self

    def parts(self) -> Iterator[str | Figure]:
        figures: list[Figure] = []

        def marked(value: object) -> object:
            if not isinstance(value, Figure):
                return value
            figures.append(value)
            mark = chr(_FIRST_MARK + len(figures) - 1)
            return say("coach.reason.on_average", mean=mark) if value.is_mean else mark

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
