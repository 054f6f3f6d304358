import math
from fractions import Fraction

import pytest
from hypothesis import given, settings, strategies as st

import cardmath as cm
from cardmath.classroom import read_answer

QUARTERS = [
    *("1/4", "2 / 8", ".25", "0,25", "0.250", "25%", "%25", "25 %", "¼", "1⁄4", "１／４"),
    *("1 in 4", "1 OUT OF 4", "1 מתוך 4", "25 אחוז", "1 - 3/4", "1 − 75%", "(1/2)^2", "(1/2)²"),
    *("\u200f1/4\u200e", "\u202a25%\u202c", "\u00a01/4\n", "1/2 x 1/2", "1/2*1/2", "1/8 ÷ 1/2"),
    *("250/1,000", "25,000%", "C(3,2)/12", 0.25, Fraction(1, 4)),
    *(
        "(1/2)(1/2)",
        "2(1/8)",
        "(1/8)2",
        "3!/4!",
        "₃C₂/12",
        "³C₂/12",
        "3 choose 2 / 12",
        "2^-2",
        "2⁻²",
    ),
    *(
        "2.5e-1",
        "2.5E-01",
        "25×10^-2",
        "√(1/16)",
        "sqrt(1)/4",
        "2√(1/64)",
        "שורש של 0.0625",
        "1/4.",
    ),
    *("=1/4", "≈ 0.25", "~25%", "בערך 25%", "כ-25%", "P(A) = 1/4", "P(X=2)=0.25", "1/4 = P(A|B)"),
    *("x = 1/4", "תשובה: 1/4", "The answer is 1/4", "P(A) = 1 - P(B) = 1 - 3/4 = 25%", "E[X] = ¼"),
    *(
        "1 over 4",
        "1 חלקי 2 כפול 1 חלקי 2",
        "1 of 4",
        "1 מ-4",
        "50% of 50%",
        "1/2 of 1/2",
        "50% מ-50%",
    ),
    *(
        "1/2 של 1/2",
        "C(2,1)/8 = 2/8",
        "0.5(0.5)",
        "0.24999...",
        "{1 + 1}/8",
        "1/4 (25%)",
        "0.25 (25%)",
        "2.5 (10%)",
        "1/4 or 25%",
    ),
]


@pytest.mark.parametrize("typed", QUARTERS)
def test_the_ways_to_type_a_quarter(typed):
    assert read_answer(typed) == Fraction(1, 4)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("12.5%", Fraction(1, 8)),
        ("3/51 × 2/50", Fraction(1, 425)),
        ("1 + 2 * 3", 7),
        ("1 - 1/2 - 1/4", Fraction(1, 4)),
        ("6 19/51", Fraction(325, 51)),
        ("1½", Fraction(3, 2)),
        ("33⅓%", Fraction(1, 3)),
        ("-1/2", Fraction(-1, 2)),
        ("-2^2", -4),
        ("0 x 5", 0),
        ("31/1,326", Fraction(31, 1326)),
        ("1 in 1,000,000", Fraction(1, 10**6)),
        ("5C2(0.3)²(0.7)³", Fraction(3087, 10_000)),
        ("C(4,2)C(3,1)/C(7,3)", Fraction(18, 35)),
        ("5P2 + P(4, 2) + 0!", 33),
        ("0.1666...", Fraction(1, 6)),
        ("0.142857142857…", Fraction(1, 7)),
        ("0.107...", Fraction(107, 1000)),
        ("33.33...%", Fraction(1, 3)),
        ("0.(3)", Fraction(1, 3)),
        ("0.16\u0305", Fraction(1, 6)),
        ("0.1\u030742857\u0307", Fraction(1, 7)),
        ("18 חלקי 27", Fraction(2, 3)),
        ("20% of 50%", Fraction(1, 10)),
        ("20% of 50% / (20% of 50% + 60% of 50%)", Fraction(1, 4)),
        ("20% out of 50%", Fraction(2, 5)),
        ("20% מתוך 50", 10),
        ("3 of 51 × 2 of 50", Fraction(1, 425)),
        ("0 of 5", 0),
        ("√2 × √2", 2),
        ("8^(1/3)", 2),
        ("3/-4", Fraction(-3, 4)),
        ("3/51 ≈ 0.06", Fraction(1, 17)),
        ("3/8 × 2/7 ≈ 0.38 × 0.29 ≈ 0.11", Fraction(3, 28)),
        ("6.4 ≈ 6", Fraction(32, 5)),
        ("1,000,000", 10**6),
        ("0^0", 1),
        ("10^15 - 1", 10**15 - 1),
        ("2^2000 / 2^1999", 2),
        ("127^2000 / 127^1999", 127),
        ("6.5 points", Fraction(13, 2)),
        ("1 - (364/365)^253", 1 - Fraction(364, 365) ** 253),
        ("365!/(342!365^23)", Fraction(math.perm(365, 23), 365**23)),
        (1 / 3, Fraction(1, 3)),
    ],
)
def test_arithmetic_keeps_its_usual_order(typed, value):
    assert read_answer(typed) == value


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Type an answer"),
        ("\u200f ", "Type an answer"),
        ("1/0", "divides by zero"),
        ("1/(2 - 2)", "divides by zero"),
        ("9" * 40, "too large"),
        ("9" * 10**6, "too long"),
        ("9^99", "too large"),
        ("(99^99)^99", "too large"),
        ("2**1000000", "A power"),
        ("9**9**9", "two ways"),
        ("(" * 50 + "1" + ")" * 50, "too large"),
        (10**400, "too large"),
        ("1e999", "too large"),
        ("1e99999999", "A power"),
        ("2000!^2000", "too large"),
        ("10^15", "too large"),
        (Fraction(1, 10**200), "too large"),
        ("(2^2000)^2000 × 0", "too large"),
        ("5000!", "from 0 to 2000"),
        ("2.5!", "whole numbers"),
        ("3!!", "cannot be read"),
        ("0^-1", "divides by zero"),
        ("√(-4)", "no root"),
        ("P(A) =", "cannot be read"),
        ("12...", "cannot be read"),
        (True, "cannot be read"),
        ("0x10", "cannot be read"),
        (float("nan"), "cannot be read"),
        (None, "cannot be read"),
        ("__import__('os').getcwd()", "cannot be read"),
        ("1 4", "cannot be read"),
        ("1.2.3", "cannot be read"),
        ("1:4", "1/4 or 1/5"),
        ("6,373", "6373 or 6.373"),
        ("(1/2", "not closed"),
        ("1/", "missing"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_anything_else_is_refused_with_its_cause(typed, cause):
    with pytest.raises(cm.AnswerError, match=cause):
        read_answer(typed)


@pytest.mark.parametrize(
    ("typed", "first", "second"),
    [
        ("1/2/3", "(1/2)/3", "1/(2/3)"),
        ("1 + 1/2(3)", "(1/2)(3)", "1/(2(3))"),
        ("6÷2(3)", "(6÷2)(3)", "6÷(2(3))"),
        ("4!/2!2!", "(4!/2!)2!", "4!/(2!2!)"),
        ("2^3^2", "(2^3)^2", "2^(3^2)"),
        ("2:3", "2/3", "2/5"),
        ("0.1(6)", "1/6", "0.1 × 6"),
        ("20% מתוך 50%", "(20%) × (50%)", "(20%)/(50%)"),
        ("2 of 50%", "2 × 50%", "2/50%"),
        ("6%/30% of 40%", "(6%/30%) of 40%", "6%/(30% of 40%)"),
    ],
)
def test_two_readings_are_both_named_and_either_can_be_typed(typed, first, second):
    with pytest.raises(cm.AnswerError) as refusal:
        read_answer(typed)
    assert str(refusal.value).endswith(f" can be read in two ways. Write {first} or {second}.")
    assert typed.endswith(str(refusal.value).split(" can be")[0])
    assert read_answer(first) != read_answer(second)


@pytest.mark.parametrize(
    ("typed", "link"),
    [
        ("3/8*2/7 = 6/56 = 5/28", "6/56 is not equal to 5/28"),
        ("3/8*3/8 = 3/28 = 6/56", "3/8×3/8 is not equal to 3/28"),
        ("2/8 = 1/3", "2/8 is not equal to 1/3"),
        ("√2 = 3/2", "√2 is not equal to 3/2"),
        ("0.107... = 27/250", "is not equal"),
        ("1/4 = 25", "1/4 is not equal to 25"),
        ("1/3 = 0", "1/3 is not equal to 0"),
        ("2/3 ≈ 0.66", "2/3 is not equal to 0.66"),
        ("1/3 ≈ 0.3 ≈ 2/7", "1/3 is not equal to 2/7"),
    ],
)
def test_a_chain_is_told_which_link_breaks(typed, link):
    with pytest.raises(cm.AnswerError, match=link):
        read_answer(typed)


PIECES = [
    *"0123456789.,/%()^*+- xCP½²!√=≈e:÷{",
    "...",
    " of ",
    " מתוך ",
    " in ",
    "0.",
    "\u0305",
    "\u0307",
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=8))
def test_any_text_gives_a_fraction_or_a_refusal(typed):
    try:
        value = read_answer(typed)
    except cm.AnswerError:
        return
    assert isinstance(value, Fraction)
    assert abs(value) < 10**15


@given(*[st.fractions(0, 50, max_denominator=60)] * 3)
def test_sums_agree_with_pythons_fractions(a, b, c):
    assert read_answer(f"{a} + {b} × {c}") == a + b * c
    assert read_answer(f"({a} - {b}) * {c}") == (a - b) * c
