"""A teacher's words: text stays text, LaTeX is typeset, and numbers are filled in."""

import pickle
import re
from fractions import Fraction

import pytest

from cardmath.classroom.lesson_file.faults import Fault
from cardmath.classroom.lesson_file.formulas import filled, sentence
from cardmath.classroom.lesson_file.prose import written
from cardmath.classroom.lesson_file.tidying import plain
from cardmath.classroom.lesson_file.values import PERCENT, Number
from cardmath.present.markup import Written, escape, joined, said
from cardmath.present.own_text import as_written
from tests.classroom.lesson_file.test_reading import SMALL, changed, faults_of

VALUES = {
    "n": Number(Fraction(5)),
    "p": Number(Fraction(1, 4)),
    "loss": Number(Fraction(-2)),
    "share": Number(Fraction(3, 10), PERCENT),
}


def shown(text):
    return sentence(plain(text), VALUES)


def bare(text):
    return re.sub("[\u2066\u2069]", "", text)


@pytest.mark.parametrize(
    "text",
    [
        *("4*3*2", "2**3 and 3**2", "P(A)*P(B)*P(C)", "n*(n-1)*(n-2)", "4 * 3 * 2", "50%*2*3"),
        *("$5 or $10", "5$ or 10$", "5$, 10$", "$5-$10", "US$5 and US$6", "$5 (in US$)"),
        *("$ 5 or $ 10", "משלמים $5 ומקבלים 10$", "a_1 and b_2", "Fill in ____ and ____."),
        *("A = {2,4}", "{6}", "{}", "{H, T}", "{(1,2), (2,1)}", "{n, p}", r"\frac{1}{2}"),
        *(r"\frac{n}{k}", "<b>x</b>", "[a](http://b.c)", "1. First", "# of balls", "R&D"),
    ],
)
def test_text_stays_text(text):
    assert shown(text) == text
    assert not isinstance(shown(text), Written)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("${n} or ${n + 1}", "$5 or $6"),
        ("יש 2**3 דרכים", "יש \u20662**3\u2069 דרכים"),
        ("{n}$ or {n}$", "5$ or 5$"),
        ("{{n}} {C(n, 2)} {1/2 + 1/3}", "{n} 10 5/6"),
        (
            r"\[0, 1\] \[3 marks\] \(see above\) \*not\* \$x\$",
            "[0, 1] [3 marks] (see above) *not* $x$",
        ),
    ],
)
def test_numbers_and_escapes_give_plain_text(typed, text):
    assert shown(typed) == text
    assert not isinstance(shown(typed), Written)


@pytest.mark.parametrize(
    ("typed", "text", "html"),
    [
        ("**Two** of *them*", "Two of them", "<strong>Two</strong> of <em>them</em>"),
        ("ו**מאורעות** זרים", "ומאורעות זרים", "ו<strong>מאורעות</strong>"),
        (r"$\frac{n - 1}{2n}$", "(n−1)/(2n)", "<mfrac>"),
        (r"\(p^2\)", "p^2", 'display="inline"'),
        (r"$$\binom{5}{2}$$", "C(5, 2)", 'display="block"'),
        (r"\[ \sqrt{x} \]", "√x", '<math dir="ltr" display="block">'),
        (r"$\overline{A \cup B}$", "(A ∪ B)\u0305", "border-top"),
        ("For $5, $x$ is", "For $5, x is", "<mi>x</mi>"),
        ("$30% + 5%$", "30% + 5%", "<mn>5</mn>"),
        ("$P(שני אדומים)$", "P(שני אדומים)", "<mtext>\u2067שני"),
        (r"$\begin{aligned}a&=b\\c&=d\end{aligned}$", "a = b; c = d", "<mtable"),
    ],
)
def test_emphasis_and_mathematics_have_html_and_plain_text(typed, text, html):
    assert bare(shown(typed)) == text
    assert html in escape(shown(typed))


@pytest.mark.parametrize(
    ("typed", "latex"),
    [
        (r"$\frac{n}{p} + x^{n} + \sqrt[3]{n}$", r"$\frac{n}{p} + x^{n} + \sqrt[3]{n}$"),
        (r"$\frac{{n}}{{n + 1}} + x^{{n}}$", r"$\frac{5}{6} + x^{5}$"),
        (r"$p = {p} \times{n}$", r"$p = \frac{1}{4} \times5$"),
        ("${p}^2 + {share}$", r"$\left(\frac{1}{4}\right)^2 + 30\%$"),
        ("$x = {loss} - {loss}$", r"$x = -2 - \left(-2\right)$"),
        (r"${a \over b} \{n\} 1{,}000 {x}$", r"${a \over b} \{n\} 1{,}000 {x}$"),
    ],
)
def test_in_mathematics_braces_are_filled_unless_they_hold_an_argument(typed, latex):
    assert filled(typed, VALUES) == latex


@pytest.mark.parametrize("typed", ["$2{n}$", "${n}{p}$", "$x = {shar}$"])
def test_a_number_that_would_be_misread_in_mathematics_is_a_fault(typed):
    with pytest.raises(Fault, match=r"sign is missing|Did you mean share"):
        filled(typed, VALUES)


@pytest.mark.parametrize(
    "latex",
    [
        *(r"\fraq{1}{2}", r"\frac{1}", r"\frac{1}{2", "x^", r"\begin{tikz}x\end{tikz}"),
        *(r"\href{page.html}{x}", r"\style{color:red}{x}", r"\newcommand{\a}{b}\a"),
    ],
)
def test_latex_that_cannot_be_typeset_is_a_fault_on_its_line(latex):
    faults = faults_of(changed("A drawer.", f"A drawer\n  of ${latex}$.", SMALL))
    assert "cannot be typeset" in faults[5]
    assert "<math" not in escape(written(f"${latex}$"))


@pytest.mark.parametrize(
    "latex", [r"\text{<b>x</b>}", r"\text{&#x3C;b>}", r'\color{"><b>}x', "a<b>c"]
)
def test_html_in_latex_stays_text(latex):
    assert "<b>" not in escape(shown(f"${latex}$"))


def test_a_fault_in_prose_has_its_own_line():
    assert list(faults_of(changed("# Socks\n", "# Socks\nOne\ntwo {three}\n"))) == [3]


def test_the_html_outlasts_being_turned_joined_said_and_sent_to_another_process():
    bold = shown("**b**")
    made = [as_written(bold, "he"), joined(" < ", ["a", bold]), said("fault.nearest", name=bold)]
    assert made[1:] == ["a < b", "Did you mean b?"]
    for each in made:
        assert "<strong>b</strong>" in escape(pickle.loads(pickle.dumps(each)))
    assert escape(made[1]).startswith("a &lt; ")
