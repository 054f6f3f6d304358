from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given, settings, strategies as st

import cardmath as cm
from cardmath import cambio
from cardmath.cambio import Position
from cardmath.cambio.odds.showdown import Holding, Showdown
from tests.cambio.test_game import with_stock_of
from tests.helpers import assert_four_ways, is_near, play_on, played


def shares(cards, sizes):
    """The sums of the hands, for every way to deal them."""
    if not sizes:
        yield ()
        return
    for chosen in combinations(range(len(cards)), sizes[0]):
        rest = [card for index, card in enumerate(cards) if index not in chosen]
        for others in shares(rest, sizes[1:]):
            yield (sum(cards[index] for index in chosen), *others)


@st.composite
def small_tables(draw):
    players, pools, sizes = draw(st.integers(2, 4)), [], []
    for most in draw(st.sampled_from([[8], [5, 4], [3, 3, 3]])):
        pools.append(draw(st.lists(st.integers(-1, 6), max_size=most, min_size=most - 3)))
        owners = draw(st.lists(st.integers(0, players - 1), max_size=len(pools[-1])))
        sizes.append([owners.count(seat) for seat in range(players)])
    hands = [Holding(draw(st.integers(-1, 5)), unseen) for unseen in zip(*sizes, strict=True)]
    return pools, sizes, hands


@settings(max_examples=300)
@given(small_tables())
def test_the_showdown_counts_what_brute_force_lists(table):
    pools, sizes, hands = table
    expected = Counter()
    for parts in product(*map(shares, pools, sizes)):
        mine, *others = (hand.known + sum(p[i] for p in parts) for i, hand in enumerate(hands))
        expected[
            mine, "win" if mine < min(others) else "tie" if mine == min(others) else "lose"
        ] += 1
    showdown = Showdown(pools, hands, by_my_sum=True)
    assert showdown.all_ways == expected.total()
    assert showdown.count() == Counter({k: n for k, n in expected.items() if k[1] != "lose"})
    assert 0 <= showdown.work < 1e6
    wins = sum(n for (_, outcome), n in expected.items() if outcome == "win")
    assert Showdown(pools, hands).count()[0, "win"] == wins


@pytest.mark.parametrize(
    ("hand", "sizes"),
    [("6H", [4] * 5), ("AH 2C 3D KH", [4] * 5), ("6H", [2, 3, 4, 5, 6]), ("? ? ? ?", [4, 4])],
)
def test_exact_reaches_large_tables(hand, sizes):
    call = Position(hand=hand, opponents=["?" * size for size in sizes]).call()
    sample = call.sample(200_000, seed=1)
    assert all(is_near(sample[outcome], chance) for outcome, chance in call.exact().items())
    assert call.explain().result == call.exact()["win"]


def test_past_its_reach_exact_refuses_without_counting(monkeypatch):
    monkeypatch.delattr(Showdown, "count")
    call = Position(hand="????", opponents=["????"] * 11).call()
    with pytest.raises(cm.NoExactAnswerError, match=r"sample\(\)"):
        call.exact()
    sample = call.sample(seed=1)
    assert sample["win"].value < 1 / 12 < sample["win"].value + sample["tie"].value


def test_a_tied_caller_loses_in_the_odds_too():
    call = Position(hand="3H", opponents=["?"], rules=cambio.Rules(caller_loses_ties=True)).call()
    assert call.exact() == {"win": Fraction(38, 53), "lose": Fraction(15, 53)}
    assert call.explain().result == Fraction(38, 53)
    assert call.sample(seed=1)["tie"].value == 0


def test_swap_gains():
    gains = Position(hand="2H 3H ? ?", drawn="6S").swap_gain()
    assert gains.exact() == {0: -4, 1: -3, 2: Fraction(325, 51) - 6, 3: Fraction(325, 51) - 6}
    assert list(gains.explain().result) == list(gains.exact().values())
    assert is_near(gains.sample(seed=1)[2], gains.exact()[2])
    assert_four_ways(gains[2].at_least(1), Fraction(26, 51))


def test_a_blind_stick():
    position = Position(hand="2H 7S ? ?", opponents=["? ?"], top="7H")
    assert_four_ways(position.stick(), Fraction(2, 51))
    assert_four_ways(position.stick(0, seat=1), Fraction(2, 51))
    assert_four_ways(position.stick(1), 1)
    assert_four_ways(Position(hand="KS ?", top="KH").stick(), Fraction(2, 52))


def test_the_next_draw_improves_on_the_worst_slot():
    assert_four_ways(Position(hand="2H 9H").draw_improves(), Fraction(35, 52))
    assert_four_ways(Position(hand="2H ?").draw_improves(), Fraction(27, 53))


def test_a_reshuffle_makes_two_pools():
    game = with_stock_of("3H", ["AS 2S", "5C 5D"], discards="joker QH")
    played(game, "draw", "discard", "0: pass", "1: pass", "2: pass")
    assert_four_ways(game.view(0).position().draw_improves(), Fraction(1, 2))
    played(game, "draw", "swap 0")
    position = game.view(0).position()
    old = (336 - 3 - 3 + 1 - 12 - 5) / Fraction(54 - 6)
    assert position.hand_value(1).exact().mean == old + Fraction(11, 2)
    assert position.hand_value(1).explain().result == old + Fraction(11, 2)
    assert is_near(position.hand_value(1).sample(seed=1).mean, old + Fraction(11, 2))


@pytest.mark.parametrize("seed", range(6))
def test_a_views_unseen_cards_are_truly_the_unseen_ones(seed):
    game, steady = cambio.Game(6, seed=seed), cambio.bot("steady")

    def never_calls(view):
        return "draw" if "draw" in view.legal_actions else steady(view)

    while len(game.moves) < 700 and not game.is_over:
        view = play_on(game, never_calls, 37).view(seed)
        everywhere = Counter(card for pile in game._piles() for card in pile)
        known = Counter([*(slot.card for slot in view.slots), *view.discards, view.drawn])
        position = view.position()
        assert Counter(position.unseen()) == everywhere - known
        assert is_near(
            position.hand_value(0).sample(seed=1).mean, position.hand_value(0).exact().mean
        )


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: Position(hand="3H", seen="3h"), "3H: 2"),
        (lambda: Position(hand="3H", seen="?"), "known"),
        (lambda: Position(hand="3H", top="4H 5H"), "One known card"),
        (lambda: Position(hand="3H", opponents="? ?"), "list"),
        (lambda: Position(hand="3H").call(), "opponent"),
        (lambda: Position(hand="3H").swap_gain(), "drawn="),
        (lambda: Position(hand="3H").stick(), "top="),
        (lambda: Position(hand="3H", top="4").stick(2), "slot 2"),
        (lambda: Position(hand="3H", opponents=["?"]).call().chance("won"), "win, tie, lose"),
    ],
)
def test_bad_input_names_its_cause(ask, cause):
    with pytest.raises(cm.CardmathError, match=cause):
        ask()
