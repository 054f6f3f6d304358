"""What is wrong with a lesson file. Faults are gathered, so that one check reports them all."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from cardmath.errors import CardmathError, SaveFileError, SettingError
from cardmath.language import quoted, say

MOST_SHOWN = 40


class LessonError(SaveFileError, SettingError):
    """A lesson file that cannot be used. The message has a line for each fault."""


class Fault(CardmathError):
    """`line` counts from 1. It is 0 until the fault reaches code that knows its line.

    Until then, `below` is how many lines of the text come before the fault's.
    """

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line, self.below = line, 0


class Faults:
    """Only the first fault of each line is kept.

    `doubts` are faults that a lesson can run with, such as a bullet that is nearly a key. A lesson
    that is already stored opens in spite of them. `blemishes`, such as a missing picture, change
    only how a lesson looks, so they stop nothing but a check.
    """

    def __init__(self) -> None:
        self.by_line: dict[int, str] = {}
        self.doubts: dict[int, str] = {}
        self.blemishes: dict[int, str] = {}

    def add(self, line: int, key: str, /, **values: object) -> None:
        self.by_line.setdefault(line, say(f"fault.{key}", **values))

    def doubt(self, line: int, key: str, /, **values: object) -> None:
        self.doubts.setdefault(line, say(f"fault.{key}", **values))

    @contextmanager
    def at(self, line: int, is_blemish: bool = False) -> Iterator[None]:
        """Note a refusal from inside this, and go on after it."""
        try:
            with on_line(line):
                yield
        except Fault as found:
            (self.blemishes if is_blemish else self.by_line).setdefault(found.line, str(found))

    def report(self, file: str) -> str:
        lines = [
            say("fault.at", file=file, line=line, cause=cause)
            for line, cause in sorted((self.blemishes | self.by_line | self.doubts).items())
        ]
        if len(lines) > MOST_SHOWN:
            lines[MOST_SHOWN:] = [say("fault.more", count=len(lines) - MOST_SHOWN)]
        return "\n".join(lines)


def fault(key: str, /, **values: object) -> Fault:
    return Fault(say(f"fault.{key}", **values))


def unknown(key: str, name: str, known: Iterable[str]) -> Fault:
    """It offers the nearest of the known names, or else all of them."""
    names = list(known)
    near = get_close_matches(name, names, 1)
    advice = say("fault.nearest", name=near[0]) if near else ""
    if names and not near:
        advice = say("fault.known", names=", ".join(names))
    return Fault(f"{say(f'fault.{key}', name=quoted(name))} {advice}".strip())


@contextmanager
def on_line(line: int) -> Iterator[None]:
    try:
        yield
    except CardmathError as refusal:
        line += getattr(refusal, "below", 0) if line else 0
        raise Fault(str(refusal), getattr(refusal, "line", 0) or line) from None
