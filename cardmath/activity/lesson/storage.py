"""Where a lesson keeps its student's work, and that of earlier students at the same computer."""

from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from itertools import count

from cardmath.activity.folders import file_name, folder_of
from cardmath.activity.lesson import bookmark
from cardmath.activity.lesson.bookmark import Bookmark, read_bookmark
from cardmath.activity.stores import Store
from cardmath.classroom.names import is_fuller
from cardmath.classroom.student_work import MOST_BYTES, StudentWork, read_work
from cardmath.errors import CardmathError, SaveFileError
from cardmath.language import say

HANDED_IN = "handed-in"


class LessonFiles:
    """It remembers what it last read or wrote, and so notices what another tab has written."""

    def __init__(self, store: Store, lesson: str, source: str = "") -> None:
        # An entry named after a lesson file's contents is how its work is found under a new name.
        self._tag = source and f"file-{sha256(source.encode()).hexdigest()[:16]}.txt"
        self._lesson = lesson
        self._store, self._stem, self._folder = store, file_name(lesson), folder_of(lesson)
        self._known: dict[str, bytes] = {}
        self._in_the_way: set[str] = set()  # unread files that have not been copied yet
        self._named: set[str] = set()
        self.trouble: list[str] = []  # what could not be opened, for the student to read

    def changed_work(self) -> StudentWork | None:
        """The stored work, if it is new to us. A damaged file is copied before it is replaced."""
        try:
            data = self._changed("work.json", MOST_BYTES)
            return read_work(data) if data else None
        except SaveFileError as refusal:
            self._set_aside("work.json", say("work.unread", cause=refusal))
            return None

    def changed_bookmark(self, work: StudentWork) -> Bookmark | None:
        name = f"bookmark-{work.seed}.json"
        try:
            data = self._changed(name, bookmark.MOST_BYTES)
            return read_bookmark(data) if data else None
        except CardmathError as refusal:
            self._set_aside(name, say("work.unread_bookmark", cause=refusal))
            return None

    def bookmark(self, work: StudentWork) -> Bookmark | None:
        self._known.pop(f"bookmark-{work.seed}.json", None)
        return self.changed_bookmark(work)

    def shared_rows(self) -> str:
        """The class's rows, from before each student had a bookmark to keep their own in."""
        with suppress(SaveFileError):
            data = self._store.read(f"{self._folder}/rows.txt", bookmark.MOST_BYTES)
            return (data or b"").decode(errors="replace")
        return ""

    def keep(self, work: StudentWork, place: Bookmark) -> None:
        for name, text in (("work", work.to_json()), (f"bookmark-{work.seed}", place.to_json())):
            data = text.encode(errors="replace")
            if self._known.get(f"{name}.json") != data:
                self._make_room(f"{name}.json")
                self._store.write(f"{self._folder}/{name}.json", data)
                self._known[f"{name}.json"] = data
        if self._tag and self._tag not in self._known:
            self._store.write(f"{self._folder}/{self._tag}", self._lesson.encode())
            self._known[self._tag] = b""

    def under_other_names(self) -> list[StudentWork]:
        """The work that was done on this very file while it had another name."""
        tags = self._store.find(f".cardmath/*/{self._tag}") if self._tag else []
        folders = {key.rpartition("/")[0] for key in tags} - {self._folder}
        names = ("work.json", "student-*.json")
        keys = (key for f in sorted(folders) for n in names for key in self._store.find(f"{f}/{n}"))
        return [work for work in map(self._work_at, keys) if work]

    def take_over(self, work: StudentWork) -> StudentWork:
        """A copy of such work, and of its bookmark, under this name."""
        place = LessonFiles(self._store, work.lesson).bookmark(work)
        work = replace(work, lesson=self._lesson)
        self.keep(work, place or Bookmark())
        return work

    def put_away(self, work: StudentWork) -> None:
        self._store.write(f"{self._folder}/student-{work.seed}.json", work.to_json().encode())

    def changed_copy(self, work: StudentWork) -> StudentWork | None:
        """This work as it was put away, if that is new to us. `earlier` names a damaged one."""
        with suppress(SaveFileError):
            data = self._changed(f"student-{work.seed}.json", MOST_BYTES)
            return read_work(data) if data else None
        return None

    def copy_of(self, work: StudentWork) -> StudentWork | None:
        self._known.pop(f"student-{work.seed}.json", None)
        return self.changed_copy(work)

    def earlier(self) -> list[StudentWork]:
        """The work that has been put away, latest first."""
        works = []
        for key in self._store.find(f"{self._folder}/student-*.json"):
            try:
                works.append(read_work(self._store.read(key, MOST_BYTES) or b""))
            except SaveFileError as refusal:
                if key not in self._named:
                    self.trouble.append(say("work.unread_student", path=key, cause=refusal))
                self._named.add(key)
        return works

    def hand_in(self, work: StudentWork, former_name: str) -> None:
        """A namesake's file is left alone. The student's own under an earlier name or card goes."""
        stem = f"{HANDED_IN}/{self._stem}-{file_name(work.label)}"
        is_taken = self._store.find(f"{stem}.json") and not self._holds(f"{stem}.json", work)
        key = f"{stem}-{work.seed % 10**6:06}.json" if is_taken else f"{stem}.json"
        self._store.write(key, work.to_json().encode())
        for other in self._store.find(f"{HANDED_IN}/{self._stem}-*.json"):
            old = self._work_at(other)
            # The name counts too, since a class that was given one seed may share this folder.
            is_same = other != key and old and (old.lesson, old.seed) == (work.lesson, work.seed)
            if old and is_same and any(is_fuller(n, old.name) for n in (work.name, former_name)):
                self._store.delete(other)
        if not self._holds(key, work):  # two spellings of a name may be one file, as on macOS
            self._store.write(key, work.to_json().encode())

    def _holds(self, key: str, work: StudentWork) -> bool:
        stored = self._work_at(key)
        return stored is not None and stored.seed == work.seed

    def _work_at(self, key: str) -> StudentWork | None:
        with suppress(SaveFileError):
            data = self._store.read(key, MOST_BYTES)
            return read_work(data) if data else None
        return None

    def _changed(self, name: str, most: int) -> bytes | None:
        data = self._store.read(f"{self._folder}/{name}", most)
        is_new = data != self._known.get(name)
        self._known[name] = data or b""
        if is_new:
            self._in_the_way.discard(name)
        return data if is_new else None

    def _set_aside(self, name: str, trouble: str) -> None:
        if name in self._in_the_way:
            return
        self._in_the_way.add(name)
        with suppress(SaveFileError):
            if aside := self._make_room(name):
                trouble += " " + say("work.set_aside", path=aside)
        self.trouble.append(trouble)

    def _make_room(self, name: str) -> str:
        """Move an unread file to a name of its own. Until that works, it is not written over."""
        if name not in self._in_the_way:
            return ""
        current, stem = f"{self._folder}/{name}", "" if name == "work.json" else "-bookmark"
        keys = (f"{self._folder}/unread{stem}{f'-{n}' if n > 1 else ''}.json" for n in count(1))
        try:
            data = self._store.read(current, 100 * MOST_BYTES)
        except SaveFileError as refusal:
            if str(refusal) != say("file.empty"):
                raise SaveFileError(say("work.in_the_way", path=current)) from None
            data = None
        aside = next(key for key in keys if not self._store.find(key)) if data else ""
        if data:
            self._store.write(aside, data)
        self._store.delete(current)
        self._in_the_way.remove(name)
        self._known.pop(name, None)
        return aside
