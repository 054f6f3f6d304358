"""The one save that a table or a calculator rewrites after every press."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from cardmath.activity.stores import Store
from cardmath.errors import CardmathError
from cardmath.language import say
from cardmath.play.saves import MOST_BYTES

Kept = TypeVar("Kept")


class Autosave:
    """`identity` tells it from the saves of other notebooks, and of other arguments."""

    def __init__(self, store: Store, kind: str, identity: str) -> None:
        self._store = store
        # A rule that is newer than the first saves is left out while it is off, so they still open.
        identity = identity.replace(", failed_call_penalty=0)", ")")
        self._stem = f".cardmath/{kind}-{zlib.crc32(identity.encode(errors='replace')):08x}"
        self.trouble: str | None = None

    def read(self, parse: Callable[[bytes], Kept]) -> Kept | None:
        """A save that cannot be opened is copied first, so the next one does not destroy it."""
        content = None
        try:
            content = self._store.read(f"{self._stem}.json", MOST_BYTES)
            return None if content is None else parse(content)
        except CardmathError as refusal:
            if content:
                copy = f"{self._stem}-unread-{zlib.crc32(content):08x}.json"
                self.trouble = say("activity.unread", name=copy, cause=refusal)
                with suppress(CardmathError):
                    self._store.write(copy, content)
        return None

    def write(self, text: str) -> None:
        self._store.write(f"{self._stem}.json", text.encode())
