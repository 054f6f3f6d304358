"""Follow a game that is played with real cards.

A follower is the game itself, with made-up hidden cards. Whenever the rules are about to show one,
it asks what the real card was, and changes the made-up one to match. So my view is true.
"""

import copy
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self, TypeVar

from cardmath.errors import TooManyCardsError
from cardmath.language import Text, say
from cardmath.play.game import AnyView, Game
from cardmath.play.view import Action

ME = 0
Answer = TypeVar("Answer", bound=str)


@dataclass
class Asking(Exception):
    """The move cannot go on without an answer. `options` gives how many of each are left."""

    prompt: Text
    options: Mapping[str, int]


class Move(NamedTuple):
    """A real move, with the cards that it showed, in the order in which they were asked for."""

    seat: int
    action: str
    answers: tuple[str, ...] = ()


class Follower(Game[Action, AnyView]):
    me = ME  # a position from a view may be another seat's
    _answers: list[str]

    def after(self, seat: int, action: str, answers: Sequence[str]) -> Self:
        """A new follower, one real move on. Raises `Asking` if that takes more answers."""
        later = copy.deepcopy(self)
        later.follow(seat, action, answers)
        return later

    def follow(self, seat: int, action: str, answers: Sequence[str]) -> None:
        """Like `after`, but in place, so a refusal leaves this follower unfit for use."""
        self._answers = list(answers)
        self._follow(self._seat(seat), action)

    def moved_on(self) -> Self:
        """The game as it stands if nobody interrupts."""
        return self

    @abstractmethod
    def likely_move(self) -> Move | None:
        """The move that is meant if all that is reported is a card."""

    @abstractmethod
    def offered(self, seat: int) -> tuple[Action, ...]:
        """The other moves that may be reported for a seat. None depends on a made-up card."""

    def prompt(self, name: str) -> str:
        """What to report of the player with that name, who is to act."""
        return say("play.waiting", name=name)

    @abstractmethod
    def _follow(self, seat: int, action: str) -> None: ...

    def _ask(self, prompt: Text, options: Mapping[Answer, int]) -> str:
        left: dict[str, int] = dict(options.items())
        if not self._answers:
            raise Asking(prompt, left)
        answer = self._answers.pop(0)
        if not left.get(answer):
            raise TooManyCardsError(say("calculator.none_left", card=answer))
        return answer
