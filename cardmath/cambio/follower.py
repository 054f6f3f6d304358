"""Follow a real game of Cambio from one seat."""

from collections import Counter
from typing import Self

from cardmath.cambio.game import Game
from cardmath.cambio.odds.knowledge import Trace, follow
from cardmath.cambio.rules.actions import DRAW, PASS, Action, Place, Verb, on_slot, read_action
from cardmath.cambio.rules.cards import Card
from cardmath.cambio.rules.events import Phase
from cardmath.cambio.rules.table import FaceDown
from cardmath.cambio.view import View
from cardmath.language import Text, say
from cardmath.play import following
from cardmath.play.following import Move


class Follower(Game, following.Follower[Action, View]):
    """A game that follows real cards, starting from a `position`.

    Nobody reports a pass or an opponent's draw: each is taken for granted when play moves on.
    """

    def moved_on(self) -> Self:
        return self.after(self.me, "go on", ()) if self._phase is Phase.RACE else self

    def likely_move(self) -> Move | None:
        if self._phase is Phase.TURN and DRAW in self.legal_actions:
            return Move(self._turn, "draw" if self._turn == self.me else "discard")
        return None

    def offered(self, seat: int) -> tuple[Action, ...]:
        actions = [action for action in self._legal(seat) if action != DRAW]
        if seat != self.me and DRAW in self._legal(seat):
            actions += [on_slot(Verb.SWAP, slot) for slot in sorted(self._table.hands[seat])]
        return tuple(actions)

    def prompt(self, name: str) -> str:
        is_drawing = self.likely_move() is not None
        return say(f"calculator.prompt.{'drawn' if is_drawing else self._phase}", name=name)

    def _follow(self, seat: int, action: str) -> None:
        if action == "foul":
            return self.foul(seat)
        verb = None if action == "go on" else read_action(action).verb
        if verb is Verb.PASS and self._phase is Phase.RACE:
            verb = None  # nobody sticks after all
        while verb is not Verb.STICK and self._phase is Phase.RACE:
            self.play(PASS)
        if verb in (Verb.DISCARD, Verb.SWAP) and self._phase is Phase.TURN:
            self.play(DRAW, seat)
        return self.play(action, seat) if verb else None

    def _draw(self, seat: int) -> None:
        if seat == self.me:
            self._refill_stock(seat)
            known = follow(self.view(self.me))
            top = FaceDown(self._table.stock.pop())
            self._find_out(top, Trace(len(known.pools) - 1), Text("calculator.which_drawn"))
            self._table.stock.append(top.card)
        super()._draw(seat)

    def _discard(self, seat: int) -> None:
        if self._drawn and (trace := follow(self.view(self.me)).drawn):
            self._find_out(self._drawn, trace, Text("calculator.which_discarded"))
        super()._discard(seat)

    def _swap(self, place: Place) -> None:
        self._turn_up(place, Text("calculator.which_thrown"))
        super()._swap(place)

    def _look(self, seat: int, place: Place) -> None:
        if seat == self.me:
            self._turn_up(place, Text("calculator.which_seen"))
        super()._look(seat, place)

    def _stick(self, seat: int, place: Place) -> None:
        self._turn_up(place, Text("calculator.which_stuck"))
        super()._stick(seat, place)

    def _turn_up(self, place: Place, prompt: Text) -> None:
        self._find_out(self._table[place], follow(self.view(self.me))[place], prompt)

    def _find_out(self, face_down: FaceDown, trace: Trace, prompt: Text) -> None:
        """Ask what a card really is, and trade it with a hidden card of that kind from its pool."""
        if trace.card:
            return
        known, table = follow(self.view(self.me)), self._table
        kind = self._ask(prompt, Counter(card.kind for card in known.pools[trace.pool].elements()))
        stock = (
            [FaceDown(card) for card in table.stock] if trace.pool == len(known.pools) - 1 else []
        )
        held: list[tuple[FaceDown | None, Trace | None]] = [
            (table[p], known[p]) for p in table.places(range(self.players))
        ]
        held.append((self._drawn, known.drawn))
        hidden = [each for each, t in held if each and t and not t.card and t.pool == trace.pool]
        other = next(each for each in (face_down, *stock, *hidden) if each.card.kind == kind)
        real: Card = other.card
        other.card, face_down.card = face_down.card, real
        table.stock[: len(stock)] = [each.card for each in stock]
