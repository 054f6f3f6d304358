"""One SQLite file holds a whole room. Each activity has a shelf in it.

A shelf hands its changes to the store, and `save` writes all that waits in one transaction. So a
class shares each wait for the disk, and whatever could not be written goes with the next save.
"""

import atexit
import logging
import sqlite3
import threading
import zlib
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path, PurePosixPath
from typing import TypeAlias

from cardmath.activity.stores import MemoryStore
from cardmath.room import database

FILE = "room.sqlite"
UNREAD = "unread"  # in the name of each entry that was set aside as damaged
Address: TypeAlias = tuple[str, str]  # a shelf and a key


class RoomStore:
    """Any thread may use it. `trouble` says why something is unsaved, until all is saved."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE
        self.trouble: str | None = None
        self._file, self._is_open = ExitStack(), True
        self._database = self._file.enter_context(database.opened(self.path))
        # Take them in this order. The second is never held while the disk is waited for.
        self._database_lock, self._waiting_lock = threading.Lock(), threading.Lock()
        self._waiting: dict[Address, bytes | None] = {}
        self._discarded: set[str] = set()
        self._to_discard: set[str] = set()
        self._must_scrub = False
        query = "SELECT shelf, key FROM entries WHERE instr(key, ?)"
        self._unread = set(filter(_is_unread, self._database.execute(query, (UNREAD,))))
        atexit.register(self.close)  # a notebook's kernel may end with the room still running

    def shelf(self, name: str) -> "Shelf":
        query = "SELECT key, CAST(content AS BLOB) FROM entries WHERE shelf = ? ORDER BY rowid"
        with self._database_lock, self._waiting_lock:
            contents = dict(self._read(query, name))
            contents |= {key: new for (shelf, key), new in self._waiting.items() if shelf == name}
        return Shelf(self, name, {key: each for key, each in contents.items() if each is not None})

    def shelves(self) -> list[str]:
        """The names of those that have been saved."""
        with self._database_lock:
            return [name for name, _ in self._read("SELECT DISTINCT shelf, NULL FROM entries")]

    def unread(self, shelf: str = "") -> list[Address]:
        """What has been set aside on a shelf and on those inside it, or else anywhere."""
        with self._waiting_lock:
            return sorted(each for each in self._unread if not shelf or _is_in(each[0], shelf))

    def take(self, shelf: str, changes: Mapping[str, bytes | None]) -> None:
        """Hold changes for the next save, which makes all of them or none. None deletes a key."""
        with self._waiting_lock:
            if any(_is_in(shelf, each) for each in self._discarded):
                return  # work that was under way must not bring a deleted class back
            for key, content in changes.items():
                self._waiting.pop((shelf, key), None)  # so that they stay in the order of writing
                self._waiting[shelf, key] = content
                if _is_unread((shelf, key)):
                    (self._unread.discard if content is None else self._unread.add)((shelf, key))

    def discard(self, shelf: str) -> None:
        """Delete a shelf, and those inside it, with the next save."""
        with self._waiting_lock:
            self._discarded.add(shelf)
            self._to_discard.add(shelf)
            self._unread = {each for each in self._unread if not _is_in(each[0], shelf)}

    def scrub(self) -> None:
        """After the next save, no trace of what has been deleted or replaced is in the folder."""
        with self._waiting_lock:
            self._must_scrub = True

    def save(self, empties_log: bool = False) -> None:
        """Write all that waits. With an empty log, the one file holds the whole room."""
        with self._database_lock:
            if not self._is_open:
                return
            with self._waiting_lock:
                changes, shelves = dict(self._waiting), set(self._to_discard)
                scrubs, self._must_scrub = self._must_scrub, False
            try:
                self._write(changes, shelves)
                if scrubs:  # a row that SQLite once moved may have left a copy behind
                    self._database.execute("VACUUM")
                if empties_log or scrubs or self.trouble:
                    self._database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
                self.trouble = None
            except sqlite3.Error as error:
                if self.trouble is None:
                    logging.getLogger("cardmath.room").warning(database.failure(self.path, error))
                self.trouble = str(error)
                if scrubs:
                    self.scrub()

    @property
    def has_unsaved(self) -> bool:
        return bool(self._waiting or self._to_discard or self._must_scrub)

    def close(self) -> None:
        atexit.unregister(self.close)
        self.save(empties_log=True)
        with self._database_lock:
            self._is_open = False
            self._file.close()

    def _write(self, changes: Mapping[Address, bytes | None], shelves: Iterable[str]) -> None:
        with self._database as writer:
            for address, content in changes.items():
                if content is None:
                    writer.execute("DELETE FROM entries WHERE shelf = ? AND key = ?", address)
                else:
                    writer.execute("REPLACE INTO entries VALUES (?, ?, ?)", (*address, content))
            for shelf in shelves:
                query = "DELETE FROM entries WHERE shelf = ? OR shelf GLOB ?"
                writer.execute(query, (shelf, f"{shelf}/*"))
        with self._waiting_lock:
            self._to_discard.difference_update(shelves)
            for address, content in changes.items():
                if self._waiting[address] is content:  # or else a newer one came meanwhile
                    del self._waiting[address]

    def _read(self, query: str, *values: str) -> list[tuple[str, bytes | None]]:
        try:
            return self._database.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise database.failure(self.path, error) from None


class Shelf(MemoryStore):
    """A `Store` that holds its changes back until `hand_over`, so that a press is saved whole."""

    def __init__(self, store: RoomStore, name: str, contents: dict[str, bytes]) -> None:
        self.store, self.name, self.contents = store, name, contents
        self.changes: dict[str, bytes | None] = {}
        for key in [key for key, content in contents.items() if not content.strip()]:
            self.set_aside(key)

    def write(self, key: str, content: bytes) -> None:
        if self.contents.get(key) != content:
            super().write(key, content)
            self.changes[key] = content

    def delete(self, key: str) -> None:
        super().delete(key)
        self.changes[key] = None

    def set_aside(self, key: str) -> None:
        """Keep a damaged entry under another name, where nothing overwrites it."""
        if key in self.contents and not _is_unread((self.name, key)):
            path, content = PurePosixPath(key), self.contents[key]
            aside = f"{path.stem}-{UNREAD}-{zlib.crc32(content):08x}{path.suffix}"
            self.write(str(path.parent / aside), content)
            self.delete(key)

    def hand_over(self) -> None:
        self.store.take(self.name, self.changes)
        self.changes = {}


def _is_unread(address: Address) -> bool:
    return UNREAD in address[1].rpartition("/")[2]


def _is_in(name: str, shelf: str) -> bool:
    return name == shelf or name.startswith(f"{shelf}/")
