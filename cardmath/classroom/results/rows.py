"""Read each group's results from the rows of a sheet, and name any row that is unclear."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from cardmath.classroom.names import LONGEST_NAME
from cardmath.classroom.results.columns import (
    BY_WIDTH,
    Columns,
    Rows,
    columns_by_width,
    header_columns,
    is_header,
    is_in_percent,
    words_of,
)
from cardmath.classroom.results.groups import Group
from cardmath.classroom.results.measures import CHANCE, Measure, Score
from cardmath.classroom.results.predictions import read_column, read_means
from cardmath.classroom.results.sheet_reading import has_open_quote, rows_of_text
from cardmath.classroom.results.totals import at_row, is_total, without_totals
from cardmath.classroom.results.workbooks import NOT_CALCULATED
from cardmath.classroom.table_export import as_cell, as_text
from cardmath.errors import SheetError
from cardmath.language import quoted, say

MOST_TRIALS, MOST_FAULTS_SHOWN = 10**9, 5
AVERAGES = re.compile("average|avg|mean|median|ממוצע|חציון")
_TYPED_NUMBER = re.compile(r"[-−]?[0-9.]+ ?%?|[0-9]+/[0-9]+")
_SEED_MARK = re.compile("[sm][0-9a-f]{8}")  # the last cell of a row that a student copied
_ENDS_IN_TWO_NUMBERS = re.compile(r"\b[0-9]+[ ,;|]+[0-9]+$")
_COUNT = re.compile(r"'?\+?([0-9]+|[1-9][0-9]{0,2}(?:[, '’][0-9]{3})+)(?:[.,]0{1,2})?")
_TOTAL = re.compile(r"[-+]?([0-9]{1,15}|[1-9][0-9]{0,2}(,[0-9]{3}){1,4})(\.[0-9]{1,15})?")


def read_groups(rows: Rows, measure: Measure = CHANCE) -> tuple[list[Group], list[str]]:
    """The groups, and notes on the rows that were left out. Any unclear row refuses them all."""
    reader = _Reader(list(map(_total_as_successes, rows)) if measure.is_mean else rows, measure)
    groups = without_totals(reader.groups, reader.notes, reader.faults)
    if reader.faults:
        more = len(reader.faults) - MOST_FAULTS_SHOWN
        rest = [say("show.more", count=more)] if more > 0 else []
        message = "\n".join([*reader.faults[:MOST_FAULTS_SHOWN], *rest])
        raise SheetError(message)
    if not groups:
        raise SheetError(say("sheet.no_results"))
    return groups, reader.notes


def as_one_sheet(texts: Sequence[str], measure: Measure = CHANCE) -> str:
    """The groups of several sheets under one header, though each had its own columns."""
    rows = [[name_of_column(role, measure) for role in BY_WIDTH[5]]]
    scale, unit = (1, "") if measure.is_mean else (100, "%")
    for group in (group for text in texts for group in read_groups(rows_of_text(text), measure)[0]):
        guess = "" if group.prediction is None else f"{float(group.prediction * scale):.10g}{unit}"
        counts = str(group.trials), str(as_cell(group.successes))
        rows.append([group.name, guess, *counts, group.seed])
    return as_text(rows)


def name_of_column(role: str, measure: Measure) -> str:
    return say(f"pool.column.{'total' if measure.is_mean and role == 'successes' else role}")


def _total_as_successes(row: list[str]) -> list[str]:
    """In a mean's header, the total has the place of the successes."""
    renamed = [say("pool.column.successes") if is_total(cell) else cell for cell in row]
    return renamed if is_header(renamed) and not is_header(row) else row


class _Reader:
    def __init__(self, rows: Rows, measure: Measure) -> None:
        self._measure = measure
        self.groups: list[Group] = []
        self.notes: list[str] = []
        self.faults: list[str] = []
        rows = _without_margin(rows)
        self._filled = {
            at for row in rows if not is_header(row) for at, cell in enumerate(row) if cell
        }
        headers = [place for place, row in enumerate(rows) if is_header(row)]
        self._header: Sequence[str] = ()
        self._columns: Columns = {}
        self._guesses: dict[int, str] = {}  # by row, since the last header
        # With no header, a title is a row without digits above the first row that has them.
        start = headers[0] if headers else _first_with_numbers(rows)
        for number, row in enumerate(rows, 1):
            try:
                if has_open_quote(row):
                    raise SheetError(say("sheet.open_quote"))
                if number > start:
                    self._read(row, number)
                elif sum(cell.isdigit() for cell in _typed(row) or row) > 1:
                    self.notes.append(at_row(number, say("sheet.above_header")))
            except SheetError as fault:
                self.faults.append(at_row(number, str(fault)))
        self._add_predictions()
        if not headers and start and len(above := rows[start - 1]) > 2:
            key = "sheet.unknown_mean_header" if measure.is_mean else "sheet.unknown_header"
            self.faults = [say(key, row=start, header=quoted(", ".join(above)))]

    def _read(self, row: list[str], number: int) -> None:
        if is_header(row):
            self._add_predictions()
            self._header, self._columns = row, header_columns(row, number, self._filled)
            return
        if not row:
            return
        cells = self._cells(row)
        name = cells.get("name", "").removeprefix("'")[:LONGEST_NAME]
        labels = [" ".join(words_of(cell)) for cell in (name, row[0])]
        if any(AVERAGES.fullmatch(label) for label in labels):
            self.notes.append(at_row(number, say("sheet.total_left_out")))
            return
        if not name:
            name = next((cell for cell in row[:1] if is_total(cell)), "")
        trials, successes = (cells.get(role, "") for role in ("trials", "successes"))
        if NOT_CALCULATED in (trials, successes):
            if not is_total(name):
                raise SheetError(say("sheet.not_calculated"))
            self.notes.append(at_row(number, say("sheet.total_left_out")))
            return
        guess = "" if is_total(name) else cells.get("prediction", "")
        if not (trials or successes):
            if not guess:
                if len(row) == 1 and _ENDS_IN_TWO_NUMBERS.search(row[0][-40:]):
                    raise SheetError(say("sheet.one_cell", text=quoted(row[0])))
                if not is_total(name):
                    self.notes.append(at_row(number, say("sheet.no_numbers")))
                return
            trials = successes = "0"
        seed = cells.get("seed", "")
        if _SEED_MARK.fullmatch(seed) and seed.startswith("m") != self._measure.is_mean:
            raise SheetError(say("sheet.of_a_mean" if seed[0] == "m" else "sheet.of_a_chance"))
        counts = self._counts(trials, successes)
        self.groups.append(Group(name, *counts, None, seed, number, self._measure))
        if guess:
            self._guesses[number] = guess

    def _counts(self, trials: str, successes: str) -> tuple[int, Score]:
        count = _count(trials, "trials")
        if self._measure.is_mean:
            total = successes.removeprefix("'").replace("−", "-")
            if not _TOTAL.fullmatch(total):
                raise SheetError(say("sheet.not_a_sum", text=quoted(successes)))
            return count, Fraction(total.replace(",", ""))
        if (hits := _count(successes, "successes")) > count:
            raise SheetError(say("sheet.impossible", successes=hits, trials=count))
        return count, hits

    def _cells(self, row: list[str]) -> dict[str, str]:
        """By role. A row that was typed or copied in has its own order, whatever the header."""
        typed = _typed(row)
        is_wider = len(row) > len(self._header) and len(row) in (4, 5)
        has_own_order = typed or (is_wider and _adds_prediction(row, self._columns))
        row = typed or row
        if self._header and not has_own_order:
            # A comma inside 1,200 makes one cell two, and moves the others along.
            is_split = any(re.fullmatch("[0-9]{3}", cell) for cell in row[1:])
            extra = row[len(self._header) :]
            if extra and extra[0].isdigit() and (is_split or len(extra) == 1):
                raise SheetError(say("sheet.too_wide"))
            columns = self._columns
        else:
            if _SEED_MARK.fullmatch(row[-1]):  # its empty first cells were taken for a margin
                row = [""] * (5 - len(row)) + row
            columns = columns_by_width(row)
            if len(row) > 1 and not columns:
                raise SheetError(say("sheet.needs_header"))
            if len(row) == 2 and not _COUNT.fullmatch(row[0]):
                if row[1].isdigit():
                    raise SheetError(say("sheet.missing", what=say("sheet.successes")))
                columns = {"name": 0, "prediction": 1}
            if len(row) > 3 and row[1].isdigit() and re.fullmatch("[0-9]{3}", row[2]):
                raise SheetError(say("sheet.needs_header"))
        return {role: row[place] for role, place in columns.items() if place < len(row)}

    def _add_predictions(self) -> None:
        """To the rows under one header. A bad one costs only itself, and not its row's trials."""
        if not self._guesses:
            return
        at = self._columns.get("prediction")
        says_percent = at is not None and is_in_percent(self._header[at])
        if self._measure.is_mean:
            found, doubts = read_means(self._guesses)
        else:
            found, doubts = read_column(self._guesses, says_percent)
        self.notes += (at_row(row, doubt) for row, doubt in doubts.items())
        self._guesses = {}
        self.groups = [
            replace(group, prediction=found[group.row]) if group.row in found else group
            for group in self.groups
            if group.trials or group.row not in doubts
        ]


def _typed(row: list[str]) -> list[str]:
    """The cells of a row that was typed with commas, among rows that were pasted with tabs."""
    if len(row) != 1:
        return []
    cells = [cell.strip() for cell in row[0].split(";" if ";" in row[0] else ",")]
    return cells if len(cells) > 1 and _TYPED_NUMBER.fullmatch(cells[-1]) else []


def _adds_prediction(row: list[str], columns: Columns) -> bool:
    return "prediction" not in columns and ("%" in row[1] or "/" in row[1]) and row[3].isdigit()


def _without_margin(rows: Rows) -> Rows:
    """A table need not start in the first column, though a row typed under it does."""
    wide = (row for row in rows if len(row) > 1)
    margin = min((next(at for at, cell in enumerate(row) if cell) for row in wide), default=0)
    return [row[margin:] if len(row) > 1 else row for row in rows]


def _first_with_numbers(rows: Rows) -> int:
    split = (typed if len(typed := _typed(row)) > 2 else row for row in rows)
    found = (n for n, row in enumerate(split) if any(cell[:1].isdigit() for cell in row[1:]))
    return next(found, 0)


def _count(text: str, role: str) -> int:
    what = say(f"sheet.{role}")
    if not text:
        raise SheetError(say("sheet.missing", what=what))
    found = _COUNT.fullmatch(text) if len(text) < 20 else None
    count = int(re.sub("[^0-9]", "", found[1])) if found else None
    if count is None or count > MOST_TRIALS:
        raise SheetError(say("sheet.not_a_count", what=what, text=quoted(text)))
    return count
