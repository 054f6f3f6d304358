"""The questions that `benchmarks.questions` times.

Each has its sizes, then our question of that size, and then the answer in icepool's best idiom.
"""

import math
from fractions import Fraction
from itertools import product

import cardmath as cm

PRIZES = {0: 80, Fraction(1, 2): 15, 10: 4, 1_000: 1}
PACK = list(product(range(1, 14), "SHDC"))
RANKS = dict.fromkeys(range(1, 14), 4)


def dice(count, sides=6):
    return cm.Deck(range(1, sides + 1)).draw(count, replace=True)


def icepool_streak(ice, tosses):
    def toss(state, heads):
        run, longest = state
        run = run + 1 if heads else 0
        return run, max(run, longest)

    return ice.Die([(0, 0)]).map(toss, ice.coin(1, 2), repeat=tosses, star=False).marginals[1]


def icepool_kinds(ice, kinds, draws):
    """This is far quicker than its own `pool(draws).unique().size()`."""
    return ice.Die([0]).map(lambda n: ice.Die({n: n, n + 1: kinds - n}), repeat=draws)


# Written before the counting routes were.
BEFORE = {
    "The total of {} eight-sided dice": (
        (2, 60),
        lambda n: dice(n, 8).total(),
        lambda ice, n: n @ ice.d(8),
    ),
    "The total of {} hundred-sided dice": (
        (2, 10),
        lambda n: dice(n, 100).total(),
        lambda ice, n: n @ ice.d(100),
    ),
    "The highest of {} dice": (
        (3, 40),
        lambda n: dice(n).map(cm.highest()),
        lambda ice, n: ice.d(6).highest(n),
    ),
    "The total of {} cards": (
        (2, 20),
        lambda n: cm.Deck(RANKS).draw(n).total(),
        lambda ice, n: ice.Deck(RANKS).deal(n).sum(),
    ),
    "One hand of {} beats another": (
        (2, 6),
        lambda n: cm.Deck(RANKS).deal(n, n).chance(cm.total(hand=0) > cm.total(hand=1)),
        lambda ice, n: icepool_lead(ice, n).probability(">", 0),
    ),
    "The best 3 of {} dice": (
        (4, 50),
        lambda n: dice(n).map(cm.total(highest=3)),
        lambda ice, n: ice.d(6).highest(n, 3),
    ),
    "The longest straight in {} ten-sided dice": (
        (5, 30),
        lambda n: dice(n, 10).map(cm.straight()),
        lambda ice, n: ice.d(10).pool(n).largest_straight(),
    ),
    "The longest straight in {} cards": (
        (5, 13),
        lambda n: cm.Deck(RANKS).draw(n).map(cm.straight()),
        lambda ice, n: ice.Deck(RANKS).deal(n).largest_straight(),
    ),
    "The longest streak of heads in {} tosses": (
        (5, 60),
        lambda n: cm.Deck(["H", "T"]).draw(n, replace=True, ordered=True).map(cm.streak("H")),
        icepool_streak,
    ),
    "The rolls that it takes to pass {}": (
        (10, 100),
        lambda n: cm.Deck(range(1, 7)).draw_until(cm.total() > n, replace=True),
        lambda ice, n: ice.d(6).time_to_sum(n + 1),
    ),
    "More than 60% heads in {} tosses": (
        (5, 500),
        lambda n: cm.Deck(["H", "T"]).draw(n, replace=True).chance(cm.count("H") > n * 3 // 5),
        lambda ice, n: (n @ ice.coin(1, 2)).probability(">", n * 3 // 5),
    ),
    "At least one red in {} from a bag": (
        (3, 40),
        lambda n: cm.Deck({"red": n, "blue": 3 * n}).draw(n).chance(cm.count("red") >= 1),
        lambda ice, n: ice.Deck({1: n, 0: 3 * n}).deal(n).sum().probability(">=", 1),
    ),
    "A shared birthday among {}": (
        (5, 23),
        lambda n: dice(n, 365).chance(cm.distinct() < n),
        lambda ice, n: icepool_kinds(ice, 365, n).probability("<", n),
    ),
    "The most of a kind in {} cards": (
        (5, 13),
        lambda n: cm.Deck(RANKS).draw(n).map(cm.of_a_kind()),
        lambda ice, n: ice.Deck(RANKS).deal(n).largest_count(),
    ),
    "More sixes than ones in {} dice": (
        (3, 60),
        lambda n: dice(n).chance(cm.count(6) > cm.count(1)),
        lambda ice, n: (n @ ice.Die([-1, 0, 0, 0, 0, 1])).probability(">", 0),
    ),
}


def icepool_lead(ice, cards):
    class Lead(ice.MultisetEvaluator):
        def next_state(self, state, order, outcome, counts):
            return (state or 0) + outcome * (counts[0] - counts[1])

    return Lead().evaluate(ice.Deck(RANKS).deal((cards, cards)))


def icepool_first_wins(ice, cards):
    class Leads(ice.MultisetEvaluator):
        def next_state(self, state, order, outcome, counts):
            (first, second), (mine, one, other) = state or (0, 0), counts
            return first + outcome * (mine - one), second + outcome * (mine - other)

        def final_outcome(self, leads, *_, **__):
            return min(leads) > 0

    return Leads().evaluate(ice.Deck(RANKS).deal((cards,) * 3)).probability(True)


def icepool_higher_card(ice, cards):
    @ice.multiset_function
    def highest_cards(hands):
        return hands[0].highest(1).sum(), hands[1].highest(1).sum()

    tops = highest_cards(ice.Deck(RANKS).deal((cards, cards)))
    return tops.map(lambda mine, theirs: mine > theirs).probability(True)


def icepool_high_and_different(ice, count):
    @ice.multiset_function
    def both(hand):
        return hand.sum(), hand.largest_count()

    pairs = both(ice.d(20).pool(count))
    return pairs.map(lambda total, most: total > 10 * count and most == 1).probability(True)


def icepool_total_with_a_six(ice, count):
    pairs = count @ ice.Die([ice.Vector((face, int(face == 6))) for face in range(1, 7)])
    return pairs.reroll(lambda pair: pair[1] == 0, star=False, depth="inf").marginals[0]


def icepool_colours(ice, count):
    bag = {ice.Vector((1, 0)): 2 * count, ice.Vector((0, 1)): 3 * count, ice.Vector((0, 0)): count}
    return ice.Deck(bag).deal(count).sum().probability(ice.Vector((count // 3, count // 2)))


def icepool_first_ace(ice, others):
    def draw(left, drawn):
        return (
            ice.Die({(-1, drawn + 1): 4, (left - 1, drawn + 1): left})
            if left > 0
            else last(left, drawn)
        )

    def last(left, drawn):
        return -1, drawn + (left == 0)

    return ice.Die([(others, 0)]).map(draw, repeat=others + 1).marginals[1]


# Written after them.
LATER = {
    "Three of a kind, in half as many kinds as {} cards": (
        (5, 14),
        lambda n: cm.Deck(RANKS).draw(n).chance((cm.of_a_kind() == 3) & (cm.distinct() == n // 2)),
        lambda ice, n: (
            ice.Deck(RANKS)
            .deal(n)
            .all_counts()
            .map(lambda counts: counts[0] == 3 and len(counts) == n // 2, star=False)
            .probability(True)
        ),
    ),
    "The highest less the lowest of {} twenty-sided dice": (
        (3, 30),
        lambda n: dice(n, 20).map(cm.highest() - cm.lowest()),
        lambda ice, n: ice.d(20).pool(n)[-1, ..., 1].sum(),
    ),
    "The total of {} dice, given a six": (
        (2, 25),
        lambda n: dice(n).total(given=cm.count(6) >= 1),
        icepool_total_with_a_six,
    ),
    "So many red and so many blue in {} from a bag": (
        (4, 60),
        lambda n: (
            cm.Deck({"red": 2 * n, "blue": 3 * n, "white": n})
            .draw(n)
            .chance((cm.count("red") == n // 3) & (cm.count("blue") == n // 2))
        ),
        icepool_colours,
    ),
    "The longest suit in {} cards": (
        (5, 26),
        lambda n: cm.Deck(PACK).draw(n).map(cm.of_a_kind(lambda card: card[1])),
        lambda ice, n: ice.Deck([suit for _, suit in PACK]).deal(n).largest_count(),
    ),
    "The lowest 4 of {} cards": (
        (5, 26),
        lambda n: cm.Deck(RANKS).draw(n).map(cm.total(lowest=4)),
        lambda ice, n: ice.Deck(RANKS).deal(n).lowest(4).sum(),
    ),
    "The first of {} cards is above the last": (
        (2, 30),
        lambda n: cm.Deck(RANKS).draw(n, ordered=True).chance(cm.card_at(0) > cm.card_at(-1)),
        lambda ice, n: ice.Deck(RANKS).sequence(2).map(lambda a, b: a > b).probability(True),
    ),
    "Every face of a loaded die in {} rolls": (
        (6, 60),
        lambda n: (
            cm.Deck({x: x for x in range(1, 7)}).draw(n, replace=True).chance(cm.distinct() == 6)
        ),
        lambda ice, n: ice.Die({x: x for x in range(1, 7)}).pool(n).unique().size().probability(6),
    ),
    "The prizes of {} lottery tickets": (
        (2, 25),
        lambda n: cm.Spinner({x: ways / 100 for x, ways in PRIZES.items()}).draw(n).total(),
        lambda ice, n: (n @ ice.Die({int(2 * x): w for x, w in PRIZES.items()})).map(
            lambda x: Fraction(x, 2)
        ),
    ),
    "The product of {} dice, by a function": (
        (2, 10),
        lambda n: dice(n).map(lambda hand: math.prod(hand)),
        lambda ice, n: ice.reduce(lambda a, b: a * b, [ice.d(6)] * n),
    ),
    "The first of three hands of {} has most": (
        (1, 3),
        lambda n: (
            cm.Deck(RANKS)
            .deal(n, n, n)
            .chance((cm.total(hand=0) > cm.total(hand=1)) & (cm.total(hand=0) > cm.total(hand=2)))
        ),
        icepool_first_wins,
    ),
    "Seven divides the total of {} dice": (
        (3, 100),
        lambda n: dice(n).chance(cm.total() % 7 == 0),
        lambda ice, n: ((n @ ice.d(6)) % 7).probability(0),
    ),
    "One hand of {} has the higher top card": (
        (2, 10),
        lambda n: cm.Deck(RANKS).deal(n, n).chance(cm.highest(hand=0) > cm.highest(hand=1)),
        icepool_higher_card,
    ),
    "The cards up to an ace, among {} others": (
        (8, 48),
        lambda n: cm.Deck({"ace": 4, "other": n}).draw_until("ace"),
        icepool_first_ace,
    ),
    "A high total, all different, in {} twenty-sided dice": (
        (3, 8),
        lambda n: dice(n, 20).chance((cm.total() > 10 * n) & (cm.distinct() == n)),
        icepool_high_and_different,
    ),
}

# Too large for icepool.
OURS_ALONE = {
    "The total of {} dice": ((1_000,), lambda n: dice(n).total(), None),
    "A total over 3,600 in {} dice": ((1_000,), lambda n: dice(n).chance(cm.total() > 3_600), None),
    "More than 50.1% heads in {} tosses": (
        (100_000, 1_000_000),
        lambda n: dice(n, 2).chance(cm.count(1) > n * 501 // 1_000),
        None,
    ),
    "At least 70.1% hits in {} shots that hit 70%": (
        (100_000, 1_000_000),
        lambda n: cm.Spinner({1: 0.7, 0: ...}).draw(n).count(1).at_least(n * 701 // 1_000),
        None,
    ),
}
