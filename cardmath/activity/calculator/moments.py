"""A calculator's state as a list of moments, so that undo is a step back along it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from cardmath import files
from cardmath.activity.felt.entry import MOST_PLAYERS, Entry
from cardmath.activity.messages import Fields, Scene, bad_field
from cardmath.language import say
from cardmath.play.following import Asking, Follower, Move

AnyFollower: TypeAlias = Follower[Any, Any]
FORMAT, VERSION = "cardmath-calculator", 1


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


def to_json(moments: Iterable[Moment]) -> str:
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
    return json.dumps({"format": FORMAT, "version": VERSION, "moments": written})


def from_json(content: bytes, blank: Entry) -> list[Moment]:
    saved = files.parse_json(content, FORMAT, VERSION, say("calculator.foreign"))
    moments: list[Moment] = []
    entry, moves = blank, tuple[Move, ...]()
    for each in Fields(saved).records("moments"):
        if "entry" in each:
            entry, moves = blank.restored(each.record("entry")), ()
        moves += tuple(map(_move, each.records("moves")))
        pending = _move(each.record("pending")) if "pending" in each else None
        sticker = each.whole("sticker", 0, entry.players - 1) if "sticker" in each else None
        moments.append(Moment(entry, moves if "moves" in each else None, pending, sticker))
    return moments


def _move(saved: Fields) -> Move:
    seat = saved.whole("seat", 0, MOST_PLAYERS - 1)
    return Move(seat, saved.text("action"), tuple(saved.texts("answers")))
