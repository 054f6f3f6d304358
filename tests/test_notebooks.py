"""nbval runs the notebooks. These checks keep that from passing with nothing to compare."""

import html
import re

import nbformat
import pytest

from cardmath.classroom.course import TOPICS
from cardmath.launch.lesson_notebooks import is_unedited
from cardmath.present import numerals
from tests.helpers import ROOT, notebooks
from tests.refresh_notebooks import LESSONS, WIDGET, as_it_should_be


@pytest.mark.parametrize("path", notebooks(), ids=lambda path: path.stem)
def test_outputs_are_stored_clean(path):
    notebook = nbformat.read(path, 4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert all(cell.execution_count for cell in cells)
    assert "widgets" not in notebook.metadata
    outputs = [output for cell in cells for output in cell.outputs]
    assert outputs
    assert all(
        output.output_type != "error" and output.get("name") != "stderr" for output in outputs
    )
    assert all(not output.get("data", {}).get(WIDGET, {}).get("model_id") for output in outputs)
    assert str(ROOT) not in path.read_text(encoding="utf-8")


def lesson(language, topic):
    (path,) = (ROOT / "notebooks" / "lessons" / language).glob(f"{topic.number:02}_*.ipynb")
    return nbformat.read(path, 4).cells


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.key)
def test_a_lesson_has_the_same_code_in_both_languages_and_gives_no_answer_away(topic):
    english, hebrew = (
        [cell.source if cell.cell_type == "code" else None for cell in lesson(language, topic)]
        for language in ("en", "he")
    )
    assert hebrew[1] == english[1].replace('set_language("en")', 'set_language("he")') != english[1]
    assert hebrew[2:] == english[2:]
    chance = topic.chance()
    answers = numerals.percent(chance), str(chance), repr(chance)
    for language in ("en", "he"):
        assert not any(answer in str(lesson(language, topic)) for answer in answers)


@pytest.mark.parametrize(
    "path", sorted({*notebooks(), *LESSONS}), ids=lambda path: f"{path.parent.name}-{path.stem}"
)
def test_no_notebook_is_stale(path):
    command = f"Run: python -m tests.refresh_notebooks {path.relative_to(ROOT).as_posix()}"
    assert path.is_file(), command
    stored = nbformat.read(path, 4)
    cells = [[cell.source for cell in each.cells] for each in (stored, as_it_should_be(path))]
    assert cells[0] == cells[1], f"A lesson's notebook is written from its .md file. {command}"
    assert is_unedited(stored, path.name), command


@pytest.mark.parametrize(
    "path", [p for p in notebooks() if "he" in p.parts[-2:]], ids=lambda p: p.stem
)
def test_mathematics_and_code_in_hebrew_are_marked_left_to_right(path):
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "markdown":
            assert cell.source.startswith('<div dir="rtl"')
            rest = re.sub(r'<(span|div|code|b) dir="ltr">.*?</\1>|<[^>]*>', "", cell.source)
            rest = re.sub("\u2066.*?\u2069", "", html.unescape(rest))
            assert not re.search("[$`%−a-zA-Z]", rest), rest
