"""The questions that `benchmarks.questions` times.

Each has its sizes, then our question of that size, and then the answer in icepool's best idiom.
"""


import cardmath as cm

RANKS = dict.fromkeys(range(1, 14), 4)


def dice(count, sides=6):
    return cm.Deck(range(1, sides + 1)).draw(count, replace=True)


def icepool_streak(ice, tosses):
    def toss(state, heads):
        run, longest = state
        run = run + 1 if heads else 0
        return run, max(run, longest)

    return ice.Die([(0, 0)]).map(toss, ice.coin(1, 2), repeat=tosses, star=False).marginals[1]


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
        lambda ice, n: ice.d(365).pool(n).largest_count().probability(">", 1),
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


# Written after them.
LATER = {}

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
