"""One game on the plain engine, which any bot can play."""

from collections.abc import Sequence
from typing import Any

from cardmath.errors import BotError
from cardmath.games import GAMES
from cardmath.language import quoted, say
from cardmath.play.game import AnyView, Game
from cardmath.play.kernels.streams import bot_seed
from cardmath.play.shuffle import derive
from cardmath.play.view import Action
from cardmath.simulation.jobs import SimulationJob, chooser_of, name_of

NOTICES = ON_START, ON_END = "on_start", "on_end"  # the methods that a bot may have


def dealt(job: SimulationJob, deal: int) -> Any:
    return GAMES[job.game].game(job.seats, seed=derive(job.seed, deal), rules=job.rules)


def play_game(job: SimulationJob, deal: int, seating: Sequence[int]) -> Any:
    game, seated = dealt(job, deal), [job.players[player] for player in seating]
    make = GAMES[job.game].bots.make
    choosers = [
        chooser_of(make(player, bot_seed(game.seed, seat)) if isinstance(player, str) else player)
        for seat, player in enumerate(seated)
    ]
    _tell(seated, ON_START, game)
    while (seat := game.to_act) is not None:
        view = game.view(seat)
        try:
            action = choosers[seat](view)
        except Exception as error:
            raise _blame(seated, seat, game, say("simulate.raised", error=repr(error))) from error
        try:  # as `game.play(action)`, but the view has listed the legal actions already
            game._play_one_of(view.legal_actions, action, seat)  # noqa: SLF001
        except ValueError as error:
            fault = say("simulate.illegal", action=quoted(action), cause=error)
            raise _blame(seated, seat, game, fault) from None
    _tell(seated, ON_END, game)
    return game


def _tell(seated: Sequence[object], notice: str, game: Game[Action, AnyView]) -> None:
    for seat, player in enumerate(seated):
        if listener := getattr(player, notice, None):
            try:
                listener(game.view(seat))
            except Exception as error:
                fault = say("simulate.raised", error=repr(error))
                raise _blame(seated, seat, game, fault, notice) from error


def _blame(
    seated: Sequence[object], seat: int, game: Game[Action, AnyView], fault: str, notice: str = ""
) -> BotError:
    where = {"name": name_of(seated[seat]), "seed": game.seed, "seat": seat, "fault": fault}
    if notice:
        error = BotError(say("studies.notice_failed", method=notice, **where))
    else:
        error = BotError(say("simulate.bot_failed", move=len(game.moves) + 1, **where))
    error.game = game
    return error
