"""A game with all that the table around it must remember, and its form as a saved game."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace

from cardmath.activity.felt.screen import AnyGame, AnyScreen
from cardmath.activity.messages import Fields, Json, Scene, Viewer, bad_field
from cardmath.activity.table.scoreboard import Guess, Result, Scoreboard
from cardmath.activity.table.seating import HOST, SEEDS, Seat, read_seats, seat_players
from cardmath.arguments import is_number
from cardmath.errors import SaveFileError, SettingError
from cardmath.language import say
from cardmath.play import saves
from cardmath.play.game import record_of, restored

MOST_WINS = 10**9


@dataclass
class Sitting:
    game: AnyGame
    seats: list[Seat]
    scoreboard: Scoreboard = field(default_factory=Scoreboard)
    before_guide: "Sitting | None" = None  # in a guided game, the players and rules to go back to
    place: Mapping[str, object] = field(default_factory=dict)  # see `Table.place`

    def to_json(self, indent: int | None = None) -> str:
        board = self.scoreboard
        guessers = sorted({*board.guesses, *board.unmarked} - {HOST})
        table = {
            "seats": [asdict(seat) for seat in self.seats],
            "score": board.score,
            "results": {
                deal: {
                    "winners": winners,
                    "seed": str(seed),
                    "moves": moves,
                    "points": board.points[deal],
                }
                for deal, (winners, seed, moves) in board.results.items()
            },
            **_guesses(board, HOST),
            "guests": {viewer: _guesses(board, viewer) for viewer in guessers},
            "before_guide": self.before_guide and self.before_guide.to_json(),
            "place": self.place,
        }
        return saves.to_json(replace(record_of(self.game), table=table), indent)


def read_sitting(screen: AnyScreen, content: bytes, name: str = "") -> Sitting:
    record = saves.from_json(content)
    if record.game != screen.name:
        raise SaveFileError(say("play.other_game", name=name, game=say(f"{screen.name}.name")))
    game, table = restored(screen.spec.game, screen.spec.rules, record), Fields(record.table)
    try:
        seats = read_seats(table) if "seats" in table else seat_players(game.players)
        if len(seats) != game.players:
            raise bad_field("seats")
        sitting = Sitting(game, seats, place=table.record("place").data)
        _read_scoreboard(table, sitting)
        if before := table.text("before_guide", ""):
            sitting.before_guide = read_sitting(screen, before.encode(errors="replace"), name)
    except SettingError:
        raise SaveFileError(say("file.field", name="table")) from None
    return sitting


def _guesses(board: Scoreboard, viewer: Viewer) -> Scene:
    unmarked: dict[str, Json] = {str(n): g for n, g in board.unmarked.get(viewer, {}).items()}
    return {"guesses": board.guesses.get(viewer, []), "unmarked": unmarked}


def _read_scoreboard(table: Fields, sitting: Sitting) -> None:
    board, results, guests = sitting.scoreboard, table.record("results"), table.record("guests")
    for deal in results.data:
        result = results.record(deal)
        seed, moves = _digits(result.text("seed")), result.whole("moves", 0, saves.MOST_BYTES)
        board.results[deal] = Result(tuple(result.texts("winners")), seed % SEEDS, moves)
        board.points[deal] = _points(result.record("points"))
    if sitting.game.is_over and "score" in table and "results" not in table:
        board.count(sitting.game, [seat.name for seat in sitting.seats])  # it is in that score
    listed = board.score
    for name, wins in _points(table.record("score")).items():
        if abs(unlisted := wins - listed.get(name, 0)) > 1e-9:
            board.carried[name] = unlisted
    for viewer, own in (
        {viewer: guests.record(viewer) for viewer in guests.data} | {HOST: table}
    ).items():
        board.guesses[viewer] = [_guess(each) for each in own.items("guesses")]
        unmarked = own.record("unmarked").data
        board.unmarked[viewer] = {_digits(move): _guess(unmarked[move]) for move in unmarked}


def _points(by_name: Fields) -> dict[str, float]:
    return {name: amount(wins, -MOST_WINS, MOST_WINS) for name, wins in by_name.data.items()}


def _guess(pair: object) -> Guess:
    if not isinstance(pair, list) or len(pair) != 2:
        raise bad_field("guesses")
    return Guess(amount(pair[0], 0, 1), bool(pair[1]))


def amount(value: object, least: float, most: float, name: str = "table") -> float:
    if not (isinstance(value, int | float) and is_number(value) and least <= value <= most):
        raise bad_field(name)
    return float(value)


def _digits(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 20):
        raise bad_field("table")
    return int(text)
