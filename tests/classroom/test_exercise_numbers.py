"""Every answer, mistake and blank of the course, against a calculation made without its file."""

import json
import re
from fractions import Fraction

import pytest

import cardmath as cm
from cardmath.classroom.course import TOPICS
from cardmath.language import LANGUAGES, section, speaking
from tests.classroom.exams import EXAMS
from tests.helpers import ROOT

each_lesson = pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.key)
# The first release worked these out in Python, for seeds 0 to 4.
RELEASED = json.loads((ROOT / "tests/data/exercises-format-1.json").read_text(encoding="utf-8"))


def exams(topic):
    return [name for name in topic.exercises if topic.is_exam_style(name)]


def numbers(question):
    found = re.findall(r"(\d+(?:\.\d+)?)(%?)", question)
    return [Fraction(number) / (100 if percent else 1) for number, percent in found]


def figures(exercise):
    fill_in = exercise.extras.fill_in
    blanks = [blank.value for blank in fill_in.blanks] if fill_in else []
    return exercise.answer, list(exercise.mistakes.values()), blanks


@each_lesson
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_seed_gives_the_answer_and_the_mistakes_that_it_gave_in_the_release(topic, language):
    cm.set_language(language)
    names = [name for name in topic.exercises if name not in exams(topic)]
    assert len(names) == 3
    for name in names:
        for seed, released in enumerate(RELEASED[f"{topic.number} {name}"]):
            exercise = topic.exercise(name, seed)
            now = {"answer": exercise.answer} | exercise.mistakes
            assert now == {key: Fraction(value) for key, value in released.items()}


@each_lesson
def test_the_exam_questions_agree_with_their_own_words(topic):
    assert len(exams(topic)) == 2
    for name in exams(topic):
        for exercise in (topic.exercise(name, seed) for seed in range(15)):
            assert figures(exercise) == EXAMS[name](*numbers(exercise.question)), exercise
            assert not re.search("(?i)card|cambio|deck|bomb", exercise.question)


@each_lesson
def test_each_lesson_has_a_figure_to_fill_in_an_argument_and_a_reason(topic):
    extras = [topic.exercise(name, 0).extras for name in exams(topic)]
    assert all(
        any(getattr(e, part) for e in extras) for part in ("fill_in", "arguments", "explain")
    )
    (name,) = (name for name in exams(topic) if topic.exercise(name, 0).extras.arguments)
    orders = [[a.mistake for a in topic.exercise(name, s).extras.arguments] for s in range(20)]
    assert {order.index("") for order in orders} == {0, 1, 2}


@each_lesson
def test_the_two_languages_differ_only_in_words(topic):
    def skeleton(language):
        with speaking(language):
            made = [topic.exercise(name, seed) for name in topic.exercises for seed in range(3)]
            known = section("mistake.name").keys() | {""}
            return (
                (topic.key, topic.best, topic.budget, list(topic.exercises)),
                [label.key for label in topic.file.section("labels").items],
                [(figures(each), set(numbers(each.question)) - {0, 1}) for each in made],
                [[line.arithmetic for line in each.lines] for each in made],
                [[name for name in each.mistakes if name in known] for each in made],
                [[a.mistake in known and a.mistake for a in e.extras.arguments] for e in made],
            )

    assert skeleton("he") == skeleton("en")


def test_lesson_4s_bar_lies_between_the_right_answer_and_the_mistaken_one():
    (bar,) = re.findall(r"at least (\d+)%", TOPICS[3].text("situation"))
    assert TOPICS[3].chance() < Fraction(int(bar), 100) < Fraction(59, 67) ** 10
