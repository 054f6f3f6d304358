"""The shape of a view, whatever the cards."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar

from cardmath.language import say
from cardmath.play.odds.position import Position, Styles
from cardmath.present import markup

Action = TypeVar("Action", bound=str)
Offered = TypeVar("Offered", bound=str, covariant=True)  # so that every view is a `View[str]`


@dataclass(frozen=True)
class View(ABC, Generic[Offered]):
    """All that one seat may know. Views that know the same are equal."""

    seat: int
    to_act: int | None
    legal_actions: tuple[Offered, ...]
    winners: tuple[int, ...]

    @property
    def is_over(self) -> bool:
        return bool(self.winners)

    @property
    @abstractmethod
    def players(self) -> int: ...

    @abstractmethod
    def position(self) -> Any:
        """The counting odds: every deal that fits the cards seen is equally likely."""

    def reading(self, styles: Styles = None) -> Any:
        """The same questions, weighing what the others chose to do. `styles` are their habits."""
        return self.position().reading(styles)

    def deal(self, seed: int | None = None) -> Any:
        """A playable game that fits what this seat knows, with the unseen cards dealt evenly."""
        return _position_of(self).deal(seed)

    @abstractmethod
    def _rows(self) -> Iterator[tuple[str, str]]:
        """The table at a glance, as labelled lines."""

    def __str__(self) -> str:
        return "\n".join(f"{name}: {content}" for name, content in self._rows())

    def _repr_html_(self) -> str:
        return markup.panel(markup.table((say("game.view", seat=self.seat), ""), self._rows()))


@lru_cache(maxsize=4)
def _position_of(view: View[str]) -> Position[object]:
    """Cached, since a search deals one view many times."""
    position: Position[object] = view.position()
    return position
