"""Gather what the site shows: cardmath's notebooks, one-table pages, and a teacher's own."""

import hashlib
import json
import re
import shutil
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import nbformat

from cardmath.activity.stores import MemoryStore
from cardmath.errors import CardmathError, SaveFileError
from cardmath.language import LANGUAGES, say, speaking
from cardmath.site import lesson_files
from cardmath.site.addresses import TEACHER, notebook_address, page_file
from cardmath.site.outline import Outline, outline_of
from cardmath.site.sources import course_files
from cardmath.site.worker.opening import open_views

TABLES = {
    "cambio": "CambioTable",
    "five_alive": "FiveAliveTable",
    "cambio_calculator": "CambioCalculator",
    "five_alive_calculator": "FiveAliveCalculator",
}
KINDS = ("code", "markdown", "raw")
KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_RUN_HINT = re.compile(r'<span class="cm-run-hint">.*?</span> ?')
_TO_TEACHER = re.compile(
    r"\[([^][]*)\]\((?:\.+/)*teacher/[^)]*\)|<a href=\"(?:\.+/)*teacher/[^>]*>(.*?)</a>"
)
_HEADING = re.compile(r"^#+ +(.+)$|<h\d[^>]*>(.+?)</h\d>", re.MULTILINE)
_LETTER = re.compile("[a-zA-Zא-ת]")


@dataclass(frozen=True)
class Page:
    path: str
    title: str
    language: str
    is_own: bool = False
    outline: Outline | None = None  # with one, it opens as a page of its own, with no Jupyter
    private: str = ""  # the teacher's folder, for a page that is in it

    @property
    def file(self) -> str:
        return page_file(self.path, self.private)

    @property
    def address(self) -> str:
        return quote(self.file) if self.outline else notebook_address(self.path, self.private)


def gather(
    folder: Path,
    theirs: Mapping[str, Path],
    data: Sequence[Path] = (),
    private: str = "",
    with_problems: bool = True,
) -> tuple[list[Page], dict[str, Path]]:
    """Gives the pages, and those of `theirs` that added to the course or changed it."""
    course, taken = course_files(), {}
    pages = [
        replace(_publish(folder, name, notebook), title=title)
        for name, notebook, title in _one_box_pages(with_problems)
    ]
    for name, path in {**course, **theirs}.items():
        if name.startswith(TEACHER) and not private:
            continue
        if name.endswith(".ipynb"):
            notebook = _read(path)
            examples = _sources(_read(course[name])) if name in course else []
            if _shows_answers(name, notebook) and not name.startswith(TEACHER):
                print(say("site.teachers_own", path=path))
                continue
            if name not in course or _sources(notebook) != examples:
                taken[name] = path
            page = _publish(folder, name, notebook, examples)
            pages.append(replace(page, is_own=name not in course))
        elif name.lower().endswith(".md") and path not in data:
            if lesson := _publish_lesson(folder, name, path, taken={*course, *theirs}):
                pages.append(lesson)
                taken[name] = path
        else:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / name)
            taken[name] = path
    return [replace(p, private=private) if p.path.startswith(TEACHER) else p for p in pages], taken


def _sources(notebook: Any) -> list[str]:
    return [cell.source for cell in notebook.cells]


def _shows_answers(name: str, notebook: Any) -> bool:
    """A teacher's notebook may lie anywhere, as when `--notebooks` names a parent folder."""
    code = (cell.source for cell in notebook.cells if cell.cell_type == "code")
    return f"/{TEACHER}" in f"/{name.lower()}" or any("TeachersKit(" in source for source in code)


def _one_box_pages(with_problems: bool) -> Iterator[tuple[str, Any, str]]:
    for language in LANGUAGES:
        with speaking(language):
            boxes = [
                (f"tables/{language}/{name}.ipynb", widget, say(f"site.landing.{name}"))
                for name, widget in TABLES.items()
            ]
            if with_problems:  # it would solve a student's exercises too
                boxes.append(
                    (f"problems/{language}/form.ipynb", "ProblemForm", say("problem.title"))
                )
        for path, widget, title in boxes:
            code = f'from cardmath_widgets import {widget}\n\n{widget}(language="{language}")'
            yield path, _notebook_of(code), title


def _notebook_of(code: str) -> Any:
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code, id="table")])


def _publish_lesson(folder: Path, name: str, path: Path, taken: Collection[str]) -> Page | None:
    if (topic := lesson_files.lesson_in(path)) is None:
        return None
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(topic.source, encoding="utf-8")
    notebook = f"{name[:-3]}.ipynb"
    if notebook in taken:
        notebook = f"{name}.ipynb"
    _publish(folder, notebook, _notebook_of(lesson_files.code_for(name)))
    outline = lesson_files.outline_for(topic, name, notebook)
    with speaking(outline.plan.language):
        return Page(notebook, topic.title, outline.plan.language, True, outline)


def _read(path: Path) -> Any:
    try:
        notebook = nbformat.convert(
            nbformat.reader.reads(json.dumps(json.loads(path.read_bytes()))), 4
        )
        if not all(
            isinstance(cell.source, str) and cell.cell_type in KINDS for cell in notebook.cells
        ):
            raise TypeError
    except (ValueError, TypeError, AttributeError, RecursionError, nbformat.ValidationError):
        raise SaveFileError(say("site.not_a_notebook", path=path)) from None
    return notebook


def _publish(folder: Path, name: str, notebook: Any, examples: Collection[str] = ()) -> Page:
    """Outputs are dropped, since it runs itself. The edition tells a browser that it changed."""
    for cell in notebook.cells:
        cell.metadata = {}
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
        else:
            # A pasted picture stays in the file after it has been deleted from the text.
            for picture in list(cell.get("attachments") or ()):
                if f"attachment:{unquote(picture)}" not in unquote(cell.source):
                    del cell.attachments[picture]
            cell.source = _RUN_HINT.sub("", cell.source)
            if not name.startswith(TEACHER):
                cell.source = _TO_TEACHER.sub(r"\1\2", cell.source)
    notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]
    sources = json.dumps([[cell.source, cell.get("attachments")] for cell in notebook.cells])
    edition = hashlib.sha256(sources.encode()).hexdigest()[:12]
    notebook.metadata = {"kernelspec": KERNEL, "cardmath": {"edition": edition}}
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(json.dumps(notebook), encoding="utf-8")
    title = _title(notebook) or Path(name).stem
    outline = outline_of(name, [(cell.cell_type, cell.source) for cell in notebook.cells], examples)
    return Page(name, title, _language(name, title), outline=outline if _opens(outline) else None)


def _opens(outline: Outline | None) -> bool:
    """Code that fails, such as `Lesson(99)`, is left to the notebook, which shows why."""
    try:
        return bool(outline and open_views(outline.plan, MemoryStore(), 0))
    except (CardmathError, KeyError):
        return False


def _language(name: str, title: str) -> str:
    """A folder's name says it, and otherwise the title's first letter."""
    first = _LETTER.search(title)
    guess = "he" if first and not first[0].isascii() else "en"
    return next((part for part in name.split("/") if part in LANGUAGES), guess)


def _title(notebook: Any) -> str:
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    found = _HEADING.search(text)
    return unescape(re.sub("<[^>]*>", "", found[1] or found[2])).strip() if found else ""
