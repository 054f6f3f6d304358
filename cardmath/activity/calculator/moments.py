"""A calculator's state as a list of moments, so that undo is a step back along it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from cardmath import files
from cardmath.activity.felt.entry import Entry
from cardmath.activity.messages import Fields, Scene, bad_field
from cardmath.games import GAMES
from cardmath.language import say
from cardmath.play.following import Asking, Follower, Move

AnyFollower: TypeAlias = Follower[Any, Any]
FORMAT, VERSION = "cardmath-calculator", 1
MOST_OFFERS = 5
LAST_SEAT = max(spec.most_players for spec in GAMES.values()) - 1  # of a game that came as text


@dataclass
class Moment:
    entry: Entry
    moves: tuple[Move, ...] | None = None  # None until the game is being followed
    pending: Move | None = None  # a move that still lacks an answer
    sticker: int | None = None  # who is about to stick
    known: AnyFollower | None = field(default=None, repr=False)

    @property
    def game(self) -> AnyFollower | None:
        """The followed game. After a reload it is played again from the moves."""
        if self.known is None and self.moves is not None:
            game = self.entry.follower()
            try:
                for move in self.moves:
                    game.follow(*move)
            except Asking:
                raise bad_field("moves") from None
            self.known = game
        return self.known

    @classmethod
    def opening(cls, text: str, blank: Entry) -> "Moment":
        entry = blank.opening(text)
        return cls(entry, moves=() if entry.opened else None)


class Kept(NamedTuple):
    moments: list[Moment]
    offers: list[Moment]  # where other tabs had got to, newest first


def to_json(moments: Iterable[Moment], offers: Iterable[Moment] = ()) -> str:
    saved = {"moments": _written(moments), "offers": [_written([each])[0] for each in offers]}
    return json.dumps({"format": FORMAT, "version": VERSION, **saved})


def from_json(content: bytes, blank: Entry) -> Kept:
    saved = Fields(files.parse_json(content, FORMAT, VERSION, say("calculator.foreign")))
    moments = _read(saved.records("moments"), blank) or [Moment(blank)]
    return Kept(moments, _read(saved.records("offers"), blank))


def offers_after(mine: Kept, theirs: Kept) -> list[Moment]:
    """What to offer, now that another tab has saved: all that neither tab has gone on from."""
    passed = {to_json([each]) for each in (*mine.moments, *theirs.moments[:-1])}
    offers = {to_json([each]): each for each in (theirs.moments[-1], *mine.offers, *theirs.offers)}
    return [each for text, each in offers.items() if text not in passed][:MOST_OFFERS]


def _written(moments: Iterable[Moment]) -> list[Scene]:
    """Each moment is written as its difference from the one before."""
    written: list[Scene] = []
    last: Moment | None = None
    for moment in moments:
        is_new = last is None or moment.entry is not last.entry
        shared = len(last.moves or ()) if last and not is_new else 0
        added = moment.moves and moment.moves[shared:]
        written.append(
            {
                "entry": moment.entry.saved() if is_new else None,
                "moves": None if added is None else [move._asdict() for move in added],
                "pending": moment.pending._asdict() if moment.pending else None,
                "sticker": moment.sticker,
            }
        )
        last = moment
    return written


def _read(records: list[Fields], blank: Entry) -> list[Moment]:
    moments: list[Moment] = []
    entry, moves = blank, tuple[Move, ...]()
    for each in records:
        if "entry" in each:
            entry, moves = blank.restored(each.record("entry")), ()
        moves += tuple(map(_move, each.records("moves")))
        pending = _move(each.record("pending")) if "pending" in each else None
        sticker = each.whole("sticker", 0, LAST_SEAT) if "sticker" in each else None
        if entry.opened and "moves" not in each:
            raise bad_field("moves")
        moments.append(Moment(entry, moves if "moves" in each else None, pending, sticker))
    return moments


def _move(saved: Fields) -> Move:
    seat = saved.whole("seat", 0, LAST_SEAT)
    return Move(seat, saved.text("action"), tuple(saved.texts("answers")))
