"""What every part of a lesson does: keep its notes in the bookmark, and draw itself safely."""

from collections.abc import Callable, Generator, Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import ClassVar, NamedTuple, TypeAlias

from cardmath.activity import forms
from cardmath.activity.form_scenes import Field, FieldKind, FieldSettings, FormScene
from cardmath.activity.forms import NO_CHOICE, Block, Blocks
from cardmath.activity.lesson.progress import Progress
from cardmath.activity.lesson.scenes import PartScene
from cardmath.activity.messages import Press
from cardmath.classroom.course.experiment import Slider
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.lesson_file.prose import as_html
from cardmath.classroom.results.shares import cap_for
from cardmath.errors import CardmathError
from cardmath.language import say
from cardmath.present.own_text import as_written, direction_of

# Long work yields the share that is done, and returns what to tell the student at its end.
# A slice that changes anything must yield a new share, or be the last.
JobWithReply: TypeAlias = Generator[float, None, str]
LONGEST_ANSWER, MOST_CHOICES = 1_000, 100
_as_html = lru_cache(maxsize=256)(as_html)  # a page is drawn again on every press


class Gap(NamedTuple):
    """Something that the work still lacks. `press` would add it, with the typed `values`."""

    words: str
    is_typed: bool = False
    press: str = ""
    values: Mapping[str, str | int] = MappingProxyType({})


class Part:
    """A press "x" goes to `on_x`, which may return a `Job`."""

    name: str
    heading: str  # its key in the catalogue
    # The fields that are kept as they are typed, each with its longest text, or 0 for a choice.
    DRAFTS: ClassVar[Mapping[str, int]] = {}

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self._missing = ""  # why something could not be downloaded

    def title(self) -> str:
        return say(self.heading)

    @property
    def box(self) -> str:
        """The name of the box that shows it. All the parts of one question are in one box."""
        return self.name

    def takes(self, _kind: str) -> bool:
        """Whether a press of this kind may reach it now."""
        return True

    def stamp(self) -> str:
        """A press counts only if this is what it was when the press was made."""
        return self.progress.work.mark

    def is_locked(self) -> bool:
        return False

    def blocks(self) -> Blocks:
        raise NotImplementedError

    def prose(self) -> Blocks:
        return []

    def opening(self, topic: Topic, part: str) -> Blocks:
        """The lesson file's prose for that part."""
        text, way = topic.opening(part), direction_of(topic.language)
        return [forms.markup(_as_html(text), "prose", way)]

    def gaps(self) -> list[Gap]:
        """What Hand in must ask about."""
        return []

    def draw(self, with_prose: bool = True) -> PartScene:
        return self.form(with_prose)

    def form(self, with_prose: bool = True) -> FormScene:
        try:
            blocks: Blocks = [forms.text(say("lesson.locked"), "fine")]
            if not self.is_locked():
                blocks = [*(self.prose() if with_prose else []), *self.blocks()]
        except ConnectionError as error:
            blocks = _waiting(str(error))
        except Exception as error:  # a teacher's own exercise must not take Hand in down with it
            is_refusal = isinstance(error, CardmathError)
            words = str(error) if is_refusal else say("play.error", cause=repr(error))
            blocks = [forms.reply(words, "wrong") | {"is_fault": True}]
        return forms.form(self.title(), blocks) | {"part": self.name, "stamp": self.stamp()}

    def when_downloaded(self, make: Callable[[], Blocks]) -> Blocks:
        """For blocks that need a package which a browser fetches late. Only they wait for it."""
        if not self._missing:
            try:
                return make()
            except ConnectionError as error:
                self._missing = str(error)
        return _waiting(self._missing)

    def on_retry(self, _press: Press) -> None:
        self._missing = ""

    def on_draft(self, _press: Press) -> None:
        """Every press brings its drafts along, and this one brings nothing else."""

    def keep_drafts(self, press: Press) -> bool:
        values = press.record("values")
        edited = [name for name in press.texts("edited") if name in self.DRAFTS]
        for name in edited:
            if not self.DRAFTS[name]:
                self.note(**{name: values.whole(name, NO_CHOICE, MOST_CHOICES)})
            else:
                self.note(**{name: values.text(name)[: self.DRAFTS[name]]})
        return bool(edited)

    def draft(
        self, kind: FieldKind, name: str, label: str, start: str = "", press: str = ""
    ) -> Field:
        """A field for text, which holds `start` until the student types in it."""
        value = self.noted_text(name, start)
        return forms.field(kind, name, label, value, press=press, is_draft=name in self._notes)

    def sliders(self, specs: Sequence[Slider]) -> dict[str, int]:
        return {s.name: min(s.high, max(s.low, self.noted(s.name, s.start))) for s in specs}

    def move_sliders(self, specs: Sequence[Slider], press: Press) -> None:
        values = press.record("values")
        self.note(
            **{s.name: values.whole(s.name, s.low, s.high) for s in specs if s.name in values}
        )

    def noted(self, name: str, default: int = 0) -> int:
        note = self._notes.get(name)
        return note if isinstance(note, int) else default

    def noted_text(self, name: str, default: str = "") -> str:
        note = self._notes.get(name)
        return note if isinstance(note, str) else default

    def note(self, **notes: str | int) -> None:
        self.progress.bookmark.notes.setdefault(self.name, {}).update(notes)

    def forget(self, *names: str) -> None:
        for name in names:
            self._notes.pop(name, None)

    @property
    def _notes(self) -> dict[str, str | int]:
        return self.progress.bookmark.notes.get(self.name, {})


class TopicPart(Part):
    """A part of one of the lessons. Nothing of it shows before the prediction is made."""

    def __init__(self, progress: Progress, topic: Topic) -> None:
        super().__init__(progress)
        self.topic = topic

    def is_locked(self) -> bool:
        return self.progress.must_predict

    def prose(self) -> Blocks:
        return self.opening(self.topic, self.name)

    def own(self, words: str) -> str:
        """For the lesson's words, whose direction may not be the page's."""
        return as_written(words, self.topic.language)

    def markup(self, html: str, name: str) -> Block | None:
        return forms.markup(html, name, direction_of(self.topic.language))


def capped_note(trials: int, topic: Topic) -> str:
    """The student's own tally and row keep every trial, but the class's total does not."""
    cap = cap_for(topic.budget)
    key = "lesson.capped_mean" if topic.is_mean else "lesson.capped"
    return say(key, trials=f"{trials:,}", cap=f"{cap:,}") if trials > cap else ""


def slider(spec: Slider, label: str, value: int, names: Sequence[str] = ()) -> Block:
    ends: FieldSettings = {
        "names": list(names),
        "low": spec.low,
        "high": spec.high,
        "step": spec.step,
    }
    return forms.field("slider", spec.name, label, value, **ends)


def _waiting(cause: str) -> Blocks:
    return [forms.text(cause, "warning"), forms.row(forms.button(say("lesson.retry"), "retry"))]
