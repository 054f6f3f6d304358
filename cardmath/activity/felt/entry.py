"""A position as it is tapped into a calculator: piles of cards, and a few numbers."""

import copy
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, ClassVar, Self

from cardmath.activity.felt.scenes import EntryForm, EntryNumber, EntryPile, Face
from cardmath.activity.messages import Fields, Scene, bad_field
from cardmath.errors import CardmathError, IllegalMoveError, SettingError, TooManyCardsError
from cardmath.games import GAMES, read_position
from cardmath.language import say
from cardmath.play import position_text
from cardmath.play.following import Follower
from cardmath.play.odds.position import Position
from cardmath.play.view import View

UNKNOWN = "?"
MOST_PLAYERS, MOST_TURNS = 6, 30
MAIN_NUMBERS = ("players", "total", "first")
LONGEST_OPENED = 16_000  # so that the automatic save, with every step to undo, can still be read


class Entry(ABC):
    """Every change makes a new entry, and one that gives no possible position is refused.

    A pile or a number that belongs to one seat has a name such as "hand 2".
    """

    FOLLOWER: ClassVar[type[Follower[Any, Any]]]
    KEPT: ClassVar[tuple[str, ...]] = ("players",)
    WORDS: ClassVar[tuple[str, ...]] = ()  # the keypad's answers that are not cards
    piles: dict[str, list[str]]
    numbers: dict[str, int]
    chosen: tuple[str, int | None]  # the pile, or the slot in it, that the next card goes to
    opened: Position[Any] | None = None  # one that came as text, and that the form cannot hold

    @property
    def players(self) -> int:
        return self.numbers["players"]

    def changed(self, press: Fields) -> Self:
        entry = copy.deepcopy(self)
        entry.apply(press)
        entry.position()
        return entry

    def opening(self, text: str) -> Self:
        """This blank entry, with the position in a text: in its form, if that can say it all."""
        if (game := position_text.split(text, GAMES)[0]) != self.FOLLOWER.name:
            raise SettingError(say("position.other_game", game=say(f"{game}.name")))
        if len(text) > LONGEST_OPENED:
            raise SettingError(say("position.too_long_here", most=LONGEST_OPENED))
        position = read_position(text)
        with suppress(CardmathError):
            entry = self.restored(Fields({"pile": "discards"} | self._form_for(position)))
            by_cards = entry.changed(Fields({"number": "turns", "value": 0}))
            for each in (by_cards, entry):
                if each.position() == position and not each.race():
                    return each
        entry = copy.deepcopy(self)
        entry.opened = position
        return entry

    def follower(self) -> Follower[Any, Any]:
        position = self.opened or self._to_follow()
        game = self.FOLLOWER(position=position.text, seed=0)  # type: ignore[call-arg]
        game.me = position.seat
        return game

    def apply(self, press: Fields) -> None:
        if "card" in press:
            if self.left()[card := press.text("card")] <= 0:
                raise TooManyCardsError(say("calculator.none_left", card=card))
            self._put(card)
        elif "number" in press:
            if (name := press.text("number")) not in self.numbers:
                raise bad_field("number")
            self.numbers[name] = press.whole("value", *self._range(name))
            self._fit()
        else:
            if (pile := press.text("pile")) not in self.piles:
                raise bad_field("pile")
            self._press(pile, self._index(pile, press) if "index" in press else None)

    def left(self) -> Counter[str]:
        """The copies of each card that are not yet entered."""
        left = self._deck()
        left.subtract(card for pile in self.piles.values() for card in pile if card != UNKNOWN)
        return left

    def scene(self, names: Sequence[str]) -> EntryForm:
        piles: list[EntryPile] = [
            {
                "id": pile,
                "label": _label(pile, names),
                "is_chosen": self.chosen[0] == pile,
                "has_slots": self._has_slots(pile),
                "cards": [
                    {
                        "name": card,
                        "card": None if card == UNKNOWN else self.face(card),
                        "is_chosen": self.chosen == (pile, index),
                    }
                    for index, card in enumerate(cards)
                ],
            }
            for pile, cards in self.piles.items()
        ]
        numbers: list[EntryNumber] = [
            {
                "id": name,
                "label": _label(name, names),
                "value": value,
                "is_main": name in MAIN_NUMBERS,
                "range": self._range(name),
                "words": list(self._words(name, names)),
            }
            for name, value in self.numbers.items()
        ]
        return {"piles": piles, "numbers": numbers}

    def saved(self) -> Scene:
        if self.opened:
            return {"position": self.opened.text}
        pile, index = self.chosen
        return {"piles": self.piles, "numbers": self.numbers, "pile": pile, "index": index}

    def settings(self) -> Fields:
        """The part of `saved()` that the next game at the same table keeps."""
        return Fields({"numbers": {name: self.numbers[name] for name in self.KEPT}})

    def restored(self, saved: Fields) -> Self:
        """This blank entry, filled in from what `saved()` or `settings()` gave."""
        entry, piles = copy.deepcopy(self), saved.record("piles")
        if "position" in saved:
            entry.opened = read_position(saved.text("position"))
        for name, value in saved.record("numbers").data.items():
            entry.apply(Fields({"number": name, "value": value}))
        if "piles" in saved:
            entry.piles = {name: piles.texts(name) for name in entry.piles}
            pile, index = saved.text("pile"), saved.whole("index", -1, 99, default=-1)
            is_a_place = pile in entry.piles and index < len(entry.piles[pile])
            if not is_a_place or min(entry.left().values()) < 0:
                raise bad_field("piles")
            entry.chosen = pile, None if index < 0 else index
        return entry

    def _range(self, number: str) -> tuple[int, int]:
        shared = {"players": (2, MOST_PLAYERS), "turns": (0, MOST_TURNS)}
        return shared.get(number, (0, self.players - 1))

    def _words(self, number: str, names: Sequence[str]) -> Sequence[str]:
        """What a number's values are called, from the lowest, if they are not just numbers."""
        if number == "turns":  # 0 is true only with no discards, and then they give it too
            return [say("position.turns_by_cards")]
        return names if number == "first" else ()

    def _per_seat(self, word: str, usual: int, start: int = 0) -> None:
        for seat in range(start, MOST_PLAYERS):
            if seat < self.players:
                self.numbers.setdefault(f"{word} {seat}", usual)
            else:
                self.numbers.pop(f"{word} {seat}", None)

    def _has_slots(self, pile: str) -> bool:
        """Whether its other cards stay where they are when one is taken out."""
        return False

    def _index(self, pile: str, press: Fields) -> int:
        """A screen that is a few taps behind shows a card where it `was`, so go by its name."""
        cards = self.piles[pile]
        if "was" not in press or self._has_slots(pile):
            return press.whole("index", 0, len(cards) - 1)
        shown_at, name = press.whole("index", 0, self._deck().total()), press.text("was")
        places = [index for index, card in enumerate(cards) if card == name]
        if not places:
            raise IllegalMoveError(say("calculator.nothing_there"))
        return min(places, key=lambda index: abs(index - shown_at))

    def _press(self, pile: str, index: int | None) -> None:
        """Choose a pile, or take a card back out of it."""
        if index is not None:
            del self.piles[pile][index]
        self.chosen = pile, None

    def _put(self, card: str) -> None:
        self.piles[self.chosen[0]].append(card)

    def race(self) -> View[Any] | None:
        """My view of a race that may still be open in this position."""
        return None

    @abstractmethod
    def _fit(self) -> None:
        """Add and drop fields to match the numbers."""

    @abstractmethod
    def _deck(self) -> Counter[str]: ...

    @abstractmethod
    def face(self, card: str) -> Face: ...

    @abstractmethod
    def position(self) -> Position[Any]: ...

    @abstractmethod
    def _to_follow(self) -> Position[Any]:
        """The position, with whose turn it is."""

    @abstractmethod
    def _form_for(self, position: Any) -> Scene:
        """The `piles` and `numbers` that come nearest to a position."""


def _label(key: str, names: Sequence[str]) -> str:
    word, _, seat = key.partition(" ")
    return say(f"calculator.field.{word}", name=names[int(seat)] if seat else "")
