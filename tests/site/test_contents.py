import json
import os
import re
from types import SimpleNamespace

import nbformat
import pytest

import cardmath as cm
from cardmath import cli
from cardmath.classroom.course import topic_of
from cardmath.launch.notebooks import lay_out_notebooks, shipped_notebooks, visible_files
from cardmath.site import downloads, sources
from cardmath.site.building import build_site
from cardmath.site.contents import gather
from cardmath.site.landing import landing_page
from cardmath.site.sources import course_files, own_files
from tests.browser.hosting import hosted

CELLS = [nbformat.v4.new_markdown_cell("# בוחן <i>א</i> &lt;b&gt;"), nbformat.v4.new_code_cell("1")]
QUIZ = json.dumps(nbformat.v4.new_notebook(cells=CELLS), ensure_ascii=False)
PRIVATE = "teacher-" + "7" * 32


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own").mkdir()
    return tmp_path / "own"


def gathered(own, *data, **options):
    theirs = own_files(own, data, own.parent / "site")
    return gather(own.parent / "contents", theirs, data, **options)[0]


def published(own):
    return b"".join(path.read_bytes() for path in (own.parent / "contents").rglob("*.*"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_teachers_notebook_is_listed_under_its_title_as_text(own, encoding):
    (own / "quiz #1.ipynb").write_text(QUIZ, encoding=encoding)
    pages = gathered(own)
    assert [(page.title, page.language) for page in pages if page.is_own] == [("בוחן א <b>", "he")]
    assert 'path=quiz%20%231.ipynb"><bdi>בוחן א &lt;b&gt;</bdi>' in landing_page(pages)


def test_only_notebooks_pictures_and_named_data_are_published_and_each_is_listed(own):
    lay_out_notebooks(own)
    private = (".cardmath", "handed-in", "8b/Handed in (2)", "cardmath-room", "old-site")
    others = ("tree.png", "class.csv", "report.csv", "report.xlsx", "old-site/.cardmath-site")
    for name in (*(f"{folder}/noa.png" for folder in private), *others):
        (own / name).parent.mkdir(parents=True, exist_ok=True)
        (own / name).touch()
    (own / "odds/hand_value.ipynb").write_text(QUIZ, encoding="utf-8")
    data, contents = [own / "class.csv"], own.parent / "contents"
    _, taken = gather(contents, own_files(own, data, own.parent / "site"), data)
    assert set(taken) == {"tree.png", "class.csv", "odds/hand_value.ipynb"}
    files = {name for name in visible_files(contents) if not name.endswith(".ipynb")}
    assert files == {"tree.png", "class.csv"}


def test_the_course_is_every_notebook_that_is_shipped():
    assert course_files() == visible_files(shipped_notebooks(), "*.ipynb")


def test_what_lies_among_the_course_in_a_checkout_is_not_published(own, monkeypatch):
    lay_out_notebooks(own)
    monkeypatch.setattr(sources, "shipped_notebooks", lambda: own)
    for name in ("marks.ipynb", "lessons/en/01_equally_likely-Copy1.ipynb"):
        (own / name).write_text(QUIZ.replace('"1"', '"Noa has 90"'), encoding="utf-8")
    pages, taken = gather(own.parent / "contents", {})
    assert taken == {}
    assert "lessons/he/10_significance.ipynb" in [page.path for page in pages]
    assert b"Noa has 90" not in published(own)


def test_nothing_that_a_notebook_holds_out_of_sight_is_published(own):
    v4, hidden = nbformat.v4, {"note": "Noa has 90"}
    pictures = {"a b.png": {"image/png": "shown"}, "old.png": {"image/png": hidden["note"]}}
    cells = [
        v4.new_markdown_cell("![](attachment:a%20b.png)", attachments=pictures, metadata=hidden),
        v4.new_code_cell("1", metadata=hidden, outputs=[v4.new_output("stream", text=str(hidden))]),
    ]
    nbformat.write(v4.new_notebook(cells=cells, metadata={"widgets": hidden}), own / "a.ipynb")
    gathered(own)
    assert b"Noa has 90" not in published(own)
    assert b'"image/png": "shown"' in published(own)


@pytest.mark.parametrize("private", ["", PRIVATE])
def test_a_teachers_page_in_another_place_is_left_out(own, private, capsys):
    lay_out_notebooks(own / "lab")
    (own / "mine.ipynb").write_bytes((own / "lab/teacher/en/desk.ipynb").read_bytes())
    public = [page.path for page in gathered(own, private=private) if not page.private]
    assert "lab/start.ipynb" in public
    assert [path for path in public if "teacher" in path or "mine" in path] == []
    assert "mine.ipynb was left out" in capsys.readouterr().out


@pytest.mark.parametrize(
    "text",
    ["", "[]", QUIZ[:60], "[" * 100_000, '{"cells": 1}', QUIZ.replace('"code"', '"Code"')],
    ids=len,
)
def test_a_damaged_notebook_is_named(own, text):
    (own / "broken.ipynb").write_text(text, encoding="utf-8")
    with pytest.raises(cm.SaveFileError, match=r"broken\.ipynb"):
        gathered(own)


def test_no_students_page_links_to_the_teachers_and_it_is_left_out_unless_asked_for(own):
    (own / "teacher" / "en").mkdir(parents=True)
    (own / "teacher" / "en" / "desk.ipynb").write_text(QUIZ, encoding="utf-8")
    link = nbformat.v4.new_markdown_cell(
        '[one](teacher/en/guide.ipynb) <a href="../teacher/x">two</a>'
    )
    nbformat.write(nbformat.v4.new_notebook(cells=[link]), own / "mine.ipynb")
    pages = gathered(own, private=PRIVATE)
    contents = own.parent / "contents"
    assert "teacher/he/desk.ipynb" in [page.path for page in pages]
    assert not re.search("teacher[-/]", landing_page(pages))
    assert nbformat.read(contents / "mine.ipynb", 4).cells[0].source == "one two"
    assert "teacher/" not in (contents / "start.ipynb").read_text()
    assert "desk.ipynb" in (contents / "teacher/en/guide.ipynb").read_text()

    gather(own.parent / "bare", own_files(own, [], own.parent / "site"))
    assert (own.parent / "bare" / "start.ipynb").exists()
    assert not (own.parent / "bare" / "teacher").exists()


def test_somebody_elses_site_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("the school's page")
    with pytest.raises(cm.SaveFileError, match=r"index\.html"):
        build_site(tmp_path)
    assert (tmp_path / "index.html").read_text() == "the school's page"


def test_without_npm_pyodide_comes_by_http_and_half_a_download_is_not_kept(own, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(own.parent / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(downloads.shutil, "which", lambda _: None)
    *most, last = downloads.PYODIDE_FILES
    for name in most:
        (own / name).write_text(name)
    with hosted(own) as port:
        host = SimpleNamespace(PYODIDE_VERSION="1", PYODIDE_CDN_URL=f"http://127.0.0.1:{port}")
        monkeypatch.setattr(downloads, "constants", host)
        with pytest.raises(cm.SaveFileError, match=last):
            downloads.pyodide()
        (own / last).write_text(last)
        folder = downloads.pyodide()
    assert sorted(path.read_text() for path in folder.iterdir()) == sorted([*most, last])


def test_a_download_is_kept_with_no_home_folder_and_while_a_scanner_holds_it(own, monkeypatch):
    def no_home(*_, **__):
        raise RuntimeError("Could not determine home directory.")

    def rename(path, target):
        if refusals:
            raise refusals.pop()
        os.rename(path, target)

    refusals = [PermissionError(13, "Access is denied")]
    monkeypatch.setattr("platformdirs.user_cache_path", no_home)
    monkeypatch.setattr("tempfile.tempdir", str(own))
    monkeypatch.setattr("cardmath.files.LOCKS_OPEN_FILES", True)
    monkeypatch.setattr("pathlib.Path.rename", rename)
    folder = downloads.kept("wheels", lambda draft: (draft / "a.whl").write_text("whole"))
    assert (folder / "a.whl").read_text() == "whole"


def test_every_table_lesson_and_desk_is_a_page_with_no_jupyter(own):
    pages = gathered(own, private=PRIVATE)
    kinds = "^tables/|^lessons/|^problems/|/desk|/problems"
    quick = [page.path for page in pages if page.address.endswith(".html")]
    assert quick == [page.path for page in pages if re.search(kinds, page.path)]
    assert len(quick) == 34


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_lesson_file_becomes_a_page_and_other_markdown_is_left_out(own, encoding, capsys):
    cli.main(["lesson", "new", str(own / "כדורים"), "--language", "he"])
    text = (own / "כדורים.md").read_text(encoding="utf-8")
    (own / "כדורים.md").write_text(text, encoding=encoding)
    (own / "marks.md").write_text("# Marks\n\nNoa: 90")
    (page,) = (page for page in gathered(own) if page.is_own)
    assert (page.path, page.language) == ("כדורים.ipynb", "he")
    assert page.outline.plan.parts[0] == "predict"
    assert "marks.md was left out" in capsys.readouterr().out
    contents = own.parent / "contents"
    assert [path.name for path in contents.glob("*.md")] == ["כדורים.md"]
    assert topic_of(contents / "כדורים.md").title == page.title
    assert 'Lesson("כדורים.md")' in nbformat.read(contents / page.path, 4).cells[1].source
