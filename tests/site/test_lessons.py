"""A lesson's page and its notebook come from its file, and students get no teacher's notes."""

import json
import re
import zipfile
from pathlib import Path

import nbformat
import pytest

from cardmath import cli
from cardmath.activity.pages import Plan, open_views
from cardmath.activity.stores import MemoryStore
from cardmath.classroom.course import topic_of
from cardmath.launch.notebooks import lay_out_notebooks
from cardmath.site import lesson_files
from cardmath.site.sources import own_files
from tests.browser.own_files import HIDDEN, TREE, everything_in, write_edition, write_own_lesson
from tests.helpers import DATA

SITE, OWN = Path("public"), Path("own")
BOMB = "lessons/en/04_no_replacement"


def page(stem):
    return (SITE / f"pages/{stem}.html").read_text(encoding="utf-8")


def plan_of(stem):
    return Plan(
        **json.loads(re.search('type="application/json">(.*)</script>', page(stem))[1])["plan"]
    )


def notebook(stem):
    return "\n".join(c.source for c in nbformat.read(SITE / f"lite/files/{stem}.ipynb", 4).cells)


def opens_as_a_notebook(stem):
    return f"url=../../../lite/notebooks/index.html?path={stem}.ipynb" in page(stem)


def test_a_course_lesson_has_its_prose_once_its_formulas_and_its_code(build):
    build()
    html = page(BOMB)
    for words in ("<h1>4. Will the bomb hit?", "Today two ways", "Away from the cards", "<math "):
        assert html.count(words) == 1
    assert html.count("for replace in (False, True):") == 1
    assert "Run All" not in html + notebook(BOMB)
    assert plan_of(BOMB).parts[6:10] == ["next_card", "small_hand", "committee", "batteries"]


def test_copies_that_were_only_run_and_saved_keep_their_pages_even_from_the_first_release(build):
    lay_out_notebooks(OWN)
    for path in (OWN / f"{BOMB}.ipynb", OWN / "teacher/en/desk.ipynb"):
        saved = nbformat.read(path, 4)
        saved.cells[1].update(execution_count=71, outputs=[], metadata={"trusted": True})
        saved.cells.append(nbformat.v4.new_code_cell(""))
        saved.metadata.language_info.version = "3.12.1"
        nbformat.write(saved, path)
    hebrew = BOMB.replace("en", "he", 1)
    (OWN / f"{hebrew}.ipynb").write_bytes((DATA / "lesson-notebook-0.1.0.json").read_bytes())
    assert "own" not in re.findall(r"^  (\w+)", build("--notebooks", "own", "--with-teacher"), re.M)
    assert [plan_of(stem).subject for stem in (BOMB, hebrew)] == ["4", "4"]
    assert "cm-place" in next(SITE.glob("teacher-*/en/desk.html")).read_text(encoding="utf-8")


def test_an_edited_notebook_replaces_its_lesson_and_the_old_link_leads_to_it(build):
    lay_out_notebooks(OWN)
    path = OWN / f"{BOMB}.ipynb"
    path.write_text(path.read_text(encoding="utf-8").replace("Today", "On Monday"), "utf-8")
    assert str(path) in build("--notebooks", "own")
    assert opens_as_a_notebook(BOMB)
    assert "On Monday" in notebook(BOMB)
    assert (SITE / "index.html").read_text(encoding="utf-8").count(BOMB) == 1


def test_an_edited_file_replaces_its_lesson_on_the_page_and_in_the_notebook(build):
    lay_out_notebooks(OWN)
    path = write_edition(OWN)
    assert str(path) in build("--notebooks", "own")
    for text in (page(BOMB), notebook(BOMB)):
        assert "On Monday" in text
        assert "Today" not in text
    assert "Maya holds" not in page(BOMB)  # the first box, which the build draws
    assert "Lesson(4)" in notebook(BOMB)
    assert "From your teacher" not in (SITE / "index.html").read_text(encoding="utf-8")
    assert "Today" in topic_of(4).source


def test_an_edition_keeps_the_lessons_name_and_needs_no_labels():
    path = write_edition(OWN)
    path.write_text(path.read_text(encoding="utf-8").partition("## Labels")[0], "utf-8")
    with lesson_files.course_edited_by(own_files(OWN, [], SITE)):
        topic = topic_of(4)
        assert (topic.name, "Dana" in topic.text("situation")) == ("lesson-04", True)
        assert topic.explain().result == topic.chance()


def test_an_edition_with_another_right_choice_does_not_take_over_stored_work(build):
    path = write_edition(OWN)
    text = path.read_text(encoding="utf-8").replace("[ ] Throw", "[x] Throw")
    path.write_text(text.replace("[x] Keep", "[ ] Keep"), encoding="utf-8")
    assert "afresh" in build("--notebooks", "own")
    assert plan_of(BOMB).subject == "04_no_replacement.md"
    assert 'Lesson("04_no_replacement.md")' in notebook(BOMB)


def test_an_edition_with_a_fault_is_named_once_and_the_course_stays(build):
    path = write_edition(OWN)
    path.write_text(path.read_text(encoding="utf-8") + "\n## Nonsense\n", encoding="utf-8")
    assert build("--notebooks", "own").count("was left out, because") == 1
    assert "Today" in page(BOMB)


def test_a_lessons_picture_is_in_its_page_once_and_its_locked_prose_is_not_on_show(build):
    write_own_lesson(OWN / "tree.md")
    build("--notebooks", "own")
    plan, main = plan_of("tree"), page("tree").partition("</main>")[0]
    assert not (SITE / "lite/files/key.svg").exists()
    (address,) = plan.pictures.values()
    assert page("tree").count(address) == 1
    topic = open_views(plan, MemoryStore(), 0)[0].activity.topic
    assert [picture.content for picture in topic.pictures.values()] == [TREE.encode()]
    assert "So we multiply" not in main + notebook("tree")


@pytest.mark.parametrize("language", ["en", "he"])
def test_a_quiz_becomes_a_page_whose_first_box_is_drawn_ahead(build, language):
    OWN.mkdir()
    (OWN / "quiz.md").write_bytes((DATA / f"quiz-{language}.md").read_bytes())
    build("--notebooks", "own")
    assert (plan_of("quiz").parts[1], plan_of("quiz").language) == ("start", language)
    assert '"is_early": true' in page("quiz")


def test_a_notebook_written_from_a_file_follows_the_file_until_it_is_edited(build):
    path = write_own_lesson(OWN / "tree.md")
    cli.main(["notebook", str(path)])
    path.write_text(path.read_text(encoding="utf-8").replace("# ", "# New: ", 1), "utf-8")
    build("--notebooks", "own")
    assert "<h1>New: " in page("tree")
    assert "# New: " in notebook("tree")
    edited = nbformat.read(OWN / "tree.ipynb", 4)
    edited.cells.append(nbformat.v4.new_code_cell("print('mine')"))
    nbformat.write(edited, OWN / "tree.ipynb")
    build("--notebooks", "own")
    assert "path=tree.ipynb" in page("tree")
    assert (SITE / "index.html").read_text(encoding="utf-8").count("tree.") == 2  # once a column


def test_only_the_teachers_folder_has_the_notes_and_the_comments(build):
    write_edition(OWN)
    for name in ("tree.md", "data.md", "teacher/key.md"):
        write_own_lesson(OWN / name)
    (OWN / "faulty.md").write_text(f"# Faulty\n\n## For the teacher\n\n- Teach: {HIDDEN}")
    data = ["own/data.md", "own/faulty.md"]
    build("--notebooks", "own", "--data", *data, "--with-teacher")
    holders = {name for name, content in everything_in(SITE) if HIDDEN.encode() in content}
    assert {name.split("-")[0] for name in holders} == {"teacher"}
    with zipfile.ZipFile(next(SITE.glob("teacher-*/files/teacher/*.zip"))) as archive:
        assert b"- Teach:" in archive.read("cardmath/classroom/course/lessons/en/bayes.md")
