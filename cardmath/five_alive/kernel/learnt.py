"""The learnt player: it weighs each card that fits, and plays the one that it prefers."""

from cardmath.five_alive.kernel.bots import choose
from cardmath.five_alive.kernel.facts import describe_move, describe_view
from cardmath.five_alive.kernel.rules import legal_moves
from cardmath.five_alive.kernel.state import BUST, State
from cardmath.play.kernels.network import PREFERENCE, offer, take_in_the_view, weigh_the_move
from cardmath.play.kernels.streams import CHALLENGER, LEARNT


def any_choice(s: State) -> int:
    """The move of whoever is to play."""
    if not LEARNT <= s.bots[s.turn] <= CHALLENGER:
        return choose(s)
    list_options(s)
    return s.options[0] if s.option_count == 1 else preferred(s)


def list_options(s: State) -> None:
    legal, s.option_count = legal_moves(s), 0
    for move in range(BUST + 1):
        if legal >> move & 1:
            offer(s, move)


def preferred(s: State) -> int:
    look_round(s)
    best, most = s.options[0], -1e30
    for index in range(s.option_count):
        weigh(s, s.options[index])
        if s.outputs[PREFERENCE] > most:
            best, most = s.options[index], s.outputs[PREFERENCE]
    return best


def look_round(s: State) -> None:
    describe_view(s)
    take_in_the_view(s, s.bots[s.turn] - LEARNT)


def weigh(s: State, move: int) -> None:
    describe_move(s, move)
    weigh_the_move(s, s.bots[s.turn] - LEARNT)
