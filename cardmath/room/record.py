"""Who is in a group and what has been set for it: all that is stored, but for work and games."""

import math
import secrets
from dataclasses import dataclass, field

from cardmath.activity.messages import bad_field
from cardmath.classroom.course import TOPICS
from cardmath.classroom.names import checked_name, name_key
from cardmath.errors import SettingError
from cardmath.games import GAMES
from cardmath.language import LANGUAGES, say
from cardmath.room import entries, limits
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


@dataclass
class Record:
    """With no `lesson`, the group is a table of friends."""

    code: str
    key: str  # in the link, it lets a student in with no wait
    language: str
    opened: str
    title: str = ""
    lesson: int | str | None = None  # one of the ten, or the name of a teacher's file
    members: list[Member] = field(default_factory=list)
    joined: int = 0
    removed: list[str] = field(default_factory=list)  # devices, until someone joins on them
    is_locked: bool = False
    is_ended: bool = False
    tables: list[Seating] = field(default_factory=list)

    is_paused: bool = False
    last_open: int | None = None
    held_back: list[str] = field(default_factory=list)  # steps that give the exact value
    call: int = 0
    called_to: int = 0
    hides_names: bool = False
    showing: str = "invite"
    revealed: int = 0
    trail: list[tuple[float, int]] = field(default_factory=list)  # successes and trials so far
    mean_trail: list[tuple[float, int]] = field(default_factory=list)  # a mean's total and trials
    is_quiz_over: bool = False
    cleared: Counts = field(default_factory=dict)  # in the games at former tables
    quoted: list[tuple[str, str, str]] = field(default_factory=list)  # student, exercise, reason
    tournaments: list[Tournament] = field(default_factory=list)

    def __post_init__(self) -> None:
        """A stored record that fails this is damaged."""
        if not (
            self.language in LANGUAGES
            and not (isinstance(self.lesson, int) and not 1 <= self.lesson <= len(TOPICS))
            and min(self.last_open or 0, self.called_to) >= 0
            and all(0 <= successes <= trials for successes, trials in self.trail)
            and all(math.isfinite(total) and trials > 0 for total, trials in self.mean_trail)
            and could_be_counted(self.cleared)
            and all(each.game in GAMES and each.people for each in self.tables)
            and all(max(2, len(t.people)) <= t.seats <= limits.MOST_SEATS for t in self.tables)
        ):
            raise bad_field(RECORD)

    def at_device(self, device: str) -> Member | None:
        return next((member for member in self.members if member.device == device), None)

    def member(self, student: str) -> Member:
        for member in self.members:
            if member.id == student:
                return member
        raise SettingError(say("room.no_such_student"))

    def add(self, device: str, typed: str, most: int) -> None:
        """A student whom the teacher has let move takes up their own work on the new device."""
        name = _tidy(typed)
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
        name = _tidy(typed)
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


def _tidy(typed: str) -> str:
    name = " ".join(checked_name(typed).split())
    if len(name) > limits.LONGEST_NAME:
        raise SettingError(say("room.long_name", most=limits.LONGEST_NAME))
    return name
