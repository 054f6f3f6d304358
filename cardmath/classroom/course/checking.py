"""Try out every sentence, number and question of a teacher's file, and note what fails."""

from cardmath.classroom.course.experiment import CardExperiment
from cardmath.classroom.course.shipped import shipped_file
from cardmath.classroom.course.topic import TEXTS, Topic
from cardmath.classroom.lesson_file.faults import Faults, fault, unknown
from cardmath.classroom.lesson_file.figures import Solution
from cardmath.classroom.lesson_file.formulas import filled, names_in, sentence
from cardmath.classroom.lesson_file.keys import HAVE_PARTS, NOTATION, SOURCES
from cardmath.classroom.lesson_file.keywords import keyword, word_for
from cardmath.classroom.lesson_file.outline import OPTION, Item
from cardmath.classroom.lesson_file.reading import LessonFile

# How often each problem in words is worked out, and how often all of them together are.
MOST_WORDED_DRAWS, WORDED_IN_ALL = 12, 160
TEXT_IN_ALL = 600_000  # characters, over all the sets of numbers that are tried


def check(topic: Topic, faults: Faults) -> None:
    file = topic.file
    for section in file.sections:
        with faults.at(section.line):
            sentence(section.title, file.fixed)
    _check_questions(file, faults)
    experiment, values = file.section("experiment"), None
    with faults.at(experiment.line):
        values = topic.values()
    with faults.at(experiment.line):
        _ = topic.budget
    if values is None:  # the sentences' numbers come from the experiment
        return
    for name in TEXTS:
        with faults.at(1):
            topic.text(name)
    for section in file.sections:
        for block in () if section.kind in HAVE_PARTS else section.prose:
            with faults.at(block.line):
                filled(block.text, values)
    for option in file.section("predict").all(OPTION):
        with faults.at(option.line):
            sentence(option.text, values)
    with faults.at(file.section("derive").line):
        Solution(file.section("derive"), values, not topic.is_mean)
    for label in file.section("labels").items:
        with faults.at(label.line):
            _check_label(label, topic.key)
    if topic.has_experiment and isinstance(topic.experiment, CardExperiment):
        for item in experiment.all(*NOTATION):
            faults.add(item.line, "not_with_cards", key=word_for(item.key))
    for item in experiment.all("put_back") if experiment.get("spinner") else ():
        if not keyword(item.text.rstrip("."), ["yes"]):
            faults.doubt(item.line, "spinner_kept_out")
    for item in experiment.all("if_success", "if_failure") if topic.is_mean else ():
        faults.add(item.line, "not_with_a_mean", key=word_for(item.key))


def _check_questions(file: LessonFile, faults: Faults) -> None:
    """Long texts and problems in words are slow, so they are tried on fewer sets of numbers."""
    parts = file.parts.values()
    items = {id(it): it for q, part in parts for it in (*q.stem, *part.shown, *part.section.items)}
    draws = max(TEXT_IN_ALL // (1 + sum(len(item.text) for item in items.values())), 2)
    worded = sum(bool(part.section.all(*SOURCES)) for _, part in parts)
    worded_draws = min(draws, MOST_WORDED_DRAWS, WORDED_IN_ALL // max(worded, 1))
    for recipe in file.recipes.values():
        recipe.check(faults, worded_draws if recipe.question.all(*SOURCES) else draws)


def _check_label(label: Item, table: str) -> None:
    """A table's label may be reworded, but it has only the numbers that the table gives it."""
    originals = shipped_file(table).section("labels").items if table else []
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
