"""`cardmath worksheet`: lessons' worksheets and their keys, to print."""

from argparse import ArgumentParser, Namespace

from cardmath import classroom
from cardmath.commands import printing
from cardmath.language import say


def add_arguments(parser: ArgumentParser) -> None:
    printing.add_arguments(parser)
    parser.add_argument("--versions", metavar="N", type=int, default=1, help=say("cli.versions"))
    parser.add_argument("--seed", type=int, default=1, help=say("cli.seed"))


def run(options: Namespace) -> None:
    for lesson in printing.lessons(options):
        sheets, key = classroom.worksheet(lesson, options.versions, options.seed)
        printing.save(sheets, options.folder, lesson, "worksheet")
        printing.save(key, options.folder, lesson, "key")
