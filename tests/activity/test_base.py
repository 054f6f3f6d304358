"""What every activity promises, shown on a counter."""

import pytest

import cardmath as cm
from cardmath.activity.base import Activity
from cardmath.activity.stores import FileStore, MemoryStore
from cardmath_widgets.adapter import ActivityWidget


class Counter(Activity):
    NEEDS_CURRENT_SCENE = frozenset({"double"})

    def __init__(self, store=None):
        super().__init__()
        self.store, self.count, self.due = store or MemoryStore(), 0, None

    def draw(self, viewer):
        return {"count": self.count}

    def save(self):
        self.store.write("kept/count", str(self.count).encode())

    def wake_at(self):
        return self.due

    def when_due(self, now):
        self.count, self.due = self.count + 100, None

    def on_add(self, press):
        self.count += press.whole("step", 1, 9, default=1)

    def on_double(self, press):
        self.count *= 2

    def on_later(self, press):
        self.due = press.now + 2

    def on_crash(self, press):
        raise KeyError("mine")

    def on_slowly(self, press):
        self.start(press.viewer, "counting", self._counting())

    def _counting(self):
        for done in range(4):
            self.count += 1
            yield (done + 1) / 4


def test_a_message_sent_twice_counts_once_and_quick_presses_all_count():
    counter = Counter()
    for name in "aabca":
        counter.receive("ann", {"type": "add", "id": name, "version": 1}, 0)
    counter.receive("bob", {"type": "add", "id": "a"}, 0)
    assert counter.count == 4
    assert counter.store.read("kept/count", 9) == b"4"


def test_a_press_on_an_old_scene_is_told_that_it_did_not_count():
    counter = Counter()
    counter.handle("ann", {"type": "add"}, 0)
    counter.handle("ann", {"type": "double", "version": 1}, 0)
    assert counter.count == 1
    assert "did not count" in counter.scene("ann")["notice"]


@pytest.mark.parametrize("message", [{}, {"type": "nothing"}, {"type": "add", "step": "x"}])
def test_a_refusal_shows_to_its_sender_alone_in_their_language(message):
    counter = Counter()
    counter.join("dana", "he")
    counter.handle("dana", message, 0)
    assert "ש" in counter.scene("dana")["error"]
    assert (counter.scene("bob")["error"], counter.version) == (None, 1)


def test_waking_early_or_twice_does_nothing():
    counter = Counter()
    counter.handle("ann", {"type": "later"}, 10)
    counts = []
    for now in (11, 12, 13):
        counter.wake(now)
        counts.append(counter.count)
    assert counts == [0, 100, 100]


def test_long_work_shows_its_progress_and_can_be_stopped():
    counter = Counter()
    counter.handle("ann", {"type": "slowly"}, 0)
    counter.work()
    assert counter.scene("ann")["working"] == {"counting": 0.25}
    counter.handle("ann", {"type": "stop"}, 0)
    counter.work()
    assert (counter.count, counter.is_working) == (1, False)


def test_a_failed_save_shows_and_the_press_still_counts(tmp_path):
    (tmp_path / "kept").write_text("a file where the folder should be")
    counter = Counter(FileStore(tmp_path))
    counter.handle("ann", {"type": "add"}, 0)
    assert counter.count == 1
    assert "could not be saved" in counter.scene("ann")["unsaved"]


@pytest.mark.parametrize("on_disk", [False, True])
def test_both_stores_behave_alike(on_disk, tmp_path):
    store = FileStore(tmp_path) if on_disk else MemoryStore()
    for key in ("a-1.json", "deep/a-3.json", "a-2.json", "b.json"):
        store.write(key, b"12345")
    assert store.find("a*.json") == ["a-2.json", "a-1.json"]
    store.delete("a-1.json")
    assert (store.read("a-1.json", 9), store.read("deep/a-3.json", 9)) == (None, b"12345")
    with pytest.raises(cm.SaveFileError):
        store.read("b.json", 4)


def test_widgets_of_one_activity_follow_each_other_and_show_any_error():
    counter = Counter()
    one, other = ActivityWidget(counter), ActivityWidget(counter)
    one._receive(one, {"type": "slowly"}, [])
    assert other._state["wake_in"] == 0
    while one._state["wake_in"] is not None:
        one._receive(one, {"type": "tick"}, [])
    assert other._state["count"] == 4
    one._receive(one, {"type": "crash"}, [])
    assert "mine" in one._state["error"]
