"""Arrays and pandas objects give what they mean, or a refusal."""

import numpy as np
import pandas as pd
import pytest

import cardmath as cm

COLOURS = pd.Series(["red"] * 3 + ["blue"] * 5)
ROLLS = pd.Series([1, 1, 2, 6])
TAKERS = [
    cm.Deck,
    cm.Spinner,
    cm.Venn,
    cm.Distribution,
    lambda value: cm.Deck([1]) + value,
    lambda value: cm.five_alive.deck() - value,
    lambda value: cm.five_alive.Rules(deck=value),
    lambda value: cm.Bet(cm.Deck(["red", 1]), value),
    lambda value: cm.Deck([1, 2]).draw().total(value),
]


@pytest.mark.parametrize("take", TAKERS)
@pytest.mark.parametrize(
    "value",
    [
        pd.Series([0.5, 0.5], index=[1, 1]),
        pd.Series([2, 2], index=[1, 1], name="count"),
        ROLLS.groupby(ROLLS).size(),
        pd.DataFrame([[3, 5]]),
        np.ones((2, 2), dtype=int),
        np.array(3),
    ],
)
def test_what_a_loop_would_misread_is_refused(take, value):
    with pytest.raises(cm.CardmathError):
        take(value)


def test_the_refusal_names_the_remedy():
    with pytest.raises(cm.SettingError, match=r"to_dict\(\).*tolist\(\)"):
        cm.Deck(ROLLS)
    with pytest.raises(cm.SettingError, match="one column"):
        cm.solve(lambda n: n, 1, among=pd.DataFrame([[3, 5]]))


def test_counted_values_are_a_deck_and_their_shares_a_spinner():
    assert cm.Deck(ROLLS.value_counts()) == cm.Deck(ROLLS.tolist())
    assert cm.Spinner(COLOURS.value_counts(normalize=True)) == cm.Spinner(
        {"red": "3/8", "blue": ...}
    )


def test_a_column_of_words_and_a_flat_array_are_lists_of_cards():
    assert cm.Deck(COLOURS).counts == {"red": 3, "blue": 5}
    assert cm.Deck(ROLLS.to_numpy()).counts == {1: 2, 2: 1, 6: 1}
