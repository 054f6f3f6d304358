"""What the site's worker runs, here with no browser."""

import json

import pytest

from cardmath.activity.pages import Plan
from cardmath.site.worker.session import EARLY_STAMP, Session
from cardmath.site.worker.store import BrowserStore
from cardmath_widgets import CambioTable, FiveAliveCalculator

LESSON = Plan("lesson", "2", ["predict", "play", "pooled", "hand_in"], "en", "two.ipynb")
PREDICTION = {"choice": 0, "prediction": "3/8", "name": "Noa"}


class Page:
    def __init__(self, plan, files=None):
        self.files, self.scenes, self.shown, self.now = dict(files or {}), {}, [], 0.0
        store = BrowserStore(self.files.__setitem__)
        for key, content in self.files.items():
            store.take(key, content and memoryview(content))
        self.session = Session(plan, store, self._show, lambda: self.now)
        self.session.show_all()

    def _show(self, place, scene):
        self.scenes[place] = json.loads(scene)
        self.shown.append(place)

    def press(self, place, kind, **details):
        self.session.receive(place, json.dumps({"type": kind, **details}))
        self.session.show_all()
        return self.scenes[place]


@pytest.fixture
def lesson():
    page = Page(LESSON)
    page.press(0, "predict", stamp=EARLY_STAMP, version=0, values=PREDICTION)
    return page


def test_a_prediction_made_before_python_started_counts_and_is_stored(lesson):
    assert "37.5%" in json.dumps(lesson.scenes[0])
    assert "37.5%" in json.dumps(Page(LESSON, lesson.files).scenes[0])


def test_an_early_press_does_not_count_for_a_later_student(lesson):
    lesson.press(0, "student")
    scene = lesson.press(0, "predict", stamp=EARLY_STAMP, values=PREDICTION)
    assert "37.5%" not in json.dumps(scene)


def test_only_the_parts_that_changed_are_sent(lesson):
    lesson.shown.clear()
    lesson.press(2, "draft", values={"answer": "1/"}, edited=["answer"])
    assert lesson.shown == [2]


def test_long_work_goes_in_slices_and_stops():
    page = Page(Plan("table", "cambio", [], "en", "cambio.ipynb"))
    assert "hint" in page.press(0, "hint")["working"]
    assert page.session.is_working
    page.session.stop()
    assert not page.session.is_working
    page.press(0, "odds")
    while not page.scenes[0]["odds"]:
        page.session.work()
    assert not page.scenes[0]["hint"]


def test_bots_move_on_a_tick_unless_the_page_has_paused_them():
    page = Page(Plan("table", "five_alive", [], "en", "five_alive.ipynb"))
    form = page.scenes[0]["setup"] | {"first": 1}
    version = page.press(0, "setup", form=form, version=0)["version"]
    page.now += page.scenes[0]["wake_in"] / 1000
    assert page.press(0, "tick", is_paused=True)["version"] == version
    assert page.press(0, "tick")["version"] > version


@pytest.mark.parametrize(
    ("plan", "widget"),
    [
        (Plan("table", "cambio", [], "he", "tables/he/a.ipynb"), CambioTable),
        (Plan("calculator", "five_alive", [], "he", "tables/he/a.ipynb"), FiveAliveCalculator),
    ],
)
def test_a_page_saves_where_its_notebook_does(plan, widget, tmp_path, monkeypatch):
    page = Page(plan)
    page.press(0, "play", action="draw")
    page.session._views[0].activity.keep()
    monkeypatch.setenv("JPY_SESSION_NAME", plan.notebook)
    twin = widget(language="he")
    twin._receive(twin, {"type": "play", "action": "draw"}, [])
    twin._activity.keep()
    saves = [path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.json")]
    assert saves == list(page.files) != []


@pytest.mark.parametrize(
    ("fault", "words"), [(ConnectionError("No network."), "No network."), (KeyError(7), "KeyError")]
)
def test_a_fault_shows_in_the_box_and_the_page_goes_on(fault, words, monkeypatch):
    def fail(*_):
        raise fault

    page = Page(Plan("table", "cambio", [], "en", "cambio.ipynb"))
    monkeypatch.setattr(page.session._views[0].activity, "on_hint", fail)
    assert words in page.press(0, "hint")["error"]
    assert page.press(0, "play", action="draw")["error"] is None
