"""A 5 Alive view as the page draws it."""

from collections.abc import Iterator

from cardmath.activity.felt.look import Flight, Look
from cardmath.activity.felt.scenes import Legend, LegendCard, Stamp
from cardmath.activity.games.five_alive import words
from cardmath.activity.games.five_alive.scenes import (
    FiveAliveFace,
    FiveAliveFelt,
    FiveAliveSeat,
    HeldCard,
)
from cardmath.five_alive import Card, Game, Rules, View
from cardmath.five_alive.rules.events import Kind
from cardmath.language import say

FAMILIES = {
    "zero": ("0",),
    "low": ("1", "2", "3"),
    "high": ("4", "5", "6", "7"),
    "set": ("=21", "=10", "=0"),
    "flow": ("pass", "reverse", "skip"),
    "attack": ("+1", "+2", "redeal", "bomb"),
}


def felt(view: View, look: Look) -> FiveAliveFelt:
    hand: list[HeldCard] = [
        {**face(card, view.rules), "key": f"{card} {view.hand[:index].count(card)}"}
        for index, card in enumerate(view.hand if look.is_private else ())
    ]
    return {
        "seats": [_seat(seat, view, look) for seat in look.around(view.seat)],
        "hand": hand,
        "is_private": look.is_private,
        "prompt": words.prompt(view, look),
        "total": view.total,
        "limit": view.rules.limit,
        "is_dangerous": not view.rules.can_play(Card.FOUR, view.total),
        "clockwise": view.clockwise,
        "stock": view.stock_size,
        "top": face(view.discards[-1], view.rules) if view.discards else None,
    }


def _seat(seat: int, view: View, look: Look) -> FiveAliveSeat:
    size, lives = view.sizes[seat], view.lives[seat]
    holding = say("play.five_alive.cards", count=size) if lives else say("play.five_alive.out")
    return {
        **look.plate(seat, view, view.to_act),
        "size": size,
        "holding": holding,
        "lives": lives,
        "most_lives": max(view.rules.lives, *view.lives),
        "is_out": not lives,
        "colour": look.colours[seat],
        "label": say("play.five_alive.seat", name=look.names[seat], holding=holding, lives=lives),
    }


def face(card: Card, rules: Rules) -> FiveAliveFace:
    return {
        "name": card.value,
        "symbol": f"={rules.limit}" if card is Card.SET_LIMIT else card.value,
        "family": next(family for family, cards in FAMILIES.items() if card in cards),
        "caption": say(f"play.five_alive.caption.{card.name.lower()}") if card.is_wild else "",
        "label": words.card_name(card),
    }


def flights(view: View, look: Look, start: int) -> Iterator[Flight]:
    for event in view.history[start:]:
        is_seen = event.seat == view.seat and look.is_private
        hand = f"{event.card} 0" if is_seen else f"seat {event.seat}"
        if event.kind is Kind.PLAY:
            yield hand, "discards"
        elif event.kind is Kind.DRAW:
            yield "stock", hand
        elif event.kind in (Kind.DEAL, Kind.REDEAL):
            yield from (("stock", f"seat {seat}") for seat in range(view.players))


def moments(view: View, look: Look, start: int) -> list[Stamp]:
    stamps: list[Stamp] = []
    for event in view.history[start:]:
        if event.kind is Kind.BUST:
            stamps.append({"kind": "bust", "text": say("play.five_alive.bust"), "seats": []})
        elif event.kind is Kind.PLAY and event.card is Card.BOMB:
            stamps.append({"kind": "bomb", "text": say("play.five_alive.bomb"), "seats": []})
        elif event.kind is Kind.GO_OUT:
            text = say("play.five_alive.event.go_out", name=look.who(event.seat))
            stamps.append({"kind": "go_out", "text": text, "seats": []})
        if stamps and event.kind in (Kind.BUST, Kind.HIT_BY_BOMB, Kind.CAUGHT):
            stamps[-1]["seats"].append(event.seat)
    return stamps


def legend(game: Game) -> Legend:
    rules = game.rules
    numbers = {"limit": rules.limit, "lives": rules.lives, "cards": rules.hand_size}
    cards: list[LegendCard] = [
        {
            "card": face(card, rules),
            "text": say(f"play.five_alive.legend.{card.name.lower()}", **numbers),
        }
        for card in Card
        if card.is_wild and rules.deck[card]
    ]
    return {"lines": say("play.five_alive.rules", **numbers).split("\n"), "cards": cards}
