"""The rules of 5 Alive, move by move."""

from collections.abc import Sequence

from cardmath.arguments import several, switch, whole
from cardmath.errors import CardmathError, IllegalMoveError, ImpossibleError, TooManyCardsError
from cardmath.five_alive.rules.actions import BUST, Action, read_action
from cardmath.five_alive.rules.cards import DRAWS, Card, in_order
from cardmath.five_alive.rules.events import Ending, Event, Kind, Start
from cardmath.five_alive.rules.options import (
    MOST_PLAYERS,
    MOST_ROUNDS,
    MOST_TURNS,
    Rules,
    living_after,
    turn_after,
)
from cardmath.five_alive.rules.table import (
    CardsInPlay,
    checked_lives,
    deal_round,
    lay_table,
    unshuffled,
)
from cardmath.five_alive.view import View
from cardmath.language import say
from cardmath.play import game
from cardmath.play.history import History
from cardmath.play.shuffle import seed_or_random
from cardmath.play.typed_cards import Staging, TypedCards

_HITTING = {Card.BOMB, Card.REDEAL, *DRAWS}  # the cards that act on the other hands


class Game(game.Game[Action, View]):
    """A game of 5 Alive, shuffled from `seed`.

    To stage its first round, give `hands`, `stock` (top card first), `discards`, `total`, `lives`
    or `clockwise`. A `?` among the cards is dealt from the rest of the deck. `position` and
    `unseen` are how a game from `deal()` is set up again.
    """

    name = "five_alive"

    def __init__(
        self,
        players: int | None = None,
        *,
        seed: int | None = None,
        first: int = 0,
        rules: Rules | None = None,
        hands: Sequence[object] | None = None,
        stock: TypedCards = None,
        discards: TypedCards = None,
        total: int = 0,
        lives: Sequence[int] | None = None,
        clockwise: bool = True,
        position: str | None = None,
        unseen: Sequence[TypedCards] | None = None,
    ) -> None:
        if position is not None or unseen is not None:
            from cardmath.five_alive.dealing import dealing_of  # it loads numpy

            dealing = dealing_of(game.checked_text(position))
            unseen = dealing.resume(self, unseen, seed_or_random(seed))
            unusual = total or None, None if clockwise else False  # None for a default
            self._check_alone(players, rules, hands, stock, discards, lives, *unusual)
            self._setup |= {"position": position, "unseen": unseen}
            return
        hands = None if hands is None else several("hands", hands, 2, MOST_PLAYERS)
        lives = None if lives is None else several("lives", lives, 2, MOST_PLAYERS)
        super().__init__(
            game.seats_for(MOST_PLAYERS, players, hands=hands, lives=lives), seed, first
        )
        self.rules: Rules = game.checked_rules(rules, Rules)
        self._lives = checked_lives(lives, self.players, self.rules)
        self._total = whole("total", total, 0, self.rules.limit, ImpossibleError)
        self._clockwise = switch("clockwise", clockwise)
        if not self._lives[self._turn]:
            raise ImpossibleError(say("five_alive.is_out", seat=self._turn))
        asked, there = len(self._living()) * self.rules.hand_size, len(unshuffled(self.rules))
        if asked > there:
            raise TooManyCardsError(say("five_alive.deal_too_large", asked=asked, there=there))
        staging = Staging(hands, stock, discards)
        self._table, staged = lay_table(self.rules, self._lives, staging, self._shuffler)
        self._setup |= staged | {"total": self._total, "lives": self.lives, "clockwise": clockwise}
        self._history: History[Event] = History([()] * self.players)
        self._round, self._turns = 1, 0
        self.ending: Ending | None = None
        self._show_hands(Kind.DEAL, self._turn)
        if self._table.discards:
            self._history.public(Event(Kind.DISCARDS, self._turn, cards=(*self._table.discards,)))

    def _resume(
        self, view: View, seed: int, table: CardsInPlay, pasts: Sequence[Sequence[Event]]
    ) -> None:
        """Begin where a view stands. `pasts` has each seat's events."""
        super().__init__(view.players, seed, view.to_act or 0)
        self._shuffler.shuffle(table.stock)
        # After very many mixings, the hands that were set aside are not told from the stock.
        table.set_aside += table.stock[view.stock_size :]
        del table.stock[view.stock_size :]
        self.rules, self._table, self._lives = view.rules, table, list(view.lives)
        self._total, self._clockwise = view.total, view.clockwise
        self._round, self._turns = view.round, view.turns
        self._winners, self.ending = view.winners, view.ending
        self._history = History(pasts)

    @property
    def total(self) -> int:
        return self._total

    @property
    def lives(self) -> list[int]:
        return list(self._lives)

    @property
    def clockwise(self) -> bool:
        return self._clockwise

    def hand(self, seat: int) -> list[Card]:
        """The true cards of a seat. Empty for a player who is out."""
        return list(self._table.hands[self._seat(seat)])

    def view(self, seat: int) -> View:
        seat, table = self._seat(seat), self._table
        fields = {
            "total": self._total,
            "hand": tuple(table.hands[seat]),
            "sizes": tuple(map(len, table.hands)),
            "lives": tuple(self._lives),
            "clockwise": self._clockwise,
            "discards": tuple(table.discards),
            "stock_size": len(table.stock),
            "round": self._round,
            "turns": self._turns,
            "ending": self.ending,
            "history": self._history.seen_by(seat),
        }
        return self._view(View, seat, fields)

    # What may be done

    def _legal(self, seat: int) -> tuple[Action, ...]:
        """A player who can play a card must. One who cannot goes bust."""
        if seat != self._turn or self._winners:
            return ()
        return self.rules.playable(self._table.hands[seat], self._total) or (BUST,)

    def _refusal(self, action: Action, seat: int) -> CardmathError:
        if seat == self.to_act and isinstance(action, Card):
            if action not in self._table.hands[seat]:
                return IllegalMoveError(say("five_alive.move.not_held", card=action, seat=seat))
            numbers = {"total": self._total, "limit": self.rules.limit}
            return IllegalMoveError(say("five_alive.move.too_high", card=action, **numbers))
        return super()._refusal(action, seat)

    # What each action does

    def _apply(self, action: Action, seat: int) -> None:
        if isinstance(action, Card):
            self._play_card(action, seat)
        else:  # a bust
            self._lose_life(Event(Kind.BUST, seat, total=self._total))
            self._total = 0
        self._turns += 1
        someone_went_out = self._settle_going_out()
        if self._lives.count(0) == self.players - 1:
            self._winners, self.ending = tuple(self._living()), Ending.LAST_ALIVE
        elif someone_went_out or self._turns >= MOST_TURNS:
            self._next_round(seat)
        else:
            self._turn, self._clockwise = turn_after(action, seat, self._lives, self._clockwise)

    def _play_card(self, card: Card, seat: int) -> None:
        sizes = tuple(map(len, self._table.hands))
        self._history.public(Event(Kind.PLAY, seat, card, self._total, (), sizes))
        self._discard(seat, card)
        self._total = self.rules.total_after(card, self._total)
        if card not in _HITTING:
            return
        if card is Card.BOMB:
            self._bomb(seat)
        elif not self._table.hands[seat]:
            return  # the round is over, so nobody draws and nothing is redealt
        elif card is Card.REDEAL:
            self._redeal(seat)
        else:
            for other in self._others(seat):
                for _ in range(DRAWS[card]):
                    self._draw(other)

    def _bomb(self, seat: int) -> None:
        """Every other player discards a 0, or loses a life if they have none."""
        for other in self._others(seat):
            if self._holds_a_zero(other):
                self._discard(other, Card.ZERO)
                self._history.public(Event(Kind.PAY_BOMB, other, Card.ZERO))
            else:
                self._lose_life(Event(Kind.HIT_BY_BOMB, other))

    def _holds_a_zero(self, seat: int) -> bool:
        return Card.ZERO in self._table.hands[seat]

    def _redeal(self, seat: int) -> None:
        """All hands are shuffled together and dealt out one by one, starting on the left."""
        cards = in_order(card for hand in self._table.hands for card in hand)
        self._shuffler.shuffle(cards)
        order = [*living_after(seat, self._lives), seat]
        for place, receiver in enumerate(order):
            self._table.hands[receiver] = in_order(cards[place :: len(order)])
        self._show_hands(Kind.REDEAL, seat)

    def _draw(self, seat: int) -> None:
        table = self._table
        if not table.stock and table.discards:
            table.stock, table.discards = in_order(table.discards), []
            self._history.public(Event(Kind.RESHUFFLE, seat, cards=tuple(table.stock)))
            self._shuffler.shuffle(table.stock)
        if table.stock:  # otherwise the draw is waived
            card = self._from_stock(seat)
            table.hands[seat] = in_order([*table.hands[seat], card])
            self._history.private(seat, Event(Kind.DRAW, seat, card), Event(Kind.DRAW, seat))

    def _from_stock(self, seat: int) -> Card:
        return self._table.stock.pop()

    def _settle_going_out(self) -> bool:
        """Whether someone has no cards left. If so, all who still hold cards lose a life."""
        hands = self._table.hands
        # Players who are out hold no cards either, and do not count.
        if all(hands) or hands.count([]) == self._lives.count(0):
            return False
        living = self._living()
        gone_out = [seat for seat in living if not hands[seat]]
        for seat in gone_out:
            self._history.public(Event(Kind.GO_OUT, seat))
        for seat in living:
            if seat not in gone_out:
                self._lose_life(Event(Kind.CAUGHT, seat))
        return True

    def _next_round(self, last_seat: int) -> None:
        if self._round >= MOST_ROUNDS:
            most = max(self._lives)
            self._winners = tuple(seat for seat in self._living() if self._lives[seat] == most)
            self.ending = Ending.ROUND_LIMIT
            return
        self._table = deal_round(self.rules, self._lives, self._shuffler)
        self._round, self._turns, self._total, self._clockwise = self._round + 1, 0, 0, True
        self._turn = self._others(last_seat)[0]
        self._show_hands(Kind.DEAL, self._turn)

    def _lose_life(self, cause: Event) -> None:
        """A player with no lives is out at once, and their hand is set aside unseen."""
        seat = cause.seat
        self._history.public(cause)
        self._lives[seat] -= 1
        if not self._lives[seat]:
            self._table.set_aside += self._table.hands[seat]
            self._table.hands[seat] = []
            self._history.public(Event(Kind.NO_LIVES, seat))

    def _discard(self, seat: int, card: Card) -> None:
        self._table.hands[seat].remove(card)
        self._table.discards.append(card)

    def _show_hands(self, kind: Kind, seat: int) -> None:
        sizes = tuple(map(len, self._table.hands))
        is_first = kind is Kind.DEAL and self._round == 1
        start = Start(tuple(self._lives), self._clockwise) if is_first else None
        for owner, hand in enumerate(self._table.hands):
            event = Event(kind, seat, None, self._total, tuple(hand), sizes, start)
            self._history.only(owner, event)

    def _living(self) -> list[int]:
        return [seat for seat, lives in enumerate(self._lives) if lives]

    def _others(self, seat: int) -> list[int]:
        return living_after(seat, self._lives, self._clockwise)

    # For saving and replaying

    _read_action = staticmethod(read_action)

    def _piles(self) -> list[Sequence[str]]:
        table = self._table
        return [*table.hands, table.stock, table.discards, table.set_aside]
