"""`cardmath site`: build the static site."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardmath.language import say
from cardmath.launch import extras


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path)
    add("--notebooks", metavar="FOLDER", type=Path, help=say("cli.own_notebooks"))
    add("--data", metavar="FILE", type=Path, nargs="+", default=[], help=say("cli.data"))
    teacher = parser.add_mutually_exclusive_group()
    teacher.add_argument("--with-teacher", action="store_true", help=say("cli.with_teacher"))
    teacher.add_argument("--without-teacher", action="store_true", help=say("cli.without_teacher"))


def run(options: Namespace) -> None:
    extras.require("site")
    from cardmath.site.building import build_site

    build_site(
        options.folder,
        options.notebooks,
        options.data,
        with_teacher=options.with_teacher,
        with_problems=not options.without_teacher,
    )
