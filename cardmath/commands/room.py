"""`cardmath room`: a live class, or a table of friends."""

import signal
import sys
import time
import webbrowser
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from cardmath.errors import SaveFileError
from cardmath.language import say

if TYPE_CHECKING:
    from cardmath.room import Room

# How long a worker may keep the interpreter while a press waits. Python's own 5 ms adds up.
SWITCH_SECONDS = 0.0005
# From a service manager, a terminal that is closed, and Windows' Ctrl+Break.
ENDING_SIGNALS = ("SIGTERM", "SIGHUP", "SIGBREAK")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=int, help=say("room.cli.port"))
    add("--ip", help=say("room.cli.ip"))
    add("--folder", type=Path, default=Path("cardmath-room"), help=say("room.cli.folder"))
    add("--url", help=say("room.cli.url"))
    add("--no-browser", action="store_true", help=say("room.cli.no_browser"))


def run(options: Namespace) -> None:
    from cardmath.room import Room

    sys.setswitchinterval(SWITCH_SECONDS)
    room = Room(options.folder, port=options.port, ip=options.ip, url=options.url)
    try:
        for name in ENDING_SIGNALS:
            if hasattr(signal, name) and signal.getsignal(signal.Signals[name]) != signal.SIG_IGN:
                signal.signal(signal.Signals[name], lambda *_: sys.exit())
        print(room, flush=True)
        if not options.no_browser:
            webbrowser.open(room.teacher_url)
        _serve(room)
    finally:
        room.stop(even_if_unsaved=True)


def _serve(room: "Room") -> None:
    """Until Ctrl+C. It takes a second one to give up work that cannot be saved."""
    try:
        _wait_for(room)
    except KeyboardInterrupt:
        try:
            room.stop()
        except SaveFileError as refusal:
            print(refusal, say("room.store.stop_again"), file=sys.stderr, flush=True)
            _wait_for(room)
        raise


def _wait_for(room: "Room") -> None:
    while room.is_running:
        time.sleep(1)  # on Windows, waiting for a thread would ignore Ctrl+C
