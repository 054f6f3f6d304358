"""`cardmath pool`: add up a sheet of class results."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardmath import classroom
from cardmath.classroom.course import topic_of
from cardmath.commands.printing import lesson_named
from cardmath.language import say


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--lesson", type=lesson_named, help=say("cli.exact"))
    parser.add_argument("--sheet", help=say("cli.sheet"))
    parser.add_argument("--encoding", help=say("cli.encoding"))


def run(options: Namespace) -> None:
    exact = None if options.lesson is None else topic_of(options.lesson).chance()
    print(classroom.pool(options.file, exact=exact, sheet=options.sheet, encoding=options.encoding))
