"""What the teacher's page remembers between visits: one small JSON file for each of its parts."""

import json
from collections.abc import Mapping
from contextlib import suppress

from cardmath import files
from cardmath.activity.messages import Fields, Json
from cardmath.activity.stores import Store
from cardmath.errors import SaveFileError

FORMAT, VERSION, MOST_BYTES = "cardmath-teacher", 1, 100_000_000
TEACHER = ".cardmath/teacher"


class Memory:
    """It writes only what has changed, so a tab that was left open overwrites nothing."""

    def __init__(self, store: Store, key: str) -> None:
        self._store, self._key, self._known = store, key, b""

    def read(self) -> bytes:
        with suppress(SaveFileError):
            self._known = self._store.read(self._key, MOST_BYTES) or b""
        return self._known

    def write(self, content: bytes) -> None:
        if content != self._known:
            if content:
                self._store.write(self._key, content)
            else:
                self._store.delete(self._key)
            self._known = content

    def read_fields(self) -> Fields:
        """There are none in a damaged file: the teacher still has what it was made from."""
        with suppress(SaveFileError):
            return Fields(files.parse_json(self.read(), FORMAT, VERSION, ""))
        return Fields({})

    def write_fields(self, fields: Mapping[str, Json]) -> None:
        content = {"format": FORMAT, "version": VERSION, **fields}
        self.write(json.dumps(content).encode() if fields else b"")
