"""Where in a store a lesson or a board keeps its files. Stored work is found by these names."""

import re
import zlib


def file_name(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text)[:40].strip("-") or "work"


def folder_of(lesson: str) -> str:
    return f".cardmath/{file_name(lesson)}-{zlib.crc32(lesson.encode()):08x}"
