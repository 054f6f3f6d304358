"""`cardmath lesson`: start a lesson file of your own, and check it."""

import os
from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path
from textwrap import indent

from cardmath import files
from cardmath.classroom import decoding
from cardmath.classroom.course import MOST_BYTES, checked, topic_of
from cardmath.classroom.course.shipped import EXAMPLE, shipped_source
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.exercises import say_marks
from cardmath.classroom.lesson_file.keywords import word_for
from cardmath.errors import SaveFileError
from cardmath.language import LANGUAGES, listed, quoted, say, speaking


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    new = actions.add_parser("new", help=say("cli.lesson_new"), allow_abbrev=False)
    new.add_argument("name", metavar="NAME")
    model = new.add_mutually_exclusive_group()
    model.add_argument("--from", dest="model", metavar="N", type=int, help=say("cli.lesson_from"))
    model.add_argument("--quiz", action="store_true", help=say("cli.lesson_quiz"))
    check = actions.add_parser("check", help=say("cli.lesson_check"), allow_abbrev=False)
    check.add_argument("file", metavar="FILE", type=Path)
    for action in (new, check):
        action.add_argument(
            "--language", choices=LANGUAGES, default=SUPPRESS, help=say("cli.language")
        )


def run(options: Namespace) -> None:
    if options.action == "new":
        _write(options.name, options.model, "quiz" if options.quiz else EXAMPLE)
    else:
        topic = checked(topic_of(options.file))
        with speaking(options.language or topic.language):
            _say_back(topic, options.file)


def _write(name: str, model: int | None, example: str) -> None:
    source = shipped_source(example) if model is None else topic_of(model).source
    path = files.path_of(name if name.lower().endswith(".md") else f"{name}.md")
    if path.name.strip().lower() == ".md":
        raise SaveFileError(say("cli.lesson_unnamed"))
    if os.path.lexists(path):
        raise SaveFileError(say("cli.lesson_exists", path=path))
    files.write(path, source)
    print(say("cli.lesson_written", path=path))


def _say_back(topic: Topic, path: Path) -> None:
    """A sound file is shown with one set of numbers, so that its author can check the answers."""
    print(say("cli.lesson_sound", title=topic.title, count=len(topic.questions)))
    if len(texts := decoding.readings(files.read_bytes(path, MOST_BYTES))) > 1:
        first, *others = map(quoted, decoding.examples(texts).values())
        print(say("kit.read_as", first=first, others=listed(others)))
    if topic.has_experiment:
        _show(topic.text("ask") or word_for("experiment"), *topic.said(), topic.shown_answer())
    for question, names in topic.questions.items():
        exercises = [topic.exercise(name, seed=0) for name in names]
        _show(topic.idea_of(question), exercises[0].stem)
        for name, exercise in zip(names, exercises, strict=True):
            marks = f"[{say_marks(topic.marks_of(name))}]" if topic.marks_of(name) else ""
            asked = (topic.label_of(name), exercise.question, exercise.precision, marks)
            print(indent(" ".join(str(each) for each in asked if each), "  "))
            print(indent("\n".join([*exercise.said(), exercise.shown()]), "    "))


def _show(heading: str, *lines: str) -> None:
    print(f"\n{heading}", *(indent(line, "  ") for line in lines if line), sep="\n")
