"""Who is in a group and what has been set for it: all that is stored, but for work and games."""

import math
import secrets
from dataclasses import dataclass, field

from cardmath.activity.messages import bad_field
from cardmath.classroom.course import TOPICS, topic_of
from cardmath.classroom.names import checked_name, name_key
from cardmath.errors import SettingError
from cardmath.games import GAMES
from cardmath.language import LANGUAGES, say
from cardmath.room import entries, limits
from cardmath.room.board_scenes import View
from cardmath.room.real_games import Counts, could_be_counted
from cardmath.room.store import Shelf
from cardmath.room.tables import Seating
from cardmath.room.tournament import Tournament

RECORD, LESSON = "group.json", "lesson.md"


@dataclass
class Member:
    """`device` is a hash of the secret that their browser keeps. It is empty while they move."""

    id: str
    number: int
    name: str
    device: str
    has_hand_up: bool = False
    seen: str | None = None  # the day when they last said who they are. None is the class's first.


@dataclass
class Spotlight:
    """What the teacher has picked on the board."""

    seed: int = 0  # of the problem. Until somebody has answered, its numbers are nobody's.
    view: View = "answers"
    is_revealed: bool = False
    mistake: tuple[str, str] = ("", "")  # with its exercise before it
    student: str = ""  # whose example of that mistake is shown


@dataclass(kw_only=True)
class GivenLesson:
    """A lesson as one class has it. With no `lesson`, the group is a table of friends."""

    serial: int = 1  # counts the lessons that the class has been given
    title: str = ""
    lesson: int | str | None = None  # one of the ten, or the name of a teacher's file
    day: str = ""

    last_open: int | None = None
    held_back: list[str] = field(default_factory=list)  # the exact value's steps, and a quiz's
    call: int = 0
    called_to: int = 0
    showing: str = "invite"
    spotlight: Spotlight = field(default_factory=Spotlight)
    revealed: int = 0
    trail: list[tuple[float, int]] = field(default_factory=list)  # successes and trials so far
    mean_trail: list[tuple[float, int]] = field(default_factory=list)  # a mean's total and trials
    is_quiz_over: bool = False
    cleared: Counts = field(default_factory=dict)  # in the games at former tables
    quoted: list[tuple[str, str, str]] = field(default_factory=list)  # student, exercise, reason
    tournaments: list[Tournament] = field(default_factory=list)
    scores: dict[str, str] = field(default_factory=dict)  # by student, when the class left it

    def __post_init__(self) -> None:
        """A stored record that fails this is damaged."""
        if not (
            not (isinstance(self.lesson, int) and not 1 <= self.lesson <= len(TOPICS))
            and min(self.last_open or 0, self.called_to, self.spotlight.seed) >= 0
            and all(0 <= successes <= trials for successes, trials in self.trail)
            and all(math.isfinite(total) and trials > 0 for total, trials in self.mean_trail)
            and could_be_counted(self.cleared)
        ):
            raise bad_field(RECORD)

    def shown_title(self) -> str:
        """A lesson of the course is named in the viewer's language."""
        return topic_of(self.lesson).title if isinstance(self.lesson, int) else self.title

    def forget(self, student: str) -> None:
        self.quoted = [each for each in self.quoted if each[0] != student]
        self.scores.pop(student, None)
        if self.spotlight.student == student:
            self.spotlight.student = ""
        for held in self.tournaments:
            held.entries = [entry for entry in held.entries if entry.student != student]


@dataclass
class Record(GivenLesson):
    """A group, with the lesson that it is on. Its `others` wait as they were left."""

    code: str
    key: str  # in the link, it lets a student in with no wait
    language: str
    opened: str
    name: str = ""
    members: list[Member] = field(default_factory=list)
    joined: int = 0
    removed: list[str] = field(default_factory=list)  # devices, until someone joins on them
    is_locked: bool = False
    is_ended: bool = False
    is_paused: bool = False
    hides_names: bool = False
    tables: list[Seating] = field(default_factory=list)
    others: list[GivenLesson] = field(default_factory=list)
    last_serial: int = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        serials = [each.serial for each in self.lessons()]
        if not (
            self.language in LANGUAGES
            and len(set(serials)) == len(serials)
            and 1 <= serials[0] <= serials[-1] <= self.last_serial
            and all(each.lesson is not None for each in self.others)
            and all(each.game in GAMES and each.people for each in self.tables)
            and all(max(2, len(t.people)) <= t.seats <= limits.MOST_SEATS for t in self.tables)
        ):
            raise bad_field(RECORD)

    def lessons(self) -> list[GivenLesson]:
        """In the order in which they were given."""
        return sorted([self, *self.others], key=lambda each: each.serial)

    def turn_to(self, lesson: GivenLesson) -> None:
        """Make a new lesson, or one of the `others`, the one that the class is on."""
        left = GivenLesson(**{name: getattr(self, name) for name in vars(lesson)})
        vars(self).update(vars(lesson))
        self.others = [each for each in (*self.others, left) if each.serial != self.serial]
        self.last_serial = max(self.last_serial, self.serial)

    def lesson_shelf(self, lesson: GivenLesson | None = None) -> str:
        """The first lesson is where it was when a class had only one."""
        serial = (lesson or self).serial
        return self.code if serial == 1 else f"{self.code}/lessons/{serial}"

    def desk_shelf(self, student: str, lesson: GivenLesson | None = None) -> str:
        return f"{self.lesson_shelf(lesson)}/students/{student}"

    def at_device(self, device: str) -> Member | None:
        return next((member for member in self.members if member.device == device), None)

    def member(self, student: str) -> Member:
        for member in self.members:
            if member.id == student:
                return member
        raise SettingError(say("room.no_such_student"))

    def add(self, device: str, typed: str, most: int) -> None:
        """A student whom the teacher has let move takes up their own work on the new device."""
        name = short_name(typed)
        if (namesake := self.called(name)) and not namesake.device:
            namesake.device = device
        elif self.is_locked:
            raise SettingError(say("room.locked"))
        elif namesake:
            raise SettingError(say("room.name_taken", name=name))
        elif len(self.members) >= most:
            raise SettingError(say("room.full", most=most))
        else:
            self.joined += 1
            self.members.append(Member(secrets.token_hex(6), self.joined, name, device))
        self.removed = [each for each in self.removed if each != device]

    def rename(self, member: Member, typed: str) -> None:
        name = short_name(typed)
        if self.called(name) not in (None, member):
            raise SettingError(say("room.name_in_use", name=name))
        member.name = name

    def shown_name(self, student: str) -> str:
        """What the teacher's screens call a student."""
        member = next((member for member in self.members if member.id == student), None)
        if member is None:
            return say("room.gone")
        return say("room.alias", number=member.number) if self.hides_names else member.name

    def called(self, name: str) -> Member | None:
        key = name_key(name)
        return next((member for member in self.members if name_key(member.name) == key), None)


def read_record(shelf: Shelf) -> Record | None:
    """None if it is missing or damaged."""
    record = entries.read(shelf, RECORD, Record, _from_format_1)
    if record and record.code != shelf.name:
        shelf.set_aside(RECORD)
        return None
    return record


def _from_format_1(content: object) -> object:
    """Format 1 kept one tournament. It held no step back, so its classes go on as they were."""
    if isinstance(content, dict) and content.get("tournament"):
        only = {"game": content.get("tournament_game"), "entries": content["tournament"]}
        return content | {"tournaments": [only]}
    return content


def short_name(typed: str) -> str:
    name = " ".join(checked_name(typed).split())
    if len(name) > limits.LONGEST_NAME:
        raise SettingError(say("room.long_name", most=limits.LONGEST_NAME))
    return name
