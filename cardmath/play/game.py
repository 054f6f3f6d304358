"""The shape of a game, whatever the cards."""

import copy
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from fractions import Fraction
from typing import Any, ClassVar, Generic, Self, TypeVar

from cardmath.arguments import several, whole
from cardmath.errors import CardmathError, IllegalMoveError, SaveFileError, SettingError
from cardmath.language import listed, quoted, say
from cardmath.play import saves
from cardmath.play.shuffle import SplitMix64, Stream, derive, seed_or_random
from cardmath.play.view import Action, View

AnyRules = TypeVar("AnyRules")
AnyView = TypeVar("AnyView", bound=View[Any])

_USUAL_RULES: dict[type, object] = {}  # made once, since rules are slow to check


class Game(ABC, Generic[Action, AnyView]):
    """The whole truth of one game. Bots, odds and pages get a `view` of it, and never this."""

    name: ClassVar[str]
    rules: Any

    def __init__(self, players: int, seed: int | None, first: int) -> None:
        self.players = players
        self.seed = seed_or_random(seed)
        self._turn = whole("first", first, 0, players - 1)
        self._setup: dict[str, Any] = {"players": players, "first": self._turn}
        self._shuffler = SplitMix64(derive(self.seed, Stream.CARDS))
        self._moves: list[str] = []
        self._winners: tuple[int, ...] = ()

    @property
    def is_over(self) -> bool:
        return bool(self._winners)

    @property
    def winners(self) -> list[int]:
        """The seats that won or share the win. Empty until the game ends."""
        return list(self._winners)

    @property
    def to_act(self) -> int | None:
        """The seat that the game waits for, or None once it is over."""
        return None if self._winners else self._turn

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """What `to_act` may do."""
        seat = self.to_act
        return () if seat is None else self._legal(seat)

    @property
    def moves(self) -> list[str]:
        """Everything played so far, as `seat: action`."""
        return list(self._moves)

    @property
    def setup(self) -> dict[str, Any]:
        """The arguments that dealt this game, apart from its `seed` and `rules`."""
        # Its lists hold only text and numbers, so this copy shares nothing that can be changed.
        return {k: v.copy() if isinstance(v, list) else v for k, v in self._setup.items()}

    def scores(self) -> list[Fraction]:
        """Each seat's share of the win, less any penalty. All are 0 until the game ends."""
        shared_by = len(self._winners) or 1
        return [Fraction(seat in self._winners, shared_by) for seat in range(self.players)]

    def play(self, action: str | int, seat: int | None = None) -> None:
        """Play an action or its notation, for `to_act` unless `seat` is given."""
        acting = self.to_act
        if acting is None:
            raise IllegalMoveError(say("game.over"))
        seat = acting if seat is None else self._seat(seat)
        self._play_one_of(self._legal(seat), action, seat)

    def replay(self, move: str) -> None:
        """Play one entry of another game's `moves`, such as "1: swap 2"."""
        self.play(move.partition(": ")[2], seat_in_move(move))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game as JSON, in one step: a failure leaves the old file as it was."""
        saves.write(path, record_of(self))

    def rewound(self, moves: int) -> Self:
        """A new game: this one as it stood after its first `moves` moves."""
        game = _dealt(type(self), self._setup, self.seed, self.rules)
        for move in self._moves[: whole("moves", moves, 0, len(self._moves))]:
            game.replay(move)
        return game

    @abstractmethod
    def view(self, seat: int) -> AnyView:
        """All that `seat` has seen, and nothing more."""

    @abstractmethod
    def hand(self, seat: int) -> Sequence[str]:
        """The true cards of a seat."""

    @abstractmethod
    def _legal(self, seat: int) -> tuple[Action, ...]: ...

    @abstractmethod
    def _read_action(self, action: object, /) -> Action: ...

    @abstractmethod
    def _apply(self, action: Action, seat: int) -> None:
        """Carry out an action that is known to be legal."""

    @abstractmethod
    def _piles(self) -> list[Sequence[str]]:
        """Every card of the game, pile by pile."""

    def _view(self, kind: type[AnyView], seat: int, fields: dict[str, object]) -> AnyView:
        """Adds the fields that every view has. It skips a frozen class's slow `__init__`."""
        fields["seat"], fields["to_act"], fields["winners"] = seat, self.to_act, self._winners
        fields["legal_actions"], fields["rules"] = self._legal(seat), self.rules
        view = object.__new__(kind)
        object.__setattr__(view, "__dict__", fields)
        return view

    def _play_one_of(self, legal: tuple[Action, ...], action: object, seat: int) -> None:
        chosen = self._read_action(action)
        if chosen not in legal:
            raise self._refusal(chosen, seat)
        self._moves.append(f"{seat}: {chosen}")
        self._apply(chosen, seat)

    def _check_alone(self, players: object, rules: object, *staging: object) -> None:
        """A game that was dealt from a position takes nothing that differs from it."""
        is_other = players not in (None, self.players) or rules not in (None, self.rules)
        if is_other or any(each is not None for each in staging):
            raise SettingError(say("position.alone"))

    def _refusal(self, action: Action, seat: int) -> CardmathError:
        legal = self._legal(seat)
        if not legal:
            return IllegalMoveError(say("game.not_your_turn", seat=seat, to_act=self.to_act))
        return IllegalMoveError(say("game.illegal", action=action, legal=listed(legal, 12)))

    def _seat(self, seat: object) -> int:
        if type(seat) is int and 0 <= seat < self.players:  # the usual case, for speed
            return seat
        return whole("seat", seat, 0, self.players - 1)

    def __copy__(self) -> Self:
        """Always a deep copy. One that shared its piles would move this game's cards too."""
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        if self._winners:
            state = say("game.won", count=len(self._winners), seats=listed(self._winners))
        else:
            state = say("game.waiting", seat=self.to_act)
        title = say(f"{self.name}.name")
        return f"<{say('game.summary', game=title, players=self.players, state=state)}>"


Dealt = TypeVar("Dealt", bound=Game[Any, Any])


def record_of(game: Game[Action, AnyView]) -> saves.Record:
    rules = {k: v if isinstance(v, int | None) else dict(v) for k, v in vars(game.rules).items()}
    return saves.Record(game.name, game.seed, rules, game.setup, game.moves, _fingerprint(game))


def restored(kind: type[Dealt], rules_class: type, record: saves.Record) -> Dealt:
    """Play the recorded moves again. That brings back what each seat knew, too."""
    if unknown := record.rules.keys() - {field.name for field in fields(rules_class)}:
        raise SaveFileError(say("file.field", name=quoted(min(unknown))))
    rules = rules_class(**record.rules)
    try:
        game = _dealt(kind, record.setup, record.seed, rules)
    except TypeError:
        raise SaveFileError(say("file.field", name="setup")) from None
    for number, move in enumerate(record.moves, 1):
        try:
            game.replay(move)
        except CardmathError as error:
            raise SaveFileError(say("save.move", number=number, cause=error)) from None
    if _fingerprint(game) != record.check:
        raise SaveFileError(say("save.check"))
    return game


def _dealt(
    kind: Callable[..., Dealt], setup: Mapping[str, object], seed: int, rules: object
) -> Dealt:
    return kind(**setup, seed=seed, rules=rules)


def _fingerprint(game: Game[Action, AnyView]) -> str:
    return saves.fingerprint(game._piles())  # noqa: SLF001


def seat_in_move(move: str) -> int:
    text = move.partition(": ")[0]
    if not (text.isascii() and text.isdigit() and len(text) <= 2):
        raise SettingError(say("file.field", name="moves"))
    return int(text)


def checked_rules(rules: object, kind: type[AnyRules]) -> AnyRules:
    if rules is None:
        rules = _USUAL_RULES.get(kind) or _USUAL_RULES.setdefault(kind, kind())
    if not isinstance(rules, kind):
        raise SettingError(say("game.rules", module=kind.__module__.split(".")[1]))
    return rules


def checked_text(position: object) -> str:
    if not isinstance(position, str):
        raise SettingError(say("position.not_text", value=quoted(position)))
    return position


def seats_for(most: int, players: int | None, **per_seat: object) -> int:
    """The number of players, from `players` or from any lists with an entry for each seat."""
    counts = {len(several(k, v, 2, most)) for k, v in per_seat.items() if v is not None}
    if players is not None:
        counts.add(whole("players", players, 2, most))
    if len(counts) > 1:
        raise SettingError(say("game.seats_differ", counts=listed(sorted(counts))))
    return counts.pop() if counts else 2
