"""`cardmath plan`: lessons' plans, to print."""

from argparse import ArgumentParser, Namespace

from cardmath import classroom
from cardmath.commands import printing


def add_arguments(parser: ArgumentParser) -> None:
    printing.add_arguments(parser)


def run(options: Namespace) -> None:
    for lesson in printing.lessons(options):
        printing.save(classroom.plan(lesson), options.folder, lesson, "plan")
