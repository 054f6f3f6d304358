"""Build a report from handed-in files, which may arrive a few at a time."""

from contextlib import suppress
from itertools import chain

from cardmath.activity import forms
from cardmath.activity.base import Activity
from cardmath.activity.form_scenes import FieldSettings, FormScene
from cardmath.activity.forms import Block, Blocks
from cardmath.activity.messages import Press, Scene, Viewer
from cardmath.activity.results.memory import TEACHER, Memory
from cardmath.activity.results.own_lessons import OwnLessons
from cardmath.activity.stores import Store
from cardmath.classroom.results.handed_in import MOST_FILES, collect, lessons_among
from cardmath.classroom.results.reports import Report
from cardmath.classroom.student_work import StudentWork, read_work
from cardmath.classroom.table_export import as_file
from cardmath.errors import CardmathError, SaveFileError
from cardmath.language import direction, say, speaking

MOST_UPLOADED = 5_000_000  # in one message from the page


class ReportActivity(Activity):
    """Each upload adds to the class. A computer may be shared, so work is stored only if asked."""

    def __init__(self, store: Store, language: str | None = None) -> None:
        super().__init__(language)
        self._memory = Memory(store, f"{TEACHER}/report.json")
        self._lessons = OwnLessons(store)
        self._empty()
        kept = self._memory.read_fields()
        with speaking(self.language), suppress(CardmathError):
            works = {text: read_work(text.encode()) for text in kept.texts("works")}
            notes = kept.record("notes")
            self._build(works, {name: notes.texts(name) for name in notes.data})
            self._is_stored = True

    def _empty(self) -> None:
        self._works: dict[
            str, StudentWork
        ] = {}  # by their text, so that a file chosen twice counts once
        self._notes: dict[str, list[str]] = {}  # by file, so that a corrected one clears its own
        self._report: Report | None = None
        self._file: Block | None = None
        self._is_asking = self._is_stored = False

    def _build(self, works: dict[str, StudentWork], notes: dict[str, list[str]]) -> None:
        if len(works) > MOST_FILES:
            raise SaveFileError(say("report.too_many", most=f"{MOST_FILES:,}"))
        lessons = self._lessons.named({work.lesson for work in works.values()})
        self._report = Report(list(works.values()), chain(*notes.values()), lessons)
        self._works, self._notes, self._file, self._is_asking = works, notes, None, False

    def save(self) -> None:
        kept: Scene = {"works": list(self._works), "notes": self._notes}
        self._memory.write_fields(kept if self._is_stored else {})

    def draw(self, viewer: Viewer) -> FormScene:
        label = say("kit.add" if self._report else "kit.choose")
        limits: FieldSettings = {"press": "upload", "most": MOST_UPLOADED, "most_files": MOST_FILES}
        upload = forms.field("files", "work", label, **limits)
        blocks: Blocks = [forms.row(upload)]
        if self._report and self._is_asking:
            answers = (forms.button(say(f"kit.{press}"), press) for press in ("remove", "keep"))
            blocks = [forms.text(say("kit.sure"), "question"), forms.row(*answers)]
        elif self._report:
            saves = (forms.button(say(f"kit.{s}"), "save", suffix=s) for s in ("xlsx", "csv"))
            blocks = [
                forms.row(upload, forms.button(say("kit.new"), "new")),
                *self._where_it_is(),
                forms.markup(self._report._repr_html_(), "report"),
                forms.row(*saves, self._file),
            ]
        return forms.form(say("kit.report"), blocks)

    def _where_it_is(self) -> Blocks:
        where, change = ("stored", "unstore") if self._is_stored else ("unstored", "store")
        words = f"{say('kit.files', count=len(self._works))} {say(f'kit.{where}')}"
        button = forms.button(say(f"kit.{change}"), change)
        return [forms.text(words), forms.row(button, look="minor")]

    def on_store(self, press: Press) -> None:
        self._is_stored = bool(self._works)

    def on_unstore(self, press: Press) -> None:
        self._is_stored = False

    def on_upload(self, press: Press) -> None:
        uploads = forms.uploads(press, MOST_UPLOADED)
        if len(uploads) > MOST_FILES:
            raise SaveFileError(say("report.too_many", most=f"{MOST_FILES:,}"))
        works, notes = dict(self._works), dict(self._notes)
        lessons, others = lessons_among(uploads)
        for lesson in lessons:
            self._lessons.add(lesson)
        again = dict(uploads)  # what was said of these files, or of those in these zips, is old
        notes = {name: lines for name, lines in notes.items() if name.split("/")[0] not in again}
        for name, content in others:
            found, notes[name] = collect([(name, content)])
            works |= {work.to_json(): work for work in found}
        self._build(works, {name: lines for name, lines in notes.items() if lines})

    def on_save(self, press: Press) -> None:
        if self._report is None:
            raise SaveFileError(say("report.nothing"))
        suffix = "." + press.text("suffix")
        content = as_file(self._report.sheets, suffix, direction() == "rtl")
        self._file = forms.download(f"report{suffix}", f"report{suffix}", content, self.version)

    def on_new(self, press: Press) -> None:
        self._is_asking, self._file = True, None

    def on_keep(self, press: Press) -> None:
        self._is_asking = False

    def on_remove(self, press: Press) -> None:
        if self._is_asking:
            self._empty()
