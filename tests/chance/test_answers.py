"""Estimates, worked steps and plots."""

import base64
import re
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
import sympy

import cardmath as cm
from cardmath import cambio, five_alive
from cardmath.chance.answers.estimate import _student
from cardmath.chance.sampling import Batch, Tally
from cardmath.present import numerals

URN = cm.Deck({"blue": 6, "red": 9, "white": 8})


def test_wilson_matches_published_values_and_holds_at_the_edges():
    # Newcombe (1998), table II.
    for hits, trials, low, high in [
        (81, 263, 0.2553, 0.3662),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ]:
        estimate = cm.Estimate.of_chance(hits / trials, trials)
        assert (estimate.low, estimate.high) == pytest.approx((low, high), abs=5e-5)


def test_students_t_matches_its_table():
    assert [_student(n) for n in (1, 2, 5, 30)] == pytest.approx(
        [12.706, 4.303, 2.571, 2.042], rel=0.01
    )


def test_intervals_cover_the_truth_95_times_in_100():
    reds = URN.draw(3).count("red")
    samples = [reds.sample(200, seed=seed) for seed in range(600)]
    assert 0.92 < np.mean([reds.exact()[1] in sample[1] for sample in samples]) < 0.98
    assert 0.92 < np.mean([reds.exact().mean in sample.mean for sample in samples]) < 0.98


def test_weighted_intervals_cover_the_truth_too():
    rng, covered = np.random.default_rng(1), []
    for _ in range(500):
        rolls = rng.integers(6, size=400)
        sample = Tally([Batch.of(rolls, 3.0**rolls)]).sample()
        covered.append(3**4 / sum(3**n for n in range(6)) in sample[4])
    assert np.mean(covered) > 0.93


def test_a_seed_repeats_and_no_seed_does_not():
    question = URN.draw(3).count("red")
    assert question.sample(seed=5) == question.sample(seed=5) != question.sample(seed=6)
    assert question.sample() != question.sample()
    assert question.sample(seed=1)[7].value == 0 < question.sample(seed=1)[7].high


def test_the_counting_formula_stays_as_a_teacher_writes_it():
    steps = URN.draw(6).chance(cm.count("white") == 4).explain()
    assert "(C(8, 4) × C(15, 2))/C(23, 6) = 350/4807 ≈ 7.3%" in repr(steps)
    assert r"\dfrac{\dbinom{8}{4} \cdot \dbinom{15}{2}}{\dbinom{23}{6}}" in steps._repr_html_()
    assert isinstance(steps.result, sympy.Rational)
    assert steps[-1].formula.has(sympy.binomial)


def test_a_small_draw_gets_a_tree_and_then_the_formula():
    steps = URN.draw(2).chance(cm.count("red") == 1).explain()
    assert "9/23 × 14/22 + 14/23 × 9/22 = 126/253" in repr(steps)
    assert repr(steps).index("✓") < repr(steps).index("C(23, 2)")


def test_at_least_one_goes_by_the_complement():
    assert "1 − C(14, 6)/C(23, 6)" in repr(URN.draw(6).chance(cm.count("red") >= 1).explain())


def test_a_plot_ends_on_the_sample_of_the_same_seed():
    question = URN.draw(3).chance(cm.count("red") == 1, given=cm.count("blue") < 2)
    figure, estimate = question.plot(50_000, seed=4), question.sample(50_000, seed=4)
    assert figure.data[1].y[0] == figure.data[-1].y[-1] == pytest.approx(estimate.value)
    assert figure.data[-1].x[-1] == estimate.trials
    assert len(figure.data[-1].x) > 30


QUESTIONS = [
    URN.draw(2).map(sorted),
    URN.draw(0).count("red"),
    URN.draw(2).table(cm.count("red"), cm.count("blue") > 0),
    URN.draw_until("red"),
    cambio.Position(hand="3H ?", opponents=["??"], drawn="5").swap_gain(),
    cambio.Position(hand="3H ?", opponents=["??"]).call(),
    five_alive.Position(total=18, hand="3 skip +2", opponents=[2, 3]).bust_after(),
    five_alive.Position(total=18, opponents=[2, 3]).bust_curve(),
]


@pytest.mark.parametrize("question", QUESTIONS, ids=repr)
def test_every_kind_of_question_answers_four_ways_and_shows_itself(question):
    assert question.exact().keys() >= question.sample(100, seed=1).keys()
    assert isinstance(question.explain().result, sympy.Basic)
    assert question.title in repr(question.explain())
    assert "<li" in question.explain()._repr_html_()
    assert len(question.plot(500).to_json()) < 20_000
    assert "Exact." in question._repr_html_()


def test_users_text_stays_text():
    nasty = r"<b>x</b> $1$ \(y\) __import__('os')"
    deck = cm.Deck({nasty: 2, "plain": 2})
    question = deck.draw(2).chance(cm.count(nasty) == 1)
    page = "".join(
        x._repr_html_() for x in (deck, question, question.explain(), deck.draw().map(max))
    )
    page += base64.b64decode(re.search('base64,([^"]+)', page)[1]).decode().replace("$1$", "")
    assert "<b>" not in page
    assert "$1$" not in page
    assert "<b>" not in str(deck.draw().map(max).plot(50).to_dict())


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (1, "100%"), (0.5, "50.0%"), (0.00012, "0.012%"), (0.99999, "99.9990%")],
)
def test_only_certainty_shows_as_certain(chance, text):
    assert numerals.percent(chance) == text
    assert numerals.exactly(Fraction(1, 8), "12.5%") == "1/8 = 12.5%"


def test_the_mathematics_loads_numpy_only_when_asked():
    # An empty stand-in for the package keeps its games, which have their own test, out of this.
    program = (
        "import sys, types; package = sys.modules['cardmath'] = types.ModuleType('cardmath');"
        f"package.__path__ = {list(cm.__path__)!r};"
        "from cardmath.chance import Deck, count; from cardmath.present import panels;"
        "urn = Deck({'red': 2}); urn._repr_html_(); urn.draw(2); count('red') == 1;"
        "urn.draw_until('red')._repr_html_(); print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


def test_importing_and_asking_load_nothing_heavy():
    program = (
        "import sys, cardmath as cm; cm.cambio.Game().view(0).position().call().exact();"
        "print([m for m in ('sympy', 'plotly', 'numba') if m in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
