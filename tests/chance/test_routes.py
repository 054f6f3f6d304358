"""Every way of counting, against a brute force over each sequence of physical cards."""

import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest

import cardmath as cm
from cardmath.chance.decks import counting, symmetry
from cardmath.chance.decks.layout import Layout
from cardmath.chance.decks.routes import binomial, powers, presence, running

WORTHS = {
    "own": lambda card: card,
    "thirds": lambda card: Fraction(card, 3),
    "turned": lambda card: -card,
    "mixed": lambda card: card * card % 5,
    "huge": lambda card: 10**20 * card + card % 2,
}


def longest_straight(numbers):
    return max(
        (n for x in numbers for n in range(9) if {*range(x, x + n)} <= {*numbers}), default=0
    )


def random_leaf(rng, cards, hands, kinds):
    """A measure, and the same thing as a plain function of a row of cards."""
    hand = rng.choice([None, *range(len(hands))])
    span = slice(None) if hand is None else slice(hands[hand].start, hands[hand].stop)
    size = hands[-1].stop if hand is None else len(hands[hand])
    worth, kept, card = rng.choice(list(WORTHS.values())), rng.randint(1, size), rng.choice(cards)
    whole = rng.choice([WORTHS["own"], WORTHS["mixed"], WORTHS["huge"]])
    measure, plain = {
        "total": (cm.total(worth, hand=hand), lambda h: sum(map(worth, h))),
        "count": (cm.count(card, hand=hand), lambda h: h.count(card)),
        "best": (
            cm.total(worth, highest=kept, hand=hand),
            lambda h: sum(sorted(map(worth, h))[-kept:]),
        ),
        "worst": (
            cm.total(worth, lowest=kept, hand=hand),
            lambda h: sum(sorted(map(worth, h))[:kept]),
        ),
        "highest": (cm.highest(worth, hand=hand), lambda h: max(map(worth, h))),
        "lowest": (cm.lowest(worth, hand=hand), lambda h: min(map(worth, h))),
        "straight": (
            cm.straight(whole, hand=hand),
            lambda h: longest_straight(list(map(whole, h))),
        ),
        "distinct": (cm.distinct(worth, hand=hand), lambda h: len(set(map(worth, h)))),
        "alike": (cm.of_a_kind(hand=hand), lambda h: max(Counter(h).values())),
        "at": (cm.card_at(kept - 1, hand=hand), lambda h: h[kept - 1]),
    }[rng.choice(kinds)]
    return measure, lambda row: plain(row[span])


def random_expression(rng, *setting):
    (a, f), (b, g), (c, h) = (random_leaf(rng, *setting) for _ in range(3))
    return rng.choice(
        [
            (a, f),
            (a, f),
            (a > b, lambda row: f(row) > g(row)),
            (2 * a - b / 3 + 1, lambda row: 2 * f(row) - Fraction(g(row), 3) + 1),
            (abs(a - b) * c, lambda row: abs(f(row) - g(row)) * h(row)),
            ((a >= b) & (a + 1 != c), lambda row: f(row) >= g(row) and f(row) + 1 != h(row)),
            (~(a - a + b).one_of(1, 2, 5), lambda row: g(row) not in (1, 2, 5)),
        ]
    )


def random_question(seed, kinds):
    rng = random.Random(seed)
    fewest = rng.randint(1, 2)
    cards = rng.sample([-2, 0, 1, 2, 3, 4, 6], rng.randint(1, 5))
    deck = cm.Deck({card: rng.randint(fewest, 2) for card in cards})
    size, replace = rng.randint(1, min(4, len(deck))), rng.random() < 0.5
    draw = deck.draw(size, ordered=True, replace=replace)
    if not replace and size > 1 and rng.random() < 0.6:
        draw = deck.deal(*rng.choice([(1, size - 1), (1,) * size, (size - 1, 1)]), ordered=True)
    pairs = [
        random_expression(rng, cards, draw.spec.hands, kinds) for _ in range(rng.randint(1, 2))
    ]
    rows = product(deck, repeat=size) if replace else permutations(deck, size)
    ways = Counter()
    for row, copies in Counter(rows).items():
        ways[tuple(plain(row) for _, plain in pairs)] += copies
    return Layout(draw.spec, [expression for expression, _ in pairs]), ways


def shares(ways):
    whole = sum(ways.values())
    return {outcome: Fraction(n, whole) for outcome, n in ways.items()}


def shares_by(counted):
    ways = Counter()
    for outcome, n in zip(zip(*counted.columns, strict=True), counted.ways, strict=True):
        ways[outcome] += n
    return shares(ways)


def routes_that_agree(seed, kinds):
    layout, ways = random_question(seed, kinds)
    dealing = running.Running(layout)
    counts = {"running": dealing.count}
    if dealing.sums.span < 10**4:
        counts["packed"] = lambda: dealing.count(width=2)
    offers = {"powers": powers.route, "binomial": binomial.route, "symmetry": symmetry.route}
    for name, offer in (offers | {"ends": presence.extremes, "presence": presence.route}).items():
        if (route := offer(layout)) and route.work < 10**5:
            counts[name] = route.follow
    for name, count in counts.items():
        assert shares_by(count()) == shares(ways), (seed, name)
    assert shares(counting.by_listing(layout)) == shares(ways), seed
    counted = counting.count_ways(layout)
    assert (shares(counted), counted.total()) == (shares(ways), layout.all_ways()), seed
    return counts


@pytest.mark.parametrize(
    ("kinds", "routes"),
    [
        ("total count", "powers binomial packed"),
        ("best worst", "packed"),
        ("best worst total", "packed"),
        ("highest lowest", "ends presence"),
        ("highest at", "ends"),
        ("distinct alike", "symmetry"),
        ("straight distinct highest", "presence"),
        ("total count best worst highest lowest straight distinct alike at", "packed"),
    ],
)
def test_every_route_that_suits_a_question_agrees_with_brute_force(kinds, routes):
    used = Counter(name for seed in range(120) for name in routes_that_agree(seed, kinds.split()))
    assert all(used[name] >= 3 for name in routes.split())
