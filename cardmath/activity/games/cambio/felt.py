"""A Cambio view as the page draws it. A card is sent only while the rules let you see it."""

from collections.abc import Iterator

from cardmath.activity.felt.look import Flight, Look
from cardmath.activity.felt.scenes import Legend, LegendCard, Moment, TurnedCard
from cardmath.activity.games.cambio import words
from cardmath.activity.games.cambio.scenes import (
    CambioFace,
    CambioFelt,
    CambioSeat,
    CambioSlot,
    Mark,
)
from cardmath.cambio import Card, Game, Place, Rules, View
from cardmath.cambio.rules.cards import EXAMPLES, RED, shown_name
from cardmath.cambio.rules.events import Kind, Phase
from cardmath.cambio.rules.options import HAND_SIZE
from cardmath.language import say

MARKS: dict[Kind, Mark] = {
    Kind.LOOK: "looked",
    Kind.TRADE: "traded",
    Kind.GIVE: "traded",
    Kind.SWAP: "new",
    Kind.PENALTY: "new",
    Kind.REFILL: "new",
    Kind.WRONG_STICK: "wrong",
}
# The first look lasts until your first turn. A later look lasts until you next choose anything.
_STARTS_A_TURN = (Kind.DRAW, Kind.TAKE, Kind.CALL)
_CHOICES = (*_STARTS_A_TURN, Kind.TRADE, Kind.END_POWER, Kind.NO_STICK, Kind.STICK)
_MOVING = (Kind.SWAP, Kind.TRADE, Kind.STICK, Kind.GIVE)


def felt(view: View, look: Look) -> CambioFelt:
    first_look, shown = _face_up(view, look)
    recalled = {s.place for s in view.slots if s.card and look.reminds and look.is_private}
    marks = _marks(view)
    has_near_cards = bool(first_look) and not view.history[0].start  # a typed start shows any

    def slot_scene(place: Place, cards: dict[int, Card | None]) -> CambioSlot:
        is_there = place.slot in cards
        card = cards.get(place.slot) if place in shown | recalled else None
        drawn = face(card, view.rules) if card else None
        content = say("play.cambio.face_down" if is_there else "page.empty")
        return {
            "slot": place.slot,
            "tag": words.ordinal(place.slot, "tags"),
            "is_empty": not is_there,
            "card": drawn,
            "is_recalled": place not in shown,
            "mark": marks.get(place) if is_there else None,
            "label": f"{words.place_name(place, look)}: {drawn['label'] if drawn else content}",
        }

    def seat_scene(seat: int) -> CambioSeat:
        cards = view.cards(seat)
        slots = range(max([HAND_SIZE - 1, *cards]) + 1)
        return {
            **look.plate(seat, view, view.turn),
            "badge": _badge(view, seat),
            "slots": [slot_scene(Place(seat, slot), cards) for slot in slots],
        }

    return {
        "seats": [seat_scene(seat) for seat in look.around(view.seat)],
        "phase": view.phase.value,
        "prompt": words.prompt(view, look, has_first_look=has_near_cards),
        "stock": view.stock_size,
        "top": face(view.top, view.rules) if view.top else None,
        "drawn": face(view.drawn, view.rules) if view.drawn and look.is_private else None,
        "is_holding": view.phase in (Phase.DRAWN, Phase.TAKEN),
    }


def face(card: Card, rules: Rules) -> CambioFace:
    power, worth = rules.power(card), _signed(rules.value(card))
    return {
        "rank": card.rank,
        "suit": card.suit,
        "is_red": card.suit in tuple(RED),
        "worth": worth,
        "power": power.value if power else None,
        "label": say("play.cambio.card", card=shown_name(card), worth=worth),
    }


def flights(view: View, look: Look, start: int) -> Iterator[Flight]:
    for event in view.history[start:]:
        here, there = [*map(str, event.places[:2]), "", ""][:2]
        yield from {
            Kind.DRAW: [("stock", "drawn")],
            Kind.TAKE: [("discards", "drawn")],
            Kind.DISCARD: [("drawn", "discards")],
            Kind.SWAP: [("drawn", here), (here, "discards")],
            Kind.TRADE: [(here, there), (there, here)],
            Kind.STICK: [(here, "discards")],
            Kind.GIVE: [(here, there)],
            Kind.PENALTY: [("stock", here)],
            Kind.REFILL: [("stock", here)],
        }.get(event.kind, [])


def moments(view: View, look: Look, start: int) -> Iterator[Moment]:
    for event in view.history[start:]:
        if event.kind is Kind.CALL:
            yield {"kind": "call", "text": say("play.cambio.caller"), "seats": [event.seat]}
        elif event.kind is Kind.TURN_OVER:
            for seat in look.around(event.seat if view.caller is None else view.caller):
                yield from _added_up(view, seat)


def _added_up(view: View, seat: int) -> Iterator[TurnedCard]:
    terms, total = "", 0
    for slot, card in sorted(view.cards(seat).items()):
        worth = view.rules.value(card) if card else 0
        total += worth
        is_first = not terms
        terms += _signed(worth) if is_first else f" {'−' if worth < 0 else '+'} {abs(worth)}"
        yield {
            "kind": "turn",
            "seat": seat,
            "slot": slot,
            "sum": terms if is_first else f"{terms} = {_signed(total)}",
            "badge": say("play.cambio.sum", total=total),
        }


def _signed(number: int) -> str:
    return str(number).replace("-", "−")


def legend(game: Game) -> Legend:
    rules, lines = game.rules, say("play.cambio.rules").split("\n")
    lines += [say(f"page.rule_{name}") for name, on in vars(rules).items() if on is True]
    if wins := rules.failed_call_penalty:
        lines.append(say("play.cambio.penalty", wins=wins))
    powers = {c: rules.power(c) for c in EXAMPLES if c.rank in ("joker", "A", "7", "9", "J", "K")}
    cards: list[LegendCard] = [
        {
            "card": face(card, rules),
            "text": say(f"play.cambio.legend.{power.value if power else 'plain'}"),
        }
        for card, power in powers.items()
    ]
    return {"lines": lines, "cards": cards}


def _face_up(view: View, look: Look) -> tuple[set[Place], set[Place]]:
    """The places still showing from the first look, and all the places that are showing."""
    if view.is_over:
        return set(), {slot.place for slot in view.slots}
    shown: set[Place] = set()
    first_look: set[Place] = set()
    for event in view.history:
        is_mine = event.seat == view.seat and look.is_private
        if event.kind is Kind.DRAW or (is_mine and event.kind in _CHOICES):
            shown.clear()
        if is_mine and event.kind in _STARTS_A_TURN:
            first_look.clear()
        if event.kind in _MOVING:
            shown.difference_update(event.places)
            first_look.difference_update(event.places)
        elif event.kind is Kind.WRONG_STICK:
            shown.update(event.places)
        elif event.kind in (Kind.PEEK, Kind.LOOK) and is_mine and not look.is_past:
            (first_look if event.kind is Kind.PEEK else shown).update(event.places)
        elif event.start and look.is_private and not look.is_past:
            first_look.update(slot.place for slot in event.start.slots if slot.card)
            if event.start.turn == view.seat:
                shown.update(event.start.looked)
    return first_look, shown | first_look


def _marks(view: View) -> dict[Place, Mark]:
    """What has happened to each slot since the last card was drawn."""
    marks: dict[Place, Mark] = {}
    for event in reversed(view.history):
        if event.kind in (Kind.DRAW, Kind.TAKE, Kind.TURN_OVER):
            break
        if event.kind in MARKS:
            marks = dict.fromkeys(event.places, MARKS[event.kind]) | marks
    return marks


def _badge(view: View, seat: int) -> str | None:
    if view.is_over:
        total = sum(view.rules.value(card) for card in view.cards(seat).values() if card)
        return say("play.cambio.sum", total=total)
    if seat == view.caller:
        return say("play.cambio.caller")
    return say("play.cambio.warned") if view.fouls[seat] else None
