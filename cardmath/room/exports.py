"""A class's report: the usual one, with its real games and its tournament."""

from dataclasses import replace

from cardmath.classroom import table_export
from cardmath.classroom.results.reports import Report
from cardmath.classroom.table_export import Table
from cardmath.language import direction, say
from cardmath.present import numerals
from cardmath.room.overview import Overview, estimate_of


def report(overview: Overview, suffix: str) -> bytes:
    record = overview.record
    works = [
        replace(standing.work, name=record.shown_name(student))
        for student, standing in overview.standings.items()
    ]
    real = [(say(f"room.real.{name}"), *counts) for name, counts in sorted(overview.real.items())]
    bots = [(overview.bot_name(entry), entry.wins, entry.games) for entry in record.tournament]
    more = {say("room.page.board_real"): real, say("room.page.board_tournament"): bots}
    sheets = Report(works, lessons=[overview.topic]).sheets
    sheets |= {title: _estimates(title, rows) for title, rows in more.items() if rows}
    return table_export.as_file(sheets, suffix, direction() == "rtl")


def _estimates(title: str, rows: list[tuple[str, int, int]]) -> Table:
    table: Table = [[title, *say("room.estimate_columns").split(" / ")]]
    for label, successes, trials in rows:
        estimate = estimate_of(successes, trials)
        shares = map(numerals.percent, (estimate.value, estimate.low, estimate.high))
        table.append([label, successes, trials, *shares])
    return table
