"""A class's reports, on one lesson or on all: the usual one, with real games and tournaments."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cardmath.classroom import table_export
from cardmath.classroom.results.measures import CHANCE
from cardmath.classroom.results.reports import Report
from cardmath.classroom.results.units import Taught, UnitReport
from cardmath.classroom.student_work import StudentWork
from cardmath.classroom.table_export import SheetRows
from cardmath.language import direction, say
from cardmath.present import numerals
from cardmath.room import damage, lesson_files
from cardmath.room.contest import standings
from cardmath.room.overview import Overview, took_part
from cardmath.room.real_games import Counts, summed
from cardmath.room.record import Record
from cardmath.room.store import RoomStore
from cardmath.room.tournament import Tournament


class _LessonReport(Report):
    """A student who did nothing has an empty row, and is in no count."""

    def _tabulate(
        self, students: dict[str, dict[str, StudentWork]], works: Sequence[StudentWork], size: int
    ) -> None:
        rows = {n: own if any(map(took_part, own.values())) else {} for n, own in students.items()}
        super()._tabulate(rows, works, sum(map(bool, rows.values())))


def report(overview: Overview, warnings: Sequence[str], suffix: str) -> bytes:
    record = overview.record
    works = [
        replace(standing.work, name=record.shown_name(student))
        for student, standing in overview.standings.items()
    ]
    sheets = _LessonReport(works, warnings, [overview.topic]).sheets
    return _file(sheets | _games(record, overview.real, record.tournaments), suffix)


def unit_report(
    record: Record, real: Counts, store: RoomStore, warnings: Sequence[str], suffix: str
) -> bytes:
    """`record` is a copy, and `real` is what has been counted in the lesson that it is on."""
    record.hides_names, notes = False, list(warnings)
    unit, titles = [], Counter[str]()
    for given in record.lessons():
        title = given.shown_title()
        titles[title] += 1
        title += f" ({titles[title]})" if titles[title] > 1 else ""
        topic, works = lesson_files.kept_if_whole(store, record, given), {}
        notes += [] if topic else [say("room.damage.lesson", file=given.lesson)]
        for member in record.members:
            shelf = store.shelf(record.desk_shelf(member.id, given))
            if work := damage.work_on(shelf):
                works[member.name] = work
            elif shelf.find(damage.WORK):
                notes.append(say("unit.unread", name=member.name, lesson=title))
        unit.append(Taught(title, topic, works))
    sheets = UnitReport([member.name for member in record.members], unit, notes).sheets
    real = summed([real, *(each.cleared for each in record.others)])
    held = [each for given in record.lessons() for each in given.tournaments]
    return _file(sheets | _games(record, real, held), suffix)


def _file(sheets: dict[str, SheetRows], suffix: str) -> bytes:
    return table_export.as_file(sheets, suffix, direction() == "rtl")


def _games(record: Record, real: Counts, tournaments: list[Tournament]) -> dict[str, SheetRows]:
    sheets: dict[str, SheetRows] = {}
    if counted := [(say(f"room.real.{name}"), *counts) for name, counts in sorted(real.items())]:
        sheets[say("room.page.board_real")] = _estimates(say("room.page.board_real"), counted)
    for number, held in enumerate(tournaments, 1):
        title = say("room.tournament", number=number, game=say(f"{held.game}.name"))
        rows = standings(record, held.entries)
        bots = [(row["name"], e.wins, e.games) for row, e in zip(rows, held.entries, strict=True)]
        places: list[str | float] = [say("contest.place"), *(row["place"] for row in rows)]
        sheet = sheets.setdefault(say("contest.title"), [])
        sheet += [[]] if sheet else []
        sheet += ([*row, place] for row, place in zip(_estimates(title, bots), places, strict=True))
    return sheets


def _estimates(title: str, rows: list[tuple[str, int, int]]) -> SheetRows:
    table: SheetRows = [[title, *say("room.estimate_columns").split(" / ")]]
    for label, successes, trials in rows:
        estimate = CHANCE.estimate(successes, trials)
        shares = map(numerals.percent, (estimate.value, estimate.low, estimate.high))
        table.append([label, successes, trials, *shares])
    return table
