"""The games that were really played, since a user's bot may never play them the same way again."""

import pickle
import weakref
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from cardmath.simulation.batches import Played

PART_BYTES = 200_000  # before it is compressed
PARTS_IN_MEMORY = 16


class Log:
    """Batches of games. After a megabyte or so they go to a temporary file, to save memory."""

    def __init__(self) -> None:
        self._recent: list[Played] = []
        self._recent_bytes = 0
        self._parts: list[bytes | tuple[int, int]] = []  # each part, or its place in the file
        self._file: IO[bytes] | None = None

    def add(self, played: Played) -> None:
        self._recent.append(played)
        self._recent_bytes += played.rows.nbytes + sum(map(len, played.moves))
        if self._recent_bytes > PART_BYTES:
            part = self._stored(zlib.compress(pickle.dumps(self._recent), level=1))
            self._parts, self._recent, self._recent_bytes = [*self._parts, part], [], 0

    def __iter__(self) -> Iterator[Played]:
        for part in self._parts:
            yield from pickle.loads(zlib.decompress(self._read(part)))
        yield from self._recent

    def _stored(self, part: bytes) -> bytes | tuple[int, int]:
        import tempfile

        if len(self._parts) >= PARTS_IN_MEMORY:
            with suppress(OSError):  # with no room on disk, it stays in memory
                if self._file is None:
                    self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
                    weakref.finalize(self, self._file.close)
                start = self._file.seek(0, 2)
                if self._file.write(part) == len(part):
                    return start, len(part)
        return part

    def _read(self, part: bytes | tuple[int, int]) -> bytes:
        if isinstance(part, bytes):
            return part
        assert self._file is not None
        self._file.seek(part[0])
        return self._file.read(part[1])

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_parts": list(map(self._read, self._parts)), "_file": None}
