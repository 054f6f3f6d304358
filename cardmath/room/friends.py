"""A table of friends: they gather by a link, and any of them deals. There is no lesson."""

from cardmath.activity.messages import Press, Scene
from cardmath.errors import SettingError
from cardmath.language import say
from cardmath.room import limits
from cardmath.room.group import Group, games_on_offer
from cardmath.room.hosted import Stream
from cardmath.room.record import Member


class Friends(Group):
    MOST_MEMBERS = limits.MOST_FRIENDS
    MEMBERS_MAY = frozenset({"seat", "clear_tables"})

    def title(self) -> str:
        return say("room.friends")

    def on_seat(self, press: Press) -> None:
        if self.tables:
            raise SettingError(say("activity.moved_on"))
        people = [member.id for member in self.record.members]
        if press.whole("seats", 2, limits.MOST_SEATS) < len(people):
            raise SettingError(say("room.too_few_seats", count=len(people)))
        self._seat(people, press)

    def on_clear_tables(self, press: Press) -> None:
        """Only the first to have come may break off a game."""
        member = self.record.at_device(press.viewer)
        is_playing = any(not table.table.game.is_over for table in self.tables.values())
        if is_playing and member not in (None, self.record.members[0]):
            raise SettingError(say("room.first_only", name=self.record.members[0].name))
        super().on_clear_tables(press)

    def _own_streams(self, member: Member) -> dict[str, Stream]:
        """A friend who comes late watches, until the next deal."""
        table = next(iter(self.tables.values()), None)
        return {"table": Stream(table, member.id)} if table else {}

    def _member_scene(self, member: Member) -> Scene:
        return {
            "kind": "friends",
            "people": [each.name for each in self.record.members],
            "games": games_on_offer(),
            "most_seats": limits.MOST_SEATS,
            "is_seated": self.table_of(member) is not None,
        }
