"""Drawing until an event, against every sequence of cards and against known formulas."""

import math
from fractions import Fraction as F
from random import Random

import pytest
import sympy

import cardmath as cm
from cardmath.language import speaking
from tests.chains.brute import DECKS, any_event, sequences, tally

DIE, COIN, DAYS = cm.Deck(range(1, 7)), cm.Deck(["H", "T"]), cm.Deck(range(365))
HEADS, TAILS = cm.count("H"), cm.count("T")
p = sympy.Symbol("p")
SHOT = cm.Spinner({"hit": p, "miss": ...})


def until(deck, event, **options):
    return deck.draw_until(event, replace=True, **options)


def is_near(estimate, exact):
    return abs(estimate.value - exact) <= 1.1 * (estimate.high - estimate.low) + 1e-9


@pytest.mark.parametrize("seed", range(120))
def test_any_event_agrees_with_every_sequence(seed):
    random = Random(seed)
    counts, replace, (event, plain) = random.choice(DECKS), seed % 2 == 0, any_event(random)
    limit = 5 if replace else 6
    ways = list(sequences(counts, replace, lambda x: plain(x) or len(x) == limit))
    expected = tally((len(cards), chance) for cards, chance in ways)
    wait = cm.Deck(counts).draw_until(event, replace=replace, limit=limit)
    assert dict(wait.exact()) == expected
    assert set(wait.sample(200, seed=seed)) <= set(expected)
    assert is_near(wait.at_most(2).sample(1_000, seed=seed), wait.at_most(2).exact())
    if seed % 5 == 0:
        assert wait.explain().result == wait.exact().mean
    if not replace:
        unlimited = cm.Deck(counts).draw_until(event)
        if all(plain(cards) for cards, _ in ways):
            assert dict(unlimited.exact()) == expected
            assert unlimited.exact().variance == wait.exact().variance
            assert unlimited.explain().result == wait.exact().mean
        else:
            with pytest.raises(cm.ImpossibleError, match="run out"):
                unlimited.exact()


def harmonic(n):
    return sum(F(1, k) for k in range(1, n + 1))


def rolls_to_pass(bound):
    means = [F(0)] * 6
    for _ in range(bound + 1):
        means.append(1 + sum(means[-6:]) / 6)
    return means[-1]


KNOWN = {
    "past 21": (until(DIE, cm.total() > 21), rolls_to_pass(21)),
    "past 1000": (until(DIE, cm.total() > 1000), rolls_to_pass(1000)),
    "a function": (until(DIE, cm.event(lambda x: sum(x) > 12), ordered=False), rolls_to_pass(12)),
    "a function in order": (until(DIE, cm.event(lambda x: sum(x[:]) > 6)), rolls_to_pass(6)),
    "six faces": (until(DIE, cm.distinct() == 6), F(147, 10)),
    "365 coupons": (until(DAYS, cm.distinct() == 365), 365 * harmonic(365)),
    "birthdays": (
        until(DAYS, cm.of_a_kind() >= 2),
        sum(F(math.perm(365, n), 365**n) for n in range(366)),
    ),
    "two heads": (until(COIN, cm.streak("H") >= 2), 6),
    "three alike": (until(DIE, cm.streak() == 3), 43),
    "a head and two tails": (until(COIN, (HEADS >= 1) & (TAILS >= 2)), F(9, 2)),
    "a lead of three": (until(COIN, abs(HEADS - TAILS) == 3), 9),
    "a multiple of five": (until(DIE, cm.total() % 5 == 0), 5),
    "heads, tails": (until(COIN, (cm.card_at(-2) == "H") & (cm.card_at(-1) == "T")), 4),
    "a repeat": (until(DIE, cm.card_at(-1) == cm.card_at(-2)), 7),
    "not a repeat": (until(DIE, ~(cm.card_at(-1) == cm.card_at(-2))), F(11, 5)),
    "a second card, or a head": (until(COIN, (cm.card_at(1) != "H") | (HEADS >= 1)), F(3, 2)),
    "zeros too": (until(cm.Deck([0, 1]), cm.total() > 3), 8),
}


@pytest.mark.parametrize("name", KNOWN)
def test_a_known_mean_comes_four_ways(name):
    wait, mean = KNOWN[name]
    assert wait.exact().mean == mean == wait.explain().result
    assert is_near(wait.sample(300, seed=1).mean, mean)
    assert len(repr(wait.explain()).splitlines()) <= 14
    with speaking("he"):
        assert "<img" in wait.explain()._repr_html_()


def test_an_endless_wait_has_exact_chances_and_spread():
    wait = until(COIN, cm.streak("H") >= 2)
    exact = wait.exact()
    assert [exact[n] * 2**n for n in range(1, 9)] == [0, 1, 1, 2, 3, 5, 8, 13]
    assert (exact.variance, exact.quantile(F(1, 2))) == (22, 4)
    assert exact.beyond(30) == pytest.approx(float(exact.at_least(31)))
    assert exact[2_500] == F(int(sympy.fibonacci(2_499)), 2**2_500)
    for asked, chance in [(wait > 4, F(1, 2)), (wait.chance({2, 4}), F(3, 8))]:
        assert asked.exact() == chance == asked.explain().result
    assert wait.plot(200).data


def test_the_table_of_a_long_wait_agrees_with_its_equations():
    exact = until(DIE, cm.total() > 200).exact()
    listed = cm.Distribution(dict(exact))
    assert (listed.mean, listed.variance) == (exact.mean, exact.variance)


def test_a_wait_for_a_count_is_a_wait_for_hits():
    urn = cm.Deck({"a": 4, "b": 9})
    assert urn.draw_until(cm.count("a") >= 3).exact() == urn.draw_until("a", hits=3).exact()
    assert urn.draw_until(cm.count("a") == 3).exact() == urn.draw_until("a", hits=3).exact()


def test_the_games_decks():
    cambio = cm.cambio.deck()
    wait = cambio.draw_until(cm.total() > 14)
    worths = cambio.map(lambda card: cambio._worth(card)).counts
    ways = sequences(worths, False, lambda x: sum(x) > 14 or len(x) == 4)
    expected = tally((len(cards), chance) for cards, chance in ways)
    assert min(worths) < 0
    assert [wait.exact()[n] for n in (2, 3)] == [expected[2], expected[3]]
    deck = cm.five_alive.deck()
    short = deck.draw(15).chance(cm.total() <= 21).exact()
    assert deck.draw_until(cm.total() > 21).exact().at_least(16) == short


def test_a_plain_function_tests_one_card():
    assert until(DIE, lambda card: card > 4).exact().mean == 3


def test_a_chance_may_be_a_symbol():
    two = SHOT.draw_until(cm.streak("hit") >= 2)
    for found, formula in [
        (two.exact().mean, (1 + p) / p**2),
        (two.explain().result, (1 + p) / p**2),
        (two.chance(3).exact(), (1 - p) * p**2),
        (SHOT.draw_until("hit").exact().mean, 1 / p),
        (SHOT.draw_until("hit").at_most(4).explain().result, 1 - (1 - p) ** 4),
        (SHOT.draw_until("hit", limit=2).exact().mean, 2 - p),
        (until(cm.Deck({"a": 2, "b": p}), "a").exact().mean, (p + 2) / 2),
    ]:
        assert sympy.cancel(found - formula) == 0
    for wait in (two, SHOT.draw_until("hit")):
        with pytest.raises(cm.CardmathError):
            wait.sample()


def test_the_first_steps_are_known_where_the_states_have_no_end():
    tie = until(COIN, HEADS == TAILS)
    assert tie.chance(4).exact() == F(1, 8)
    assert is_near(tie.chance(4).sample(2_000, seed=1), F(1, 8))


@pytest.mark.parametrize("way", ["exact", "sample", "explain"])
@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: until(DIE, cm.total() == 10), "may get stuck"),
        (lambda: until(DIE, cm.distinct() == 7), "never stop"),
        (lambda: DIE.draw_until(cm.total() > 21), "run out"),
        (lambda: DIE.draw_until(cm.total() > 21, limit=7), "run out"),
        (lambda: DIE.draw_until(cm.total() == 10), "run out"),
        (lambda: DIE.draw_until(cm.total()), "not an event"),
        (lambda: DIE.draw_until(cm.total() > 3, hits=2), "hits="),
        (lambda: DIE.draw_until(cm.streak() > 1, ordered=False), "no order"),
        (lambda: cm.Deck([]).draw_until(cm.total() > 1), "deck has 0"),
    ],
)
def test_refusals(ask, words, way):
    with pytest.raises(cm.CardmathError, match=words):
        getattr(ask(), way)()
