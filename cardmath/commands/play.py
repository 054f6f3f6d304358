"""`cardmath play`: the tables and calculators as an app."""

import webbrowser
from argparse import ArgumentParser, Namespace
from pathlib import Path

from cardmath.language import say


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=int, help=say("cli.port"))
    add("--ip", default="127.0.0.1", help=say("cli.ip"))
    add("--folder", type=Path, default=Path("cardmath-games"), help=say("cli.games"))
    add("--no-browser", action="store_true", help=say("room.cli.no_browser"))


def run(options: Namespace) -> None:
    from cardmath.room.app.server import serve

    def announce(address: str) -> None:
        print(say("cli.playing", address=address), flush=True)
        if not options.no_browser:
            webbrowser.open(address)

    serve(options.folder, options.ip, options.port, options.language, announce)
