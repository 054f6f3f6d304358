"""Ground truth for small endings: brute force on whole games, sharing nothing with the coach."""

import copy
from collections import defaultdict
from fractions import Fraction
from itertools import permutations

from cardmath import cambio, five_alive


def after(game, action):
    game = copy.deepcopy(game, {id(game.rules): game.rules})
    game.play(action)
    return game


def any_move(view):
    return dict.fromkeys(view.legal_actions, Fraction(1, len(view.legal_actions)))


def as_bot(bot):
    return lambda view: {bot(view): 1}


def wins(games, opponent):
    """Seat 0's weighted wins. `games` are (game, weight), and it cannot tell alike ones apart."""
    waiting, alike, won = list(games), defaultdict(list), 0
    while waiting:
        game, weight = waiting.pop()
        if game.is_over:
            won += weight * game.scores()[0]
        elif game.to_act == 0:
            alike[game.view(0)].append((game, weight))
        else:
            moves = opponent(game.view(game.to_act)).items()
            waiting += [(after(game, move), weight * chance) for move, chance in moves]
    for view, same in alike.items():
        won += max(wins([(after(g, a), w) for g, w in same], opponent) for a in view.legal_actions)
    return won


def values(games, opponent):
    """For each legal action of seat 0's, its chance over equally likely games."""
    assert len({game.view(0) for game in games}) == 1, "seat 0 could tell these games apart"
    weight = Fraction(1, len(games))
    return {
        action: wins([(after(game, action), weight) for game in games], opponent)
        for action in games[0].view(0).legal_actions
    }


def five_alive_ending(mine, total, theirs, unseen):
    """Every deal of `unseen`, with one life each. The stock's order counts only if it is drawn."""
    unseen = unseen.split()
    rules = five_alive.Rules(deck=[*mine.split(), *unseen], hand_size=1, lives=1)
    drawn = sum(int(card) for card in (*mine.split(), *unseen) if card[0] == "+")
    orders = permutations(unseen, min(len(unseen), theirs + drawn))
    deals = {(tuple(sorted(order[:theirs])), order[theirs:]): None for order in orders}
    assert len(set(unseen)) == len(unseen), "the deals would not be equally likely"
    options = {"total": total, "rules": rules, "seed": 0}
    return [five_alive.Game(hands=[mine, hand], stock=top, **options) for hand, top in deals]


def cambio_ending(mine, unseen, drawn=None, **options):
    """My last turn after their call. `mine` is two cards and a `?`, and they hold one card."""
    unseen, rules = unseen.split(), cambio.Rules(last_round=True, **options)
    out = [*unseen, *mine.replace("?", "").split(), *[drawn] * bool(drawn)]
    games = []
    for own, theirs, *stock in permutations(unseen):
        hands = [mine.replace("?", own), theirs]
        setup = {"stock": [drawn] * bool(drawn) + stock, "discards": list(cambio.deck() - out)}
        games.append(cambio.Game(hands=hands, first=1, rules=rules, seed=0, **setup))
        for action in ["call", "draw"][: 1 + bool(drawn)]:
            games[-1].play(action)
    return games
