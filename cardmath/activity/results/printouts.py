"""Choose a lesson's plan, worksheets or key, and print it."""

from contextlib import suppress

from cardmath import classroom
from cardmath.activity import forms
from cardmath.activity.base import Activity, Job
from cardmath.activity.form_scenes import FieldSettings, FormScene, Page
from cardmath.activity.forms import Block, Blocks
from cardmath.activity.messages import Fields, Press, Viewer, bad_field
from cardmath.activity.results import readings
from cardmath.activity.results.memory import TEACHER, Memory
from cardmath.activity.results.own_lessons import OwnLessons
from cardmath.activity.results.uploaded_lesson import UploadedLesson, uploaded_lesson
from cardmath.activity.stores import Store
from cardmath.arguments import whole
from cardmath.classroom import decoding
from cardmath.classroom.course import MOST_BYTES, topic_from
from cardmath.classroom.lesson_file.pictures import MOST_PICTURES
from cardmath.classroom.printouts.worksheets import MOST_SEED, MOST_VERSIONS
from cardmath.errors import CardmathError
from cardmath.language import language, say

KINDS = ("plan", "worksheet", "key")
RANGES = {"versions": (1, MOST_VERSIONS), "seed": (0, MOST_SEED)}
LABELS = {"lesson": "report.lesson", "versions": "kit.versions", "seed": "kit.seed"}


class PrintoutsActivity(Activity):
    """The page on show always matches the fields: when one changes, the page is made again."""

    def __init__(self, store: Store, language: str | None = None) -> None:
        super().__init__(language)
        self._memory = Memory(store, f"{TEACHER}/printouts.json")
        self._lessons = OwnLessons(store)
        self._chosen = {"lesson": 0, "versions": 2, "seed": 1}
        self._kind = ""
        self._uploaded = UploadedLesson(b"", "", {})
        self._readings: dict[str, str] = {}  # of a lesson file, until one is chosen
        self._page: Block | None = None
        with suppress(CardmathError):
            self._choose(self._memory.read_fields())

    def save(self) -> None:
        self._memory.write_fields(self._chosen)

    def draw(self, viewer: Viewer) -> FormScene:
        limits: FieldSettings = {
            "press": "upload",
            "most": MOST_BYTES,
            "most_files": MOST_PICTURES + 1,
        }
        blocks: Blocks = [
            forms.row(
                self._lessons.field(self._chosen["lesson"], press="draft"),
                *map(self._number_field, ("versions", "seed")),
                forms.field("files", "file", say("kit.own_lesson"), **limits),
            ),
            forms.text(self._lessons.doubts(self._chosen["lesson"]), "warning"),
            *readings.question(self._readings),
            forms.row(*(forms.button(say(f"kit.{kind}"), "make", kind=kind) for kind in KINDS)),
            self._page or forms.text(say("kit.making") if self.is_working else ""),
        ]
        return forms.form(say("kit.printouts"), blocks) | {"stamp": "printouts"}

    def _number_field(self, name: str) -> Block:
        more: FieldSettings = {"low": RANGES[name][0], "high": RANGES[name][1], "is_draft": True}
        return forms.field("number", name, say(LABELS[name]), self._chosen[name], **more)

    def on_make(self, press: Press) -> None:
        if press.text("kind") not in KINDS:
            raise bad_field("kind")
        self._choose(press.record("values"))
        self._kind = press.text("kind")
        self._page = self._made()

    def on_upload(self, press: Press) -> None:
        """A lesson file of the teacher's own. A refusal lists its faults."""
        offered, self._readings = self._readings, {}
        if "reading" in press:
            if press.text("reading") in offered:
                self._add(offered[press.text("reading")], press)
            return
        self._uploaded = uploaded_lesson(press)
        content = self._uploaded.content
        texts = decoding.readings(content) if len(content) <= MOST_BYTES else {}
        if len(texts) > 1:
            self._readings = decoding.by_example(texts)
        else:
            self._add(content, press)

    def _add(self, content: str | bytes, press: Press) -> None:
        topic = topic_from(content, self._uploaded.name, self._uploaded.pictures)
        self._chosen["lesson"], self._page = self._lessons.add(topic), None
        self.tell(press.viewer, say("kit.lesson_added", title=topic.title))

    def on_draft(self, press: Press) -> None:
        values = press.record("values")
        is_same = all(values.data.get(name, now) == now for name, now in self._chosen.items())
        if is_same and self._page:
            return
        self._page = None  # first, so that a number out of range leaves nothing stale to print
        self.stop(press.viewer)
        if "" not in map(values.data.get, self._chosen):  # a field is empty while it is retyped
            self._choose(values)
            if self._kind:
                self.start(press.viewer, "page", self._make_again())

    def _make_again(self) -> Job:
        self._page = self._made()
        self.changed()
        yield 1.0

    def _choose(self, values: Fields) -> None:
        ranges = RANGES | {"lesson": (0, self._lessons.last_place)}
        self._chosen = {
            name: whole(say(LABELS[name]), values.data.get(name, now), *ranges[name])
            for name, now in self._chosen.items()
        }

    def _made(self) -> Block:
        lesson = self._lessons.topic(self._chosen["lesson"])
        if self._kind == "plan":
            page = classroom.plan(lesson)
        else:
            made = classroom.worksheet(lesson, self._chosen["versions"], self._chosen["seed"])
            page = made.key if self._kind == "key" else made.sheets
        name = f"{lesson.name}-{self._kind}-{lesson.language or language()}.html"
        label, save = say("kit.print"), say("kit.save")
        return Page(
            kind="page", name=name, html=page.html, label=label, save=save, title=page.title
        )
