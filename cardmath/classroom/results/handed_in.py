"""Gather handed-in files. One that cannot be read is named, and the rest go on."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import TypeVar

from cardmath import files
from cardmath.classroom import course
from cardmath.classroom.course import topic_from
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.lesson_file.pictures import SUFFIXES
from cardmath.classroom.student_work import MOST_BYTES, StudentWork, read_work
from cardmath.errors import SaveFileError
from cardmath.language import say

MOST_FILES, MOST_FOLDERS, MOST_ZIP_BYTES = 2_000, 10_000, 20_000_000
MOST_LESSONS = 100
# What systems, and earlier reports, leave in a folder.
_LITTER = re.compile(r"\..*|__MACOSX|~\$.*|thumbs\.db|desktop\.ini|report.*\.(xlsx|csv|html)", re.I)
# Closing a file drops this process's locks on it, such as a room's on its database. So only
# these are opened. Mail and editors may add to a name, as in "Noa.json.txt".
_MAY_BE_HANDED_IN = re.compile(r".*\.(json\b.*|txt|md|zip|png|jpe?g|gif|webp|svg)", re.I | re.S)

File = tuple[str, bytes | SaveFileError]
Item = TypeVar("Item")


def files_in(path: object) -> Iterator[File]:
    """Those of a folder and of the folders in it, or the one that is named."""
    folder = files.path_of(path)
    if not os.path.exists(folder):
        raise SaveFileError(say("report.no_folder", path=folder))
    for file in sorted(_at_most(_walk(folder))) if folder.is_dir() else [folder]:
        name = file.relative_to(folder).as_posix() if folder.is_dir() else file.name
        try:
            if not _MAY_BE_HANDED_IN.fullmatch(file.name) and os.path.isfile(file):
                raise SaveFileError(say("report.other_kind"))
            yield name, files.read_bytes(file, _most_bytes(name))
        except SaveFileError as refusal:
            yield name, refusal


def _walk(folder: Path) -> Iterator[Path]:
    """A folder that cannot be opened comes last, as a file would, so that it is named."""
    shut: list[OSError] = []
    for count, (parent, folders, names) in enumerate(os.walk(folder, onerror=shut.append)):
        if count > MOST_FOLDERS:
            raise SaveFileError(say("report.too_many_folders", most=f"{MOST_FOLDERS:,}"))
        folders[:] = [name for name in folders if not _is_litter(name)]
        paths = (Path(parent, name) for name in names if not _is_litter(name))
        yield from filter(os.path.isfile, paths)
    yield from (Path(error.filename) for error in shut)


def collect(found: Iterable[File]) -> tuple[list[StudentWork], list[str]]:
    """The work, and a line for each file that was left out."""
    works, notes = [], []
    for name, content in found:
        try:
            if isinstance(content, SaveFileError):
                raise content
            works.append(read_work(content))
        except SaveFileError as refusal:
            notes.append(say("report.left_out", name=name, cause=refusal))
    return works, notes


def lessons_among(found: Iterable[File]) -> tuple[list[Topic], list[File]]:
    """The lesson files and the other files, in zips too.

    A faulty lesson is one of the others, and so is a picture that no lesson shows.
    """
    topics: list[Topic] = []
    others: list[File] = []
    every = _at_most(each for file in found for each in _unpacked(*file))
    pictures = {n: c for n, c in every if isinstance(c, bytes) and n.lower().endswith(SUFFIXES)}
    for name, content in every:
        if (
            isinstance(content, bytes)
            and name.lower().endswith(".md")
            and len(topics) < MOST_LESSONS
        ):
            try:
                topics.append(topic_from(content, PurePosixPath(name).name, pictures, True))
            except SaveFileError as refusal:
                others.append((name, SaveFileError(str(refusal).partition("\n")[0])))
        elif name not in pictures:
            others.append((name, content))
    shown = {picture.content for topic in topics for picture in topic.pictures.values()}
    stray = SaveFileError(say("report.other_kind"))
    return topics, others + [(name, stray) for name in pictures if pictures[name] not in shown]


def _unpacked(name: str, content: bytes | SaveFileError) -> Iterator[File]:
    """A school's system often gives all the files in one zip."""
    if not _is_zip(name) or isinstance(content, SaveFileError):
        yield name, content
        return
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [m for m in archive.infolist() if not (m.is_dir() or _is_litter(m.filename))]
            if sum(min(m.file_size, _most_bytes(m.filename)) for m in members) > MOST_ZIP_BYTES:
                yield name, SaveFileError(say("file.too_large", most=f"{MOST_ZIP_BYTES:,}"))
                return
            yield from ((f"{name}/{m.filename}", _member(archive, m)) for m in members)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        yield name, SaveFileError(say("report.bad_zip"))


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes | SaveFileError:
    try:
        with archive.open(member) as file:
            return file.read(_most_bytes(member.filename) + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError):
        return SaveFileError(say("report.bad_zip"))


def _at_most(items: Iterable[Item]) -> list[Item]:
    taken = list(islice(items, MOST_FILES + 1))
    if len(taken) > MOST_FILES:
        raise SaveFileError(say("report.too_many", most=f"{MOST_FILES:,}"))
    return taken


def _most_bytes(name: str) -> int:
    if name.lower().endswith((".md", *SUFFIXES)):
        return course.MOST_BYTES
    return MOST_ZIP_BYTES if _is_zip(name) else MOST_BYTES


def _is_zip(name: str) -> bool:
    return Path(name).suffix.lower() == ".zip"


def _is_litter(name: str) -> bool:
    return any(_LITTER.fullmatch(part) for part in PurePosixPath(name).parts)
