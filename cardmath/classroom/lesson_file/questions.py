"""A question of a lesson file, cut into its stem and its parts, each with its name and marks."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from cardmath.classroom.answers import visible
from cardmath.classroom.exercises import say_marks
from cardmath.classroom.lesson_file.faults import Faults, fault
from cardmath.classroom.lesson_file.keys import ASKS, MARKS, NOTATION, SOURCES
from cardmath.classroom.lesson_file.keywords import keyword
from cardmath.classroom.lesson_file.outline import BRANCH, OPTION, ROW, Item, Section, cells_of
from cardmath.language import quoted

EXIT = "exit"
MOST_MARKS = 100
# A part takes each of these groups from its question, unless it has a key of that group itself.
_INHERITED = (
    *(SOURCES, ASKS),
    *((key,) for key in NOTATION if key not in (*SOURCES, *ASKS)),
    *(("mistake",), ("hint",), ("precision",)),
)
_DONE_ONCE = ("tree", BRANCH, ROW, "choose", OPTION, "explain")  # only the first part takes these
_TELL_THE_ANSWER = ("answer", "amount", "mistake", "hint", "step", "tree")

_COUNT = r"([0-9]{1,9}(?:[.,][0-9]{1,2})?|one)"
_UNIT = r"(?:marks?|points?|pts?\.?|נקודות|נקודה|נק['׳]?)"
_WORTH = rf"(?:{_COUNT} ?{_UNIT}|נקודה אחת)"
_MARKS_ALONE = re.compile(rf"(?:{_WORTH}|{_COUNT})\.?", re.IGNORECASE)
_MARKS_AT_END = re.compile(rf"[\[(] ?{_WORTH} ?[\])]\.?$", re.IGNORECASE)
_MARKS_OF_HEADING = re.compile(rf"(?:^|[\[(,:–—-]) ?{_WORTH} ?[\])]?$|\[{_COUNT}\]$", re.IGNORECASE)
_NUMBERED = re.compile(r"([0-9]{1,3})(?:[.):]?$|(?:[.):]| [–—-]) (.*))")
_LABELLED = re.compile(
    r"(?:(?:part|סעיף|חלק) )?\(?([a-zא-ת]|[ivx]{2,4}|[0-9]{1,2})['׳]?"
    r"(?:$|(?:\)[.:]?|[.:]| [–—-])(?: |$)(.*))",
    re.IGNORECASE,
)


class Part(NamedTuple):
    """What is answered, marked and filed by itself. A question with no parts is its own one part.

    `section` has the items that it inherits too, and `shown` is what the student reads.
    """

    name: str
    label: str
    marks: Fraction
    section: Section
    shown: list[Item]


class Question:
    """`place` counts the file's questions from 1, and numbers one that has no title."""

    def __init__(self, section: Section, place: int, faults: Faults) -> None:
        self.kind, self.line, self._faults = section.kind, section.line, faults
        self._all = [section, *section.parts]
        # An exercise with only formulas is practice, and "A hand (7 points)" is just its title.
        self._is_practice = self.kind != "question" and not (
            section.parts or section.prose or section.all(*NOTATION, *MARKS, "precision")
        )
        marks = _MARKS_OF_HEADING if self.kind == "question" else _MARKS_AT_END
        title, worth = _without_marks(section.title, marks)
        if self._is_practice:
            title, worth = section.title, ""
        numbered = _NUMBERED.fullmatch(title or ("" if self.kind == EXIT else str(place)))
        self.number, self.title = numbered.groups("") if numbered else ("", title)
        self.name = visible(self._name(section, title))  # as stored work is read back
        self.stem: list[Item] = []
        whole = self._part(section, self.name, "", worth)
        self.setting = whole.section
        self.parts = [whole]
        if section.parts:
            self.stem, self.parts = whole.shown, []
            for each in section.parts:
                with faults.at(each.line):
                    self._add_part(each)
            self._check_marks(whole.marks)

    def all(self, *keys: str) -> list[Item]:
        """Those of the question and of all its parts, which share one set of numbers."""
        return [item for section in self._all for item in section.all(*keys)]

    def _name(self, section: Section, title: str) -> str:
        if self.kind == EXIT:
            return EXIT
        if given := section.get("id"):
            return given.text
        if self.kind != "question" and title:
            return section.title  # stored work is filed under the whole heading
        return title if self.title else f"Q{self.number}"

    def _add_part(self, section: Section) -> None:
        heading, worth = _without_marks(section.title, _MARKS_OF_HEADING)
        labelled = _LABELLED.fullmatch(heading)
        if not labelled:
            raise fault("part_heading")
        label, given = f"({labelled[1].lower()})", section.get("id")
        if any(part.label == label for part in self.parts):
            raise fault("same_part", label=label)
        if labelled[2]:
            section = replace(section, prose=[Item("", labelled[2], section.line), *section.prose])
        name = f"{self.name} ({visible(given.text)})" if given else f"{self.name} {label}"
        part = self._part(section, name, label, worth)
        keys = ["step", *(() if self.parts else _DONE_ONCE)]
        keys += [key for group in _INHERITED if not section.all(*group) for key in group]
        # A stated answer stays beside a part's Amount, which says which solution is meant.
        replacing = ("answer",) if self.setting.all(*SOURCES) else ("answer", "amount")
        if not section.all(*ASKS, *replacing):
            keys += ["answer"] if section.get("amount") else ["answer", "amount"]
        items = [*self.setting.all(*keys), *part.section.items]
        self.parts.append(part._replace(section=replace(part.section, items=items)))

    def _part(self, section: Section, name: str, label: str, worth: str) -> Part:
        shown = [*section.all("question"), *section.prose]
        stated = [(section.line, worth)] if worth else []
        stated += [(item.line, item.text) for item in section.all(*MARKS)]
        for at, item in enumerate([] if self._is_practice else shown):
            text, at_end = _without_marks(item.text, _MARKS_AT_END)
            if at_end:
                shown[at] = replace(item, text=text)
                stated.append((item.line, at_end))
        answers_from = min((item.line for item in section.all(*_TELL_THE_ANSWER)), default=None)
        for item in section.prose:
            if answers_from and item.line > answers_from:
                self._faults.add(item.line, "after_answer")
        rows = [] if self._is_practice else _rows_to_show(section, answers_from)
        items = [item for item in section.items if item not in rows]
        shown = sorted([*shown, *rows], key=lambda item: item.line)
        for at, item in enumerate(items):
            if item.key == "facts" and keyword(item.notation.rstrip("."), ["the_table"]):
                with self._faults.at(item.line):
                    items[at] = replace(item, rows=_table_in([*self.stem, *shown]))
        return Part(name, label, self._marks(stated), replace(section, items=items), shown)

    def _marks(self, stated: list[tuple[int, str]]) -> Fraction:
        marks = Fraction(0)
        for line, text in stated:
            with self._faults.at(line):
                before, marks = marks, Fraction(1)  # so that a fault here is not also "no marks"
                marks = _marks_in(text)
                if before and before != marks:
                    raise fault("two_marks", first=say_marks(before), second=say_marks(marks))
        return marks

    def _check_marks(self, stated: Fraction) -> None:
        total = sum((part.marks for part in self.parts), Fraction(0))
        unmarked = [part for part in self.parts if not part.marks]
        if unmarked and (total or stated):
            self._faults.add(unmarked[0].section.line, "no_marks")
        elif stated and stated != total and len(self.parts) == len(self._all) - 1:
            self._faults.add(
                self.line, "marks_differ", marks=say_marks(stated), parts=say_marks(total)
            )


def _rows_to_show(section: Section, answers_from: int | None) -> list[Item]:
    """A table is part of the question if it has no blanks, and stands above the answers."""
    shown = []
    for key, run in groupby(section.items, lambda item: item.key):
        rows = list(run)
        if key == ROW and not (answers_from and rows[0].line > answers_from):
            cells = (cell for row in rows[1:] for cell in cells_of(row.text)[1:])
            if not any("?" in cell and cell.strip("? ") for cell in cells):
                shown += rows
    return shown


def _table_in(shown: list[Item]) -> list[tuple[int, str]]:
    """The rows of the table that the student reads, so that it need not be typed again as facts."""
    lines = [
        (item.line + below, line.strip())
        for item in shown
        for below, line in enumerate(item.text.split("\n"))
        if line.lstrip().startswith("|")
    ]
    rows = [(line, cells_of(text)) for line, text in lines if text.strip("|:- ")]
    if not rows or rows[-1][0] - rows[0][0] > len(rows):  # only the rule may come between them
        raise fault("one_table")
    return [(line, "\t".join(cell.strip("*") for cell in cells)) for line, cells in rows]


def _without_marks(text: str, marks: re.Pattern[str]) -> tuple[str, str]:
    """The text, and the marks that ended it."""
    found = marks.search(text)
    if not found:
        return text, ""
    return text[: found.start()].rstrip(), found[0].strip("[](),:–—-. ")


def _marks_in(text: str) -> Fraction:
    found = _MARKS_ALONE.fullmatch(text.strip("`[]() "))
    count = (found[1] or found[2] or "one").lower() if found else "0"
    marks = Fraction(count.replace("one", "1").replace(",", "."))
    if not 0 < marks <= MOST_MARKS:
        raise fault("marks", text=quoted(text), most=MOST_MARKS)
    return marks
