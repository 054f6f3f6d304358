"""A class from one lesson to the next. It keeps its code, its students and all their work."""

from copy import deepcopy
from functools import partial

from cardmath.activity import forms
from cardmath.activity.base import Job
from cardmath.activity.folders import file_name
from cardmath.activity.messages import Message, Press, Viewer, bad_field
from cardmath.activity.results.uploaded_lesson import UploadedLesson, uploaded_lesson
from cardmath.classroom.course import TOPICS, topic_from, topic_of
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.results.units import out_of, score_of
from cardmath.errors import SettingError
from cardmath.language import say
from cardmath.room import contest, damage, exports, lesson_files, limits
from cardmath.room.console_scenes import ClassConsole
from cardmath.room.group import TEACHER
from cardmath.room.hosted import result_apart
from cardmath.room.record import LESSON, GivenLesson, short_name
from cardmath.room.roll_call import RollCall
from cardmath.room.unit_scenes import LessonRow, UnitScene

JOB = "lesson"


class Unit(RollCall):
    def admit(self, viewer: Viewer, message: Message) -> None:
        """A press that was made in one lesson, such as ending a quiz, must not act on another."""
        super().admit(viewer, message)
        shelf = self.record.lesson_shelf()
        if viewer == TEACHER and message.get("shelf", shelf) != shelf:
            raise SettingError(say("activity.moved_on"))

    def on_name(self, press: Press) -> None:
        self.record.name = press.text("name").strip() and short_name(press.text("name"))

    def on_teach(self, press: Press) -> None:
        """A lesson of the course. If the class has had it, the class goes back to it."""
        number = press.whole("lesson", 1, len(TOPICS))
        self.stop(TEACHER, JOB)
        had = next((each for each in self.record.lessons() if each.lesson == number), None)
        self._turn_to(had or self._new(number, topic_of(number)), topic_of(number))
        self.record.is_ended = False

    def on_upload(self, press: Press) -> None:
        self.start(TEACHER, JOB, self._reading(uploaded_lesson(press)), goes_first=True)

    def on_start_quiz(self, _press: Press) -> None:
        if not self._is_quiz_waiting():
            raise SettingError(say("activity.moved_on"))
        self._open_quiz()
        self.record.is_ended, self.record.day = False, self._today()[:10]

    def on_go_back(self, press: Press) -> None:
        """A class that is ended or paused stays so, which lets the teacher only look."""
        self.start(TEACHER, JOB, self._going_back(self._other(press)), goes_first=True)

    def on_delete_lesson(self, press: Press) -> None:
        given, store = self._other(press), self._store
        self.stop(TEACHER, JOB)
        self.record.others.remove(given)
        self.keep()
        self.hand_over()
        shelf = self.record.lesson_shelf(given)
        store.discard(f"{shelf}/students")
        copies = (key for key in store.shelf(shelf).contents if key.startswith(LESSON[:-3]))
        damage.erase(store, [(shelf, key) for key in copies])

    def on_report(self, press: Press) -> None:
        super().on_report(press)  # which checks the press. A unit's job then replaces its job.
        if press.flag("is_of_unit"):
            job = self._reporting_on_unit(press.text("suffix", ".xlsx"))
            self.start(TEACHER, "report", job, goes_first=True)

    def _other(self, press: Press) -> GivenLesson:
        for given in self.record.others:
            if given.serial == press.data.get("serial"):
                return given
        raise bad_field("serial")

    def _new(self, lesson: int | str, topic: Topic) -> GivenLesson:
        if len(self.record.lessons()) >= limits.MOST_LESSONS:
            raise SettingError(say("unit.too_many", most=limits.MOST_LESSONS))
        given = lesson_files.begun(lesson, topic, self.record.last_serial + 1, self._today())
        lesson_files.keep(self._store, self.record, given, topic)
        return given

    def _reading(self, file: UploadedLesson) -> Job:
        topic = yield from result_apart(partial(topic_from, *file), self._workers)
        self._turn_to(self._new(file.name, topic), topic)
        if not topic.total_marks:  # a quiz may be for tomorrow
            self.record.is_ended = False
        self.changed()

    def _going_back(self, given: GivenLesson) -> Job:
        read = partial(lesson_files.kept, self._store, self.record, given)
        self._turn_to(given, (yield from result_apart(read, self._workers)))
        self.changed()

    def _turn_to(self, given: GivenLesson, topic: Topic) -> None:
        record = self.record
        if given is record:
            return
        self.stop(TEACHER, contest.JOB)
        self.stop(TEACHER, "report")
        self.clear_tables()
        record.scores = self._scores()
        for member in record.members:
            member.has_hand_up = False
            # Whoever is not here now may not be the next to sit at that computer.
            member.seen = self._today()[:10] if self.is_here(member) else ""
        record.turn_to(given)
        self._take_up(record, topic)
        if record.showing not in self._boards():
            record.showing = "invite"

    def _reporting_on_unit(self, suffix: str) -> Job:
        record, real = deepcopy(self.record), self.real_counts()
        write = partial(exports.unit_report, record, real, self._store, self.damaged(), suffix)
        content = yield from result_apart(write, self._workers)
        name = f"{file_name(record.name or record.code)}-{self._today()[:10]}{suffix}"
        self._file = forms.download(name, name, content, self.version)

    # Scenes

    def _teacher_scene(self) -> ClassConsole:
        return {**super()._teacher_scene(), "unit": self._unit_scene()}

    def _scores(self) -> dict[str, str]:
        has_marks, most = bool(self.topic.total_marks), out_of(self.topic)
        scores = {who: score_of(d.standing.work, has_marks) for who, d in self.desks.items()}
        return {who: f"{score}/{most}" for who, score in scores.items() if score is not None}

    def _unit_scene(self) -> UnitScene:
        record, lessons = self.record, self.record.lessons()
        scores = [self._scores() if each is record else each.scores for each in lessons]
        rows: list[LessonRow] = [
            {
                "serial": given.serial,
                "title": given.shown_title(),
                "label": str(given.lesson) if isinstance(given.lesson, int) else given.title,
                "day": given.day or record.opened[:10],
                "took_part": say("unit.took_part", count=len(own), all=len(record.members)),
                "is_current": given is record,
            }
            for given, own in zip(lessons, scores, strict=True)
        ]
        had = [each.lesson for each in lessons if isinstance(each.lesson, int)]
        return {
            "name": record.name,
            "lessons": rows,
            "students": [
                (record.shown_name(member.id), [own.get(member.id, "") for own in scores])
                for member in record.members
            ],
            "next_lesson": min(max(had, default=0) + 1, len(TOPICS)),
            "has_tables": bool(self.tables),
            "claims": self._open_claims(),
        }
