"""A float means the number that was typed."""

import math
import random
from fractions import Fraction

import numpy as np
import pytest

import cardmath as cm
from cardmath.arguments import as_fraction, as_typed, check_number, whole


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (0.3, "3/10"),
        (1 / 3, "1/3"),
        (-2 / 3, "-2/3"),
        (0.333, "333/1000"),
        (0.333333333333, "333333333333/1000000000000"),
        (0.1 + 0.2, "3/10"),
        (1 - 0.9999, "1/10000"),
        (3 / 51 * 2 / 50, "1/425"),
        (1 - (5 / 6) ** 4, "671/1296"),
        (1 / 2_598_960, "1/2598960"),
        (0.7**5, "16807/100000"),
        (1e-30, "1e-30"),
        (1e22, "1e22"),
        (0.0, "0"),
        (np.float64(1 / 7), "1/7"),
        (np.float32(0.3), "3/10"),
    ],
)
def test_a_float_is_the_number_that_was_typed(typed, meant):
    assert as_fraction(typed) == Fraction(meant)


def test_every_school_fraction_and_decimal_comes_back():
    dice = random.Random(1)
    for _ in range(3_000):
        top, bottom = dice.randint(-(10**5), 10**5), dice.randint(1, 10**6)
        assert as_fraction(top / bottom) == Fraction(top, bottom)
        decimal = f"{dice.randint(1, 10**9)}e{dice.randint(-15, 3)}"
        assert as_fraction(float(decimal)) == Fraction(decimal)


@pytest.mark.parametrize("number", [math.pi, math.sqrt(2), 5e-324, 1.7976931348623157e308])
def test_a_float_that_is_no_short_fraction_keeps_its_value(number):
    assert float(as_fraction(number)) == number


def test_a_float_that_is_only_near_a_fraction_is_left_alone():
    assert as_fraction(1 / 3 + 1e-13) == Fraction(1, 3) != as_fraction(1 / 3 + 5e-13)
    assert as_typed((0.5, None, math.inf, "a")) == (Fraction(1, 2), None, math.inf, "a")


def test_whole_numbers_and_ranges_follow_the_same_rule():
    assert whole("n", 0.1 * 3 * 10, 0, 5) == whole("n", Fraction(6, 2), 0, 5) == 3
    check_number("p", 0.1 * 3 / 0.3, 0, 1)
    check_number("p", Fraction(1, 100), 0.01, 1)
    for wrong in (2.5, True, math.nan, "3"):
        with pytest.raises(cm.SettingError, match="whole number"):
            whole("n", wrong, 0, 5)
