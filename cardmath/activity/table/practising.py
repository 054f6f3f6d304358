"""Practice at a table: the puzzles take over the felt, and the game waits underneath."""

from cardmath.activity.base import Job
from cardmath.activity.messages import Message, Press, Viewer
from cardmath.activity.table.practice import Practice
from cardmath.activity.table.running import RunningTable
from cardmath.activity.table.scenes import PracticeScene, TableScene
from cardmath.activity.table.seating import HOST, person_at

# A puzzle is played by `answer` and never by `play`, so a late tap cannot land in the game.
WHILE_PRACTISING = ("practise", "answer", "steps", "stop", "pause")


class PractisingTable(RunningTable):
    NEEDS_CURRENT_SCENE = frozenset({"answer"})
    _practice: Practice | None = None

    def on_practise(self, press: Press) -> None:
        """Start a round, for `seat` at a shared screen. `to` may be "next" or "close"."""
        practice, to = self._practice_of(press.viewer), press.text("to", "")
        if to == "close" and practice:
            self._practice = None
            self.stop(HOST, "practice")
            self._drop_helper(HOST)
        elif to:
            self._require(to == "next" and self.is_current(press), "activity.moved_on")
            if practice:
                practice.clear()
                self.start(HOST, "practice", self._practising(practice))
        else:
            self._start_round(press)

    def on_answer(self, press: Press) -> None:
        practice = self._practice_of(press.viewer)
        self._require(practice is not None, "play.not_now")
        if practice:
            practice.answer(press.text("action"))

    def handle(self, viewer: Viewer, message: Message, now: float) -> None:
        kind = message.get("type")
        if not self._practice_of(viewer) or kind in WHILE_PRACTISING:
            super().handle(viewer, message, now)
        elif kind != "odds":  # a puzzle's odds are started with it
            self._tell_in_their_language(viewer, "activity.moved_on")

    def wake_at(self) -> float | None:
        return None if self._practice_of(HOST) else super().wake_at()

    def draw(self, viewer: Viewer) -> TableScene | PracticeScene:
        practice, book, people = self._practice_of(viewer), self.mistakes, self._people(viewer)
        if practice is None:
            has_any = any(book.due_for(each) or book.unjudged(each) for each in people.values())
            return self.game_scene(viewer) | {"can_practise": has_any}
        screen, names, helper = self.table.screen, self.table.match.names, practice.helper
        scene = screen.scene(helper.view, helper.look)
        game = practice.posed.mistake.game if practice.posed else self.table.game
        prompt, panel = practice.panel(self.is_running(viewer, "practice"))
        choices = [(seat, names[seat], who == practice.person) for seat, who in people.items()]
        return {
            **scene,
            **self._help_scene(viewer),
            "kind": "table",
            "over": False,
            "latest": scene["latest"] if practice.posed else "",
            "prompt": scene["prompt"] if prompt is None else prompt,
            "practice": panel | {"people": choices if len(choices) > 1 else []},
            "shown_to": helper.view.seat if helper.look.is_private else None,
            "legend": screen.legend(game),
            "wants_odds": self._wants_odds(practice),
        }

    def _start_round(self, press: Press) -> None:
        table, people = self.table, self._people(press.viewer)
        self._require(bool(people))
        person = next(iter(people.values())) if len(people) == 1 else None
        if "seat" in press:
            seat = press.whole("seat", 0, table.game.players - 1)
            self._require(seat in people)
            person = people[seat]
        if table.match.race:
            table.match.race.stop_clock()
        table.match.curtain(HOST).lower()
        self._practice = Practice(self.mistakes, person, self._helper(HOST))
        self.start(HOST, "practice", self._practising(self._practice))

    def _practising(self, practice: Practice) -> Job:
        def when_posed() -> None:
            self.changed()
            if self._wants_odds(practice):
                for name, is_slow in (("slow_odds", True), ("odds", False)):
                    self._start_once(HOST, name, practice.helper.odds(is_slow), goes_first=True)

        return practice.work(when_posed)

    def _practice_of(self, viewer: Viewer) -> Practice | None:
        return self._practice if self._people(viewer) else None

    def _people(self, viewer: Viewer) -> dict[int, str]:
        """Who may practise here, by seat. Nobody may if other screens would have to wait."""
        match = self.table.match
        seats = match.holders if viewer == HOST and match.is_alone(viewer) else ()
        return {seat: person_at(match.seats, seat) for seat in seats}

    def _wants_odds(self, practice: Practice) -> bool:
        return practice.posed is not None and self.table.options_of(HOST).odds == "show"

    def _drop_stale_help(self, is_same_game: bool) -> None:
        practice = self._practice_of(HOST)
        if practice is None:
            super()._drop_stale_help(is_same_game)
        elif self._helpers.get(HOST) is not practice.helper:
            self._drop_helper(HOST)
            self._helpers[HOST] = practice.helper
