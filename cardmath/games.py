"""The registry: the only place that names every game."""

import importlib
import os
from typing import Any

from cardmath.cambio.spec import SPEC as CAMBIO
from cardmath.errors import CardmathError, SaveFileError, SettingError
from cardmath.five_alive.spec import SPEC as FIVE_ALIVE
from cardmath.language import quoted, say
from cardmath.play import position_text, saves
from cardmath.play.game import restored
from cardmath.play.spec import GameSpec

AnySpec = GameSpec[Any, Any, Any, Any]
GAMES: dict[str, AnySpec] = {spec.name: spec for spec in (CAMBIO, FIVE_ALIVE)}


def spec_of(game: object) -> AnySpec:
    """The spec of a game that is given by its name, its package or any of its objects."""
    label = game if isinstance(game, str) else getattr(game, "__name__", type(game).__module__)
    for name, spec in GAMES.items():
        if isinstance(game, spec.game | spec.view) or name in label.split(".")[:2]:
            return spec
    raise SettingError(say("game.no_such_game", value=quoted(game)))


def load(path: str | os.PathLike[str]) -> Any:
    """The game that `game.save(path)` wrote. It goes on exactly as the unsaved one would."""
    try:
        return restore(saves.read(path))
    except CardmathError as error:
        raise SaveFileError(say("save.cannot_load", path=str(path)[:200], cause=error)) from None


def read_position(text: str) -> Any:
    """The position that `position.text` gave. A link from a calculator will do too."""
    name = position_text.split(text, GAMES)[0]
    return importlib.import_module(f"cardmath.{name}").Position.from_text(text)


def restore(record: saves.Record) -> Any:
    if record.game not in GAMES:
        raise SaveFileError(say("save.game", name=quoted(record.game)))
    spec = GAMES[record.game]
    return restored(spec.game, spec.rules, record)
