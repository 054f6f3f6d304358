"""What `cardmath plan` and `cardmath worksheet` share."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardmath import files
from cardmath.classroom.course import TOPICS, topic_of
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.printouts.pages import Printout
from cardmath.language import language, say


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "lessons", metavar="LESSON", type=lesson_named, nargs="*", help=say("cli.lessons")
    )
    parser.add_argument("--folder", type=Path, default=Path(), help=say("cli.printouts"))


def lesson_named(text: str) -> int | Path:
    """A lesson's number, or else its file."""
    try:
        return int(text)
    except ValueError:
        return Path(text)


def lessons(options: Namespace) -> list[Topic]:
    return list(map(topic_of, options.lessons or TOPICS))


def save(printout: Printout, folder: Path, lesson: Topic, kind: str) -> None:
    files.make_folder(folder)
    path = files.unused(folder, f"{lesson.name}-{kind}-{lesson.language or language()}", ".html")
    printout.save(path)
    print(say("cli.wrote", path=path))
