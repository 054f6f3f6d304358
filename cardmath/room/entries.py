"""The room's own entries on a shelf. Each is JSON, and is checked against its type when read."""

import json
from collections.abc import Callable
from typing import TypeVar

import msgspec

from cardmath.room.store import Shelf

Kept = TypeVar("Kept")


def read(
    shelf: Shelf,
    key: str,
    kind: type[Kept],
    upgraded: Callable[[object], object] = lambda content: content,
) -> Kept | None:
    """None if the entry is missing. A damaged one is set aside, and is then missing too."""
    if key not in shelf.contents:
        return None
    try:
        return msgspec.convert(upgraded(json.loads(shelf.contents[key])), kind)
    except (ValueError, RecursionError, msgspec.ValidationError):
        shelf.set_aside(key)
        return None


def write(shelf: Shelf, key: str, content: object) -> None:
    shelf.write(key, json.dumps(msgspec.to_builtins(content)).encode())
