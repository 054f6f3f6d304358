"""`cardmath site`: build the static site."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardmath.language import say
from cardmath.launch import extras
from cardmath.launch.notebooks import default_folder


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path)
    add("--notebooks", metavar="FOLDER", type=Path, help=say("cli.own_notebooks"))
    add("--data", metavar="FILE", type=Path, nargs="+", default=[], help=say("cli.data"))
    add("--without-teacher", action="store_true", help=say("cli.without_teacher"))


def run(options: Namespace) -> None:
    extras.require("site")
    from cardmath.site.building import build_site

    own = options.notebooks or (default_folder() if default_folder().is_dir() else None)
    build_site(options.folder, own, options.data, with_teacher=not options.without_teacher)
