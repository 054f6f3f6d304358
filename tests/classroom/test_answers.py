import math
from fractions import Fraction

import pytest
from hypothesis import given, settings, strategies as st

import cardmath as cm
from cardmath.classroom import read_answer
from cardmath.classroom.prediction import read_prediction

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
    *("25% chance", "a 1 in 4 chance", "1 chance in 4", "there is a 25% chance", "25% likely"),
    *("25% of the time", "סיכוי של 25%", "25% סיכוי", "הסיכוי הוא 1 ל-4", "I think 25%", "25%?"),
    *("0.250 (3 s.f.)", "0.25 2dp", "0.25, correct to 2 decimal places", "25% (rounded)"),
    *("0.25 (עד 2 ספרות אחרי הנקודה)", "25% (1/4)", "1/4 (0.25)", "1\\4", "1/4th", "0.250 000"),
    *("a quarter", "One Fourth", "one in four", "twenty-five percent", "zero point two five"),
    *("half of a half", "רבע", "כרבע", "אחד מתוך ארבע", "אחת לארבע", "עשרים וחמישה אחוז"),
    *("the chance of one red is 1/4", "probability of two is a quarter", "ההסתברות היא רבע"),
    *("the chance of a 7 is 25%", "הסיכוי ל-7 הוא 1/4"),
    *(f"1 {dash} 3/4" for dash in "\u2010\u2011\u2012\u2013\u2014\u2015\ufe58\ufe63\uff0d"),
]


@pytest.mark.parametrize("typed", QUARTERS)
def test_the_ways_to_type_a_quarter(typed):
    assert read_answer(typed) == Fraction(1, 4)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("12.5%", Fraction(1, 8)),
        *((f"1{space}200", 1200) for space in " \u00a0\u2009\u202f'"),
        *((f"0.000{space}25", Fraction(1, 4000)) for space in " \u00a0\u2009\u202f"),
        ("1 234 567,891 2", Fraction("1234567.8912")),
        ("2 125/216", 2 + Fraction(125, 216)),
        ("1 128/1 326", Fraction(1128, 1326)),
        ("C(1 200, 2)", 1200 * 1199 // 2),
        ("0.3 (1/3)", Fraction(1, 10)),
        ("חצי", Fraction(1, 2)),
        ("שלושת רבעי", Fraction(3, 4)),
        ("two thirds", Fraction(2, 3)),
        ("שניים וחצי", Fraction(5, 2)),
        ("half a percent", Fraction(1, 200)),
        ("אחד חלקי שלוש עשרה", Fraction(1, 13)),
        ("1 in a million", Fraction(1, 10**6)),
        ("one thousand two hundred and five", 1205),
        ("מאתיים וחמישים", 250),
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
        ("1 2000", "cannot be read"),
        ("0.125 1/8", "cannot be read"),
        ("25% chance of a 0", "cannot be read"),
        ("less than half", "cannot be read"),
        ("no chance", "cannot be read"),
        ("one twenty fifth", "cannot be read"),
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


@pytest.mark.parametrize(
    "typed",
    [
        *("50-50", "50–50", "50/50", "50:50", "50 50", "50%-50%", "a 50-50 chance", "about 50/50"),
        *("fifty-fifty", "Fifty fifty", "half and half", "חצי חצי", "חצי-חצי", "פיפטי פיפטי"),
        *("0.5", "1 in 2", "1 - 1/2", "100% - 50%", "25 out of 50", "1/2 = 50%"),
    ],
)
def test_the_ways_to_predict_a_half(typed):
    assert read_prediction(typed) == Fraction(1, 2)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "one number") for typed in ("30-40", "30-40%", "40%-30%", "0.4-0.3", "1-2%")),
        *((typed, "one number") for typed in ("30 to 40%", "30 עד 40 אחוז", "1-2 in 10", "1-1")),
        *((typed, "one number") for typed in ("30% +- 5%", "30% or 34%", "20% (30%)", "0.4/0.6")),
        *((typed, "60% or 40%") for typed in ("60-40", "60/40", "60:40", "sixty-forty")),
        ("40/60", "40% or 40 ÷ 60"),
        ("1", "1% or 100%"),
        ("25", "% sign"),
    ],
)
def test_a_prediction_with_two_meanings_is_asked_again(typed, cause):
    with pytest.raises(cm.AnswerError, match=cause):
        read_prediction(typed)


def test_what_a_refused_prediction_is_told_to_write_is_read():
    assert read_prediction("40 ÷ 60") == read_prediction("40 in 60") == Fraction(2, 3)
    assert (read_prediction("100%"), read_prediction("0")) == (1, 0)


PIECES = [
    *("half", " two ", "hundred ", " point ", "חצי", " chance", " (3 s.f.)", "50", "000"),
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
@pytest.mark.parametrize("read", [read_answer, read_prediction])
def test_any_text_gives_a_fraction_or_a_refusal(read, typed):
    try:
        value = read(typed)
    except cm.AnswerError:
        return
    assert isinstance(value, Fraction)
    assert abs(value) < 10**15


@given(*[st.fractions(0, 50, max_denominator=60)] * 3)
def test_sums_agree_with_pythons_fractions(a, b, c):
    assert read_answer(f"{a} + {b} × {c}") == a + b * c
    assert read_answer(f"({a} - {b}) * {c}") == (a - b) * c
