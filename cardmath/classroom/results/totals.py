"""Leave out the rows that total the others, so that nothing counts twice."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from cardmath.classroom.names import name_key
from cardmath.classroom.results.columns import words_of
from cardmath.classroom.results.groups import Group
from cardmath.classroom.results.measures import Score
from cardmath.classroom.table_export import as_cell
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
    return _without_unnamed_total(groups, notes, faults)


def _check_named_totals(
    rows: list[Group], whole: tuple[int, Score], notes: list[str], faults: list[str]
) -> None:
    """Each must be the sum of all the groups, or of those since the total before it."""
    since: list[Group] = []
    for row in rows:
        if not is_total(row.name):
            since.append(row)
            continue
        if _sums([row]) not in (whole, _sums(since)):
            key = "sheet.wrong_sum" if row.measure.is_mean else "sheet.wrong_total"
            stale = say(key, trials=whole[0], successes=as_cell(whole[1]))
            faults.append(at_row(row.row, stale))
        notes.append(at_row(row.row, say("sheet.total_left_out")))
        since = []


def _without_unnamed_total(groups: list[Group], notes: list[str], faults: list[str]) -> list[Group]:
    counted = [group for group in groups if group.trials]
    for place in _places_of_sums(counted):
        suspect = counted[place]
        others = [group for group in groups if group is not suspect]
        if suspect.is_from_lesson or _is_named_alike(suspect, others):
            continue
        if not suspect.name and all(group.name for group in others):
            notes.append(at_row(suspect.row, say("sheet.total_left_out")))
            return others
        if place != 1:
            faults.append(at_row(suspect.row, say("sheet.maybe_total")))
            break
        # The refusal sends a real group to second place, where nobody puts a total.
        notes.append(at_row(suspect.row, say("sheet.not_a_total")))
    return groups


def _places_of_sums(groups: list[Group]) -> Iterator[int]:
    """Of the rows that add up two or more others. Rows may be added or sorted after a total."""
    if len(groups) < 3:
        return
    running = _running_sums(groups)
    if running[0] in _running_sums(groups[1:])[1:]:
        yield 0
    for place, group in enumerate(groups[1:], 1):
        is_of_above = place > 1 and _sums([group]) == running[place - 1]
        if is_of_above or _sums([group, group]) == running[-1]:
            yield place


def _running_sums(groups: Sequence[Group]) -> list[tuple[int, Score]]:
    trials = accumulate(group.trials for group in groups)
    return list(zip(trials, accumulate(group.successes for group in groups), strict=True))


def is_total(name: str) -> bool:
    return bool(TOTALS.fullmatch(" ".join(words_of(name))))


def _is_named_alike(group: Group, others: Sequence[Group]) -> bool:
    """As Table 5 is beside Table 1."""
    stem, *stems = (re.sub("[0-9]+", "0", name_key(each.name)) for each in (group, *others))
    return bool(stem) and stem in stems


def _sums(groups: Sequence[Group]) -> tuple[int, Score]:
    return sum(group.trials for group in groups), sum(group.successes for group in groups)


def at_row(row: int, message: str) -> str:
    return say("sheet.row", row=row, message=message)
