"""A lesson file on a page of the other language keeps its own direction, in every piece."""

import json
import re

import pytest

from cardmath.activity.lesson.activity import WorkbookActivity
from cardmath.activity.stores import MemoryStore
from cardmath.classroom import Exercise
from cardmath.classroom.course import topic_from
from cardmath.classroom.course.shipped import EXAMPLE, shipped_source
from cardmath.language import speaking
from tests.activity.lesson.student import Student

LETTERS = {"en": "[a-z]{3,}", "he": "[א-ת]{3,}"}
OPENS, WAY = {"en": "\u2066", "he": "\u2067"}, {"en": "ltr", "he": "rtl"}
WORDS = ("title", "text", "label", "options", "prompt", "how", "latest", "trial")


def worked_through(source, page):
    student = Student(topic_from(source, "mine.md"), seed=1, language=page)
    student.predict("7")
    action = next(iter(getattr(student.topic.experiment, "actions", ())), "")
    student.send("play", "play", action=action)
    student.send("play", "repeat", times=1)
    for _ in range(3):
        student.send("derive", "step")
    for name in student.topic.exercises:
        student.send(name, "argue", {"argument": 0})
        for wrong in (*student.exercise(name).mistakes.values(), "0.01", "0.99"):
            student.answer(name, wrong)
            yield student.scene(name)
    student.send("decide", "decide", {"choice": 0})
    student.send("hand_in", "hand_in")
    yield from student.parts()


def pieces(scene):
    """Every piece of text, and every block of markup."""
    if scene.get("kind") == "copy":  # the student's row, which has no words
        return
    if "html" in scene:
        yield scene
    for key in WORDS:
        words = scene.get(key) or []
        yield from [words] if isinstance(words, str) else words
    for inner in scene.get("blocks", []):
        yield from pieces(inner)


def outside_isolates(text, opening):
    stack, kept = [], []
    for letter in text:
        if letter in "\u2066\u2067":
            stack.append(letter)
        elif letter == "\u2069":
            stack.pop()
        kept.append(" " if opening in stack else letter)
    return "".join(kept)


@pytest.mark.parametrize("key", [EXAMPLE, "no_replacement", "conditional", "independence"])
@pytest.mark.parametrize(("own", "page"), [("en", "he"), ("he", "en")])
def test_no_word_of_the_lesson_runs_the_pages_way(key, own, page):
    with speaking(own):
        source = shipped_source(key)
    scenes = list(worked_through(source, page))
    assert "is_fault" not in json.dumps(scenes)
    at_home = {p["html"] for s in worked_through(source, own) for p in pieces(s) if "html" in p}
    isolated = 0
    for piece in (piece for scene in scenes for piece in pieces(scene)):
        if isinstance(piece, str):
            isolated += OPENS[own] in piece
            assert not re.search(LETTERS[own], outside_isolates(piece, OPENS[own])), piece
        elif piece["name"] not in ("predictions", "estimates"):  # which are the page's own
            assert piece["html"] in at_home
            assert WAY[own] == piece.get("dir") or f'dir="{WAY[own]}"' in piece["html"][:20]
    assert isolated > 20


def test_a_workbooks_exercise_goes_by_most_of_its_words():
    questions = {"נועה has 3 red socks. How many?": "ltr", "Cambio: כמה קלפים יש?": None}
    activity = WorkbookActivity("Quiz", MemoryStore(), language="he")
    for number, (question, way) in enumerate(questions.items()):
        part = activity.add_exercise(str(number), lambda _, words=question: Exercise(words, 1))
        activity.watch(part, part)
        assert activity.scene(part)["blocks"][0].get("dir") == way
