"""What has happened in a game, as each seat saw it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Generic, TypeVar, overload

Event = TypeVar("Event")


class Past(Sequence[Event]):
    """One seat's events up to now. It shares their growing list, so a view costs no copy."""

    __slots__ = ("_events", "_length")

    def __init__(self, events: Sequence[Event]) -> None:
        self._events, self._length = events, len(events)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Event]:
        return islice(self._events, self._length)

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Event, ...]: ...
    def __getitem__(self, index: int | slice) -> Event | tuple[Event, ...]:
        at = range(self._length)[index]
        return self._events[at] if isinstance(at, int) else tuple(self._events[i] for i in at)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Past | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[object, ...]:
        return Past, (tuple(self),)

    def __repr__(self) -> str:
        return repr(tuple(self))


class History(Generic[Event]):
    def __init__(self, pasts: Iterable[Iterable[Event]]) -> None:
        """`pasts` has the events that each seat has seen so far."""
        self._seen = list(map(list, pasts))

    def public(self, event: Event) -> None:
        for events in self._seen:
            events.append(event)

    def private(self, seat: int, event: Event, for_others: Event) -> None:
        for events in self._seen:
            events.append(for_others)
        self._seen[seat][-1] = event

    def only(self, seat: int, event: Event) -> None:
        """Call this once for every seat, so that all histories stay the same length."""
        self._seen[seat].append(event)

    def seen_by(self, seat: int) -> Past[Event]:
        return Past(self._seen[seat])

    def __deepcopy__(self, _memo: object) -> "History[Event]":
        """Events never change, so a copy shares them."""
        return History(self._seen)
