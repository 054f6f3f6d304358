"""Why to look, trade, stick or give, or to pass up the chance."""

from cardmath.cambio.players.outlook import SLIGHT, Outlook, because
from cardmath.cambio.rules.actions import Verb
from cardmath.cambio.rules.events import Slot
from cardmath.cambio.rules.options import Power
from cardmath.play.search.reasons import Force, Reason

FAIR_GUESS = 0.25  # a smaller chance of a match does not speak for a blind stick


def look(table: Outlook, slot: Slot) -> Reason:
    if slot.card:
        return because("look_known", Force.AGAINST) if _can_learn(table) else because("all_seen")
    if len(table.mine) == 1 and slot not in table.mine:
        return because("look_to_win")
    if table.view.power is Power.SMART_TRADE:
        key = "look_to_give" if slot in table.mine else "look_to_take"
        return because(key, worth=table.worth(slot))
    if table.is_last_round:
        return because("look_last")
    if slot in table.mine:
        return because("look_own")
    if not slot.seen_by:
        return because("look_secret")
    return because("look", seat=slot.seat, worth=table.worth(slot))


def _can_learn(table: Outlook) -> bool:
    looks = (action for action in table.view.legal_actions if action.verb is Verb.LOOK)
    return any(not table.slot(action.places[0]).card for action in looks)


def trade(table: Outlook, one: Slot, other: Slot) -> Reason | None:
    if one.seat == other.seat:
        return because("same_hand", Force.AGAINST)
    if other in table.mine:
        one, other = other, one
    if one not in table.mine:
        return _hides(one, other) or _hides(other, one)
    given, taken = table.worth(one), table.worth(other)
    if given.value - taken.value >= SLIGHT:
        return because("trade", given=given, taken=taken)
    later = None if table.is_last_round else _use_later(table, one, other)
    return later or because("trade", Force.AGAINST, given=given, taken=taken)


def _use_later(table: Outlook, mine: Slot, theirs: Slot) -> Reason | None:
    """What a trade is good for, when it sheds no points."""
    kept = table.mine_but(mine)
    if mine.card and (twin := table.twin(mine.card, kept)):
        return because("plants_twin", card=mine.card, twin=twin.card)
    if theirs.card and (twin := table.pair_for(theirs.card, kept)):
        return because("keeps_pair", card=theirs.card, twin=twin.card)
    plants = because("plants", Force.PARTIAL, card=mine.card, seat=theirs.seat)
    return _hides(theirs, mine) or (plants if mine.card else None)


def _hides(lost: Slot, got: Slot) -> Reason | None:
    is_blinded = lost.is_seen_by(lost.seat) and not got.is_seen_by(lost.seat)
    return because("hides", Force.PARTIAL, seat=lost.seat) if is_blinded else None


def end_power(table: Outlook) -> Reason | None:
    if table.view.power in (Power.LOOK_OWN, Power.LOOK_OTHER):
        return None if _can_learn(table) else because("all_seen")
    if not table.best_trade():
        return because("no_trade", worth=table.worth(table.worst()))
    is_blind = table.worst().card and not min(table.theirs, key=table.mean).card
    return because("keeps_known", Force.PARTIAL) if is_blind else None


def stick(table: Outlook, slot: Slot) -> Reason:
    top = table.view.discards[-1]
    if slot.card is None or slot.card.rank != top.rank:
        matches = table.matches(slot)
        if matches.value >= FAIR_GUESS:
            return because("fair_guess", Force.PARTIAL, matches=matches)
        if table.is_last_round and matches.value:
            return because("last_hope", Force.PARTIAL, matches=matches)
        return because("blind_stick", Force.AGAINST, matches=matches)
    if slot not in table.mine:
        worth = table.worth(table.worst())
        return because("stick_theirs", place=slot.place, worth=worth).partial_if(worth.value <= 0)
    if len(table.mine) == 1:
        return because("stick_last", Force.PARTIAL, card=slot.card)
    if table.mean(slot) <= 0:
        return because("stick_low", Force.PARTIAL, card=slot.card)
    return because("stick_own", card=slot.card, top=top, worth=table.worth(slot))


def no_stick(table: Outlook) -> Reason | None:
    top, worst = table.view.discards[-1], table.worst()
    if theirs := table.twin(top, table.theirs):
        if table.mean(theirs) > table.mean(worst) or table.mean(worst) <= 0:
            figures = {"taken": table.worth(theirs), "given": table.worth(worst)}
            return because("leave_theirs", Force.PARTIAL, place=theirs.place, **figures)
        return None
    if twin := table.twin(top, table.mine):
        if len(table.mine) == 1:
            return because("keep_last", card=twin.card)
        return because("keep_low", card=twin.card) if table.mean(twin) <= 0 else None
    reason = because("no_match", top=top)
    if unseen := [table.matches(slot) for slot in table.mine if slot.card is None]:
        matches = max(unseen, key=lambda figure: figure.value)
        return reason.then(because("no_guess", matches=matches))
    return reason


def give(table: Outlook, slot: Slot) -> Reason | None:
    is_worst = table.mean(table.worst()) - table.mean(slot) < SLIGHT
    if table.mean(slot) <= 0:
        return because("give_least") if is_worst else None
    reason = because("give", worth=table.worth(slot))
    if is_worst or table.is_last_round:
        return reason.partial_if(not is_worst)
    if slot.card and table.view.gift_to:
        return reason.then(because("plants", card=slot.card, seat=table.view.gift_to.seat))
    return reason.then(because("give_unseen"))
