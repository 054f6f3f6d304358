"""The edges of decks, limits, intervals and weighted sampling."""

import math
from fractions import Fraction

import numpy as np
import pytest

import cardmath as cm
from cardmath.chance.answers.estimate import _student
from cardmath.chance.decks import counting
from cardmath.chance.naming import label
from cardmath.chance.sampling import Batch, Tally, pick, resampled, worth_of

URN = cm.Deck({"blue": 6, "red": 9, "white": 8})
DIE = cm.Deck(range(1, 7))


@pytest.mark.parametrize(
    ("freedom", "table", "error"), [(5, 2.570582, 4e-4), (10, 2.228139, 1e-5), (30, 2.042272, 1e-6)]
)
def test_students_t_is_close_to_six_figure_tables(freedom, table, error):
    assert _student(freedom) == pytest.approx(table, abs=error)


def test_the_interval_of_a_mean_is_the_textbooks():
    def mean(*numbers):
        return Tally([Batch.of(np.array(numbers))]).sample().mean

    six = mean(1, 2, 3, 4, 5, 6)
    assert (six.value, six.high - 3.5) == pytest.approx(
        (3.5, 2.5706 * math.sqrt(3.5 / 6)), abs=1e-3
    )
    assert mean(0, 2).high == pytest.approx(1 + 12.706, abs=1e-3)
    assert (mean(4).low, mean(4).high) == (-math.inf, math.inf)


def test_weighted_trials_are_chosen_in_proportion():
    rng = np.random.default_rng(1)
    rows, sums = pick(np.tile([[2.0], [0.0], [6.0]], 4_000), rng)
    assert np.bincount(rows) / 4_000 == pytest.approx([0.25, 0, 0.75], abs=0.03)
    assert set(sums) == {8}
    assert np.bincount(resampled(np.array([2.0, 0.0, 6.0]), 100, rng)).tolist() == [25, 0, 75]
    assert worth_of(np.array([2.0, 0.0, 6.0])) == 1.6


def test_the_margins_of_a_table_are_not_swapped():
    table = DIE.draw().table(cm.total() > 4, cm.total() % 2).exact()
    assert (table.rows[True], table.columns[1]) == (Fraction(1, 3), Fraction(1, 2))


def test_each_limit_is_where_the_manual_says():
    assert len(cm.Deck({"a": 10**9}) * 1) == 10**9
    assert len(cm.Deck(range(100_000))) == 100_000
    assert DIE.draw(2_000, replace=True).size == 2_000
    assert URN.draw().count("red").sample(1, seed=1).trials == 1
    for too_much in (
        lambda: cm.Deck({"a": 10**9, "b": 1}),
        lambda: cm.Deck(range(100_001)),
        lambda: cm.Deck({"a": 3_000}).draw(2_001),
        lambda: DIE.draw(10**6 + 1, replace=True),
    ):
        with pytest.raises(cm.SettingError):
            too_much()


def test_a_function_sees_hands_up_to_the_limit_and_no_more(monkeypatch):
    assert counting.MOST_HANDS == 500_000
    monkeypatch.setattr(counting, "MOST_HANDS", 15)
    assert len(DIE.draw(2).map(tuple).exact()) == 15
    with pytest.raises(cm.NoExactAnswerError):
        DIE.draw(3).map(tuple).exact()


def test_school_questions_are_instant_and_a_long_count_is_not():
    cards = cm.cambio.deck()
    assert cards.draw(13).total().is_instant()
    assert cards.draw(5).map(cm.of_a_kind(lambda card: card.rank)).is_instant()
    assert cards.draw(13).map(cm.distinct(lambda card: card.rank)).is_instant()
    assert cm.Deck(range(40)).draw(3).map(max).is_instant()
    assert DIE.draw(85, replace=True).total().is_instant()
    assert not DIE.draw(5_000, replace=True).total().is_instant()


def test_a_sum_past_64_bits_is_right():
    draw = cm.Deck({2**61: 5, 0: 1}).draw(5)
    assert set(draw.total().exact()) == set(draw.total().sample(200, seed=1)) == {2**63, 5 * 2**61}


def test_a_card_too_long_for_python_to_print_is_printed():
    deck, digits = cm.Deck([10**5_000]), "1" + "0" * 5_000
    for thing in (deck, cm.Spinner({10**5_000: 1}), deck.draw().map(lambda hand: hand).exact()):
        assert digits in repr(thing)


def test_titles_and_labels_read_as_they_were_asked():
    assert (repr(DIE.draw(2)), repr(DIE.deal(1, 2))) == (
        "<Draw: Draw 2 of 6 cards>",
        "<Draw: Deal 1 + 2 of 6 cards>",
    )
    assert str((cm.total() + 1) * 2) == "(total + 1) × 2"
    assert list(map(label, (Fraction(4, 2), 0.1 + 0.2, 2 / 3, math.pi))) == [
        "2",
        "0.3",
        "2/3",
        str(math.pi),
    ]
    assert DIE.draw().map((cm.total() - 1) ** 0).exact() == {1: 1}


def test_an_outcome_of_a_few_heavy_trials_gets_the_wider_interval_of_the_delta_method():
    hits, weights = np.array([1] * 2 + [0] * 40), np.array([5.0] * 2 + [0.5] * 40)
    share = np.average(hits, weights=weights)
    variance = ((weights * (hits - share)) ** 2).sum() / weights.sum() ** 2
    expected = cm.Estimate.of_chance(share, 42, effective=share * (1 - share) / variance)
    found = Tally([Batch.of(hits, weights)]).sample()[1]
    assert (found.low, found.high) == pytest.approx((expected.low, expected.high))


def test_a_plot_and_an_answer_use_the_seed_0_so_that_a_notebook_stays_the_same():
    question = cm.cambio.deck().draw(10).chance(lambda hand: "AS" in hand)
    assert question.answer(500) == question.sample(500, seed=0)
    assert question.plot(500) == question.plot(500, seed=0)


def test_the_unit_of_the_worths_and_the_order_of_the_cards_do_not_slow_a_count():
    assert cm.cambio.deck().draw(13).total(lambda card: 1_000 * card.value).is_instant()
    by_suit = cm.Deck([(suit, rank) for suit in "SHDC" for rank in range(13)])
    hearts, pairs = cm.count(lambda card: card[0] == "H"), cm.of_a_kind(lambda card: card[1])
    assert by_suit.draw(8).table(hearts, pairs).is_instant()


def test_a_total_is_compared_with_an_irrational_bound():
    import sympy

    asked = cm.Deck(range(1, 7)).draw(2, replace=True).total().at_most(sympy.sqrt(50))
    assert asked.exact() == asked.explain().result == Fraction(21, 36)
