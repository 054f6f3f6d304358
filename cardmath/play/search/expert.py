"""The `expert` bot: the learnt player, with a short search where that is in doubt."""

from cardmath.play.game import AnyView
from cardmath.play.kernels.running import runner_for
from cardmath.play.search.coaching import Coaching
from cardmath.play.search.ranking import Budget, Search
from cardmath.play.shuffle import SplitMix64
from cardmath.play.view import Action

SHARE_OF_ADVICE = 0.1
SOLVING_STEPS = 1_500


def expert_choice(
    coaching: Coaching[AnyView, Action], view: AnyView, dice: SplitMix64, is_hurried: bool = False
) -> Action:
    """In a hurry it does not wait for the compiler, and searches far less without it."""
    if len(view.legal_actions) == 1:
        only: Action = view.legal_actions[0]
        return only
    study = coaching.study(view)
    if len(actions := study.worth_trying()) == 1:
        return actions[0]
    runner = runner_for(coaching.kernel, wait=not is_hurried)
    playouts = coaching.playouts_for(study, runner, SHARE_OF_ADVICE)
    search = Search(study, actions, dice.next(), runner, Budget(playouts, SOLVING_STEPS))
    if search.is_in_doubt():
        search.play_out(only_hopeful=True)
    return search.best().action
