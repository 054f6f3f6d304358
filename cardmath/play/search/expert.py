"""The `expert` bot: the coach's search, on a sixth of its playouts."""

from cardmath.play.game import AnyView
from cardmath.play.kernels.running import runner_for
from cardmath.play.search.coaching import Coaching
from cardmath.play.search.ranking import Search
from cardmath.play.shuffle import SplitMix64
from cardmath.play.view import Action
from cardmath.time_limit import IN_BROWSER

SHARE_OF_ADVICE = 6
SOLVING_STEPS = 1_500
# With so few playouts, a lead under this many standard errors is no reason to leave a sound habit.
LEAD_TO_DEVIATE = 0.7


def expert_choice(
    coaching: Coaching[AnyView, Action], view: AnyView, dice: SplitMix64, is_hurried: bool = False
) -> Action:
    """In a hurry it does not wait for the compiler, and thinks less without it."""
    if len(view.legal_actions) == 1:
        only: Action = view.legal_actions[0]
        return only
    study = coaching.study(view)
    if len(actions := study.worth_trying()) == 1:
        return actions[0]
    runner = runner_for(coaching.kernel, wait=not is_hurried)
    budget = coaching.budget(view.players, is_compiled=True) // SHARE_OF_ADVICE
    if is_hurried or IN_BROWSER:
        budget = min(budget, coaching.budget(view.players, runner.is_compiled) // 4)
    search = Search(study, actions, dice.next(), runner, budget, SOLVING_STEPS)
    habit = coaching.action_of(search.playouts.planners_move())
    best, *others = search.ranked(keep=habit)
    for trial in others:
        if trial.action == habit and not best.is_certain:
            gap, error = trial.behind(best)
            return best.action if gap > LEAD_TO_DEVIATE * error else habit
    return best.action
