"""Print the 5 Alive style under which the rival's plays are likeliest, which "sharp" is read as.

python -m benchmarks.sharp_style
"""

from dataclasses import replace

import numpy as np

from benchmarks.rival.player import bot
from cardmath.five_alive import Game, Rules, Style
from cardmath.five_alive.odds.evidence import chance_of_plays, counted
from cardmath.five_alive.rules.events import Event, Kind

GAMES, PLAYERS = 40, (2, 2, 3, 4)
FITTED = "zero one step attack reset slip order squeeze brakes evens_out"


def choices():
    """Each play that had an alternative, with the hand that it came from."""
    rival = bot("five_alive")
    for seed in range(GAMES):
        game = Game(PLAYERS[seed % len(PLAYERS)], seed=seed)
        while not game.is_over:
            view = game.view(game.to_act)
            game.play(card := rival(view))
            if len(view.legal_actions) > 1:
                yield Event(Kind.PLAY, view.seat, card, view.total, sizes=view.sizes), view.hand


def main():
    plays, held = zip(*choices(), strict=True)
    hands = np.array([counted(hand) for hand in held])[:, :, None]

    def fit(style):
        return np.log(chance_of_plays(plays, hands, (style,), Rules())).mean()

    style = Style("sharp", one=1, step=1, slip=0.05, brakes=0.1, evens_out=0.1)
    for factor in (4, 4, 2, 2, 1.4, 1.4, 1.2, 1.2):
        for name in FITTED.split():
            values = (getattr(style, name) * change for change in (1, factor, 1 / factor))
            tried = (replace(style, **{name: v}) for v in values if name != "slip" or v < 1)
            style = max(tried, key=fit)
    print(style, f"gives a play a chance of {np.exp(fit(style)):.2f}, as a geometric mean")


if __name__ == "__main__":
    main()
