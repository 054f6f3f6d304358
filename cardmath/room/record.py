"""Who is in a group and what has been set for it: all that is stored, but for work and games."""

import secrets
from dataclasses import dataclass, field
from typing import Any

from cardmath.classroom.student_work import checked_name
from cardmath.errors import SettingError
from cardmath.language import say
from cardmath.room import limits
from cardmath.room.real_games import Counts
from cardmath.room.tables import Seating
from cardmath.room.tournament import Entry

RECORD = "group.json"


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
    removed: list[str] = field(default_factory=list)  # devices
    is_locked: bool = False
    is_ended: bool = False
    tables: list[Seating] = field(default_factory=list)

    is_paused: bool = False
    last_open: int | None = None
    call: int = 0
    called_to: int = 0
    hides_names: bool = False
    showing: str = "invite"
    revealed: int = 0
    trail: list[list[int]] = field(default_factory=list)  # the class's successes and trials so far
    cleared: Counts = field(default_factory=dict)  # in the games at former tables
    quoted: list[list[str]] = field(default_factory=list)  # a student, an exercise and a reason
    tournament_game: str = ""
    tournament: list[Entry] = field(default_factory=list)

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> "Record":
        record = cls(**content)
        record.members = [Member(**each) for each in content["members"]]
        record.tables = [Seating(**each) for each in content["tables"]]
        record.tournament = [Entry(**each) for each in content["tournament"]]
        return record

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
        if device in self.removed:
            raise SettingError(say("room.removed"))
        if (namesake := self._called(name)) and not namesake.device:
            namesake.device = device
            return
        if self.is_locked:
            raise SettingError(say("room.locked"))
        if namesake:
            raise SettingError(say("room.name_taken", name=name))
        if len(self.members) >= most:
            raise SettingError(say("room.full", most=most))
        self.joined += 1
        self.members.append(Member(secrets.token_hex(6), self.joined, name, device))

    def rename(self, member: Member, typed: str) -> None:
        name = _tidy(typed)
        if self._called(name) not in (None, member):
            raise SettingError(say("room.name_in_use", name=name))
        member.name = name

    def shown_name(self, student: str) -> str:
        """What the teacher's screens call a student."""
        member = next((member for member in self.members if member.id == student), None)
        if member is None:
            return say("room.gone")
        return say("room.alias", number=member.number) if self.hides_names else member.name

    def _called(self, name: str) -> Member | None:
        return next((m for m in self.members if m.name.casefold() == name.casefold()), None)


def _tidy(typed: str) -> str:
    name = " ".join(checked_name(typed).split())
    if len(name) > limits.LONGEST_NAME:
        raise SettingError(say("room.long_name", most=limits.LONGEST_NAME))
    return name
