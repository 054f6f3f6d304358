"""A guided first game of Cambio."""

from cardmath.activity.felt.screen import Guide
from cardmath.cambio import Game

GUIDE = Guide.from_script(
    lambda: Game(hands=["2H 9S 5C QD", "6C 8D 4S JH"], stock="AS 3D 7H 5D JC 6H", seed=1),
    """
    0: draw = first_look, 0: swap 1 = swap, 1: pass, 0: pass = no_match,
    1: draw, 1: swap 2, 1: pass, 0: pass = watch,
    0: draw = draw, 0: discard = power, 0: look 0.2 = look, 1: pass, 0: pass = remember,
    1: draw, 1: discard, 1: pass, 0: stick 0.2 = stick,
    0: draw = draw, 0: discard = jack, 0: trade 0.3 1.2 = trade, 1: pass, 0: pass = no_match,
    1: draw, 1: discard, 1: pass, 0: pass = no_match,
    0: call = call
    """,
)
