"""Read a lesson file into sections and questions, and check that each has what it needs."""

import re
from collections import Counter
from collections.abc import Mapping

from cardmath.classroom.lesson_file.faults import Faults
from cardmath.classroom.lesson_file.keys import ASKING, HAVE_PARTS, KEYS, NOTATION, TAKE_LINES
from cardmath.classroom.lesson_file.keywords import word_for
from cardmath.classroom.lesson_file.outline import BRANCH, OPTION, ROW, Item, Section
from cardmath.classroom.lesson_file.questions import EXIT as EXIT, Part, Question
from cardmath.classroom.lesson_file.recipes import Dealer, Recipe, check_mistakes, define
from cardmath.classroom.lesson_file.sorting import sections_of

MOST_EXERCISES, MOST_ITEMS, MOST_OPTIONS, LONGEST_TITLE = 20, 80, 8, 100
MOST_PARTS, MOST_ANSWERS = 10, 60
# In characters of formulas. This is what keeps the check of any file to a few seconds.
MOST_WORK, EACH_COUNTS = 30_000, 20
# The names of a lesson's other parts, which an exercise therefore cannot have.
PARTS = ("predict", "play", "pool", "picture", "derive", "bot", "decide", "hand_in", EXIT)
_NEED_AN_EXPERIMENT = ("predict", "pool", "picture", "derive")
_PART_IN_PROSE = re.compile(r"(?m)\([aא]\) |^ *1[.)] ")
_MAY_REPEAT = ("let", "require", "step", "tree", OPTION, BRANCH, ROW)


class LessonFile:
    """It notes what is missing in `faults`. `recipes` has the questions that are complete."""

    def __init__(self, source: str, dealers: Mapping[str, Dealer], faults: Faults) -> None:
        self._faults = faults
        self.sections = sections_of(source, faults)
        self.fixed: dict[str, object] = {}
        self.is_too_large = False
        self.recipes: dict[str, Recipe] = {}
        self.parts: dict[str, tuple[Question, Part]] = {}
        if not self.sections:
            faults.add(1, "no_title")
            return
        self._check_sections()
        for item in self.section("top").all("let"):
            with faults.at(item.line):
                define(self.fixed, item, None)
        asked = [section for section in self.sections if section.kind in HAVE_PARTS]
        for place, section in enumerate(sorted(asked, key=lambda each: each.kind == EXIT), 1):
            self._add(Question(section, place, faults), dealers)

    def has(self, kind: str) -> bool:
        return any(section.kind == kind for section in self.sections)

    def section(self, kind: str) -> Section:
        """An empty one, if the file has none."""
        return next((s for s in self.sections if s.kind == kind), Section(kind, "", 1))

    def _check_sections(self) -> None:
        faults, seen, work = self._faults, Counter[str](), 0
        for section in self.sections:
            kind = "exercise" if section.kind in ("exam", "question") else section.kind
            seen[kind] += 1
            if kind == "exercise" and seen[kind] > MOST_EXERCISES:
                faults.add(section.line, "many_exercises", most=MOST_EXERCISES)
            elif kind not in ("exercise", "text") and seen[kind] > 1:
                faults.add(section.line, "twice", key=word_for(kind))
            if len(section.title) > LONGEST_TITLE:
                faults.add(section.line, "long_title", most=LONGEST_TITLE)
            seen["part"] += len(section.parts)
            if len(section.parts) > MOST_PARTS or (section.parts and seen["part"] > MOST_ANSWERS):
                faults.add(section.line, "many_parts", most=MOST_PARTS, in_all=MOST_ANSWERS)
                self.is_too_large = True
            for each in (section, *section.parts):
                work += sum(map(_work_in, (*each.items, *each.prose)))
                self._check_items(each)
        self.is_too_large |= work > MOST_WORK or seen["exercise"] > MOST_EXERCISES
        if work > MOST_WORK:
            faults.add(1, "many_formulas", most=f"{MOST_WORK:,}", each=EACH_COUNTS)
        if not seen["experiment"]:
            for kind in filter(self.has, _NEED_AN_EXPERIMENT):
                faults.add(self.section(kind).line, "needs_experiment", key=word_for("experiment"))
            if not any(map(self.has, HAVE_PARTS)) and not faults.by_line:
                faults.add(self.sections[-1].line, "nothing_to_do", question=word_for("question"))

    def _check_items(self, section: Section) -> None:
        faults, seen = self._faults, set()
        if len(section.items) > MOST_ITEMS:
            faults.add(section.line, "long_section", most=MOST_ITEMS)
        for item in section.items:
            may_repeat = item.key in _MAY_REPEAT or (
                item.key == "mistake" and section.kind != "teacher"
            )
            if item.key in seen and not may_repeat:
                faults.add(item.line, "twice", key=_named(section, item))
            if not item.text and item.key not in ("tree", *TAKE_LINES):
                faults.add(item.line, "empty")
            seen.add(item.key)
        if section.kind == "predict":
            missing = [word_for(key) for key in KEYS["predict"] if not section.get(key)]
            if missing:
                faults.add(section.line, "missing", keys=", ".join(missing))
        options = section.all(OPTION)
        asking = section.get("decision") or section.get("choose")
        if options and not asking and section.kind != "predict":
            faults.add(options[0].line, "stray_option", key=word_for("choose"))
        is_clear = sum(option.is_ticked for option in options) == 1
        if asking and not (is_clear and 2 <= len(options) <= MOST_OPTIONS):
            faults.add(asking.line, "options", most=MOST_OPTIONS)
        if section.kind == "labels":
            for line in [line for line in section.prose if line.text][:1]:
                faults.add(line.line, "stray_prose")

    def _add(self, question: Question, dealers: Mapping[str, Dealer]) -> None:
        faults, names = self._faults, {question.name, *(part.name for part in question.parts)}
        for part in question.parts:
            check_mistakes(part.section.all("mistake"), faults)
        reserved = {*PARTS} if question.kind != EXIT else set()
        if not self.has("predict"):
            reserved.add("start")
        if self.has("further"):
            reserved.add("further")
        lacking = [part for part in question.parts if not self._is_complete(question, part)]
        if taken := names & {*self.recipes, *self.parts, *reserved}:
            faults.add(question.line, "same_title", name=min(taken))
        elif question.parts and not lacking:
            self.recipes[question.name] = Recipe(question, self.fixed, dealers)
            self.parts |= {part.name: (question, part) for part in question.parts}

    def _is_complete(self, question: Question, part: Part) -> bool:
        faults, section = self._faults, part.section
        if not (part.shown or question.stem):
            faults.add(section.line, "missing", keys=word_for("question"))
        elif section.all("answer", "amount", "facts", *ASKING):
            return self._uses_its_notation(part)
        elif listed := [item for item in part.shown if _PART_IN_PROSE.search(item.text)]:
            faults.add(listed[0].line, "part_as_prose")
        else:
            keys = {key: word_for(key) for key in ("answer", "bag", "find")}
            faults.add(section.line, "no_answer", **keys)
        return False

    def _uses_its_notation(self, part: Part) -> bool:
        """A bag that nothing asks about would leave the teacher thinking that it was checked."""
        own = [item for item in part.section.all(*NOTATION) if item.line > part.section.line]
        if own and not part.section.all("facts", *ASKING):
            self._faults.add(part.section.line, "missing", keys=word_for("find"))
            return False
        return True


def _named(section: Section, item: Item) -> str:
    return word_for(item.key) if item.key in KEYS[section.kind] else item.key


def _work_in(item: Item) -> int:
    is_formula = item.key in ("let", "require", "answer", "amount", ROW)
    formulas = item.text.split("|") if is_formula else re.findall("`[^`]*`|{[^{}]*}", item.text)
    slow = len(re.findall(r"[√^!]|\*\*|\w ?\(", "".join(formulas)))
    slow += len(re.findall(r"\$[^$]*\$|!\[|\\[([]", item.text))  # LaTeX and pictures
    return sum(map(len, formulas)) + EACH_COUNTS * (len(formulas) + slow)
