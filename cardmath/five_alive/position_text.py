"""The text of a 5 Alive position: how the game started, and each move with the cards that I got."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from cardmath.errors import IllegalMoveError, SettingError
from cardmath.five_alive.game import Game
from cardmath.five_alive.odds.knowledge import Knowledge, follow
from cardmath.five_alive.odds.typed_start import typed_knowledge
from cardmath.five_alive.rules.actions import BUST
from cardmath.five_alive.rules.cards import CARDS, Card, in_order
from cardmath.five_alive.rules.events import Event, Kind, without_cards
from cardmath.five_alive.rules.options import Rules
from cardmath.five_alive.typed_view import made_up
from cardmath.five_alive.view import View
from cardmath.language import say
from cardmath.play import position_text as text
from cardmath.play.position_text import NUMBER, Parts, joined

CARD = "|".join(map(re.escape, CARDS))
MOVE = rf"(?P<seat>{NUMBER}):(?P<card>{CARD}|bust)(?:paid(?P<paid>[0-5/]+))?(?:got(?P<got>.+))?"
NAMES = (
    *("seat", "hand", "sizes", "total", "lives", "seen", "direction", "whose_turn", "turns"),
    *("busts", "bombed", "moves"),
)
FORGOTTEN = "?"  # my hand in an earlier round, if the game was dealt from another seat's position
CASES_CHECKED = 1_500


def written(known: Knowledge, is_reading: bool) -> str:
    deal, *later = known.events
    start, rules = deal.start, known.rules
    assert start is not None
    busts = (f"{proof.seat}:{proof.total}" for proof in start.proofs if proof.kind is Kind.BUST)
    parts = {
        "seat": known.seat or None,
        "hand": joined(_got([deal], known.seat)),
        "sizes": joined(deal.sizes, ", "),
        "total": deal.total,
        "lives": joined(start.lives, ", ") if set(start.lives) != {rules.lives} else None,
        "seen": joined(later[0].cards) if later and later[0].kind is Kind.DISCARDS else None,
        "direction": None if start.clockwise else "anticlockwise",
        "whose_turn": None if deal.seat == known.seat else deal.seat,
        "turns": start.turns,
        "busts": joined(busts, ", "),
        "bombed": joined((p.seat for p in start.proofs if p.kind is Kind.HIT_BY_BOMB), ", "),
        "moves": ", ".join(_moves(later, known.seat)),
    }
    return text.line(Game.name, rules, parts, is_reading)


def _got(events: Iterable[Event], me: int) -> Iterator[str]:
    for event in events:
        if event.kind is Kind.DEAL and event.sizes[me] and not event.cards:
            yield FORGOTTEN
        elif event.kind in (Kind.DEAL, Kind.REDEAL):
            yield from event.cards
        elif event.kind is Kind.DRAW and event.card:
            yield event.card


def _moves(events: Sequence[Event], me: int) -> Iterator[str]:
    starts = [index for index, event in enumerate(events) if event.kind in (Kind.PLAY, Kind.BUST)]
    for start, stop in zip(starts, [*starts[1:], len(events)], strict=False):
        move, *after = events[start:stop]
        paid = joined((event.seat for event in after if event.kind is Kind.PAY_BOMB), "/")
        got = joined(_got(after, me))
        yield f"{move.seat}:{move.card or BUST}{paid and f' paid {paid}'}{got and f' got {got}'}"


def read(line: object) -> tuple[Knowledge, bool]:
    """What is known, and whether it is to be weighed by reading."""
    parts = Parts(line, Game.name, NAMES)
    return _knowledge(parts), parts.is_reading


def _knowledge(parts: Parts) -> Knowledge:
    parts.text("sizes")
    sizes, me = parts.numbers("sizes"), parts.number("seat") or 0
    is_forgotten = "hand" in parts and parts.text("hand") == FORGOTTEN and "moves" in parts
    known = typed_knowledge(
        parts.rules(Rules),
        None if is_forgotten else _cards(parts, "hand"),
        sizes,
        me,
        seen=_cards(parts, "seen"),
        total=parts.number("total") or 0,
        lives=parts.numbers("lives") or None,
        clockwise=not parts.items("direction", "anticlockwise"),
        whose_turn=parts.number("whose_turn"),
        turns=parts.number("turns"),
        busts={int(b[1]): int(b[2]) for b in parts.items("busts", f"({NUMBER}):({NUMBER})")},
        bombed=parts.numbers("bombed"),
    )
    if "moves" not in parts:
        return known
    known = follow(made_up(Retold, known).told(parts.items("moves", MOVE), me, is_forgotten))
    if min(known.unseen.values(), default=0) < 0 or known.bags.mixture(CASES_CHECKED) == {}:
        raise SettingError(say("position.cards"))
    return known


def _cards(parts: Parts, name: str) -> list[Card]:
    return list(map(Card, text.cards_in(parts.text(name), CARD))) if name in parts else []


class Retold(Game):
    """A game whose hidden cards are made up, and are changed to what the text says was seen."""

    def told(self, moves: Sequence[re.Match[str]], me: int, is_forgotten: bool) -> View:
        self._me, self._forgotten = me, {1} if is_forgotten else set[int]()
        text.retell(moves, self._tell)
        view, events, round_number = self.view(me), [], 0
        for event in view.history:
            round_number += event.kind is Kind.DEAL
            events.append(without_cards(event) if round_number in self._forgotten else event)
        text.check_retold(moves, _moves(events, me))
        if self._round in self._forgotten or not Counter(view.discards) <= Counter(self.rules.deck):
            raise SettingError(say("position.cards"))
        return replace(view, history=tuple(events))

    def _tell(self, move: re.Match[str]) -> None:
        seat, card = int(move["seat"]), move["card"]
        self._paid = move["paid"] or ""
        self._got = iter(text.cards_in(move["got"] or "", rf"{CARD}|\?"))
        if seat == self.to_act and not self._is_known(seat):
            hand = self._table.hands[seat]
            # To go bust, a hand must be of the highest number that there is.
            highest = max((c for c in CARDS if self.rules.deck[c]), key=lambda c: c.number or 0)
            hand[:] = [highest if card == BUST else Card(card)] * len(hand)
        self.play(card, seat)

    def _is_known(self, seat: int) -> bool:
        return seat == self._me and self._round not in self._forgotten

    def _next_card(self) -> Card:
        if (card := next(self._got, FORGOTTEN)) == FORGOTTEN:
            raise IllegalMoveError(say("position.wrong_card"))
        return Card(card)

    def _holds_a_zero(self, seat: int) -> bool:
        if not self._is_known(seat):
            hand = self._table.hands[seat]
            hand[:] = [Card.ZERO if str(seat) in self._paid else Card.PASS] * len(hand)
        return super()._holds_a_zero(seat)

    def _from_stock(self, seat: int) -> Card:
        made_up_card = super()._from_stock(seat)
        return self._next_card() if self._is_known(seat) else made_up_card

    def _show_hands(self, kind: Kind, seat: int) -> None:
        hand, got = self._table.hands[self._me], list(self._got)
        if kind is Kind.DEAL and got == [FORGOTTEN]:
            self._forgotten.add(self._round)
        self._got = iter(got)
        if self._is_known(self._me):
            hand[:] = in_order([self._next_card() for _ in hand])
        super()._show_hands(kind, seat)
