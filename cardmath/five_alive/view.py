"""What one seat knows of a game of 5 Alive."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from cardmath.five_alive.odds.knowledge import Knowledge, follow
from cardmath.five_alive.rules.actions import Action
from cardmath.five_alive.rules.cards import Card
from cardmath.five_alive.rules.events import Ending, Event
from cardmath.five_alive.rules.options import Rules
from cardmath.play import view

if TYPE_CHECKING:
    from cardmath.five_alive.odds.position import Position


@dataclass(frozen=True)
class View(view.View[Action]):
    """All that one seat has seen, with the public history."""

    rules: Rules = field(repr=False)
    total: int
    hand: tuple[Card, ...]
    sizes: tuple[int, ...]  # how many cards each seat holds
    lives: tuple[int, ...]
    clockwise: bool
    discards: tuple[Card, ...] = field(repr=False)
    stock_size: int
    round: int
    turns: int = field(repr=False)  # how many are finished in this round
    ending: Ending | None = field(repr=False)
    history: Sequence[Event] = field(repr=False)

    @property
    def players(self) -> int:
        return len(self.lives)

    def position(self) -> "Position":
        from cardmath.five_alive.odds.position import counting_position  # it loads numpy

        return counting_position(follow(self))

    def _rows(self) -> Iterator[tuple[str, str]]:
        standing = self.total, self.lives, self.clockwise, list(self.hand), list(self.sizes)
        return Knowledge(self.seat, self.rules, *standing).rows()
