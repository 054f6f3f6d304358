"""In a browser, Python is slower and Stop cannot interrupt it, so long calls cut themselves short.

Anywhere else, only the limits on work apply.
"""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

IN_BROWSER = sys.platform == "emscripten"
SECONDS = 5.0
SLOWER = 5  # an exact count may take this many times less work in a browser

_parts: ContextVar[int] = ContextVar("parts", default=1)


def while_time_remains(items: Iterable[Item]) -> Iterator[Item]:
    """All the items, or in a browser those that there is time for, and always the first."""
    deadline = time.monotonic() + SECONDS / _parts.get()
    for item in items:
        yield item
        if IN_BROWSER and time.monotonic() > deadline:
            return


@contextmanager
def sharing_time(parts: int) -> Iterator[None]:
    """Several runs that make one answer share its time."""
    token = _parts.set(_parts.get() * max(parts, 1))
    try:
        yield
    finally:
        _parts.reset(token)


def work_limit(most_work: float) -> int:
    """The most work that an exact count may take here, given the most on a desktop."""
    return int(most_work / SLOWER if IN_BROWSER else most_work)


# Work is in steps of about a microsecond.
MOST_WORK, INSTANT_WORK = work_limit(12_000_000), 200_000
LARGEST_SHUFFLED = 1_000  # a larger deck is not laid out card by card to be sampled
