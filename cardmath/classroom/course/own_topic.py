"""A lesson from a teacher's file. It is tried out in full before any student sees it."""

import re
from pathlib import PurePath

from cardmath import files
from cardmath.classroom import decoding
from cardmath.classroom.course.deals import DEALERS
from cardmath.classroom.course.experiment import CardExperiment
from cardmath.classroom.course.shipped import shipped_file
from cardmath.classroom.course.topic import TEXTS, Topic
from cardmath.classroom.lesson_file.faults import Faults, LessonError, fault, unknown
from cardmath.classroom.lesson_file.figures import Solution
from cardmath.classroom.lesson_file.formulas import names_in, sentence
from cardmath.classroom.lesson_file.keywords import word_for
from cardmath.classroom.lesson_file.outline import OPTION, Item
from cardmath.classroom.lesson_file.reading import LessonFile
from cardmath.classroom.names import tidy_name
from cardmath.classroom.own_text import language_of
from cardmath.errors import SaveFileError
from cardmath.language import say

MOST_BYTES = 100_000
PROSE = ("top", "predict", "experiment", "pool", "picture", "derive")


class OwnTopic(Topic):
    def __init__(self, content: str | bytes, file_name: str) -> None:
        try:
            self._source = _text_of(content)
        except SaveFileError as refusal:
            raise LessonError(say("fault.in_file", file=file_name, cause=refusal)) from None
        stem = tidy_name(PurePath(file_name).stem) or "lesson"
        # The course's own names are taken.
        self.name = f"my-{stem}" if re.fullmatch("lesson-[0-9]{2}", stem) else stem
        faults = Faults()
        self._file = LessonFile(self._source, DEALERS, faults)
        asked = " ".join(item.text for item in self._file.section("predict").items)
        is_hebrew = "he" in map(language_of, (self._file.section("top").title, asked))
        self.language = "he" if is_hebrew else "en"
        if self._file.sections and not self._file.is_too_large:
            self._check(faults)
        faults.refuse(file_name)

    @property
    def source(self) -> str:
        return self._source

    @property
    def file(self) -> LessonFile:
        return self._file

    def _check(self, faults: Faults) -> None:
        for section in self.file.sections:
            with faults.at(section.line):
                sentence(section.title, self.file.fixed)
        for recipe in self.file.recipes.values():
            recipe.check(faults)
        experiment, values = self.file.section("experiment"), None
        with faults.at(experiment.line):
            values = self.values() if experiment in self.file.sections else None
        with faults.at(experiment.line):
            _ = self.budget
        if values is None:  # the sentences' numbers come from the experiment
            return
        for name in TEXTS:
            with faults.at(1):
                self.text(name)
        for kind in PROSE:
            with faults.at(1):
                self.prose(kind)
        for option in self.file.section("predict").all(OPTION):
            with faults.at(option.line):
                sentence(option.text, values)
        with faults.at(self.file.section("derive").line):
            Solution(self.file.section("derive"), values, is_chance=True)
        for label in self.file.section("labels").items:
            with faults.at(label.line):
                self._check_label(label)
        if isinstance(self.experiment, CardExperiment):
            for item in experiment.all("noun", "draws", "put_back", "success", "given"):
                faults.add(item.line, "not_with_cards", key=word_for(item.key))

    def _check_label(self, label: Item) -> None:
        """A table's label may be reworded, but it has only the numbers that the table gives it."""
        originals = shipped_file(self.key).section("labels").items if self.key else []
        known = {original.key: original.text for original in originals}
        if label.key not in known:
            raise unknown("label", label.key, known)
        names = names_in(known[label.key])
        for name in names_in(label.text) - names:
            raise unknown("name", name, sorted(names))
        sentence(label.text, dict.fromkeys(names, "2"))
        parts = known[label.key].count(" / ") + 1
        if parts > 1 and label.text.count(" / ") + 1 != parts:
            raise fault("label_parts", count=parts)


def _text_of(content: str | bytes) -> str:
    if isinstance(content, str):
        return files.within(content.encode(errors="replace"), MOST_BYTES).decode()
    # It opens where nobody can be asked, so a doubt is left to those who check or upload it.
    for likeliest in decoding.readings(files.within(content, MOST_BYTES)).values():
        return likeliest
    raise SaveFileError(say("fault.not_text"))
