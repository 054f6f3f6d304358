"""Find a pasted table among lines of text, and cut it into cells."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from cardmath.chance.typed_chances import tidied
from cardmath.errors import CardmathError, WordingError
from cardmath.language import say
from cardmath.language.catalogue import LANGUAGES, catalogue
from cardmath.notation.text.amounts import read_amount

LONGEST_LINE = 2_000
_BLANK = re.compile(r"[?_.…]*|[-–—]")
_NUMBER = re.compile(r"\d[\d.,/% ]*")
_RULE = re.compile(r"[=+|: ]*-[-–—=+|: ]*")  # the line under a Markdown table's headings


@dataclass
class Grid:
    """`rows` maps the number of a line to its cells, and the first holds the headings."""

    rows: dict[int, list[str]]
    keeps_blanks: bool  # whether a row may stop short without a doubt about its columns


def refusal(key: str, line: int, **values: object) -> WordingError:
    found = WordingError(say(f"venn.grid.{key}", **values))
    found.line = line
    return found


def matches(kind: str, heading: str) -> bool:
    """Whether a heading is of this kind, in any language."""
    plain = re.sub("[״“”]|''", '"', heading.casefold())
    return any(re.search(catalogue(code)[f"venn.grid.words.{kind}"], plain) for code in LANGUAGES)


def is_blank(cell: str) -> bool:
    return bool(_BLANK.fullmatch(cell))


def is_value(cell: str) -> bool:
    """Whether it may be a number in a table. A capital by itself is more likely a name."""
    if is_blank(cell) or _NUMBER.fullmatch(cell):
        return True
    try:
        read_amount(cell)
    except CardmathError:
        return False
    return not (cell.isalpha() and cell.isupper() and cell != "X")


def _parted_by(sign: str) -> Callable[[str], list[str]]:
    return lambda line: next(csv.reader([line], delimiter=sign, skipinitialspace=True))


def _between_bars(line: str) -> list[str]:
    inner = tidied(line).removeprefix("|").removesuffix("|")
    return re.split(r"\|(?![^(|]*\))", inner)  # but for the bar in P(A | B)


def _between_gaps(line: str) -> list[str]:
    return re.split(r"\s{2,}", line.strip())


_TABS = _parted_by("\t")
_SPLITTERS = (_TABS, _between_bars, _parted_by(";"), _parted_by(","), _between_gaps, str.split)


def grids_in(text: str) -> Iterator[Grid]:
    """Each row of headings that has rows of numbers under it."""
    lines = [
        (number, line if len(line) <= LONGEST_LINE else "")
        for number, line in enumerate(text.splitlines(), 1)
        if tidied(line).strip(",;| ") and not is_rule(line)
    ]
    while lines:
        grid = next(filter(None, (_grid_at(lines, split) for split in _SPLITTERS)), None)
        del lines[: len(grid.rows) if grid else 1]
        if grid:
            yield grid


def is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(tidied(line)[:LONGEST_LINE]))


def _grid_at(lines: list[tuple[int, str]], split: Callable[[str], list[str]]) -> Grid | None:
    rows: dict[int, list[str]] = {}
    for number, line in lines:
        cells = [tidied(cell).strip("*:").strip() for cell in split(line)]
        if len(cells) < 2 or not any(map(is_value, cells[1:]) if rows else cells[1:]):
            break
        # A heading such as "X = 1" may stand between tabs. Elsewhere the sign marks a fact.
        if "=" in line and (split is not _TABS or "=" in cells or "=" in cells[0]):
            break
        rows[number] = cells
    if len(rows) < 2:
        return None
    (first, header), *body = rows.items()
    widths, keeps_blanks = {len(cells) for _, cells in body}, split in (_TABS, _between_bars)
    if split is str.split and (widths != {len(header) + 1} or any(map(_NUMBER.fullmatch, header))):
        return None  # single spaces also part the words of a name
    if header[0] and len(header) == max(widths):
        if len(header) == 2 and (is_value(header[1]) or (" " in header[1] and not keeps_blanks)):
            return None  # a list of facts, such as "dog, 18"
        is_one_way = len(body) == 1 and matches("caption", body[0][1][0])
        if all(map(_NUMBER.fullmatch, header[1:])) and not is_one_way:
            raise refusal("no_headings", first)
    return Grid(rows, keeps_blanks)


def cells_of(text: str) -> list[list[str]] | None:
    """The first table in the text, in rows of one length. Its corner is filled in if it is missing.

    Numbers with tabs between them and no headings are given as they are.
    """
    try:
        grid = next(grids_in(text), None)
    except WordingError:
        grid = None
    lines = [line for line in text.splitlines() if line.strip() and len(line) <= LONGEST_LINE]
    if grid:
        rows = list(grid.rows.values())
    elif "\t" in text and lines:
        rows = [list(map(tidied, _TABS(line))) for line in lines]
    else:
        return None
    width = max(map(len, rows))
    if grid and rows[0][0] and len(rows[0]) == width - 1:
        rows[0].insert(0, "")
    return [row + [""] * (width - len(row)) for row in rows]
