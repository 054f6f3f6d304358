"""Go through a finished game, judging each move by what the seat knew then."""

from collections.abc import Iterator

from cardmath.coach.coach import HINT_SEED, Coach, best_plain, closeness, coaching_for
from cardmath.coach.reasoning import reason_for
from cardmath.coach.reviews import Decision, Review
from cardmath.errors import SettingError
from cardmath.language import say
from cardmath.play.game import AnyView, Game, seat_in_move
from cardmath.play.progress import progress_bar
from cardmath.play.shuffle import derive, seed_or_random
from cardmath.play.view import Action

SHARE_OF_ADVICE, SHARE_TO_CONFIRM = 0.1, 0.25
SMALLEST_MISTAKE = 0.015
MARGIN = 2.0  # standard errors past "close", so that advice with another seed would fault it too
SURELY_SHARP = 0.9


def review(
    game: Game[Action, AnyView], seat: int = 0, seed: int | None = 0, *, progress: bool = True
) -> Review:
    """The chance to win through a finished game, its costliest decisions, and luck beside skill."""
    if not isinstance(game, Game) or not game.is_over:
        raise SettingError(say("coach.unfinished"))
    seat, decisions = game.view(seat).seat, []
    with progress_bar(len(game.moves), say("coach.unit"), progress) as bar:
        for decision in judge(game, seat, seed_or_random(seed)):
            decisions.append(decision)
            bar.update(decision.move - bar.n)
    return Review(game, seat, decisions)


def judge(
    game: Game[Action, AnyView], seat: int, seed: int, wait: bool = True
) -> Iterator[Decision]:
    replay = game.rewound(0)
    for number, move in enumerate(game.moves):
        action = move.partition(": ")[2]
        view = replay.view(seat) if seat_in_move(move) == seat and action != "foul" else None
        if view and len(view.legal_actions) > 1:
            played = view.legal_actions[view.legal_actions.index(action)]
            yield _judged(Coach(view, wait=wait), number, played, derive(seed, number))
        replay.replay(move)


def _judged(coach: Coach, number: int, played: str, seed: int) -> Decision:
    from cardmath.play.kernels.running import Runner

    actions = list(dict.fromkeys([*coach.study.worth_trying(), played]))
    trials = coach.trials(actions, seed, played, SHARE_OF_ADVICE)
    mine = next(trial for trial in trials if trial.action == played)
    no_mistake = Decision(number, played, mine.chance())
    if mine.behind(best_plain(trials))[0] < SMALLEST_MISTAKE / 2:
        return no_mistake
    # A move that a hint allowed is no mistake. Until the game is compiled, hints come without it.
    found, runners = [], [coach.runner]
    if coach.runner.is_compiled:
        runners.append(Runner(coach.kernel))
    for runner in runners:
        coach.runner = runner
        hint = coach.trials(coach.view.legal_actions, HINT_SEED)
        place = [trial.action for trial in hint].index(played)
        if closeness(hint)[place]:
            return no_mistake
        found.append((hint[place], next(trial for trial in hint if not trial.unfooled)))
    mine, better = found[0]
    cost, error = mine.behind(better)
    margin = MARGIN * error if runners[0].is_compiled else 0
    if cost < max(SMALLEST_MISTAKE, mine.playouts.resolution + margin):
        return no_mistake
    # Unless the others have shown that they are sharp, it is no mistake to doubt it.
    if mine.playouts.sharpness < SURELY_SHARP and not better.is_certain:
        plain = Coach(coach.view, coaching_for(coach.view).plain_styles)
        plain.runner = runners[0]
        pair = plain.trials([played, better.action], seed, played, SHARE_TO_CONFIRM)
        scores = {trial.action: trial.score for trial in pair}
        if scores[better.action] - scores[played] < SMALLEST_MISTAKE / 2:
            return no_mistake
    reason = reason_for(coach.study, better, mine)
    chance = max(mine.chance(), no_mistake.chance, key=lambda each: each.trials)
    return Decision(number, played, chance, better.action, cost, reason)
