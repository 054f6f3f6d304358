"""Why one card and not another, from the reading's odds."""

from cardmath.five_alive.odds import questions
from cardmath.five_alive.odds.my_bust import my_bust_after
from cardmath.five_alive.odds.reading import Reading
from cardmath.five_alive.players.forced import Forcing
from cardmath.five_alive.rules.actions import Action
from cardmath.five_alive.rules.cards import DRAWS, Card
from cardmath.five_alive.rules.options import turn_after
from cardmath.play.search.reasons import Figures, Force, Reason, Sequenced

WORTH_MENTIONING = 0.04  # a smaller gap between two chances of a bust is not the reason
FAIR_HIT = 0.2  # nor is a smaller chance that a bomb hits


class Reasons:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._known, self._figures = reading, reading.knowledge, Figures(reading)

    def of(self, card: Action, rival: Action | None) -> Reason | None:
        known = self._known
        if not isinstance(card, Card):
            return _because("bust", total=known.total)
        if len(known.hand) == 1:
            return _because("out")
        if line := Forcing(self._reading, to_go_out=True).line(card):
            return _because("out_by_force", line=Sequenced(line))
        if card is Card.REDEAL:  # the other reasons speak of the cards that I keep
            return self._effect(card) or _because("fresh_start", Force.PARTIAL)
        if not isinstance(rival, Card):
            return self._effect(card) or _because("only_card")
        return (
            self._effect(card)
            or self._threat(card, rival)
            or self._turns_away(card, rival)
            or self._safety(card, rival)
            or self._squeeze(card, rival)
            or self._shedding(card, rival)
            or self._room(card, rival)
            or self._saving(card, rival)
        )

    def _threat(self, card: Card, rival: Card) -> Reason | None:
        if self._next(rival) == self._known.seat:
            return None  # after that skip I would still choose the total that they face
        bust, other = (self._figures.of(questions.bust_after, each) for each in (card, rival))
        if bust.value - other.value < WORTH_MENTIONING:
            return None
        total, seat = self._total(card), self._next(card)
        return _because("threat", total=total, seat=seat, bust=bust, other=other, rival=rival)

    def _effect(self, card: Card) -> Reason | None:
        """What a wild does to the race to go out."""
        known, kept = self._known, self._kept(card)
        leader = min(known.opponents(), key=known.sizes.__getitem__)
        if card is Card.BOMB:
            hits = {seat: self._figures.of(questions.bomb, seat) for seat in known.opponents()}
            seat = max(hits, key=lambda seat: hits[seat].value)
            if hits[seat].value >= FAIR_HIT:
                return _because("bomb", seat=seat, hit=hits[seat])
        if card in DRAWS and known.sizes[leader] <= len(kept):
            return _because("draw", seat=leader, cards=known.sizes[leader])
        if card is Card.REDEAL:
            share = (sum(known.sizes) - 1) // (len(known.opponents()) + 1)
            if known.sizes[leader] < len(kept) and known.sizes[leader] <= share:
                return _because("redeal", seat=leader)
            if 2 * len(self._numbers(card)) > len(kept):
                return _because("new_hand")
        if self._next(card) == known.seat and any(map(self._fits, kept)):
            return _because("again")
        return None

    def _turns_away(self, card: Card, rival: Card) -> Reason | None:
        known, seat, other = self._known, self._next(card), self._next(rival)
        if card not in (Card.SKIP, Card.REVERSE) or known.seat in (seat, other):
            return None
        if known.sizes[other] >= known.sizes[seat]:
            return None
        return _because("turns_away", seat=other, other=seat)

    def _safety(self, card: Card, rival: Card) -> Reason | None:
        if any(each.is_wild for each in self._kept(rival)):
            return None  # the rival keeps a wild too, so it risks next to nothing
        mine, other = (self._figures.of(my_bust_after, each) for each in (card, rival))
        if other.value - mine.value < WORTH_MENTIONING:
            return None
        return _because("safer", bust=mine, other=other, rival=rival)

    def _squeeze(self, card: Card, rival: Card) -> Reason | None:
        safe = len(self._kept(card)) - len(self._numbers(card))
        if safe and self._total(card) == self._known.rules.limit > self._total(rival):
            return _because("squeeze", total=self._total(card), safe=safe)
        return None

    def _shedding(self, card: Card, rival: Card) -> Reason | None:
        """Why to play a number, and not a card that fits more often."""
        if not card.number or (rival.number or 0) > card.number:
            return None
        return _because("sheds_high" if rival.number else "keeps_safe", card=card, rival=rival)

    def _room(self, card: Card, rival: Card) -> Reason | None:
        """What a lower total does for the numbers that I keep."""
        total, numbers = self._total(card), self._numbers(card)
        is_lower = total < self._total(rival)
        if numbers and total < self._known.total:
            highest = max(numbers)
            key = "makes_room" if self._fits(highest) else "makes_room_for"
            room = _because(key, total=total, card=highest, now=self._known.total)
            return room.then(None if is_lower else self._saving(card, rival))
        if numbers and is_lower and (rival is Card.SET_LIMIT or self._numbers(rival)):
            return _because("stays_low", total=total, other=self._total(rival), rival=rival)
        return None

    def _saving(self, card: Card, rival: Card) -> Reason | None:
        """Why to spend this 0 or wild now, and keep the rival."""
        known, kept = self._known, self._kept(card)
        is_duel = len(known.opponents()) == 1
        if card in DRAWS:
            return _because("widens_lead")
        if card is Card.SKIP and not is_duel:
            return _because("sooner", seat=known.opponents()[0])
        if use := self._later_use(rival, kept, is_duel):
            return _because(f"later.{use}", rival=rival)
        if card is Card.REVERSE and not is_duel:
            return _because("turns_round", Force.PARTIAL, seat=self._next(card), total=known.total)
        if self._total(card) > self._total(rival):
            return _because("stays_high", Force.PARTIAL, total=self._total(card), rival=rival)
        if card is Card.SET_LIMIT and known.total == known.rules.limit and self._numbers(card):
            return _because("limit_now", total=known.total)
        is_spare = card is Card.ZERO and (card in kept or not known.unseen[Card.BOMB])
        if is_spare and rival.is_wild:
            return _because("spare_zero", Force.PARTIAL, rival=rival)
        if rival.number and self._total(card) == known.total:
            return _because("keeps_total", Force.PARTIAL, total=known.total)
        return _because("plain_wild", Force.PARTIAL) if card in (Card.PASS, Card.REVERSE) else None

    def _later_use(self, card: Card, kept: list[Card], is_duel: bool) -> str | None:
        match card:
            case Card.ZERO if self._known.unseen[Card.BOMB]:
                return "zero"
            case Card.SKIP if is_duel:
                return "again"
            case Card.DRAW_ONE | Card.DRAW_TWO | Card.SKIP:
                return "brake"
            case Card.REVERSE if not is_duel:
                return "brake"
            case Card.SET_TEN | Card.SET_ZERO if any(each.number for each in kept):
                return "reset"
            case Card.SET_LIMIT | Card.BOMB | Card.REDEAL:
                return card.name.lower()
        return None

    def _kept(self, card: Card) -> list[Card]:
        kept = list(self._known.hand)
        kept.remove(card)
        return kept

    def _numbers(self, card: Card) -> list[Card]:
        """The cards that I keep and that may not fit."""
        return [each for each in self._kept(card) if each.number]

    def _fits(self, card: Card) -> bool:
        return self._known.rules.can_play(card, self._known.total)

    def _total(self, card: Card) -> int:
        return self._known.rules.total_after(card, self._known.total)

    def _next(self, card: Card) -> int:
        known = self._known
        return turn_after(card, known.seat, known.lives, known.clockwise)[0]


def _because(key: str, force: Force = Force.ENOUGH, /, **values: object) -> Reason:
    return Reason(f"five_alive.reason.{key}", force, **values)
