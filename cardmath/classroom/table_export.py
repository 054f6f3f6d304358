"""Write tables for Excel and for a page. Text stays text, whatever it starts with."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache

from cardmath.classroom.answers import visible
from cardmath.errors import SaveFileError
from cardmath.language import say
from cardmath.present.markup import Html, escape

SheetRows = list[list[str | float]]
SHADES = {"✓": "C9EBCF", "◐": "FFEFB8", "✗": "F9D2CE"}


def as_cell(number: Fraction | int) -> float:
    """A number that a spreadsheet can add up. A whole one has no decimal point."""
    return int(number) if number.denominator == 1 else round(float(number), 6)


def as_file(sheets: Mapping[str, SheetRows], suffix: str, is_rtl: bool) -> bytes:
    if suffix.lower() not in (".xlsx", ".csv"):
        raise SaveFileError(say("report.suffix"))
    return as_csv(sheets) if suffix.lower() == ".csv" else as_xlsx(sheets, is_rtl)


def as_xlsx(sheets: Mapping[str, SheetRows], is_rtl: bool) -> bytes:
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        style_of = cache(lambda **style: book.add_format(style))
        for title, table in sheets.items():
            sheet = book.add_worksheet(title)
            if is_rtl:
                sheet.right_to_left()
            sheet.freeze_panes(1, 1)
            sheet.set_column(0, 0, 34)
            sheet.set_column(1, max(2, *map(len, table)) - 1, 22)
            for down, row in enumerate(table):
                is_header = down == 0 and len(row) > 1
                for across, value in enumerate(map(_plain, row)):
                    shade = _shade(value, across + 1)
                    style = style_of(
                        bold=is_header,
                        text_wrap=is_header,
                        # Without this, Excel takes "=…" for a formula once the cell is edited.
                        quote_prefix=_csv_cell(value) != str(value),
                        **({"bg_color": f"#{shade}"} if shade else {}),
                    )
                    if not isinstance(value, str):
                        sheet.write_number(down, across, value, style)
                    elif value:
                        sheet.write_string(down, across, _not_markup(value), style)
    return content.getvalue()


def _not_markup(text: str) -> str:
    """XlsxWriter would copy text of the form <r>…</r> into the file as XML."""
    return f"{text} " if text.startswith("<r>") else text


def as_csv(sheets: Mapping[str, SheetRows]) -> bytes:
    """One table under another. Without the byte-order mark, Excel would garble Hebrew."""
    text = io.StringIO()
    for table in sheets.values():
        rows = ([_csv_cell(_plain(cell)) for cell in row] for row in [*table, []])
        csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(value: str | float) -> str:
    return inert(value) if isinstance(value, str) else str(value)


def as_html(table: SheetRows) -> Html:
    def cell(tag: str, value: str | float, across: int) -> str:
        shade = _shade(value, across)
        style = "padding:4px 10px;text-align:start;border:1px solid #8884;"
        style += f"background:#{shade};color:#14231c;white-space:nowrap" if shade else ""
        return f'<{tag} style="{style}"><bdi>{escape(value)}</bdi></{tag}>'

    lines = (
        "".join(cell("td" if down else "th", value, across) for across, value in enumerate(row, 1))
        for down, row in enumerate(table)
    )
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    frame = 'tabindex="0" style="overflow-x:auto"'
    return Html(f'<div {frame}><table style="border-collapse:collapse">{body}</table></div>')


def _plain(value: str | float) -> str | float:
    """Excel draws direction marks as boxes, and refuses control codes."""
    return visible(value) if isinstance(value, str) else value


def _shade(value: str | float, across: int) -> str | None:
    return SHADES.get(str(value)[:1]) if across > 1 else None


def as_text(rows: Iterable[Sequence[str]]) -> str:
    """The rows as a spreadsheet would paste them."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()


def inert(text: str) -> str:
    """A spreadsheet would run text that starts like a formula, unless an apostrophe leads it."""
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@")) else text
