"""A room with no socket and no clock, and its people."""

import itertools
from concurrent.futures import Executor, Future

from cardmath.room.group import TEACHER
from cardmath.room.office import Office
from cardmath.room.store import RoomStore

IDS = itertools.count()


class AtOnce(Executor):
    def submit(self, function, /, *arguments):
        future = Future()
        future.set_result(function(*arguments))
        return future


class NoNetwork:
    def scene(self):
        return {}


class School:
    def __init__(self, folder):
        self.folder, self.now, self.today = folder, 0.0, "2030-01-02 08:00"
        self._start()

    def _start(self):
        self.store = RoomStore(self.folder)
        self.office = Office(self.store, AtOnce(), NoNetwork(), lambda: self.today)
        self.office.commit()

    def restart(self):
        """As after a kill: whatever was not committed is gone."""
        self.store._file.close()
        self.store._is_open = False
        self._start()

    def stored(self):
        """Every byte in the room's folder."""
        return b"".join(path.read_bytes() for path in self.folder.iterdir())

    def ask_office(self, kind, **fields):
        return deliver(self.office, TEACHER, {"type": kind, **fields}, self.now)

    def open(self, lesson=1):
        """Gives the teacher of a new class, or with no lesson, of a table of friends."""
        scene = self.ask_office("open" if lesson else "friends", lesson=lesson)
        return Person(self, scene["opened"], TEACHER)


def deliver(activity, viewer, message, now):
    activity.catch_up()
    activity.receive(viewer, {"id": str(next(IDS))} | message, now)
    while activity.is_working:
        activity.work()
    activity.commit()
    return activity.scene(viewer)


class Person:
    def __init__(self, school, code, viewer):
        self.school, self.code, self.viewer = school, code, viewer

    @property
    def group(self):
        return self.school.office.group(self.code, self.school.now)

    @property
    def streams(self):
        return self.group.streams(self.viewer)

    @property
    def id(self):
        return self.group.record.at_device(self.viewer).id

    @property
    def table(self):
        return self.streams["table"].activity

    def guest(self, name, device=None):
        """Someone else, who joins this group. Their `refusal` says if they could not."""
        guest = Person(self.school, self.code, device or f"device of {name}")
        guest.refusal = guest.send("room", "join", name=name)
        return guest.arrive()

    def arrive(self):
        for activity, viewer in self.streams.values():
            activity.arrive(viewer, self.school.now)
        return self

    def leave(self):
        for activity, viewer in self.streams.values():
            activity.leave(viewer, self.school.now)

    def scene(self, place="room"):
        activity, viewer = self.streams[place]
        activity.catch_up()
        self.group.take_stock()
        activity.commit()
        return activity.scene(viewer)

    def scenes(self):
        return {place: self.scene(place) for place in self.streams}

    def send(self, place, kind, **fields):
        """Gives the refusal, if there is one."""
        activity, viewer = self.streams[place]
        return deliver(activity, viewer, {"type": kind, **fields}, self.school.now)["error"]

    def predict(self, prediction="30%", choice=0):
        values = {"prediction": prediction, "choice": choice}
        assert self.send("lesson", "predict", part="predict", values=values) is None
        return self

    def answer(self, part, *answers):
        for answer in answers:
            assert self.send("lesson", "check", part=part, values={"answer": answer}) is None

    @property
    def work(self):
        return self.group.desks[self.id].progress.work
