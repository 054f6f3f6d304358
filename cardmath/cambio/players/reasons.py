"""Why one move and not another, from the reading's odds."""

from dataclasses import replace

from cardmath.cambio.odds import questions
from cardmath.cambio.odds.reading import Reading
from cardmath.cambio.rules.actions import Action, Place, Verb
from cardmath.cambio.rules.cards import Card
from cardmath.cambio.rules.events import Phase
from cardmath.cambio.rules.options import Power
from cardmath.cambio.view import Slot, View
from cardmath.language import Text
from cardmath.play.search.reasons import Figure, Reason, figure_of


class Reasons:
    def __init__(self, view: View, reading: Reading) -> None:
        self._view, self._reading = view, reading
        self._mine = [slot for slot in view.slots if slot.seat == view.seat]
        self._theirs = [s for s in view.slots if s.seat not in (view.seat, view.caller)]

    def of(self, action: Action, rival: Action | None) -> Reason | None:
        view = self._view
        match action.verb:
            case Verb.CALL:
                return self._call()
            case Verb.DRAW:
                return self._draw(rival)
            case Verb.TAKE if view.top:
                return _because("take", gain=self._gain(view.top, self._worst()))
            case Verb.DISCARD if view.drawn:
                return self._discard(view.drawn)
            case Verb.SWAP if view.drawn:
                return self._swap(view.drawn, self._slot(Place(view.seat, action.slot)), rival)
            case Verb.LOOK:
                return self._look(self._slot(action.places[0]))
            case Verb.TRADE:
                return self._trade(*map(self._slot, action.places))
            case Verb.STICK:
                return self._stick(self._slot(action.places[0]))
            case Verb.GIVE:
                return _because(
                    "give", worth=self._worth(self._slot(Place(view.seat, action.slot)))
                )
        return self._no_stick() if view.phase is Phase.RACE else self._end_power(rival)

    # The start of a turn

    def _call(self) -> Reason:
        sums = {
            s: figure_of(questions.hand_value(self._reading, s)) for s in range(self._view.players)
        }
        mine = sums.pop(self._view.seat)
        seat = min(sums, key=lambda seat: sums[seat].value)
        hands = _because("sums", mine=mine, seat=seat, theirs=sums[seat])
        return hands.then(self._call_odds("call")).then(self._penalty())

    def _draw(self, rival: Action | None) -> Reason:
        improves = _because("improves", improves=figure_of(questions.draw_improves(self._reading)))
        if self._view.caller is not None:
            return _because("last_turn").then(improves)
        if rival is not None and rival.verb is Verb.TAKE:
            return _because("not_take").then(improves)
        return self._call_odds("not_yet").then(self._penalty()).then(improves)

    def _call_odds(self, key: str) -> Reason:
        win = figure_of(questions.call(self._reading).chance("win"))
        reason = _because(f"{key}_last_round" if self._view.rules.last_round else key, win=win)
        return reason.then(_because("by_reading") if self._reading.has_evidence else None)

    def _penalty(self) -> Reason | None:
        if not self._view.rules.failed_call_penalty:
            return None
        return _because("penalty", lose=figure_of(questions.call(self._reading).chance("lose")))

    # The drawn card

    def _discard(self, drawn: Card) -> Reason:
        if stick := self._sets_up(drawn, self._mine):
            return stick
        gain = self._gain(drawn, self._worst())
        swap = _because(f"best_swap.{_change(gain)}", points=_size(gain))
        power = self._view.rules.power(drawn)
        has_unseen = any(slot.card is None for slot in self._mine)
        is_useful = has_unseen if power is Power.LOOK_OWN else bool(self._theirs)
        return _because(f"power.{power.value}").then(swap) if power and is_useful else swap

    def _swap(self, drawn: Card, slot: Slot, rival: Action | None) -> Reason:
        gain, others = self._gain(drawn, slot), [each for each in self._mine if each != slot]
        reason = _because(f"swap.{_change(gain)}", points=_size(gain))
        if slot.card and (stick := self._sets_up(slot.card, [*others, slot._replace(card=drawn)])):
            return stick.then(reason if gain.value else None)
        has_future = self._view.caller is None
        twin = _match(drawn, others)
        if twin and has_future and self._view.rules.value(drawn) > 0:
            return reason.then(_because("keeps_pair", card=drawn, twin=twin.card))
        if not slot.card and has_future:
            return reason.then(_because("learns")).then(self._can_wait(drawn, gain, rival))
        if gain.value <= 0 and (theirs := _match(drawn, self._theirs)):
            return reason.then(_because("holds_their_twin", place=theirs.place))
        return reason

    def _can_wait(self, drawn: Card, gain: Figure, rival: Action | None) -> Reason | None:
        """Why not replace a known card, which would shed more."""
        if rival is None or rival.verb is not Verb.SWAP:
            return None
        known = self._slot(Place(self._view.seat, rival.slot))
        is_tempting = known.card and self._gain(drawn, known).value > gain.value
        return _because("can_wait", card=known.card) if is_tempting else None

    def _sets_up(self, thrown: Card, mine: list[Slot]) -> Reason | None:
        """The stick that throwing a card makes possible."""
        if theirs := _match(thrown, self._theirs):
            return _because("sets_up_theirs", card=thrown, place=theirs.place)
        twin = _match(thrown, mine)
        if twin and twin.card and len(mine) > 1 and self._view.rules.value(twin.card) >= 0:
            return _because("sets_up_pair", card=thrown, twin=twin.card)
        return None

    # A power

    def _look(self, slot: Slot) -> Reason:
        if slot.card:
            return _because("look_known")
        key = "look_own" if slot.seat == self._view.seat else "look"
        return _because(key, worth=self._worth(slot))

    def _trade(self, one: Slot, other: Slot) -> Reason:
        if other.seat == self._view.seat:
            one, other = other, one
        if one.seat != self._view.seat or other.seat == self._view.seat:
            return _because("shuffle")
        given, taken = self._worth(one), self._worth(other)
        reason = _because("trade", given=given, taken=taken)
        return reason.then(
            _because("hides")
            if taken.value >= given.value and other.is_seen_by(other.seat)
            else None
        )

    def _end_power(self, rival: Action | None) -> Reason:
        if rival is not None and rival.verb is Verb.TRADE and self._theirs:
            best = min(self._theirs, key=self._mean)
            return _because("no_trade", given=self._worth(self._worst()), taken=self._worth(best))
        return _because("end_power")

    # The race to stick

    def _stick(self, slot: Slot) -> Reason:
        top = self._view.discards[-1]
        if slot.card is None or slot.card.rank != top.rank:
            key = "blind_stick" if self._view.caller is None else "last_hope"
            return _because(key, matches=self._matches(slot))
        if slot.seat == self._view.seat:
            return _because("stick_own", card=slot.card, top=top)
        return _because("stick_theirs", place=slot.place, worth=self._worth(self._worst()))

    def _no_stick(self) -> Reason:
        top = self._view.discards[-1]
        if twin := _match(top, self._mine):
            return _because("keep_last" if len(self._mine) == 1 else "keep_low", card=twin.card)
        if theirs := _match(top, self._theirs):
            return _because("leave_theirs", place=theirs.place)
        unseen = [self._matches(slot) for slot in self._mine if slot.card is None]
        if not unseen:
            return _because("no_match", top=top)
        return _because("no_stick", top=top, matches=max(unseen, key=lambda figure: figure.value))

    # Figures

    def _worth(self, slot: Slot) -> Figure:
        title, trace = (
            Text("cambio.ask.worth", place=slot.place),
            self._reading.knowledge[slot.place],
        )
        return figure_of(questions.worth(self._reading, title, [trace]))

    def _gain(self, card: Card, slot: Slot) -> Figure:
        return figure_of(questions.swap_gain(self._reading, card, slot.slot))

    def _matches(self, slot: Slot) -> Figure:
        return figure_of(questions.stick(self._reading, slot.place, self._view.discards[-1]))

    def _mean(self, slot: Slot) -> float:
        return float(self._reading.mean_worth(self._reading.knowledge[slot.place]))

    def _worst(self) -> Slot:
        return max(self._mine, key=self._mean)

    def _slot(self, place: Place) -> Slot:
        return next(slot for slot in self._view.slots if slot.place == place)


def _change(gain: Figure) -> str:
    return "sheds" if gain.value > 0 else "adds" if gain.value else "even"


def _size(gain: Figure) -> Figure:
    """The sentence says which way it goes."""
    return replace(gain, text=gain.text.lstrip("-"))


def _match(card: Card, slots: list[Slot]) -> Slot | None:
    return next((slot for slot in slots if slot.card and slot.card.rank == card.rank), None)


def _because(key: str, **values: object) -> Reason:
    return Reason(f"cambio.reason.{key}", **values)
