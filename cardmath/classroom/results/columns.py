"""Find which column of a sheet is which, from its header or from the shape of its rows."""

import re
import unicodedata
from collections.abc import Container, Sequence
from functools import lru_cache

from cardmath.errors import SheetError
from cardmath.language import listed, quoted, say

# A header that holds several of these words takes the first role: "successful trials".
WORDS = {
    "prediction": "prediction predictions predicted predict guess forecast "
    "תחזית ניחוש השערה ניבוי חיזוי",
    "seed": "seed זרע גרעין",
    "successes": "successes success successful hits wins הצלחות הצלחה פגיעות ניצחונות נצחונות",
    "trials": "trials tries attempts deals ניסיונות נסיונות ניסויים נסויים חזרות חלוקות",
    "name": "name names group team student students table שם שמות קבוצה תלמיד תלמידה שולחן צוות",
}
# These count only as a whole header, and only if nothing better is there.
WEAK = {"trials": ("n", "trial", "games", "total", "משחקים"), "successes": ("k", "x")}
DERIVED = set(
    "rate ratio percent percentage share frequency cumulative running % "  # noqa: SIM905
    "אחוז שיעור יחס שכיחות מצטבר".split()
)
# With no header, the order is that of a student's copied row.
BY_WIDTH = {
    2: ("trials", "successes"),
    3: ("name", "trials", "successes"),
    4: ("name", "prediction", "trials", "successes"),
    5: ("name", "prediction", "trials", "successes", "seed"),
}
_ROLE_OF = {word: role for role, words in WORDS.items() for word in words.split()}
_PERCENT = {"%", "percent", "percentage", "אחוז", "אחוזים", "באחוזים"}
_FROM_FORM = {"id", "email", "mail", "מזהה", "אימייל", "דואל", "דואר"}
_TIME = {"timestamp", "time", "date", "זמן", "תאריך", "שעה"}

Rows = list[list[str]]  # empty rows are kept, so that a row's number is the spreadsheet's
Columns = dict[str, int]


def words_of(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text[:200]).casefold()
    bare = "".join(c for c in letters if not unicodedata.combining(c) and c not in "\"'״׳”’.")
    return re.findall(r"[^\W_]+|%", bare)


def is_header(row: Sequence[str]) -> bool:
    if len(row) < 2 or any(cell.isdigit() for cell in row):
        return False
    return {"trials", "successes"} <= {role for role, _ in filter(None, map(_role, row))}


def has_header(rows: Rows) -> bool:
    return any(map(is_header, rows[:100]))


def header_columns(row: Sequence[str], number: int, filled: Container[int]) -> Columns:
    """`filled` are the columns that hold anything: an online form exports empty ones too."""
    roles = {place: found for place, cell in enumerate(row) if (found := _role(cell))}
    columns = {}
    for role in WORDS:
        ranks = {at: (at in filled, rank) for at, (kind, rank) in roles.items() if kind == role}
        best = [place for place in ranks if ranks[place] == max(ranks.values())]
        if len(best) > 1 and role in ("trials", "successes"):
            names = listed(quoted(row[place]) for place in best)
            raise SheetError(say("sheet.two_columns", row=number, names=names))
        if best:
            columns[role] = best[0]
    others = [at for at in range(columns["trials"]) if at not in roles and not _is_time(row[at])]
    if others and columns.get("name", -1) not in filled:
        columns["name"] = min(others, key=lambda at: (at not in filled, _is_from_form(row[at])))
    return columns


def is_in_percent(header: str) -> bool:
    return not _PERCENT.isdisjoint(words_of(header))


def columns_by_width(row: Sequence[str]) -> Columns:
    return {role: place for place, role in enumerate(BY_WIDTH.get(len(row), ()))}


def fit(rows: Rows) -> int:
    """How much these rows look like class results: a header counts for most."""
    with_numbers = sum(sum(cell.isdigit() for cell in row) >= 2 for row in rows)
    return with_numbers + (len(rows) + 1 if has_header(rows) else 0)


@lru_cache(maxsize=1_000)
def _role(cell: str) -> tuple[str, int] | None:
    """The role, and how sure the match is."""
    words = words_of(cell)
    found = {_ROLE_OF.get(word) or _ROLE_OF.get(word.removeprefix("ה")) for word in words}
    for role in WORDS:
        if role in found and (role == "prediction" or not DERIVED.intersection(words)):
            return role, 2 if len(words) == 1 else 1
    return next(((role, 0) for role, weak in WEAK.items() if " ".join(words) in weak), None)


def _is_time(cell: str) -> bool:
    return not _TIME.isdisjoint(words_of(cell))


def _is_from_form(cell: str) -> bool:
    return not _FROM_FORM.isdisjoint(words_of(cell))
