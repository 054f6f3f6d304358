"""The state machine behind every screen.

A `Host` drives an activity like this:

    activity.receive(viewer, {"type": "play", "id": "a1", "action": "draw"}, now)
    activity.wake(now)       # once the time that `wake_at()` gave has come
    activity.work()          # again and again, while `is_working`
    activity.scene(viewer)   # after any of these, for each viewer

The activity reads no clock and opens no file, so a test can drive it in the same way.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import ClassVar, TypeAlias, cast

from cardmath.activity.messages import Fields, Message, Press, Scene, Viewer, bad_field
from cardmath.activity.scenes import Status
from cardmath.errors import CardmathError, SaveFileError
from cardmath.language import direction, language as current_language, say, speaking

# Long work is a generator. After each short slice it yields the share that is done, from 0 to 1.
Job: TypeAlias = Iterator[float]
REMEMBERED_IDS = 100  # for each viewer. A page has at most half as many presses on their way.
LONGEST_ID = 40


@dataclass
class _Screen:
    language: str
    error: str | None = None
    notice: str | None = None
    notices: int = 0  # counts refusals too, which lets the page show the same words twice
    jobs: dict[str, tuple[Job, float]] = field(default_factory=dict)


class Activity:
    """Write `draw`, and a method `on_x(press)` for each type of message "x".

    A method refuses a press by raising a `CardmathError` before it changes anything. Every press
    either takes effect or puts a message in its sender's scene.
    """

    # Presses that mean something only on the scene they were made on, such as "the next problem".
    NEEDS_CURRENT_SCENE: ClassVar[frozenset[str]] = frozenset()
    # Presses that only look at something. They keep the version, and nothing is saved for them.
    ONLY_LOOKS: ClassVar[frozenset[str]] = frozenset()
    # Messages that nobody pressed for, so they leave the last refusal or notice showing.
    SENT_BY_THE_PAGE: ClassVar[frozenset[str]] = frozenset()

    def __init__(self, language: str | None = None) -> None:
        with speaking(language):
            self.language = current_language()
        self.version = 1
        self._screens: dict[Viewer, _Screen] = {}
        self._ids: dict[Viewer, list[str]] = {}  # of each viewer's last presses
        self._unsaved: str | None = None

    # What a host calls

    def join(self, viewer: Viewer, language: str | None = None) -> None:
        """Give a viewer a language of their own. Anyone else gets the activity's."""
        with speaking(language or self.language):
            self._screen(viewer).language = current_language()

    def receive(self, viewer: Viewer, message: Message, now: float) -> None:
        """Handle a message, unless its `id` has been seen: a repeat has already counted."""
        with self.answering(viewer):
            name, seen = Fields(message).text("id", "")[:LONGEST_ID], self._ids.get(viewer, [])
            if name in seen:
                return
            self.admit(viewer, message)
            if name and str(message.get("type")) not in self.ONLY_LOOKS:  # those do no harm twice
                self._ids[viewer] = [*seen, name][-REMEMBERED_IDS:]
            self.handle(viewer, message, now)

    def handle(self, viewer: Viewer, message: Message, now: float) -> None:
        """Pass a message to the method for its type."""
        screen, press = self._screen(viewer), Press(message, viewer, now)
        with self.answering(viewer):
            kind = press.text("type")
            if kind not in self.SENT_BY_THE_PAGE:
                screen.error = screen.notice = None
            handler = getattr(self, f"on_{kind}", None)
            if handler is None:
                raise bad_field("type")
            if kind in self.NEEDS_CURRENT_SCENE and not self.is_current(press):
                self.tell(viewer, say("activity.moved_on"))
                return
            handler(press)
            if kind not in self.ONLY_LOOKS:
                self.changed()

    def scene(self, viewer: Viewer) -> Scene:
        """All that this viewer's page is told, as plain data. Asking for it changes nothing."""
        screen = self._screen(viewer)
        with speaking(screen.language):
            drawn = self.draw(viewer)
            status: Status = {
                "version": self.version,
                "language": screen.language,
                "direction": "rtl" if direction() == "rtl" else "ltr",
                "error": screen.error,
                "notice": screen.notice,
                "notices": screen.notices,
                "unsaved": self._unsaved and say("activity.unsaved", cause=self._unsaved),
                "working": {name: round(done, 2) for name, (_, done) in screen.jobs.items()},
            }
        return cast(Scene, {**drawn, **status})  # mypy cannot see that a TypedDict is JSON

    def wake_at(self) -> float | None:
        """When something is next due with no press, such as a bot's move."""
        return None

    def wake(self, now: float) -> None:
        """Do what is due. It is harmless to call this early or twice."""
        due = self.wake_at()
        if due is not None and due <= now:
            with speaking(self.language):
                self.when_due(now)
                self.changed()

    @property
    def is_working(self) -> bool:
        return bool(self.waiting_viewers)

    @property
    def waiting_viewers(self) -> list[Viewer]:
        """Those who have a job."""
        return [viewer for viewer, screen in self._screens.items() if screen.jobs]

    def work(self) -> None:
        """Do one slice of each viewer's first job."""
        for viewer, screen in list(self._screens.items()):
            for name, (job, _) in list(screen.jobs.items())[:1]:
                done = None
                try:
                    with self.answering(viewer):
                        done = next(job, None)
                finally:
                    is_same_job = name in screen.jobs and screen.jobs[name][0] is job
                    if is_same_job and done is None:
                        del screen.jobs[name]
                    elif is_same_job and done is not None:
                        screen.jobs[name] = job, done

    def report(self, viewers: Iterable[Viewer], error: Exception) -> None:
        """Show an error that is no refusal, such as one in a user's own function."""
        for viewer in viewers:
            with self.answering(viewer):
                if isinstance(error, ConnectionError):  # the site could not download a package
                    raise CardmathError(str(error))
                raise CardmathError(say("play.error", cause=repr(error)))

    # What an activity writes

    def admit(self, viewer: Viewer, message: Message) -> None:
        """Refuse a message that this viewer may not send now."""

    def draw(self, viewer: Viewer) -> Mapping[str, object]:
        """The activity's own part of the scene, made only from what this viewer may know."""
        raise NotImplementedError

    def when_due(self, now: float) -> None:
        """Do the thing that `wake_at` was waiting for."""

    def save(self) -> None:
        """Write to the store. It is called after every change, and a failure shows in the scene."""

    def on_stop(self, press: Press) -> None:
        """Stop the sender's job of that `name`, or all of their jobs."""
        self.stop(press.viewer, press.text("name", ""))

    # What an activity calls

    def changed(self) -> None:
        """Start a new version and save it. Call it for a change made by a job or from code."""
        self.version += 1
        self.keep()

    def keep(self) -> None:
        """Save now, with no new version."""
        try:
            self.save()
            self._unsaved = None
        except SaveFileError as refusal:
            self._unsaved = str(refusal)

    @property
    def viewers(self) -> list[Viewer]:
        return list(self._screens)

    def is_current(self, press: Press) -> bool:
        return press.data.get("version", self.version) == self.version

    def tell(self, viewer: Viewer, notice: str) -> None:
        """Show a passing message, until the viewer's next press."""
        screen = self._screen(viewer)
        screen.notice, screen.notices = notice, screen.notices + 1

    def withdraw_refusals(self) -> None:
        """Call it when things have moved on, so that no refusal outlives its cause."""
        for screen in self._screens.values():
            screen.error = None

    def start(self, viewer: Viewer, name: str, job: Job, goes_first: bool = False) -> None:
        """Begin long work, in place of any of that name. The scene's `working` shows how far."""
        self.stop(viewer, name)
        screen, new = self._screen(viewer), {name: (job, 0.0)}
        screen.jobs = new | screen.jobs if goes_first else screen.jobs | new

    def is_running(self, viewer: Viewer, name: str) -> bool:
        return name in self._screen(viewer).jobs

    def stop(self, viewer: Viewer, name: str = "") -> None:
        jobs = self._screen(viewer).jobs
        for each in [name] if name else list(jobs):
            jobs.pop(each, None)

    def _screen(self, viewer: Viewer) -> _Screen:
        if viewer not in self._screens:
            self._screens[viewer] = _Screen(self.language)
        return self._screens[viewer]

    @contextmanager
    def answering(self, viewer: Viewer) -> Iterator[None]:
        """Speak the viewer's language inside this, and show them any refusal."""
        screen = self._screen(viewer)
        with speaking(screen.language):
            try:
                yield
            except CardmathError as refusal:
                screen.error, screen.notices = str(refusal), screen.notices + 1
