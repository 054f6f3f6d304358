import json
from types import SimpleNamespace

import nbformat
import pytest

import cardmath as cm
from cardmath import cli
from cardmath.site import downloads
from cardmath.site.building import build_site
from cardmath.site.contents import gather
from cardmath.site.landing import landing_page
from tests.browser.hosting import hosted

CELLS = [nbformat.v4.new_markdown_cell("# בוחן <i>א</i> &lt;b&gt;"), nbformat.v4.new_code_cell("1")]
QUIZ = json.dumps(nbformat.v4.new_notebook(cells=CELLS), ensure_ascii=False)


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own").mkdir()
    return tmp_path / "own"


def gathered(own, *data):
    return gather(own.parent / "contents", own, data, own.parent / "site")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_teachers_notebook_is_listed_under_its_title_as_text(own, encoding):
    (own / "quiz #1.ipynb").write_text(QUIZ, encoding=encoding)
    pages = gathered(own)
    assert [(page.title, page.language) for page in pages if page.is_own] == [("בוחן א <b>", "he")]
    assert 'path=quiz%20%231.ipynb"><bdi>בוחן א &lt;b&gt;</bdi>' in landing_page(pages)


def test_only_notebooks_pictures_and_named_data_are_published(own):
    (own / ".cardmath").mkdir()
    (own / "handed-in").mkdir()
    for name in ("tree.png", "marks.csv", "class.csv", ".cardmath/work.png", "handed-in/noa.png"):
        (own / name).touch()
    gathered(own, own / "class.csv")
    published = {path.name for path in (own.parent / "contents").rglob("*.*")}
    assert {name for name in published if not name.endswith(".ipynb")} == {"tree.png", "class.csv"}


@pytest.mark.parametrize(
    "text",
    ["", "[]", QUIZ[:60], "[" * 100_000, '{"cells": 1}', QUIZ.replace('"code"', '"Code"')],
    ids=len,
)
def test_a_damaged_notebook_is_named(own, text):
    (own / "broken.ipynb").write_text(text, encoding="utf-8")
    with pytest.raises(cm.SaveFileError, match=r"broken\.ipynb"):
        gathered(own)


def test_no_students_page_links_to_the_teachers_and_it_can_be_left_out(own):
    (own / "teacher" / "en").mkdir(parents=True)
    (own / "teacher" / "en" / "desk.ipynb").write_text(QUIZ, encoding="utf-8")
    link = nbformat.v4.new_markdown_cell(
        '[one](teacher/en/guide.ipynb) <a href="../teacher/x">two</a>'
    )
    nbformat.write(nbformat.v4.new_notebook(cells=[link]), own / "mine.ipynb")
    pages = gathered(own)
    contents = own.parent / "contents"
    assert "teacher/he/desk.ipynb" in [page.path for page in pages]
    assert "teacher/" not in landing_page(pages)
    assert nbformat.read(contents / "mine.ipynb", 4).cells[0].source == "one two"
    assert "teacher/" not in (contents / "start.ipynb").read_text()
    assert "desk.ipynb" in (contents / "teacher/en/guide.ipynb").read_text()

    gather(own.parent / "bare", own, [], own.parent / "site", with_teacher=False)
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


def test_every_table_lesson_and_desk_is_a_page_with_no_jupyter(own):
    pages = gathered(own)
    quick = [p for p in pages if p.path.startswith(("tables/", "lessons/")) or "desk" in p.path]
    assert len(quick) == 30
    assert [page.path for page in quick if not page.address.startswith("pages/")] == []


def test_a_lesson_whose_code_fails_is_left_to_its_notebook(own):
    code = "import cardmath as cm\ncm.set_language('en')\nlesson = Lesson({})\nlesson.predict()"
    for number in (9, 99):
        cells = [nbformat.v4.new_code_cell(code.format(number))]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), own / f"{number}.ipynb")
    addresses = [page.address for page in gathered(own) if page.is_own]
    assert addresses == ["pages/9.html", "lite/notebooks/index.html?path=99.ipynb"]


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
    assert [path.read_text(encoding="utf-8") for path in contents.glob("*.md")] == [text]
    assert "Lesson('כדורים.md').show()" in nbformat.read(contents / page.path, 4).cells[0].source
