"""What one seat knows of a game of Cambio."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from cardmath.arguments import whole
from cardmath.cambio.odds.knowledge import follow
from cardmath.cambio.rules.actions import Action, Place
from cardmath.cambio.rules.cards import Card
from cardmath.cambio.rules.events import Ending, Event, Phase, Slot
from cardmath.cambio.rules.options import Power, Rules
from cardmath.language import say
from cardmath.play import view

if TYPE_CHECKING:
    from cardmath.cambio.odds.position import Position


@dataclass(frozen=True)
class View(view.View[Action]):
    """All that one seat has seen, with the public history. It never forgets a card."""

    rules: Rules = field(repr=False)
    phase: Phase
    turn: int  # whose turn it is, which in a race need not be `to_act`
    turns: int  # how many are finished
    slots: tuple[Slot, ...] = field(repr=False)
    drawn: Card | None
    discards: tuple[Card, ...] = field(repr=False)
    stock_size: int
    looked: tuple[Place, ...] = field(repr=False)  # with the power now in use
    racing: frozenset[int] = field(repr=False)  # the seats that may still stick
    gift_to: Place | None = field(repr=False)
    caller: int | None
    fouls: tuple[int, ...] = field(repr=False)
    ending: Ending | None = field(repr=False)
    history: Sequence[Event] = field(repr=False)

    @property
    def players(self) -> int:
        return len(self.fouls)

    @property
    def top(self) -> Card | None:
        """The top discard."""
        return self.discards[-1] if self.discards else None

    @property
    def power(self) -> Power | None:
        """The power that is being used."""
        return self.rules.power(self.discards[-1]) if self.phase is Phase.POWER else None

    def cards(self, seat: int | None = None) -> dict[int, Card | None]:
        """Each slot of a hand (mine by default), with its card if I have seen it."""
        seat = self.seat if seat is None else whole("seat", seat, 0, self.players - 1)
        return {slot.slot: slot.card for slot in self.slots if slot.seat == seat}

    def position(self) -> "Position":
        from cardmath.cambio.odds.position import counting_position  # it loads numpy

        return counting_position(follow(self))

    def _rows(self) -> Iterator[tuple[str, str]]:
        for seat in range(self.players):
            cards = " ".join(card or "?" for card in self.cards(seat).values())
            yield say("game.you" if seat == self.seat else "game.seat", seat=seat), cards
        if self.top:
            yield say("cambio.top"), self.top
        if self.drawn:
            yield say("cambio.drawn"), self.drawn
