"""`cardmath pool`: add up a sheet of class results."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardmath import classroom
from cardmath.commands.printing import lesson_named
from cardmath.language import say


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--lesson", type=lesson_named, help=say("pool.help.lesson"))
    parser.add_argument("--sheet", help=say("cli.sheet"))
    parser.add_argument("--encoding", help=say("pool.help.encoding"))


def run(options: Namespace) -> None:
    chosen = {"lesson": options.lesson, "sheet": options.sheet, "encoding": options.encoding}
    print(classroom.pool(options.file, **chosen))
