"""The form with no screen: what is typed goes in, and steps or a refusal come out."""

import json
import subprocess
import sys
from fractions import Fraction as F

import pytest
from hypothesis import given, settings, strategies as st

import cardmath as cm
from cardmath.activity.problems.activity import ProblemsActivity, examples
from cardmath.activity.problems.kinds import KINDS
from cardmath.activity.stores import MemoryStore
from cardmath_widgets import ProblemForm

BAG = {"contents": "red: 3\nblue: 5", "draws": "2"}
URNS = "urn: A 1/3, B rest\nball if A: red 2, blue 3\nball if B: red 4, blue 1"
EXAMPLES = {
    "draws": [F(1, 6), F("0.3087"), F(10, 36), (6,), pytest.approx(0.706316, abs=1e-6)],
    "stages": [F(1, 5), F(18, 67), (F(3, 10),)],
    "facts": [F(4, 7), F(1, 5)],
    "waiting": [F("0.147"), 6],
    "game": [F(-1, 3), (60,)],
}


def result(kind, **typed):
    worked = KINDS[kind].work(dict.fromkeys(KINDS[kind].fields, "") | typed)
    results = [derive().result for derive in worked.values()]
    assert len(set(results)) == 1
    return F(results[0].p, results[0].q) if results[0].is_Rational else tuple(results[0])


class Page:
    def __init__(self, language="en"):
        self.store, self.language = MemoryStore(), language
        self.reload()

    def reload(self):
        self.activity = ProblemsActivity(self.store, self.language)
        self.activity.wake(1.0)
        return self

    def press(self, kind, values=None, **details):
        message = {"type": kind, "values": values or {}, **details}
        self.activity.handle("teacher", message, 0.0)
        return self

    @property
    def text(self):
        return json.dumps(self.activity.scene("teacher"), ensure_ascii=False)


@pytest.mark.parametrize("language", ["en", "he"])
@pytest.mark.parametrize("kind", KINDS)
def test_every_example_gives_its_answer(kind, language):
    cm.set_language(language)
    assert [result(kind, **typed) for typed in examples(kind)] == EXAMPLES[kind]


@pytest.mark.parametrize(
    "contents",
    [
        "red: 3\r\nblue: 5\r\n",
        "3 red, 5 blue",
        "red 3; blue 5",
        "Red=3,Blue=5",
        "red\t3\nblue\t5",
        "\n red :\u00a03 \n\n\u200fblue: 5.0",
        "red, red, red, blue: 5",
    ],
)
def test_a_bag_is_read_however_it_is_typed(contents):
    assert result("draws", contents=contents, draws=" 2", ask="Exactly one RED") == F(15, 28)


@pytest.mark.parametrize(
    ("ask", "answer"),
    [
        ("no red", F(10, 28)),
        ("2 reds", F(3, 28)),
        ("more than 0 red", F(18, 28)),
        ("fewer than two blue", F(18, 28)),
        ("at most 1 red and not all blue", F(15, 28)),
        ("all same", F(13, 28)),
        ("first red and second is blue", F(15, 56)),
        ("the first is red given last blue", F(3, 7)),
        ("number of red", F(3, 4)),
    ],
)
def test_a_question_in_words(ask, answer):
    assert result("draws", **BAG, ask=ask) == answer


@pytest.mark.parametrize(
    ("ask", "answer"),
    [("שני אדומים", F(3, 28)), ("שני אדום", F(3, 8)), ("לפחות אדום אחד", F(18, 28))],
)
def test_a_question_in_hebrew(ask, answer):
    assert result("draws", contents="3 אדום, 5 כחול", draws="2", ask=ask) == answer


def test_the_other_kinds_and_their_unknowns():
    shots = {"contents": "hit 0,3\nmiss ...", "ask": "at least 1 hit"}
    assert result("draws", **shots, draws="n", answer="at least 90%")[0] == 7
    dice = {"contents": "1-6", "draws": "2", "replace": "1"}
    assert result("draws", **dice, ask="sum is even", given="total>9") == F(4, 6)
    two_bags = {"contents": "red: x, blue: 10 - x", "draws": "2", "ask": "1 red"}
    assert result("draws", **two_bags, answer="7/15") == (3, 7)
    assert result("stages", stages=URNS, ask="ball is red and not urn = B") == F(2, 15)
    twice = "first: hit 0.5, miss rest\nsecond if hit: hit 0.8, miss 0.2\nsecond: hit 0.4, miss 0.6"
    assert result("stages", stages=twice, ask="exactly 1 hit") == F(3, 10)
    facts = "P(A) = 40%\nP(A ∪ B) = 0.7\nA and B are independent"
    assert result("facts", facts=facts, ask="P(B | A')") == F(1, 2)
    keys = {"contents": "right 1, wrong 4", "until": "right"}
    assert result("waiting", **keys, tries="more than 2") == F(3, 5)
    assert result("waiting", contents="a p, b rest", until="a", tries="1", answer="0.2") == (
        F(1, 5),
    )


@pytest.mark.parametrize(
    ("kind", "typed", "cause"),
    [
        ("draws", {**BAG, "ask": "red"}, "say how many"),
        ("draws", {**BAG, "ask": "2 green"}, "'green' is not one of these: red, blue"),
        ("draws", {**BAG, "ask": "third red"}, "in 2 draws"),
        ("draws", {**BAG, "ask": "__import__"}, "cannot be read as an event"),
        ("draws", {**BAG, "ask": "no red or no blue and 1 red"}, "Add brackets"),
        ("draws", {**BAG, "ask": "no red", "answer": "1/2"}, "no unknown"),
        ("draws", {**BAG, "ask": "no red", "draws": "9"}, "the deck has 8"),
        ("draws", {**BAG, "ask": "no red", "contents": "red: 3, red: 2"}, "twice"),
        ("draws", {**BAG, "ask": "no red", "contents": "red: n, blue: x"}, "only one unknown"),
        ("draws", {**BAG, "ask": "no red", "contents": "red: n, blue: 2"}, "stated answer"),
        ("draws", {**BAG, "ask": "no red", "contents": "red: 0.3, blue: 0.6"}, "add up to 0.9"),
        ("draws", {**BAG, "ask": "no red", "contents": "1 to 999999999"}, "at most 400"),
        ("draws", {"contents": "1 to 300", "draws": "200", "ask": "total"}, "too large"),
        ("stages", {"stages": URNS.rpartition("\n")[0], "ask": "red"}, "ball after: B"),
        ("stages", {"stages": URNS + "\nball if C: red 1", "ask": "red"}, "Line 4: 'C'"),
        ("stages", {"stages": "a: hit, miss\nb: hit, miss", "ask": "hit"}, "Say which"),
        ("facts", {"facts": "A = 0.5\nB = 0.4", "ask": "A and B"}, "between 0 and 0.4"),
        ("facts", {"facts": "A = 0.5\nB 0.4"}, "Line 2"),
        ("game", {"contents": "1 to 6", "prizes": "7: 2"}, "'7' is not one"),
    ],
)
def test_a_mistake_is_named(kind, typed, cause):
    with pytest.raises(cm.CardmathError, match=cause):
        result(kind, **typed)


PIECES = [*"012 ,:=\n()-/%.npx|'", "red", "A", "if ", " and ", "not ", "rest", "total", "first "]


@settings(max_examples=250)
@given(st.data())
def test_whatever_is_typed_gives_steps_or_a_refusal(data):
    kind = data.draw(st.sampled_from(list(KINDS)))
    typed = examples(kind)[0]
    name = data.draw(st.sampled_from(KINDS[kind].fields))
    cut = data.draw(st.integers(0, len(typed[name])))
    noise = "".join(data.draw(st.lists(st.sampled_from(PIECES), max_size=5)))
    value = 1 if name == "replace" else typed[name][:cut] + noise
    page = Page().press("draft", {"kind": list(KINDS).index(kind)})
    page.press("solve", {f"{kind}-{name}": value})
    assert ("<li" in page.text) != bool(page.activity._refusal)


def test_what_was_typed_and_shown_survives_a_reload():
    page = Page().press("draft", {"draws-contents": "half typ"})
    assert "half typ" in page.reload().text
    page.press("draft", {"kind": 1}).press("project").press("step", by=1)
    before = page.text.count("<li")
    assert before == page.reload().text.count("<li") == 1
    assert "half typ" in page.press("edit").press("draft", {"kind": 0}).text


def test_the_projector_starts_with_the_tree_and_holds_back_the_answer():
    page = Page().press("project")
    assert "<img" in page.text
    assert "16.7" not in page.text
    for _ in range(9):
        page.press("step", by=1)
    assert page.text.count("<img") == 1
    assert "16.7" in page.text


def test_steps_never_outlast_the_fields_that_made_them():
    page = Page().press("solve")
    assert "<img" in page.press("draft", {"draws-draws": "2", "method": 0}).text
    assert "cm-binomial" in page.press("draft", {"method": 1}).text
    assert "<li" not in page.press("draft", {"draws-draws": "3"}).text


def test_an_example_does_not_lose_my_problem():
    page = Page().press("example", {"draws-contents": "mine: 2"}).press("example")
    page.press("draft", {"draws-contents": "late"}, stamp="problems-0")
    assert "mine: 2" not in page.text
    assert "late" not in page.text
    assert "mine: 2" in page.reload().press("own").text


def test_typed_text_stays_text():
    values = {"draws-contents": "<b>$x$</b>: 2, c: 1", "draws-ask": "all same", "draws-given": ""}
    blocks = Page().press("solve", values).activity.scene("teacher")["blocks"]
    assert "&lt;b&gt;" in blocks[-1]["html"]
    assert "<b>" not in blocks[-1]["html"]


def test_a_damaged_memory_gives_the_first_example():
    page = Page().press("draft", {"draws-draws": "3"})
    (key,) = page.store.contents
    page.store.write(key, page.store.contents[key][:40])
    assert "16.7" in page.reload().press("solve").text


def test_the_widget_keeps_its_problem_in_the_folder():
    ProblemForm()._receive(None, {"type": "draft", "values": {"draws-noun": "marble"}}, None)
    assert "marble" in str(ProblemForm()._state)
    assert ProblemForm(language="he")._state["direction"] == "rtl"


def test_the_form_opens_with_no_widgets_and_nothing_heavy():
    program = (
        "import sys; from cardmath.activity.problems.activity import ProblemsActivity as A;"
        "from cardmath.activity.stores import MemoryStore; A(MemoryStore()).scene('me');"
        "print([m for m in ('ipywidgets', 'sympy', 'plotly') if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
