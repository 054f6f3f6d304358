"""The actions of Cambio, and their notation."""

import re
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from cardmath.errors import IllegalMoveError
from cardmath.language import quoted, say
from cardmath.play.typed_cards import tidy


class Place(NamedTuple):
    seat: int
    slot: int

    def __str__(self) -> str:
        return f"{self.seat}.{self.slot}"


class Verb(StrEnum):
    CALL = "call"
    DRAW = "draw"
    TAKE = "take"
    DISCARD = "discard"
    SWAP = "swap"
    LOOK = "look"
    TRADE = "trade"
    STICK = "stick"
    GIVE = "give"
    PASS = "pass"


class Action(str):
    """An action is its notation, so `"call" in game.legal_actions` works."""

    verb: Verb
    slot: int  # for `swap` and `give`
    places: tuple[Place, ...]  # for `look`, `stick` and `trade`

    def __new__(cls, text: str) -> "Action":
        return read_action(text)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(name)

    def __reduce__(self) -> tuple[object, ...]:
        return Action, (str(self),)


def _make(verb: Verb, *parts: object, **fields: object) -> Action:
    action = str.__new__(Action, " ".join(map(str, (verb, *parts))))
    vars(action).update({"verb": verb, "places": ()}, **fields)
    return action


CALL, DRAW, TAKE, DISCARD, PASS = map(
    _make, (Verb.CALL, Verb.DRAW, Verb.TAKE, Verb.DISCARD, Verb.PASS)
)
_PLAIN = {str(action): action for action in (CALL, DRAW, TAKE, DISCARD, PASS)}


@cache
def on_slot(verb: Verb, slot: int) -> Action:
    return _make(verb, slot, slot=slot)


@cache
def on_places(verb: Verb, *places: Place) -> Action:
    return _make(verb, *sorted(places), places=tuple(sorted(places)))


def places_of(action: Action, seat: int) -> tuple[Place, ...]:
    """The places that it acts on. A swap or a gift names only a slot of the player's own."""
    return (Place(seat, action.slot),) if action.verb in (Verb.SWAP, Verb.GIVE) else action.places


_PLACE = r"([0-9]{1,3})\.([0-9]{1,3})"
_ON_SLOT = re.compile(r"(swap|give) ?([0-9]{1,3})")
_ON_PLACES = re.compile(rf"(look|stick) ?{_PLACE}|(trade) ?{_PLACE} {_PLACE}")


def read_action(text: object) -> Action:
    if isinstance(text, Action):
        return text
    if action := _read(text) if isinstance(text, str) else None:
        return action
    raise IllegalMoveError(say("cambio.move.unknown", value=quoted(text)))


@lru_cache(maxsize=1_024)
def _read(text: str) -> Action | None:
    words = tidy(text)
    if words in _PLAIN:
        return _PLAIN[words]
    if found := _ON_SLOT.fullmatch(words):
        return on_slot(Verb(found[1]), int(found[2]))
    if found := _ON_PLACES.fullmatch(words):
        verb, *numbers = (part for part in found.groups() if part)
        pairs = zip(numbers[::2], numbers[1::2], strict=True)
        return on_places(Verb(verb), *(Place(int(seat), int(slot)) for seat, slot in pairs))
    return None
