"""`cardmath notebook`, and how a lesson's prose is written for Jupyter."""

from pathlib import Path

import nbformat
import pytest

from cardmath import cli
from cardmath.classroom.course import TOPICS
from cardmath.language import LANGUAGES, speaking
from cardmath.launch.jupyter_prose import for_jupyter
from tests.helpers import DATA

LESSON = Path("bomb 'א'.md")
NOTEBOOK = LESSON.with_suffix(".ipynb")


def written(text=None):
    if text:
        LESSON.write_text(text, encoding="utf-8")
    cli.main(["notebook", str(LESSON)])
    notebook = nbformat.read(NOTEBOOK, 4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_copy_of_a_lesson_is_the_whole_lesson_and_its_notebook_runs(language):
    cli.main(["lesson", "new", str(LESSON), "--from", "4", "--language", language])
    code, names = written(), {"display": str}
    with speaking(language):
        exec("\n".join(code), names)
    assert len(code) == 13
    assert code[-1].startswith('deck = cm.Deck({"zero": 2')
    assert repr(names["lesson"]) == f"Lesson({LESSON.name!r})"


def test_a_quizs_notebook_runs():
    last = "\n## Text\n\nGood luck.\n\n```python\nx = 1\n```\n"
    code = written((DATA / "quiz-en.md").read_text(encoding="utf-8") + last)
    with speaking("en"):
        exec("\n".join(code), {})
    assert code[0].endswith("lesson.start()")
    assert code[1] == "lesson.practice(1)"
    assert code[code.index("lesson.last_words()") + 1] == "x = 1"


def test_code_is_copied_after_its_part_and_is_never_run():
    blocks = (
        "```python\nopen('ran', 'w').write(f'{1}')\n```\n\n```\nR --- B\n | \n```\n\n"
        "```text\nprint(2)\n```\n\n```\nprint(3)\n```\n\n<!--\n```python\nprint(4)\n```\n-->\n"
    )
    text = TOPICS[3].source.replace("## Picture", f"{blocks}\n## Picture")
    code = written(text.replace("- Id: batteries", "```py\nx = 5\n```"))
    at = code.index("lesson.pool()")
    assert code[at + 1 : at + 4] == [
        "open('ran', 'w').write(f'{1}')",
        "print(3)",
        "lesson.picture()",
    ]
    assert code[code.index("lesson.practice(4)") + 1] == "x = 5"
    assert not Path("ran").exists()


def test_a_notebook_is_written_again_unless_it_has_been_edited(capsys):
    written(TOPICS[0].source)
    assert len(written(TOPICS[9].source)) == 14
    mine = NOTEBOOK.read_text(encoding="utf-8").replace("games=40", "games=41")
    NOTEBOOK.write_text(mine, encoding="utf-8")
    with pytest.raises(SystemExit, match="1"):
        written()
    assert "Rename it" in capsys.readouterr().err
    assert NOTEBOOK.read_text(encoding="utf-8") == mine


def test_plain_markdown_stays_markdown():
    text = "A **tree**, `a*b` and $\\frac{k}{n}$.\n\n- one\n- two"
    assert for_jupyter(text, {}) == text


@pytest.mark.parametrize("language", LANGUAGES)
def test_text_stays_text_and_only_mathematics_has_dollar_signs(language):
    with speaking(language):
        cell = for_jupyter("Pay $5 or $6 <b>now</b>: 4*3*2 ways, \\(p = 5%\\).", {})
    assert cell.count("$") == 2
    for piece in ("&lt;b&gt;", "4*3*2", '<span dir="ltr">$p = 5\\%$</span>'):
        assert piece in cell
