"""One student's lesson in a room: a step at a time, as far as the teacher has opened it."""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from typing import NamedTuple

from cardmath.activity.forms import Block
from cardmath.activity.lesson.activity import LessonActivity
from cardmath.activity.lesson.parts.base import Part
from cardmath.activity.lesson.parts.ends import FURTHER
from cardmath.activity.lesson.place import PLACE
from cardmath.activity.messages import Fields, Message, Viewer
from cardmath.activity.stores import MemoryStore
from cardmath.classroom.course.topic import EXIT, Topic
from cardmath.classroom.student_work import StudentWork
from cardmath.errors import AnswerError
from cardmath.language import say
from cardmath.room.desk_scenes import DeskScene, DrillStep, FormStep, QuestionStep
from cardmath.room.hosted import Hosted
from cardmath.room.store import Shelf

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
    begun: frozenset[str] = frozenset()  # the steps that they have opened
    done: tuple[bool, ...] = ()  # for each step. In a quiz it means answered, and not right.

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
        self.steps = self.place.steps()
        self.catch_up()
        self.standing = self._standing()

    def catch_up(self) -> None:
        orders, place = self.orders, self.progress.bookmark.notes.setdefault(self.place.name, {})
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
        if message.get("shelf", self.shelf.name) != self.shelf.name:  # from an earlier lesson
            raise AnswerError(say("activity.moved_on"))
        kind = message.get("type")
        if self.orders.is_paused and kind not in ("draft", "stop"):
            raise AnswerError(say("room.paused"))
        opened = [self.steps[n].name for n in self.place.open_steps(self.orders.open_steps)]
        part = self.parts.get(str(message.get("part")))
        if kind != "stop" and not (part and part.box in opened):
            raise AnswerError(say("room.not_open"))

    def handle(self, viewer: Viewer, message: Message, now: float) -> None:
        if message.get("type") == "go":
            to, leaving = self.parts[str(message["part"])].box, self.steps[self._step].name
            message = {"type": "go", "part": PLACE, "to": to, "leaving": leaving}
        values = {**Fields(message).record("values").data, "name": self.orders.name}
        super().handle(viewer, {**message, "values": values}, now)

    def draw(self, viewer: Viewer) -> DeskScene:
        steps = self.place.stepper(self.orders.open_steps)
        box = self.draw_box(self.steps[steps["step"]].name, viewer)
        if box["kind"] == "form":
            return FormStep(**box, **steps) | {"blocks": _without_name(box["blocks"])}
        return DrillStep(**box, **steps) if box["kind"] == "drill" else QuestionStep(**box, **steps)

    def hand_over(self) -> bool:
        self.standing = self._standing()
        return super().hand_over()

    def _standing(self) -> Standing:
        notes, here = self.progress.bookmark.notes, self.steps[self._step]
        begun = (s for s in self.steps if s is here or notes.get(s.name) or self.place.has_left(s))
        return Standing(
            deepcopy(self.progress.work),
            self._step,
            dict(notes.get("bot", {})),
            frozenset(step.name for step in begun),
            tuple(map(self.place.is_done, self.steps)),
        )

    def _on_the_page(self) -> list[Part]:
        return _in_a_room(super()._on_the_page())

    @property
    def _step(self) -> int:
        return self.place.step(self.orders.open_steps)


def steps_of(topic: Topic) -> list[Part]:
    """A lesson's steps, with nobody's work in them."""
    return _in_a_room(LessonActivity(topic, MemoryStore(), hands_in=False).place.steps())


def _in_a_room(parts: list[Part]) -> list[Part]:
    """The bots come after the exam questions, since a stored class knows its steps by number."""
    kept = [part for part in parts if part.name != POOL]
    if any(part.name == "bot" for part in kept):
        kept.sort(key=lambda part: part.box in ("bot", EXIT, "decide", FURTHER))
    return kept


def _without_name(blocks: list[Block]) -> list[Block]:
    """The student gave their name at the door, so no form asks for it again."""
    kept = (each for each in blocks if not (each["kind"] == "line" and each["name"] == "name"))
    return [
        each | {"blocks": _without_name(each["blocks"])} if each["kind"] == "row" else each
        for each in kept
    ]
