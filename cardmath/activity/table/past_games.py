"""A person's finished game with its puzzles, and the format in which a table stores them."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace

from cardmath import files
from cardmath.activity.felt.screen import AnyGame
from cardmath.activity.messages import Fields, bad_field
from cardmath.activity.table.seating import MOST_SEATS, Seat, as_typed, person_at
from cardmath.activity.table.sitting import MOST_WINS, amount
from cardmath.language import say
from cardmath.play import saves
from cardmath.play.game import record_of

FORMAT, VERSION = "cardmath-mistakes", 1
# A solved puzzle rests until its player has finished another game. Solved again, it is retired.
NEW, RESTING, BACK = "new", "resting", "back"


@dataclass
class Puzzle:
    move: int
    cost: float  # it only puts the puzzles in order, for an answer is judged afresh
    stage: str = NEW


@dataclass
class PastGame:
    person: str
    seat: int
    record: saves.Record
    puzzles: list[Puzzle] | None = None  # None until the coach has judged the game

    @staticmethod
    def of(game: AnyGame, seats: Sequence[Seat], seat: int) -> "PastGame":
        table = {"seats": [asdict(each) for each in as_typed(seats)]}
        return PastGame(person_at(seats, seat), seat, replace(record_of(game), table=table))

    @property
    def key(self) -> str:
        """It stands for the person and the deal."""
        record = self.record
        return json.dumps([self.person, record.seed, record.rules, record.setup], sort_keys=True)


def to_json(games: Iterable[PastGame]) -> str:
    entries = [
        asdict(past) | {"record": json.loads(saves.to_json(past.record, None))} for past in games
    ]
    return json.dumps({"format": FORMAT, "version": VERSION, "games": entries})


def from_json(content: bytes) -> dict[str, PastGame]:
    stored = Fields(files.parse_json(content, FORMAT, VERSION, say("mistakes.foreign")))
    return {past.key: past for past in map(_past_game, stored.records("games"))}


def _past_game(entry: Fields) -> PastGame:
    record = saves.from_json(json.dumps(entry.record("record").data))
    past = PastGame(entry.text("person"), entry.whole("seat", 0, MOST_SEATS - 1), record)
    if "puzzles" in entry:
        past.puzzles = [_puzzle(each, past) for each in entry.records("puzzles")]
    return past


def _puzzle(entry: Fields, past: PastGame) -> Puzzle:
    move, stage = entry.whole("move", 0, len(past.record.moves) - 1), entry.text("stage")
    seat, _, action = past.record.moves[move].partition(": ")
    if seat != str(past.seat) or action == "foul" or stage not in (NEW, RESTING, BACK):
        raise bad_field("puzzles")
    return Puzzle(move, amount(entry.data.get("cost"), 0, MOST_WINS, "cost"), stage)
