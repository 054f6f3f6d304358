"""Ways to play that neither the reading nor the expert was fitted on.

Each maker takes a seed and gives a bot: a function from a view to an action.
"""

import random

from cardmath import cambio, five_alive


def cambio_player(keeps=5, calls_at=7, forgets=0.0, bluffs=0.0, dares=False):
    """Keeps low cards, uses its powers, sticks what it remembers, and calls on a low sum."""

    def make(seed):
        dice = random.Random(seed)

        def choose(view):
            def recall(seat):
                cards = view.cards(seat).items()
                return {
                    n: None if card is None or dice.random() < forgets else card
                    for n, card in cards
                }

            mine = recall(view.seat)
            worth = {n: keeps + 0.5 if card is None else card.value for n, card in mine.items()}
            worst, unseen = max(worth, key=worth.get), [n for n in mine if mine[n] is None]
            others = [seat for seat in range(view.players) if seat != view.seat]
            theirs = {f"{seat}.{n}": card for seat in others for n, card in recall(seat).items()}
            if view.phase == "turn":
                guess = sum(6 if card is None else card.value for card in mine.values())
                patience = view.turns // view.players // 4
                is_low = guess <= calls_at + patience and (dares or not unseen)
                return "call" if is_low or "draw" not in view.legal_actions else "draw"
            if view.phase == "drawn":
                if dice.random() < bluffs:
                    return f"swap {dice.choice(unseen or [worst])}"
                return f"swap {worst}" if view.drawn.value < worth[worst] else "discard"
            if view.phase == "gift":
                return f"give {worst}"
            if view.phase == "race":
                own = {f"{view.seat}.{n}": c for n, c in mine.items() if len(mine) > 1}
                known = {place: card for place, card in (own | theirs).items() if card}
                wishes = [
                    f"stick {p}"
                    for p, c in known.items()
                    if c.rank == view.top.rank and c.value > 0
                ]
            else:
                wishes = [f"look {view.seat}.{n}" for n in unseen]
                wishes += [f"look {place}" for place, card in theirs.items() if card is None]
                guesses = {
                    place: 6 if card is None else card.value for place, card in theirs.items()
                }
                best = min(guesses, key=guesses.get)
                if guesses[best] + 1 < worth[worst]:
                    pair = f"{view.seat}.{worst}", best
                    wishes += [f"trade {pair[0]} {pair[1]}", f"trade {pair[1]} {pair[0]}"]
            return next((wish for wish in wishes if wish in view.legal_actions), "pass")

        return choose

    return make


def five_alive_player(rank, forgets=0.0, bluffs=0.0):
    """Plays the card that `rank(card, view)` puts highest, breaking ties at random."""

    def make(seed):
        dice = random.Random(seed)

        def choose(view):
            cards = [card for card in view.legal_actions if isinstance(card, five_alive.Card)]
            wilds = [card for card in cards if card.is_wild]
            if not cards or dice.random() < forgets:
                return dice.choice(view.legal_actions)
            if wilds and view.total >= 15 and dice.random() < bluffs:
                return dice.choice(wilds)
            return max(cards, key=lambda card: (rank(card, view), dice.random()))

        return choose

    return make


def high_first(card, view):
    return -1 if card.is_wild else card.number


def keeps_the_total_low(card, view):
    """Sheds high numbers early, but near the limit would sooner reset the total than raise it."""
    return 8 if view.total >= 18 and card in ("=0", "=10") else high_first(card, view)


def attacks_at_once(card, view):
    return 8 if card in ("+1", "+2", "=21", "bomb", "skip") else high_first(card, view)


STYLES = {
    "cambio": {
        "thumb": cambio_player(),
        "cautious": cambio_player(keeps=4, calls_at=3),
        "hasty": cambio_player(keeps=7, calls_at=13, dares=True),
        "forgetful": cambio_player(forgets=0.25, calls_at=9, dares=True),
        "bluffing": cambio_player(bluffs=0.25),
    },
    "five_alive": {
        "thumb": five_alive_player(high_first),
        "cautious": five_alive_player(keeps_the_total_low),
        "hasty": five_alive_player(attacks_at_once),
        "forgetful": five_alive_player(high_first, forgets=0.3),
        "bluffing": five_alive_player(high_first, bluffs=0.3),
    },
}

# Kept out too, in the form that the kernels can play, for measures that take many thousand games.
KEPT_OUT = {
    "cambio": [
        cambio.Style(keeps=5.5, wavers=0.1, slip=0, misses=0, calls_at=7, trusts=0),
        cambio.Style(keeps=3.5, slip=0.05, misses=0.1, calls_at=3, trusts=0.2),
        cambio.Style(keeps=8, slip=0.1, misses=0.3, calls_ahead_by=0, trusts=0.6),
        cambio.Style(keeps=9, slip=0, misses=0, calls_ahead_by=6, trusts=0, pairs=1),
        cambio.Style(keeps=5, wavers=2, slip=0.3, misses=0.25, calls_at=12, trusts=1),
    ],
    "five_alive": [
        five_alive.Style(zero=5, one=50, step=50, attack=0.01, reset=5, slip=0),
        five_alive.Style(zero=0.01, one=10, step=2, attack=1e4, order=5, slip=0.1),
        five_alive.Style(zero=0.01, one=30, step=1, reset=0.1, squeeze=1e3, brakes=10, slip=0.02),
        five_alive.Style(zero=1, one=100, step=0.5, attack=3, reset=30, evens_out=5, slip=0.15),
        five_alive.Style(zero=10, one=10, step=5, reset=0.001, order=0.2, slip=0.4),
    ],
}
