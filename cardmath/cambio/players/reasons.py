"""Why to call, draw, throw or swap, from the reading's odds."""

from cardmath.cambio.odds.reading import Reading
from cardmath.cambio.players import power_reasons
from cardmath.cambio.players.outlook import SLIGHT, Outlook, because
from cardmath.cambio.rules.actions import Action, Verb, places_of
from cardmath.cambio.rules.cards import Card
from cardmath.cambio.rules.events import Phase, Slot
from cardmath.cambio.rules.options import Power
from cardmath.cambio.view import View
from cardmath.play.search.reasons import Force, Reason

LITTLE = 2  # points: a swap that sheds no more is easily outweighed
OFTEN_THROWN = 7  # points: few players keep a card that is worth as much
FAIR_HOPE = 0.2  # a smaller chance that the next card is lower does not speak for a draw


class Reasons:
    def __init__(self, view: View, reading: Reading) -> None:
        self._view, self._table = view, Outlook(view, reading)

    def of(self, action: Action, rival: Action | None) -> Reason | None:
        view, table = self._view, self._table
        slots = [table.slot(place) for place in places_of(action, view.seat)]
        match action.verb:
            case Verb.CALL:
                return self._call()
            case Verb.DRAW:
                return self._draw(rival)
            case Verb.TAKE if view.top:
                return self._take(view.top)
            case Verb.DISCARD if view.drawn:
                return self._discard(view.drawn)
            case Verb.SWAP if view.drawn:
                return self._swap(view.drawn, *slots)
            case Verb.LOOK:
                return power_reasons.look(table, *slots)
            case Verb.TRADE:
                return power_reasons.trade(table, *slots)
            case Verb.STICK:
                return power_reasons.stick(table, *slots)
            case Verb.GIVE:
                return power_reasons.give(table, *slots)
        if view.phase is Phase.RACE:
            return power_reasons.no_stick(table)
        return power_reasons.end_power(table)

    # The start of a turn

    def _call(self) -> Reason:
        is_ahead, sums = self._standing()
        reason = because("call" if is_ahead else "call_behind", **sums)
        # A second sample of the call, or a guess at the last turns, would differ from the coach's.
        win = None if self._view.rules.last_round else self._table.call("win")
        counted = because("lowest", win=win) if win and not win.is_sampled else None
        return reason.then(counted).then(self._penalty()).partial_if(not (is_ahead and counted))

    def _draw(self, rival: Action | None) -> Reason:
        table, top = self._table, self._view.top
        if rival is not None and rival.verb is Verb.TAKE and top:
            gain = table.gain(top, table.worst()).value
            reason = because("not_take" if gain > 0 else "too_high_to_take", top=top)
            return reason.then(self._hope()).partial_if(gain > LITTLE)
        if table.is_last_round:
            return because("last_turn").then(self._hope())
        is_ahead, sums = self._standing()
        if not is_ahead:
            return because("not_ahead", **sums).then(self._hope())
        return because("widen_lead", Force.PARTIAL).then(self._hope()).then(self._penalty())

    def _standing(self) -> tuple[bool, dict[str, object]]:
        """Whether my mean sum is the lowest, and the sums that show it."""
        seat = self._table.lowest_opponent()
        mine, theirs = self._table.hand_sum(self._view.seat), self._table.hand_sum(seat)
        is_ahead = mine.value < theirs.value and mine.text != theirs.text
        return is_ahead, {"mine": mine, "seat": seat, "theirs": theirs}

    def _hope(self) -> Reason:
        """What a draw may do for my hand."""
        if stick := self._stick_to_come():
            return stick
        improves = self._table.draw_improves()
        if improves.value < FAIR_HOPE:
            return because("slim_hope")
        return because("improves", improves=improves)

    def _stick_to_come(self) -> Reason | None:
        table = self._table
        for slot in sorted(table.mine, key=table.mean, reverse=True):
            if slot.card and (theirs := table.twin(slot.card, table.theirs)):
                return because("then_stick_theirs", card=slot.card, place=theirs.place)
            twin = slot.card and table.pair_for(slot.card, table.mine_but(slot))
            if twin and table.mean(slot) > LITTLE:
                return because("then_stick_own", card=slot.card, twin=twin.card)
        return None

    def _penalty(self) -> Reason | None:
        if not self._view.rules.failed_call_penalty:
            return None
        return because("penalty", lose=self._table.call("lose"))

    def _take(self, top: Card) -> Reason:
        table = self._table
        gain = table.gain(top, table.worst())
        if gain.value >= SLIGHT:
            return because("take", top=top, points=gain).partial_if(gain.value <= LITTLE)
        if twin := table.pair_for(top, table.mine):
            return because("keeps_pair", Force.PARTIAL, card=top, twin=twin.card)
        if stick := self._stick_to_come():
            return stick.partial_if(True)
        if not table.is_last_round and any(not slot.card for slot in table.mine):
            return because("take_to_learn", Force.PARTIAL, top=top)
        return because("too_high_to_take", Force.AGAINST, top=top)

    # The drawn card

    def _discard(self, drawn: Card) -> Reason:
        if stick := self._sets_up(drawn, self._table.mine):
            return stick
        gain = self._table.gain(drawn, self._table.worst())
        no_swap = because("no_swap", card=drawn) if gain.value <= 0 else None
        if power := self._power(drawn):
            return power.then(no_swap).partial_if(gain.value > LITTLE)
        if gain.value > LITTLE:
            return because("misses_swap", Force.AGAINST, points=gain)
        return no_swap or because("barely_lower", Force.PARTIAL, card=drawn)

    def _power(self, drawn: Card) -> Reason | None:
        """What throwing the card lets me do, if that is of any use."""
        table, power = self._table, self._view.rules.power(drawn)
        within_reach = {
            Power.LOOK_OWN: table.mine,
            Power.LOOK_OTHER: table.theirs,
            Power.SMART_TRADE: table.mine + table.theirs,
        }
        if power and any(not slot.card for slot in within_reach.get(power, ())):
            return because(f"power.{power.value}")
        if power in (Power.BLIND_TRADE, Power.SMART_TRADE) and (trade := table.best_trade()):
            return because("power.trade", **trade)
        return None

    def _swap(self, drawn: Card, slot: Slot) -> Reason | None:
        table, gain = self._table, self._table.gain(drawn, slot)
        sheds = gain.value > 0 and gain.text != "0"
        change = None if gain.text == "0" else because("sheds" if sheds else "price", points=gain)
        after = [*table.mine_but(slot), slot._replace(card=drawn)]
        if slot.card and (stick := self._sets_up(slot.card, after)):
            return stick.then(change)
        later = None if table.is_last_round else self._use_later(drawn, slot)
        higher = max((s for s in table.mine if s.card), key=table.mean, default=slot)
        is_outdone = table.gain(drawn, higher).value > max(gain.value + LITTLE, 0)
        can_wait = is_outdone and not table.is_last_round and table.mean(higher) >= OFTEN_THROWN
        waits = because("can_wait", card=higher.card) if can_wait else None
        if sheds and change:
            return change.then(later).then(waits).partial_if(is_outdone and not later)
        if later:
            return later.then(change or waits).partial_if(bool(slot.card) or gain.value < -LITTLE)
        if self._view.phase is Phase.TAKEN and slot == table.worst():
            return because("least_harm")
        return change and because("adds", Force.AGAINST, points=gain)

    def _use_later(self, drawn: Card, slot: Slot) -> Reason | None:
        """What a swap is good for, apart from the points that it sheds."""
        table = self._table
        if twin := table.pair_for(drawn, table.mine_but(slot)):
            return because("keeps_pair", card=drawn, twin=twin.card)
        if theirs := table.twin(drawn, table.theirs):
            return because("then_stick_theirs", card=drawn, place=theirs.place)
        if not slot.card:
            return because("learns")
        is_exposed = any(slot.is_seen_by(each.seat) for each in table.theirs)
        return because("hides_mine") if is_exposed and self._view.phase is Phase.DRAWN else None

    def _sets_up(self, thrown: Card, mine: list[Slot]) -> Reason | None:
        """The stick that throwing a card makes possible."""
        table, value = self._table, self._view.rules.value
        if theirs := table.twin(thrown, table.theirs):
            return because("sets_up_theirs", card=thrown, place=theirs.place)
        twins = [s.card for s in mine if s.card and s.card.rank == thrown.rank]
        if twins and len(mine) > 1 and value(twin := max(twins, key=value)) >= 0:
            return because("sets_up_pair", card=thrown, twin=twin)
        return None
