"""Follow a real game of 5 Alive from one seat."""

from collections import Counter
from collections.abc import Sequence

from cardmath.five_alive.game import Game
from cardmath.five_alive.odds.knowledge import follow
from cardmath.five_alive.rules.actions import BUST, Action
from cardmath.five_alive.rules.cards import CARDS, Card, in_order
from cardmath.five_alive.rules.events import Kind
from cardmath.five_alive.view import View
from cardmath.language import Text, say
from cardmath.play import following
from cardmath.play.following import Move

MOST_CASES = 200  # past this, checking each card's route would make a tap slow


class Follower(Game, following.Follower[Action, View]):
    """A game that follows real cards, starting from a `position`.

    The action "play" leaves the card open: it is then asked for, with "bust" as a choice.
    """

    def stack_discards(self, cards: Sequence[str]) -> None:
        """Put the discards in order. A position loses it, but the table shows the top one."""
        self._table.discards = list(map(Card, cards))

    def likely_move(self) -> Move | None:
        return None if self.is_over else Move(self._turn, "play")

    def offered(self, seat: int) -> tuple[Action, ...]:
        return self._legal(seat) if seat == self.me else ()

    def prompt(self, name: str) -> str:
        return say("calculator.which_played", number=self._turn + 1)

    def _follow(self, seat: int, action: str) -> None:
        if action != "play":
            return self.play(action, seat)
        if seat == self.me:
            hand = Counter[str](self._table.hands[self.me])
            held = {each: hand[each] or 1 for each in self._legal(self.me)}
            return self.play(self._ask(Text("calculator.which_i_played"), held), self.me)
        cards = self._may_hold(seat)
        options: dict[str, int] = {
            c: n for c, n in cards.items() if self.rules.can_play(c, self._total)
        }
        too_high = sum(cards.values()) - sum(options.values())
        options[BUST] = int(too_high >= len(self._table.hands[seat]))
        answer = self._ask(Text("calculator.which_played", number=seat + 1), options)
        if answer == BUST:
            return self._apply(BUST, seat)
        self._make(self._table.hands[seat], 0, Card(answer))
        return self.play(answer, seat)

    def _holds_a_zero(self, seat: int) -> bool:
        if seat == self.me:
            return super()._holds_a_zero(seat)
        options = {"yes": int(Card.ZERO in self._may_hold(seat)), "no": 1}
        if pays := self._ask(Text("calculator.paid_bomb", number=seat + 1), options) == "yes":
            self._make(self._table.hands[seat], 0, Card.ZERO)
        return pays

    def _from_stock(self, seat: int) -> Card:
        if seat == self.me:
            known = follow(self.view(self.me))
            options = self._possible(known.stock)
            self._make(
                self._table.stock, -1, Card(self._ask(Text("calculator.which_drawn"), options))
            )
        return super()._from_stock(seat)

    def _show_hands(self, kind: Kind, seat: int) -> None:
        table, told = self._table, list[Card]()
        for left in range(len(table.hands[self.me]), 0, -1):
            options = Counter(
                card for pile in (*self._hidden(), table.hands[self.me]) for card in pile
            )
            prompt = Text("calculator.new_hand", count=left, cards=" ".join(told) or "–")
            told.append(Card(self._ask(prompt, options)))
            self._make(table.hands[self.me], -1, told[-1])
            table.hands[self.me].pop()
        table.hands[self.me] = in_order(told)
        super()._show_hands(kind, seat)

    def _may_hold(self, seat: int) -> dict[Card, int]:
        return self._possible(follow(self.view(self.me)).holdings[seat])

    def _possible(self, bag: tuple[int, ...]) -> dict[Card, int]:
        """The unseen cards that can be in a bag, with how many of each are unseen."""
        known = follow(self.view(self.me))
        sources = {known.bags.holds[cell] for each in known.bags.sources(bag) for cell in each}
        cards = [card for card in CARDS if known.unseen[card] > 0 and card in sources]
        if known.mixings and (cases := known.bags.mixture(MOST_CASES)):
            cards = [card for card in cards if known.bags.after(cases, bag, {card})]
        return {card: known.unseen[card] for card in cards}

    def _hidden(self) -> list[list[Card]]:
        others = (hand for seat, hand in enumerate(self._table.hands) if seat != self.me)
        return [self._table.stock, *others, self._table.set_aside]

    def _make(self, pile: list[Card], index: int, card: Card) -> None:
        """Trade a made-up card for the real one, wherever that has been hiding."""
        other = next(each for each in (pile, *self._hidden()) if card in each)
        other[other.index(card)], pile[index] = pile[index], card
