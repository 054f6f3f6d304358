"""Turn a sheet, as teachers save or paste it, into rows of text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from cardmath.classroom import decoding
from cardmath.classroom.answers import visible
from cardmath.classroom.results.columns import Rows, fit, has_header
from cardmath.classroom.results.workbooks import sheets_of_workbook
from cardmath.errors import SettingError, SheetError
from cardmath.language import listed, quoted, say

MOST_BYTES, MOST_ROWS, MOST_COLUMNS = 1_000_000, 5_000, 100
SEPARATORS = "\t;,|"
_EXPONENT = re.compile(r"[0-9]([.,][0-9]{1,20})?[eE][+-][0-9]{1,2}")
_OTHER_FILES = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")


class EncodingError(SheetError):
    """A file's bytes are not text in the encoding that was given or found."""


class UnsettledError(SheetError):
    """A file can be read in several ways. `texts` has each, by its encoding."""

    texts: dict[str, str]


def sheets_of_file(
    data: bytes, sheet: str | None = None, encoding: str | None = None
) -> dict[str, Rows]:
    """The sheets that may hold the results, by name. A CSV file is one sheet, with no name."""
    if data.startswith(_OTHER_FILES):
        raise SheetError(say("sheet.other_kind"))
    if not data.startswith(b"PK\x03\x04"):
        return {"": rows_of_text(_decoded(data, encoding))}
    sheets = {name: _tidied(rows) for name, rows in sheets_of_workbook(data, MOST_ROWS).items()}
    if sheet is not None and (not isinstance(sheet, str) or sheet not in sheets):
        raise SheetError(say("sheet.no_such_sheet", name=quoted(sheet), names=listed(sheets)))
    names = [sheet] if sheet is not None else _with_results(sheets)
    if len(names) == 1:
        _check_length(sheets[names[0]])
    return {name: sheets[name] for name in names}


def _with_results(sheets: dict[str, Rows]) -> list[str]:
    fitting = [name for name, rows in sheets.items() if fit(rows)]
    if any(map(has_header, sheets.values())):  # then a very long list of numbers is only a log
        return [n for n in fitting if len(sheets[n]) <= MOST_ROWS or has_header(sheets[n])]
    if not sheets:
        raise SheetError(say("sheet.no_results"))
    return fitting or [max(sheets, key=lambda name: len(sheets[name]))]


def rows_of_text(text: object) -> Rows:
    if not isinstance(text, str):
        raise SheetError(say("sheet.not_text", value=quoted(text)))
    if len(text) > MOST_BYTES:
        raise SheetError(say("file.too_large", most=f"{MOST_BYTES:,}"))
    separators = [separator for separator in SEPARATORS if separator in text] or [","]
    readings = [_split(text.lstrip("\ufeff"), separator) for separator in separators]
    # Nobody types a tab, so rows that fit with tabs were pasted, and the others added by hand.
    return readings[0] if "\t" in text and fit(readings[0]) else max(readings, key=fit)


def _decoded(data: bytes, encoding: str | None) -> str:
    if encoding is None:
        return _only_reading(decoding.readings(data))
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise EncodingError(say("sheet.wrong_encoding", encoding=encoding)) from None
    except (LookupError, TypeError, ValueError):
        raise SettingError(say("sheet.no_such_encoding", encoding=quoted(encoding))) from None


def _only_reading(texts: dict[str, str]) -> str:
    if not texts:
        raise EncodingError(say("sheet.unknown_encoding"))
    if len(texts) == 1:
        return texts.popitem()[1]
    ways = (
        say("sheet.reading", example=quoted(example), encoding=encoding)
        for encoding, example in decoding.examples(texts).items()
    )
    refusal = UnsettledError("\n".join([say("sheet.which_reading"), *ways, say("sheet.neither")]))
    refusal.texts = texts
    raise refusal


def _split(text: str, separator: str) -> Rows:
    lines = io.StringIO(text.replace("\0", ""), newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        return _check_length(_tidied(reader))
    except csv.Error:
        raise SheetError(say("sheet.broken", row=reader.line_num)) from None


def _check_length(rows: Rows) -> Rows:
    if len(rows) > MOST_ROWS:
        raise SheetError(say("sheet.too_many_rows", most=f"{MOST_ROWS:,}"))
    return rows


def _tidied(rows: Iterable[Sequence[object]]) -> Rows:
    """Without the empty cells and rows that spreadsheets save after the last real ones."""
    tidy: Rows = []
    for row in rows:
        cells = [_cell(cell) for cell in row[:MOST_COLUMNS]] if any(row) or 0 in row else []
        while cells and not cells[-1]:
            cells.pop()
        tidy.append(cells)
        if cells and len(tidy) > MOST_ROWS:
            break
    while tidy and not tidy[-1]:
        tidy.pop()
    return tidy


def _cell(value: object) -> str:
    if isinstance(value, float):
        value = f"{value:.12f}".rstrip("0").rstrip(".")
    if isinstance(value, str) and "\n" in value.strip() and _has_swallowed_rows(value):
        return "\n"  # see `has_open_quote`
    text = visible(str(value))
    if text.isdecimal() and not text.isascii():  # as an Arabic keyboard types them
        return "".join(str(int(digit)) for digit in text)
    if _EXPONENT.fullmatch(text):
        return f"{Decimal(text.replace(',', '.')).normalize():f}"
    return text


def _has_swallowed_rows(cell: str) -> bool:
    later = cell.splitlines()[1:]
    return any(line[-1:].isdigit() and any(s in line for s in SEPARATORS) for line in later)


def has_open_quote(row: list[str]) -> bool:
    """A quotation mark that is never closed draws the rows after it into one cell."""
    return "\n" in row
