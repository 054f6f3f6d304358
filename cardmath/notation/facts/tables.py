"""What a pasted table states: its rows and its columns are groups, and its cells are facts."""

import re
from contextlib import suppress
from itertools import combinations, islice

from cardmath.chance.problems.amounts import Amount
from cardmath.chance.problems.cells import MOST_NAMES
from cardmath.chance.problems.knowledge import MOST_FACTS
from cardmath.chance.problems.phrases import Asked, Phrase, all_of
from cardmath.chance.problems.stated import Stated
from cardmath.errors import CardmathError
from cardmath.language import quoted
from cardmath.notation.facts.grids import (
    Grid,
    grids_in,
    is_blank,
    is_rule,
    is_value,
    matches,
    refusal,
)
from cardmath.notation.text.amounts import read_amount


def table_in(text: str) -> tuple[Stated | None, str]:
    """What the table states, and the text with its lines left empty."""
    grids = list(islice(grids_in(text), 2))
    if not grids:
        return None, text
    if len(grids) > 1:
        raise refusal("two_tables", min(grids[1].rows))
    first, last = min(grids[0].rows), max(grids[0].rows)
    lines = ["" if is_rule(line) else line for line in text.splitlines()]
    lines[first - 1 : last] = [""] * (last - first + 1)
    columns, rows = _headed(grids[0])
    headings = {number: cells[0] for number, cells in rows.items()}
    # A lone row such as "frequency" is a caption, and names no event.
    down, across = (
        [""] if len(side) == 1 and (not side[0] or matches("caption", side[0])) else side
        for side in (list(headings.values()), columns)
    )
    _check_names([(first, name) for name in across], list(zip(headings, down, strict=True)))
    cells = [
        (number, row, column, cell)
        for (number, (_, *values)), row in zip(rows.items(), down, strict=True)
        for column, cell in zip(across, values, strict=True)
        if not is_blank(cell)
    ]
    if not any(down + across):
        return None, text
    if not (any(down) and any(across)) and _may_overlap(down + across):
        for number, row, column, cell in cells:
            lines[number - 1] += f"{', ' if lines[number - 1] else ''}{row or column} = {cell}"
        return None, "\n".join(lines)
    groups = (
        tuple(name for name in side if name and not _is_total(name)) for side in (down, across)
    )
    stated = Stated(groups=[group for group in groups if len(group) > 1])
    amounts = []
    for number, row, column, cell in cells:
        names = [Phrase("name", name) for name in (row, column) if name and not _is_total(name)]
        amount = _amount(cell, number, " / ".join(filter(None, (row, column))))
        if names:
            stated.values.append((Asked(all_of(names)), amount))
            amounts.append((number, amount))
        else:
            stated.total = amount
    _check_units(amounts)
    return stated, "\n".join(lines)


def _headed(grid: Grid) -> tuple[list[str], dict[int, list[str]]]:
    """The columns' headings, and rows that each hold a heading and a cell for every column."""
    (first, header), *body = grid.rows.items()
    width = max(len(cells) for _, cells in body)
    if len(header) * len(body) > MOST_FACTS or max(len(header), len(body)) > MOST_NAMES + 2:
        raise refusal("too_large", first)
    if header[0] and len(body) == 1 and len(header) == width and is_value(body[0][1][0]):
        return header, {number: ["", *cells] for number, cells in body}
    if header[0] and len(header) == width - 1:
        if not any("".join(cells[width - 1 :]) for _, cells in body):
            raise refusal("corner", first)
        header = ["", *header]
    rows = {}
    for number, cells in body:
        may_stop = grid.keeps_blanks and not (len(cells) == 2 and _is_total(cells[0]))
        if any(cells[len(header) :]) or (len(cells) < len(header) and not may_stop):
            raise refusal("row_length", number, cells=len(cells) - 1, columns=len(header) - 1)
        rows[number] = (cells + [""] * len(header))[: len(header)]
    used = [i for i, name in enumerate(header) if name or any(row[i] for row in rows.values())]
    return [header[i] for i in used[1:]], {n: [row[i] for i in used] for n, row in rows.items()}


def _check_names(*sides: list[tuple[int, str]]) -> None:
    """Each heading comes with its line."""
    seen = set()
    for place, side in enumerate(sides):
        for line, name in side if len(side) > 1 else ():
            if is_blank(name):
                raise refusal("no_name", line)
            key = place if _is_total(name) else name.casefold()
            if key in seen:
                raise refusal("twice", line, name=quoted(name))
            seen.add(key)


def _amount(cell: str, line: int, place: str) -> Amount:
    with suppress(CardmathError):
        amount = read_amount(cell)
        if amount.factors or "(" not in cell:  # 12 (40%) is no product
            return amount
    raise refusal("not_a_cell", line, value=quoted(cell), place=quoted(place))


def _check_units(cells: list[tuple[int, Amount]]) -> None:
    """A decimal among head counts is more likely a slip than a share."""
    bare = [(line, each) for line, each in cells if not each.factors and "%" not in each.text]
    for line, amount in bare if any(each.constant > 1 for _, each in bare) else ():
        if 0 < amount.constant < 1 and "/" not in amount.text:
            raise refusal("mixed", line, value=quoted(amount.text))


def _is_total(name: str) -> bool:
    return matches("total", name)


def _may_overlap(names: list[str]) -> bool:
    """Headings such as "dog", "cat" and "both" are a list of facts, and no group."""
    words = {name: set(re.findall(r"\w+", name.casefold())) for name in names if name}
    joins_two = any(
        words[a] and words[b] and words[a] | words[b] <= words[name] and name not in (a, b)
        for a, b in combinations(words, 2)
        for name in words
        if len(words[name]) > 1
    )
    return joins_two or any(matches("overlap", name) for name in names)
