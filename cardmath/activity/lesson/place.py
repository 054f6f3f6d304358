"""Where a student is among a lesson's steps, and which of them they have done."""

from collections.abc import Callable, Collection, Sequence

from cardmath.activity.lesson.parts.base import Part
from cardmath.activity.lesson.parts.bots import BotBuilder
from cardmath.activity.lesson.parts.decisions import Choosing
from cardmath.activity.lesson.parts.ends import Start
from cardmath.activity.lesson.parts.explanations import Derivation
from cardmath.activity.lesson.parts.hand_in import HandIn
from cardmath.activity.lesson.parts.practice import Practice
from cardmath.activity.lesson.parts.running import TrialsPart
from cardmath.activity.lesson.parts.students import OffersStudents
from cardmath.activity.lesson.progress import Progress
from cardmath.activity.lesson.scenes import PlaceScene, Step, Steps
from cardmath.activity.messages import Press, bad_field
from cardmath.classroom.course.topic import Topic
from cardmath.errors import AnswerError
from cardmath.language import say

PLACE = "## place"  # what a page watches to draw the stepper. No part can have this name.


class Place(OffersStudents):
    """`parts` gives every part in the order of the steps."""

    name = "room"  # its notes were first stored when only a room had steps

    def __init__(self, progress: Progress, parts: Callable[[], Sequence[Part]], first: int) -> None:
        super().__init__(progress)
        self._parts, self._first = parts, first

    def steps(self) -> list[Part]:
        """A question with parts is one step."""
        return [part for part in self._parts() if part.box == part.name]

    def open_steps(self, allowed: Collection[int] | None = None) -> Collection[int]:
        """Nothing else opens before the student has predicted."""
        if self.progress.must_predict:
            return (0,)
        return range(len(self.steps())) if allowed is None else allowed

    def step(self, allowed: Collection[int] | None = None) -> int:
        """Where they went, or if that has been shut since, the open step before it."""
        return max((n for n in self.open_steps(allowed) if n <= self.noted("step")), default=0)

    def on_go(self, press: Press) -> None:
        name, leaving = press.text("to"), press.text("leaving")
        names = [step.name for step in self.steps()]
        if name not in names or leaving not in names:
            raise bad_field("part")
        if names.index(name) not in self.open_steps():
            raise AnswerError(say("steps.predict"))
        self.note(step=names.index(name), **{f"left {leaving}": 1})

    def has_left(self, step: Part) -> bool:
        return bool(self.noted(f"left {step.name}"))

    def is_done(self, step: Part) -> bool:
        """A step with nothing to answer is done once it has been left."""
        verdicts = (_is_finished(part) for part in self._parts() if part.box == step.name)
        tasks = [verdict for verdict in verdicts if verdict is not None]
        return all(tasks) if tasks else self.has_left(step)

    def stepper(self, allowed: Collection[int] | None = None) -> Steps:
        opened = self.open_steps(allowed)
        steps = [
            Step(part=s.name, title=s.title(), is_open=n in opened, is_done=self.is_done(s))
            for n, s in enumerate(self.steps())
        ]
        return {
            "steps": steps,
            "step": self.step(allowed),
            "first": self._first,
            "why_shut": say("steps.predict" if self.progress.must_predict else "steps.not_open"),
            "at_the_end": "" if allowed is None else say("steps.nothing_to_hand_in"),
        }

    def scene(self) -> PlaceScene:
        return {
            **self.stepper(),
            "kind": "place",
            "stamp": self.stamp(),
            "whose": self.progress.work.label,
            "students": self.choices(),
        }


def first_number(topic: Topic) -> int:
    """A quiz's instructions are step 0, so that each question is the step of its own number."""
    return 0 if topic.is_quiz else 1


def _is_finished(part: Part) -> bool | None:
    """None for a part with no task. In a quiz this never depends on whether an answer is right."""
    work = part.progress.work
    match part:
        case Practice() if part.problem.worth:
            return bool(part.problem.answer) and not part.gaps()
        case Practice():
            return any(each.is_closed for each in work.problems_of(part.name)) and not part.gaps()
        case Choosing() | TrialsPart():
            return not part.gaps()
        case Derivation():
            return part.noted("shown") > 0
        case BotBuilder():
            return any(test.games for test in part.progress.bookmark.bot_tests)
        case HandIn():
            return part.is_handed_in()
        case Start() if not work.name:
            return False
    return None
