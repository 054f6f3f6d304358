"""A guided first game of 5 Alive."""

from cardmath.activity.felt.screen import Guide
from cardmath.five_alive import Game

GUIDE = Guide.from_script(
    lambda: Game(hands=["7 5 =21 skip 0", "6 2 3 4"], lives=[2, 2], seed=1),
    "0: 7 = shed, 1: 6, 0: 5 = again, 1: 2, 0: =21 = trap, 1: bust, 0: skip = skip, 0: 0 = out",
)
