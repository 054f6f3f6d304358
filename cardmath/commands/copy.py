"""`cardmath copy`: lay the notebooks out in a folder."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardmath.language import listed, say
from cardmath.launch.notebooks import lay_out_notebooks


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path)


def run(options: Namespace) -> None:
    copied, kept = lay_out_notebooks(options.folder)
    print(say("cli.copied", count=len(copied), folder=options.folder))
    if kept:
        print(say("cli.kept", names=listed(kept)))
