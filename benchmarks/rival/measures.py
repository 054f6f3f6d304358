"""The coach and the `expert` bot, measured by the rival."""

import random

import numpy as np

import cardmath as cm
from benchmarks.rival.player import bot, game_of, play_out, shares
from cardmath.play.kernels.running import runner_for
from cardmath.play.kernels.streams import BOT

SEED = 5_000_000  # no training uses these deals
OPENINGS = [  # players, hand, drawn card
    (3, "9H 9C ? ?", "QS"),
    (3, "KS 2H ? ?", "3H"),
    (2, "QS QH ? ?", "7C"),
]


def load_coach(name):
    runner_for(game_of(name).kernel)


def duel(name, other, players, seed):
    """`other`'s share of one deal, played once from each seat with the rival in the rest."""
    module, won = getattr(cm, name), 0
    for seat in range(players):
        game, bots = module.Game(players, seed=seed), [bot(name)] * players
        bots[seat] = module.bot(other, seed)
        while not game.is_over:
            game.play(bots[game.to_act](game.view(game.to_act)))
        won += float(game.scores()[seat]) / players
    return won


def copies(table, count, seed):
    """Each copy has shuffles of its own, which are the same for the same seed."""
    tables = np.repeat(table, count)
    rng = np.random.default_rng(seed)
    tables["streams"][:, :BOT] = rng.integers(2**63, size=(count, BOT), dtype=np.uint64)
    tables["shuffles_late"] = 1
    return tables


def wins_after(name, tables, seat, actions):
    """For each action and table, the seat's share of the win when the rival plays on for all."""
    moves = [game_of(name).move_for(action, seat) for action in actions]
    return np.array([shares(play_out(name, tables.copy(), move), seat) for move in moves])


def opening_wins(view, actions, deals, seed):
    tables = copies(game_of("cambio").table_of(view), deals, seed)
    game_of("cambio").deal_hidden_again(tables, view.seat)
    return wins_after("cambio", tables, view.seat, actions)


def given_up(players, deals, seed):
    """What the coach's move on a first draw trails the best one by.

    The best is picked on one half of the deals and measured on the other, both ways round.
    """
    game = cm.cambio.Game(players, seed=seed)
    game.play("draw")
    view = game.view(0)
    advised = cm.advise(view, seed=seed).best.action
    # Nobody has seen slots 2 and 3, so swapping either is one move.
    actions = [action for action in view.legal_actions if action != "swap 3"]
    mine = actions.index("swap 2" if advised == "swap 3" else advised)
    halves = opening_wins(view, actions, deals, seed).reshape(len(actions), 2, -1).mean(axis=2)
    best = halves.argmax(axis=0)
    return (halves[best, [1, 0]] - halves[mine, [1, 0]]).mean()


def compare(game, deals):
    """Each option of the coach's, with its chance by the coach and by the rival."""
    view = game.view(0)
    advice = list(cm.advise(view, seed=1))
    wins = opening_wins(view, [option.action for option in advice], deals, SEED).mean(axis=1)
    return ", ".join(
        f"{option.action} {option.chance.value:.0%} / {won:.0%}"
        + (" (a bluff)" if option.is_bluff else " (close)" if option.is_close else "")
        for option, won in zip(advice, wins, strict=True)
    )


def known_openings(deals):
    for players, hand, drawn in OPENINGS:
        game = cm.cambio.Game(hands=[hand] + ["? ? ? ?"] * (players - 1), stock=drawn, seed=1)
        game.play("draw")
        yield f"{players} players, {hand}, drawn {drawn}: {compare(game, deals)}"
    for total in range(7, 15):
        hand = f"{total // 2 - 1}S {total - total // 2 + 1}H ? ?"
        game = cm.cambio.Game(hands=[hand, "? ? ? ?"], seed=1)
        yield f"2 players, first turn, a known sum of {total}: {compare(game, deals)}"


def leads(name, deals, seed):
    """The lead that the coach claims over `steady`'s move, and the one earned, in one rival game.

    A table follows the game, so the playouts start from the real hidden cards, with a new stock.
    """
    module, rival, dice = getattr(cm, name), game_of(name), random.Random(seed)
    game, table = module.Game(2, seed=seed), rival.empty_table(2)
    rival.deal(table, np.arange(1), np.array([seed], np.uint64))
    choose, steady, rows = bot(name), module.bot("steady"), []
    while not game.is_over:
        view = game.view(game.to_act)
        if len(view.legal_actions) > 1 and dice.random() < rival.SHARE_ASKED:
            advice = list(cm.advise(view, seed=seed))
            best, plain = advice[0], next(o for o in advice if o.action == steady(view))
            if plain is not best and not plain.is_close:
                tables = copies(table, deals, [seed, len(rows)])
                wins = wins_after(name, tables, view.seat, [best.action, plain.action]).mean(axis=1)
                rows.append((best.chance.value - plain.chance.value, wins[0] - wins[1]))
        action = choose(view)
        game.play(action)
        rival.play(table[0], rival.move_for(action, view.seat))
    return rows
