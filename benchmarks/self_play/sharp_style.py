"""Print the style under which the learnt player's moves are likeliest. "sharp" is read as that.

python -m benchmarks.self_play.sharp_style
"""

from collections import Counter
from dataclasses import replace

import numpy as np

from benchmarks.self_play.player import learnt_move
from cardmath import cambio, five_alive
from cardmath.cambio.odds import evidence
from cardmath.cambio.odds.counting import Deals
from cardmath.cambio.odds.knowledge import follow
from cardmath.cambio.odds.reading import Reading
from cardmath.five_alive.odds.evidence import chance_of_plays, counted
from cardmath.five_alive.rules.events import Event, Kind

PLAYERS = (2, 2, 3, 4)


def self_play(module, games):
    """Each game, with every view that a move was chosen from."""
    for seed in range(games):
        game, choices = module.Game(PLAYERS[seed % len(PLAYERS)], seed=seed), []
        while not game.is_over:
            view = game.view(game.to_act)
            choices.append((view, learnt_move(game.name, view)))
            game.play(choices[-1][1])
        yield game, choices


def climb(style, fit, changes):
    """Try each change to each field, in ever smaller steps."""
    for size in (2, 2, 1, 1, 0.5, 0.5, 0.25):
        for name, change in changes.items():
            values = (change(getattr(style, name), step) for step in (0, size, -size))
            shares = name in ("slip", "trusts")
            style = max(
                (replace(style, **{name: v}) for v in values if v < 1 or not shares), key=fit
            )
    return style


def scaled(value, step):
    return value * 2**step


def shifted(value, step):
    return value + step


def five_alive_style():
    made = [each for _, choices in self_play(five_alive, 40) for each in choices]
    made = [(view, card) for view, card in made if len(view.legal_actions) > 1]
    plays = [Event(Kind.PLAY, view.seat, card, view.total, sizes=view.sizes) for view, card in made]
    hands = np.array([counted(view.hand) for view, _ in made])[:, :, None]

    def fit(style):
        return np.log(chance_of_plays(plays, hands, (style,), five_alive.Rules())).mean()

    names = "zero one step attack reset slip order squeeze brakes evens_out"
    first = five_alive.Style("sharp", one=1, step=1, slip=0.05, brakes=0.1, evens_out=0.1)
    return climb(first, fit, dict.fromkeys(names.split(), scaled))


def cambio_style():
    """A finished game shows every card, so each clue can be held against the truth."""
    clues, calls = Counter(), []
    for game, choices in self_play(cambio, 300):
        for by_trace in evidence.gather(follow(game.view(0))).clues.values():
            for trace, found in by_trace.items():
                kind = evidence.kind_index(trace and trace.card)
                clues.update({(clue, kind): times for clue, times in found.items()})
        for view, action in choices:
            if view.phase == "turn" and view.seat:
                reading = Reading(follow(view))
                evidence._note_call(reading._evidence, view.seat, action == "call")
                calls.append((reading, reading._evidence.calls[view.seat], view.seat))

    def fit(style):
        logs = (evidence.log_likelihood(c, (style,), cambio.Rules())[0, k] for c, k in clues)
        whole = np.dot([*logs], [*clues.values()])
        for reading, choice, seat in calls:
            reading.styles = (style,)
            whole += np.log(reading._chance_of(choice, seat, Deals(1, {}))).sum()
        return whole

    first = cambio.Style("sharp", keeps=9, wavers=1, misses=0.02, trusts=0.5, is_learnt=True)
    changes = dict.fromkeys(("keeps", "calls_ahead_by"), shifted)
    return climb(first, fit, changes | dict.fromkeys(("wavers", "slip", "trusts"), scaled))


if __name__ == "__main__":
    print(cambio_style(), five_alive_style(), sep="\n")
