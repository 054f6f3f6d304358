"""Read users' files within a limit, and write files so that a failure leaves the old one whole."""

import atexit
import json
import os
import re
import secrets
import shutil
import stat
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import accumulate, count
from pathlib import Path
from typing import TypeVar

from cardmath.errors import SaveFileError
from cardmath.language import quoted, say

DEEPEST_JSON = 100
ABANDONED_SECONDS = 600
# Windows refuses a file while an antivirus, a sync client or another tab has it open.
LOCKS_OPEN_FILES = sys.platform == "win32"
RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5)
Result = TypeVar("Result")
_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|([][{}])', re.DOTALL)


def path_of(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise SaveFileError(say("file.not_a_path", value=quoted(path)))
    return Path(os.path.expanduser(path))


def patiently(act: Callable[[], Result]) -> Result:
    """Do something to a file, and try again for about a second while another program holds it."""
    for seconds in RETRY_SECONDS if LOCKS_OPEN_FILES else ():
        with suppress(PermissionError):  # open() does not tell a sharing violation from the rest
            return act()
        time.sleep(seconds)
    return act()


def cause_of(error: OSError) -> str:
    if LOCKS_OPEN_FILES and isinstance(error, PermissionError):
        return say("file.held")
    return error.strerror or str(error)


def read_bytes(path: object, most: int) -> bytes:
    def read() -> bytes:
        with path_of(path).open("rb") as file:
            return file.read(most + 1)

    try:
        return within(patiently(read), most)
    except OSError as error:
        raise SaveFileError(say("file.unreadable", cause=cause_of(error))) from None


def delete(path: Path) -> None:
    try:
        patiently(lambda: path.unlink(missing_ok=True))
    except OSError as error:
        raise SaveFileError(say("file.undeletable", path=path, cause=cause_of(error))) from None


def within(data: bytes, most: int) -> bytes:
    if len(data) > most:
        raise SaveFileError(say("file.too_large", most=f"{most:,}"))
    if not data.strip():
        raise SaveFileError(say("file.empty"))
    return data


def parse_json(data: bytes | str, format_name: str, known: int, foreign: str) -> dict[str, object]:
    """The contents of a file in one of cardmath's formats. `foreign` refuses any other file."""
    # JSON's own signs are ASCII, which UTF-16 only pads with zeros.
    signs = data.encode(errors="replace") if isinstance(data, str) else data.replace(b"\0", b"")
    if _is_too_deep(signs):
        raise SaveFileError(say("file.nested"))
    try:
        content = json.loads(data)
    except ValueError as error:
        name = format_name.encode()
        if name not in signs and not (b'{\n "format": "' + name).startswith(signs):
            raise SaveFileError(foreign) from None
        if isinstance(error, UnicodeError):
            raise SaveFileError(say("file.encoding")) from None
        raise SaveFileError(say("file.cut_off", line=getattr(error, "lineno", 1))) from None
    if not isinstance(content, dict) or content.get("format") != format_name:
        raise SaveFileError(foreign)
    version = json_field(content, "version", int)
    if version != known:
        raise SaveFileError(say("save.version", version=quoted(version), known=known))
    return content


def _is_too_deep(text: bytes) -> bool:
    """Checked before parsing, since in a browser a stack overflow ends Python for good."""
    steps = (1 if mark in b"[{" else -1 for mark in _STRING_OR_BRACKET.findall(text) if mark)
    return any(depth > DEEPEST_JSON for depth in accumulate(steps))


def json_field(content: object, name: str, kind: type[Result]) -> Result:
    if not isinstance(content, dict) or type(value := content.get(name)) is not kind:
        raise SaveFileError(say("file.field", name=name))
    return value


def unused(folder: Path, stem: str, suffix: str) -> Path:
    """`stem`, or `stem-2` and so on, so that nothing is overwritten."""
    paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def make_folder(folder: Path) -> None:
    with suppress(OSError):  # the write that follows says why, if it matters
        folder.mkdir(parents=True, exist_ok=True)


def cache_folder() -> Path:
    """cardmath's cache: a writable folder that is this user's own, since code is loaded from it."""
    from platformdirs import user_cache_path  # a browser has none

    # With no home folder, platformdirs raises one of these, or gives a path that starts with "~".
    with suppress(RuntimeError, KeyError, ValueError, OSError):
        usual = user_cache_path("cardmath", appauthor=False)
        if usual.is_absolute():
            return own_folder(usual)
    if hasattr(os, "geteuid"):
        with suppress(OSError):
            # Anyone could have made this name first, or made it a link.
            spare = own_folder(Path(tempfile.gettempdir(), f"cardmath-{os.geteuid()}"))
            mode = spare.lstat().st_mode
            if stat.S_ISDIR(mode) and not mode & (stat.S_IWGRP | stat.S_IWOTH):
                return spare
    try:
        return _folder_for_this_run()
    except OSError as error:
        raise SaveFileError(say("file.no_cache", cause=error.strerror)) from None


def own_folder(folder: Path) -> Path:
    """Make `folder` if it is missing. An OSError if it is somebody else's, or is read-only."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    is_own = not hasattr(os, "geteuid") or folder.stat().st_uid == os.geteuid()
    if not (is_own and os.access(folder, os.W_OK)):
        raise PermissionError(folder)
    return folder


@cache
def _folder_for_this_run() -> Path:
    folder = tempfile.mkdtemp(prefix="cardmath-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def write(path: object, content: str | bytes) -> None:
    """Write beside the target and then rename, so that the target is always a whole file."""
    target = Path(os.path.realpath(path_of(path)))
    prefix = f".cardmath-{zlib.crc32(os.fsencode(target.name)):08x}-"
    data = content.encode() if isinstance(content, str) else content
    try:
        while not _replace(target, target.parent / f"{prefix}{secrets.token_hex(6)}.tmp", data):
            pass
    except OSError as error:
        raise SaveFileError(say("file.unwritable", path=path, cause=cause_of(error))) from None
    # A save that was killed leaves its draft behind.
    for draft in target.parent.glob(".cardmath-*.tmp"):
        with suppress(OSError):
            is_old = time.time() - draft.stat().st_mtime > ABANDONED_SECONDS
            if is_old or draft.name.startswith(prefix):
                draft.unlink()


def _replace(target: Path, draft: Path, data: bytes) -> bool:
    """False if another save of the same file finished first, and cleared this draft away."""
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            draft.chmod(target.stat().st_mode)
        try:
            patiently(lambda: os.replace(draft, target))
        except FileNotFoundError:
            if draft.exists():
                raise
            return False
        return True
    finally:
        with suppress(OSError):
            draft.chmod(0o600)  # Windows does not delete what is read-only
        with suppress(OSError):
            draft.unlink()
