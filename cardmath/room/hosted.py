"""What a room adds to any activity: whole saves, and who is present."""

import logging
import time
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor
from contextvars import copy_context
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple, TypeVar

from cardmath.activity.base import Activity, Job
from cardmath.activity.messages import Message, Viewer
from cardmath.errors import CardmathError
from cardmath.language import say
from cardmath.room import entries
from cardmath.room.store import Shelf

Made = TypeVar("Made")
RECEIPTS = "receipts.json"
TURN_SECONDS = 0.1  # of a worker's time, before a long job goes to the back of the queue


@dataclass
class Receipts:
    """The scene's version, and the ids of each viewer's last presses."""

    version: int = 1
    ids: dict[Viewer, list[str]] = field(default_factory=dict)


class Hosted(Activity):
    """The room saves before it shows any scene.

    A press's id is saved along with its effect, so it counts once even across a restart.
    """

    # Whether even drawing may be slow, so that all of its calls belong on another thread.
    IS_SLOW: ClassVar[bool] = False

    def keep_on(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.present: set[Viewer] = set()
        self.is_stale = False  # another activity has changed it, and its scenes are out of date
        receipts = _receipts_on(shelf)
        self._ids = receipts.ids
        self.version = self._handed_over = receipts.version

    def audience(self, viewer: Viewer, message: Message) -> list[Viewer]:
        """Whose scenes a press can change. An empty list is everyone."""
        return [viewer] if str(message.get("type")) in self.ONLY_LOOKS else []

    def catch_up(self) -> None:
        """Take in what another activity has asked of this one."""

    def arrive(self, viewer: Viewer, now: float) -> None:
        self.present.add(viewer)
        self._screen(viewer).error = None  # it answered a page that has gone

    def leave(self, viewer: Viewer, now: float) -> None:
        self.present.discard(viewer)

    def forget(self, viewer: Viewer) -> None:
        self._screens.pop(viewer, None)
        self._ids.pop(viewer, None)

    def hand_over(self) -> bool:
        """Give the store what has changed. It says whether there is anything to save."""
        if not self.shelf.changes and self.version == self._handed_over:
            return False
        entries.write(self.shelf, RECEIPTS, Receipts(self.version, self._ids))
        self.shelf.hand_over()
        self._handed_over = self.version
        return True

    def commit(self) -> None:
        """Save now, and wait for the disk."""
        if self.hand_over():
            self.shelf.store.save()

    @property
    def news(self) -> object:
        """It changes whenever a slice of work has changed a scene."""
        jobs = (job for screen in self._screens.values() for job in screen.jobs.items())
        return self.version, [(name, done) for name, (_, done) in jobs]

    def report(self, viewers: Iterable[Viewer], error: Exception) -> None:
        logging.getLogger("cardmath.room").error(repr(error), exc_info=error)
        for viewer in viewers:
            with self.answering(viewer):  # its own words might give a card or an answer away
                raise CardmathError(say("room.fault"))


class Stream(NamedTuple):
    """One activity as one viewer sees it."""

    activity: Hosted
    viewer: Viewer


def saved_version(shelf: Shelf) -> int:
    return _receipts_on(shelf).version


def _receipts_on(shelf: Shelf) -> Receipts:
    return entries.read(shelf, RECEIPTS, Receipts) or Receipts()


def apart(job: Job, workers: Executor) -> Job:
    """The same job, done by a worker. Its slices here only ask how far it is, so they are quick.

    The job must change nothing that a press can change meanwhile.
    """
    context = copy_context()  # which holds the viewer's language
    done = 0.0
    while True:
        turn = workers.submit(context.run, _one_turn, job)
        try:
            while not turn.done():
                yield done
        finally:
            turn.cancel()  # a job that was stopped gives up its place in the queue
        if (reached := turn.result()) is None:
            return
        done = reached


def result_apart(make: Callable[[], Made], workers: Executor) -> Generator[float, None, Made]:
    """One slow call as a job: `made = yield from result_apart(make, workers)`."""
    call = workers.submit(copy_context().run, make)
    while not call.done():
        yield 0
    return call.result()


def _one_turn(job: Job) -> float | None:
    deadline = time.monotonic() + TURN_SECONDS
    return next((done for done in job if time.monotonic() > deadline), None)
