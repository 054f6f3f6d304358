"""A table's saves: the named ones that a player makes, and the automatic one behind a reload."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from itertools import count

from cardmath.activity.autosave import Autosave
from cardmath.activity.messages import Fields
from cardmath.activity.stores import Store
from cardmath.activity.table.seating import translated
from cardmath.activity.table.sitting import Sitting, read_sitting
from cardmath.activity.table.table import SetAside, Table
from cardmath.errors import SaveFileError
from cardmath.language import language, say
from cardmath.play.game import record_of
from cardmath.play.saves import MOST_BYTES, Record, from_json

MOST_LISTED = 12


class Keeper:
    def __init__(self, table: Table, store: Store, autosave: Autosave | None) -> None:
        self._table, self._store, self.autosave = table, store, autosave
        self._given = asdict(table.usual_options) | {"timed": table.house.timed}
        self._language = language()
        self.listed: list[str] = []
        self.asks_first = False  # whether a reload should offer this game, and not just resume it
        self._saved_game = table.game  # as the automatic save last had it

    def list_saves(self) -> None:
        self.listed = self._store.find(f"{self._table.screen.name}*.json")[:MOST_LISTED]

    def save_as_new(self) -> str:
        game = self._table.screen.name
        taken = set(self._store.find(f"{game}-*.json"))
        name = next(name for n in count(1) if (name := f"{game}-{n}.json") not in taken)
        self._store.write(name, self._table.sitting.to_json(indent=1).encode())
        return name

    def open(self, name: str) -> Sitting:
        is_listed = name in self._store.find(f"{self._table.screen.name}*.json")
        if not is_listed or (content := self._store.read(name, MOST_BYTES)) is None:
            raise SaveFileError(say("play.no_such_save", name=name[:200]))
        return read_sitting(self._table.screen, content, name)

    def save(self) -> None:
        if self.autosave:
            self.autosave.read(self._catch_up)
            own = {"given": self._given, "language": self._language, "asks": self.asks_first}
            place = {**self._table.place(), **own}
            self.autosave.write(replace(self._table.sitting, place=place).to_json())
            self._saved_game = self._table.game

    def reopen(self, is_deal_given: bool) -> str | None:
        """Take up the automatic save, if there is one. It gives what to tell the player."""
        if self.autosave is None:
            return None
        notice = self.autosave.read(lambda content: self._restore(content, is_deal_given))
        self._saved_game = self._table.game
        return notice

    def _in_my_language(self, content: bytes) -> Sitting:
        saved = read_sitting(self._table.screen, content)
        place, before = Fields(saved.place), [seat.name for seat in saved.seats]
        saved.seats = translated(saved.seats, place.text("language", self._language))
        saved.scoreboard.rename({a: b.name for a, b in zip(before, saved.seats, strict=True)})
        return saved

    def _catch_up(self, content: bytes) -> None:
        """Take in another tab's score, and offer its game, before its save is written over."""
        table, other = self._table, self._in_my_language(content)
        # Each tab holds older copies of the other's game, which would crowd out the real ones.
        mine = {each: from_json(each.saved) for each in table.aside}
        known = [record_of(table.game), record_of(self._saved_game), *mine.values()]
        playing = [SetAside.of(other)] if other.game.moves and not other.before_guide else []
        new: dict[SetAside, Record] = {}
        for each in (*playing, *SetAside.all_in(Fields(other.place))):
            if not _leads_to_any(record := from_json(each.saved), [*known, *new.values()]):
                new[each] = record
        table.keep_aside([*new, *(e for e in mine if not _leads_to_any(mine[e], new.values()))])
        table.is_offering |= bool(new)
        table.scoreboard.catch_up_with(other.scoreboard)

    def _restore(self, content: bytes, is_deal_given: bool) -> str | None:
        table, saved = self._table, self._in_my_language(content)
        place = Fields(saved.place)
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
            table.scoreboard.unmarked = saved.scoreboard.unmarked
        return None


def _leads_to_any(early: Record, games: Iterable[Record]) -> bool:
    """Whether it is one of these games, at the same move or an earlier one."""
    return any(
        (early.seed, early.rules, early.setup) == (game.seed, game.rules, game.setup)
        and early.moves == game.moves[: len(early.moves)]
        for game in games
    )
