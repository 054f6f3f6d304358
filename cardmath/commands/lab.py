"""`cardmath lab`: JupyterLab, on a copy of the notebooks."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardmath.language import say
from cardmath.launch import servers
from cardmath.launch.notebooks import default_folder, lay_out_notebooks


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = say("cli.more", server="JupyterLab")
    parser.set_defaults(more=[])
    parser.add_argument("--folder", type=Path, help=say("cli.folder"))


def run(options: Namespace) -> None:
    folder = options.folder or default_folder()
    lay_out_notebooks(folder)
    servers.open_lab(folder, options.more)
