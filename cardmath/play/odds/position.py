"""The shape of a position, whatever the cards."""

from abc import ABC, abstractmethod
from typing import Any, Generic, Self, TypeVar

Beliefs = TypeVar("Beliefs")


class Position(ABC, Generic[Beliefs]):
    """Questions about what one seat knows, typed in or taken from a view.

    Its *beliefs* say how likely each deal of the unseen cards is: by counting, or by reading.
    """

    _beliefs: Beliefs

    @abstractmethod
    def reading(self, styles: Any = None) -> Self:
        """The same questions, weighing what the others chose to do. `styles` are their habits."""


Kind = TypeVar("Kind", bound=Position[Any])


def believing(kind: type[Kind], beliefs: object) -> Kind:
    """A position that was not typed in."""
    position = kind.__new__(kind)
    position._beliefs = beliefs  # noqa: SLF001
    return position


def beliefs_of(position: Position[Beliefs]) -> Beliefs:
    return position._beliefs  # noqa: SLF001
