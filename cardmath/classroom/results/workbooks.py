"""Read the cells of an Excel workbook as Excel shows them.

python-calamine gives the values. It gives an error such as #REF!, and a formula that was never
calculated, as an empty cell, and 25% as 0.25. Any of those could change a sum or a prediction
without a word, so such cells are turned into text before it reads them.
"""

import io
import re
import zipfile
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from cardmath.errors import SheetError
from cardmath.language import say

MOST_UNPACKED = 10_000_000
NOT_CALCULATED = "=…"  # stands for a formula that has no value
_BUILT_IN_PERCENTAGES = {"9", "10"}
_LAST_DATE = 2_958_465  # the end of the year 9999, in days


def sheets_of_workbook(data: bytes, most_rows: int) -> dict[str, list[list[object]]]:
    """Each visible sheet by its name. One that goes on past `most_rows` has one row more."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(_as_shown(data, most_rows))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = {name: book.get_sheet_by_name(name) for name in names}
        return {
            name: [[*row] for row in sheet.to_python(skip_empty_area=False, nrows=most_rows + 1)]
            for name, sheet in sheets.items()
        }
    except SheetError:
        raise
    except Exception:  # zipfile, zlib and expat each have several errors of their own
        raise SheetError(say("sheet.other_kind")) from None


def _as_shown(data: bytes, most_rows: int) -> io.BytesIO:
    shown = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(shown, "w") as target:
        if sum(member.file_size for member in source.infolist()) > MOST_UNPACKED:
            raise SheetError(say("sheet.unpacks_too_large", most=MOST_UNPACKED // 10**6))
        parts = {name: source.read(name) for name in source.namelist()}
        percentages = _percentage_styles(parts.get("xl/styles.xml", b"<none/>"))
        # A program that cannot calculate may write 0 for each formula, and ask Excel to do it.
        doubts_zeros = bool(re.search(b'fullCalcOnLoad="(1|true)"', parts["xl/workbook.xml"]))
        for name, content in parts.items():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                sheet = ElementTree.fromstring(content)
                _cut_short(sheet, most_rows)
                for cell in sheet.iterfind("{*}sheetData/{*}row/{*}c"):
                    _spell_out(cell, percentages, doubts_zeros)
                content = ElementTree.tostring(sheet)
            target.writestr(name, content)
    shown.seek(0)
    return shown


def _percentage_styles(content: bytes) -> set[str]:
    styles = ElementTree.fromstring(content)
    formats = _BUILT_IN_PERCENTAGES | {
        each.get("numFmtId")
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
        if "%" in re.sub(r'"[^"]*"|\\.', "", each.get("formatCode", ""))
    }
    of_cells = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(place) for place, style in of_cells if style.get("numFmtId") in formats}


def _cut_short(sheet: Element, most_rows: int) -> None:
    """calamine makes room for every cell up to the farthest, which could take gigabytes."""
    for rows in sheet.iterfind("{*}sheetData"):
        far = [row for row in rows if int(row.get("r", 0)) > most_rows]
        rows[:] = rows[: len(rows) - len(far)]
        for row in rows:
            row[:] = [cell for cell in row if not re.match("[A-Z]{3}", cell.get("r", ""))]
        if any("".join(cell.itertext()).strip() for row in far for cell in row):
            row = ElementTree.SubElement(rows, "row", r=str(most_rows + 1))
            _set_text(ElementTree.SubElement(row, "c", r=f"A{most_rows + 1}"), "…")


def _spell_out(cell: Element, percentages: set[str], doubts_zeros: bool) -> None:
    value, kind = cell.findtext("{*}v"), cell.get("t", "n")
    has_no_value = value is None or (not value and kind != "str") or (value == "0" and doubts_zeros)
    if cell.find("{*}f") is not None and has_no_value:
        _set_text(cell, NOT_CALCULATED)
    elif value and kind == "e":
        _set_text(cell, value)
    elif value and kind == "n" and cell.get("s") in percentages:
        _set_text(cell, f"{float(value) * 100:.10f}".rstrip("0").rstrip(".") + "%")
    elif value and kind == "n" and abs(float(value)) > _LAST_DATE:
        cell.attrib.pop("s", None)  # were its style that of a date, calamine would crash


def _set_text(cell: Element, text: str) -> None:
    cell[:] = []
    cell.set("t", "str")
    ElementTree.SubElement(cell, "v").text = text
