"""The store of an activity on the site: a copy in memory of what the browser keeps."""

from collections.abc import Callable

from cardmath.activity.stores import MemoryStore


class BrowserStore(MemoryStore):
    """`keep(key, content)` hands each change to the browser. The content None means a deletion."""

    def __init__(self, keep: Callable[[str, bytes | None], object]) -> None:
        super().__init__()
        self._keep = keep

    def take(self, key: str, content: bytes | memoryview | None) -> None:
        """Take in what the browser already has, from an earlier visit or from another tab."""
        self.contents.pop(key, None)
        if content is not None:
            self.contents[key] = bytes(content)

    def write(self, key: str, content: bytes) -> None:
        self.take(key, content)
        self._keep(key, content)

    def delete(self, key: str) -> None:
        if key in self.contents:
            self.take(key, None)
            self._keep(key, None)
