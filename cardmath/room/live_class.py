"""A class at a lesson: what the teacher can do, and what each student is let to see."""

import secrets
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from random import SystemRandom

from cardmath.activity import forms
from cardmath.activity.base import Job
from cardmath.activity.folders import file_name
from cardmath.activity.lesson.parts.base import Part
from cardmath.activity.lesson.parts.marked import out_of
from cardmath.activity.messages import Message, Press, Scene, Viewer, bad_field
from cardmath.classroom.course.slider_bots import SLIDERS
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.student_work import LONGEST_REASON
from cardmath.classroom.table_export import as_cell
from cardmath.errors import SettingError
from cardmath.language import say
from cardmath.room import exports, limits, quiz_view, tournament
from cardmath.room.desk import GIVE_THE_VALUE, Desk, Orders, first_number, steps_of
from cardmath.room.group import TEACHER, Group
from cardmath.room.hosted import Hosted, Stream, apart, result_apart
from cardmath.room.overview import EXACT, Overview, boards_for
from cardmath.room.record import Member, Record
from cardmath.room.store import RoomStore

MOST_QUOTED, MOST_TOURNAMENTS = 9, 50
TRAIL_GROWTH = 1.02  # from one point of the pooled estimate's trail to the next


class LiveClass(Group):
    MOST_MEMBERS = limits.MOST_STUDENTS
    MEMBERS_MAY = frozenset({"hand"})

    def __init__(
        self, record: Record, topic: Topic, store: RoomStore, workers: Executor, now: float
    ) -> None:
        self.topic, self.steps, self.pictures = topic, steps_of(topic), topic.pictures
        self.desks: dict[str, Desk] = {}
        self._file: Scene | None = None
        super().__init__(record, store, workers, now)

    def title(self) -> str:
        return self.topic.title

    def activities(self) -> list[Hosted]:
        return [*super().activities(), *self.desks.values()]

    def audience(self, viewer: Viewer, message: Message) -> list[Viewer]:
        """Nothing that a student presses shows on another student's page."""
        return [] if viewer == TEACHER else [viewer]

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
        return Overview(self.record, self.topic, standings, self.real_counts())

    def _open_steps(self) -> tuple[int, ...]:
        last, held_back = self.record.last_open, self.record.held_back
        reached = self.steps[: None if last is None else last + 1]
        return tuple(n for n, part in enumerate(reached) if not (n and part.name in held_back))

    def _let_through(self, steps: Sequence[Part]) -> None:
        names = {part.name for part in steps}
        self.record.held_back = [name for name in self.record.held_back if name not in names]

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
        self._let_through(self.steps[: step + 1])

    def on_gather(self, press: Press) -> None:
        """Bring everyone to a step, and open the lesson at least that far."""
        record, step = self.record, press.whole("step", 0, len(self.steps) - 1)
        record.call, record.called_to = record.call + 1, step
        self._let_through([self.steps[step]])
        if record.last_open is not None:
            record.last_open = max(record.last_open, step)

    def on_end_quiz(self, _press: Press) -> None:
        """For good, since every student is then shown the answers."""
        if not self.topic.total_marks:
            raise bad_field("type")
        record = self.record
        record.is_quiz_over, record.showing, record.is_paused = True, "questions", False
        if self.topic.is_quiz:
            record.last_open = None
            self._let_through(self.steps)

    def on_reveal(self, press: Press) -> None:
        if not self.topic.has_experiment:
            raise bad_field("type")
        self.record.revealed, self.record.showing = press.whole("stage", 0, EXACT), "results"
        if self.record.revealed == EXACT:
            self._let_through(self.steps)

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
        here = (member for member in self.record.members if member.device in self.present)
        people = [member.id for member in here if not self.table_of(member)]
        SystemRandom().shuffle(people)
        self._seat(people, press)

    def on_tournament(self, press: Press) -> None:
        game = press.text("game")
        if game not in SLIDERS:
            raise bad_field("game")
        if len(self.record.tournaments) >= MOST_TOURNAMENTS:
            raise SettingError(say("room.too_many_tournaments", most=MOST_TOURNAMENTS))
        notes = {student: desk.standing.bot for student, desk in self.desks.items()}
        entries = tournament.entries_for(game, notes)
        if len(entries) < 2:
            raise SettingError(say("room.no_bots", game=say(f"{game}.name")))
        self.record.showing = "tournament"
        self.start(TEACHER, "tournament", self._holding(game, entries))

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

    def _holding(self, game: str, entries: list[tournament.Entry]) -> Job:
        yield from apart(tournament.play(game, entries, secrets.randbits(64)), self._workers)
        still_here = {tournament.STARTING_BOT, *self.desks}
        ranked = [entry for entry in tournament.ranked(entries) if entry.student in still_here]
        self.record.tournaments.append(tournament.Tournament(game, ranked))
        self.changed()

    def _reporting(self, suffix: str) -> Job:
        write = partial(exports.report, self.overview().copy(), self.damaged(), suffix)
        content = yield from result_apart(write, self._workers)
        name = f"{file_name(self.topic.title)}-{self.record.opened[:10]}{suffix}"
        self._file = forms.download(name, name, content, self.version)

    # Scenes

    def _own_streams(self, member: Member) -> dict[str, Stream]:
        if table := self.table_of(member):
            return {"table": Stream(table, member.id)}
        return {"lesson": Stream(self.desks[member.id], member.id)}

    def _member_scene(self, member: Member) -> Scene:
        return {
            "kind": "student",
            "is_paused": self.record.is_paused,
            "has_hand_up": member.has_hand_up,
            "result": self._own_result(member),
        }

    def _own_result(self, member: Member) -> str | None:
        if self.record.is_quiz_over:
            return out_of(*self.desks[member.id].standing.work.marks(), "marking.total")
        for held in self.record.tournaments[-1:]:
            for place, entry in enumerate(held.entries, 1):
                if entry.student == member.id:
                    game, among = say(f"{held.game}.name"), len(held.entries)
                    return say(
                        "room.your_bot", game=game, place=place, all=among, wins=entry.estimate
                    )
        return None

    def _staff_scene(self, viewer: Viewer) -> Scene:
        record, overview = self.record, self.overview()
        scene: Scene = {
            **super()._staff_scene(viewer),
            "is_lesson": True,
            "is_paused": record.is_paused,
            "board": overview.board(),
        }
        if viewer != TEACHER:
            return scene
        return scene | {
            "boards": boards_for(self.topic),
            "doubts": self.topic.doubts,
            "has_prediction": self.topic.has_prediction,
            "first": first_number(self.topic),
            "is_quiz_over": record.is_quiz_over,
            "marks": quiz_view.marks_table(self.topic, record, overview.works)
            if self.topic.total_marks
            else None,
            "revealed": record.revealed,
            "steps": self._pace(),
            "mistakes": overview.mistakes(),
            "reasons": overview.reasons(),
            "file": self._file,
        }

    def _pace(self) -> list[Scene]:
        here = Counter(desk.standing.step for desk in self.desks.values())
        open_steps = self._open_steps()
        return [
            {
                "title": part.title(),
                "students": here[number],
                "is_open": number in open_steps,
                "gives_value": part.name in GIVE_THE_VALUE and self.topic.has_experiment,
            }
            for number, part in enumerate(self.steps)
        ]

    def _row(self, member: Member) -> Scene:
        standing, table = self.desks[member.id].standing, self.table_of(member)
        step, solved = self.steps[standing.step], standing.solved()
        exercises = self.topic.exercises
        stuck_on = [
            self.topic.question_of(name) for name in standing.stuck_on() if name in exercises
        ]
        if step.name in self.topic.questions:  # the mark stands beside this exercise's title
            stuck_on = [name for name in stuck_on if name == step.name]
        titles = [part.title() for part in self.steps if part.name in stuck_on]
        trials = standing.work.trials
        is_damaged = bool(self._store.unread(self.desks[member.id].shelf.name))
        has_trials = self.topic.has_experiment and (trials or not is_damaged)
        return super()._row(member) | {
            "place": say("room.at_a_table") if table else step.title(),
            "trials": say("room.trials", count=trials) if has_trials else None,
            "solved": [name in solved for name in exercises],
            "is_stuck": bool(titles),
            "stuck_on": titles[-1] if titles else None,
            "is_damaged": is_damaged,
            "has_hand_up": member.has_hand_up,
        }

    def _boards(self) -> list[str]:
        return [*boards_for(self.topic), "tournament", *super()._boards()]

    def _open_desk(self, member: Member, orders: Orders) -> Desk:
        shelf = self._store.shelf(f"{self.record.code}/students/{member.id}")
        return Desk(self.topic, shelf, orders, self.language)
