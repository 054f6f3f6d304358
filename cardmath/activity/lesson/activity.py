"""A lesson, or a teacher's own set of exercises, as one student works through it.

lesson = LessonActivity(topic, store)
lesson.scene("page")             # every part, under "parts"
lesson.watch("cell", "predict")  # this viewer is shown one part, as in a notebook's cell
lesson.handle("page", {"type": "step", "part": "derive"}, now)
"""

from collections.abc import Callable
from fractions import Fraction

from cardmath.activity.base import Activity, Job
from cardmath.activity.lesson.parts.base import JobWithReply, Part
from cardmath.activity.lesson.parts.bots import BotBuilder
from cardmath.activity.lesson.parts.class_board import ClassBoard
from cardmath.activity.lesson.parts.decisions import Decision, Prediction
from cardmath.activity.lesson.parts.draw_trials import DrawTrials
from cardmath.activity.lesson.parts.ends import FURTHER, LAST_WORDS, PROSE_OF, ClosingText, Start
from cardmath.activity.lesson.parts.explanations import Derivation, MovingPicture
from cardmath.activity.lesson.parts.hand_in import HandIn
from cardmath.activity.lesson.parts.practice import Practice
from cardmath.activity.lesson.parts.questions import parts_of
from cardmath.activity.lesson.parts.trials import Trials
from cardmath.activity.lesson.place import PLACE, Place, first_number
from cardmath.activity.lesson.progress import Progress
from cardmath.activity.lesson.roster import Roster
from cardmath.activity.lesson.scenes import BoxScene, PlaceScene
from cardmath.activity.lesson.shared_progress import SharedProgress
from cardmath.activity.messages import Message, Press, Viewer, bad_field
from cardmath.activity.stores import Store
from cardmath.classroom.course.draws import Draws
from cardmath.classroom.course.experiment import CardExperiment
from cardmath.classroom.course.topic import EXIT, Topic
from cardmath.classroom.exercises import Maker
from cardmath.errors import CardmathError
from cardmath.language import say, speaking

MOST_JOBS = 10
AT_THE_END = {"hand_in": 1, FURTHER: 2}  # after all the other parts, in this order


class WorkbookActivity(Activity):
    """Give each student in a room a store of their own, and `hands_in=False`.

    The file that is handed in holds the student's seed, which a room must keep to itself.
    Lessons whose stores differ follow one change of student if they are given the same `common`.
    Each of those stores then needs a `folder` of its own, such as "lessons/en".
    """

    ONLY_LOOKS = SENT_BY_THE_PAGE = frozenset({"catch_up"})
    topic: Topic | None = None

    def __init__(
        self,
        lesson: str | Topic,
        store: Store,
        *,
        seed: int | None = None,
        language: str | None = None,
        hands_in: bool = True,
        common: Store | None = None,
        folder: str = "",
    ) -> None:
        super().__init__(language)
        with speaking(self.language):
            self.progress = (
                SharedProgress(store, lesson, seed, Roster(common or store, folder))
                if hands_in
                else Progress(store, lesson, seed)
            )
        first = 1 if isinstance(lesson, str) else first_number(lesson)
        self.place = Place(self.progress, self._on_the_page, first)
        self.parts: dict[str, Part] = {}
        self._watching: dict[Viewer, str] = {}
        self._without_prose: set[Viewer] = set()
        self._pressed: dict[Viewer, str] = {}
        if hands_in:
            self._add(HandIn(self.progress, self._on_the_page))
        self.take_seed(seed)

    def take_seed(self, seed: int | None) -> None:
        """With a seed, that seed's work is the one on show. Without, whatever is there stays."""
        if seed is not None:
            with speaking(self.language):
                before = self.progress.work.seed
                self.progress.take_seed(seed)
                if self.progress.work.seed != before:
                    self.withdraw_refusals()
                    self.changed()

    def add_exercise(self, idea: str, make: Maker) -> str:
        """Add one of a teacher's own, and give the name of its part."""
        self.progress.assign({idea: Fraction(0)})
        practice = Practice(self.progress, f"exercise {idea}", idea, make)
        practice.exercise()  # a faulty maker is refused now, and not in front of a student
        self._add(practice)
        return practice.name

    def in_order(self) -> list[str]:
        """The names of the boxes that a page shows. A question with parts is one box."""
        return [step.name for step in self.place.steps()]

    def watch(self, viewer: Viewer, part: str, with_prose: bool = False) -> None:
        """The course's own notebooks have each part's prose in the cell above it."""
        self._watching[viewer] = part if part == PLACE else self.parts[part].name
        if self.topic and self.topic.number and not with_prose:
            self._without_prose.add(viewer)

    def draw(self, viewer: Viewer) -> BoxScene | PlaceScene:
        if self._watching.get(viewer) == PLACE:
            return self.place.scene()
        if viewer in self._watching:
            return self.draw_box(self._watching[viewer], viewer)
        parts = [part.draw() for part in self._on_the_page()]
        return {"kind": "lesson", "parts": parts, "pressed": self._pressed.get(viewer)}

    def draw_box(self, name: str, viewer: Viewer) -> BoxScene:
        inside = (part for part in self.parts.values() if name in (part.name, part.box))
        first, *others = (part.draw(viewer not in self._without_prose) for part in inside)
        if not others or self.parts[name].is_locked():
            return first
        parts, title, pressed = [first, *others], first["title"], self._pressed.get(viewer)
        return {"kind": "lesson", "parts": parts, "pressed": pressed, "part": name, "title": title}

    def handle(self, viewer: Viewer, message: Message, now: float) -> None:
        if message.get("type") == "draft" and not message.get("edited"):
            message = {"type": "catch_up"}
        elif message.get("type") != "stop":
            message = {**message, "type": "part", "press": message.get("type")}
        super().handle(viewer, message, now)

    def on_catch_up(self, _press: Press) -> None:
        """It saves nothing, since another tab may have written what has not arrived here yet."""
        self.progress.catch_up()

    def on_part(self, press: Press) -> None:
        name = press.text("part", self._watching.get(press.viewer))
        part = self.place if name == PLACE else self.parts.get(name)
        if part is None:
            raise bad_field("part")
        self._pressed[press.viewer] = part.name
        kind, stamp = press.text("press"), press.text("stamp", part.stamp())
        handler: Callable[[Press], JobWithReply | None] | None = getattr(part, f"on_{kind}", None)
        if handler is None:
            raise bad_field("type")
        self.progress.catch_up()
        if stamp != part.stamp():
            if kind != "draft" or press.items("edited"):
                self.tell(press.viewer, say("activity.moved_on"))
            return
        if part.is_locked() and kind != "draft":
            raise CardmathError(say("lesson.locked"))
        if not part.takes(kind):
            raise CardmathError(say("marking.not_now"))
        if part.keep_drafts(press):
            self.changed()  # they are kept even if the press is refused
        try:
            job = handler(press)
        except ConnectionError as error:
            raise CardmathError(str(error)) from None
        self.withdraw_refusals()  # in a notebook, a press in one part may cure another part's
        if job:
            self._queue(press.viewer, f"{part.name} {self.version}", job)

    def save(self) -> None:
        self.progress.save()

    def _add(self, *parts: Part) -> None:
        self.parts |= {part.name: part for part in parts}

    def _on_the_page(self) -> list[Part]:
        return sorted(self.parts.values(), key=lambda part: AT_THE_END.get(part.name, 0))

    def _queue(self, viewer: Viewer, name: str, job: JobWithReply) -> None:
        if len(self._screen(viewer).jobs) >= MOST_JOBS:
            raise CardmathError(say("lesson.busy"))
        self.start(viewer, name, self._saved_as_it_goes(viewer, job, self.progress.work.seed))

    def _saved_as_it_goes(self, viewer: Viewer, job: JobWithReply, seed: int) -> Job:
        last = 0.0
        while True:
            done = None
            self.progress.catch_up()
            if self.progress.work.seed != seed:
                return
            try:
                done = next(job)
            except StopIteration as end:
                if end.value:
                    self.tell(viewer, end.value)
                return
            finally:
                if done != last:  # a slice that yields the same share has changed nothing
                    self.changed()
            last = done
            yield done


class LessonActivity(WorkbookActivity):
    """If the lesson has a prediction, every other part stays shut until the student has made it."""

    topic: Topic

    def __init__(
        self,
        topic: Topic,
        store: Store,
        *,
        seed: int | None = None,
        language: str | None = None,
        hands_in: bool = True,
        common: Store | None = None,
        folder: str = "",
    ) -> None:
        speech = language or topic.language
        super().__init__(
            topic,
            store,
            seed=seed,
            language=speech,
            hands_in=hands_in,
            common=common,
            folder=folder,
        )
        self.topic, progress = topic, self.progress
        self._add((Prediction if topic.has_prediction else Start)(progress, topic, hands_in))
        if topic.has_experiment:
            explanations = (ClassBoard, MovingPicture, Derivation)
            self._add(self._trials(), *(kind(progress, topic) for kind in explanations))
        bot = BotBuilder(progress, topic)
        with speaking(self.language):
            for name in topic.questions:
                if name == EXIT or topic.is_exam_style(name):
                    self._add(bot)
                self._add(*parts_of(name, progress, topic))
            self._add(bot)  # it keeps its place, if it has one already
            if topic.has_prediction:
                self._add(Decision(progress, topic))
            for name in (FURTHER,) if topic.has_prediction else (LAST_WORDS, FURTHER):
                if topic.opening(PROSE_OF[name]):
                    self._add(ClosingText(progress, topic, name))

    def _trials(self) -> Part:
        experiment = self.topic.experiment
        if isinstance(experiment, CardExperiment):
            return Trials(self.progress, self.topic, experiment)
        assert isinstance(experiment, Draws)
        return DrawTrials(self.progress, self.topic, experiment)

    def _on_the_page(self) -> list[Part]:
        """A notebook may add the bots to any lesson, but a page shows them only in their own."""
        parts = super()._on_the_page()
        return [p for p in parts if self.topic.builds_bots or not isinstance(p, BotBuilder)]
