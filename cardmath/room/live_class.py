"""A class at a lesson: what the teacher can do, and what each student is let to see."""

from collections import Counter
from collections.abc import Collection, Mapping
from concurrent.futures import Executor
from functools import partial
from random import SystemRandom
from typing import get_args

from cardmath.activity import forms
from cardmath.activity.base import Job
from cardmath.activity.folders import file_name
from cardmath.activity.form_scenes import Download
from cardmath.activity.lesson.parts.marked import out_of
from cardmath.activity.lesson.parts.practice import seed_of
from cardmath.activity.lesson.place import first_number
from cardmath.activity.messages import Message, Press, Viewer, bad_field
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.student_work import LONGEST_REASON
from cardmath.classroom.table_export import as_cell
from cardmath.errors import SettingError
from cardmath.language import say
from cardmath.present import numerals
from cardmath.room import exports, grid, limits
from cardmath.room.board_scenes import Board, View
from cardmath.room.console_scenes import Cell, ClassConsole, GridRow, Step
from cardmath.room.contest import Contest
from cardmath.room.desk import GIVE_THE_VALUE, Desk, Orders, Standing, steps_of
from cardmath.room.group import STAFF, TEACHER
from cardmath.room.group_scenes import Student
from cardmath.room.hosted import Hosted, Stream, result_apart
from cardmath.room.lesson_files import quiz_steps
from cardmath.room.overview import EXACT, QUESTION, Overview, boards_for, took_part
from cardmath.room.preview import PreviewDesk
from cardmath.room.problems import exercise_at
from cardmath.room.record import Member, Record, Spotlight
from cardmath.room.spotlight import first_tries, seed_after
from cardmath.room.store import RoomStore, Shelf

MOST_QUOTED = 9
TRAIL_GROWTH = 1.02  # from one point of the pooled estimate's trail to the next


class LiveClass(Contest):
    MOST_MEMBERS = limits.MOST_STUDENTS
    MEMBERS_MAY = frozenset({"hand"})

    def __init__(
        self, record: Record, topic: Topic, store: RoomStore, workers: Executor, now: float
    ) -> None:
        self._take_up(record, topic)
        super().__init__(record, store, workers, now)

    def _take_up(self, record: Record, topic: Topic) -> None:
        self.topic, self.steps, self.pictures = topic, steps_of(topic), topic.pictures
        self.desks: dict[str, Desk] = {}
        self._file: Download | None = None
        self._grid = grid.Grid(topic, [part.name for part in self.steps])
        self._quiz_steps = quiz_steps(topic)
        record.spotlight.is_revealed = False  # whoever is there now may not have answered yet
        self._cell: tuple[str, int] | None = None  # the student and the step that are open
        self._preview: PreviewDesk | None = None

    def title(self) -> str:
        return self.topic.title

    def streams(self, viewer: Viewer) -> dict[str, Stream]:
        streams = super().streams(viewer)
        if viewer == TEACHER and self._preview:
            streams["lesson"] = Stream(self._preview, TEACHER)
        return streams

    def activities(self) -> list[Hosted]:
        return [*super().activities(), *self.desks.values(), *filter(None, [self._preview])]

    def audience(self, viewer: Viewer, message: Message) -> list[Viewer]:
        """Nothing that a student presses shows on another student's page."""
        if viewer != TEACHER:
            return [viewer]
        if message.get("type") == "show" and self.record.tournaments:
            return []  # the students see the podium while the board does
        return [*STAFF] if message.get("type") in ("look", "show", "spotlight") else []

    def pass_on(self) -> None:
        super().pass_on()
        record, before, self.desks = self.record, self.desks, {}
        pace = self._open_steps(), record.is_paused, record.call, record.called_to
        for member in record.members:
            orders = Orders(member.name, *pace, record.is_quiz_over)
            desk = before.get(member.id) or self._open_desk(member, orders)
            if desk.orders != orders:
                desk.orders, desk.is_stale = orders, True
            self.desks[member.id] = desk

    def take_stock(self) -> None:
        overview = self.overview()
        trail, (score, trials) = overview.trail, overview.totals()
        while trail and trail[-1][1] > trials:  # a student has been removed
            trail.pop()
        if trials > (TRAIL_GROWTH * trail[-1][1] if trail else 0):
            trail.append((as_cell(score), trials))
            self.keep()

    def overview(self) -> Overview:
        standings = {student: desk.standing for student, desk in self.desks.items()}
        works = {student: standing.work for student, standing in self._attending().items()}
        return Overview(self.record, self.topic, standings, works, self.real_counts())

    def _attending(self) -> dict[str, Standing]:
        """Those who are here or have work. No count on any screen includes the others."""
        here = {member.id for member in self.record.members if self.is_here(member)}
        every = ((student, desk.standing) for student, desk in self.desks.items())
        return {who: own for who, own in every if who in here or own.bot or took_part(own.work)}

    def _open_steps(self) -> tuple[int, ...]:
        last, held_back = self.record.last_open, self.record.held_back
        reached = self.steps[: None if last is None else last + 1]
        return tuple(n for n, part in enumerate(reached) if not (n and part.name in held_back))

    def _let_through(self, names: Collection[str]) -> None:
        self.record.held_back = [name for name in self.record.held_back if name not in names]

    def _is_quiz_waiting(self) -> bool:
        return bool(self._quiz_steps) and {*self._quiz_steps} <= {*self.record.held_back}

    def _open_quiz(self) -> None:
        record = self.record
        record.is_paused = False
        self._let_through(self._quiz_steps)
        last = max(n for n, part in enumerate(self.steps) if part.name in self._quiz_steps)
        if record.last_open is not None:
            record.last_open = max(record.last_open, last)

    # Presses

    def on_hand(self, press: Press) -> None:
        """A student raises or lowers their own. The teacher may lower anyone's."""
        member = self.record.at_device(press.viewer) or self.record.member(press.text("student"))
        member.has_hand_up = press.flag("on")

    def on_pause(self, press: Press) -> None:
        self.record.is_paused = press.flag("on")

    def on_open_to(self, press: Press) -> None:
        last = len(self.steps) - 1
        step = press.whole("step", 0, last)
        self.record.last_open = None if step == last else step
        self._let_through([part.name for part in self.steps[: step + 1]])

    def on_gather(self, press: Press) -> None:
        """Bring everyone to a step, and open the lesson at least that far."""
        record, step = self.record, press.whole("step", 0, len(self.steps) - 1)
        record.call, record.called_to = record.call + 1, step
        self._let_through([self.steps[step].name])
        if record.last_open is not None:
            record.last_open = max(record.last_open, step)

    def on_end_quiz(self, _press: Press) -> None:
        """For good, since every student is then shown the answers."""
        if not self.topic.total_marks:
            raise bad_field("type")
        self.record.is_quiz_over, self.record.showing = True, "questions"
        self._open_quiz()

    def on_reveal(self, press: Press) -> None:
        if not self.topic.has_experiment:
            raise bad_field("type")
        self.record.revealed, self.record.showing = press.whole("stage", 0, EXACT), "results"
        if self.record.revealed == EXACT:
            self._let_through(GIVE_THE_VALUE)

    def on_look(self, press: Press) -> None:
        """Open a student's cell, or with no student a step's preview. With no step, close both."""
        step = press.whole("step", 0, len(self.steps) - 1) if "step" in press else None
        student = self.record.member(press.text("student")).id if "student" in press else None
        self._cell = (student, step) if student and step is not None else None
        self._preview = None
        if step is not None and not student:
            unsaved = Shelf(self._store, self.record.lesson_shelf(), {})
            self._preview = PreviewDesk(self.topic, step, unsaved, self.language)

    def on_show(self, press: Press) -> None:
        """A question or a mistake may come with the `student` whose problem is to be shown."""
        student = self.record.member(press.text("student")).id if "student" in press else ""
        mistake = press.text("exercise", ""), press.text("mistake", "")
        spotlight = Spotlight(mistake=mistake, student=student)
        kind, _, name = press.text("what").partition(" ")
        if f"{kind} " == QUESTION and name in self.topic.exercises:
            spotlight.seed = self._next_seed(name, None)
            if student:
                work = self.desks[student].standing.work
                number = press.whole("number", 0, len(work.problems))
                spotlight.seed = seed_of(work, self.topic.question_of(name), number)
        super().on_show(press)
        self.record.spotlight = spotlight

    def on_spotlight(self, press: Press) -> None:
        """Change how the question on the board is shown. `exercise` says which one was meant."""
        name, spotlight = press.text("exercise"), self.record.spotlight
        if self.record.showing != QUESTION + name:
            raise SettingError(say("activity.moved_on"))
        if "view" in press:
            views: dict[str, View] = {view: view for view in get_args(View)}
            if press.text("view") not in views:
                raise bad_field("view")
            spotlight.view = views[press.text("view")]
        elif "on" in press:
            if self.overview().is_sealed(name):
                raise SettingError(say("room.question.sealed"))
            spotlight.is_revealed = press.flag("on")
        else:
            spotlight.seed, spotlight.is_revealed = self._next_seed(name, spotlight.seed), False

    def _next_seed(self, name: str, seed: int | None) -> int:
        tries = first_tries(self.topic, name, self.overview().works.values(), None)
        return seed_after(tries, None if seed is None else exercise_at(self.topic, name, seed))

    def on_quote(self, press: Press) -> None:
        """Put a reason on the board as the teacher read it, so that nobody can type onto it."""
        record, student = self.record, self.record.member(press.text("student")).id
        exercise = press.text("exercise")
        if exercise not in self.topic.exercises:
            raise bad_field("exercise")
        quoted = [each for each in record.quoted if each[:2] != (student, exercise)]
        if press.flag("on"):
            quoted.append((student, exercise, press.text("text")[:LONGEST_REASON]))
            record.showing = "reasons"
        record.quoted = quoted[-MOST_QUOTED:]

    def on_seat(self, press: Press) -> None:
        """Seat, at random, those who are here and have no table yet."""
        here = (member for member in self.record.members if self.is_here(member))
        people = [member.id for member in here if not self.table_of(member)]
        SystemRandom().shuffle(people)
        self._seat(people, press)

    def on_report(self, press: Press) -> None:
        suffix = press.text("suffix", ".xlsx")
        if suffix not in (".xlsx", ".csv"):
            raise bad_field("suffix")
        if not self.desks:
            raise SettingError(say("room.nothing_to_report"))
        self._file = None
        self.start(TEACHER, "report", self._reporting(suffix), goes_first=True)

    def on_downloaded(self, _press: Press) -> None:
        self._file = None

    def _reporting(self, suffix: str) -> Job:
        write = partial(exports.report, self.overview().copy(), self.damaged(), suffix)
        content = yield from result_apart(write, self._workers)
        name = f"{file_name(self.topic.title)}-{self.record.day or self.record.opened[:10]}{suffix}"
        self._file = forms.download(name, name, content, self.version)

    # Scenes

    def _own_streams(self, member: Member) -> dict[str, Stream]:
        if table := self.table_of(member):
            return {"table": Stream(table, member.id)}
        return {"lesson": Stream(self.desks[member.id], member.id)}

    def _member_scene(self, member: Member) -> Mapping[str, object]:
        work = self.desks[member.id].standing.work
        student: Student = {
            "kind": "student",
            "name": member.name,
            "tournament": self.own_place(member),
            "is_paused": self.record.is_paused,
            "has_hand_up": member.has_hand_up,
            "result": out_of(*work.marks(), "marking.total")
            if self.record.is_quiz_over and took_part(work)
            else None,
        }
        return student

    def _board(self) -> Board:
        if self.record.showing == "tournament":
            return self.tournament_board()
        return self.overview().board() or super()._board()

    def _teacher_scene(self) -> ClassConsole:
        record, topic, overview = self.record, self.topic, self.overview()
        steps, worth = self._pace(), topic.total_marks
        return {
            **super()._teacher_scene(),
            "grid": {member.id: self._grid_row(member, steps) for member in record.members},
            "steps": steps,
            "first": first_number(topic),
            "cell": self._open_cell(),
            "boards": boards_for(topic),
            "revealed": record.revealed,
            "has_prediction": topic.has_prediction,
            "worth": numerals.decimal(worth) if worth else None,
            "is_quiz_waiting": self._is_quiz_waiting(),
            "is_quiz_over": record.is_quiz_over,
            "doubts": topic.doubts,
            "mistakes": overview.mistakes(),
            "reasons": overview.reasons(),
            "file": self._file,
        }

    def _pace(self) -> list[Step]:
        here = Counter(standing.step for standing in self._attending().values())
        topic, open_steps, questions = self.topic, self._open_steps(), self.topic.questions
        return [
            {
                "title": part.title(),
                "short_title": topic.idea_of(part.name)
                if part.name in topic.practice
                else part.title(),
                "students": here[number],
                "is_open": number in open_steps,
                "gives_value": part.name in GIVE_THE_VALUE and topic.has_experiment,
                "exercises": [
                    {"name": name, "label": topic.label_of(name)}
                    for name in questions.get(part.name, ())
                ],
            }
            for number, part in enumerate(self.steps)
        ]

    def _grid_row(self, member: Member, steps: list[Step]) -> GridRow:
        desk = self.desks[member.id]
        standing = desk.standing
        work, marks = standing.work, self._grid.marks(standing)
        # A student who has gone on to another question is not waiting for help with this one.
        watched = [standing.step] if steps[standing.step]["exercises"] else range(len(steps))
        stuck_on = [steps[step]["title"] for step in watched if marks[step] == "stuck"]
        is_damaged = bool(self._store.unread(desk.shelf.name))
        has_trials = self.topic.has_experiment and (work.trials or not is_damaged)
        earned = self._grid.earned(work)
        return {
            "step": None if self.table_of(member) else standing.step,
            "marks": marks,
            "earned": earned,
            "total": numerals.decimal(work.marks()[0]) if earned and took_part(work) else "",
            "trials": say("room.trials", count=work.trials) if has_trials else None,
            "stuck_on": stuck_on[-1] if stuck_on else None,
            "has_hand_up": member.has_hand_up,
            "is_damaged": is_damaged,
        }

    def _open_cell(self) -> Cell | None:
        if self._cell is None or self._cell[0] not in self.desks:
            return None
        student, step = self._cell
        work = self.desks[student].standing.work
        sheets = grid.sheets_of(self.topic, self.steps[step].name, work)
        return {"student": student, "step": step, "sheets": sheets}

    def _boards(self) -> list[str]:
        questions = (QUESTION + name for name in self.topic.exercises)
        return [*boards_for(self.topic), "tournament", *questions, *super()._boards()]

    def _bots(self) -> Mapping[str, Mapping[str, str | int]]:
        return {student: standing.bot for student, standing in self._attending().items()}

    def _open_desk(self, member: Member, orders: Orders) -> Desk:
        shelf = self._store.shelf(self.record.desk_shelf(member.id))
        return Desk(self.topic, shelf, orders, self.language)
