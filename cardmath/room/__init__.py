"""A live class, or a table of friends, each at their own device.

    from cardmath import room; room.start()

The room adds a transport and a store to the activities, and no rule. `office.py`, `group.py` and
the modules that they use are state machines, with no socket and no clock. `stage.py`,
`switchboard.py`, `sockets.py` and `server.py` run them on tornado.
"""

import os

from cardmath import files
from cardmath.room.server import USUAL_FOLDER, Room

__all__ = ["Room", "start"]
_started: dict[str, Room] = {}


def start(
    folder: str | os.PathLike[str] = USUAL_FOLDER,
    *,
    port: int | None = None,
    ip: str | None = None,
    url: str | None = None,
    language: str | None = None,
) -> Room:
    """Start a room, which shows its two links. Running the cell again restarts it."""
    place = str(files.path_of(folder).resolve())
    if place in _started:
        _started[place].stop()
    _started[place] = Room(folder, port=port, ip=ip, url=url, language=language)
    return _started[place]
