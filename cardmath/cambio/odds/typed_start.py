"""Check a Cambio position that was typed in, and fill in what it leaves unsaid."""

import re
from collections.abc import Collection, Sequence

from cardmath.arguments import several, whole
from cardmath.cambio.rules.actions import Place
from cardmath.cambio.rules.cards import ONE_DECK, Card, take_out
from cardmath.cambio.rules.events import Phase, Slot, Start
from cardmath.cambio.rules.options import HAND_SIZE, MOST_TURNS, SEEN_AT_DEAL, Power, Rules
from cardmath.errors import ImpossibleError, SettingError, TooManyCardsError, UnknownCardError
from cardmath.language import listed, quoted, say
from cardmath.play.odds.remembering import by_seat
from cardmath.play.typed_cards import MOST_CARDS, tidy

Cards = dict[Place, Card | None]
PHASES = [phase.value for phase in Phase if phase is not Phase.OVER]
# Each of these belongs to one phase, and so also says which phase it is.
PHASE_OF = {
    "drawn": Phase.DRAWN,
    "taken": Phase.TAKEN,
    "looked": Phase.POWER,
    "passed": Phase.RACE,
    "gift_to": Phase.GIFT,
}


def typed_start(rules: Rules, hands: Sequence[object], me: int = 0, **said: object) -> Start:
    """`said` has the other arguments of `Position`. A text may add `to_act`."""
    players, last = len(hands), len(hands) - 1
    singles = [said.get(name) for name in ("top", "drawn", "taken")]
    *held, seen, top, drawn, taken = take_out(
        [*hands, said.get("seen"), *singles], rules.decks_for(players)
    )[0]
    if None in seen:
        raise UnknownCardError(say("card.seen_unknown"))
    for text, pile in zip(singles, (top, drawn, taken), strict=True):
        if len(pile) > 1 or None in pile:
            raise UnknownCardError(say("card.just_one", value=quoted(text)))
    said = {k: v for k, v in said.items() if v is not None} | {"drawn": drawn, "taken": taken}
    phase = _phase(said)
    turn = whole("whose_turn", said.get("whose_turn", me), 0, last)
    caller = whole("caller", said["caller"], 0, last) if "caller" in said else None
    if phase is Phase.TURN and turn == caller:  # the call was that turn
        turn = (turn + 1) % players
    to_act = whole("to_act", said.get("to_act", me), 0, last)
    gift_to = _emptied(said.get("gift_to"), held, to_act) if phase is Phase.GIFT else None
    cards = _by_place(held, gift_to)
    discards = (*sorted(filter(None, seen)), *filter(None, top))
    asked = len(cards) + len(discards) + (phase in (Phase.DRAWN, Phase.TAKEN))
    if asked > (there := rules.decks_for(players) * len(ONE_DECK)):  # a draw may be unnamed
        raise TooManyCardsError(say("draw.too_many", asked=asked, there=there))
    looked = _places("looked", said.get("looked"), cards)
    # Every turn adds one discard, and every stick adds one that a hand has lost.
    stuck = max(0, HAND_SIZE * players - len(cards))
    most = MOST_TURNS // players - 1
    turns = said.get("turns", min(max(0, len(discards) - stuck) // players, most))
    passed = [whole("passed", seat, 0, last) for seat in _listed("passed", said.get("passed"))]
    racing = set(range(players)) - {caller, *passed} if phase is Phase.RACE else set()
    start = Start(
        slots=_slots(cards, me, said, players, {turn: looked}),
        discards=discards,
        has_top=bool(top),
        drawn=next(iter(drawn + taken), None),
        phase=phase,
        turn=turn,
        to_act=to_act if phase in (Phase.RACE, Phase.GIFT) else turn,
        turns=whole("turns", turns, 0, most),
        looked=tuple(looked),
        racing=frozenset(racing),
        gift_to=gift_to,
        caller=caller,
        knows_kept="kept" in said,
    )
    _check_phase(start, rules, me)
    return start


def seen_unless_told(slots: Sequence[Slot], seat: int) -> list[Place]:
    """An opponent has seen their two near cards, and those that they swapped in."""
    own = (slot for slot in slots if slot.seat == seat)
    return [slot.place for slot in own if slot.was_kept or slot.slot in SEEN_AT_DEAL]


def _phase(said: dict[str, object]) -> Phase:
    given = [name for name in PHASE_OF if _listed(name, said.get(name))]
    phase = said.get("phase", PHASE_OF[given[0]] if given else Phase.TURN)
    if not isinstance(phase, str) or tidy(phase) not in PHASES:
        raise SettingError(say("position.phase", known=listed(PHASES), value=quoted(phase)))
    phase = Phase(tidy(phase))
    for name in given:
        if PHASE_OF[name] is not phase:
            raise SettingError(say("position.not_in_phase", name=name, phase=phase))
    return Phase(phase)


def _listed(name: str, value: object) -> list[object]:
    """One thing or several, in a list or a text."""
    if isinstance(value, str):
        return list(tidy(value).split())
    if isinstance(value, int | float | Place):
        return [value]
    return several(name, () if value is None else value, 0, MOST_CARDS)


def _place(value: object) -> Place | None:
    found = isinstance(value, str | Place) and re.fullmatch(r"(\d{1,3})\.(\d{1,3})", str(value))
    return Place(int(found[1]), int(found[2])) if found else None


def _places(name: str, value: object, cards: Collection[Place], seat: int = -1) -> list[Place]:
    """A bare number is a slot of `seat`."""
    places = []
    for each in _listed(name, value):
        place = _place(each) or _place(f"{seat}.{each if isinstance(each, str) else quoted(each)}")
        if place is None or place not in cards:
            raise SettingError(say("position.place", name=name, value=quoted(each)))
        places.append(place)
    return places


def _emptied(gift_to: object, held: Sequence[Sequence[object]], giver: int) -> Place:
    match [_place(each) for each in _listed("gift_to", gift_to)]:
        case [Place(seat, slot) as place] if giver != seat < len(held) and slot <= len(held[seat]):
            return place
    raise SettingError(say("position.gift"))


def _by_place(held: Sequence[Sequence[Card | None]], gift_to: Place | None) -> Cards:
    cards: Cards = {}
    for seat, hand in enumerate(held):
        places = [Place(seat, slot) for slot in range(len(hand) + 1)]
        if not hand and places != [gift_to]:
            raise ImpossibleError(say("game.empty_hand", seat=seat))
        cards.update(zip((place for place in places if place != gift_to), hand, strict=False))
    return cards


def _slots(
    cards: Cards, me: int, said: dict[str, object], players: int, looks: dict[int, list[Place]]
) -> tuple[Slot, ...]:
    kept = {
        Place(seat, whole("kept", slot, 0, MOST_CARDS))
        for seat, slots in by_seat("kept", said.get("kept"), players, me).items()
        for slot in _listed("kept", slots)
    }
    _places("kept", sorted(map(str, kept)), cards)
    slots = [Slot(*place, card, 0, place in kept) for place, card in cards.items()]
    seen = {seat: seen_unless_told(slots, seat) for seat in range(players)}
    for seat, places in by_seat("seen_by", said.get("seen_by"), players, me).items():
        seen[seat] = _places("seen_by", places, cards, seat) + [p for p in kept if p.seat == seat]
    seen = {seat: places + looks.get(seat, []) for seat, places in seen.items()}
    seen[me] = [place for place, card in cards.items() if card]
    return tuple(
        slot._replace(seen_by=sum(1 << seat for seat in seen if slot.place in seen[seat]))
        for slot in slots
    )


def _check_phase(start: Start, rules: Rules, me: int) -> None:
    phase, is_mine = start.phase, start.turn == me
    needs = {
        "top": phase in (Phase.POWER, Phase.RACE, Phase.GIFT) and not start.has_top,
        "drawn": phase is Phase.DRAWN and is_mine and not start.drawn,
        "taken": phase is Phase.TAKEN and not start.drawn,
        "Rules(draw_from_discard=True)": phase is Phase.TAKEN and not rules.draw_from_discard,
    }
    for name, is_missing in needs.items():
        if is_missing:
            raise SettingError(say("position.phase_needs", phase=phase, name=name))
    if phase is Phase.DRAWN and start.drawn and not is_mine:
        raise ImpossibleError(say("position.not_my_draw"))
    if phase is Phase.POWER:
        if (power := rules.power(start.discards[-1])) is None:
            raise ImpossibleError(say("position.no_power", card=start.discards[-1]))
        looked = [s for s in start.slots if s.place in start.looked and s.is_seen_by(start.turn)]
        if not len(looked) == len(start.looked) <= (2 if power is Power.SMART_TRADE else 0):
            raise ImpossibleError(say("position.looked"))
    if phase is Phase.RACE and start.to_act not in start.racing:
        raise ImpossibleError(say("position.out_of_play", seat=start.to_act))
    touched = [place.seat for place in (*start.looked, start.gift_to) if place]
    if phase is not Phase.TURN and start.caller in (start.turn, start.to_act, *touched):
        raise ImpossibleError(say("position.out_of_play", seat=start.caller))
