"""What a lesson's students try many times: its exact answer, its trials and its picture."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Protocol, TypeAlias

from cardmath import cambio, five_alive
from cardmath.classroom.working import Line, as_steps
from cardmath.present import numerals

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Step

Facts = dict[str, object]
AnyGame: TypeAlias = cambio.Game | five_alive.Game


class Labels(Protocol):
    def __call__(self, name: str, /, **values: object) -> str: ...


class Outcome(NamedTuple):
    """How one trial came out: the game as it was left, and the hidden cards that decided it."""

    game: AnyGame
    is_success: bool
    cards: Sequence[cambio.Card | five_alive.Card | None] = ()
    note: str = ""
    points: int = 0
    rounds: Sequence[bool] = ()  # where a trial is several deals or games, which of them succeeded


class Recommendation(NamedTuple):
    """A lesson's verdict on a move at the table: in this view, play one of these actions."""

    view: cambio.View | five_alive.View
    actions: Sequence[str]


class Slider(NamedTuple):
    name: str
    low: int
    high: int
    start: int
    step: int = 1


class Picture(NamedTuple):
    markup: str
    caption: str


class Experiment(ABC):
    sliders: ClassVar[tuple[Slider, ...]]
    builds_bots: ClassVar[bool] = False
    trials_at_once: ClassVar[int] = 10  # about a millisecond, since a whole room shares a process
    say: Labels
    is_mean = False
    deviation = 0.0  # of one trial's number, where the answer is a mean

    @abstractmethod
    def chance(self) -> Fraction:
        """The exact answer to the lesson's question."""

    def exact(self) -> Fraction:
        """That chance, or the mean."""
        return self.chance()

    def said(self) -> list[str]:
        """How the file's description of it was read."""
        return []

    @abstractmethod
    def picture(self, seed: int, values: dict[str, int]) -> Picture: ...

    def facts(self) -> Facts:
        """The numbers that the lesson's sentences may name."""
        return {}

    def results(self) -> Facts:
        """More numbers, for the sentences that tell the answer. These may be slow to work out."""
        return {}

    def steps(self) -> list["Step"]:
        return as_steps(self._lines())

    def _lines(self) -> list[Line]:
        return []


class CardExperiment(Experiment):
    """A staged table of one of the games. Its words are in the lesson file, under Labels."""

    actions: ClassVar[tuple[str, ...]] = ()  # what the student may play; with none, they watch
    shows_my_cards: ClassVar[bool] = True  # not where the question counts the whole deck
    counts_points: ClassVar[bool] = False

    def __init__(self, labels: Labels) -> None:
        self.say = labels

    @abstractmethod
    def deal(self, seed: int) -> AnyGame:
        """The staged game. Its hidden cards come from `seed`."""

    @abstractmethod
    def trial(self, seed: int, action: str) -> Outcome:
        """Play the deal of that seed out on real cards, with no help from `chance`."""

    def recommendation(self) -> Recommendation | None:
        """There is none where the decision is a bet or a judgement, and not a move."""
        return None


def both_ways(chance: Fraction) -> str:
    rounded = numerals.percent(chance)
    return unbroken(numerals.exactly(chance, rounded)) if chance.denominator < 10_000 else rounded


def unbroken(equation: str) -> str:
    """Split over two lines of Hebrew, an equation reads backwards."""
    return equation.replace(" ", "\N{NO-BREAK SPACE}")


def played(game: cambio.Game, *actions: str) -> cambio.Game:
    for action in actions:
        game.play(action)
    return game
