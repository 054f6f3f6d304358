"""Who understood what: a table of students by ideas, and the commonest mistakes."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, count

from cardmath import files
from cardmath.arguments import several
from cardmath.classroom import table_export
from cardmath.classroom.course import BY_NAME, topic_of
from cardmath.classroom.course.topic import EXIT, Topic
from cardmath.classroom.exercises import name_of_mistake
from cardmath.classroom.names import name_key
from cardmath.classroom.results.handed_in import MOST_LESSONS, collect, files_in, lessons_among
from cardmath.classroom.results.marks import Idea, Marks
from cardmath.classroom.student_work import Problem, StudentWork
from cardmath.classroom.table_export import SheetRows, as_cell
from cardmath.errors import SaveFileError
from cardmath.language import direction, listed, say
from cardmath.present import markup, numerals, plain_text

MOST_MISTAKES = 10


class Report:
    """`table`, `marks`, `mistakes` and `reasons` are lists of rows, header first.

    `warnings` names the files left out. `lessons` are the teacher's own that the class did.
    """

    def __init__(
        self,
        works: Sequence[StudentWork],
        warnings: Iterable[str] = (),
        lessons: Iterable[Topic] = (),
    ) -> None:
        self._topics = BY_NAME | {topic.name: topic for topic in lessons}
        self.warnings = list(warnings)
        if not works:
            message = "\n".join([say("report.nothing"), *self.warnings[:10]])
            raise SaveFileError(message)
        students = _by_student(works, self.warnings, self._name_of_lesson)
        unknown = sorted({w.lesson for w in works if w.choices} - self._topics.keys())
        self.warnings += (say("report.no_lesson_file", lesson=lesson) for lesson in unknown)
        self._tabulate(students, sorted(works, key=lambda work: work.lesson), _class_size(works))

    def _tabulate(
        self, students: dict[str, dict[str, StudentWork]], works: Sequence[StudentWork], size: int
    ) -> None:
        """`students` has each one's work by lesson. `works` is all of it, in the lessons' order."""
        self._students, self._class_size = students, size
        self._is_rtl = direction() == "rtl"
        ideas = self._ideas(works)
        self._names = self._names_of(ideas)
        self.warnings += self._former(ideas)
        marks = Marks(self._students, ideas, self._topics)
        self.table = self._table(ideas)
        self.marks = marks.table(self._names.__getitem__, self._name_of_lesson)
        self.mistakes = self._mistakes()
        self.reasons = self._reasons(ideas)
        self._by_student: list[tuple[str, SheetRows, str]] = []  # each with its title and legend
        if marks.worth:
            self._by_student.append((say("marks.title"), self.marks, say("marks.legend")))
        if len(marks.worth) < len(ideas) or not ideas:
            self._by_student.append((say("report.sheet.ideas"), self.table, say("report.legend")))
        self.sheets: dict[str, SheetRows] = {
            title: [*table, [], [legend]] for title, table, legend in self._by_student
        }
        self.sheets[say("report.sheet.mistakes")] = self.mistakes
        further = {
            "report.sheet.lessons": self._lessons(),
            "marks.answers": marks.answers(self._names.__getitem__),
            "report.sheet.reasons": self.reasons,
        }
        self.sheets |= {say(title): table for title, table in further.items() if table[1:]}
        if self.warnings:
            self.sheets[say("report.sheet.notes")] = [[line] for line in self.warnings]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write an Excel workbook (`.xlsx`) or a `.csv`."""
        files.write(
            path, table_export.as_file(self.sheets, files.path_of(path).suffix, self._is_rtl)
        )

    def __repr__(self) -> str:
        _, first, legends = zip(*self._by_student, strict=True)
        shown = [*first, self.mistakes, *([self.reasons] if self.reasons[1:] else [])]
        tables = (plain_text.text_table(head, rows) for head, *rows in shown)
        return "\n\n".join([*tables, *legends, *self.warnings])

    def _repr_html_(self) -> str:
        warnings = (markup.line(f"⚠ {line}") for line in self.warnings)
        first = (
            markup.heading(title) + table_export.as_html(table) + markup.small(legend)
            for title, table, legend in self._by_student
        )
        mistakes = table_export.as_html(self.mistakes)
        reasons = markup.heading(say("report.sheet.reasons")), table_export.as_html(self.reasons)
        return markup.panel(
            *warnings,
            *first,
            markup.heading(say("report.sheet.mistakes")),
            mistakes if self.mistakes[1:] else markup.line(say("report.no_mistakes")),
            *(reasons if self.reasons[1:] else ()),
        )

    def _table(self, ideas: Sequence[Idea]) -> SheetRows:
        table: SheetRows = [[say("report.student"), *(self._names[idea] for idea in ideas)]]
        understood: Counter[Idea] = Counter()
        for name, works in self._students.items():
            tried = {idea: _tried(works.get(idea[0]), idea[1]) for idea in ideas}
            understood.update(idea for idea in ideas if any(p.is_unaided for p in tried[idea]))
            table.append([name, *map(_mark, tried.values())])
        counts = (say("report.of", count=understood[i], all=self._size_for(i[0])) for i in ideas)
        return [*table, [say("report.understood"), *counts]]

    def _size_for(self, lesson: str) -> int:
        return self._class_size

    def _mistakes(self) -> SheetRows:
        makers: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        for name, works in self._students.items():
            for work in works.values():
                for mistake in (each for problem in work.problems for each in problem.mistakes):
                    makers[work.lesson, mistake][name] = None
        commonest = sorted(makers.items(), key=lambda item: -len(item[1]))[:MOST_MISTAKES]
        header = [say(f"report.{name}") for name in ("mistake", "lesson", "students", "who")]
        rows: SheetRows = [
            [name_of_mistake(mistake), self._name_of_lesson(lesson), len(names), listed(names, 40)]
            for (lesson, mistake), names in commonest
        ]
        return [[*header], *rows]

    def _lessons(self) -> SheetRows:
        """With the seeds' marks, so that pooling these rows counts shared work once."""
        works = [(name, work) for name, own in self._students.items() for work in own.values()]
        score = "successes" if all(work.total is None for _, work in works) else "score"
        columns = ("student", "lesson", "prediction", "trials", score, "before", "after")
        table: SheetRows = [
            [*(say(f"report.{column}") for column in columns), say("pool.column.seed")]
        ]
        for name, work in works:
            topic = self._topics.get(work.lesson)
            is_quiz = topic.is_quiz if topic else bool(work.marked())
            if is_quiz and not (work.trials or work.choices):
                continue
            best = topic.best if topic and topic.has_prediction else None
            signs = ["✓" if choice == best else "✗" for choice in work.choices if best is not None]
            cells = [_guess(work), work.trials, as_cell(work.score), *[*signs, "", ""][:2]]
            table.append([name, self._name_of_lesson(work.lesson), *cells, work.mark_in_row])
        return table

    def _reasons(self, ideas: Sequence[Idea]) -> SheetRows:
        """By exercise, so that a teacher reads the class's answers to one question together."""
        columns = ("exercise", "student", "reason", "argument", "figure")
        table: SheetRows = [[say(f"report.{column}") for column in columns]]
        for lesson, exercise in ideas:
            for name, works in self._students.items():
                problems = works[lesson].problems_of(exercise) if lesson in works else []
                for cells in filter(any, map(_follow_ups, problems)):
                    table.append([self._names[lesson, exercise], name, *cells])
        return table

    def _ideas(self, works: Sequence[StudentWork]) -> list[Idea]:
        """An exercise that nobody was given, as in work from before it was added, is left out."""
        ideas: dict[Idea, None] = {}
        given = {(work.lesson, problem.exercise) for work in works for problem in work.problems}
        for work in works:
            topic = self._topics.get(work.lesson)
            planned = [
                name
                for name in (topic.exercises if topic else ())
                if (work.lesson, name) in given
                or (topic and topic.number and not topic.is_exam_style(name))
            ]
            names = [*planned, *(problem.exercise for problem in work.problems)]
            ideas |= dict.fromkeys((work.lesson, name) for name in names)
        return list(ideas)

    def _former(self, ideas: Sequence[Idea]) -> list[str]:
        """Nothing says for certain that a new title is an old exercise, so the two stay apart."""
        return [
            say("report.former", exercise=exercise, lesson=topic.title)
            for lesson, exercise in ideas
            if (topic := self._topics.get(lesson)) and exercise not in topic.exercises
        ]

    def _names_of(self, ideas: Sequence[Idea]) -> dict[Idea, str]:
        """A title that several lessons share, as after a file was renamed, says whose it is."""
        names = {idea: self._name_of_idea(idea) for idea in ideas}
        uses = Counter(names.values())
        return {
            idea: say("report.in_lesson", lesson=idea[0], idea=name) if uses[name] > 1 else name
            for idea, name in names.items()
        }

    def _name_of_lesson(self, lesson: str) -> str:
        return self._topics[lesson].title if lesson in self._topics else lesson

    def _name_of_idea(self, idea: Idea) -> str:
        lesson, exercise = idea
        topic = self._topics.get(lesson)
        if topic is None or exercise not in topic.exercises:
            return exercise
        name = topic.idea_of(exercise)
        if not topic.number:
            return (
                say("report.own_exit", idea=name) if topic.question_of(exercise) == EXIT else name
            )
        key = "report.exit_idea" if exercise == EXIT else "report.idea"
        return say(key, number=topic.number, idea=name)


def report(folder: str | os.PathLike[str], lessons: object = ()) -> Report:
    """Read a folder, or a zip, of handed-in files. Nothing is sent anywhere.

    `lessons` is the file of a lesson of your own, or several. One that lies in the folder is found.
    """
    is_one = isinstance(lessons, int | str | os.PathLike | Topic)
    named = [lessons] if is_one else several("lessons", lessons, 0, MOST_LESSONS)
    topics, found = lessons_among(files_in(folder))
    return Report(*collect(found), [*topics, *map(topic_of, named)])


def _sittings(works: Sequence[StudentWork]) -> dict[str, list[StudentWork]]:
    """The work under each name. Of two files from one sitting, the one with more in it counts."""
    fullest = {(name_key(_name_on(w)), w.lesson, w.seed): w for w in sorted(works, key=_fullness)}
    sittings = defaultdict(list)
    for (name, _, _), work in sorted(fullest.items()):
        sittings[name].append(work)
    return sittings


def _name_on(work: StudentWork) -> str:
    return work.label if name_key(work.name) else "?"


def _class_size(works: Sequence[StudentWork]) -> int:
    """A name that was handed in twice for one lesson counts as two students."""
    return sum(max(Counter(w.lesson for w in own).values()) for own in _sittings(works).values())


def _by_student(
    works: Sequence[StudentWork], warnings: list[str], name_of_lesson: Callable[[str], str]
) -> dict[str, dict[str, StudentWork]]:
    """A row for each name. Nothing ties a namesake's files together, so each gets its own row."""
    students: dict[str, dict[str, StudentWork]] = {}
    owners = defaultdict(list)
    sittings = _sittings(works)
    for spelling, own in sittings.items():
        name, lessons = _name_on(own[0]), Counter(work.lesson for work in own)
        repeated = [name_of_lesson(lesson) for lesson in lessons if lessons[lesson] > 1]
        if repeated:
            key = "report.namesake" if len(lessons) == 1 else "report.unpaired"
            warnings.append(say(key, name=name, lesson=repeated[0]))
        numbers = (number for number in count(2) if f"{spelling} ({number})" not in sittings)
        labels = chain([name], (f"{name} ({number})" for number in numbers))
        for label, row in zip(labels, [[w] for w in own] if repeated else [own], strict=False):
            students[label] = {work.lesson: work for work in row}
            for work in row:
                owners[work.lesson, work.seed].append(label)
    shared = (names for names in owners.values() if len(names) > 1)
    warnings.extend(say("report.same_seed", names=listed(names)) for names in shared)
    return students


def _fullness(work: StudentWork) -> int:
    answers = sum(len(p.wrong) + bool(p.right) + p.help for p in work.problems)
    answers += sum(len(p.fillings) + bool(p.argument) + bool(p.reason) for p in work.problems)
    answers += sum(p.is_final for p in work.problems)
    return answers + work.trials + len(work.choices)


def _guess(work: StudentWork) -> str | float:
    if work.prediction is None:
        return ""
    return numerals.percent(work.prediction) if work.total is None else as_cell(work.prediction)


def _tried(work: StudentWork | None, exercise: str) -> list[Problem]:
    return [p for p in work.problems_of(exercise) if p.was_tried or p.help] if work else []


def _mark(tried: Sequence[Problem]) -> str:
    unaided = sum(problem.is_unaided for problem in tried)
    sign = "✓" if unaided else "◐" if any(problem.right for problem in tried) else "✗"
    return f"{sign} {unaided}/{len(tried)}" if tried else ""


def _follow_ups(problem: Problem) -> list[str]:
    argument = problem.argument and f"{'✗' if problem.argument_mistake else '✓'} {problem.argument}"
    figure = "✓" if problem.fillings == [0] else "◐" if problem.is_filled_in else "✗"
    return [problem.reason, argument, figure if problem.fillings else ""]
