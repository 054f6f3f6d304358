"""The `cardmath` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from cardmath import __version__
from cardmath.errors import CardmathError
from cardmath.language import LANGUAGES, say, speaking
from cardmath.launch import terminal

# Each is a module in cardmath/commands/. The help lists them in this order.
COMMANDS = (
    "lab",
    "copy",
    "play",
    "room",
    "site",
    "lesson",
    "notebook",
    "plan",
    "worksheet",
    "pool",
    "report",
)


def main(arguments: Sequence[str] | None = None) -> None:
    # The language is read first, so that --help is in it too.
    early = argparse.ArgumentParser(prog="cardmath", add_help=False, allow_abbrev=False)
    early.add_argument("--language", choices=LANGUAGES)
    with speaking(early.parse_known_args(arguments)[0].language):
        terminal.fit_output(say("meta.name"))
        _run(arguments)


def _run(arguments: Sequence[str] | None) -> None:
    parser = _parser()
    options, more = parser.parse_known_args(arguments)
    if "more" not in options:  # only a command that starts a server passes options on
        parser.parse_args(arguments)
    options.more = more
    try:
        options.run(options)
        sys.stdout.flush()
    except CardmathError as refusal:
        parser.exit(1, f"{refusal}\n")
    except BrokenPipeError:  # as under `| head`; Python would try the pipe again when it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        parser.exit(1)
    except OSError as error:
        parser.exit(1, say("cli.system", cause=error) + "\n")
    except KeyboardInterrupt:
        parser.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="cardmath", description=say("cli.description"))
    parser.add_argument("--version", action="version", version=f"cardmath {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)

    for name in COMMANDS:
        module, text = import_module(f"cardmath.commands.{name}"), say(f"cli.{name}")
        command = commands.add_parser(name, help=text, description=text, allow_abbrev=False)
        command.set_defaults(run=module.run)
        command.add_argument("--language", choices=LANGUAGES, help=say("cli.language"))
        module.add_arguments(command)
    return parser
