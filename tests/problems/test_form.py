"""The form with no screen: what is typed goes in, and a reading, steps or a refusal come out."""

import base64
import re
import subprocess
import sys
from fractions import Fraction as F
from math import comb, exp, perm
from statistics import NormalDist

import pytest
from hypothesis import given, settings, strategies as st

from cardmath import notation
from cardmath.activity.problems.fields import CHOICES
from cardmath.activity.problems.kinds import FORMS
from cardmath.language import section, speaking
from cardmath.present.markup import GIVEN, HIT
from cardmath.present.worked.paints import COLOURS
from cardmath_widgets import ProblemForm
from tests.helpers import ROOT
from tests.problems.form_page import Page

BAG = {"bag": "3 red, 5 blue", "draws": "2", "ask": "both red"}
URNS = "urn: A 1/2, B 1/2\nball if A: 3 red, 2 blue\nball if B: 1 red, 4 blue"
GLASSES = "\tglasses\tno glasses\nboys\t12\t18\ngirls\t8\t22"
OVER_60_HEADS = F(sum(comb(100, heads) for heads in range(61, 101)), 2**100)
ROLLS_TO_PASS = [F(1)]
for _ in range(21):
    ROLLS_TO_PASS.append(1 + sum(ROLLS_TO_PASS[-6:]) / 6)
EXAMPLES = {
    "draws_bag": [F(10 + 3 + 1, 45), F(3, 28 - 10), (6,)],
    "draws_dice": [F(6 + 2, 36), F(6 * 5 * 4, 216)],
    "draws_coins": [F(3, 8), (7,)],
    "draws_spinner": [
        comb(5, 2) * F("0.3") ** 2 * F("0.7") ** 3,
        (F(2, 5),),
        pytest.approx(1 - perm(365, 30) / 365**30),
    ],
    "stages": [F(1, 5), F("0.88"), F("0.648"), F(3, 20), F(18, 67), (F(3, 10),)],
    "facts": [F(12, 20), F(10, 22), F(4, 7), F(6, 30)],
    "waiting_bag": [1 - F(4 * 3, 6 * 5)],
    "waiting_dice": [6, ROLLS_TO_PASS[21], sum(F(6, left) for left in range(1, 7))],
    "waiting_coins": [F(1, 4), 6],
    "waiting_spinner": [F("0.147")],
    "game_bag": [F(20 + 15, 10) - 4],
    "game_dice": [F(-1, 3), (F(15, 6),), F(6 * 12 + 36, 36) - 3],
    "game_coins": [F(-1, 2)],
    "game_spinner": [(60,)],
    "variable": [
        pytest.approx(1 - NormalDist(170, 8).cdf(182)),
        F("5.64"),
        OVER_60_HEADS,
        pytest.approx(1 - 4 * exp(-3)),
        pytest.approx(NormalDist(72, 8).inv_cdf(0.9)),
    ],
}


def drawings(html):
    return [base64.b64decode(data).decode() for data in re.findall('base64,([^"]+)', html)]


@pytest.mark.parametrize("language", ["en", "he"])
@pytest.mark.parametrize("name", FORMS)
def test_every_example_gives_its_answer(name, language):
    page = Page(language).choose(name)
    results = [page.press("example").result for _ in EXAMPLES[name]]
    assert [results[-1], *results[:-1]] == EXAMPLES[name]


@pytest.mark.parametrize("language", ["en", "he"])
@pytest.mark.parametrize("name", ["draws_bag", "draws_dice", "draws_coins", "draws_spinner"])
def test_every_question_that_the_help_suggests_is_solved(name, language):
    page = Page(language).choose(name)
    with speaking(language):
        suggested = section("problem.help")[f"ask_{page.form.source}"]
    asks = [ask for part in re.findall(r": ([^.]+)\.", suggested) for ask in part.split(" · ")]
    assert len(asks) > 3
    tick = {"put_back": "no"} if name == "draws_bag" else {}
    for ask in asks:
        assert page.type(ask=ask, **tick).press("solve").reply == "", ask


@pytest.mark.parametrize("language", ["en", "he"])
@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("variable", {"variable": "B(100, 0.5)", "ask": "more than 60"}),
        ("draws_coins", {"draws": "100", "ask": "more than 60 #"}),
    ],
)
def test_the_normal_approximation_is_a_method_and_never_the_first(name, typed, language):
    ask = typed["ask"].replace("#", "heads" if language == "en" else "עץ")
    page = Page(language).solve(name, **typed | {"ask": ask})
    assert page.result == OVER_60_HEADS
    (field,) = (block for block in page.blocks if block.get("name") == "method")
    page.press("draft", {"method": len(field["options"]) - 1})
    assert page.result == pytest.approx(1 - NormalDist(50, 5).cdf(60.5))


@pytest.mark.parametrize(
    ("variable", "labels"),
    [
        ("-1: 0.5, 4: rest", ["−1", "4"]),
        ("B(3, 0.5)", ["0", "1", "2", "3"]),
        ("B(3, 1)", ["3"]),
        ("normal, mean 170, variance 64", ["170", "154", "186"]),
    ],
)
def test_a_variable_is_drawn_as_it_is_typed(variable, labels):
    (drawing,) = drawings(Page().choose("variable").type(variable=variable).html("picture"))
    assert {*labels} <= {*re.findall(">([^<]+)</text>", drawing)}


@pytest.mark.parametrize(("variable", "mode"), [("B(9, 0.25)", 2), ("Poisson(3.5)", 3)])
def test_the_tallest_bar_is_at_the_likeliest_value(variable, mode):
    (drawing,) = drawings(Page().choose("variable").type(variable=variable).html("picture"))
    tops = [float(top) for top in re.findall(r"V([\d.]+)", drawing)]
    assert tops.index(min(tops)) == mode


@pytest.mark.parametrize("put_back", [{}, {"put_back": "yes"}, {"put_back": "no"}])
def test_a_key_reads_the_problem_once(put_back, monkeypatch):
    page, reads, read = Page().type(**BAG, **put_back), [], notation.read_problem
    monkeypatch.setattr(notation, "read_problem", lambda **x: reads.append(x) or read(**x))
    assert "blue" in page.type(ask="both blue").html("said")
    assert len(reads) == 1


def test_a_browser_gets_ready_to_solve_in_the_first_pause_and_shows_nothing_of_it(monkeypatch):
    monkeypatch.setattr("cardmath.activity.problems.activity.IN_BROWSER", True)
    page = Page()
    assert page.activity.wake_at() is None
    before = page.type(**BAG).text
    page.activity.wake(page.activity.wake_at())
    assert page.text == before
    assert page.type(draws="3").activity.wake_at() is None


def test_a_hundred_thousand_tosses_are_not_too_many():
    page = Page().solve("draws_coins", draws="100,000", ask="at least 50,200 heads")
    assert float(page.result) == pytest.approx(1 - NormalDist().cdf(199.5 / 25_000**0.5), abs=1e-5)


def test_what_was_read_is_said_back_and_drawn_with_no_press():
    page = Page().type(bag="4 green and 1 toffee", draws="2", ask="both green", put_back="no")
    assert "4 green" in page.html("said")
    assert "not put back" in page.html("said")
    (bag,) = drawings(page.html("picture"))
    assert (bag.count("<circle"), bag.count(COLOURS["green"])) == (5, 4)
    assert "toffee × 1" in bag
    assert not page.html("steps")


@pytest.mark.parametrize(
    ("name", "typed", "shape", "count"),
    [
        ("draws_bag", {"bag": "2 אדומים, 3 כדורים כחולים"}, COLOURS["blue"], 3),
        ("draws_bag", {"bag": "900000 red, 2 blue"}, "red × 900,000", 1),
        ("draws_bag", {"bag": "1 to 20"}, "<circle", 20),
        ("draws_dice", {"draws": "three"}, 'rx="9"', 3),
        ("draws_dice", {"draws": "50", "sides": "20"}, "× 50", 1),
        ("draws_coins", {"draws": "4"}, "tails", 2),
        ("draws_spinner", {"spinner": "red 1/2, blue 1/3, green rest"}, "green: 1/6", 1),
        ("game_spinner", {}, "A74", 3),
        ("stages", {"stages": URNS}, 'rx="5"', 6),
    ],
)
def test_each_thing_has_its_picture(name, typed, shape, count):
    (drawing,) = drawings(Page().choose(name).type(**typed).html("picture"))
    assert drawing.count(shape) == count


def test_the_picture_of_a_table_holds_only_what_was_stated():
    picture = Page().choose("facts").html("picture")
    assert re.findall(r">(\d+)<", picture) == ["12", "18", "8", "22"]


def test_a_bag_is_not_solved_until_the_teacher_says_whether_things_go_back():
    page = Page()
    assert not page.is_ticked
    assert "not put back" not in page.html("said")
    assert list(page.solve("draws_bag", **BAG).refusals) == ["put_back"]
    assert not page.press("project").html("steps")
    assert page.type(put_back="yes").press("solve").result == F(9, 64)
    assert page.type(put_back="no").press("solve").result == F(6, 56)


def test_the_question_is_asked_only_where_it_matters():
    assert Page().solve("draws_bag", bag="3 red, 5 blue", draws="1", ask="red").result == F(3, 8)
    assert Page().solve("stages", stages=URNS, ask="red").result == F(2, 5)
    page = Page().solve("stages", stages=URNS, draws="2", ask="both red")
    assert list(page.refusals) == ["put_back"]
    assert page.type(put_back="yes").press("solve").result == F(9 + 1, 50)
    assert list(Page().choose("waiting_bag").press("solve").refusals) == ["put_back"]


def test_more_draws_than_things_is_a_question_and_then_an_answer_or_a_refusal():
    page = Page().solve("draws_bag", bag="1 red, 1 blue", draws="3", ask="all red")
    assert list(page.refusals) == ["put_back"]
    assert page.type(put_back="yes").press("solve").result == F(1, 8)
    assert page.type(put_back="no").press("solve").reply
    page = Page().solve("stages", stages=URNS, draws="6", put_back="no", ask="all red")
    assert page.reply
    assert not any(block.get("is_fixed") for block in page.blocks)


@pytest.mark.parametrize("change", [{"bag": "2 red, 7 blue"}, {"draws": "3"}, {"ask": "no red"}])
@pytest.mark.parametrize("is_reloaded", [False, True])
def test_an_examples_tick_is_not_carried_into_my_problem(change, is_reloaded):
    page = Page().press("example")
    assert page.is_ticked
    assert not (page.reload() if is_reloaded else page).type(**change).is_ticked


def test_my_tick_lasts_for_one_bag():
    page = Page().type(put_back="yes").type(bag="3 red").type(**BAG).press("solve")
    assert page.type(ask="no red").press("solve").result == F(25, 64)
    assert not page.type(bag="2 red, 7 blue").is_ticked
    # The page has not yet heard that the tick is gone, and sends it along with the next keys.
    late = {"draws_bag-put_back": 0, "draws_bag-bag": "2 red, 8 blue"}
    assert not page.press("solve", late, edited=["draws_bag-bag"]).is_ticked
    assert not page.html("steps")


def test_dice_and_coins_never_run_out():
    assert Page().solve("draws_dice", draws="2", ask="total 7").result == F(1, 6)
    assert Page().solve("draws_dice", draws="2", sides="4", ask="all same").result == F(1, 4)
    assert Page("he").solve("draws_coins", draws="3", ask="כולם עץ").result == F(1, 8)


@pytest.mark.parametrize(
    ("name", "typed", "field", "cause"),
    [
        ("draws_bag", {"ask": "both grean"}, "ask", "grean"),
        ("draws_bag", {"given": "first grean"}, "given", "grean"),
        ("draws_bag", {"bag": "red: 3, red: 2"}, "bag", "red"),
        ("draws_bag", {"bag": "a, " * 2_000}, "bag", "4,000"),
        ("draws_dice", {"draws": "lots"}, "draws", "lots"),
        ("stages", {"stages": URNS + "\nball if C: 1 red"}, "stages", "C"),
        ("facts", {"facts": "boys = plenty"}, "facts", "plenty"),
        ("facts", {"table": GLASSES.replace("18", "plenty")}, "table", "plenty"),
        ("facts", {"facts": "total = 60", "table": GLASSES + " or so"}, "table", "22 or so"),
        ("waiting_dice", {"until": "purple"}, "until", "purple"),
        ("game_dice", {"prizes": "7: 2"}, "prizes", "7"),
    ],
)
def test_a_refusal_stands_beside_its_field_and_is_loud_only_after_a_press(
    name, typed, field, cause
):
    page = Page().choose(name).type(**typed)
    assert list(page.refusals) == [field]
    assert cause in page.refusals[field]
    assert page.reply == ""
    assert cause in page.press("solve").reply


def test_the_bag_is_still_shown_while_the_question_is_half_typed():
    page = Page().type(ask="at lea")
    assert "5 red" in page.html("said")
    assert page.html("picture")


@pytest.mark.parametrize(
    ("name", "field"),
    [("draws_dice", "draws"), ("draws_spinner", "spinner"), ("waiting_dice", "until")],
)
def test_an_empty_field_is_never_guessed(name, field):
    page = Page().choose(name).type(**{field: " "})
    assert page.refusals == {}
    assert "Fill in" in page.press("solve").refusals[field]


def test_a_grid_has_any_size_and_may_have_blank_lines_and_unknowns():
    spaced = "\tglasses\t\tno glasses\t\n\t\t\t\t\nboys\t12\t\t18\t\ngirls\t8\t\t22\t"
    assert Page().solve("facts", table=spaced, ask="boys", given="glasses").result == F(3, 5)
    assert Page().solve("facts", table=GLASSES + "\ntotal", ask="boys").result == F(1, 2)
    page = Page().solve("facts", table=GLASSES.replace("12", "x"), ask="boys", answer="1/2")
    assert page.result == (12,)
    page = Page().solve("facts", table=GLASSES.replace("22", ""), facts="total = 50", ask="girls")
    assert page.result == F(20, 50)


def test_a_table_that_is_pasted_with_no_tabs_fills_the_grid_or_changes_nothing():
    page = Page().choose("facts")
    page.activity.handle("teacher", {"type": "paste", "text": "no table"}, 0.0)
    assert "could not be divided" in page.activity.scene("teacher")["error"]
    assert page.value("table") == GLASSES
    page.press("paste", text="tea, coffee\nmen, 3, 4\nwomen, 5, 6")
    assert page.value("table") == "\ttea\tcoffee\nmen\t3\t4\nwomen\t5\t6"


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("draws_spinner", {"spinner": "1 to 999999999", "draws": "2", "ask": "all same"}),
        ("draws_spinner", {"spinner": "1 to 300", "draws": "20000", "ask": "total"}),
        ("draws_dice", {"draws": "500000", "ask": "the last is 6 and the rest are even"}),
        ("draws_coins", {"draws": "99999999", "ask": "exactly 2 heads"}),
        ("stages", {"stages": "die: 1 to 20", "draws": "8", "put_back": "yes", "ask": "total 50"}),
        ("waiting_dice", {"until": "6", "ask": "exactly 99999999"}),
    ],
)
def test_what_is_too_large_is_refused(name, typed):
    page = Page().solve(name, **typed)
    assert page.reply
    assert not page.html("steps")


PIECES = [*"012 ,:=\n\t()-/%.npx|'", "red", "A", "if ", " and ", "not ", "rest", "total", "first "]


@settings(max_examples=200)
@given(st.data())
def test_whatever_is_typed_gives_steps_or_a_refusal(data):
    page = Page().choose(data.draw(st.sampled_from(list(FORMS))))
    name = data.draw(st.sampled_from([name for name in page.form.fields if name not in CHOICES]))
    kept = page.value(name)[: data.draw(st.integers(0, len(page.value(name))))]
    noise = "".join(data.draw(st.lists(st.sampled_from(PIECES), max_size=5)))
    tick = {"put_back": "no"} if "put_back" in page.form.fields else {}
    page.type(**{name: kept + noise}, **tick).press("solve")
    assert bool(page.html("steps")) != bool(page.reply)


def test_what_was_typed_and_shown_survives_a_reload():
    page = Page().choose("draws_spinner").type(spinner="half typ")
    assert page.reload().value("spinner") == "half typ"
    page.choose("stages").press("project").press("step", by=1)
    assert page.html("steps").count("<li") == page.reload().html("steps").count("<li") == 1
    assert page.press("edit").press("draft", {"kind": 0}).value("spinner") == "half typ"


def test_the_projector_starts_with_a_bare_tree_and_what_was_read():
    page = Page().choose("stages").press("project")
    (tree,) = drawings(page.html("steps"))
    assert not {HIT, GIVEN, "×"} & set(tree)
    assert "4 red" in page.html("said")
    for _ in range(9):
        page.press("step", by=1)
    (tree,) = drawings(page.html("steps"))
    assert {HIT, GIVEN, "×"} <= set(tree)
    assert "20.0%" in page.html("steps")


def test_the_projector_does_not_show_the_tree_that_checks_an_unknown():
    page = Page().press("example").press("example")
    assert drawings(page.html("steps"))
    assert "<img" not in page.press("project").text


def test_steps_never_outlast_the_fields_that_made_them():
    page = Page().solve("draws_bag", **BAG, put_back="no")
    assert "<img" in page.press("draft", {"draws_bag-draws": "2", "method": 0}).html("steps")
    assert "cm-binomial" in page.press("draft", {"method": 1}).html("steps")
    assert not page.type(draws="3").html("steps")
    assert not page.press("solve").choose("draws_dice").html("steps")


def test_an_example_does_not_lose_my_problem():
    page = Page().press("example", {"draws_bag-bag": "mine: 2"}).press("example")
    page.press("draft", {"draws_bag-bag": "typed too late"}, stamp="problems-0")
    assert "mine: 2" not in page.text
    assert "typed too late" not in page.text
    assert page.reload().press("own").value("bag") == "mine: 2"
    page.press("example").type(bag="another: 3")
    assert [page.press("own").value("bag") for _ in range(2)] == ["mine: 2", "another: 3"]


def test_keys_that_arrive_after_the_form_was_left_are_kept():
    page = Page().choose("stages").press("draft", {"draws_bag-ask": "no red"})
    assert page.choose("draws_bag").value("ask") == "no red"


def test_a_page_that_still_shows_the_example_does_not_overwrite_my_problem():
    page = Page().type(bag="mine: 2").reload()
    shown = {"kind": 1, "draws_bag-bag": "5 red", "draws_bag-ask": "no red"}
    page.press("draft", shown, edited=["kind"], ahead=["draws_bag-ask"]).choose("draws_bag")
    assert (page.value("bag"), page.value("ask")) == ("mine: 2", "no red")


def test_typed_text_stays_text():
    page = Page().solve("draws_spinner", spinner='"<b>$x$</b>": 2, c: 1', draws="2", ask="all same")
    shown = page.html("said") + page.html("steps") + "".join(drawings(page.html("picture")))
    assert "&lt;b&gt;" in page.html("said")
    assert "<b>" not in shown


def test_a_damaged_memory_gives_the_first_example():
    page = Page().type(draws="3")
    (key,) = page.store.contents
    page.store.write(key, page.store.contents[key][:40])
    assert page.reload().value("draws") == "2"


def test_the_widget_keeps_its_problem_in_the_folder():
    ProblemForm()._receive(None, {"type": "draft", "values": {"draws_bag-noun": "marble"}}, None)
    assert "marble" in str(ProblemForm()._state)
    assert ProblemForm(language="he")._state["direction"] == "rtl"


def test_every_form_is_read_and_drawn_with_no_widgets_and_nothing_heavy():
    program = (
        "import sys; from tests.problems.form_page import FORMS, Page;"
        "assert all(Page().choose(name).html('said') for name in FORMS);"
        "print([m for m in ('ipywidgets', 'numpy', 'sympy', 'plotly') if m in sys.modules])"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], text=True, cwd=ROOT)
    assert printed.strip() == "[]"
