"""A class's report: the usual one, with its real games and its tournaments."""

from collections.abc import Sequence
from dataclasses import replace

from cardmath.classroom import table_export
from cardmath.classroom.results.measures import CHANCE
from cardmath.classroom.results.reports import Report
from cardmath.classroom.table_export import SheetRows
from cardmath.language import direction, say
from cardmath.present import numerals
from cardmath.room.overview import Overview


def report(overview: Overview, warnings: Sequence[str], suffix: str) -> bytes:
    record = overview.record
    works = [
        replace(standing.work, name=record.shown_name(student))
        for student, standing in overview.standings.items()
    ]
    real = [(say(f"room.real.{name}"), *counts) for name, counts in sorted(overview.real.items())]
    sheets = Report(works, warnings, [overview.topic]).sheets
    if real:
        sheets[say("room.page.board_real")] = _estimates(say("room.page.board_real"), real)
    for number, held in enumerate(record.tournaments, 1):
        title = say("room.tournament", number=number, game=say(f"{held.game}.name"))
        bots = [(overview.bot_name(entry), entry.wins, entry.games) for entry in held.entries]
        sheet = sheets.setdefault(say("room.page.board_tournament"), [])
        if sheet:
            sheet.append([])
        sheet += _estimates(title, bots)
    return table_export.as_file(sheets, suffix, direction() == "rtl")


def _estimates(title: str, rows: list[tuple[str, int, int]]) -> SheetRows:
    table: SheetRows = [[title, *say("room.estimate_columns").split(" / ")]]
    for label, successes, trials in rows:
        estimate = CHANCE.estimate(successes, trials)
        shares = map(numerals.percent, (estimate.value, estimate.low, estimate.high))
        table.append([label, successes, trials, *shares])
    return table
