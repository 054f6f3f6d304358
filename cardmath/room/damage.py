"""What a room does about a damaged entry: it names it, and it saves the class around it."""

import json
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress

from cardmath.classroom.course import BY_NAME
from cardmath.classroom.student_work import StudentWork, read_work
from cardmath.errors import CardmathError
from cardmath.language import say
from cardmath.room import entries
from cardmath.room.record import LESSON, RECORD, GivenLesson, Member, Record
from cardmath.room.store import Address, RoomStore, Shelf

WORK = ".cardmath/*/work.json"


def named(address: Address, record: Record | None) -> str:
    """A sentence for the teacher. With no `record`, the entry is one of the room's own."""
    (_, *inside), name = address[0].split("/"), address[1].rpartition("/")[2]
    inside = inside[2:] if inside[:1] == ["lessons"] else inside
    if record is None:
        whose = say("room.damage.room")
    elif inside[:1] == ["students"]:
        whose = say("room.damage.student", name=record.shown_name(inside[-1]))
    elif inside:
        whose = say("room.damage.table")
    else:
        whose = say("room.damage.group", code=record.code)
    words = say("room.damage.set_aside", whose=whose, entry=name)
    return f"{words} {say('room.damage.rebuilt')}" if name.startswith("group") else words


def mentioning(store: RoomStore, code: str, name: str) -> list[Address]:
    """The damaged entries of a class that hold someone's name."""
    written = [json.dumps(name, ensure_ascii=is_escaped).encode() for is_escaped in (True, False)]
    return [
        (shelf, key)
        for shelf, key in store.unread(code)
        if any(each in store.shelf(shelf).contents[key] for each in written)
    ]


def erase(store: RoomStore, addresses: Sequence[Address]) -> None:
    """Delete these, and every trace of all else that has been deleted."""
    for shelf, key in addresses:
        store.take(shelf, {key: None})
    store.scrub()


def rebuilt(shelf: Shelf, shelves: Sequence[str], language: str, opened: str) -> Record:
    """A class whose record is lost, from its students' work. They join again under their names.

    It starts as ended, so that nobody can take a name before the teacher is ready.
    """
    store, code = shelf.store, shelf.name
    record = Record(code, secrets.token_urlsafe(9), language, opened, is_ended=True)
    desks = (re.fullmatch(rf"({code}(?:/lessons/(\d+))?)/students/(\w+)", n) for n in shelves)
    names: dict[str, str] = {}
    for desk in sorted(filter(None, desks), key=lambda desk: int(desk[2] or 1)):
        if work := work_on(store.shelf(desk[0])):
            names[desk[3]], given = work.name, GivenLesson(serial=int(desk[2] or 1))
            is_own = LESSON in store.shelf(desk[1]).contents or work.lesson not in BY_NAME
            given.lesson = f"{work.lesson}.md" if is_own else BY_NAME[work.lesson].number
            given.title = work.lesson if is_own else BY_NAME[work.lesson].title
            record.turn_to(given)
    record.others = [each for each in record.others if each.lesson]
    # No later lesson may be put on a shelf that still holds something.
    used = (re.match(rf"{code}/lessons/(\d+)", name) for name in shelves)
    record.last_serial = max([1, *(int(each[1]) for each in used if each)])
    for record.joined, (student, name) in enumerate(names.items(), 1):
        record.members.append(Member(student, record.joined, name, device=""))
    record.title = record.title or say("room.friends")
    for table in (store.shelf(name) for name in shelves if name.startswith(f"{code}/tables/")):
        for key in list(table.contents):  # only the record knew who sat there
            table.set_aside(key)
        table.hand_over()
    entries.write(shelf, RECORD, record)
    return record


def work_on(shelf: Shelf) -> StudentWork | None:
    """None if it is missing or damaged."""
    for key in shelf.find(WORK):
        with suppress(CardmathError):
            return read_work(shelf.contents[key])
    return None
