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
    """`identity` tells it from the saves of other notebooks, and of other arguments.

    `unread` is the key of the words which say that it could not be opened.
    """

    def __init__(
        self, store: Store, kind: str, identity: str, unread: str = "activity.unread"
    ) -> None:
        self._store, self._unread = store, unread
        # A rule that is newer than the first saves is left out while it is off, so they still open.
        identity = identity.replace(", failed_call_penalty=0)", ")")
        self._stem = f".cardmath/{kind}-{zlib.crc32(identity.encode(errors='replace')):08x}"
        self.trouble: str | None = None
        self._known: bytes | None = None  # what was last read or written here
        self._uncopied: dict[str, bytes] = {}

    def read(self, parse: Callable[[bytes], Kept]) -> Kept | None:
        """The save, if it is news. Call this before each `write`, for another tab may have saved.

        One that cannot be opened is copied, so that the next does not destroy it.
        """
        content = None
        try:
            content = self._store.read(f"{self._stem}.json", MOST_BYTES)
            return None if content is None or content == self._known else parse(content)
        except CardmathError as refusal:
            if content:
                copy = f"{self._stem}-unread-{zlib.crc32(content):08x}.json"
                self.trouble = say(self._unread, name=copy, cause=refusal)
                self._uncopied[copy] = content
                with suppress(CardmathError):
                    self._copy_unread()
        finally:
            self._known = content or self._known
        return None

    def write(self, text: str) -> None:
        self._copy_unread()
        content = text.encode()
        self._store.write(f"{self._stem}.json", content)
        self._known = content

    def take_trouble(self) -> str | None:
        """Why the save could not be opened. It is given once."""
        trouble, self.trouble = self.trouble, None
        return trouble

    def _copy_unread(self) -> None:
        for name, content in list(self._uncopied.items()):
            self._store.write(name, content)
            del self._uncopied[name]
