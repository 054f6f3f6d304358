"""Leave out the rows that total the others, so that nothing counts twice."""

import re
from collections.abc import Sequence

from cardmath.classroom.results.columns import words_of
from cardmath.classroom.results.groups import Group
from cardmath.language import say

TOTALS = re.compile(
    "(grand |class |sub ?)?(totals?|sum)( .*)?|overall|all( groups| tables)?|(whole )?class"
    "|everyone|together|altogether|combined|pooled|σ"
    "|(סהכ|סך הכל|סך הכול|סכום|סיכום)( .*)?|כולם|יחד|ביחד|(כל )?הכיתה"
)


def without_totals(rows: list[Group], notes: list[str], faults: list[str]) -> list[Group]:
    groups = [row for row in rows if not is_total(row.name)]
    if faults:  # with a row unread, no sum can be checked
        return groups
    if len(groups) < len(rows):
        _check_named_totals(rows, _sums(groups), notes, faults)
        return groups
    return _without_unnamed_total(groups, notes, faults) if len(groups) > 2 else groups


def _check_named_totals(
    rows: list[Group], whole: tuple[int, int], notes: list[str], faults: list[str]
) -> None:
    """Each must be the sum of all the groups, or of those since the total before it."""
    since: list[Group] = []
    for row in rows:
        if not is_total(row.name):
            since.append(row)
            continue
        if _sums([row]) not in (whole, _sums(since)):
            stale = say("sheet.wrong_total", trials=whole[0], successes=whole[1])
            faults.append(at_row(row.row, stale))
        notes.append(at_row(row.row, say("sheet.total_left_out")))
        since = []


def _without_unnamed_total(groups: list[Group], notes: list[str], faults: list[str]) -> list[Group]:
    for end, others in ((groups[-1], groups[:-1]), (groups[0], groups[1:])):
        if end.trials and _sums([end]) == _sums(others) and not _is_named_alike(end, others):
            if not end.name and all(group.name for group in others):
                notes.append(at_row(end.row, say("sheet.total_left_out")))
                return others
            # Among three rows it may well be chance.
            doubts = faults if len(others) > 2 else notes
            doubts.append(at_row(end.row, say("sheet.maybe_total")))
    return groups


def is_total(name: str) -> bool:
    return bool(TOTALS.fullmatch(" ".join(words_of(name))))


def _is_named_alike(group: Group, others: Sequence[Group]) -> bool:
    """As Table 5 is beside Table 1."""
    stems = {re.sub("[0-9]+", "0", other.name) for other in others}
    return bool(group.name) and re.sub("[0-9]+", "0", group.name) in stems


def _sums(groups: Sequence[Group]) -> tuple[int, int]:
    return sum(group.trials for group in groups), sum(group.successes for group in groups)


def at_row(row: int, message: str) -> str:
    return say("sheet.row", row=row, message=message)
