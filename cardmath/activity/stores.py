"""Where an activity keeps things. It is handed a store, and never opens a file itself."""

from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Protocol

from cardmath import files
from cardmath.errors import SaveFileError
from cardmath.language import say


class Store(Protocol):
    """Bytes under keys such as ".cardmath/table.json". A failure is a `SaveFileError`."""

    def read(self, key: str, most: int) -> bytes | None:
        """What is under `key`, or None. Anything empty or longer than `most` bytes is refused."""

    def write(self, key: str, content: bytes) -> None:
        """Replace what is under `key`. If that fails, the old content is still whole."""

    def delete(self, key: str) -> None:
        """Remove what is under `key`, if anything is."""

    def find(self, pattern: str) -> list[str]:
        """The keys that match a pattern such as "saves/cambio*.json", last written first."""


class MemoryStore:
    """A store that lasts as long as the object does."""

    def __init__(self) -> None:
        self.contents: dict[str, bytes] = {}

    def read(self, key: str, most: int) -> bytes | None:
        return files.within(self.contents[key], most) if key in self.contents else None

    def write(self, key: str, content: bytes) -> None:
        self.delete(key)  # so that the keys stay in the order of writing
        self.contents[key] = content

    def delete(self, key: str) -> None:
        self.contents.pop(key, None)

    def find(self, pattern: str) -> list[str]:
        keys = reversed(self.contents)
        return [key for key in keys if PurePosixPath("/", key).match(f"/{pattern}")]


class FileStore:
    """A store whose keys are paths inside one folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def read(self, key: str, most: int) -> bytes | None:
        path = self._path(key)
        return files.read_bytes(path, most) if _written(path) is not None else None

    def write(self, key: str, content: bytes) -> None:
        files.make_folder(self._path(key).parent)
        files.write(self._path(key), content)

    def delete(self, key: str) -> None:
        files.delete(self._path(key))

    def find(self, pattern: str) -> list[str]:
        paths = sorted(self.folder.glob(pattern), key=lambda path: (_written(path) or 0, path))
        return [path.relative_to(self.folder).as_posix() for path in reversed(paths)]

    def _path(self, key: str) -> Path:
        path = files.path_of(f"./{key}")
        if ".." in path.parts or path.anchor:
            raise SaveFileError(say("file.not_a_path", value=key))
        return self.folder / path


def _written(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return None
