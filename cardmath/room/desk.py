"""One student's lesson in a room: a step at a time, as far as the teacher has opened it."""

from copy import deepcopy
from dataclasses import dataclass
from typing import NamedTuple

from cardmath.activity.lesson.activity import LessonActivity
from cardmath.activity.lesson.parts.base import Part
from cardmath.activity.messages import Fields, Message, Scene, Viewer
from cardmath.activity.stores import MemoryStore
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.student_work import Work
from cardmath.errors import AnswerError
from cardmath.language import say
from cardmath.room.hosted import Hosted
from cardmath.room.store import Shelf

PLACE = "room"  # the bookmark's notes on where the student is
POOL = "pool"  # the part for pasted rows, whose job the teacher's board does here
WRONG_TRIES_WHEN_STUCK = 2


@dataclass(frozen=True)
class Orders:
    """What the teacher has set for a student. Steps are numbered from 0."""

    name: str = ""
    last_open: int | None = None
    is_paused: bool = False
    call: int = 0  # how often the class has been brought to a step
    called_to: int = 0


class Standing(NamedTuple):
    """A copy of what the teacher may know, which is safe to read while the student works on."""

    work: Work
    step: int
    bot: dict[str, str | int]

    @property
    def is_stuck(self) -> bool:
        """Whether their latest problem of some exercise has beaten them twice or more."""
        latest = {problem.exercise: problem for problem in self.work.problems}.values()
        return any(len(p.wrong) >= WRONG_TRIES_WHEN_STUCK and not p.right for p in latest)


class Desk(Hosted, LessonActivity):
    IS_SLOW = True  # worked steps and pictures are made while drawing

    def __init__(self, topic: Topic, shelf: Shelf, orders: Orders, language: str) -> None:
        super().__init__(topic, shelf, language=language, hands_in=False)
        self.keep_on(shelf)
        self.orders = orders
        self.steps = _steps(self)
        self.catch_up()
        self.standing = self._standing()

    def catch_up(self) -> None:
        orders, place = self.orders, self._place
        before = self.progress.work.name, dict(place)
        if place.get("call", 0) != orders.call:
            place.update(call=orders.call, step=orders.called_to)
        self.progress.work.name = orders.name
        if before != (orders.name, place):
            self.changed()

    def admit(self, viewer: Viewer, message: Message) -> None:
        kind = message.get("type")
        if self.orders.is_paused and kind not in ("draft", "stop"):
            raise AnswerError(say("room.paused"))
        opened = [part.name for part in self.steps[: self._last_open + 1]]
        if kind != "stop" and message.get("part") not in opened:
            raise AnswerError(say("room.not_open"))

    def handle(self, viewer: Viewer, message: Message, now: float) -> None:
        if message.get("type") == "go":
            self._go(viewer, str(message["part"]))
            return
        values = {**Fields(message).record("values").data, "name": self.orders.name}
        super().handle(viewer, {**message, "values": values}, now)

    def _go(self, viewer: Viewer, name: str) -> None:
        screen = self._screen(viewer)
        screen.error = screen.notice = None
        self._place["step"] = [part.name for part in self.steps].index(name)
        self.changed()

    def draw(self, viewer: Viewer) -> Scene:
        steps: list[Scene] = [
            {"part": part.name, "title": part.title(), "is_open": number <= self._last_open}
            for number, part in enumerate(self.steps)
        ]
        shown = _without_name(self.steps[self._step].draw())
        return shown | {"steps": steps, "step": self._step, "has_predicted": self._has_predicted}

    def commit(self) -> None:
        super().commit()
        self.standing = self._standing()

    def _standing(self) -> Standing:
        bot = self.progress.bookmark.notes.get("bot", {})
        return Standing(deepcopy(self.progress.work), self._step, dict(bot))

    @property
    def _place(self) -> dict[str, str | int]:
        return self.progress.bookmark.notes.setdefault(PLACE, {})

    @property
    def _has_predicted(self) -> bool:
        return self.progress.work.prediction is not None

    @property
    def _last_open(self) -> int:
        """Nothing else opens before the student has predicted."""
        if not self._has_predicted:
            return 0
        last = self.orders.last_open
        return len(self.steps) - 1 if last is None else last

    @property
    def _step(self) -> int:
        return min(int(self._place.get("step", 0)), self._last_open)


def steps_of(topic: Topic) -> list[Part]:
    """A lesson's steps, with nobody's work in them."""
    return _steps(LessonActivity(topic, MemoryStore(), hands_in=False))


def _steps(lesson: LessonActivity) -> list[Part]:
    return [lesson.parts[name] for name in lesson.in_order() if name != POOL]


def _without_name(block: Scene) -> Scene:
    """The student gave their name at the door, so no form asks for it again."""
    inside = block.get("blocks")
    if not isinstance(inside, list):
        return block
    kept = [each for each in inside if not (each.get("is_field") and each["name"] == "name")]
    return block | {"blocks": [_without_name(each) for each in kept]}
