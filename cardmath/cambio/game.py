"""The rules of Cambio, move by move."""

from collections.abc import Sequence
from fractions import Fraction

from cardmath.arguments import several
from cardmath.cambio.rules.actions import (
    CALL,
    DISCARD,
    DRAW,
    TAKE,
    Action,
    Place,
    Verb,
    read_action,
)
from cardmath.cambio.rules.cards import Card
from cardmath.cambio.rules.choices import answers_to_discard, on_each_slot, uses_of_power
from cardmath.cambio.rules.events import Ending, Event, Kind, Phase
from cardmath.cambio.rules.options import MOST_PLAYERS, MOST_TURNS, SEEN_AT_DEAL, Power, Rules
from cardmath.cambio.rules.table import EVERYONE, CardsInPlay, FaceDown, lay_table
from cardmath.cambio.view import View
from cardmath.errors import CardmathError, IllegalMoveError, TooLateError
from cardmath.language import say
from cardmath.play import game
from cardmath.play.history import History
from cardmath.play.shuffle import SplitMix64, Stream, derive, seed_or_random
from cardmath.play.typed_cards import Staging, TypedCards


class Game(game.Game[Action, View]):
    """A game of Cambio, shuffled from `seed`.

    To stage one, give `hands` (slots from 0), `stock` (top card first) or `discards` (top card
    last). A `?` among them is dealt from the rest of the deck. `position` and `unseen` are how
    a game from `deal()` is set up again.
    """

    name = "cambio"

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
        position: str | None = None,
        unseen: TypedCards = None,
    ) -> None:
        if position is not None or unseen is not None:
            from cardmath.cambio.dealing import dealing_of  # it loads numpy

            dealing = dealing_of(game.checked_text(position))
            unseen = dealing.resume(self, unseen, seed_or_random(seed))
            self._check_alone(players, rules, hands, stock, discards)
            self._setup |= {"position": position, "unseen": unseen}
            return
        hands = None if hands is None else several("hands", hands, 2, MOST_PLAYERS)
        self._begin(game.seats_for(MOST_PLAYERS, players, hands=hands), seed, first, rules)
        staging = Staging(hands, stock, discards)
        decks = self.rules.decks_for(self.players)
        self._table, staged = lay_table(self.players, decks, staging, self._shuffler)
        self._setup |= staged
        self._look_at_near_cards()

    def _begin(self, players: int, seed: int | None, first: int, rules: Rules | None) -> None:
        """Everything but the cards."""
        super().__init__(players, seed, first)
        self.rules: Rules = game.checked_rules(rules, Rules)
        self._racer = SplitMix64(derive(self.seed, Stream.RACE))
        self._history: History[Event] = History([()] * self.players)
        self._phase = Phase.TURN
        self._turns = 0
        self._drawn: FaceDown | None = None
        self._looked: tuple[Place, ...] = ()
        self._race: list[int] = []  # the seats yet to answer, quickest first
        self._gift: tuple[int, Place] | None = None  # who gives, and to where
        self._caller: int | None = None
        self._fouls = [0] * self.players
        self._has_top = True  # a typed position need not say which discard is on top
        self.ending: Ending | None = None

    def _resume(
        self,
        view: View,
        seed: int,
        unseen: Sequence[Card],
        stock: list[Card],
        pasts: Sequence[Sequence[Event]],
    ) -> None:
        """Begin where a view stands. `unseen` fills its gaps. `pasts` has each seat's events."""
        self._begin(view.players, seed, view.turn, view.rules)
        cards = iter(unseen)
        self._shuffler.shuffle(stock)
        hands: list[dict[int, FaceDown]] = [{} for _ in pasts]
        for seat, slot, card, seen_by, was_kept in view.slots:
            hands[seat][slot] = FaceDown(card or next(cards), seen_by, was_kept)
        self._table = CardsInPlay(hands, stock, list(view.discards))
        if view.phase in (Phase.DRAWN, Phase.TAKEN):
            seen_by = EVERYONE if view.phase is Phase.TAKEN else 1 << view.turn
            self._drawn = FaceDown(view.drawn or next(cards), seen_by)
        self._race = sorted(view.racing)
        self._racer.shuffle(self._race)
        self._race.sort(key=lambda seat: seat != view.to_act)
        if view.gift_to and view.to_act is not None:
            self._gift = view.to_act, view.gift_to
        self._phase, self._turns, self._looked = view.phase, view.turns, view.looked
        self._caller, self._fouls = view.caller, list(view.fouls)
        self._winners, self.ending = view.winners, view.ending
        if start := view.history[0].start:
            has_thrown = any(e.kind in (Kind.DISCARD, Kind.SWAP) for e in view.history)
            self._has_top = start.has_top or has_thrown
        self._history = History(pasts)

    @property
    def phase(self) -> Phase:
        return self._phase

    @property
    def turns(self) -> int:
        """How many are finished."""
        return self._turns

    @property
    def caller(self) -> int | None:
        return self._caller

    @property
    def to_act(self) -> int | None:
        if self._race:
            return self._race[0]
        if self._winners:
            return None
        return self._gift[0] if self._gift else self._turn

    def hand(self, seat: int) -> list[Card]:
        """The true cards of a seat, in slot order with no gaps."""
        return [face_down.card for face_down in self._table.hands[self._seat(seat)].values()]

    def sums(self) -> list[int]:
        """The true sum of each hand."""
        values = self.rules.values
        return [sum([values[c.card.kind] for c in hand.values()]) for hand in self._table.hands]

    def scores(self) -> list[Fraction]:
        scores = super().scores()
        if self.is_over and self._caller is not None and self._caller not in self._winners:
            scores[self._caller] -= self.rules.failed_call_penalty
        return scores

    def replay(self, move: str) -> None:
        if move.endswith(": foul"):
            self.foul(game.seat_in_move(move))
        else:
            super().replay(move)

    def foul(self, seat: int) -> None:
        """Report a two-handed play. The first is a warning, and each later one costs a card."""
        seat = self._seat(seat)
        if self.is_over:
            raise IllegalMoveError(say("game.over"))
        self._moves.append(f"{seat}: foul")
        self._fouls[seat] += 1
        self._history.public(Event(Kind.FOUL, seat))
        if self._fouls[seat] > 1:
            self._deal_unseen(seat, Kind.PENALTY)
        if self._phase is Phase.TURN and self._caller is not None and not self._table.can_draw:
            self._turn_over(Ending.CALL)

    def view(self, seat: int) -> View:
        seat, table, drawn = self._seat(seat), self._table, self._drawn
        fields = {
            "phase": self._phase,
            "turn": self._turn,
            "turns": self._turns,
            "slots": table.seen_by(seat),
            "drawn": drawn.card if drawn and drawn.seen_by >> seat & 1 else None,
            "discards": tuple(table.discards),
            "stock_size": len(table.stock),
            "looked": self._looked,
            "racing": frozenset(self._race),
            "gift_to": self._gift[1] if self._gift else None,
            "caller": self._caller,
            "fouls": tuple(self._fouls),
            "ending": self.ending,
            "history": self._history.seen_by(seat),
        }
        return self._view(View, seat, fields)

    # What may be done

    def _legal(self, seat: int) -> tuple[Action, ...]:
        table = self._table
        if seat in self._race:
            return answers_to_discard(table.every_place, self._caller)
        if seat != self.to_act:
            return ()
        match self._phase:
            case Phase.TURN:
                calls = (CALL,) if self._caller is None else ()
                if not table.can_draw:
                    return calls
                can_take = self.rules.draw_from_discard and table.discards and self._has_top
                return (*calls, DRAW, TAKE) if can_take else (*calls, DRAW)
            case Phase.DRAWN:
                return (DISCARD, *on_each_slot(Verb.SWAP, tuple(table.hands[seat])))
            case Phase.TAKEN:
                return on_each_slot(Verb.SWAP, tuple(table.hands[seat]))
            case Phase.GIFT:
                return on_each_slot(Verb.GIVE, tuple(table.hands[seat]))
        return uses_of_power(self._power, seat, table.every_place, self._caller, self._looked)

    @property
    def _power(self) -> Power | None:
        return self.rules.power(self._table.discards[-1])

    def _refusal(self, action: Action, seat: int) -> CardmathError:
        if action.verb in (Verb.STICK, Verb.PASS) and seat != self._caller:
            if self._phase is Phase.RACE and seat not in self._race:
                return TooLateError(say("cambio.move.answered", seat=seat))
            if self._phase is Phase.GIFT or (self._phase is Phase.TURN and self._turns):
                return TooLateError(say("cambio.move.too_late"))
        return super()._refusal(action, seat)

    # What each action does

    def _apply(self, action: Action, seat: int) -> None:
        match action.verb:  # the commonest first
            case Verb.PASS if self._race:
                self._history.public(Event(Kind.NO_STICK, seat))
                self._leave_race(seat)
            case Verb.DRAW:
                self._draw(seat)
            case Verb.SWAP:
                self._swap(Place(seat, action.slot))
            case Verb.DISCARD:
                self._discard(seat)
            case Verb.CALL:
                self._call(seat)
            case Verb.STICK:
                self._stick(seat, *action.places)
            case Verb.LOOK:
                self._look(seat, *action.places)
            case Verb.TRADE:
                self._trade(seat, *action.places)
            case Verb.PASS:
                self._history.public(Event(Kind.END_POWER, seat))
                self._open_race()
            case Verb.GIVE:
                self._give(Place(seat, action.slot))
            case Verb.TAKE:
                self._take(seat)

    def _look_at_near_cards(self) -> None:
        places = self._table.every_place
        self._history.public(Event(Kind.DEAL, self._turn, places, None, (*self._table.discards,)))
        for place in places:
            if place.slot in SEEN_AT_DEAL:
                self._show(Kind.PEEK, place.seat, place)

    def _call(self, seat: int) -> None:
        """A call ends the game at once, unless the rules give the others a last round."""
        self._caller = seat
        self._history.public(Event(Kind.CALL, seat))
        if self.rules.last_round:
            self._end_turn()
        else:
            self._turn_over(Ending.CALL)

    def _draw(self, seat: int) -> None:
        card = self._from_stock(seat)
        self._drawn, self._phase = FaceDown(card, seen_by=1 << seat), Phase.DRAWN
        self._history.private(seat, Event(Kind.DRAW, seat, (), card), Event(Kind.DRAW, seat))

    def _take(self, seat: int) -> None:
        card = self._table.discards.pop()
        self._drawn, self._phase = FaceDown(card, seen_by=EVERYONE), Phase.TAKEN
        self._history.public(Event(Kind.TAKE, seat, (), card))

    def _discard(self, seat: int) -> None:
        """Only a card that is discarded straight from the stock gives its power."""
        card = self._put_down_drawn().card
        self._table.discards.append(card)
        self._history.public(Event(Kind.DISCARD, seat, (), card))
        if self._power:
            self._phase = Phase.POWER
        else:
            self._open_race()

    def _swap(self, place: Place) -> None:
        replaced, kept = self._table[place].card, self._put_down_drawn()
        kept.was_kept = True
        self._table.replace(place, kept)
        self._table.discards.append(replaced)
        self._history.public(Event(Kind.SWAP, place.seat, (place,), replaced))
        self._open_race()

    def _look(self, seat: int, place: Place) -> None:
        """A look uses up a 7, 8, 9 or 10. A king may look twice, and then trade."""
        self._show(Kind.LOOK, seat, place)
        self._looked += (place,)
        if self._power is not Power.SMART_TRADE:
            self._open_race()

    def _trade(self, seat: int, one: Place, other: Place) -> None:
        first, second = self._table[one], self._table[other]
        self._table.replace(one, second)
        self._table.replace(other, first)
        self._history.public(Event(Kind.TRADE, seat, (one, other)))
        self._open_race()

    def _open_race(self) -> None:
        """After every discard, each player may try once to stick a card of the same rank."""
        self._phase, self._looked, self._has_top = Phase.RACE, (), True
        self._race = list(range(self.players))
        if self._caller is not None:  # the caller takes no part in a last round
            self._race.remove(self._caller)
        self._racer.shuffle(self._race)

    def _stick(self, seat: int, place: Place) -> None:
        """A wrong card costs a penalty card. An opponent's right one is replaced by a gift."""
        card = self._table[place].card
        if card.rank != self._table.discards[-1].rank:
            self._table.show(place, to=EVERYONE)
            self._history.public(Event(Kind.WRONG_STICK, seat, (place,), card))
            self._deal_unseen(seat, Kind.PENALTY)
            self._leave_race(seat)
            return
        self._table.discards.append(self._table.remove(place).card)
        self._history.public(Event(Kind.STICK, seat, (place,), card))
        self._race = []
        if place.seat != seat:
            self._phase, self._gift = Phase.GIFT, (seat, place)
            return
        if not self._table.hands[seat]:  # nobody may run out of cards by sticking their own
            self._deal_unseen(seat, Kind.REFILL)
        self._end_turn()

    def _leave_race(self, seat: int) -> None:
        self._race.remove(seat)
        if not self._race:
            self._end_turn()

    def _give(self, place: Place) -> None:
        """A player who gives away their last card wins at once, whatever the sums."""
        assert self._gift is not None
        (seat, emptied), self._gift = self._gift, None
        self._table.add(emptied, self._table.remove(place))
        self._history.public(Event(Kind.GIVE, seat, (place, emptied)))
        if self._table.hands[seat]:
            self._end_turn()
        else:
            self._turn_over(Ending.LAST_CARD_GIVEN, winners=[seat])

    def _end_turn(self) -> None:
        self._turns += 1
        self._turn, self._phase = (self._turn + 1) % self.players, Phase.TURN
        if self._caller is not None and (self._turn == self._caller or not self._table.can_draw):
            self._turn_over(Ending.CALL)
        elif self._turns >= MOST_TURNS:
            self._turn_over(Ending.TURN_LIMIT)

    def _turn_over(self, ending: Ending, winners: Sequence[int] = ()) -> None:
        """The lowest sum wins, whoever called, and equal sums share the win."""
        if not winners:
            sums = self.sums()
            winners = [seat for seat in range(self.players) if sums[seat] == min(sums)]
            if self.rules.caller_loses_ties and len(winners) > 1:
                winners = [seat for seat in winners if seat != self._caller]
        places, cards = self._table.every_place, self._table.turn_over()
        self._history.public(Event(Kind.TURN_OVER, self._turn, places, None, cards))
        self._phase, self._winners, self.ending = Phase.OVER, tuple(winners), ending

    # Moving single cards

    def _show(self, kind: Kind, seat: int, place: Place) -> None:
        seen = Event(kind, seat, (place,), self._table.show(place, to=1 << seat))
        self._history.private(seat, seen, Event(kind, seat, (place,)))

    def _put_down_drawn(self) -> FaceDown:
        assert self._drawn is not None
        drawn, self._drawn = self._drawn, None
        return drawn

    def _deal_unseen(self, seat: int, kind: Kind) -> None:
        if self._table.can_draw:  # otherwise the card is waived
            place = self._table.free_place(seat, self._gift[1] if self._gift else None)
            self._table.add(place, FaceDown(self._from_stock(seat)))
            self._history.public(Event(kind, seat, (place,)))

    def _from_stock(self, seat: int) -> Card:
        self._refill_stock(seat)
        return self._table.stock.pop()

    def _refill_stock(self, seat: int) -> None:
        """When the stock is empty, all discards but the top one are shuffled into a new one."""
        table = self._table
        if not table.stock:
            table.stock, table.discards = table.discards[:-1], table.discards[-1:]
            self._history.public(Event(Kind.RESHUFFLE, seat, cards=tuple(sorted(table.stock))))
            self._shuffler.shuffle(table.stock)

    # For saving and replaying

    _read_action = staticmethod(read_action)

    def _piles(self) -> list[Sequence[str]]:
        drawn = [self._drawn.card] if self._drawn else []
        hands = (self.hand(seat) for seat in range(self.players))
        return [*hands, drawn, self._table.stock, self._table.discards]
