"""Join each page to the activities that it may see, and keep that up to date as groups change."""

import asyncio
import time
from concurrent.futures import Executor
from functools import partial
from itertools import chain

from cardmath.activity.messages import Message, Viewer
from cardmath.room import limits
from cardmath.room.group import STAFF, TEACHER, Group
from cardmath.room.hosted import Hosted, Stream
from cardmath.room.office import Office
from cardmath.room.stage import Stage
from cardmath.room.threads import LessonThreads

STAFF_SECONDS = 0.25  # at least, between drawings of the teacher's screens as students work
SAVING_SECONDS = 2.0  # between tries at what is unsaved, and emptyings of the store's log
NO_SCENE = "null"


class Visitor:
    """A page that has been let in. With no group, it is the teacher's first page."""

    group: Group | None = None
    viewer: Viewer = ""
    language: str | None = None
    streams: dict[str, Stream]

    def show(self, place: str, scene: str) -> None:
        raise NotImplementedError

    def welcome(self) -> None:
        """Send the page its words and, if it is the teacher's, the link for students."""
        raise NotImplementedError

    def turn_away(self, refusal: str, **values: object) -> None:
        """Close the page's connection for good. `refusal` is a key in the catalogue."""
        raise NotImplementedError


class Switchboard:
    def __init__(self, office: Office, threads: Executor) -> None:
        self.office, self._threads = office, LessonThreads(threads)
        self.visitors: dict[Group | None, list[Visitor]] = {}  # the earliest first
        self._stages: dict[Group | None, dict[Hosted, Stage]] = {}
        self._to_draw_for_staff: set[Group] = set()
        self._shown_trouble: str | None = None
        self._date = office.date()
        self._saving = asyncio.create_task(self._keep_saving())

    def enter(self, visitor: Visitor) -> None:
        self.visitors.setdefault(visitor.group, []).append(visitor)
        self._connect(visitor, self._streams(visitor))
        if visitor.group and visitor.viewer not in STAFF:
            self._keep_to_limits(visitor.group, visitor.viewer)

    def exit(self, visitor: Visitor) -> None:
        if visitor in self.visitors.get(visitor.group, ()):
            self.visitors[visitor.group].remove(visitor)
            self._connect(visitor, {})

    async def press(self, visitor: Visitor, place: str, message: Message, now: float) -> None:
        """Who is pressing comes from the connection, and never from the message."""
        self._follow_the_date()
        if place not in visitor.streams:
            return  # the page has just been told that it is gone
        activity, viewer = visitor.streams[place]
        stage = self._stage(activity, visitor.group)
        only = activity.audience(viewer, message)
        await stage.run(partial(stage.host.receive, viewer, message, now), only)

    def close(self) -> None:
        self._saving.cancel()
        for group in self._stages:
            self._close_stages(group, but=[])

    async def _keep_saving(self) -> None:
        while True:
            await asyncio.sleep(SAVING_SECONDS)
            await asyncio.to_thread(self.office.store.save, empties_log=True)
            self._show_trouble()
            self._follow_the_date()

    def _follow_the_date(self) -> None:
        """On a new day, a page that was left open asks who is at it."""
        if (date := self.office.date()) != self._date:
            self._date = date
            for group in filter(None, self.visitors):
                self._follow_group(group)
                self._stage(group, group).run_soon(group.take_stock)

    def _show_trouble(self) -> None:
        """Every page of the room says so when saving starts to fail, and until it has caught up."""
        if self.office.store.trouble != self._shown_trouble:
            self._shown_trouble = self.office.store.trouble
            for group, stages in self._stages.items():
                if stage := stages.get(group or self.office):
                    stage.run_soon(stage.activity.catch_up)

    def _keep_to_limits(self, group: Group, newest: Viewer) -> None:
        """The page that has been open longest gives way."""
        visitors = self.visitors[group]
        tabs = [visitor for visitor in visitors if visitor.viewer == newest]
        if len(tabs) > limits.MOST_TABS:
            tabs[0].turn_away("room.too_many_tabs", most=limits.MOST_TABS)
        known = {*STAFF, *(member.device for member in group.record.members)}
        nameless = [visitor for visitor in visitors if visitor.viewer not in known]
        if len(nameless) > limits.MOST_NAMELESS:
            nameless[0].turn_away("room.too_many_nameless", most=limits.MOST_NAMELESS)

    def _streams(self, visitor: Visitor) -> dict[str, Stream]:
        streams = visitor.group.streams(visitor.viewer) if visitor.group else {}
        return streams | (
            {"office": Stream(self.office, TEACHER)} if visitor.viewer == TEACHER else {}
        )

    def _connect(self, visitor: Visitor, wanted: dict[str, Stream]) -> None:
        before, visitor.streams = visitor.streams, wanted
        for place, stream in before.items():
            if wanted.get(place) != stream:
                stage = self._stage(stream.activity, visitor.group)
                del stage.watchers[visitor, place]
                visitor.show(place, NO_SCENE)
                if stream.viewer not in stage.watchers.values():
                    leave = partial(stream.activity.leave, stream.viewer, time.monotonic())
                    stage.run_soon(leave, only=STAFF)
        for place, (activity, viewer) in wanted.items():
            if before.get(place) != (activity, viewer):
                stage = self._stage(activity, visitor.group)
                stage.watchers[visitor, place] = viewer
                # The screens that show who is here follow by themselves.
                only = [viewer] if isinstance(activity, Group) else []
                stage.run_soon(partial(_arrive, activity, viewer, visitor.language), only)
        if visitor.group:
            self._draw_for_staff_soon(visitor.group)

    def _stage(self, activity: Hosted, group: Group | None) -> Stage:
        group = None if activity is self.office else group
        stages = self._stages.setdefault(group, {})
        if activity not in stages:
            stages[activity] = Stage(
                activity, self._threads, partial(self._follow, activity, group)
            )
        return stages[activity]

    def _close_stages(self, group: Group | None, but: list[Hosted]) -> None:
        for activity in self._stages[group].keys() - set(but):
            self._stages[group].pop(activity).close()

    def _follow(self, changed: Hosted, group: Group | None) -> None:
        self._show_trouble()
        if changed is self.office:
            self._drop_deleted_groups()
            for visitor in chain.from_iterable(self.visitors.values()):
                if visitor.viewer in STAFF:  # the room may have a new address
                    visitor.welcome()
        elif group in self.visitors and group:
            if changed is group:
                self._follow_group(group)
            self._draw_for_staff_soon(group)

    def _follow_group(self, group: Group) -> None:
        moved = set[Viewer]()
        for visitor in self.visitors[group]:
            if (wanted := self._streams(visitor)) != visitor.streams:
                self._connect(visitor, wanted)
                moved.add(visitor.viewer)
        if moved:  # a page lays its other scenes out by the group's
            self._stage(group, group).run_soon(group.catch_up, only=moved)
        self._close_stages(group, but=group.activities())
        for activity, stage in self._stages[group].items():
            if activity.is_stale:
                stage.run_soon(activity.catch_up)

    def _drop_deleted_groups(self) -> None:
        for group in list(self.visitors):
            if group and group.record.code not in self.office.records:
                for visitor in list(self.visitors[group]):
                    visitor.turn_away("room.no_such_class")
                    self.exit(visitor)
                del self.visitors[group]
                self._close_stages(group, but=[])
                del self._stages[group]

    def _draw_for_staff_soon(self, group: Group) -> None:
        def draw() -> None:
            self._to_draw_for_staff.discard(group)
            if group in self.visitors:
                self._stage(group, group).run_soon(group.take_stock, only=STAFF)

        if group not in self._to_draw_for_staff:
            self._to_draw_for_staff.add(group)
            asyncio.get_running_loop().call_later(STAFF_SECONDS, draw)


def _arrive(activity: Hosted, viewer: Viewer, language: str | None) -> None:
    activity.join(viewer, language)
    activity.arrive(viewer, time.monotonic())
