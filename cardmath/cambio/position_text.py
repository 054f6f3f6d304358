"""The text of a Cambio position: how the game started, and each move with the card that I saw."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from cardmath.arguments import several, whole
from cardmath.cambio.game import Game
from cardmath.cambio.odds.knowledge import Knowledge, follow, typed_knowledge
from cardmath.cambio.odds.typed_start import seen_unless_told, typed_start
from cardmath.cambio.rules.actions import Action, Place, Verb, read_action
from cardmath.cambio.rules.cards import Card
from cardmath.cambio.rules.events import Ending, Event, Kind, Phase, Start
from cardmath.cambio.rules.options import MOST_PLAYERS, Rules
from cardmath.cambio.typed_view import made_up
from cardmath.cambio.view import View
from cardmath.errors import SettingError
from cardmath.language import say
from cardmath.play import position_text as text
from cardmath.play.position_text import NUMBER, Parts, joined

CARD = r"(?:10|[2-9ajqk])[shdc]|joker"
PLACE = rf"{NUMBER}\.{NUMBER}"
MOVE = (
    rf"(?P<seats>{NUMBER}(?:/{NUMBER})*(?=pass)|{NUMBER})"
    rf"(?P<action>call|draw|take|discard|pass|foul|(?:swap|give){NUMBER}|(?:look|stick){PLACE}"
    rf"|trade{PLACE}/{PLACE})=?(?P<card>{CARD})?"
)
PLAYED = ("seat", "moves", "next", "shown")
DEALT = ("dealt", "first", "discards")
PILES, SEATS = ("seen", "top", "drawn", "taken"), ("whose_turn", "to_act", "caller", "turns")
TYPED = ("hands", *PILES, *SEATS, "phase", "looked", "passed", "gift_to", "kept", "seen_by")
_PASSES = (Kind.END_POWER, Kind.NO_STICK)


def written(known: Knowledge, is_reading: bool) -> str:
    events, view, players = known.events, known.view, len(known.hands)
    start = _typed(known.start, known.seat, players) if known.start else _dealt(events, players)
    moves = ", ".join(_moves(events))
    is_racing = moves and isinstance(view, View) and view.racing
    ending = {
        "moves": moves,
        "next": view.to_act if view and is_racing else None,
        "shown": joined(events[-1].cards) if moves and events[-1].kind is Kind.TURN_OVER else None,
    }
    parts = {"seat": known.seat or None, **start, **ending}
    return text.line(Game.name, known.rules, parts, is_reading)


def _hands(cards: dict[Place, Card | None], players: int) -> str:
    hands = ((card for place, card in cards.items() if place.seat == s) for s in range(players))
    return " / ".join(map(joined, hands))


def _dealt(events: Sequence[Event], players: int) -> dict[str, object]:
    deal = events[0]
    cards = dict[Place, Card | None].fromkeys(deal.places)
    cards |= {event.places[0]: event.card for event in events if event.kind is Kind.PEEK}
    hands, discards = _hands(cards, players), joined(deal.cards)
    return {"dealt": hands, "discards": discards, "first": deal.seat or None}


def _typed(start: Start, me: int, players: int) -> dict[str, object]:
    slots, phase, seats = start.slots, start.phase, range(players)
    seen = {seat: [slot.place for slot in slots if slot.is_seen_by(seat)] for seat in seats}
    unusual = [s for s in seats if s != me and seen[s] != seen_unless_told(slots, s)]
    kept = joined((slot.place for slot in slots if slot.was_kept), ", ") or "none"
    passed = [seat for seat in seats if seat not in (*start.racing, start.caller)]
    return {
        "hands": _hands({slot.place: slot.card for slot in slots}, players),
        "seen": joined(start.discards[:-1] if start.has_top else start.discards),
        "top": start.discards[-1] if start.has_top else None,
        "phase": None if phase is Phase.TURN or start.drawn else phase,
        "taken" if phase is Phase.TAKEN else "drawn": start.drawn,
        "looked": joined(start.looked, ", "),
        "passed": joined(passed, ", ") if start.racing else None,
        "gift_to": start.gift_to,
        "whose_turn": None if start.turn == me else start.turn,
        "to_act": start.to_act if (start.racing or start.gift_to) and start.to_act != me else None,
        "caller": start.caller,
        "turns": start.turns,
        "kept": kept if start.knows_kept else None,
        "seen_by": ", ".join(f"{seat}:{joined(seen[seat], '/') or 'none'}" for seat in unusual),
    }


def _moves(events: Sequence[Event]) -> Iterator[str]:
    for are_passes, run in groupby(events, key=lambda event: event.kind in _PASSES):
        if are_passes:
            yield f"{joined((event.seat for event in run), '/')} pass"
        else:
            yield from (f"{event.seat} {move}" for event in run if (move := _move(event)))


def _move(event: Event) -> str | None:
    kind, places = event.kind, event.places
    card = f"={event.card}" if event.card else ""
    match kind:
        case Kind.CALL | Kind.TAKE | Kind.FOUL:
            return kind
        case Kind.DRAW | Kind.DISCARD:
            return f"{kind} {event.card or ''}".strip()
        case Kind.SWAP | Kind.GIVE:
            return f"{kind} {places[0].slot}{card}"
        case Kind.LOOK | Kind.TRADE:
            return f"{kind} {joined(places, '/')}{card}"
        case Kind.STICK | Kind.WRONG_STICK:
            return f"stick {places[0]}{card}"
    return None


def read(line: object) -> tuple[Knowledge, bool]:
    """What is known, and whether it is to be weighed by reading."""
    parts = Parts(line, Game.name, (*PLAYED, *DEALT, *TYPED))
    return _knowledge(parts), parts.is_reading


def _knowledge(parts: Parts) -> Knowledge:
    is_dealt, rules = "dealt" in parts, parts.rules(Rules)
    parts.only((*PLAYED, *(DEALT if is_dealt else TYPED)))
    rows = several(
        "hands", parts.text("dealt" if is_dealt else "hands").split("/"), 1, MOST_PLAYERS
    )
    hands = [text.cards_in(row, rf"{CARD}|\?") for row in rows]
    me = whole("seat", parts.number("seat") or 0, 0, len(hands) - 1)
    if is_dealt:
        first, discards = parts.number("first") or 0, _cards(parts, "discards")
        game = Retold(hands=hands, discards=discards, first=first, rules=rules, seed=0)
        if _dealt(game.view(me).history, len(hands))["dealt"] != _as_written(hands):
            raise text.damaged(parts.text("dealt"))
    else:
        known = typed_knowledge(
            typed_start(rules, hands, me, **_said(parts)), me, rules, len(hands)
        )
        if "moves" not in parts:
            parts.only(("seat", *TYPED))
            return known
        game = made_up(Retold, known)
    known = follow(game.told(parts, me))
    if min(min(pool.values()) for pool in known.pools) < 0:
        raise SettingError(say("position.cards"))
    return known


def _as_written(hands: Sequence[Sequence[str]]) -> str:
    return " / ".join(
        joined(card if card == "?" else Card(card) for card in hand) for hand in hands
    )


def _cards(parts: Parts, name: str) -> list[Card]:
    return list(map(Card, text.cards_in(parts.text(name), CARD))) if name in parts else []


def _said(parts: Parts) -> dict[str, object]:
    said: dict[str, object] = {name: _cards(parts, name) for name in PILES}
    said |= {name: parts.number(name) for name in SEATS}
    said |= {name: parts.text(name) for name in ("phase", "looked", "gift_to") if name in parts}
    sights = parts.items("seen_by", rf"({NUMBER}):(?:none|({PLACE}(?:/{PLACE})*))")
    said |= {"passed": parts.numbers("passed"), "seen_by": {int(s[1]): s[2] or "" for s in sights}}
    if "kept" in parts:
        kept: dict[int, list[int]] = {}
        for place in parts.items("kept", rf"({NUMBER})\.({NUMBER})|none"):
            if place[1]:
                kept.setdefault(int(place[1]), []).append(int(place[2]))
        said["kept"] = kept
    return said


class Retold(Game):
    """A game whose hidden cards are made up, and are changed to what the text says was seen."""

    def told(self, parts: Parts, me: int) -> View:
        self._me, self._shown = me, _cards(parts, "shown")
        moves = parts.items("moves", MOVE)
        text.retell(moves, self._tell)
        text.check_retold(moves, _moves(self.view(me).history))
        if self._shown:
            raise text.damaged(parts.text("shown"))
        if self._race or "next" in parts:
            if (quickest := parts.number("next")) not in self._race:
                raise text.damaged(f"next {parts.text('next')}")
            self._race.sort(key=lambda seat: seat != quickest)
        return self.view(me)

    def _tell(self, move: re.Match[str]) -> None:
        self._card = Card(move["card"]) if move["card"] else None
        for seat in map(int, move["seats"].split("/")):
            if move["action"] == "foul":
                self.foul(seat)
            else:
                self.play(read_action(move["action"]), seat)

    def _apply(self, action: Action, seat: int) -> None:
        shown = self._drawn if action.verb is Verb.DISCARD else None
        if action.verb in (Verb.SWAP, Verb.LOOK, Verb.STICK):
            shown = self._table[action.places[0] if action.places else Place(seat, action.slot)]
        if self._card and shown and not shown.seen_by >> self._me & 1:
            shown.card = self._card
        super()._apply(action, seat)

    def _from_stock(self, seat: int) -> Card:
        made_up_card = super()._from_stock(seat)
        return self._card or made_up_card

    def _turn_over(self, ending: Ending, winners: Sequence[int] = ()) -> None:
        cards = [self._table[place] for place in self._table.places(range(self.players))]
        known = [
            (c.card, shown)
            for c, shown in zip(cards, self._shown, strict=False)
            if c.seen_by >> self._me & 1
        ]
        if len(cards) != len(self._shown) or any(card != shown for card, shown in known):
            raise SettingError(say("position.cards"))
        for face_down in reversed(cards):
            face_down.card = self._shown.pop()
        super()._turn_over(ending, winners)
