"""All that is particular to one game on a screen. Each package in `activity/games/` makes one."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from cardmath.activity.felt.entry import Entry
from cardmath.activity.felt.look import Flight, Look
from cardmath.activity.felt.scenes import Board, Face, Felt, Legend, Moment, Picks, Switch
from cardmath.chance import Chance, Outcomes
from cardmath.language import naming, say
from cardmath.play.game import Game
from cardmath.play.odds.position import Position
from cardmath.play.shuffle import derive
from cardmath.play.spec import GameSpec
from cardmath.play.view import View

# Shared code works on a game of whatever kind. Each game's own code has its exact types.
AnyView: TypeAlias = View[Any]
AnyGame: TypeAlias = Game[Any, AnyView]
AnyPosition: TypeAlias = Position[Any]
ItsGame = TypeVar("ItsGame", bound=Game[Any, Any])
ItsView = TypeVar("ItsView", bound=AnyView)
ItsPosition = TypeVar("ItsPosition", bound=AnyPosition)
LOG_LINES = 30
PASS = "pass"  # the action that declines a race


class OddsGroup(NamedTuple):
    title: str
    questions: Mapping[str, Chance | Outcomes]
    is_slow: bool = False  # it gets a smaller sample, and holds up neither other odds nor a hint


class Guide(NamedTuple):
    """A first game: a staged deal, all its moves, and the key of a tip before each of yours."""

    deal: Callable[[], Game[Any, Any]]
    moves: Sequence[str]
    tips: Sequence[str]

    @staticmethod
    def from_script(deal: Callable[[], Game[Any, Any]], script: str) -> "Guide":
        """The script is written like "0: draw = key_of_a_tip, 1: pass"."""
        steps = [step.strip().partition(" = ") for step in script.split(",")]
        return Guide(deal, [step[0] for step in steps], [step[2] for step in steps])


@dataclass(frozen=True, kw_only=True)
class GameScreen(Generic[ItsGame, ItsView, ItsPosition]):
    """A game leaves out whatever has a default and does not apply to it."""

    spec: GameSpec[ItsGame, ItsView, Any, Any]
    felt: Callable[[ItsView, Look], Felt]  # the seats, the cards and the prompt
    story: Callable[[ItsView, Look], Iterator[list[str]]]  # each move's sentences, newest first
    history: Callable[[ItsView], Sequence[object]]
    action_name: Callable[[str, ItsView, Look], str]
    face: Callable[[str, ItsGame], Face]
    legend: Callable[[ItsGame], Legend]
    # The cards that moved, from that event of the history on.
    flights: Callable[[ItsView, Look, int], Iterable[Flight]] = lambda view, look, start: ()
    # And what is worth a pause, other than the win.
    moments: Callable[[ItsView, Look, int], Iterable[Moment]] = lambda view, look, start: ()
    odds: Callable[[ItsView, ItsPosition, Look], Iterable[OddsGroup]] | None = None
    # What to guess on this turn, if anything, and its true answer.
    guess: Callable[[ItsGame, ItsView, Look], tuple[str, bool] | None] = lambda *_: None
    # More arguments for `language.naming`, such as what to call a card.
    names: Callable[[ItsView, Look], Mapping[str, Callable[[object], str]]] = lambda view, look: {}
    guide: Guide | None = None
    entry: Callable[[Any, int], Entry] | None = None  # the calculator's form, from rules and seats
    # What a tap on a spot of the calculator's table means, given the seat that acts, its actions
    # and what has been picked so far: an action, or new picks towards one, or nothing.
    read_tap: Callable[[str, int, Sequence[str], Picks], str | Picks | None] = lambda *_: None

    # The set-up screen shows each rule that is a switch or a number. Numbers need their limits.
    rule_limits: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    has_colours: bool = False
    switches: Sequence[Switch] = ()  # under Options

    # Who may act and who may look, where that is more than taking turns with a hidden hand.
    racers: Callable[[ItsView], Collection[int]] = lambda view: ()
    is_played_openly: Callable[[ItsView], bool] = lambda view: False
    is_out: Callable[[ItsView, int], bool] = lambda view, seat: False
    shows_a_card: Callable[[str], bool] = lambda action: False
    starts_with_a_look: bool = False
    is_a_choice: Callable[[str], bool] = lambda action: True  # undo goes back to the last of these
    foul: Callable[[ItsGame, int], None] | None = None

    @property
    def name(self) -> str:
        return self.spec.name

    def bot_move(self, game: ItsGame, seat: int, level: str) -> str:
        """The bot is seeded by the move's number, so it repeats itself after an undo or reload."""
        bot = self.spec.bots.make(level, derive(game.seed, 99 + len(game.moves)), is_hurried=True)
        return str(bot(game.view(seat)))

    def naming(self, view: ItsView, look: Look) -> AbstractContextManager[object]:
        """Inside this, the library's steps and reasons call things what the table calls them."""
        return naming(
            seat=lambda seat: look.names[seat],
            action=lambda action: self.action_name(action, view, look),
            **self.names(view, look),
        )

    def scene(self, view: ItsView, look: Look, told: int | None = None) -> Board:
        """The felt and the log. Cards fly for the events from number `told` on."""
        story = self.story(view, look)
        latest = next(story, [])
        lines = chain.from_iterable(map(reversed, chain([latest], story)))
        flights = () if told is None else self.flights(view, look, told)
        return {
            **self.felt(view, look),
            "log": list(islice(lines, LOG_LINES)),
            "latest": " ".join(latest),
            "flights": list(flights),
            "moments": [] if told is None else list(self._moments(view, look, told)),
            "game": self.name,
            "title": say(f"{self.name}.name"),
            "over": view.is_over,
            "names": list(look.names),
            "legal": [str(action) for action in view.legal_actions],
        }

    def _moments(self, view: ItsView, look: Look, told: int) -> Iterator[Moment]:
        yield from self.moments(view, look, told)
        if view.is_over and told < len(self.history(view)):
            yield {"kind": "win", "text": look.result(view.winners), "seats": list(view.winners)}


AnyScreen: TypeAlias = GameScreen[Any, Any, Any]
