import json
import math
import random
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, strategies as st

import cardmath as cm
from cardmath.classroom import Exercise
from tests.helpers import DATA

STICK = Exercise("?", "3/51", mistakes={"fifty_fifty": 0.5, "only_top": "3/54", "Mine.": "1/13"})
BOMB = Exercise("?", "59/67 * 58/66", mistakes={"with_replacement": "(59/67)^2"})


@pytest.mark.parametrize(
    ("exercise", "typed", "verdict", "mistake"),
    [
        (STICK, "1/17", "right", None),
        (STICK, "6/102", "right", None),
        (STICK, "5.9%", "right", None),
        (STICK, "0,0588", "right", None),
        (STICK, "6%", "again", None),  # 3/54 rounds to it too
        (STICK, "0.1", "again", None),
        (STICK, "0.058", "again", None),  # cut off, and not rounded
        (STICK, "5.9", "again", None),
        (STICK, "seven", "again", None),
        (STICK, "5.6%", "wrong", "only_top"),
        (STICK, "1 in 2", "wrong", "fifty_fifty"),
        (STICK, "0.077", "wrong", "Mine."),
        (STICK, "3/50", "wrong", None),
        (STICK, "0", "wrong", None),
        (STICK, "0.0588...", "right", None),
        (STICK, "0.058...", "right", None),
        (STICK, "-0.058...", "again", None),
        (STICK, "5.9e-2", "right", None),
        (STICK, "3/51 ≈ 0.1", "right", None),
        (STICK, "3/54 ≈ 6%", "wrong", "only_top"),
        (BOMB, "0.8806 × 0.879 = 0.774", "right", None),
        (BOMB, "0.8806 × 0.879", "again", None),
        (Exercise("?", 3 / 51), "3/51", "right", None),
        (Exercise("?", "3/51"), 3 / 51, "right", None),
        (Exercise("?", 0.5, mistakes={"odds": 1 / 3}), "1/3", "wrong", "odds"),
        (Exercise("?", 1 - (35 / 36) ** 24), "1 - (35/36)^24", "right", None),
        (Exercise("?", math.sqrt(8), is_chance=False), "2√2", "right", None),
        (Exercise("?", "C(60, 30)", is_chance=False), "118264581564861424", "right", None),
        (Exercise("?", "0.5002", mistakes={"fifty_fifty": 0.5}), "50%", "right", None),  # 50.0%
        (Exercise("?", 0.49, mistakes={"fifty_fifty": 0.5}), "0.5", "wrong", "fifty_fifty"),
        (STICK, "50-50", "wrong", "fifty_fifty"),
        (STICK, "50/50", "wrong", "fifty_fifty"),
        (Exercise("?", 1), "50/50", "right", None),
        (Exercise("?", 0), "50-50", "wrong", None),
        (Exercise("?", 0), "50% - 50%", "right", None),
        (Exercise("?", 0.25), "(1/2) (1/2)", "right", None),
        (Exercise("?", 0, is_chance=False), "50-50", "right", None),
        (Exercise("?", 0.997), "100%", "again", None),
        (Exercise("?", "6/51"), "12%", "right", None),
        (Exercise("?", "6/51"), "6/50", "wrong", None),
        (Exercise("?", 49, is_chance=False), "50", "wrong", None),
        (Exercise("?", "C(60, 30)", is_chance=False), "1.18e17", "right", None),
        (Exercise("?", "4/663"), "P(6,2) = 4/663", "right", None),
        (Exercise("?", "4/663"), "P(2, 6) = P(6,2) = 4/52 × 4/51 = 0.6% chance", "right", None),
        (Exercise("?", "4/663"), "0.00603 (3 s.f.)", "right", None),
        (Exercise("?", "4/663"), "P(6,2) = 5/663", "wrong", None),
        (Exercise("?", "1/221"), "P(4,2)/P(52,2) = 1/221", "right", None),
        (Exercise("?", "1/221"), "P(4,2)/P(51,2) = 1/221", "again", None),
        (Exercise("?", 30, is_chance=False), "P(6,2) = 30", "right", None),
        (Exercise("?", 30, is_chance=False), "P(6,3) = 30", "again", None),
        (Exercise("?", "0.5002", mistakes={"fifty_fifty": 0.5}), "1/2", "wrong", "fifty_fifty"),
        (BOMB, "77.4%", "right", None),
        (BOMB, "77%", "right", None),
        (BOMB, "0.8", "again", None),
        (BOMB, "77.5%", "wrong", "with_replacement"),
        (BOMB, "59/67*59/67", "wrong", "with_replacement"),
        (Exercise("?", "1/17"), "6%", "right", None),
        (Exercise("?", "325/51", is_chance=False), "6", "again", None),
        (Exercise("?", "325/51", is_chance=False), "6.37", "right", None),
        (Exercise("?", "325/51", is_chance=False), "6 19/51", "right", None),
    ],
)
def test_marking(exercise, typed, verdict, mistake):
    reply = exercise.check(typed)
    assert (reply.verdict, reply.mistake, bool(reply)) == (verdict, mistake, verdict == "right")


@pytest.mark.parametrize("typed", ["0.5", "0.50", "50%", "50.0%", "5e-1", "1/2", "חצי", "50-50"])
def test_a_half_is_too_rough_for_49_percent_however_it_is_written(typed):
    assert Exercise("?", 0.49).check(typed).verdict == "again"


@pytest.mark.parametrize("seed", range(4))
def test_one_value_gets_one_reply_however_it_is_written(seed):
    dice, verdicts = random.Random(seed), set()
    for _ in range(250):
        size = dice.choice([1, 1, 1, Fraction(1, 50), 20, 5_000, 10**8])
        answer = Fraction(dice.randint(0, 300), dice.randint(300, 400)) * size
        wrong = answer * Fraction(dice.randint(80, 120), 100)
        is_chance = size <= 1 and dice.random() < 0.8
        exercise = Exercise("?", answer, mistakes={"odds": wrong}, is_chance=is_chance)
        near = dice.choice([answer, answer, wrong, answer * Fraction(dice.randint(90, 110), 100)])
        value = Decimal(f"{float(near):.{dice.randint(1, 4)}g}").normalize()
        plain = f"{value:f}" + "." * (value == int(value))
        percent = f"{(value * 100).normalize():f}"
        spellings = [f"{value:f}", f"{plain}0", f"{plain}000", f"{value:e}", f"{percent}%"]
        spellings += [f"%{percent}", f"{value * 100:.12f} percent", f"≈ {value:f}"]
        (reply,) = {exercise.check(typed) for typed in spellings}
        verdicts.add((reply.verdict, reply.mistake))
        as_a_fraction = exercise.check("{}/{}".format(*value.as_integer_ratio()))
        # A fraction claims to be exact, so it is right only when it is.
        assert bool(as_a_fraction) == (value == answer)
        if not reply and abs(Fraction(value) - answer) > answer / 20:
            assert as_a_fraction == reply
    assert verdicts == {("right", None), ("again", None), ("wrong", None), ("wrong", "odds")}


def test_a_mistake_is_told_in_the_catalogues_words_or_the_teachers():
    assert "equally likely" in STICK.check("50%").message
    assert STICK.check("1/13").message == "Mine."


def test_steps_come_from_the_teacher_or_from_the_question():
    both = cm.Deck({"red": 3, "blue": 4}).draw(2).chance(cm.count("red") == 2)
    assert "3/7 × 2/6" in repr(Exercise("?", both).explain())
    own = Exercise("?", both, steps=["Think.", ("Multiply.", "3/7 * 2/6")]).explain()
    assert (own[0].text, own.result) == ("Think.", Fraction(1, 7))
    assert Exercise("?", 0.25).explain().result == Fraction(1, 4)


@pytest.mark.parametrize(
    "more", [{"answer": 3}, {"answer": "x"}, {"mistakes": [1]}, {"steps": [("a", "1/0")]}]
)
def test_a_faulty_exercise_is_refused_when_it_is_made(more):
    with pytest.raises(cm.CardmathError):
        Exercise("?", **{"answer": 0.5, **more})


@pytest.mark.parametrize(
    "case",
    json.loads((DATA / "answers.json").read_text(encoding="utf-8")),
    ids=lambda c: c["typed"],
)
def test_answers_as_students_write_them(case):
    reply = Exercise("?", case["answer"], is_chance=False).check(case["typed"])
    assert bool(reply) == (case["verdict"] == "right")


@given(
    st.fractions(0, 1, max_denominator=2_000) | st.fractions(0, 1, max_denominator=10**12),
    st.sampled_from([1, 10**-4, 10**-9, -1, 50, 10**20]),
    st.sampled_from(["en", "he"]),
)
def test_whatever_is_printed_as_the_answer_is_accepted(share, scale, language):
    cm.set_language(language)
    answer = share * Fraction(str(scale))
    for is_chance in {False, 0 <= answer <= 1}:
        close = {"odds": answer * Fraction(1001, 1000)}
        exercise = Exercise("?", answer, mistakes=close, is_chance=is_chance)
        shown, last_line = exercise.shown(), repr(exercise.explain()).splitlines()[-1]
        for printed in (shown, shown.split()[-1], last_line, last_line.split(" ≈ ")[-1]):
            assert exercise.check(printed), printed


@pytest.mark.parametrize(
    ("arithmetic", "written"),
    [
        ("4!/(2!2!)", "4!/(2! × 2!) = 6"),
        ("5P2", "5!/3! = 20"),
        ("2^-3", "2^(−3) = 1/8 = 0.125"),
        ("√(35/6)", "√(35/6) ≈ 2.4152"),
        ("8^(1/3)", "8^(1/3) = 2"),
        ("20% of 50%", "0.2 × 0.5 = 0.1"),
    ],
)
def test_a_step_is_written_as_it_was_typed(arithmetic, written):
    exercise = Exercise("?", arithmetic, steps=[("So:", arithmetic)], is_chance=False)
    assert repr(exercise.explain()).splitlines()[-1].strip() == written
    assert exercise.check(written)


def test_a_root_explains_itself_as_a_root():
    steps = Exercise("?", "sqrt(35/6)", is_chance=False).explain()
    assert steps.result**2 == Fraction(35, 6)
    assert r"\sqrt{\dfrac{35}{6}}" in steps._repr_html_()


def test_a_mistake_is_named_only_for_a_number_within_a_fifth_of_it():
    replies = [Exercise("?", 0.9, mistakes={"odds": odds}).check("0.1") for odds in (0.125, 0.13)]
    assert [reply.mistake for reply in replies] == ["odds", None]


def test_what_a_key_prints():
    values = [1, Fraction(3, 2), Fraction(999_998, 999_999), Fraction(500_001, 10**6)]
    assert [STICK.shown(Fraction(value)) for value in values] == [
        "100%",
        "3/2 = 150.0%",
        "999998/999999 ≈ 99.99990%",
        "≈ 50.0%",
    ]
    assert STICK.shown(Fraction(100_001, 100_000)).endswith("≈ 100.0%")


def test_only_a_step_from_0_to_1_is_shown_as_a_chance():
    steps = Exercise("?", 0.5, steps=[("a", "3/2"), ("b", "1/2")]).explain()
    assert [step.is_chance for step in steps] == [False, True]
