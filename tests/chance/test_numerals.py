"""Halves round away from zero, as schools teach."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import numpy as np
import pytest

from cardmath.present import numerals


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (lambda: numerals.percent(Fraction(1, 16)), "6.3%"),
        (lambda: numerals.percent(0.0625), "6.3%"),
        (lambda: numerals.percent(0.285, places=0), "29%"),
        (lambda: numerals.percent(1, places=1), "100.0%"),
        (lambda: numerals.percent(Fraction(-1, 8), places=0), "-13%"),
        (lambda: numerals.percent(Fraction(1, 16) - Fraction(1, 10**30)), "6.2%"),
        (lambda: numerals.rounded(2.675, 2), "2.68"),
        (lambda: numerals.rounded(np.float64(2.5), 0), "3"),
        (lambda: numerals.rounded(np.int64(7), 2), "7.00"),
        (lambda: numerals.rounded(-0.001, 1), "0.0"),
        (lambda: numerals.rounded(float("inf"), 1), "inf"),
        (lambda: numerals.decimal(Fraction(1, 8)), "0.13"),
        (lambda: numerals.decimal(Fraction(1, 800)), "0.0013"),
        (lambda: numerals.decimal(100, 0), "100"),
        (lambda: numerals.decimal(10**12 + Fraction(1, 2)), "1000000000001"),
        (lambda: numerals.significant(Fraction(1, 1024)), "0.000976563"),
        (lambda: numerals.scientific(Fraction(125), 2), "1.3e+2"),
    ],
)
def test_halves_round_up(written, expected):
    assert written() == expected


def test_rounding_agrees_with_the_decimal_module():
    for thousandths in [*range(-3000, -4), *range(3000)]:
        number = Decimal(thousandths) / 1000
        expected = str(number.quantize(Decimal("0.01"), ROUND_HALF_UP))
        assert numerals.rounded(float(number), 2) == expected
        assert numerals.rounded(Fraction(number), 2) == expected
