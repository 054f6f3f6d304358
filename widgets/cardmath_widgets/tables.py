"""The tables of a notebook."""

from typing import Generic, TypeVar, cast

from cardmath import cambio, five_alive
from cardmath.activity.felt.screen import ItsGame
from cardmath.activity.games import screen_for
from cardmath.activity.messages import Message
from cardmath.activity.table.activity import TableActivity
from cardmath.activity.table.mistakes import Mistake
from cardmath.activity.table.scoreboard import Guess, Result
from cardmath.activity.table.seating import HOST, person_at
from cardmath.errors import SettingError
from cardmath.language import listed, quoted, say
from cardmath_widgets.adapter import ActivityWidget
from cardmath_widgets.notebook import notebook_name, notebook_store

ItsRules = TypeVar("ItsRules")


class TableWidget(ActivityWidget[TableActivity], Generic[ItsGame, ItsRules]):
    """You sit at seat 0, with bots elsewhere. Give a `game`, or `players`, `seed` and `rules`.

    `bots` is a level, or a level or "human" for each seat. `pace` is the seconds that a bot takes.
    `odds` is "show", "guess" or "hide". `timed` races and `autosave` are on unless a game is given.
    """

    _game_name: str

    def __init__(
        self,
        game: ItsGame | None = None,
        *,
        language: str | None = None,
        players: int | None = None,
        seed: int | None = None,
        rules: ItsRules | None = None,
        names: list[str] | None = None,
        bots: str | list[str] = "steady",
        pace: float = 0.9,
        odds: str = "show",
        timed: bool | None = None,
        reminders: bool = False,
        guided: bool = False,
        autosave: bool | None = None,
    ) -> None:
        activity = TableActivity(
            screen_for(self._game_name),
            notebook_store(),
            game,
            language=language,
            players=players,
            seed=seed,
            rules=rules,
            names=names,
            bots=bots,
            pace=pace,
            odds=odds,
            timed=timed,
            reminders=reminders,
            guided=guided,
            autosave=autosave,
            name=notebook_name(),
            lag=0,  # the page's presses and its ticks arrive in the order in which they were sent
            now=self._clock(),
        )
        super().__init__(activity, HOST)

    @property
    def game(self) -> ItsGame:
        """The game on the table. After playing on it in code, call `refresh()`."""
        return cast("ItsGame", self._activity.table.game)

    @property
    def score(self) -> dict[str, float]:
        """Wins by name. A win shared by k players counts 1/k."""
        table = self._activity.table
        return {name: table.scoreboard.score.get(name, 0) for name in table.match.names}

    @property
    def results(self) -> list[Result]:
        """The games finished at this table. A deal that is played again is listed once."""
        return list(self._activity.table.scoreboard.results.values())

    @property
    def guesses(self) -> list[Guess]:
        """Each guess from a finished game, with whether it came true."""
        return list(self._activity.table.scoreboard.guesses.get(HOST, ()))

    def mistakes(self, name: str | None = None) -> list[Mistake]:
        """The puzzles of the person with that name, or of the first person, costliest first."""
        with self._changing() as activity:
            match = activity.table.match
            people = {match.names[seat]: person_at(match.seats, seat) for seat in match.holders}
            if name is not None and name not in list(people):
                raise SettingError(say("mistakes.nobody", name=quoted(name), known=listed(people)))
            found = activity.mistakes.mistakes_of(people[name or next(iter(people))])
            activity.keep()
        return found

    def refresh(self) -> None:
        with self._changing() as activity:
            activity.refresh(self._clock())

    def _receive(self, widget: object, message: Message, buffers: object) -> None:
        """The disk can take longer than all the rest of a move, so the answer goes first."""
        if message.get("type") != "play":
            super()._receive(widget, message, buffers)
            return
        with self._changing() as activity, activity.saving_afterwards():
            super()._receive(widget, message, buffers)

    def _publish(self) -> None:
        """The page's timer is already running, so the time left on it is no news."""
        scene = self._scene()
        if scene != self._state | {"wake_in": scene["wake_in"]}:
            self.set_trait("_state", scene)

    def __repr__(self) -> str:
        return f"{type(self).__name__}(players={self.game.players})"


class CambioTable(TableWidget[cambio.Game, cambio.Rules]):
    """Play Cambio against bots or friends."""

    _game_name = "cambio"


class FiveAliveTable(TableWidget[five_alive.Game, five_alive.Rules]):
    """Play 5 Alive against bots or friends."""

    _game_name = "five_alive"
