"""Go through a finished game, judging each move by what the seat knew then."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from cardmath.coach.coach import Coach
from cardmath.coach.reasoning import reason_for
from cardmath.coach.reviews import Decision, Review
from cardmath.errors import SettingError
from cardmath.language import say
from cardmath.play.game import Game, seat_in_move
from cardmath.play.progress import progress_bar
from cardmath.play.shuffle import derive, seed_or_random
from cardmath.time_limit import IN_BROWSER

if TYPE_CHECKING:
    from cardmath.play.search.trial import Trial

SHARE_OF_ADVICE = 0.2
ADVICE_IN_A_BROWSER = 3  # there, a whole review gets the playouts of this many pieces of advice
SMALLEST_MISTAKE = 0.015


def review(game: Any, seat: int = 0, seed: int | None = 0, *, progress: bool = True) -> Review:
    """The chance to win through a finished game, its costliest decisions, and luck beside skill."""
    if not isinstance(game, Game) or not game.is_over:
        raise SettingError(say("coach.unfinished"))
    seat, decisions = game.view(seat).seat, []
    with progress_bar(len(game.moves), say("coach.unit"), progress) as bar:
        for decision in judge(game, seat, seed_or_random(seed)):
            decisions.append(decision)
            bar.update(decision.move - bar.n)
    return Review(game, seat, decisions)


def judge(game: Game[Any, Any], seat: int, seed: int, wait: bool = True) -> Iterator[Decision]:
    replay, share = game.rewound(0), SHARE_OF_ADVICE
    if IN_BROWSER:
        turns = sum(seat_in_move(move) == seat for move in game.moves)
        share = min(share, ADVICE_IN_A_BROWSER / max(turns, 1))
    for number, move in enumerate(game.moves):
        action = move.partition(": ")[2]
        view = replay.view(seat) if seat_in_move(move) == seat and action != "foul" else None
        if view and len(view.legal_actions) > 1:
            played = view.legal_actions[view.legal_actions.index(action)]
            yield _judged(Coach(view, wait=wait), number, played, derive(seed, number), share)
        replay.replay(move)


def _judged(coach: Coach, number: int, played: Any, seed: int, share: float) -> Decision:
    actions = list(dict.fromkeys([played, *coach.study.worth_trying()]))
    trials = coach.trials(actions, seed, played, share)
    best = _best_plain(trials, played)
    if best.action != played and not best.solution:
        # The best of many noisy tries is flattered, so its lead is measured again on new deals.
        trials = coach.trials([played, best.action], derive(seed, 0), played, share)
        best = _best_plain(trials, played)
    mine = next(trial for trial in trials if trial.action == played)
    cost = mine.behind(best)[0]
    if cost < SMALLEST_MISTAKE or mine.is_close_to(best):
        return Decision(number, played, mine.chance())
    return Decision(
        number, played, mine.chance(), best.action, cost, reason_for(coach.study, best, mine)
    )


def _best_plain(trials: "list[Trial[Any]]", played: Any) -> "Trial[Any]":
    """It is never a mistake not to bluff."""
    return next(trial for trial in trials if not trial.unfooled or trial.action == played)
