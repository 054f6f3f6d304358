"""Write a lesson's notebook from its file, and tell whether somebody has edited one since."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path, PurePath

import nbformat
from nbformat import NotebookNode

from cardmath import files
from cardmath.activity.lesson.parts.ends import LAST_WORDS
from cardmath.classroom.course.topic import EXIT, Topic
from cardmath.errors import SaveFileError
from cardmath.language import language, say, speaking
from cardmath.launch.jupyter_prose import for_jupyter
from cardmath.launch.layout import layout_of

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
MARK = "cardmath"
KINDS = ("code", "markdown", "raw")
METHODS = {EXIT: "exit_question", "bot": "build_a_bot", LAST_WORDS: "last_words"}
# The fingerprints of the notebooks that came with 0.1.0, which do not carry their own.
RELEASED = Path(__file__).with_name("released_notebooks.txt")


def course_name(topic: Topic, code: str) -> str:
    """Where a lesson of the course lies among the notebooks, without a suffix."""
    return f"lessons/{code}/{topic.number:02}_{topic.key}"


def notebook_of(topic: Topic, name: str, file_name: str = "") -> NotebookNode:
    """A teacher's own lesson is opened from `file_name`, which lies beside the notebook."""
    with speaking(topic.language):
        cells = [
            getattr(nbformat.v4, f"new_{kind}_cell")(source, id=f"cell-{number}")
            for number, (kind, source) in enumerate(_cells(topic, file_name))
        ]
    return marked(nbformat.v4.new_notebook(cells=cells), name)


def marked(notebook: NotebookNode, name: str) -> NotebookNode:
    """With its own fingerprint, which tells later whether it has been edited."""
    mark = {"written": fingerprint(notebook, name)}
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}, MARK: mark}
    return notebook


def write_notebook(topic: Topic, path: Path, file_name: str = "") -> None:
    if path.exists() and not is_unedited(read_notebook(path), path.name):
        raise SaveFileError(say("cli.notebook_edited", path=path))
    files.write(path, nbformat.writes(notebook_of(topic, path.name, file_name)) + "\n")


def read_notebook(path: Path) -> NotebookNode:
    try:
        text = json.dumps(json.loads(path.read_bytes()))
        notebook: NotebookNode = nbformat.convert(nbformat.reader.reads(text), 4)
        if not all(isinstance(c.source, str) and c.cell_type in KINDS for c in notebook.cells):
            raise TypeError
    except (ValueError, TypeError, AttributeError, RecursionError, nbformat.ValidationError):
        raise SaveFileError(say("site.not_a_notebook", path=path)) from None
    return notebook


def fingerprint(notebook: NotebookNode, name: str) -> str:
    """Running and saving a notebook leaves it the same, though Jupyter adds an empty cell."""
    cells = [
        [cell.cell_type, cell.source.strip().splitlines()]
        for cell in notebook.cells
        if cell.source.strip()
    ]
    return hashlib.sha256(json.dumps([PurePath(name).name, cells]).encode()).hexdigest()[:16]


def is_unedited(notebook: NotebookNode, name: str) -> bool:
    """Whether it is as some version of cardmath wrote it, so that a newer one may replace it."""
    mark = fingerprint(notebook, name)
    is_marked = notebook.get("metadata", {}).get(MARK) == {"written": mark}
    return is_marked or mark in RELEASED.read_text(encoding="utf-8").split()


def _cells(topic: Topic, file_name: str) -> Iterator[tuple[str, str]]:
    hint = say("notebook.run_hint")
    opening = (
        "import cardmath as cm\nfrom cardmath_widgets import Lesson\n\n"
        f'cm.set_language("{language()}")\n'
        f"lesson = Lesson({topic.number or json.dumps(file_name, ensure_ascii=False)})\n"
    )
    for piece in layout_of(topic):
        if piece.kind == "prose":
            yield "markdown", for_jupyter(piece.source, topic.students_pictures, hint)
            hint = ""
        elif piece.kind == "box":
            yield "code", f"{opening}lesson.{_call(topic, piece.source)}"
            opening = ""
        else:
            yield "code", piece.source


def _call(topic: Topic, part: str) -> str:
    if part in topic.practice:
        return f"practice({topic.practice.index(part) + 1})"
    return f"{METHODS.get(part, part)}()"
