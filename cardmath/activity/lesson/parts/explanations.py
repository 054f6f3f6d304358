"""Why the answer is what it is: a picture to move, and the worked steps."""

from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from cardmath.activity import forms
from cardmath.activity.forms import Block, Blocks
from cardmath.activity.lesson.parts.base import JobWithReply, TopicPart, slider
from cardmath.activity.lesson.progress import PICTURE, Progress
from cardmath.activity.messages import Press
from cardmath.classroom.course.experiment import Picture
from cardmath.classroom.course.topic import Topic
from cardmath.language import language, say, speaking

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Steps

# A lesson's steps are the same for every student. They are kept by its topic and the language.
_SHEETS: WeakKeyDictionary[Topic, dict[str, Blocks]] = WeakKeyDictionary()


class MovingPicture(TopicPart):
    name, heading = "picture", "lesson.picture"

    def __init__(self, progress: Progress, topic: Topic) -> None:
        super().__init__(progress, topic)
        self._picture = lru_cache(maxsize=1)(self._drawn)

    def blocks(self) -> Blocks:
        specs, label = self.topic.experiment.sliders, self.topic.experiment.say
        values = self.sliders(specs)
        with speaking(self.topic.language):
            labels = {s.name: label(f"slider.{s.name}") for s in specs}
        sliders = (slider(s, self.own(labels[s.name]), values[s.name]) for s in specs)

        def picture() -> Blocks:
            drawn = self._picture(language(), self.progress.seed_for(PICTURE), **values)
            caption = forms.text(self.own(drawn.caption), "caption")
            return [self.markup(drawn.markup, "picture"), caption]

        return [forms.row(*sliders), *self.when_downloaded(picture)]

    def on_move(self, press: Press) -> None:
        self.move_sliders(self.topic.experiment.sliders, press)

    def _drawn(self, _language: str, seed: int, **values: int) -> Picture:
        with speaking(self.topic.language):
            return self.topic.experiment.picture(seed, values)


class Derivation(TopicPart):
    """One step at a time, so that a class can guess each before it shows."""

    name, heading = "derive", "lesson.derivation"

    def blocks(self) -> Blocks:
        if self.noted("shown") > 0:
            return self.when_downloaded(self._so_far)
        first = forms.button(say("lesson.first_step"), "step", is_main=True)
        return [forms.text(self.topic.text("ask"), "question"), forms.row(first)]

    def on_step(self, _press: Press) -> JobWithReply | None:
        if language() not in _SHEETS.get(self.topic, {}):
            return self._first_time()
        self._show_one_more()
        return None

    def _first_time(self) -> JobWithReply:
        """Jobs take turns, so a class that asks all at once works the steps out only once."""
        with suppress(Exception):  # drawing the part meets it again, and says what it is
            _sheets_of(self.topic)
        self._show_one_more()
        yield 1.0
        return ""

    def _show_one_more(self) -> None:
        self.note(shown=max(self.noted("shown"), 0) + 1)

    def _so_far(self) -> Blocks:
        sheets = _sheets_of(self.topic)
        shown = min(self.noted("shown"), len(sheets) - 1)
        more = forms.button(say("lesson.next_step"), "step", is_main=True)
        return [sheets[shown], forms.row(more if shown < len(sheets) - 1 else None)]


def steps_block(steps: "Steps") -> Block | None:
    from cardmath.present.worked.steps import on_a_sheet  # which loads sympy

    return forms.markup(on_a_sheet(steps), "steps")


def _sheets_of(topic: Topic) -> Blocks:
    """The lesson's steps with none of them shown, with one, and so on."""
    known = _SHEETS.setdefault(topic, {})
    if (asked_in := language()) not in known:
        steps = topic.explain()
        with speaking(topic.language):
            starts = (type(steps)(steps.title, steps[:count]) for count in range(len(steps) + 1))
            known[asked_in] = list(map(steps_block, starts))
    return known[asked_in]
