"""What a calculator shows at one moment, and what a tap would then mean."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from cardmath.activity.calculator.moments import AnyFollower, Moment
from cardmath.activity.calculator.scenes import Key, Keyed
from cardmath.activity.felt.look import Look
from cardmath.activity.felt.screen import AnyPosition, AnyScreen, AnyView
from cardmath.errors import CardmathError
from cardmath.language import say
from cardmath.play.following import ME, Asking, Move


class Situation:
    def __init__(self, screen: AnyScreen, moments: Sequence[Moment]) -> None:
        self.screen, self.moments, self.now = screen, moments, moments[-1]

    @cached_property
    def game(self) -> AnyFollower | None:
        """The followed game, moved on past a race in which no stick has been reported."""
        game = self.now.game
        return game.moved_on() if game and self.now.sticker is None else game

    @property
    def me(self) -> int:
        return self.game.me if self.game else ME

    @property
    def look(self) -> Look:
        players = self.game.players if self.game else self.now.entry.players
        names = [say("play.player", number=seat + 1) for seat in range(players)]
        names[self.me] = say("play.you")
        return Look(names, reminds=True, me=self.me)

    @property
    def actor(self) -> int | None:
        return self.game.to_act if self.game and self.now.sticker is None else self.now.sticker

    @property
    def acting(self) -> int:
        return self.me if self.actor is None else self.actor

    @property
    def offered(self) -> tuple[str, ...]:
        """The actions that a tap on the table reports."""
        if self.game is None or self.actor is None or self.now.pending:
            return ()
        return self.game.offered(self.actor)

    @property
    def likely_move(self) -> Move | None:
        """The move that a tap on the keypad reports."""
        return self.now.pending or (self.game.likely_move() if self.game else None)

    @property
    def racers(self) -> list[int]:
        if not self.now.game or self.now.pending or self.now.sticker is not None:
            return []
        return sorted(self.screen.racers(self.now.game.view(self.me)))

    @cached_property
    def position(self) -> AnyPosition:
        position: AnyPosition = (
            self.now.game.view(self.me).position() if self.now.game else self.now.entry.position()
        )
        return position

    @cached_property
    def view(self) -> AnyView | None:
        """My view for the odds, or None while there is nothing to judge."""
        view: AnyView | None = None
        if self.now.game and self.game:
            view = (self.now.game if self.me in self.racers else self.game).view(self.me)
        elif coaching := self.screen.spec.coaching:
            with suppress(CardmathError):
                view = coaching().view_of(self.position)
        return None if view is None or view.is_over or self.now.pending else view

    @cached_property
    def decisions(self) -> list[AnyView | AnyPosition]:
        """What the coach is asked about: a race that is still open, and then my turn."""
        if self.view is None:
            return []
        if self.game is None:
            if race := self.now.entry.race():
                return [race, self.position]
            return [self.position] if self.view.legal_actions else []
        views = [self.view, self.game.view(self.me)] if self.me in self.racers else [self.view]
        return [view for view in views if view.legal_actions]

    @cached_property
    def asking(self) -> Asking | None:
        try:
            if self.now.game and self.likely_move:
                self.now.game.after(*self.likely_move)
        except Asking as asking:
            return asking
        return None

    def scene(self, told: int | None) -> Keyed:
        return self._following(self.game, told) if self.game else self._entering()

    @property
    def _title(self) -> str:
        return say("calculator.title", game=say(f"{self.screen.name}.name"))

    @cached_property
    def text(self) -> str:
        """The position that the advice is about."""
        if self.game is None:
            race = self.now.entry.race()
            return str((race.position() if race else self.position).text)
        game = self._before_the_end() if self.game.is_over else self.now.game or self.game
        return str(game.view(self.me).position().text)

    def _before_the_end(self) -> AnyFollower:
        """The game just before its end. Its hidden cards were made up, so they stay face down."""
        own = (each.game for each in reversed(self.moments) if each.entry is self.now.entry)
        return next((g for g in own if g and not g.is_over), None) or self.now.entry.follower()

    def _entering(self) -> Keyed:
        return {
            "game": self.screen.name,
            "title": self._title,
            "over": False,
            "names": list(self.look.names),
            "legal": [],
            "flights": [],
            "moments": [],
            "log": [],
            "latest": "",
            "prompt": say("calculator.enter"),
            "form": self.now.entry.scene(self.look.names),
            "keys": self._keys(self.now.entry.left()),
            "actor": None,
            "stickers": [],
            "can_foul": False,
        }

    def _following(self, game: AnyFollower, told: int | None) -> Keyed:
        shown = self._before_the_end() if game.is_over else game
        look, asking = self.look, self.asking
        scene = self.screen.scene(
            replace(shown.view(self.me), legal_actions=self.offered), look, told
        )
        if self.actor is None:
            scene["prompt"] = say("calculator.over")
        elif asking and (self.now.pending or self.actor == self.me):
            scene["prompt"] = str(asking.prompt)
        elif self.actor != self.me or self.now.sticker is not None:
            scene["prompt"] = game.prompt(look.names[self.actor])
        return {
            **scene,
            "title": self._title,
            "over": False,
            "form": None,
            "keys": self._keys(asking.options if asking else {}),
            "actor": self.actor,
            "stickers": self.racers,
            "can_foul": self.screen.foul is not None and not game.is_over,
        }

    def _keys(self, options: Mapping[str, int]) -> list[Key]:
        """Every answer always has a key, so that nothing moves between two taps."""
        entry = self.now.entry
        cards: list[Key] = [
            {"name": name, "label": face["label"], "card": face, "left": options.get(name, 0)}
            for name, face in ((card, entry.face(card)) for card in entry.left())
        ]
        words: list[Key] = [
            {"name": w, "label": say(f"calculator.{w}"), "card": None, "left": options.get(w, 0)}
            for w in (entry.WORDS if self.game else ())
        ]
        return cards + words
