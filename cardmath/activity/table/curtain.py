"""Several people at one screen: private cards show only after the right one lifts the curtain."""

from collections.abc import Sequence


class Curtain:
    """The seats of one viewer. With one seat, or none, there is never anything to lift."""

    def __init__(self, seats: Sequence[int]) -> None:
        self.seats = list(seats)
        self.seat = seats[0] if seats else 0  # whose side of the table is shown
        self.is_private = len(seats) == 1
        self.owed_a_look: list[int] = []  # each gets the screen until they put it down
        self._on_turn: int | None = None

    @property
    def is_shared(self) -> bool:
        return len(self.seats) > 1

    @property
    def is_holding(self) -> bool:
        return self.is_private and self.owed_a_look[:1] == [self.seat]

    @property
    def waits_for(self) -> int | None:
        """The person who must take the screen before play goes on."""
        return None if self.is_private else self._wanted

    @property
    def is_in_the_way(self) -> bool:
        return self.is_holding or self.waits_for is not None

    def follow(self, to_act: int | None, is_played_openly: bool) -> None:
        """Hide what the next person must not see."""
        if self.is_shared:
            self._on_turn = to_act if to_act in self.seats and not is_played_openly else None
            self.is_private &= self._wanted == self.seat

    def lift(self) -> None:
        if (seat := self.waits_for) is not None:
            self.seat, self.is_private = seat, True

    def lower(self) -> None:
        """Someone else may have the screen for a while."""
        self.is_private &= not self.is_shared

    def put_down(self) -> None:
        if self.is_holding:
            del self.owed_a_look[0]

    @property
    def _wanted(self) -> int | None:
        return self.owed_a_look[0] if self.owed_a_look else self._on_turn
