"""The charts put each number where it belongs, and keep what users typed as text."""

import re
import subprocess
import sys
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from cardmath.chance import Estimate
from cardmath.present.svg import charts
from cardmath.present.svg.axes import Axes, ticks_around

TYPED = '<img src=x onerror="a">$x$'
TRAIL = [Estimate.of_chance(hits / trials, trials) for hits, trials in [(1, 1), (4, 10), (30, 50)]]


def found(markup, tag, *names):
    """The percentages in these attributes of each such element."""
    elements = ElementTree.fromstring(markup).iter(tag)
    return [tuple(float(each.get(name).rstrip("%")) for name in names) for each in elements]


def test_bars_are_as_tall_as_their_chances():
    axes = Axes((-0.5, 1.5))
    chart = axes.picture("", axes.bar(0, Fraction(1, 4)), axes.bar(1, Fraction(3, 4)))
    assert found(chart, "rect", "x", "y", "height") == [(4, 75, 25), (54, 25, 75)]


def test_close_predictions_stack_and_a_lone_one_is_just_where_it_was_said():
    chart = charts.predictions([0.51, Fraction(1, 13), 0.49, 1, 0.5], "Said", exact=Fraction(1, 13))
    dots = found(chart, "circle", "cx", "cy")
    assert [x for x, _ in dots] == [7.7, 50, 50, 50, 100]
    assert len(set(dots)) == 5
    assert 'aria-label="Said. 7.7%: 1; 50.0%: 3; 100%: 1"' in chart
    assert (7.7, 7.7) in found(chart, "line", "x1", "x2")


def test_a_crowded_stack_stays_inside_and_is_counted():
    chart = charts.predictions([-3] * 300 + [12], "", is_mean=True)
    assert all(0 <= x <= 100 and 0 <= y <= 100 for x, y in found(chart, "circle", "cx", "cy"))
    assert ">300</text>" in chart


def test_a_running_estimate_ends_at_its_last_trial():
    chart = charts.running(TRAIL, "", until=100, exact=0.25)
    assert found(chart, "circle", "cx", "cy") == [(50, 40)]
    assert 'd="M10 0 100 600 500 400"' in chart
    assert found(chart, "line", "y1", "y2")[-1] == (75, 75)


@pytest.mark.parametrize("is_mean", [False, True])
@pytest.mark.parametrize("until", [None, 1, 100])
@pytest.mark.parametrize("trail", [[], TRAIL[:1], [Estimate(2, -float("inf"), float("inf"), 1)]])
def test_a_chart_is_drawn_from_next_to_nothing(trail, until, is_mean):
    rows = [charts.Row("", each) for each in trail]
    for chart in (
        charts.running(trail, "", until=until, is_mean=is_mean),
        charts.predictions([each.value for each in trail], "", is_mean=is_mean),
        charts.intervals(rows, is_mean=is_mean),
    ):
        ElementTree.fromstring(chart)
        assert not re.search(r'"-?(nan|inf)', chart)


def test_intervals_share_one_scale():
    rows = [charts.Row("a", Estimate(0.3, 0.2, 0.4, 9)), charts.Row("b", Estimate(0.7, 0.5, 1, 9))]
    chart = charts.intervals(rows, span=(0, 1))
    assert found(chart, "line", "x1", "x2")[:2] == [(20, 40), (50, 100)]
    assert found(chart, "circle", "cx") == [(30,), (70,)]


@pytest.mark.parametrize("groups", [2, 36])
def test_what_was_typed_stays_text(groups):
    for chart in (
        charts.pooled([charts.Row(TYPED, TRAIL[1])] * groups),
        charts.predictions([0.5], TYPED, caption=TYPED),
        charts.running(TRAIL, TYPED, until=50, guess=(0.5, TYPED), caption=TYPED),
    ):
        tree = ElementTree.fromstring(chart)
        assert not list(tree.iter("img"))
        assert TYPED in "".join(tree.itertext())
        assert not any("$x" in piece for piece in tree.itertext())


@pytest.mark.parametrize("values", [[0.21, 0.48], [5], [0], [-1e9, 3], [1e-7, 2e-7], [0.3, 0.3]])
def test_an_axis_encloses_its_values(values):
    marks = ticks_around(values)
    assert marks[0] <= min(values) <= max(values) <= marks[-1]
    assert 2 <= len(set(marks)) == len(marks) <= 8


def test_the_kit_loads_no_large_package():
    code = (
        "import sys; from cardmath.present.svg.charts import Estimate, running; "
        "running([Estimate.of_chance(0.5, 10)], ''); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "sympy", "plotly"} & set(loaded)
