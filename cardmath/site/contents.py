"""Gather what the site shows: the course, one-table pages, and a teacher's own files."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from html import unescape
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote

import nbformat
from nbformat import NotebookNode

from cardmath.classroom.course.topic import Topic
from cardmath.language import LANGUAGES, say, speaking
from cardmath.launch.lesson_notebooks import MARK, is_unedited, notebook_of, read_notebook
from cardmath.site import lesson_files
from cardmath.site.addresses import TEACHER, notebook_address, page_file
from cardmath.site.outline import (
    TEACHERS_NOTEBOOKS,
    Outline,
    lesson_outline,
    one_box_pages,
    teachers_outline,
)
from cardmath.site.sources import course_files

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
    course = course_files()
    files = {n: p for n, p in {**course, **theirs}.items() if private or not n.startswith(TEACHER)}
    notebooks = {n: read_notebook(p) for n, p in files.items() if n.endswith(".ipynb")}
    others = {name: path for name, path in files.items() if name not in notebooks}
    lessons, copies = lesson_files.copies_of(others, data)
    pages = {page.path: page for page in _course_pages(folder, with_problems)}
    usual, taken = {*pages, *course}, set(copies)
    for name, content in copies.items():
        _write(folder / name, content)
    # A lesson file takes the place only of a notebook that was written from a lesson file.
    occupied = usual | {n for n, book in notebooks.items() if MARK not in book.get("metadata", ())}
    occupied -= {f"{stem}.ipynb" for stem in lesson_files.course_lessons()}
    for name, topic in lessons.items():
        path = f"{name}.ipynb" if f"{name[:-3]}.ipynb" in occupied else f"{name[:-3]}.ipynb"
        source = copies[name].decode()
        pages[path] = _publish_lesson(folder, path, topic, PurePosixPath(name).name, source)
    for name, notebook in notebooks.items():
        if _shows_answers(name, notebook) and not name.startswith(TEACHER):
            print(say("site.teachers_own", path=files[name]))
        elif not is_unedited(notebook, name) or name not in {*pages, *course}:
            pages[name] = _publish(folder, name, notebook)
            taken.add(name)
        elif name not in pages:
            pages[name] = _publish_shipped(folder, name, read_notebook(course[name]))
    placed = [
        replace(page, is_own=name not in usual, private=private if name.startswith(TEACHER) else "")
        for name, page in pages.items()
    ]
    return placed, {name: path for name, path in theirs.items() if name in taken}


def _shows_answers(name: str, notebook: NotebookNode) -> bool:
    """A teacher's notebook may lie anywhere, as when `--notebooks` names a parent folder."""
    code = (cell.source for cell in notebook.cells if cell.cell_type == "code")
    return f"/{TEACHER}" in f"/{name.lower()}" or any("TeachersKit(" in source for source in code)


def _course_pages(folder: Path, with_problems: bool) -> Iterator[Page]:
    for code in LANGUAGES:
        with speaking(code):
            boxes = list(one_box_pages(with_problems))
        for title, widget, outline in boxes:
            source = f'from cardmath_widgets import {widget}\n\n{widget}(language="{code}")'
            cells = [nbformat.v4.new_code_cell(source, id="table")]
            page = _publish(folder, outline.plan.notebook, nbformat.v4.new_notebook(cells=cells))
            yield replace(page, title=title, outline=outline)
    for stem, (topic, code) in lesson_files.course_lessons().items():
        with speaking(code):
            page = _publish_lesson(folder, f"{stem}.ipynb", topic, "", topic.students_source)
        yield page


def _publish_shipped(folder: Path, name: str, notebook: NotebookNode) -> Page:
    has_page = name in TEACHERS_NOTEBOOKS and is_unedited(notebook, name)
    page = _publish(folder, name, notebook)
    return replace(page, outline=teachers_outline(name, notebook)) if has_page else page


def _publish_lesson(folder: Path, name: str, topic: Topic, file_name: str, source: str) -> Page:
    _publish(folder, name, notebook_of(topic, name, file_name))
    outline = lesson_outline(topic, name, file_name, source)
    return Page(name, str(topic.title), outline.plan.language, outline=outline)


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _publish(folder: Path, name: str, notebook: NotebookNode) -> Page:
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
    _write(folder / name, json.dumps(notebook).encode())
    title = _title(notebook) or Path(name).stem
    return Page(name, title, _language(name, title))


def _language(name: str, title: str) -> str:
    """A folder's name says it, and otherwise the title's first letter."""
    first = _LETTER.search(title)
    guess = "he" if first and not first[0].isascii() else "en"
    return next((part for part in name.split("/") if part in LANGUAGES), guess)


def _title(notebook: NotebookNode) -> str:
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    found = _HEADING.search(text)
    return unescape(re.sub("<[^>]*>", "", found[1] or found[2])).strip() if found else ""
