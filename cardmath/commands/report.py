"""`cardmath report`: a table of students by ideas, from their handed-in files."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardmath import classroom, files
from cardmath.commands.printing import lesson_named
from cardmath.language import say


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, help=say("cli.output"))
    parser.add_argument(
        "--lesson",
        metavar="FILE",
        type=lesson_named,
        action="append",
        default=[],
        help=say("cli.lesson_files"),
    )


def run(options: Namespace) -> None:
    report = classroom.report(options.folder, lessons=options.lesson)
    path = options.output or files.unused(Path(), "report", ".xlsx")
    report.save(path)
    print(f"{report}\n\n{say('cli.wrote', path=path)}")
