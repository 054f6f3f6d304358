"""How a view is to be shown, and the pieces that every game's felt is made of."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from cardmath.activity.felt.scenes import Plate
from cardmath.language import say
from cardmath.play.view import View

Flight = tuple[str, str]  # the anchors in the page that a card moves from and to
COLOURS = ("red", "blue", "yellow", "purple", "orange", "green")


class Look(NamedTuple):
    names: Sequence[str]
    bots: Collection[int] = ()
    colours: Sequence[str] = COLOURS
    is_private: bool = True  # False for a spectator, and while others can see the screen too
    reminds: bool = False  # keep every card that the viewer has seen in sight
    is_past: bool = False  # a replay, in which a card that was shown once is not shown again
    me: int | None = 0  # the seat that is called "you"

    def who(self, *seats: int) -> str:
        """The subject of a sentence: "You", "Ben", or "You, Ben and Noa"."""
        ordered = sorted(seats, key=lambda seat: seat != self.me)
        *first, last = (say("play.you") if s == self.me else self.names[s] for s in ordered)
        return say("play.and", first=", ".join(first), last=last) if first else last

    def result(self, winners: Sequence[int]) -> str:
        return say("play.won", count=len(winners), names=self.who(*winners))

    def around(self, seat: int) -> list[int]:
        """Every seat, clockwise from this one."""
        return [(seat + distance) % len(self.names) for distance in range(len(self.names))]

    def plate(self, seat: int, view: View[Any], turn: int | None) -> Plate:
        return {
            "seat": seat,
            "name": self.names[seat],
            "label": self.names[seat],
            "is_mine": seat == view.seat,
            "is_bot": seat in self.bots,
            "is_turn": seat == turn and not view.is_over,
            "is_winner": seat in view.winners,
        }
