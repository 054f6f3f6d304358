"""Each question about an opponent's hand, in the form that counting and reading answer."""

from typing import TYPE_CHECKING

from cardmath.chance import Chance
from cardmath.five_alive.odds.counting import AllAmong, Counting
from cardmath.five_alive.rules.cards import CARDS, DRAWS, Card
from cardmath.five_alive.rules.options import Rules, turn_after
from cardmath.language import Text

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Step


def bust(beliefs: Counting, seat: int, total: int) -> Chance:
    title = Text("five_alive.ask.bust", seat=seat, total=total)
    return _chance(beliefs, title, _busting(beliefs.rules, seat, total))


def bust_after(beliefs: Counting, card: Card) -> Chance:
    known = beliefs.knowledge
    seat, _ = turn_after(card, known.seat, known.lives, known.clockwise)
    title = Text("five_alive.ask.after", card=card)
    if len(known.hand) == 1 or seat == known.seat:
        why = Text(f"five_alive.steps.{'last_card' if len(known.hand) == 1 else 'again'}")
        return _chance(beliefs, title, AllAmong(known.opponents()[0], frozenset(), why))
    busting = _busting(known.rules, seat, known.rules.total_after(card, known.total))
    why = Text("five_alive.steps.after", card=card, seat=seat, then=busting.why)
    return _chance(beliefs, title, AllAmong(seat, busting.cards, why, DRAWS.get(card, 0), card))


def bomb(beliefs: Counting, seat: int) -> Chance:
    no_zero = AllAmong(seat, frozenset(CARDS) - {Card.ZERO}, Text("five_alive.steps.bomb"))
    return _chance(beliefs, Text("five_alive.ask.bomb", seat=seat), no_zero)


def _busting(rules: Rules, seat: int, total: int) -> AllAmong:
    cards = [card for card in CARDS if not rules.can_play(card, total)]
    key = "five_alive.steps.unplayable" if cards else "five_alive.steps.all_playable"
    return AllAmong(seat, frozenset(cards), Text(key, total=total, cards=", ".join(cards)))


def _chance(beliefs: Counting, title: Text, question: AllAmong) -> Chance:
    def steps() -> list["Step"]:
        from cardmath.five_alive.odds.steps import all_among

        return all_among(beliefs, question)

    return Chance(title, beliefs.calculation(question, steps))
