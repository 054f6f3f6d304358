"""A lesson file's sections, once each is seen to have what it needs."""

import re
from collections import Counter
from collections.abc import Mapping

from cardmath.classroom.lesson_file.faults import Faults
from cardmath.classroom.lesson_file.keywords import word_for
from cardmath.classroom.lesson_file.outline import (
    BRANCH,
    KEYS,
    OPTION,
    ROW,
    Item,
    Section,
    sections_of,
)
from cardmath.classroom.lesson_file.recipes import Dealer, Recipe, check_mistakes, define

EXIT = "exit"
EXERCISES = ("exercise", "exam", EXIT)
MOST_EXERCISES, MOST_ITEMS, MOST_OPTIONS, LONGEST_TITLE = 20, 80, 8, 100
# In characters of formulas. This is what keeps the check of any file to a few seconds.
MOST_WORK, EACH_COUNTS = 30_000, 20
# The names of a lesson's other parts, which an exercise therefore cannot have.
PARTS = ("predict", "play", "pool", "picture", "derive", "bot", "decide", "hand_in", EXIT)
_NEEDS = {"predict": ("situation", "decision", "ask", "why"), "experiment": ()}
_MAY_REPEAT = ("let", "require", "step", "tree", OPTION, BRANCH, ROW)


class LessonFile:
    """It notes what is missing in `faults`. `recipes` has the exercises that are complete."""

    def __init__(self, source: str, dealers: Mapping[str, Dealer], faults: Faults) -> None:
        self._faults = faults
        self.sections = sections_of(source, faults)
        self.fixed: dict[str, object] = {}
        self.is_too_large = False
        self.recipes: dict[str, Recipe] = {}
        if not self.sections:
            faults.add(1, "no_title")
            return
        self._check_sections()
        for item in self.section("top").all("let"):
            with faults.at(item.line):
                define(self.fixed, item, None)
        exercises = [section for section in self.sections if section.kind in EXERCISES]
        for section in sorted(exercises, key=lambda section: section.kind == EXIT):
            self._add(section, dealers)

    def section(self, kind: str) -> Section:
        """An empty one, if the file has none."""
        return next((s for s in self.sections if s.kind == kind), Section(kind, "", 1))

    def _check_sections(self) -> None:
        faults, seen, work = self._faults, Counter[str](), 0
        for section in self.sections:
            kind = "exercise" if section.kind == "exam" else section.kind
            seen[kind] += 1
            if kind == "exercise" and seen[kind] > MOST_EXERCISES:
                faults.add(section.line, "many_exercises", most=MOST_EXERCISES)
            elif kind != "exercise" and seen[kind] > 1:
                faults.add(section.line, "twice", key=word_for(kind))
            if len(section.title) > LONGEST_TITLE:
                faults.add(section.line, "long_title", most=LONGEST_TITLE)
            if len(section.items) > MOST_ITEMS:
                faults.add(section.line, "long_section", most=MOST_ITEMS)
            work += sum(map(_work_in, (*section.items, *section.prose)))
            self._check_items(section)
        self.is_too_large = work > MOST_WORK or seen["exercise"] > MOST_EXERCISES
        if work > MOST_WORK:
            faults.add(1, "many_formulas", most=f"{MOST_WORK:,}", each=EACH_COUNTS)
        for kind in _NEEDS.keys() - seen.keys():
            faults.add(self.sections[-1].line, "no_section", key=word_for(kind))

    def _check_items(self, section: Section) -> None:
        faults, seen = self._faults, set()
        for item in section.items:
            may_repeat = item.key in _MAY_REPEAT or (
                item.key == "mistake" and section.kind in EXERCISES
            )
            if item.key in seen and not may_repeat:
                faults.add(item.line, "twice", key=_named(section, item))
            if not item.text and item.key != "tree":
                faults.add(item.line, "empty")
            seen.add(item.key)
        self._needs(section, *_NEEDS.get(section.kind, ()))
        options = section.all(OPTION)
        asking = section.get("decision") or section.get("choose")
        if options and not asking and section.kind != "predict":
            faults.add(options[0].line, "stray_option", key=word_for("choose"))
        is_clear = sum(option.is_ticked for option in options) == 1
        if asking and not (is_clear and 2 <= len(options) <= MOST_OPTIONS):
            faults.add(asking.line, "options", most=MOST_OPTIONS)
        if section.kind in (*EXERCISES, "teacher", "labels"):
            for line in [line for line in section.prose if line.text][:1]:
                faults.add(line.line, "stray_prose")

    def _needs(self, section: Section, *keys: str) -> bool:
        missing = [word_for(key) for key in keys if not section.get(key)]
        if missing:
            self._faults.add(section.line, "missing", keys=", ".join(missing))
        return not missing

    def _add(self, section: Section, dealers: Mapping[str, Dealer]) -> None:
        faults, given = self._faults, section.get("id")
        name = EXIT if section.kind == EXIT else given.text if given else section.title
        answers = section.all("answer", "amount")
        check_mistakes(section.all("mistake"), faults)
        if len({item.key for item in answers}) > 1:
            faults.add(answers[1].line, "twice", key=word_for("answer"))
        if not section.title and section.kind != EXIT:
            faults.add(section.line, "untitled", key=word_for(section.kind))
        elif name in self.recipes or (name in PARTS and section.kind != EXIT):
            faults.add(section.line, "same_title", name=name)
        elif self._needs(section, "question", *(() if answers else ("answer",))):
            self.recipes[name] = Recipe(section, name, self.fixed, dealers)


def _named(section: Section, item: Item) -> str:
    return word_for(item.key) if item.key in KEYS[section.kind] else item.key


def _work_in(item: Item) -> int:
    is_formula = item.key in ("let", "require", "answer", "amount", ROW)
    formulas = item.text.split("|") if is_formula else re.findall("`[^`]*`|{[^{}]*}", item.text)
    slow = len(re.findall(r"[√^!]|\*\*|\w ?\(", "".join(formulas)))
    return sum(map(len, formulas)) + EACH_COUNTS * (len(formulas) + slow)
