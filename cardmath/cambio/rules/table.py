"""The cards on a Cambio table: where each lies, and who has seen it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count

from cardmath.cambio.rules.actions import Place
from cardmath.cambio.rules.cards import Card, take_out
from cardmath.cambio.rules.events import Slot
from cardmath.cambio.rules.options import HAND_SIZE
from cardmath.errors import ImpossibleError
from cardmath.language import say
from cardmath.play.shuffle import SplitMix64
from cardmath.play.typed_cards import Staging

NOBODY, EVERYONE = 0, -1  # no bit set, and every bit


@dataclass(slots=True)
class FaceDown:
    """A face-down card. What is known about it moves with it."""

    card: Card
    seen_by: int = 0  # one bit for each seat
    was_kept: bool = False  # somebody saw it and chose to swap it in


class CardsInPlay:
    """The hands and the piles. Change a hand only by these methods, which keep views true."""

    def __init__(
        self, hands: list[dict[int, FaceDown]], stock: list[Card], discards: list[Card]
    ) -> None:
        self.hands = hands  # each in the order of its slots
        self.stock, self.discards = stock, discards  # the top card is last, in both piles
        self._note_layout()

    def __getitem__(self, place: Place) -> FaceDown:
        return self.hands[place.seat][place.slot]

    def replace(self, place: Place, face_down: FaceDown) -> None:
        self.hands[place.seat][place.slot] = face_down
        self.show(place, to=NOBODY)

    def add(self, place: Place, face_down: FaceDown) -> None:
        hand = self.hands[place.seat] | {place.slot: face_down}
        self.hands[place.seat] = dict(sorted(hand.items()))
        self._note_layout()

    def remove(self, place: Place) -> FaceDown:
        face_down = self.hands[place.seat].pop(place.slot)
        self._note_layout()
        return face_down

    def show(self, place: Place, to: int) -> Card:
        """`to` has a bit for each seat that now sees the card."""
        face_down = self.hands[place.seat][place.slot]
        face_down.seen_by |= to
        if self._slots:
            seen = _slot(place, face_down.card, face_down.seen_by, face_down.was_kept)
            hidden = _slot(place, None, face_down.seen_by, face_down.was_kept)
            for viewer, slots in self._slots.items():
                slots[place] = seen if face_down.seen_by >> viewer & 1 else hidden
        return face_down.card

    def turn_over(self) -> tuple[Card, ...]:
        self._slots.clear()
        cards = self._face_down()
        for face_down in cards:
            face_down.seen_by = EVERYONE
        return tuple([face_down.card for face_down in cards])

    def seen_by(self, viewer: int) -> tuple[Slot, ...]:
        if viewer not in self._slots:
            self._slots[viewer] = {
                place: _slot(
                    place, c.card if c.seen_by >> viewer & 1 else None, c.seen_by, c.was_kept
                )
                for place, c in zip(self.every_place, self._face_down(), strict=True)
            }
        return tuple(self._slots[viewer].values())

    def places(self, seats: Sequence[int]) -> list[Place]:
        return [place for place in self.every_place if place.seat in seats]

    def _face_down(self) -> list[FaceDown]:
        return [face_down for hand in self.hands for face_down in hand.values()]

    def _note_layout(self) -> None:
        self.every_place = _places(tuple(map(tuple, self.hands)))
        self._slots: dict[int, dict[Place, Slot]] = {}  # for each seat that has had a view

    def free_place(self, seat: int, reserved: Place | None) -> Place:
        """The lowest empty slot, but not one that waits for a gift."""
        places = (Place(seat, slot) for slot in count() if slot not in self.hands[seat])
        return next(place for place in places if place != reserved)

    @property
    def can_draw(self) -> bool:
        return bool(self.stock) or len(self.discards) > 1


@lru_cache(maxsize=8_192)
def _slot(place: Place, card: Card | None, seen_by: int, was_kept: bool) -> Slot:
    return Slot(*place, card, seen_by, was_kept)


@lru_cache(maxsize=256)
def _places(hands: tuple[tuple[int, ...], ...]) -> tuple[Place, ...]:
    return tuple(Place(seat, slot) for seat, slots in enumerate(hands) for slot in slots)


@cache
def _unshuffled(decks: int) -> tuple[Card, ...]:
    return tuple(take_out([], decks)[1])


def lay_table(
    players: int, decks: int, staging: Staging, shuffler: SplitMix64
) -> tuple[CardsInPlay, dict[str, object]]:
    """Shuffle and deal around any staged cards. Also gives the staging in clean notation."""
    if all(pile is None for pile in staging):
        stock = list(_unshuffled(decks))
        shuffler.shuffle(stock)
        dealt = [{slot: FaceDown(stock.pop()) for slot in range(HAND_SIZE)} for _ in range(players)]
        return CardsInPlay(dealt, stock, []), {}
    hands = staging.hands or ["?" * HAND_SIZE] * players
    piles, rest = take_out([*hands, staging.stock, staging.discards], decks)
    if not all(piles[:players]):
        raise ImpossibleError(say("game.empty_hand", seat=piles.index([])))
    shuffler.shuffle(rest)

    def filled(pile: list[Card | None]) -> Iterator[Card]:
        return (card or rest.pop() for card in pile)

    laid = [dict(enumerate(map(FaceDown, filled(pile)))) for pile in piles[:players]]
    on_top, discards = list(filled(piles[-2])), list(filled(piles[-1]))
    table = CardsInPlay(laid, rest + on_top[::-1], discards)
    return table, staging.as_setup(piles)
