"""How each measure is kept up to date as cards arrive one at a time."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import Leaf
from cardmath.chance.events.gauges import AlikeGauge, FunctionGauge, Gauge, RunningGauge
from cardmath.chance.events.streaks import StreakGauge
from cardmath.chance.hand import Hand, ordered_hand
from cardmath.chance.naming import label
from cardmath.chance.values import Card
from cardmath.errors import NoExactAnswerError
from cardmath.language import Text, say

State = TypeVar("State", bound=Hashable)
ENDLESS = 10**6  # the cards in a wait's one hand, so that `card_at` can count from either end
LONGEST_FOR_A_FUNCTION = 1_000
NOT_YET = object()  # the value of a card that has not been drawn


@dataclass(frozen=True)
class Reader(Generic[State]):
    """`step(state, mark)` is the state after one more card, and `value(state)` the measure.

    `memory(state)` is the part that later cards build on, which `shown` words under `heading`.
    """

    first: State
    step: Callable[[State, int], State]
    value: Callable[[State], object]
    heading: Text | str
    memory: Callable[[State], Hashable] = lambda state: state
    shown: Callable[[State], str] | None = None


# A wait has a reader for each leaf, and each has its own kind of state.
AnyReader = Reader[Any]
States = Sequence[Any]


def compares_cards(gauge: Gauge, draw: DrawSpec) -> bool:
    """Whether the gauge needs how a card relates to those before it, and not the card's mark.

    That is how many of its kind came before, or for a streak, whether the last one was.
    """
    if isinstance(gauge, StreakGauge):
        return gauge.of_any_kind
    return isinstance(gauge, AlikeGauge) and len(gauge.columns) == draw.size


def reader_of(leaf: Leaf, gauge: Gauge, draw: DrawSpec) -> AnyReader:
    if isinstance(gauge, StreakGauge):
        return _of_a_streak(gauge)
    if isinstance(gauge, FunctionGauge):
        return _of_a_function(leaf, draw)
    assert isinstance(gauge, RunningGauge)
    if isinstance(gauge, AlikeGauge) and compares_cards(gauge, draw):
        if gauge.largest:
            return Reader(0, lambda most, before: max(most, before + 1), int, leaf.name)
        return Reader(0, lambda kinds, before: kinds + (before == 0), int, leaf.name)
    if draw.size == ENDLESS and len(gauge.columns) == 1:
        return _of_one_card(leaf, gauge)

    def value(state: int) -> object:
        for mark in range(len(gauge.kinds)) if isinstance(gauge, AlikeGauge) else ():
            state = gauge.close(state, mark)
        return gauge.value(state)

    return Reader(0, lambda state, mark: gauge.add(state, mark, 1), value, leaf.name)


def _of_a_streak(gauge: StreakGauge) -> Reader[tuple[int, int]]:
    """The state is the present run and the longest."""

    def step(state: tuple[int, int], goes_on: int) -> tuple[int, int]:
        run = state[0] + 1 if goes_on else int(gauge.of_any_kind)
        return run, max(run, state[1])

    heading = Text("streak.run_alike" if gauge.of_any_kind else "streak.run", cards=gauge.name)
    return Reader((0, 0), step, lambda state: state[1], heading, shown=lambda x: f"{x[0]} ({x[1]})")


def _of_a_function(leaf: Leaf, draw: DrawSpec) -> Reader[str]:
    """The state is all the cards so far, a letter for each, which takes little memory."""

    def step(state: str, card: int) -> str:
        if len(state) == LONGEST_FOR_A_FUNCTION:
            raise NoExactAnswerError(say("chain.long_function", most=f"{len(state):,}"))
        return state + chr(card) if draw.ordered else "".join(sorted(state + chr(card)))

    def cards(state: str) -> list[Card]:
        return [draw.cards[ord(letter)] for letter in state]

    def value(state: str) -> object:
        assert leaf.function
        return leaf.function((ordered_hand if draw.ordered else Hand)(cards(state), draw, True))

    return Reader("", step, value, Text("chain.so_far"), shown=lambda x: label(tuple(cards(x))))


def _of_one_card(leaf: Leaf, gauge: Gauge) -> AnyReader:
    """The state is the marks of the last few cards, or a count of cards until this one comes."""
    place = gauge.columns[0]

    def shown(marks: tuple[int | None, ...]) -> str:
        values = [gauge.value(mark) for mark in marks if mark is not None]
        if leaf.counts is None:
            return label(tuple(values))
        return ", ".join(
            str(leaf.counts) if x else say("steps.not_it", name=leaf.counts) for x in values
        )

    if place > ENDLESS // 2:
        return Reader(
            (),
            lambda marks, mark: (*marks, mark)[place - ENDLESS :],
            lambda marks: gauge.value(marks[0]) if len(marks) == ENDLESS - place else NOT_YET,
            Text("chain.latest"),
            memory=lambda marks: marks[len(marks) == ENDLESS - place :],
            shown=shown,
        )
    return Reader(
        (0, None),
        lambda x, mark: x if x[0] > place else (x[0] + 1, mark if x[0] == place else None),
        lambda x: NOT_YET if x[1] is None else gauge.value(x[1]),
        leaf.name,
        shown=lambda x: shown(x[1:]) or f"({x[0]})",
    )
