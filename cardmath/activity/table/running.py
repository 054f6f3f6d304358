"""What a table does between presses: it opens, seats guests, wakes the bots, scores and saves."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cardmath.activity.autosave import Autosave
from cardmath.activity.base import Job
from cardmath.activity.felt.helper import HelpedActivity, Helper
from cardmath.activity.felt.screen import AnyGame, AnyScreen
from cardmath.activity.messages import Message, Viewer
from cardmath.activity.stores import Store
from cardmath.activity.table import seating, showing
from cardmath.activity.table.keeping import Keeper
from cardmath.activity.table.match import House
from cardmath.activity.table.mistakes import MistakeBook
from cardmath.activity.table.replay import Replay
from cardmath.activity.table.scenes import PracticeScene, TableScene
from cardmath.activity.table.scoreboard import deal_of
from cardmath.activity.table.seating import HOST, Seat
from cardmath.activity.table.sitting import Sitting
from cardmath.activity.table.table import Options, Table
from cardmath.arguments import check_number, switch, whole
from cardmath.errors import IllegalMoveError, SettingError
from cardmath.language import quoted, say, speaking


class RunningTable(HelpedActivity):
    """The viewer `HOST` plays every person's seat that `seat` has not given to a guest.

    Any other viewer is a spectator. `name` tells this table's automatic save from others in the
    store. `lag` is the longest that a press may take to arrive and still win a race, in seconds.
    At a table that `is_strict`, no move is undone and no guest replaces the game. The scenes are
    counted on from `version`, so that a press from before a restart is judged rightly.
    The other arguments are those of the notebook's tables.
    """

    def __init__(
        self,
        screen: AnyScreen,
        store: Store,
        game: AnyGame | None = None,
        *,
        language: str | None = None,
        players: int | None = None,
        seed: int | None = None,
        rules: object = None,
        names: Sequence[str] | None = None,
        bots: str | Sequence[str] = "steady",
        pace: float = 0.9,
        odds: str = "show",
        timed: bool | None = None,
        reminders: bool = False,
        guided: bool = False,
        autosave: bool | None = None,
        name: str = "",
        lag: float = 1.0,
        now: float = 0.0,
        is_strict: bool = False,
        version: int = 1,
    ) -> None:
        super().__init__(language)
        self.version = version
        with speaking(self.language):
            if not (game is None or isinstance(game, screen.spec.game)):
                raise SettingError(say("play.wrong_game", value=quoted(game)))
            check_number("pace", pace, 0, 10)
            is_own = game is None
            house = House(float(pace), lag, switch("timed", is_own if timed is None else timed))
            house.is_strict = is_strict
            if players is None and isinstance(bots, list):
                players = len(bots)
            game = game or screen.spec.game(players, seed=seed, rules=rules)
            first = Sitting(game, seating.seat_players(game.players, names, bots))
            self.table = Table(screen, house, Options(odds, reminders), first)
            saves = switch("autosave", is_own if autosave is None else autosave)
            identity = f"{name} {(players, seed, rules, names, bots)}"
            kept = Autosave(store, screen.name, identity) if saves else None
            self._keeper = Keeper(self.table, store, kept)
            # The tables of one notebook share their mistakes, whatever their arguments.
            book = Autosave(store, f"{screen.name}-mistakes", name, "mistakes.unread")
            self.mistakes = MistakeBook(screen, book if saves and not is_strict else None)
            if notice := self._keeper.reopen(is_deal_given=not is_own or seed is not None):
                self.tell(HOST, notice)
            self._report_unread()
            if switch("guided", guided) and not self.table.before_guide:
                self._start_guide()
        self._now, self._is_seen = now, False
        self._is_saving_later = False
        self.table.match.settle(now, self.version, starts_clock=False)
        self._match, self._moves = self.table.match, len(self.table.game.moves)
        self._events = self._told = self._count_events()
        self._moved_at, self._last_race = self.version, range(0)
        for viewer in self.table.replays:
            self._start_review(viewer)

    # For whoever runs the table

    def seat(self, viewer: Viewer, seat: int, now: float) -> None:
        """Give a person's seat to a guest, or back to `HOST`."""
        self.table.house.guests[self._persons_seat(seat)] = viewer
        self.table.match.reseat()
        self.table.replays.clear()  # they may show the cards of a seat that has changed hands
        self._now, self._is_seen = now, True
        self.changed()

    def hand_to_bot(self, seat: int, is_away: bool, now: float) -> None:
        """Let a bot play a person's seat while they are away, or give it back to them."""
        away = self.table.house.away
        (away.add if is_away else away.discard)(self._persons_seat(seat))
        self._now = now
        self.changed()

    def refresh(self, now: float) -> None:
        """Take up moves that were made on the game in code."""
        self._now = now
        if len(self.table.game.moves) != self._moves:
            self._keeper.asks_first = True  # running that code again expects a new game
            self.table.match.race = None
            self.table.replays.clear()
            self.changed()

    @contextmanager
    def saving_afterwards(self) -> Iterator[None]:
        """Save once, at the end of this, so that a move can be shown before the disk has it."""
        self._is_saving_later = True
        try:
            yield
        finally:
            self._is_saving_later = False
            self.keep()

    # The state machine

    def handle(self, viewer: Viewer, message: Message, now: float) -> None:
        self.refresh(now)
        is_first, self._is_seen = not self._is_seen, True
        if is_first:
            self.keep()  # a deal that has been looked at must outlast a reload
        super().handle(viewer, message, now)

    def draw(self, viewer: Viewer) -> TableScene | PracticeScene:
        return self.game_scene(viewer)

    def game_scene(self, viewer: Viewer) -> TableScene:
        saves = self._keeper.listed if viewer == HOST else []
        return showing.table_scene(self.table, viewer, self._told, self._help_scene(viewer), saves)

    def wake_at(self) -> float | None:
        match = self.table.match
        is_looking_back = any(match.is_alone(viewer) for viewer in self.table.replays)
        return None if is_looking_back else match.due()

    def wake(self, now: float) -> None:
        self.refresh(now)
        super().wake(now)

    def when_due(self, now: float) -> None:
        self.table.match.step()

    def keep(self) -> None:
        if not self._is_saving_later:
            super().keep()

    def save(self) -> None:
        if self._is_seen:
            self._keeper.save()
        self.mistakes.save()
        self._report_unread()

    def work(self) -> None:
        super().work()
        if not (self.mistakes.is_saved or self._unsaved):
            with speaking(self.language):
                self.keep()

    def changed(self) -> None:
        table, match, version = self.table, self.table.match, self.version + 1
        is_same_match, race = match is self._match, match.race
        match.settle(self._now, version, starts_clock=is_same_match)
        if race and not match.race:
            self._last_race = range(race.version, version)
        while match.beaten:
            self._tell_in_their_language(match.holders[match.beaten.pop()], "play.too_late")
        if not is_same_match or len(table.game.moves) != self._moves:
            self._moved_at = version
            self.withdraw_refusals()
            if is_same_match and table.game.is_over:
                table.scoreboard.mark_guesses()
                if not match.script:
                    self._keep_for_practice()
                    table.scoreboard.count(table.game, match.names)
        events = self._count_events()
        self._told = self._events if is_same_match else events if table.game.moves else 0
        self._match, self._moves, self._events = match, len(table.game.moves), events
        self._drop_stale_help(is_same_game=is_same_match)
        super().changed()

    def when_unreadable(self, trouble: str) -> None:
        """The automatic save could not be opened, and a copy of it has been kept."""
        self.tell(HOST, trouble)

    def _report_unread(self) -> None:
        for autosave in (self.mistakes.autosave, self._keeper.autosave):
            if autosave and (trouble := autosave.take_trouble()):
                self.when_unreadable(trouble)

    def _keep_for_practice(self) -> None:
        """A repeated deal is left out, because its player had seen the cards."""
        table, match = self.table, self.table.match
        is_new = deal_of(table.game) not in table.scoreboard.results
        if is_new and table.screen.spec.coaching and match.is_alone(HOST):
            with speaking(self.language):
                for seat in match.people:
                    self.mistakes.add(table.game, match.seats, seat)

    def _start_guide(self) -> None:
        guide, usual = self.table.screen.guide, self.table.usual
        if guide is None:
            raise IllegalMoveError(say("play.not_now"))
        game, before = guide.deal(), Sitting(usual.game.rewound(0), usual.seats)
        seats = seating.seat_players(game.players)
        self.table.replace_game(Sitting(game, seats, before_guide=before))

    def _start_review(self, viewer: Viewer) -> None:
        if showing.is_reviewed_for(self.table, viewer):
            replay, seats = self.table.replays[viewer], self.table.match.seats
            self.start(viewer, "review", self._reviewing(viewer, replay, seats))

    def _reviewing(self, viewer: Viewer, replay: Replay, seats: Sequence[Seat]) -> Job:
        yield from replay.judge()
        if viewer == HOST:
            self.mistakes.take_review(replay.game, seats, replay.seat, replay.decisions)

    def _helper(self, viewer: Viewer) -> Helper:
        if viewer not in self._helpers:
            table = self.table
            self._helpers[viewer] = Helper(table.screen, table.view(viewer), table.look(viewer))
        return self._helpers[viewer]

    def _drop_stale_help(self, is_same_game: bool) -> None:
        table = self.table
        for viewer, helper in list(self._helpers.items()):
            view, look = table.view(viewer), table.look(viewer)
            is_another_person = (view.seat, look.names) != (helper.view.seat, helper.look.names)
            is_hidden = not showing.wants_odds(table, viewer, view, look)
            if is_another_person or is_hidden or not is_same_game:
                self._drop_helper(viewer)
            elif (view, look) != (helper.view, helper.look):
                self._drop_helper(viewer, keeps_odds=True)
                self._helpers[viewer] = Helper(table.screen, view, look)
        for viewer in self.viewers:
            if viewer not in table.replays:
                self.stop(viewer, "review")

    def _count_events(self) -> int:
        return len(self.table.screen.history(self.table.game.view(0)))

    def _persons_seat(self, seat: int) -> int:
        seat = whole("seat", seat, 0, self.table.game.players - 1)
        self._require(seat in self.table.match.holders)
        return seat

    def _tell_in_their_language(self, viewer: Viewer, key: str) -> None:
        with self.answering(viewer):
            self.tell(viewer, say(key))

    def _require(self, condition: bool, refusal: str = "play.not_yours") -> None:
        if not condition:
            raise IllegalMoveError(say(refusal))
