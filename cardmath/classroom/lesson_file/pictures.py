"""A lesson's pictures. They are embedded in its Markdown, so storing the text stores them too.

HTML only names a picture, since a page is sent again on every press.
"""

import os
import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import quote, unquote

from cardmath import files
from cardmath.classroom.lesson_file.faults import Fault, fault
from cardmath.classroom.lesson_file.mathematics import TEXT, pieces
from cardmath.language import quoted

MOST_PICTURE_BYTES, MOST_PICTURES = 3_000_000, 50
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
Beside = Path | Mapping[str, bytes]  # the file's folder, or the files that came with it

_BEGINNINGS = {
    "image/png": rb"\x89PNG",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8",
    "image/webp": rb"RIFF....WEBP",
    "image/svg+xml": rb"(\xef\xbb\xbf)?\s*(<[?!].{0,2000})?<svg",
}
_DATA = r"data:image/[\w+.-]+;base64,([\w+/=]*)"
_EMBEDDED = re.compile(rf"(?m)^\[([^][\n]+)\]: *<?{_DATA}>? *\r?$|(?<=[(\"]){_DATA}", re.ASCII)


class Picture(NamedTuple):
    content: bytes

    @property
    def name(self) -> str:
        """It comes from the content, so a browser may keep it, and a student cannot guess it."""
        return sha256(self.content).hexdigest()[:24]

    @property
    def media_type(self) -> str:
        """Empty if it is no picture."""
        fits = (kind for kind, start in _BEGINNINGS.items() if re.match(start, self.content, re.S))
        return next(fits, "")

    @property
    def address(self) -> str:
        return f"data:{self.media_type};base64,{b64encode(self.content).decode()}"


def taken_apart(source: str) -> tuple[str, dict[str, bytes]]:
    """The text, and the pictures that were inside it, by name."""
    inside: dict[str, bytes] = {}

    def take(found: re.Match[str]) -> str:
        name = quote(unquote(found[1] or f"picture-{len(inside) + 1}"))
        with suppress(ValueError):
            inside[name] = b64decode(found[2] or found[3] or "")
        return "" if found[1] else name

    text = _EMBEDDED.sub(take, source)
    return f"{text.rstrip()}\n" if inside else text, inside


def put_together(text: str, pictures: Mapping[str, Picture]) -> str:
    lines = "".join(f"[{name}]: {picture.address}\n" for name, picture in pictures.items())
    return f"{text.rstrip()}\n\n{lines}" if lines else text


def named_in(markdown: str) -> Iterator[tuple[int, str]]:
    """Each picture's place in tidy Markdown, and its name."""
    for piece in pieces(markdown):
        if piece.kind == TEXT:
            for found in re.finditer(r"(?<!\\)!\[[^][]*\]\(([^()\s]+)\)", piece.text):
                yield piece.start + found.start(), found[1]


def found(name: str, inside: Mapping[str, bytes], beside: Beside, names: Iterable[str]) -> Picture:
    """Find a picture in the text or beside it. `names` are those of all the lesson's pictures."""
    path = unquote(name)
    if name in inside:
        content = inside[name]
    elif re.match(r"[a-zA-Z][\w+.-]*:|[/~]", path) or ".." in path.split("/"):
        raise fault("far_picture", name=quoted(path))
    elif isinstance(beside, Path):
        content = _read(beside, path)
    else:
        content = _chosen(beside, path, map(unquote, names))
    if not Picture(content).media_type:
        raise fault("not_a_picture", name=quoted(path))
    return Picture(content)


def with_pictures(
    html: str, pictures: Mapping[str, Picture], address_of: Callable[[str], str] | None = None
) -> str:
    """Give each picture in the HTML its address, which is the picture itself unless you say."""

    def addressed(tag: re.Match[str]) -> str:
        if tag[1] not in pictures:
            return tag[0]
        return f'{tag[0]} src="{address_of(tag[1]) if address_of else pictures[tag[1]].address}"'

    return re.sub('<img data-picture="([^"]*)"', addressed, html)


def _read(folder: Path, path: str) -> bytes:
    if not os.path.isfile(folder / path):
        raise fault("no_picture", name=quoted(path))
    file = (folder / path).resolve()
    if not file.is_relative_to(folder.resolve()):
        raise fault("far_picture", name=quoted(path))
    if file.stat().st_size > MOST_PICTURE_BYTES:
        raise too_large()
    return files.read_bytes(file, MOST_PICTURE_BYTES)


def _chosen(uploads: Mapping[str, bytes], path: str, paths: Iterable[str]) -> bytes:
    """A browser does not tell a file's folder, so its own name must do, where that is clear."""

    def bare(name: str) -> str:
        return normalize("NFC", PurePosixPath(name).name).casefold()

    alike = [content for name, content in uploads.items() if bare(name) == bare(path)]
    if path in uploads:
        return uploads[path]
    if len(alike) == 1 and len({PurePosixPath(p) for p in paths if bare(p) == bare(path)}) == 1:
        return alike[0]
    raise fault("picture_not_chosen", name=quoted(path))


def too_large() -> Fault:
    return fault("large_pictures", most=MOST_PICTURES, megabytes=MOST_PICTURE_BYTES // 10**6)
