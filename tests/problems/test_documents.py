"""Steps as LaTeX and as Markdown."""

import re
import shutil
import subprocess

import pytest
from markdown_it import MarkdownIt

import cardmath as cm
from tests.problems.textbook import CHANCES, MEANS

ODD = r"a_b & 50% $x$ #1 {c} ~^\ <b>|[x](y)* 🔴"
ODD_BAG = cm.Deck({ODD: 2, "[plain]": 3}, noun="b_ll").draw(2).chance(cm.count(ODD) == 1)
TAIL = cm.Spinner({"hit": 0.3, "miss": ...}).draw(50).chance(cm.count("hit") > 20)


def test_latex_has_formulas_tables_and_escaped_text():
    latex = ODD_BAG.explain().to_latex()
    assert r"a\_b \& 50\% \$x\$ \#1 \{c\}" in latex
    assert r"\begin{tabular}{|c|c|c|c|}" in latex
    assert r"\[ \dfrac{2}{5} \cdot \dfrac{3}{4} + \dfrac{3}{5} \cdot \dfrac{2}{4} =" in latex
    assert latex.isascii()
    assert r"\sum_{k = 21}^{50}" in TAIL.explain().to_latex()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles_with_only_amsmath(tmp_path):
    questions = [ODD_BAG, TAIL, *(each[0] for each in (*CHANCES.values(), *MEANS.values()))]
    body = "\n".join(question.explain().to_latex() for question in questions)
    start = r"\documentclass{article}\usepackage{amsmath}\begin{document}"
    (tmp_path / "steps.tex").write_text(rf"{start}{body}\end{{document}}", encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-draftmode", "-interaction=nonstopmode", "steps.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 0, done.stdout[-600:]


@pytest.mark.parametrize("language", ["en", "he"])
def test_markdown_keeps_a_users_text_as_text(language):
    cm.set_language(language)
    markdown = ODD_BAG.explain().to_markdown()
    tokens = MarkdownIt("commonmark").enable("table").parse(markdown)
    inside = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inside} == {"text", "strong_open", "strong_close"}
    assert sum(ODD in child.content for child in inside) >= 4
    assert [token.type for token in tokens].count("tr_open") == 5
    assert [token.type for token in tokens].count("list_item_open") == len(ODD_BAG.explain())
    assert r"$\dfrac{2}{5} \cdot \dfrac{3}{4} +" in markdown


def test_hebrew_latex_has_no_direction_marks():
    cm.set_language("he")
    latex = CHANCES["A given B, from their union"][0].explain().to_latex()
    assert "לפי כלל החיבור" in latex
    assert not re.search("[\u2066-\u2069]", latex)
