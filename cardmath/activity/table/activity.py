"""A table as an activity: what each press does."""

from cardmath.activity.base import Job
from cardmath.activity.felt.screen import PASS
from cardmath.activity.messages import Press
from cardmath.activity.table import seating, showing
from cardmath.activity.table.practising import PractisingTable
from cardmath.activity.table.replay import Replay
from cardmath.activity.table.scoreboard import Guess
from cardmath.activity.table.seating import HOST
from cardmath.activity.table.sitting import Sitting
from cardmath.errors import IllegalMoveError
from cardmath.language import say

LARGEST = 2**53  # whole number that a page can send
MOVES_IN_A_SLICE = 10


class TableActivity(PractisingTable):
    """See `RunningTable` for its arguments, and for how to seat guests."""

    ONLY_LOOKS = PractisingTable.ONLY_LOOKS | {"saves", "pause"}

    # Playing

    def on_play(self, press: Press) -> None:
        match, viewer, action = self.table.match, press.viewer, press.text("action")
        actors, race = match.actors(viewer), match.race
        # A press made at any time during a race counts, though others have answered since.
        made_on = press.whole("version", 0, LARGEST, default=self.version)
        if made_on in self._last_race or (race and made_on >= race.version and not actors):
            if action != PASS:  # which is what has happened anyway
                self.tell(viewer, say("play.too_late"))
        elif not (race.version if race else self._moved_at) <= made_on <= self.version:
            self.tell(viewer, say("activity.moved_on"))
        else:
            self._require(bool(actors) and viewer not in self.table.replays, "play.not_now")
            self._require("seat" in press or len(actors) == 1 or action == PASS, "play.who_sticks")
            seat = press.whole("seat", 0, self.table.game.players - 1, default=actors[0])
            reaction = press.now - race.opened if race else 0
            if "reaction" in press:
                reaction = min(reaction, press.whole("reaction", 0, LARGEST) / 1000)
            match.play(viewer, seat, action, reaction)

    def on_pause(self, press: Press) -> None:
        """Stop a race's clock while a panel is open, unless other screens are racing too."""
        match = self.table.match
        if match.race and match.is_alone(press.viewer):
            match.race.stop_clock()

    def on_foul(self, press: Press) -> None:
        table = self.table
        self._require(showing.can_foul(table, press.viewer))
        if table.screen.foul:
            table.screen.foul(table.game, press.whole("seat", 0, table.game.players - 1))

    def on_curtain(self, press: Press) -> None:
        self.table.match.curtain(press.viewer).lift()

    def on_done(self, press: Press) -> None:
        self.table.match.curtain(press.viewer).put_down()

    def on_away(self, press: Press) -> None:
        seats, house = set(self.table.match.curtain(press.viewer).seats), self.table.house
        self._require(bool(seats))
        house.away = house.away | seats if press.flag("is_away", True) else house.away - seats

    def on_skip(self, press: Press) -> None:
        self._require(showing.can_skip(self.table, press.viewer))
        self.start(press.viewer, "skip", self._skipping())

    def _skipping(self) -> Job:
        match = self.table.match
        while match is self.table.match and not match.game.is_over:
            for _ in range(MOVES_IN_A_SLICE):
                match.step()
            self.changed()
            yield 0

    # Odds, hints and guesses

    def on_odds(self, press: Press) -> None:
        """The page asks once it has drawn a move, so that slow odds never hold a move up."""
        helper = self._helper(press.viewer)
        if showing.wants_odds(self.table, press.viewer, helper.view, helper.look):
            self._start_once(press.viewer, "odds", helper.odds(is_slow=False))
            self._start_once(press.viewer, "slow_odds", helper.odds(is_slow=True))

    def on_hint(self, press: Press) -> None:
        helper = self._helper(press.viewer)
        is_allowed = showing.can_hint(self.table, press.viewer, helper.view, helper.look)
        self._require(is_allowed, "play.not_now")
        self.on_pause(press)
        self._start_once(press.viewer, "hint", helper.hint([helper.view]), goes_first=True)

    def on_guess(self, press: Press) -> None:
        table, viewer = self.table, press.viewer
        asked = showing.to_guess(table, viewer, table.view(viewer), table.look(viewer))
        if asked is None:
            raise IllegalMoveError(say("play.not_now"))
        guess = Guess(press.whole("percent", 0, 100) / 100, asked[1])
        table.scoreboard.unmarked.setdefault(viewer, {})[len(table.game.moves)] = guess

    def on_options(self, press: Press) -> None:
        table, asked = self.table, press.record("options")
        options = table.options_of(press.viewer).changed(asked)
        if "timed" in asked:
            self._require(showing.may_replace_the_game(table, press.viewer))
            table.house.timed = asked.flag("timed")
            table.match.restart_clock(press.now, self.version + 1)
            if table.match.race and not table.house.timed:
                table.match.race.stop_clock()
        table.options[press.viewer] = options

    # Going back

    def on_undo(self, press: Press) -> None:
        self._require(self.table.match.is_alone(press.viewer))
        self._require(showing.can_undo(self.table, press.viewer), "play.nothing_to_undo")
        self.table.go_back_to(self.table.match.last_choice() or 0)

    def on_replay(self, press: Press) -> None:
        """Open the replay. `to` is a move, "mistake", "play" or "close", and `by` is a step."""
        table, viewer, to = self.table, press.viewer, press.data.get("to")
        curtain, replay = table.match.curtain(viewer), table.replays.get(viewer)
        if to == "close":
            table.replays.pop(viewer, None)
            return
        if to == "play":
            self._require(table.match.is_alone(viewer) and replay is not None)
            if not table.before_guide:
                table.set_aside(table.sitting)
            table.go_back_to(table.replays[viewer].at)
            return
        if replay is None or "seat" in press:
            seat = press.whole("seat", 0, table.game.players - 1, default=curtain.seat)
            self._require(seat == curtain.seat or (seat in curtain.seats and table.game.is_over))
            at = replay.at if replay else len(table.game.moves)
            replay = table.replays[viewer] = Replay(table.game, seat, at)
            self.on_pause(press)
            self._start_review(viewer)
        if to == "mistake":
            replay.go_to_next_mistake()
        elif "to" in press or "by" in press:
            start = press.whole("to", 0, LARGEST, default=replay.at)
            replay.go_to(start + press.whole("by", -1, 1, default=0))

    # Another game

    def on_again(self, press: Press) -> None:
        self._require(press.viewer == HOST or press.viewer in self.table.match.curtains)
        self._require(self.table.game.is_over, "activity.moved_on")
        self._deal_again(press.flag("same"))

    def _deal_again(self, is_same: bool) -> None:
        """The same table again: the same deal, or a new one that the next player starts."""
        table, old = self.table, self.table.usual.game
        first = (old.setup["first"] + (not table.before_guide)) % old.players
        fresh = table.screen.spec.game(old.players, seed=None, first=first, rules=old.rules)
        table.sit(Sitting(old.rewound(0) if is_same else fresh, table.usual.seats))

    def on_setup(self, press: Press) -> None:
        table = self.table
        self._require(showing.may_replace_the_game(table, press.viewer))
        game, seats = seating.from_form(table.screen, press.record("form"), table.usual.game)
        table.replace_game(Sitting(game, seats))

    def on_guide(self, press: Press) -> None:
        self._require(showing.can_guide(self.table, press.viewer))
        self._start_guide()

    def on_saves(self, press: Press) -> None:
        """List the saves, or `save` a new one. Only the host may save, as a save holds the seed."""
        self._require(press.viewer == HOST or not press.flag("save"))
        if press.flag("save"):
            self.tell(press.viewer, say("play.saved", name=self._keeper.save_as_new()))
        self._keeper.list_saves()

    def on_resume(self, press: Press) -> None:
        """Open the save with that `name`, or else go back to a game that was set aside."""
        table = self.table
        self._require(showing.may_replace_the_game(table, press.viewer))
        if press.flag("decline"):
            table.is_offering = False
        elif "name" in press:
            self._require(press.viewer == HOST)
            table.replace_game(self._keeper.open(press.text("name")))
            self.tell(press.viewer, say("play.opened"))
        else:
            self._require(bool(table.aside), "activity.moved_on")
            table.take_back(press.whole("aside", 0, len(table.aside) - 1, default=0))
