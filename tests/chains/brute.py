"""Measures and events, each beside a plain function of the cards that means the same."""

from collections import Counter
from fractions import Fraction
from itertools import groupby

import cardmath as cm

DECKS = [
    {1: 2, 2: 2, 3: 2},
    {-1: 1, 0: 1, 2: 2, 3: 2},
    {1: 3, 2: 1, 4: 2},
    {1: 1, 2: 2, 3: 1, 4: 2},
]


def odd(card):
    return card % 2 == 1


def run(cards, test=None):
    runs = groupby(cards, test)
    return max((len(list(same)) for key, same in runs if key or test is None), default=0)


def straight(cards):
    return run(range(min(cards), max(cards) + 1), set(cards).__contains__)


MEASURES = [
    (cm.total, sum),
    (lambda: cm.count(2), lambda x: x.count(2)),
    (lambda: cm.count(2) - cm.count(odd), lambda x: x.count(2) - sum(map(odd, x))),
    (lambda: abs(cm.count(2) - cm.count(odd)), lambda x: abs(x.count(2) - sum(map(odd, x)))),
    (lambda: 5 - cm.total() / 2, lambda x: 5 - Fraction(sum(x), 2)),
    (lambda: (cm.total() + 1) % 3, lambda x: (sum(x) + 1) % 3),
    (lambda: cm.total() // 3, lambda x: sum(x) // 3),
    (lambda: cm.total() - cm.highest(), lambda x: sum(x) - max(x)),
    (cm.lowest, min),
    (cm.distinct, lambda x: len(set(x))),
    (lambda: cm.distinct(odd), lambda x: len(set(map(odd, x)))),
    (cm.of_a_kind, lambda x: max(Counter(x).values())),
    (lambda: 4 - cm.of_a_kind(odd), lambda x: 4 - max(Counter(map(odd, x)).values())),
    (cm.streak, run),
    (lambda: cm.streak(2), lambda x: run(x, lambda card: card == 2)),
    (lambda: 3 - cm.streak(odd), lambda x: 3 - run(x, odd)),
    (lambda: cm.streak() + cm.distinct(), lambda x: run(x) + len(set(x))),
    (lambda: cm.card_at(-1), lambda x: x[-1]),
    (lambda: cm.card_at(0) - cm.card_at(-1), lambda x: x[0] - x[-1]),
    (lambda: cm.total(highest=1), max),
    (cm.straight, straight),
]
SIGNS = ["__gt__", "__ge__", "__lt__", "__le__", "__eq__", "__ne__"]


def any_event(random, depth=1):
    """An event and its plain function."""
    if depth and random.random() < 0.6:
        (a, is_a), (b, is_b) = any_event(random, depth - 1), any_event(random, depth - 1)
        return random.choice(
            [
                (a & b, lambda x: is_a(x) and is_b(x)),
                (a | b, lambda x: is_a(x) or is_b(x)),
                (a & ~b, lambda x: is_a(x) and not is_b(x)),
            ]
        )
    (measure, plain), sign = random.choice(MEASURES), random.choice(SIGNS)
    bound = random.choice([0, 1, 2, 2, 3, 3, 4, 6, Fraction(5, 2)])
    if measure().leaf and "last" in str(measure()) and sign in SIGNS[4:]:
        bound = 2  # a card that every deck has
    return getattr(measure(), sign)(bound), lambda x: getattr(Fraction(plain(x)), sign)(bound)


def sequences(counts, replace, stops, cards=(), chance=Fraction(1)):
    """Each way to draw until `stops`, with its chance."""
    if cards and stops(cards):
        yield cards, chance
        return
    left = counts if replace else Counter(counts) - Counter(cards)
    for card, copies in left.items():
        share = Fraction(copies, sum(left.values()))
        yield from sequences(counts, replace, stops, (*cards, card), chance * share)


def tally(pairs):
    chances = Counter()
    for outcome, chance in pairs:
        chances[outcome] += chance
    return dict(chances)
