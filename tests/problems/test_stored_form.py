"""What version 0.1.0 of the problem form stored opens whole, with its meaning or a question."""

import json

import pytest

from cardmath.activity.problems.kinds import KINDS
from cardmath.activity.stores import MemoryStore
from tests.helpers import ROOT
from tests.problems.form_page import Page

# Each visit has the file that 0.1.0 wrote, and the answers that it gave.
VISITS = json.loads((ROOT / "tests/data/problem-form-0.1.0.json").read_text(encoding="utf-8"))
PROJECTING = VISITS[2]


def opened(visit, **draws):
    file = json.loads(json.dumps(visit["file"]))
    file["typed"]["draws"] |= draws
    store = MemoryStore()
    store.write(visit["key"], json.dumps(file).encode())
    return Page(visit["language"], store)


@pytest.mark.parametrize("visit", VISITS)
def test_every_problem_keeps_its_text_and_its_answer(visit):
    page = opened(visit).press("edit").reload()
    for kind, answer in visit["answers"].items():
        page.press("draft", {"kind": KINDS.index(kind)})
        if kind in visit["file"]["own"]:
            page.press("own")
        old = (visit["file"]["typed"] | visit["file"]["own"])[kind]
        renamed = {"contents": page.form.source, "tries": "ask"}
        for name in old.keys() - {"replace"}:
            assert page.value(renamed.get(name, name)) == old[name]
        if page.form.source == "bag" and old.get("replace") == "":
            assert list(page.press("solve").refusals) == ["put_back"]
            page.type(put_back="no")
        assert page.press("solve").reply == ""
        assert str(page.activity._steps.result) == answer


def test_the_projector_is_where_it_was_left():
    page = opened(PROJECTING)
    assert page.html("steps").count("<li") == 1
    assert "78.4%" in page.press("edit").html("steps")
    assert next(block for block in page.blocks if block.get("name") == "method")["value"] == 1


def test_a_die_that_was_never_put_back_gets_a_question_and_not_its_old_answer():
    page = opened(PROJECTING, contents="1 to 6", draws="2", ask="total 7", replace="")
    assert list(page.refusals) == ["put_back"]
    assert not page.html("steps")


@pytest.mark.parametrize(
    ("contents", "source"),
    [
        ("red: 3\nblue: 5.0", "bag"),
        ("1,2,3", "bag"),
        ("red: n, purple: 10 - n", "bag"),
        ("0.5: 3, 1.5: 2", "bag"),
        ("p, q, r", "bag"),
        ("3 rest days, 4 work", "bag"),
        ("half typ", "bag"),
        ("hit 0,3\nmiss 0,7", "spinner"),
        ("30% hit; 70% miss", "spinner"),
        ("a = 1/3, b = 2/3", "spinner"),
        ("a\t2p\nb\t1 - 2p", "spinner"),
        ("a: x, b: the rest", "spinner"),
    ],
)
def test_contents_with_chances_were_a_spinner(contents, source):
    page = opened(PROJECTING, contents=contents).press("edit")
    assert page.form.source == source
    assert page.value(source) == contents
