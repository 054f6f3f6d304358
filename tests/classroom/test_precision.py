"""An answer that must be written to so many places or figures, as a fraction or a percentage."""

from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from random import Random

import pytest

import cardmath as cm
from cardmath.classroom import Exercise
from cardmath.classroom.precision import read_precision
from cardmath.classroom.prediction import read_prediction
from cardmath.language import LANGUAGES, speaking

WORDINGS = {
    ("places", 3): "3 decimal places|3 d.p.|3dp|To three decimals.|correct to 3 places"
    "|3 digits after the decimal point|3 ספרות אחרי הנקודה|שלוש ספרות עשרוניות"
    "|בדיוק של 3 ספרות לאחר הנקודה העשרונית|עד 3 מקומות אחרי הנקודה",
    ("places", 1): "1 decimal place|ספרה אחת אחרי הנקודה",
    ("places", 0): "the nearest whole number|nearest integer|למספר השלם הקרוב",
    ("figures", 2): "2 significant figures|2 s.f.|2sf|two sig figs|שתי ספרות משמעותיות",
    ("fraction", None): "an exact fraction|Fraction|as a fraction|שבר מדויק|כשבר פשוט",
    ("lowest", None): "a fraction in its lowest terms|simplified fraction|שבר מצומצם",
    ("percent", None): "a percentage|%|באחוזים",
    ("percent", 1): "a percentage to 1 decimal place|percent, 1 d.p.|אחוזים, ספרה אחת אחרי הנקודה",
    ("percent", 0): "the nearest percent|לאחוז השלם הקרוב",
    ("exact", None): "exact|תשובה מדויקת",
}


@pytest.mark.parametrize(("meant", "wordings"), WORDINGS.items())
def test_a_precision_is_read_as_teachers_write_it(meant, wordings):
    assert {read_precision(text) for text in wordings.split("|")} == {meant}


@pytest.mark.parametrize(
    "text",
    [
        "3",
        "3 digits",
        "3 ספרות",
        "decimal",
        "0 s.f.",
        "9 places",
        "2 or 3 places",
        "not a fraction",
        "fraction or 3 d.p.",
        "nearest tenth",
        "",
    ],
)
def test_an_unclear_precision_is_refused(text):
    with pytest.raises(cm.CardmathError, match="is not a precision"):
        read_precision(text)


@pytest.mark.parametrize(
    ("answer", "precision", "right", "other_form", "again", "wrong"),
    [
        (
            "3/28",
            "3 d.p.",
            ["0.107", ".107", "0,107", "3/28 = 0.107", "0.107 (3 d.p.)"],
            ["3/28", "0.11", "0.1071", "0.1070", "10.7%", "3/8 × 2/7"],
            ["0.1", "0.106 = 3/28", "10.7", "soon"],
            ["0.141", "0.110", "1/9"],
        ),
        ("1/4", "3 d.p.", ["0.250", "0.25"], ["0.2500", "1/4", "25%"], [], ["0.300"]),
        ("0.1304", "3 d.p.", ["0.130"], ["0.13"], ["0.131"], ["0.150"]),
        ("3/28", "1 d.p.", ["0.1"], ["0.107"], [], ["0.2"]),
        ("1/4165", "2 s.f.", ["0.00024", "2.4×10^-4"], ["0.000240", "1/4165"], [], ["0.0024"]),
        ("0.0996", "2 s.f.", ["0.10"], ["0.0996"], [], ["0.20"]),
        (
            "3/28",
            "fraction",
            ["3/28", "6/56", "3/8 × 2/7 = 3/28"],
            ["0.107", "3/8 × 2/7"],
            [],
            ["3/29"],
        ),
        ("1/4", "lowest terms", ["1/4", "¼", "2/8 = 1/4"], ["2/8", "0.25"], [], ["1/5"]),
        ("3/28", "percentage", ["10.7%", "11%", "10.71%"], ["0.107", "3/28"], ["10.7"], ["20%"]),
        ("3/28", "nearest percent", ["11%"], ["10.7%", "0.11"], [], ["13%"]),
        ("√(1/2)", "exact", ["√2/2", "1/√2"], ["0.707"], [], ["1/2"]),
    ],
)
def test_a_right_value_in_another_form_is_asked_for_again(
    answer, precision, right, other_form, again, wrong
):
    exercise = Exercise("?", answer, precision=precision)
    for typed, verdict in ((right, "right"), (other_form + again, "again"), (wrong, "wrong")):
        assert {text: exercise.check(text).verdict for text in typed} == dict.fromkeys(
            typed, verdict
        )
    for text in other_form:
        assert exercise.check(text).message.startswith("The value is right, but give it")


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_decimal_rounds_to_is_right_and_its_neighbours_are_not(language):
    dice = Random(1)
    for _ in range(150):
        value = Fraction(dice.choice([-1, 1]) * dice.randint(100, 99_999), dice.randint(1, 200))
        digits, exact = dice.randint(1, 4), Context(50).divide(*value.as_integer_ratio())
        first = Context(digits, ROUND_HALF_UP).plus(exact).adjusted()
        for precision, places in (("d.p.", digits), ("s.f.", digits - 1 - first)):
            unit = Decimal(1).scaleb(-places)
            rounded = exact.quantize(unit, ROUND_HALF_UP)
            with speaking(language):
                exercise = Exercise("?", value, is_chance=False, precision=f"{digits} {precision}")
                assert exercise.check(f"{rounded:f}"), (value, digits, precision)
                assert exercise.shown().endswith(f"{rounded:f}")
                assert not exercise.cannot_mark(f"{rounded:f}")
                assert not any(exercise.check(f"{rounded + off:f}") for off in (unit, -unit))


def test_a_mistake_is_still_named_and_the_steps_end_on_the_rounded_answer():
    exercise = Exercise("?", "3/28", mistakes={"with_replacement": "9/64"}, precision="3 d.p.")
    assert exercise.check("0.141").mistake == exercise.check("9/64").mistake == "with_replacement"
    assert exercise.explain()[-1].text == "Written to 3 decimal places, the answer is 0.107."


def test_a_remark_on_the_form_does_not_depend_on_the_answer():
    typed = ["0.107", "0.25", "0.250", "1/4", "3/28", "25%", "soon"]
    remarks = [
        [Exercise("?", answer, precision="3 d.p.").cannot_mark(text) for text in typed]
        for answer in ("3/28", "1/4")
    ]
    assert remarks[0] == remarks[1]
    assert [text for text, remark in zip(typed, remarks[0], strict=True) if not remark] == [
        "0.107",
        "0.250",
    ]


@pytest.mark.parametrize(
    ("answer", "precision", "cause"),
    [("1/4165", "3 d.p.", "would be 0"), ("√0.5", "fraction", "has a root")],
)
def test_a_precision_that_the_answer_cannot_have_is_refused(answer, precision, cause):
    with pytest.raises(cm.CardmathError, match=cause):
        Exercise("?", answer, precision=precision)


def test_a_prediction_of_a_mean_is_any_one_number():
    typed = ["7", "1", "-0.5", "10/3", "about 3,5"]
    assert [read_prediction(text, is_chance=False) for text in typed] == [
        7,
        1,
        Fraction(-1, 2),
        Fraction(10, 3),
        Fraction(7, 2),
    ]
    for text in ("3-4", "3 to 4", "3 or 4", "7 +- 2", "7 (8)", "7 8"):
        with pytest.raises(cm.CardmathError):
            read_prediction(text, is_chance=False)
