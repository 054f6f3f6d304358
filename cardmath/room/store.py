"""One SQLite file holds a whole room. Each activity has a shelf in it."""

import sqlite3
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from cardmath import files
from cardmath.activity.stores import MemoryStore
from cardmath.errors import SaveFileError
from cardmath.language import say

FILE = "room.sqlite"
APPLICATION, VERSION = int.from_bytes(b"cmrm"), 1
SCHEMA = f"""
    BEGIN;
    CREATE TABLE entries (
        shelf TEXT NOT NULL, key TEXT NOT NULL, content BLOB NOT NULL, PRIMARY KEY (shelf, key)
    );
    PRAGMA application_id = {APPLICATION};
    PRAGMA user_version = {VERSION};
    COMMIT;
"""


class RoomStore:
    """Any thread may use it. While it is open, no other process can open its file."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE
        self._lock = threading.Lock()
        self._discarded: set[str] = set()
        files.make_folder(folder)
        try:
            self.path.touch(mode=0o600)  # it holds the teacher's secret
            self._database = sqlite3.connect(self.path, timeout=1, check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            raise self._failure(error) from None
        try:
            self._prepare()
        except SaveFileError:
            self.close()
            raise

    def shelf(self, name: str) -> "Shelf":
        query = "SELECT key, content FROM entries WHERE shelf = ? ORDER BY rowid"
        with self._using() as database:
            return Shelf(self, name, dict(database.execute(query, (name,))))

    def everywhere(self, key: str) -> dict[str, bytes]:
        """What each shelf has under `key`."""
        with self._using() as database:
            return dict(
                database.execute("SELECT shelf, content FROM entries WHERE key = ?", (key,))
            )

    def commit(self, shelf: str, changes: Mapping[str, bytes | None]) -> None:
        """All of the changes are made, or none. None deletes a key."""
        with self._using() as database:
            if self._discarded & {shelf, shelf.partition("/")[0]}:
                return  # work that was under way must not bring a deleted class back
            for key, content in changes.items():
                if content is None:
                    database.execute("DELETE FROM entries WHERE shelf=? AND key=?", (shelf, key))
                else:
                    database.execute("REPLACE INTO entries VALUES (?, ?, ?)", (shelf, key, content))

    def discard(self, shelf: str) -> None:
        """Erase a shelf, and those inside it."""
        with self._using() as database:
            query = "DELETE FROM entries WHERE shelf = ? OR shelf GLOB ?"
            database.execute(query, (shelf, f"{shelf}/*"))
            self._discarded.add(shelf)

    def empty_log(self) -> None:
        """After this, no trace of what was erased is left in the folder."""
        with self._using() as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def _prepare(self) -> None:
        with self._using() as database:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            application, version, tables = (
                database.execute(query).fetchone()[0]
                for query in (
                    "PRAGMA application_id",
                    "PRAGMA user_version",
                    "PRAGMA schema_version",
                )
            )
            if tables and application != APPLICATION:
                raise SaveFileError(say("room.store.foreign", path=self.path))
            if version > VERSION:
                raise SaveFileError(say("room.store.newer", path=self.path))
            # A commit then outlasts the process, and does not wait for the disk.
            for setting in ("journal_mode = WAL", "synchronous = NORMAL", "secure_delete = ON"):
                database.execute(f"PRAGMA {setting}")
            if not tables:
                database.executescript(SCHEMA)

    @contextmanager
    def _using(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._database:
                yield self._database
        except sqlite3.Error as error:
            raise self._failure(error) from None

    def _failure(self, error: Exception) -> SaveFileError:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            return SaveFileError(say("room.store.in_use", path=self.path))
        return SaveFileError(say("room.store.failed", path=self.path, cause=error))


class Shelf(MemoryStore):
    """A `Store` that holds its changes back until `commit`, so that a press is saved whole."""

    def __init__(self, store: RoomStore, name: str, contents: dict[str, bytes]) -> None:
        self._store, self.name, self.contents = store, name, contents
        self.changes: dict[str, bytes | None] = {}

    def write(self, key: str, content: bytes) -> None:
        if self.contents.get(key) != content:
            super().write(key, content)
            self.changes[key] = content

    def delete(self, key: str) -> None:
        super().delete(key)
        self.changes[key] = None

    def commit(self) -> None:
        """After a failure the changes are still held, and the next commit tries them again."""
        if self.changes:
            self._store.commit(self.name, self.changes)
            self.changes = {}
