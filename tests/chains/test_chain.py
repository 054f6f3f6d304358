"""Chains, against sympy's matrices and the textbook's formulas."""

from fractions import Fraction as F
from itertools import combinations
from random import Random
from xml.etree import ElementTree

import pytest
import sympy

import cardmath as cm
from cardmath.chance.chains import playing, process
from cardmath.language import speaking

TWO_DICE = cm.Deck(range(1, 7)).draw(2, replace=True).total()


def either_way(x):
    return cm.Deck([x - 1, x + 1])


def craps(point):
    wins, losses = ((7, 11), (2, 3, 12)) if point == "start" else ((point,), (7,))
    return TWO_DICE.map(
        lambda x: (
            "win" if x in wins else "lose" if x in losses else x if point == "start" else point
        )
    )


def is_near(estimate, exact):
    return abs(estimate.value - exact) <= 1.1 * (estimate.high - estimate.low) + 1e-9


@pytest.mark.parametrize("seed", range(24))
def test_any_chain_agrees_with_its_matrix(seed):
    random = Random(seed)
    size, decks = random.randint(2, 7), {}
    for state in range(size):  # it can always move up, and the top two states are ends
        reach = range(size + 2) if seed % 3 else range(state + seed % 2, size + 2)
        decks[state] = cm.Deck([state + 1, *random.choices(reach, k=3)])
    starts = [0, 0, random.randrange(size + 2)]
    chain = cm.Chain(cm.Deck(starts), decks, until={size, size + 1})
    moves = sympy.Matrix(
        size + 2,
        size + 2,
        lambda a, b: F(decks[a].counts.get(b, 0), 4) if a < size else int(a == b),
    )
    start = sympy.Matrix(1, size + 2, lambda _, b: F(starts.count(b), 3))
    visits = (sympy.eye(size) - moves[:size, :size]).inv()
    means = visits * sympy.ones(size, 1)
    mean, square = ((start[:, :size] * x)[0] for x in (means, 2 * visits * means - means))
    top = (start[:, :size] * visits * moves[:size, -1])[0] + start[-1]
    steps = chain.steps().exact()
    assert (steps.mean, steps.variance) == (mean, square - mean**2)
    assert steps.at_most(3) == sum((start * moves**3)[size:]) == chain.steps().at_most(3).exact()
    assert [chain.after(4).exact()[n] for n in range(size + 2)] == list(start * moves**4)
    at_top = chain.end().chance(size + 1)
    assert at_top.exact() == top == at_top.explain().result
    assert chain.steps().explain().result == mean
    assert is_near(at_top.sample(2_000, seed=seed), top)
    assert is_near(chain.steps().sample(2_000, seed=seed).mean, mean)
    assert is_near(chain.after(2).sample(2_000, seed=seed).mean, chain.after(2).exact().mean)


def test_a_gamblers_ruin():
    walk = cm.Chain(start=1, step=either_way, until=lambda x: x in (0, 4))
    assert walk.end() is walk.end()
    assert walk.after(3) is walk.after(3)
    assert (walk.end() == 0).exact() == F(3, 4) == (walk.end() == 0).explain().result
    assert "h₂ = 1/2 × h₁ + 1/2 × h₃" in repr(walk.end().chance(0).explain())
    assert cm.Chain(300, either_way, {0, 1_000}).steps().exact().mean == 300 * 700
    assert walk.after(3).chance(0).explain().result == F(5, 8)
    for question in (walk.end(), walk.steps(), walk.after(3)):
        assert question.explain().result == question.exact().mean
        assert question.plot(200).data
    with pytest.raises(cm.CardmathError):
        (walk.end() + walk.steps()).exact()


def test_a_ruin_in_p():
    p = sympy.Symbol("p")
    walk = cm.Chain(2, lambda x: cm.Spinner({x + 1: p, x - 1: ...}), {0, 7})
    odds = (1 - p) / p
    wins = (1 - odds**2) / (1 - odds**7)
    for found, formula in [
        (walk.end().exact()[7], wins),
        (walk.end().chance(7).explain().result, wins),
        (walk.steps().exact().mean, (7 * wins - 2) / (2 * p - 1)),
        (walk.after(2).exact()[2], 2 * p * (1 - p)),
    ]:
        assert sympy.cancel(found - formula) == 0
    with pytest.raises(cm.CardmathError):
        walk.end().sample()


def test_craps():
    win = cm.Chain("start", craps, {"win", "lose"}).end().chance("win")
    assert win.exact() == F(244, 495) == win.explain().result
    assert is_near(win.sample(seed=1), F(244, 495))
    assert len(repr(win.explain()).splitlines()) <= 13


def test_a_chain_needs_no_end_and_no_bound_for_after():
    walk = cm.Chain(0, either_way)
    assert walk.after(10).exact()[0] == F(252, 1024)
    assert walk.after(0).exact() == {0: 1}
    assert cm.Chain(0, lambda x: cm.Deck([x + 1, x + 2]), {5, 6}).after(10**9).exact()[6] == F(
        11, 32
    )
    assert cm.Chain(0.1, lambda x: cm.Deck([x + 0.1]), 0.3).steps().exact() == {2: 1}


@pytest.fixture
def _small_limits(monkeypatch):
    monkeypatch.setattr(process, "MOST_EFFORT", 50_000)
    monkeypatch.setattr(playing, "MOST_STEPS", 2_000)


@pytest.mark.usefixtures("_small_limits")
@pytest.mark.parametrize("way", ["exact", "sample", "explain"])
@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: cm.Chain(0, lambda x: cm.Deck([0, 1]), 2).end(), "cannot end"),
        (lambda: cm.Chain(0, lambda x: cm.Deck([x] if x else [1, 2]), 2).steps(), "stuck.* 1,"),
        (lambda: cm.Chain(0, lambda x: cm.Deck([x + 1, x + 2]), -1).end(), "too many states"),
        (lambda: cm.Chain(2, lambda x: cm.Deck([x * x]), 0).end(), "too many states"),
        (
            lambda: cm.Chain(0, lambda x: cm.Deck([0, 1, 1])).after(10**9),
            "too many states or steps",
        ),
        (lambda: cm.Chain(0, either_way).steps(), "until="),
        (lambda: cm.Chain(0, lambda x: x + 1, 3).end(), "must give a deck"),
        (lambda: cm.Chain(0, {0: cm.Deck([1])}, 3).end(), "no entry"),
        (lambda: cm.Chain(0, either_way, cm.total() > 3).end(), "until= takes"),
        (lambda: cm.Chain(0, 5).after(1), "function"),
        (lambda: cm.Chain({}, either_way).after(1), "cannot be an outcome"),
        (lambda: cm.Chain(0, either_way).after(-1), "steps"),
    ],
)
def test_refusals(ask, words, way):
    with pytest.raises(cm.CardmathError, match=words):
        getattr(ask(), way)()


@pytest.mark.parametrize("language", ["en", "he"])
@pytest.mark.parametrize(
    ("chain", "states", "moves"),
    [
        (cm.Chain(1, either_way, {0, 4}), 5, 6),
        (cm.Chain("start", craps, {"win", "lose"}), 9, 26),
        (cm.Chain("<a>", lambda x: cm.Deck(["<a>", "גשם"])), 2, 4),
        (cm.Chain(0, either_way), 8, 12),
    ],
)
def test_the_diagram_has_every_move_and_hides_no_label(chain, states, moves, language):
    with speaking(language):
        diagram = chain.diagram()
        texts = [each for each in ElementTree.fromstring(diagram.svg()).iter() if each.text]
        assert len(texts) == len(chain.plot().layout.annotations) == states + moves
        assert "<img" in chain._repr_html_()
    for a, b in combinations(diagram.labels + diagram.boxes, 2):
        assert not a.covers(b.centre, b.width / 2, b.height / 2)
