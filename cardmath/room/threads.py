"""The threads on which lessons run. Presses go first, and long work fills the gaps between them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Executor
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

Made = TypeVar("Made")
LONGEST_WAIT_SECONDS = 0.05  # so that long work still moves in a room that is never quiet


class LessonThreads:
    """Python runs one thread at a time, so sixty jobs at once would slow every press sixtyfold."""

    def __init__(self, pool: Executor) -> None:
        self._pool, self._running = pool, 0
        self._is_quiet, self._one_job = asyncio.Event(), asyncio.Lock()
        self._is_quiet.set()

    async def run(self, step: Callable[[], Made]) -> Made:
        self._running += 1
        self._is_quiet.clear()
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, step)
        finally:
            self._running -= 1
            if not self._running:
                self._is_quiet.set()

    @asynccontextmanager
    async def in_a_gap(self) -> AsyncIterator[None]:
        """Wait until no press is being answered. One job has the gap, and they take turns."""
        async with self._one_job:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._is_quiet.wait(), LONGEST_WAIT_SECONDS)
            yield
