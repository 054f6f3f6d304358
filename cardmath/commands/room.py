"""`cardmath room`: a live class, or a table of friends."""

import sys
import time
import webbrowser
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from cardmath.language import say

# How long a worker may keep the interpreter while a press waits. Python's own 5 ms adds up.
SWITCH_SECONDS = 0.0005
OPEN_FILES = 4_096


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
    _allow_many_sockets()
    room = Room(options.folder, port=options.port, ip=options.ip, url=options.url)
    try:
        print(room, flush=True)
        if not options.no_browser:
            webbrowser.open(room.teacher_url)
        while room.is_running:
            time.sleep(1)  # on Windows, waiting for a thread would ignore Ctrl+C
    finally:
        room.stop()


def _allow_many_sockets() -> None:
    """macOS starts a process with room for 256."""
    if sys.platform != "win32":
        import resource

        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, OPEN_FILES), most))
