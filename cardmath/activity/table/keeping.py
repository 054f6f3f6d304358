"""A table's saves: the named ones that a player makes, and the automatic one behind a reload."""

from dataclasses import asdict, replace
from itertools import count

from cardmath.activity.autosave import Autosave
from cardmath.activity.messages import Fields
from cardmath.activity.stores import Store
from cardmath.activity.table.seating import translated
from cardmath.activity.table.sitting import Sitting, read_sitting
from cardmath.activity.table.table import Table
from cardmath.errors import SaveFileError
from cardmath.language import language, say
from cardmath.play.saves import MOST_BYTES

MOST_LISTED = 12


class Keeper:
    def __init__(self, table: Table, store: Store, autosave: Autosave | None) -> None:
        self._table, self._store, self._autosave = table, store, autosave
        self._given = asdict(table.usual_options) | {"timed": table.house.timed}
        self._language = language()
        self.listed: list[str] = []
        self.asks_first = False  # whether a reload should offer this game, and not just resume it

    def list_saves(self) -> None:
        self.listed = self._store.find(f"{self._table.screen.name}*.json")[:MOST_LISTED]

    def save_as_new(self) -> str:
        game = self._table.screen.name
        taken = set(self._store.find(f"{game}-*.json"))
        name = next(name for n in count(1) if (name := f"{game}-{n}.json") not in taken)
        self._store.write(name, self._table.sitting.to_json().encode())
        return name

    def open(self, name: str) -> Sitting:
        is_listed = name in self._store.find(f"{self._table.screen.name}*.json")
        if not is_listed or (content := self._store.read(name, MOST_BYTES)) is None:
            raise SaveFileError(say("play.no_such_save", name=name[:200]))
        return read_sitting(self._table.screen, content, name)

    def save(self) -> None:
        if self._autosave:
            own = {"given": self._given, "language": self._language, "asks": self.asks_first}
            place = {**self._table.place(), **own}
            self._autosave.write(replace(self._table.sitting, place=place).to_json())

    def reopen(self, is_deal_given: bool) -> str | None:
        """Take up the automatic save, if there is one. It gives what to tell the player."""
        if self._autosave is None:
            return None
        notice = self._autosave.read(lambda content: self._restore(content, is_deal_given))
        return self._autosave.trouble or notice

    def _restore(self, content: bytes, is_deal_given: bool) -> str | None:
        table, saved = self._table, read_sitting(self._table.screen, content)
        place, before = Fields(saved.place), [seat.name for seat in saved.seats]
        saved.seats = translated(saved.seats, place.text("language", self._language))
        saved.scoreboard.rename({a: b.name for a, b in zip(before, saved.seats, strict=True)})
        table.restore_aside(place)
        if place.record("given").data == self._given:  # or else the cell now asks for others
            table.restore_options(place)
        if not (is_deal_given or place.flag("asks")):
            table.restore_play(saved)
            return say("play.back") if saved.game.moves else None
        is_the_same_deal = saved.game.seed == table.game.seed and saved.seats == table.match.seats
        if saved.game.moves or not is_the_same_deal:
            table.set_aside(saved)
        else:
            table.scoreboard.take_in(saved.scoreboard)
        return None
