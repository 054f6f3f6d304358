"""All of a table's state: the match, the score, each viewer's options, and games set aside."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import NamedTuple

from cardmath.activity.felt.look import Look
from cardmath.activity.felt.scenes import Legend
from cardmath.activity.felt.screen import AnyGame, AnyScreen, AnyView
from cardmath.activity.messages import Fields, Scene, Viewer
from cardmath.activity.table.match import House, Match
from cardmath.activity.table.replay import Replay
from cardmath.activity.table.scoreboard import Scoreboard
from cardmath.activity.table.seating import MOST_SEATS, seat_players
from cardmath.activity.table.sitting import Sitting, read_sitting
from cardmath.arguments import switch
from cardmath.errors import SettingError
from cardmath.language import language, listed, quoted, say
from cardmath.play.saves import MOST_BYTES

ODDS_MODES = ("show", "guess", "hide")
MOST_ASIDE = 5


@dataclass(frozen=True)
class Options:
    odds: str = "show"
    reminders: bool = False

    def __post_init__(self) -> None:
        switch("reminders", self.reminders)
        if self.odds not in ODDS_MODES:
            known = listed(ODDS_MODES)
            raise SettingError(say("draw.no_such_outcome", value=quoted(self.odds), known=known))

    def changed(self, fields: Fields) -> "Options":
        return Options(fields.text("odds", self.odds), fields.flag("reminders", self.reminders))


class SetAside(NamedTuple):
    moves: int
    saved: str

    @staticmethod
    def of(sitting: Sitting) -> "SetAside":
        return SetAside(len(sitting.game.moves), replace(sitting, place={}).to_json(indent=1))

    @staticmethod
    def all_in(place: Fields) -> list["SetAside"]:
        entries = place.records("aside")
        return [SetAside(e.whole("moves", 0, MOST_BYTES), e.text("saved")) for e in entries]


class Table:
    def __init__(self, screen: AnyScreen, house: House, options: Options, first: Sitting) -> None:
        self.screen, self.house, self.usual_options = screen, house, options
        self.options: dict[Viewer, Options] = {}
        self.aliases: dict[Viewer, list[str]] = {}  # what a viewer is shown in place of the names
        self.scoreboard = Scoreboard()
        self.aside: list[SetAside] = []  # newest first
        self.is_offering = False  # to go back to the newest of those
        self.sit(first)

    @property
    def game(self) -> AnyGame:
        return self.match.game

    @property
    def sitting(self) -> Sitting:
        return Sitting(self.game, self.match.seats, self.scoreboard, self.before_guide)

    @property
    def usual(self) -> Sitting:
        """The players and rules that the next game keeps. A guide's do not count."""
        return self.before_guide or self.sitting

    @property
    def is_in_progress(self) -> bool:
        is_own = not (self.before_guide or self.game.is_over)
        return is_own and self.match.last_choice() is not None

    def sit(self, sitting: Sitting) -> None:
        guide = self.screen.guide if sitting.before_guide else None
        script = guide.moves if guide else ()
        self.match = Match(self.screen, self.house, sitting.game, sitting.seats, script)
        self.before_guide = sitting.before_guide
        self.replays: dict[Viewer, Replay] = {}
        self._legends: dict[str, Legend] = {}
        self.scoreboard.take_in(sitting.scoreboard)
        self.scoreboard.unmarked = sitting.scoreboard.unmarked

    def replace_game(self, sitting: Sitting) -> None:
        """A game in progress is set aside, so that one press never destroys it."""
        if self.is_in_progress:
            self.set_aside(self.sitting)
        self.sit(sitting)

    def set_aside(self, sitting: Sitting) -> None:
        newest = SetAside.of(sitting)
        self.keep_aside([newest, *(each for each in self.aside if each != newest)])
        self.is_offering = True

    def keep_aside(self, games: Sequence[SetAside]) -> None:
        self.aside = list(games[:MOST_ASIDE])
        while len(self.aside) > 1 and sum(len(each.saved) for each in self.aside) > MOST_BYTES / 4:
            self.aside.pop()

    def take_back(self, number: int) -> None:
        sitting = read_sitting(self.screen, self.aside[number].saved.encode(errors="replace"))
        del self.aside[number]
        self.is_offering = False
        self.replace_game(sitting)

    def rename(self, names: Sequence[str]) -> None:
        """Rename the first seats. Their scores go with them."""
        seats, before = self.match.seats, self.match.names
        kinds, colours = [seat.kind for seat in seats], [seat.colour for seat in seats]
        self.match.seats = seat_players(len(seats), names, kinds, colours)
        self.scoreboard.rename(dict(zip(before, self.match.names, strict=True)))

    def go_back_to(self, move: int) -> None:
        self.scoreboard.go_back_to(move)
        self.sit(replace(self.sitting, game=self.game.rewound(move)))

    # What one viewer sees

    def legend(self) -> Legend:
        """It is in every scene, so it is worded once for each game and language."""
        if language() not in self._legends:
            self._legends[language()] = self.screen.legend(self.game)
        return self._legends[language()]

    def options_of(self, viewer: Viewer) -> Options:
        return self.options.get(viewer, self.usual_options)

    def game_of(self, viewer: Viewer) -> AnyGame:
        """A review may stay open after the others have begun the next game."""
        return self.replays[viewer].game if viewer in self.replays else self.game

    def view(self, viewer: Viewer) -> AnyView:
        return self.replays[viewer].view if viewer in self.replays else self.match.view(viewer)

    def look(self, viewer: Viewer) -> Look:
        match, curtain = self.match, self.match.curtain(viewer)
        is_over = self.game_of(viewer).is_over
        is_replay = viewer in self.replays
        is_hidden = not curtain.is_private or (is_replay and curtain.is_shared)
        return Look(
            names=self.aliases.get(viewer, match.names),
            bots=set(range(self.game.players)) - set(match.people),
            colours=[seat.colour for seat in match.seats],
            is_private=bool(curtain.seats) if is_over else not is_hidden,
            reminds=self.options_of(viewer).reminders or is_over,  # a review shows what was known
            is_past=is_replay and not is_over,
            me=curtain.seat if len(curtain.seats) == 1 else None,
        )

    # Where everyone was, for a reload

    def place(self) -> Scene:
        return {
            "timed": self.house.timed,
            "options": {viewer: asdict(options) for viewer, options in self.options.items()},
            "aside": [each._asdict() for each in self.aside],
            "is_offering": self.is_offering,
            "guests": [{"seat": seat, "viewer": who} for seat, who in self.house.guests.items()],
            "away": [{"seat": seat} for seat in sorted(self.house.away)],
            "looks": [
                {"seat": s} for each in self.match.curtains.values() for s in each.owed_a_look
            ],
            "replays": {
                who: {"seat": replay.seat, "at": replay.at}
                for who, replay in self.replays.items()
                if replay.game is self.game
            },
        }

    def restore_options(self, place: Fields) -> None:
        options = place.record("options")
        self.house.timed = place.flag("timed", self.house.timed)
        self.options = {
            who: self.usual_options.changed(options.record(who)) for who in options.data
        }

    def restore_aside(self, place: Fields) -> None:
        self.aside = SetAside.all_in(place)
        self.is_offering = place.flag("is_offering")

    def restore_play(self, sitting: Sitting) -> None:
        place, replays = Fields(sitting.place), Fields(sitting.place).record("replays")

        def seat(entry: Fields) -> int:
            return entry.whole("seat", 0, MOST_SEATS - 1)

        self.house.guests = {seat(each): each.text("viewer") for each in place.records("guests")}
        self.house.away = {seat(each) for each in place.records("away")}
        self.sit(sitting)
        owed = [seat(each) for each in place.records("looks")]
        for curtain in self.match.curtains.values() if "looks" in place else ():
            curtain.owed_a_look = [each for each in owed if each in curtain.seats]
        for viewer in replays.data:
            at = replays.record(viewer).whole("at", 0, len(self.game.moves))
            self.replays[viewer] = Replay(self.game, seat(replays.record(viewer)), at)
