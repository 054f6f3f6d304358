"""The shape of a position, whatever the cards."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import count
from typing import Any, Generic, Protocol, Self, TypeVar

from cardmath.play.shuffle import seed_or_random

Beliefs = TypeVar("Beliefs", covariant=True)


class AnyStyle(Protocol):
    """A way of playing, in either game."""

    @property
    def name(self) -> str: ...

    @property
    def is_learnt(self) -> bool: ...


Styles = AnyStyle | Iterable[AnyStyle] | None  # as a user gives them. None is the usual ones.


class Position(ABC, Generic[Beliefs]):
    """Questions about what one seat knows, typed in or taken from a view.

    Its *beliefs* say how likely each deal of the unseen cards is: by counting, or by reading.
    Positions that know the same, and weigh it in the same way, are equal.
    """

    _beliefs: Beliefs

    @abstractmethod
    def reading(self, styles: Styles = None) -> Self:
        """The same questions, weighing what the others chose to do. `styles` are their habits."""

    @property
    @abstractmethod
    def seat(self) -> int: ...

    @property
    @abstractmethod
    def text(self) -> str:
        """One line with all that is known, for `cm.read_position`. Your own styles are left out."""

    @classmethod
    @abstractmethod
    def from_text(cls, text: object) -> Self: ...

    @abstractmethod
    def deal(self, seed: int | None = None) -> Any:
        """A playable game that fits, with the unseen cards dealt evenly, or by the reading."""

    @property
    @abstractmethod
    def _styles(self) -> tuple[AnyStyle, ...] | None:
        """The styles of a reading, or None for counting."""

    def _seed(self, seed: int | None) -> int:
        return seed_or_random(next(self._fresh_seeds) if seed is None else seed)

    @cached_property
    def _fresh_seeds(self) -> Iterator[int]:
        """Consecutive seeds from a random one, since those share a sample and deal quickly."""
        return count(seed_or_random(None))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return (self.text, self._styles) == (other.text, other._styles)

    def __hash__(self) -> int:
        return hash(self.text)

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (type(self), self.text, self._styles)


Kind = TypeVar("Kind", bound=Position[object])


def _unpickled(kind: type[Kind], text: str, styles: tuple[AnyStyle, ...] | None) -> Kind:
    position = kind.from_text(text)
    return position if styles is None else position.reading(styles)


def believing(kind: type[Kind], beliefs: object) -> Kind:
    """A position that was not typed in."""
    position = kind.__new__(kind)
    position._beliefs = beliefs  # noqa: SLF001
    return position


def beliefs_of(position: Position[Beliefs]) -> Beliefs:
    return position._beliefs  # noqa: SLF001
