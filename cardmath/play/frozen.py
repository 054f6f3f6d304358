"""A mapping that can be a field of frozen rules."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

Key = TypeVar("Key")


class FrozenCounts(Mapping[Key, int]):
    def __init__(self, numbers: Mapping[Key, int]) -> None:
        self._numbers = dict(numbers)

    def __getitem__(self, key: Key) -> int:
        return self._numbers[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)

    def __eq__(self, other: object) -> bool:
        """Rules are the keys of caches, and `Mapping`'s own comparison is slow."""
        return self._numbers == (other._numbers if isinstance(other, FrozenCounts) else other)

    def __hash__(self) -> int:
        return hash(frozenset(self._numbers.items()))

    def __repr__(self) -> str:
        return repr(self._numbers)
