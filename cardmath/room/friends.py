"""A table of friends: they gather by a link, and any of them deals. There is no lesson."""

from cardmath.activity.messages import Press, Viewer
from cardmath.classroom.names import checked_name
from cardmath.errors import SettingError
from cardmath.language import say
from cardmath.room import limits
from cardmath.room.group import Group, games_on_offer
from cardmath.room.group_scenes import Friend
from cardmath.room.hosted import Stream
from cardmath.room.record import Member


class Friends(Group):
    MOST_MEMBERS = limits.MOST_FRIENDS
    MEMBERS_MAY = frozenset({"seat", "clear_tables"})

    def title(self) -> str:
        return say("room.friends")

    def arrive(self, viewer: Viewer, now: float) -> None:
        super().arrive(viewer, now)
        self.is_stale = True  # everyone sees who is here

    def leave(self, viewer: Viewer, now: float) -> None:
        super().leave(viewer, now)
        self.is_stale = True

    def on_join(self, press: Press) -> None:
        """A friend who has gone, and has no seat, keeps neither their name nor their place."""
        record = self.record
        gone = [m for m in record.members if m not in self._here() and not self.table_of(m)]
        namesake = record.called(checked_name(press.text("name")))
        if gone and not (record.is_locked or record.at_device(press.viewer)):
            if namesake and namesake in gone:
                self._erase(namesake)
            elif namesake is None and len(record.members) >= self.MOST_MEMBERS:
                self._erase(gone[0])
        super().on_join(press)

    def on_seat(self, press: Press) -> None:
        if self.tables:
            raise SettingError(say("activity.moved_on"))
        people = [member.id for member in self._here()]
        if press.whole("seats", 2, limits.MOST_SEATS) < len(people):
            raise SettingError(say("room.too_few_seats", count=len(people)))
        self._seat(people, press)

    def on_clear_tables(self, press: Press) -> None:
        """Of the players who are still here, only the first to have come may break off a game."""
        member = self.record.at_device(press.viewer)
        playing = [m for m in self._here() if (t := self.table_of(m)) and not t.table.game.is_over]
        if playing and member not in (None, playing[0]):
            raise SettingError(say("room.first_only", name=playing[0].name))
        super().on_clear_tables(press)

    def _here(self) -> list[Member]:
        return [member for member in self.record.members if self.is_here(member)]

    def _own_streams(self, member: Member) -> dict[str, Stream]:
        """A friend who comes late watches, until the next deal."""
        table = next(iter(self.tables.values()), None)
        return {"table": Stream(table, member.id)} if table else {}

    def _member_scene(self, member: Member) -> Friend:
        return {
            "kind": "friends",
            "name": member.name,
            "people": [each.name for each in self._here()],
            "games": games_on_offer(),
            "most_seats": limits.MOST_SEATS,
            "is_seated": self.table_of(member) is not None,
        }
