"""Forty consecutive exercises of OpenIntro Statistics, 4th edition: 3.13–3.36 and 4.5–4.21.

Only their numbers are used. 4.11 is left out, as it has no calculation, and of an exercise with
several parts we take the last calculation. Each answer is worked out apart from the library.
"""

from math import comb, sqrt
from statistics import NormalDist

import sympy

import cardmath as cm
from cardmath import card_at, count, stage

P = sympy.Symbol("p", positive=True)
PACK = cm.Deck([(rank, suit) for rank in "A23456789TJQK" for suit in "♠♥♦♣"])
MARBLES = cm.Deck({"red": 5, "blue": 3, "orange": 2}, noun="marble")
BOOKS = cm.Deck(
    {("fiction", "hard"): 13, ("fiction", "soft"): 59, ("fact", "hard"): 15, ("fact", "soft"): 8},
    noun="book",
)
VIEWS = """\twarming\tcooling\tunsure
right\t0.11\t0.20\t0.02
centre right\t0.06\t0.06\t0.01
centre left\t0.25\t0.07\t0.02
left\t0.18\t0.01\t0.01"""
HEALTH = """\texcellent\tvery good\tgood\tfair\tpoor
uninsured\t0.0230\t0.0364\t0.0427\t0.0192\t0.0050
insured\t0.2099\t0.3123\t0.2410\t0.0817\t0.0289"""
BURGERS = """\tman\twoman
Guys\t5\t6
Inn\t162\t181
Fat\t10\t12
Tommy\t27\t27
Umami\t5\t1
elsewhere\t26\t20
unsure\t13\t5"""
EYES = """\ther blue\ther brown\ther green
his blue\t78\t23\t13
his brown\t19\t23\t12
his green\t11\t9\t16"""


def either(name, chance, other="no", noun=None):
    return cm.Spinner({name: chance, other: ...}, noun=noun)


def bayes(name, prior, sign, if_so, if_not):
    story = cm.Stages(
        cause=either(name, prior, "other"),
        sign=lambda cause: either(sign, if_so if cause == name else if_not, "none"),
    )
    answer = prior * if_so / (prior * if_so + (1 - prior) * if_not)
    return lambda: story.chance(stage("cause") == name, given=stage("sign") == sign), answer


def spread(chances):
    mean = sum(x * p for x, p in chances.items())
    return sqrt(sum((x - mean) ** 2 * p for x, p in chances.items()))


def binomial(n, p, values):
    return sum(comb(n, k) * p**k * (1 - p) ** (n - k) for k in values)


def clubs_win(card):
    return 30 if card == ("A", "♣") else {"♣": 10, "♠": 5}.get(card[1], 0)


def hearts_win(hand):
    suits = {suit for _, suit in hand}
    return 50 if suits == {"♥"} else 25 if suits <= {"♠", "♣"} else 0


def aces_win(card):
    return 25 if card == ("A", "♣") else {"A": 5, "J": 3, "Q": 3, "K": 3}.get(card[0], 0)


def on_red(green):
    return cm.Bet(cm.Deck({"red": 18, "black": 18, "green": green}), {"red": 2}, price=1)


def quartile_gap():
    celsius = (cm.Normal(77, 5) - 32) * 5 / 9
    return cm.quantile(celsius, 0.75) - cm.quantile(celsius, 0.25)


def percentile(mean, std, share):
    return lambda: cm.quantile(cm.Normal(mean, std), share), NormalDist(mean, std).inv_cdf(share)


def two_books():
    is_fiction = card_at(0, lambda book: book[0]) == "fiction"
    is_hard = card_at(1, lambda book: book[1]) == "hard"
    return BOOKS.draw(2, ordered=True, replace=True).chance(is_fiction & is_hard)


FEES = {0: 0.54, 25: 0.34, 60: 0.12}
HEARTS, BLACK = comb(13, 3) / comb(52, 3), comb(26, 3) / comb(52, 3)
# number: (what asks it, the answer)
EXERCISES = {
    "3.13": (lambda: cm.Venn({"A": 0.3, "B": 0.7, "A and B": 0.1}).chance("A", "B"), 1 / 7),
    "3.14": (
        lambda: cm.Venn({"nut": 0.8, "jam": 0.89, "nut and jam": 0.78}).chance("jam", "nut"),
        78 / 80,
    ),
    "3.15": (lambda: cm.problem(facts=VIEWS, ask="centre right", given="cooling"), 6 / 34),
    "3.16": (lambda: cm.problem(facts=HEALTH, ask="excellent", given="uninsured"), 230 / 1263),
    "3.17": (lambda: cm.problem(facts=BURGERS, ask="Umami or woman"), (6 + 252 - 1) / 500),
    "3.18": (lambda: cm.problem(facts=EYES, ask="independent"), False),
    "3.19": bayes("able", 0.8, "pass", 0.86, 0.65),
    "3.20": bayes("prone", 0.03, "positive", 0.99, 0.02),
    "3.21": bayes("lupus", 0.02, "positive", 0.98, 0.26),
    "3.22": bayes("for", 0.53, "degree", 0.37, 0.44),
    "3.23": (lambda: MARBLES.draw(2, replace=True).chance(count("blue") == 2), 0.09),
    "3.24": (
        lambda: (
            cm.Deck({"blue": 4, "grey": 5, "black": 3}, noun="sock")
            .draw(2)
            .chance(cm.distinct() == 1)
        ),
        (12 + 20 + 6) / 132,
    ),
    "3.25": (lambda: MARBLES.draw(2).chance(count("blue") == 2), 6 / 90),
    "3.26": (two_books, 72 * 28 / 95**2),
    "3.27": (
        lambda: (
            cm.Deck({"jeans": 7, "shorts": 4, "skirt": 8, "leggings": 5}, noun="student")
            .draw(3)
            .chance((count("leggings") == 1) & (count("jeans") == 2))
        ),
        3 * 5 * 7 * 6 / (24 * 23 * 22),
    ),
    "3.28": (
        lambda: (
            cm.Deck(range(365), noun="birthday").draw(3, replace=True).chance(cm.distinct() < 3)
        ),
        1 - 364 * 363 / 365**2,
    ),
    "3.29": (lambda: cm.mean(cm.Binomial(100, 0.13)), 13),
    "3.30": (
        lambda: cm.std(cm.Bet(PACK, clubs_win)),
        spread({0: 1 / 2, 5: 1 / 4, 10: 12 / 52, 30: 1 / 52}),
    ),
    "3.31": (
        lambda: cm.std(cm.Bet(PACK.draw(3), hearts_win, price=5)),
        spread({50: HEARTS, 25: BLACK, 0: 1 - HEARTS - BLACK}),
    ),
    "3.32": (lambda: cm.mean(cm.Bet(PACK, aces_win, price=2)), (36 + 15 + 25) / 52 - 2),
    "3.33": (lambda: cm.mean(cm.Deck([18, 9, -12], noun="year").draw().total()), 5),
    "3.34": (lambda: cm.std(cm.Variable(FEES).repeat(120).total()), spread(FEES) * sqrt(120)),
    "3.35": (lambda: cm.std(on_red(2)), spread({1: 18 / 38, -1: 20 / 38})),
    "3.36": (
        lambda: cm.std(on_red(1).repeat(3).total()),
        spread({1: 18 / 37, -1: 19 / 37}) * sqrt(3),
    ),
    "4.5": percentile(151, 7, 0.3),
    "4.6": percentile(5261, 807, 0.9),
    "4.7": percentile(77, 5, 0.1),
    "4.8": percentile(14.7, 33, 0.85),
    "4.9": (quartile_gap, 2 * 25 / 9 * NormalDist().inv_cdf(0.75)),
    "4.10": (
        lambda: cm.solve(lambda s: cm.Normal(185, s) > 220, equals=0.185),
        35 / NormalDist().inv_cdf(0.815),
    ),
    "4.12": (
        lambda: (
            cm.Deck({"woman": 5000, "man": 5000}, noun="person").draw(2).chance(count("woman") == 2)
        ),
        4999 / 19998,
    ),
    "4.13": (
        lambda: cm.std(either("blue", 0.125, "other", "child").draw_until("blue")),
        sqrt(0.875) / 0.125,
    ),
    "4.14": (
        lambda: cm.std(either("faulty", 0.05, "sound", "part").draw_until("faulty")),
        sqrt(0.95) / 0.05,
    ),
    "4.15": (lambda: cm.mean(cm.Variable({1: P, 0: ...})), P),
    "4.16": (lambda: cm.std(cm.Variable({1: P, 0: ...})), sympy.sqrt(P * (1 - P))),
    "4.17": (lambda: cm.Binomial(5, 0.697) >= 1, 1 - 0.303**5),
    "4.18": (lambda: cm.Binomial(10, 0.1) <= 3, binomial(10, 0.1, range(4))),
    "4.19": (lambda: cm.Binomial(50, 0.7) >= 45, binomial(50, 0.7, range(45, 51))),
    "4.20": (lambda: cm.Binomial(120, 0.9) <= 105, binomial(120, 0.9, range(106))),
    "4.21": (
        lambda: (
            cm.Deck(["nun", "gimel", "hei", "shin"], noun="spin")
            .draw(3, replace=True)
            .chance(count("gimel") <= 2)
        ),
        63 / 64,
    ),
}
