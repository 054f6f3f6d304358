"""`cardmath play`: the tables and calculators as an app."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardmath.language import say
from cardmath.launch import extras, servers


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = say("cli.more", server="Voila")
    parser.set_defaults(more=[])
    parser.add_argument("--ip", default="127.0.0.1", help=say("cli.ip"))
    parser.add_argument(
        "--folder", type=Path, default=Path("cardmath-games"), help=say("cli.games")
    )


def run(options: Namespace) -> None:
    extras.require("app")
    servers.open_app(options.folder, options.ip, options.language, options.more)
