"""Open a room's SQLite file: refuse another's, keep a second room out, and mend a damaged one."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from cardmath import files
from cardmath.errors import SaveFileError
from cardmath.language import say

APPLICATION, VERSION = int.from_bytes(b"cmrm"), 3
SCHEMA = f"""
    BEGIN;
    CREATE TABLE entries (
        shelf TEXT NOT NULL, key TEXT NOT NULL, content BLOB NOT NULL, PRIMARY KEY (shelf, key)
    );
    PRAGMA application_id = {APPLICATION};
    COMMIT;
"""
SETTINGS = (
    "journal_mode = WAL",
    "synchronous = FULL",  # a commit waits for the disk, and so outlasts a power cut
    "fullfsync = ON",  # on macOS, only this waits for the disk
    "secure_delete = ON",
    "temp_store = MEMORY",  # so that no name is ever written outside the room's folder
)


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """Any thread may use the connection, one at a time."""
    files.make_folder(path.parent)
    with ExitStack() as ending:
        try:
            ending.enter_context(_locked(path))
            database = ending.enter_context(closing(_connect(path)))
            if not _is_whole(database):
                _replace_with_what_can_be_read(database, path)
                database = ending.enter_context(closing(_connect(path)))
        except (OSError, sqlite3.Error) as error:
            raise failure(path, error) from None
        yield database


def kept_files(path: Path) -> list[Path]:
    """The damaged files that have been replaced with what could be read from them."""
    return sorted(path.parent.glob(f"{path.stem}-unread*{path.suffix}"))


def failure(path: Path, error: Exception) -> SaveFileError:
    is_busy = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
    if is_busy or isinstance(error, BlockingIOError):
        return SaveFileError(say("room.store.in_use", path=path))
    return SaveFileError(say("room.store.failed", path=path, cause=error))


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Outside Windows, SQLite loses its own lock when anything in this process reads the file."""
    with ExitStack() as ending:
        if sys.platform != "win32":
            import fcntl

            folder = os.open(path.parent, os.O_RDONLY)
            ending.callback(os.close, folder)
            try:
                fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
                ending.callback(fcntl.flock, folder, fcntl.LOCK_UN)  # a forked child shares it
            except BlockingIOError:
                raise
            except OSError:  # some network drives cannot lock a folder
                pass
        yield


def _connect(path: Path) -> sqlite3.Connection:
    path.touch(mode=0o600)  # it holds the teacher's secret
    database = sqlite3.connect(path, timeout=1, check_same_thread=False)
    try:
        database.execute("PRAGMA locking_mode = EXCLUSIVE")
        application, version, tables = (
            database.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "schema_version")
        )
        if tables and application != APPLICATION:
            raise SaveFileError(say("room.store.foreign", path=path))
        if version > VERSION:
            raise SaveFileError(say("room.store.newer", path=path))
        for setting in SETTINGS:
            database.execute(f"PRAGMA {setting}")
        if not tables:
            database.executescript(SCHEMA)
        if version < VERSION:  # `read_record` takes a class in any form
            database.execute(f"PRAGMA user_version = {VERSION}")
    except BaseException:
        database.close()
        raise
    return database


def _is_whole(database: sqlite3.Connection) -> bool:
    with _past_damage():
        return database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    return False


def _replace_with_what_can_be_read(damaged: sqlite3.Connection, path: Path) -> None:
    """An entry that is lost comes out empty, so that the room names it. The old file is kept."""
    entries: dict[tuple[object, object], bytes] = {}
    for query in (
        "SELECT shelf, key FROM entries NOT INDEXED",
        "SELECT shelf, key FROM entries ORDER BY shelf, key",  # from the index, forwards
        "SELECT shelf, key FROM entries ORDER BY shelf DESC, key DESC",
    ):
        with _past_damage():
            for name in damaged.execute(query):
                entries.setdefault(name, b"")
    with _past_damage():
        query = "SELECT shelf, key, CAST(content AS BLOB) FROM entries NOT INDEXED"
        for shelf, key, content in damaged.execute(query):
            entries[shelf, key] = content or b""
    for name in [name for name, content in entries.items() if not content]:
        with _past_damage():
            query = "SELECT CAST(content AS BLOB) FROM entries WHERE shelf = ? AND key = ?"
            for (content,) in damaged.execute(query, name):
                entries[name] = content or b""
    damaged.close()

    draft = path.with_suffix(".mending")
    draft.unlink(missing_ok=True)
    named = [name for name in entries if all(isinstance(part, str) for part in name)]
    with closing(_connect(draft)) as mended, mended:
        mended.executemany(
            "INSERT INTO entries VALUES (?, ?, ?)", ((*n, entries[n]) for n in named)
        )
    kept = files.unused(path.parent, f"{path.stem}-unread", path.suffix)
    kept.touch(mode=0o600)
    files.write(kept, path.read_bytes())
    files.write(path, draft.read_bytes())
    draft.unlink()


@contextmanager
def _past_damage() -> Iterator[None]:
    """Stop reading at a damaged page, or at a name that is no longer text."""
    with suppress(UnicodeError):
        try:
            yield
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF not in (0, sqlite3.SQLITE_CORRUPT):
                raise
