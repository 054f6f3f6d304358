"""Our own problems in the style of textbooks and matriculation exams, each asked directly.

Each has the method that a textbook would use, and an answer worked out apart from the library.
"""

from fractions import Fraction as F
from math import comb, factorial, perm

import cardmath as cm
from cardmath import count, stage

BAG = cm.Deck({"red": 3, "blue": 5}, noun="ball")
DIE = cm.Deck(range(1, 7), noun="roll")
DICE = DIE.draw(2, replace=True)
COIN = cm.Deck(["heads", "tails"], noun="toss")
SHOT = cm.Spinner({"hit": 0.3, "miss": ...}, noun="shot")
PACK = cm.Deck([(rank, suit) for rank in range(1, 14) for suit in "SHDC"])
URNS = {"A": cm.Deck({"red": 2, "blue": 3}), "B": cm.Deck({"red": 4, "blue": 1})}
WHICH_URN = cm.Spinner({"A": "1/3", "B": ...})
CLASS = cm.Deck({"girl": 12, "boy": 8}, noun="student")
YEAR = cm.Deck(range(365), noun="birthday")


def rank(card):
    return card[0]


def result_for(health):
    return cm.Spinner({"positive": "90%" if health == "ill" else "5%", "negative": ...})


def shooter(chance):
    return cm.Spinner({"hit": chance, "miss": ...}, noun="shot")


def white_and(black):
    return cm.Deck({"white": 4, "black": black}, noun="ball")


HEALTH = cm.Spinner({"ill": 0.02, "well": ...})
TESTS = cm.Stages(health=HEALTH, test=result_for, retest=result_for)
POSITIVE = stage("test") == "positive"
EITHER = cm.Venn({"A": 0.5, "B": 0.4, "A or B": 0.7})
LANGUAGES = cm.Venn({"French": 18, "Spanish": 14, "neither French nor Spanish": 4}, total=30)
PAPERS = {"A": 0.4, "B": 0.35, "C": 0.3, "A and B": 0.15, "A and C": 0.1, "B and C": 0.12}

# name: (the question, the method, the answer)
CHANCES = {
    "one ball": (BAG.draw().chance(count("red") == 1), "counting", F(3, 8)),
    "a die is above 3, given that it is even": (
        DIE.draw().chance(cm.total() > 3, given=cm.total() % 2 == 0),
        "counting",
        F(2, 3),
    ),
    "one of each colour": (BAG.draw(2).chance(count("red") == 1), "tree", F(15, 28)),
    "both red, given at least one": (
        BAG.draw(2).chance(count("red") == 2, given=count("red") >= 1),
        "tree",
        F(3, 28 - 10),
    ),
    "the first ball, given the second": (
        BAG.draw(2, ordered=True).chance(cm.card_at(0) == "red", given=cm.card_at(1) == "blue"),
        "tree",
        F(3, 7),
    ),
    "at least one red in three": (BAG.draw(3).chance(count("red") >= 1), "complement", F(46, 56)),
    "a committee": (
        CLASS.draw(5).chance(count("girl") == 3),
        "counting",
        F(comb(12, 3) * comb(8, 2), comb(20, 5)),
    ),
    "a committee with a girl, given a boy": (
        CLASS.draw(5).chance(count("girl") >= 4, given=count("boy") >= 1),
        "counting",
        F(comb(12, 4) * 8, comb(20, 5) - comb(12, 5)),
    ),
    "two dice make seven": (DICE.chance(cm.total() == 7), "table", F(1, 6)),
    "a six, given a high total": (
        DICE.chance(count(6) >= 1, given=cm.total() >= 9),
        "table",
        F(7, 10),
    ),
    "a six in four rolls": (
        DIE.draw(4, replace=True).chance(count(6) >= 1),
        "complement",
        1 - F(5, 6) ** 4,
    ),
    "two heads in four": (
        COIN.draw(4, replace=True).chance(count("heads") == 2),
        "binomial",
        F(3, 8),
    ),
    "two hits in five": (SHOT.draw(5).chance(count("hit") == 2), "binomial", F("0.3087")),
    "a hit in five": (SHOT.draw(5).chance(count("hit") >= 1), "complement", F("0.83193")),
    "three hits, given two or more": (
        SHOT.draw(4).chance(count("hit") == 3, given=count("hit") >= 2),
        "binomial",
        F(756, 2646 + 756 + 81),
    ),
    "guessing through a quiz": (
        cm.Spinner({"right": "1/4", "wrong": ...}, noun="guess")
        .draw(10)
        .chance(count("right") >= 8),
        "binomial",
        F(45 * 9 + 10 * 3 + 1, 4**10),
    ),
    "two wins and a draw": (
        cm.Spinner({"won": 0.5, "drawn": 0.2, "lost": ...}, noun="match")
        .draw(4)
        .chance((count("won") == 2) & (count("drawn") == 1)),
        "counting",
        12 * F("0.25") * F("0.2") * F("0.3"),
    ),
    "a first score on the third try": (SHOT.draw_until("hit").chance(3), "counting", F("0.147")),
    "a score within four tries": (SHOT.draw_until("hit").at_most(4), "complement", F("0.7599")),
    "the second six on the fifth roll": (
        DIE.draw_until(6, hits=2, replace=True).chance(5),
        "counting",
        F(4 * 125, 6**5),
    ),
    "the right key on the third try": (
        cm.Deck({"right": 1, "wrong": 4}, noun="key").draw_until("right").chance(3),
        "counting",
        F(1, 5),
    ),
    "a shared birthday among 40": (
        YEAR.draw(40, replace=True).chance(cm.distinct() < 40),
        "complement",
        1 - F(perm(365, 40), 365**40),
    ),
    "all six faces in eight rolls": (
        DIE.draw(8, replace=True).chance(cm.distinct() == 6),
        "complement",
        F(266 * factorial(6), 6**8),
    ),
    "a full house": (
        PACK.draw(5).chance((cm.of_a_kind(rank) == 3) & (cm.distinct(rank) == 2)),
        "counting",
        F(6, 4165),
    ),
    "which urn": (
        cm.Stages(urn=WHICH_URN, ball=lambda urn: URNS[urn]).chance(
            stage("urn") == "A", given=stage("ball") == "red"
        ),
        "tree",
        F(1, 5),
    ),
    "which urn, after two balls": (
        cm.Stages(urn=WHICH_URN, balls=lambda urn: URNS[urn].draw(2)).chance(
            stage("urn") == "A", given=stage("balls").count("red") == 1
        ),
        "tree",
        F(6, 6 + 2 * 4),
    ),
    "a ball moved across": (
        cm.Stages(moved=URNS["A"], drawn=lambda moved: URNS["B"] + moved).chance(
            stage("drawn") == "red"
        ),
        "tree",
        F(11, 15),
    ),
    "one positive test": (
        TESTS.chance(stage("health") == "ill", given=POSITIVE),
        "tree",
        F(18, 67),
    ),
    "two positive tests": (
        TESTS.chance(stage("health") == "ill", given=POSITIVE & (stage("retest") == "positive")),
        "tree",
        F(324, 373),
    ),
    "three archers": (
        cm.Stages(Ann=shooter(0.5), Ben=shooter(0.6), Cat=shooter(0.7)).chance(count("hit") >= 1),
        "complement",
        F("0.94"),
    ),
    "a die says how many coins": (
        cm.Stages(
            die=cm.Deck([1, 2, 3]), heads=lambda die: COIN.draw(die, replace=True).count("heads")
        ).chance(stage("heads") == 2),
        "tree",
        (F(1, 4) + F(3, 8)) / 3,
    ),
    "A given B, from their union": (EITHER.chance("A", given="B"), "rule", F(1, 2)),
    "a table from a conditional fact": (
        cm.Venn({"A": 0.5, "A and B": 0.2, "B given not A": 0.4}).chance("A or B", given="not B"),
        "rule",
        F(1, 2),
    ),
    "a table that needs an equation": (
        cm.Venn(
            {"passed": 0.7, "passed given tutored": 0.9, "passed given not tutored": 0.5}
        ).chance("tutored"),
        "rule",
        F(1, 2),
    ),
    "independent events": (
        cm.Venn({"A": 0.4, "A or B": 0.7}, independent=("A", "B")).chance("B"),
        "rule",
        F(1, 2),
    ),
    "head counts": (LANGUAGES.chance("French", given="Spanish"), "rule", F(6, 14)),
    "three newspapers": (
        cm.Venn({**PAPERS, "A and B and C": 0.05}).chance("not (A or B or C)"),
        "rule",
        1 - F("1.05") + F("0.37") - F("0.05"),
    ),
}

MEANS = {
    "the wait for a score": (SHOT.draw_until("hit"), F(10, 3)),
    "hits in three shots": (SHOT.draw(3).count("hit"), F(9, 10)),
    "a game with a die": (cm.Bet(DIE, {6: 9, 5: 1}, price=2), F(-1, 3)),
    "a prize for each red ball": (
        cm.Bet(BAG.draw(2).count("red"), {1: 4, 2: 20}, price=4),
        F(2, 7),
    ),
}

# name: (the arguments of `solve`, its solutions)
UNKNOWNS = {
    "how many are black": (
        lambda n: white_and(n).draw(2).chance(count("white") == 2),
        {"equals": "2/15", "among": range(1, 100)},
        [6],
    ),
    "two bags fit": (
        lambda n: cm.Deck({"red": n, "blue": 10 - n}).draw(2).chance(count("red") == 1),
        {"equals": "7/15", "among": range(100)},
        [3, 7],
    ),
    "the chance of one shot": (
        lambda p: shooter(p).draw(2).chance(count("hit") >= 1),
        {"equals": 0.64},
        [F(2, 5)],
    ),
    "how common is the illness": (
        lambda p: cm.Stages(health=cm.Spinner({"ill": p, "well": ...}), test=result_for).chance(
            stage("health") == "ill", given=POSITIVE
        ),
        {"equals": "2/3"},
        [F(1, 10)],
    ),
    "how many shots to be 90% sure": (
        lambda n: SHOT.draw(n).chance(count("hit") >= 1),
        {"at_least": "90%", "among": range(1, 11)},
        [7, 8, 9, 10],
    ),
    "the prize that makes it fair": (
        lambda x: cm.Bet(DIE, {6: x, 5: 1}, price=2),
        {"equals": 0, "among": range(50)},
        [11],
    ),
}
