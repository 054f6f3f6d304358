"""Who is at each of a class's devices. From one day to the next, students change computers."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor

from cardmath.activity.messages import Message, Press, Viewer
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.names import name_key
from cardmath.errors import SettingError
from cardmath.language import say
from cardmath.room.group import STAFF
from cardmath.room.group_scenes import Door, Returning
from cardmath.room.hosted import Stream
from cardmath.room.live_class import LiveClass
from cardmath.room.record import Member, Record, short_name
from cardmath.room.store import RoomStore
from cardmath.room.unit_scenes import Claim


class RollCall(LiveClass):
    """A known device asks "Are you Noa?" once a day. A new one needs the teacher's word."""

    MEMBERS_MAY = LiveClass.MEMBERS_MAY | {"confirm"}
    ANYONE_MAY = LiveClass.ANYONE_MAY | {"claim"}

    def __init__(
        self,
        record: Record,
        topic: Topic,
        store: RoomStore,
        workers: Executor,
        now: float,
        today: Callable[[], str],
    ) -> None:
        self._today = today
        self._typed: dict[Viewer, str] = {}  # a name that may be a student's already
        self._claims: dict[Viewer, str] = {}  # the student that each device asks to be
        super().__init__(record, topic, store, workers, now)

    def is_here(self, member: Member) -> bool:
        return super().is_here(member) and self._is_confirmed(member)

    def _is_confirmed(self, member: Member) -> bool:
        seen = self.record.opened if member.seen is None else member.seen
        return seen[:10] == self._today()[:10]

    def _confirm(self, member: Member) -> None:
        member.seen = self._today()[:10]
        self._typed.pop(member.device, None)
        self._claims.pop(member.device, None)

    def forget(self, viewer: Viewer) -> None:
        super().forget(viewer)
        self._typed.pop(viewer, None)
        self._claims.pop(viewer, None)

    def admit(self, viewer: Viewer, message: Message) -> None:
        super().admit(viewer, message)
        member = self.record.at_device(viewer)
        if member and not self._is_confirmed(member) and message.get("type") != "confirm":
            raise SettingError(say("activity.moved_on"))

    # Presses

    def on_confirm(self, press: Press) -> None:
        if member := self.record.at_device(press.viewer):
            self._confirm(member)

    def on_join(self, press: Press) -> None:
        """Someone who types "Dana" may be last week's "Dana K", and is asked before they join."""
        viewer = press.viewer
        self._typed.pop(viewer, None)
        name = short_name(press.text("name"))
        is_new = viewer not in STAFF and not self.record.at_device(viewer)
        exact = self.record.called(name)
        awaited = [each for each in self._namesakes(name) if not self.is_here(each)]
        if is_new and (exact.device if exact else awaited and not press.flag("is_new")):
            self._typed[viewer] = name
            raise SettingError(say("room.name_taken", name=(exact or awaited[0]).name))
        super().on_join(press)
        if is_new and (member := self.record.at_device(viewer)):
            self._confirm(member)

    def on_claim(self, press: Press) -> None:
        """With no `name`, it goes back to the door."""
        typed = self._typed.pop(press.viewer, "")
        self._claims.pop(press.viewer, None)
        for member in self._namesakes(typed):
            if member.name == press.text("name", ""):
                self._claims[press.viewer] = member.id

    def on_let_in(self, press: Press) -> None:
        """The student's former device goes back to the door, and so does any rival's."""
        for device in press.texts("devices"):
            if (student := self._claims.pop(device, None)) is None:
                continue
            member = self.record.member(student)
            member.device = device
            self.record.removed = [each for each in self.record.removed if each != device]
            self._confirm(member)
            self._turn_down([each for each, claimed in self._claims.items() if claimed == student])

    def on_turn_down(self, press: Press) -> None:
        self._turn_down(press.texts("devices"))

    def _turn_down(self, devices: list[str]) -> None:
        for device in devices:
            if self._claims.pop(device, None):
                with self.answering(device):
                    self.tell(device, say("roll.turned_down"))

    def _erase(self, member: Member) -> None:
        self._turn_down([each for each, claimed in self._claims.items() if claimed == member.id])
        super()._erase(member)

    def _namesakes(self, name: str) -> list[Member]:
        """Those whose name begins with the same word."""
        first = name_key(name).split()[:1]
        return [each for each in self.record.members if name_key(each.name).split()[:1] == first]

    # Scenes

    def _own_streams(self, member: Member) -> dict[str, Stream]:
        return super()._own_streams(member) if self._is_confirmed(member) else {}

    def _member_scene(self, member: Member) -> Mapping[str, object]:
        if self._is_confirmed(member):
            return super()._member_scene(member)
        return Returning(kind="returning", name=member.name)

    def _door(self, viewer: Viewer) -> Door:
        door = super()._door(viewer)
        typed = self._typed.get(viewer, "")
        door["namesakes"] = [each.name for each in self._namesakes(typed)]
        if typed and not self.record.called(typed):
            door["free_name"] = typed
        if viewer in self._claims:
            door["waits_as"] = self.record.member(self._claims[viewer]).name
        return door

    def _open_claims(self) -> list[Claim]:
        claimed, rows = list(self._claims.values()), list[Claim]()
        for device, student in self._claims.items():
            doubt = say("roll.is_here") if self.is_here(self.record.member(student)) else None
            doubt = say("roll.rivals") if claimed.count(student) > 1 else doubt
            rows.append({"device": device, "name": self.record.shown_name(student), "doubt": doubt})
        return rows
