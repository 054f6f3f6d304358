"""The cards on a Cambio table: where each lies, and who has seen it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from cardmath.cambio.rules.actions import Place
from cardmath.cambio.rules.cards import Card, take_out
from cardmath.cambio.rules.options import HAND_SIZE
from cardmath.errors import ImpossibleError
from cardmath.language import say
from cardmath.play.shuffle import SplitMix64

EVERYONE = -1  # every bit set


@dataclass(slots=True)
class FaceDown:
    """A face-down card. What is known about it moves with it."""

    card: Card
    seen_by: int = 0  # one bit for each seat
    was_kept: bool = False  # somebody saw it and chose to swap it in


@dataclass
class Table:
    hands: list[dict[int, FaceDown]]
    stock: list[Card]  # the top card is last, in both piles
    discards: list[Card]

    def __getitem__(self, place: Place) -> FaceDown:
        return self.hands[place.seat][place.slot]

    def __setitem__(self, place: Place, face_down: FaceDown) -> None:
        self.hands[place.seat][place.slot] = face_down

    def remove(self, place: Place) -> FaceDown:
        return self.hands[place.seat].pop(place.slot)

    def places(self, seats: Sequence[int]) -> list[Place]:
        return [Place(seat, slot) for seat in seats for slot in sorted(self.hands[seat])]

    def free_place(self, seat: int, reserved: Place | None) -> Place:
        """The lowest empty slot, but not one that waits for a gift."""
        places = (Place(seat, slot) for slot in count() if slot not in self.hands[seat])
        return next(place for place in places if place != reserved)

    @property
    def can_draw(self) -> bool:
        return bool(self.stock) or len(self.discards) > 1


def lay_table(
    players: int, decks: int, staging: dict[str, Any], shuffler: SplitMix64
) -> tuple[Table, dict[str, Any]]:
    """Shuffle and deal around any staged cards. Also gives the staging in clean notation."""
    hands = staging["hands"] or ["?" * HAND_SIZE] * players
    piles, rest = take_out([*hands, staging["stock"], staging["discards"]], decks)
    if not all(piles[:players]):
        raise ImpossibleError(say("game.empty_hand", seat=piles.index([])))
    texts = [" ".join(card or "?" for card in pile) for pile in piles]
    clean = {"hands": texts[:players], "stock": texts[-2], "discards": texts[-1]}
    shuffler.shuffle(rest)

    def filled(pile: list[Card | None]) -> Iterator[Card]:
        return (card or rest.pop() for card in pile)

    laid = [dict(enumerate(map(FaceDown, filled(pile)))) for pile in piles[:players]]
    on_top, discards = list(filled(piles[-2])), list(filled(piles[-1]))
    table = Table(laid, rest + on_top[::-1], discards)
    return table, {name: clean[name] for name in clean if staging[name] is not None}
