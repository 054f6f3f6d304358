"""Why one card and not another, from the reading's odds."""

from functools import cache

from cardmath.five_alive.habits import RESETS
from cardmath.five_alive.odds import questions
from cardmath.five_alive.odds.my_bust import my_bust_after
from cardmath.five_alive.odds.reading import Reading
from cardmath.five_alive.players.forced import Forcing
from cardmath.five_alive.rules.actions import Action
from cardmath.five_alive.rules.cards import DRAWS, Card
from cardmath.five_alive.rules.options import turn_after
from cardmath.play.search.reasons import Figure, Reason, Sequenced, figure_of

WORTH_MENTIONING = 0.04  # a smaller gap between two chances of a bust is not the reason


class Reasons:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._known = reading, reading.knowledge
        self._their_bust = cache(lambda card: figure_of(questions.bust_after(reading, card)))
        self._my_bust = cache(lambda card: figure_of(my_bust_after(reading, card)))

    def of(self, card: Action, rival: Action | None) -> Reason | None:
        known = self._known
        if not isinstance(card, Card):
            return _because("bust", total=known.total)
        if len(known.hand) == 1:
            return _because("out")
        if line := Forcing(self._reading, to_go_out=True).line(card):
            return _because("out_by_force", line=Sequenced(line))
        if not isinstance(rival, Card):
            return self._effect(card) or _because("only_card")
        return (
            self._threat(card, rival)
            or self._effect(card)
            or self._safety(card, rival)
            or self._squeeze(card, rival)
            or self._thrift(card, rival)
        )

    def _threat(self, card: Card, rival: Card) -> Reason | None:
        bust, other = self._their_bust(card), self._their_bust(rival)
        if bust.value - other.value < WORTH_MENTIONING:
            return None
        total = self._known.rules.total_after(card, self._known.total)
        return _because(
            "threat", total=total, seat=self._next(card), bust=bust, other=other, rival=rival
        )

    def _effect(self, card: Card) -> Reason | None:
        """What a wild does to the race to go out."""
        known = self._known
        leader = min(known.opponents(), key=known.sizes.__getitem__)
        is_behind = known.sizes[leader] < len(known.hand)
        if card is Card.BOMB:
            hits = {seat: self._bomb(seat) for seat in known.opponents()}
            seat = max(hits, key=lambda seat: hits[seat].value)
            if hits[seat].value >= WORTH_MENTIONING:
                return _because("bomb", seat=seat, hit=hits[seat])
        if card in DRAWS and is_behind:
            return _because("draw", seat=leader)
        if card is Card.REDEAL and is_behind:
            return _because("redeal", seat=leader)
        if card is Card.SKIP and self._next(card) == known.seat:
            return _because("again")
        passed_over = known.opponents()[0]
        if (
            self._next(card) != passed_over
            and known.sizes[passed_over] < known.sizes[self._next(card)]
        ):
            return _because("turns_away", seat=passed_over)
        return None

    def _safety(self, card: Card, rival: Card) -> Reason | None:
        if sum(each.is_wild for each in self._known.hand) > rival.is_wild:
            return None  # the rival keeps a wild too, so it risks next to nothing
        mine, other = self._my_bust(card), self._my_bust(rival)
        if other.value - mine.value < WORTH_MENTIONING:
            return None
        return _because("safer", bust=mine, other=other, rival=rival)

    def _squeeze(self, card: Card, rival: Card) -> Reason | None:
        rules, total = self._known.rules, self._known.total
        if rules.total_after(card, total) == rules.limit > rules.total_after(rival, total):
            return _because("squeeze", total=rules.limit)
        return None

    def _thrift(self, card: Card, rival: Card) -> Reason | None:
        """What is gained by keeping the rival card for later."""
        known = self._known
        kept = list(known.hand)
        kept.remove(card)
        highest = max(each.number or 0 for each in kept)
        if card.number and not rival.number:
            return _because("keeps_wild" if rival.is_wild else "keeps_zero", card=card, rival=rival)
        if card.number and rival.number and card.number > rival.number:
            return _because("sheds_high", card=card, rival=rival)
        lowers = known.rules.total_after(card, known.total) < known.rules.total_after(
            rival, known.total
        )
        if lowers and card in RESETS and highest:
            return _because("makes_room")
        if card in DRAWS:
            return _because("widens_lead")
        if not rival.number and (use := _LATER_USES.get(rival)):
            return _because(f"later.{use}", rival=rival)
        if rival.number and known.rules.total_after(card, known.total) == known.total:
            return _because("keeps_total", rival=rival)
        return None

    def _bomb(self, seat: int) -> Figure:
        return figure_of(questions.bomb(self._reading, seat))

    def _next(self, card: Card) -> int:
        known = self._known
        return turn_after(card, known.seat, known.lives, known.clockwise)[0]


_LATER_USES = {
    **dict.fromkeys((*DRAWS, Card.SKIP), "brake"),
    **dict.fromkeys((Card.SET_TEN, Card.SET_ZERO), "reset"),
    Card.ZERO: "zero",
    Card.SET_LIMIT: "limit",
    Card.BOMB: "bomb",
    Card.REDEAL: "redeal",
}


def _because(key: str, **values: object) -> Reason:
    return Reason(f"five_alive.reason.{key}", **values)
