"""A calculator as an activity: tap in a position, and then follow the game move by move.

Taps count in the order in which they were made, however far behind the screen is.
"""

from dataclasses import replace

from cardmath.activity.autosave import Autosave
from cardmath.activity.calculator import moments
from cardmath.activity.calculator.moments import LAST_SEAT, Kept, Moment
from cardmath.activity.calculator.scenes import CalculatorScene
from cardmath.activity.calculator.situation import Situation
from cardmath.activity.felt.entry import MOST_PLAYERS
from cardmath.activity.felt.helper import HelpedActivity, Helper
from cardmath.activity.felt.scenes import Picks
from cardmath.activity.felt.screen import AnyScreen
from cardmath.activity.messages import Press, Viewer
from cardmath.activity.stores import Store
from cardmath.arguments import whole
from cardmath.errors import IllegalMoveError, SettingError
from cardmath.language import quoted, say, speaking
from cardmath.play.following import Asking, Move
from cardmath.play.game import checked_rules

MOST_UNDOS = 200


class CalculatorActivity(HelpedActivity):
    """`name` tells this calculator's automatic save from others in the store.

    It starts from `position`, a text. With `has_links`, its page opens a text from its address.
    """

    def __init__(
        self,
        screen: AnyScreen,
        store: Store,
        *,
        players: int = 2,
        rules: object = None,
        language: str | None = None,
        name: str = "",
        position: str | None = None,
        has_links: bool = False,
    ) -> None:
        super().__init__(language)
        with speaking(self.language):
            if screen.entry is None:
                raise SettingError(say("game.no_such_game", value=quoted(screen.name)))
            players = whole("players", players, 2, MOST_PLAYERS)
            self._blank = screen.entry(checked_rules(rules, screen.spec.rules), players)
            self._felt = screen
            self._told: int | None = None
            self._picks: Picks = {}  # towards a move that takes several taps
            self._offers: list[Moment] = []
            self._has_links, self._has_asked = has_links, position is not None
            first, identity = Moment(self._blank), f"{name} {players} {rules}"
            if position is not None:
                first, identity = Moment.opening(position, self._blank), f"{identity} {position}"
            self._autosave = Autosave(store, f"{screen.name}-calculator", identity)
            self.situation = self._autosave.read(self._restored) or self._checked([first])

    def draw(self, viewer: Viewer) -> CalculatorScene:
        # The text loads numpy, which a blank calculator's first scene must not wait for.
        has_begun = len(self.situation.moments) > 1 or self._has_asked
        now = self.situation
        return {
            **now.scene(self._told),
            **self._help_scene(viewer),
            "kind": "calculator",
            "can_undo": len(now.moments) > 1,
            "wants_odds": not (now.game and now.game.is_over),
            "trouble": self._autosave.trouble,
            "picks": self._picks,
            "has_links": self._has_links,
            "text": now.text if has_begun else "",
            "offer": say("calculator.offer") if self._offers else None,
        }

    def save(self) -> None:
        self._autosave.trouble = None
        if theirs := self._autosave.read(lambda content: moments.from_json(content, self._blank)):
            before, mine = self._offers, Kept(list(self.situation.moments), self._offers)
            self._offers = moments.offers_after(mine, theirs)
            for viewer in self.viewers if self._offers and not before else ():
                self.tell(viewer, say("calculator.offer"))
        self._autosave.write(moments.to_json(self.situation.moments, self._offers))

    def on_resume(self, press: Press) -> None:
        """Go to the game from another tab. Undo comes back from it."""
        self._require(bool(self._offers))
        offered = self._offers.pop(0)
        if not press.flag("decline"):
            self._go_to(offered, is_same_game=False)

    def on_open(self, press: Press) -> None:
        """Go to a position that came as text. Undo comes back from it."""
        self._go_to(Moment.opening(press.text("text"), self._blank), is_same_game=False)
        self.tell(press.viewer, say("position.opened"))

    def on_odds(self, press: Press) -> None:
        """The page asks once it has drawn a tap, so that slow odds never hold a tap up."""
        now, viewer = self.situation, press.viewer
        self._has_asked = True
        if now.view:
            helper = self._helpers.setdefault(
                viewer, Helper(now.screen, now.view, now.look, now.position)
            )
            self._start_once(viewer, "odds", helper.odds(is_slow=False))
            if now.decisions:
                self._start_once(viewer, "hint", helper.hint(now.decisions))
            self._start_once(viewer, "slow_odds", helper.odds(is_slow=True))
        elif not now.now.pending:  # no odds will come to take their place
            self._drop_helper(viewer)

    def on_enter(self, press: Press) -> None:
        self._require(self.situation.game is None)
        self._go_to(Moment(self.situation.now.entry.changed(press)))

    def on_key(self, press: Press) -> None:
        if self.situation.game is None:
            self.on_enter(press)
        elif move := self.situation.likely_move:
            self._report(move._replace(answers=(*move.answers, press.text("card"))))
        else:
            raise IllegalMoveError(say("calculator.no_card_now"))

    def on_follow(self, press: Press) -> None:
        self._require(self.situation.game is None)
        self._go_to(Moment(self.situation.now.entry, moves=()))

    def on_play(self, press: Press) -> None:
        self._play(press.text("action"))

    def on_tap(self, press: Press) -> None:
        """The page says only where the tap was, since its screen may be several taps behind."""
        now = self.situation
        meant = now.screen.read_tap(press.text("spot"), now.acting, now.offered, self._picks)
        if isinstance(meant, dict):
            self._picks, self._told = meant, None
        else:
            self._play(meant)

    def on_foul(self, press: Press) -> None:
        self._require(self.situation.screen.foul is not None)
        self._report(Move(press.whole("seat", 0, LAST_SEAT), "foul"))

    def on_sticker(self, press: Press) -> None:
        seat = press.whole("seat", 0, LAST_SEAT)
        self._require(seat in self.situation.racers, "calculator.nothing_there")
        self._go_to(replace(self.situation.now, sticker=seat))

    def on_undo(self, press: Press) -> None:
        if len(self.situation.moments) < 2:
            raise IllegalMoveError(say("play.nothing_to_undo"))
        self._show(list(self.situation.moments[:-1]))

    def on_clear(self, press: Press) -> None:
        blank = self._blank.restored(self.situation.now.entry.settings())
        self._go_to(Moment(blank), is_same_game=False)

    def _play(self, action: str | None) -> None:
        if action is None or action not in self.situation.offered:
            raise IllegalMoveError(say("calculator.nothing_there"))
        self._report(Move(self.situation.acting, action))

    def _report(self, move: Move) -> None:
        now = self.situation.now
        if now.game is None:
            raise IllegalMoveError(say("play.not_now"))
        try:
            later = now.game.after(*move)
        except Asking:
            self._go_to(replace(now, pending=move))
        else:
            self._go_to(Moment(now.entry, (*(now.moves or ()), move), known=later))

    def _go_to(self, moment: Moment, is_same_game: bool = True) -> None:
        self._show([*self.situation.moments[-MOST_UNDOS:], moment], is_same_game)

    def _show(self, history: list[Moment], is_same_game: bool = True) -> None:
        before, self.situation = self.situation, self._checked(history)
        game = before.game if is_same_game else None
        self._told = len(before.screen.history(game.view(before.me))) if game else None
        self._picks = {}
        for viewer in self.viewers:
            self._drop_helper(viewer, keeps_odds=is_same_game)

    def _restored(self, content: bytes) -> Situation:
        history, offers = moments.from_json(content, self._blank)
        situation, self._offers = self._checked(history), offers
        return situation

    def _checked(self, history: list[Moment]) -> Situation:
        situation = Situation(self._felt, history)
        situation.scene(None)  # a moment that cannot be shown is refused before it is kept
        return situation

    def _require(self, condition: bool, refusal: str = "activity.moved_on") -> None:
        if not condition:
            raise IllegalMoveError(say(refusal))
