"""One student's lesson in a room: a step at a time, as far as the teacher has opened it."""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from typing import NamedTuple

from cardmath.activity.lesson.activity import LessonActivity
from cardmath.activity.lesson.parts.base import Part
from cardmath.activity.lesson.parts.ends import FURTHER
from cardmath.activity.messages import Fields, Message, Scene, Viewer
from cardmath.activity.stores import MemoryStore
from cardmath.classroom.course.topic import EXIT, Topic
from cardmath.classroom.student_work import StudentWork
from cardmath.errors import AnswerError
from cardmath.language import say
from cardmath.room.hosted import Hosted
from cardmath.room.store import Shelf

PLACE = "room"  # the bookmark's notes on where the student is
POOL = "pool"  # the part for pasted rows, whose job the teacher's board does here
GIVE_THE_VALUE = ("picture", "derive", "decide", FURTHER)  # so a class starts with them shut
WRONG_TRIES_WHEN_STUCK = 2


@dataclass(frozen=True)
class Orders:
    """What the teacher has set for a student. Steps are numbered from 0."""

    name: str = ""
    open_steps: tuple[int, ...] = (0,)
    is_paused: bool = False
    call: int = 0  # how often the class has been brought to a step
    called_to: int = 0
    is_quiz_over: bool = False


class Standing(NamedTuple):
    """A copy of what the teacher may know, which is safe to read while the student works on."""

    work: StudentWork
    step: int
    bot: dict[str, str | int]

    def solved(self) -> set[str]:
        return {problem.exercise for problem in self.work.problems if problem.right}

    def stuck_on(self) -> list[str]:
        """The exercises that they have never solved, and have got wrong twice or more."""
        wrong, solved = Counter[str](), self.solved()
        for problem in self.work.problems:
            wrong[problem.exercise] += len(problem.wrong)
        return [
            name for name, n in wrong.items() if n >= WRONG_TRIES_WHEN_STUCK and name not in solved
        ]


class Desk(Hosted, LessonActivity):
    IS_SLOW = True  # worked steps and pictures are made while drawing

    def __init__(self, topic: Topic, shelf: Shelf, orders: Orders, language: str) -> None:
        super().__init__(topic, shelf, language=language, hands_in=False)
        self.keep_on(shelf)
        self.orders = self._obeyed = orders
        self.steps = _steps(self)
        self.catch_up()
        self.standing = self._standing()

    def catch_up(self) -> None:
        orders, place = self.orders, self._place
        work = self.progress.work
        before = work.name, dict(place)
        if orders != self._obeyed:
            self._obeyed = orders
            self.withdraw_refusals()
        if place.get("call", 0) != orders.call:
            place["call"] = orders.call
            if not self.progress.must_predict:  # a latecomer goes through the lesson from its start
                place["step"] = orders.called_to
        work.name = orders.name
        is_ending = orders.is_quiz_over and work.is_in_a_quiz
        if is_ending:
            work.end_quiz()
        if is_ending or before != (orders.name, place):
            self.changed()

    def admit(self, viewer: Viewer, message: Message) -> None:
        kind = message.get("type")
        if self.orders.is_paused and kind not in ("draft", "stop"):
            raise AnswerError(say("room.paused"))
        opened = [self.steps[number].name for number in self._open_steps]
        part = self.parts.get(str(message.get("part")))
        if kind != "stop" and not (part and part.box in opened):
            raise AnswerError(say("room.not_open"))

    def handle(self, viewer: Viewer, message: Message, now: float) -> None:
        if message.get("type") == "go":
            self._go(viewer, self.parts[str(message["part"])].box)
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
            {"part": part.name, "title": part.title(), "is_open": number in self._open_steps}
            for number, part in enumerate(self.steps)
        ]
        place: Scene = {"steps": steps, "step": self._step, "first": first_number(self.topic)}
        shown = _without_name(self.draw_box(self.steps[self._step].name, viewer))
        return shown | place | {"may_go_on": not self.progress.must_predict}

    def hand_over(self) -> bool:
        self.standing = self._standing()
        return super().hand_over()

    def _standing(self) -> Standing:
        bot = self.progress.bookmark.notes.get("bot", {})
        return Standing(deepcopy(self.progress.work), self._step, dict(bot))

    @property
    def _place(self) -> dict[str, str | int]:
        return self.progress.bookmark.notes.setdefault(PLACE, {})

    @property
    def _open_steps(self) -> tuple[int, ...]:
        """Nothing else opens before the student has predicted."""
        return (0,) if self.progress.must_predict else self.orders.open_steps

    @property
    def _step(self) -> int:
        """Where they went, or if that has been shut since, the open step before it."""
        went = self._place.get("step")
        return max((n for n in self._open_steps if isinstance(went, int) and n <= went), default=0)


def steps_of(topic: Topic) -> list[Part]:
    """A lesson's steps, with nobody's work in them."""
    return _steps(LessonActivity(topic, MemoryStore(), hands_in=False))


def first_number(topic: Topic) -> int:
    """A quiz's instructions are step 0, so that each question is the step of its own number."""
    return 0 if topic.is_quiz else 1


def _steps(lesson: LessonActivity) -> list[Part]:
    """The bots come after the exam questions, since a stored class knows its steps by number."""
    names = [name for name in lesson.in_order() if name != POOL]
    if "bot" in names:
        names.sort(key=lambda name: name in ("bot", EXIT, "decide", FURTHER))
    return [lesson.parts[name] for name in names]


def _without_name(block: Scene) -> Scene:
    """The student gave their name at the door, so no form asks for it again."""
    inside = block.get("blocks")
    if not isinstance(inside, list):
        return block
    kept = [each for each in inside if not (each.get("is_field") and each["name"] == "name")]
    return block | {"blocks": [_without_name(each) for each in kept]}
