"""Each rule of the grammar, against a count of every trial."""

from fractions import Fraction as F
from itertools import combinations, permutations, product
from math import prod
from random import Random

import pytest

import cardmath as cm
from cardmath.notation import read_problem


def share(trials, test):
    trials = list(trials)
    return F(sum(map(bool, map(test, trials))), len(trials))


@pytest.mark.parametrize(
    ("ask", "test"),
    [
        ("one of each", lambda t: len(set(t)) == 3),
        ("at least one of each colour", lambda t: len(set(t)) == 3),
        ("no two are the same colour", lambda t: len(set(t)) == 3),
        ("exactly two the same", lambda t: len(set(t)) == 2),
        ("a repeat", lambda t: len(set(t)) < 3),
        ("2 red and the other blue", lambda t: sorted(t) == [*"brr"]),
        ("the first is red and the rest are not", lambda t: t[0] == "r" and "r" not in t[1:]),
        ("only the second is green", lambda t: [x == "g" for x in t] == [False, True, False]),
        ("the first two are red", lambda t: t[:2] == ("r", "r")),
        ("2 red then 1 blue", lambda t: t == tuple("rrb")),
        ("RBR or GGR", lambda t: "".join(t) in ("rbr", "ggr")),
        ("red, blue, green in any order", lambda t: len(set(t)) == 3),
        ("the second red is on the third draw", lambda t: t[2] == "r" and t.count("r") == 2),
        ("red for the first time on the second draw", lambda t: t[0] != "r" == t[1]),
        ("a green within two draws", lambda t: "g" in t[:2]),
        ("the first or the last is blue", lambda t: "b" in (t[0], t[2])),
        ("the first is not red or blue", lambda t: t[0] == "g"),
        ("the first is the same colour as the last", lambda t: t[0] == t[2]),
        ("most are red", lambda t: t.count("r") > 1),
        ("an odd number of blue", lambda t: t.count("b") % 2),
        ("as many red as blue", lambda t: t.count("r") == t.count("b")),
        ("each is red or blue", lambda t: "g" not in t),
        ("red >= 2 or blue = 1 and green = 0", lambda t: t.count("r") > 1 or sorted(t) == [*"brr"]),
    ],
)
def test_three_from_a_bag(ask, test):
    question = cm.problem(bag="4 red, 3 blue and 2 green balls", draws=3, ask=ask)
    assert question.exact() == share(permutations("rrrrbbbgg", 3), test)


@pytest.mark.parametrize(
    ("ask", "test"),
    [
        ("double six", lambda t: t == (6, 6)),
        ("no doubles", lambda t: t[0] != t[1]),
        ("a 3 and a 4", lambda t: set(t) == {3, 4}),
        ("one is a 6 and the other is even", lambda t: 6 in t and min(t) % 2 == 0),
        ("the scores differ by 2", lambda t: abs(t[0] - t[1]) == 2),
        ("the product is a square", lambda t: prod(t) in (1, 4, 9, 16, 25, 36)),
        ("the larger number is at most 3", lambda t: max(t) <= 3),
        ("the first is greater than the second", lambda t: t[0] > t[1]),
        ("5 < total <= 9", lambda t: 5 < sum(t) <= 9),
        ("total 2, 3 or 12", lambda t: sum(t) in (2, 3, 12)),
        ("total less than 5 or greater than 10", lambda t: not 5 <= sum(t) <= 10),
        ("total between 5 and 8 inclusive", lambda t: 5 <= sum(t) <= 8),
        ("the sum is neither 7 nor 11", lambda t: sum(t) not in (7, 11)),
        ("the sum is divisible by 2 and 3", lambda t: sum(t) % 6 == 0),
        ("the total is a factor of 12", lambda t: 12 % sum(t) == 0),
        ("a prime total or a double", lambda t: sum(t) in (2, 3, 5, 7, 11) or t[0] == t[1]),
        ("6 >= 1", lambda t: 6 in t),
        ("בקובייה אחת 3 ובשנייה 4", lambda t: set(t) == {3, 4}),
        ("אף קובייה לא מראה 6", lambda t: 6 not in t),
    ],
)
def test_two_dice(ask, test):
    question = cm.problem(spinner="two dice", ask=ask)
    assert question.exact() == share(product(range(1, 7), repeat=2), test)


@pytest.mark.parametrize(
    ("ask", "test"),
    [
        ("both aces", lambda a, b: a[0] == b[0] == 0),
        ("the same suit", lambda a, b: a[1] == b[1]),
        ("different colours", lambda a, b: a[1] // 2 != b[1] // 2),
        ("at least one red king", lambda a, b: any(x[0] == 12 and x[1] < 2 for x in (a, b))),
        ("no picture cards", lambda a, b: max(a[0], b[0]) < 10),
    ],
)
def test_two_playing_cards(ask, test):
    hands = combinations(product(range(13), range(4)), 2)
    question = cm.problem(bag="a standard deck of 52 cards", draws=2, ask=ask)
    assert question.exact() == share(hands, lambda hand: test(*hand))


@pytest.mark.parametrize(
    ("bag", "counts"),
    [
        ("A bag contains 3 red and 5 blue balls.", {"red": 3, "blue": 5}),
        ("red - 3; blue - 5", {"red": 3, "blue": 5}),
        ("3 red 5 blue", {"red": 3, "blue": 5}),
        ("red x3, blue x5", {"red": 3, "blue": 5}),
        ("\n red :\u00a03 \r\n\n\u200fblue\t5.0", {"red": 3, "blue": 5}),
        ("8 balls, 3 of which are red and the rest blue", {"red": 3, "blue": 5}),
        ("total 8, 37.5% red, rest blue", {"red": 3, "blue": 5}),
        ("x red, x + 2 blue, 8 in all", {"red": 3, "blue": 5}),
        ("1,000 white, 5 gold", {"white": 1000, "gold": 5}),
        ("20 bulbs, 3 faulty", {"faulty": 3, "good": 17}),
        ("4 egg and 2 ham sandwiches", {"egg": 4, "ham": 2}),
        ("3 dark blue, 2 light blue", {"dark blue": 3, "light blue": 2}),
        ('3 "salt and vinegar", 2 plain', {"salt and vinegar": 3, "plain": 2}),
        ("4 cards numbered 1-4", {1: 1, 2: 1, 3: 1, 4: 1}),
        ("{-1, 0, 0}", {-1: 1, 0: 2}),
        ("2 ones, 3 twos", {1: 2, 2: 3}),
        ("the letters of BANANA", {"B": 1, "A": 3, "N": 2}),
        ("5 תלמידים ו-7 תלמידות", {"תלמידים": 5, "תלמידות": 7}),
        ("כדור אדום אחד ושני כדורים ורודים", {"אדום": 1, "ורודים": 2}),
    ],
)
def test_a_bag_is_read_however_it_is_typed(bag, counts):
    assert read_problem(bag=bag).model() == cm.Deck(counts)


@pytest.mark.parametrize(
    "spinner",
    [
        "hit 0,25, miss 0,75",
        "P(hit) = 1/4",
        "hit with probability 25 percent, otherwise miss",
        "hit 1 in 4, miss three quarters",
        "hit 90°, miss 270°",
        "hit x, miss 3x",
    ],
)
def test_a_spinner_is_read_however_it_is_typed(spinner):
    assert read_problem(spinner=spinner).model() == cm.Spinner({"hit": "1/4", "miss": ...})


@pytest.mark.parametrize(
    ("ask", "test"),
    [
        ("wins the match", lambda t: t.count("w") >= 3),
        ("exactly 4 games", lambda t: len(t) == 4),
        ("the fifth game is played", lambda t: len(t) == 5),
        ("loses the first game and 3 wins", lambda t: t[0] == "l" and t.count("w") == 3),
        ("all wins", lambda t: "l" not in t),
    ],
)
def test_a_best_of_five(ask, test):
    def played(games):
        return next(games[:n] for n in (3, 4, 5) if 3 in map(games[:n].count, "wl"))

    stages = "game: win 2/3, lose 1/3\nstop if 3 wins or 3 losses"
    trials = map(played, product("wwl", repeat=5))
    assert cm.problem(stages=stages, draws=5, ask=ask).exact() == share(trials, test)


def test_waits_and_games_match_the_library_and_their_own_trials():
    die, dice = cm.Deck(range(1, 7)), Random(1)
    wait = die.draw_until([5, 6], replace=True)
    for ask, same in [("by the third roll", wait.at_most(3)), ("2 or 3", wait.chance([2, 3]))]:
        assert cm.problem(spinner="a die", until="5 or 6", ask=ask).exact() == same.exact()
    keys = read_problem(bag="1 right, 4 wrong", until="right")
    assert keys.question().exact().mean == 3
    assert sum(keys.trial(dice)[1] for _ in range(2_000)) / 2_000 == pytest.approx(3, abs=0.15)
    game = read_problem(
        spinner="two dice", prizes="total 7: $10, a double: 5, otherwise: 3", price=4
    )
    assert game.question().mean_gain == F(10 + 5 + 3 * 4, 6) - 4
    assert sum(game.trial(dice)[1] for _ in range(4_000)) / 4_000 == pytest.approx(0.5, abs=0.15)
    assert cm.problem(spinner="a coin", prizes="heads: 2n", price=5) == [5]
    assert cm.problem(spinner="a coin", prizes="heads: 4n", price=5) == [F(5, 2)]


@pytest.mark.parametrize(
    "names",
    [
        ("only child", "has a pet"),
        ("from London", "to London"),
        ("A level", "B level"),
        ("both parents work", "no siblings"),
        ("smoker", "heavy smoker"),
        ("תלמיד", "תלמידה"),
        ("מבחן שני", "כאב אף"),
        ("עובר מועד א", "עובר מועד ב"),
    ],
)
def test_the_keys_of_a_venn_are_names_as_typed(names):
    a, b = names
    venn = cm.Venn({a: 0.5, b: 0.4, f"{a} and {b}": 0.1})
    assert venn.events == names
    assert venn.chance(f"{b} given {a}").exact() == F(1, 5)
    assert venn.chance(f"not {b} or {a}").exact() == F(7, 10)
    assert venn.chance(f"not {a} and {b}").exact() == F(3, 10)
    assert venn.chance("neither").exact() == F(1, 5)


@pytest.mark.parametrize(
    "prizes", ["for every head: 1", "for each head: 1", "heads - 12", "£3: heads", "heads: 50c"]
)
def test_a_prize_with_two_senses_is_refused(prizes):
    with pytest.raises(cm.CardmathError, match="Prizes, word"):
        cm.problem(spinner="a coin", prizes=prizes, price=1)


@pytest.mark.parametrize(("stop", "chance"), [("first", F(1, 4)), ("second", F(1, 8))])
def test_a_stop_counts_the_results(stop, chance):
    stages = f"child: boy, girl\nstop at the {stop} girl"
    ask = "exactly 2 children" if stop == "first" else "exactly 3 children and first boy"
    assert cm.problem(stages=stages, draws=4, ask=ask).exact() == chance


def test_the_total_may_be_the_unknown():
    bag = "There are n sweets: 6 orange, the rest yellow"
    assert cm.problem(bag=bag, draws=2, ask="two orange sweets", answer="1/3") == [10]


def test_a_problem_is_said_back():
    typed = {"bag": "5 red, 3 blue and 2 orange balls", "draws": 2, "ask": "both red"}
    assert read_problem(**typed).said() == [
        "A bag of 10: 5 red, 3 blue, 2 orange.",
        "Two are taken, and not put back.",
        "Find the chance that both balls are “red”.",
    ]
