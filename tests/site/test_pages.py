import pytest

from cardmath.site import compiling
from cardmath.site.outline import outline_of
from cardmath.site.prose import prose_html

OPENING = """import cardmath as cm
from cardmath_widgets import Lesson

cm.set_language("he")  # or "en"
lesson = Lesson(4)
lesson.predict()"""


def outline(*code):
    cells = [("markdown", "# Title"), *(("code", cell) for cell in code)]
    return outline_of("a.ipynb", cells, examples=["cm.Deck([1])"])


def test_a_lessons_cells_become_boxes_in_their_own_order():
    found = outline(OPENING, "lesson.practice( 2 )", "lesson.play()", "cm.Deck([1])")
    assert (found.plan.subject, found.plan.language) == ("4", "he")
    assert found.plan.parts == ["predict", "practice 2", "play"]
    assert [section.kind for section in found.sections] == ["prose", "box", "box", "box", "code"]


@pytest.mark.parametrize(
    "code",
    [
        [],
        [OPENING.replace("(4)", "(4, seed=1)")],
        [OPENING, "print('a teacher wants this to run')"],
        [OPENING, "lesson.play(); lesson.pool()"],
        [OPENING, "lesson.predict()"],
        [OPENING, "%time lesson.play("],
    ],
)
def test_a_notebook_that_does_anything_else_stays_a_notebook(code):
    assert outline(*code) is None


def test_formulas_become_mathml_in_markdown_and_in_html_but_not_in_code():
    html = prose_html('$a_1 * b_1$ *x* `$c$` \\$5\n\n<p dir="rtl">$$\\frac{k}{n} < 1$$</p>', str)
    assert html.count('<math dir="ltr"') == 2
    for piece in ("<msub>", "<em>x</em>", "<code>$c$</code>", " $5", "<mfrac>"):
        assert piece in html
    assert "< 1" not in html


def test_a_formula_with_a_mistake_is_shown_as_typed():
    assert '<code dir="ltr">a^1^2&lt;b</code>' in prose_html("$a^1^2<b$", str)


def test_only_links_to_the_notebooks_neighbours_are_changed():
    html = prose_html("[a](b.ipynb) ![c](c.png) [d](https://x.test/e) [f](#g)", "in/{}".format)
    for piece in ('"in/b.ipynb"', '"in/c.png"', '"https://x.test/e"', '"#g"'):
        assert piece in html


def test_without_node_the_sources_are_used_and_the_build_says_so(monkeypatch, capsys):
    monkeypatch.setattr(compiling.shutil, "which", lambda _: None)
    sources = {"cardmath/a.py": b"import json"}
    assert compiling.with_bytecode(sources, compiling.bytecode_of_cardmath(sources)) == sources
    assert "Node.js" in capsys.readouterr().out
