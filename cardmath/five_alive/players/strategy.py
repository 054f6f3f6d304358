"""The tables of 5 Alive's strategy card."""

from collections.abc import Iterator, Sequence

from cardmath.chance.naming import label
from cardmath.five_alive.odds.position import Position
from cardmath.five_alive.rules.cards import Card
from cardmath.five_alive.rules.options import Rules
from cardmath.language import say
from cardmath.play.search.strategy import Gain, Section, table_row, verdict
from cardmath.present import numerals

THEIR_CARDS = (1, 2, 3, 4, 6)
WILDS = ("=21", "+2", "bomb", "redeal", "skip", "pass", "=0")
ROOM = 9  # under the limit, when the choice is between a wild and a number


def sections(gain: Gain, rules: Rules) -> Iterator[Section]:
    def position(cards: int, total: int, hand: str = "") -> Position:
        turns = max(0, rules.hand_size - cards)
        opponents = [cards] * (gain.players - 1)
        return Position(total=total, hand=hand, opponents=opponents, turns=turns, rules=rules)

    def spend(wild: str, cards: int) -> str:
        return verdict(gain.of(position(cards, rules.limit - ROOM, f"{wild} 4 2 0"), wild, "4"))

    def both(total: int, cards: int) -> str:
        counting = position(cards, total)
        chances = (float(odds.bust().answer()) for odds in (counting, counting.reading()))
        return " / ".join(numerals.percent(chance, 0) for chance in chances)

    def hit(bomb: str, cards: int) -> str:
        return numerals.percent(position(cards, 0, bomb).bomb().exact()[1], 0)

    wilds = [Card(wild) for wild in WILDS if rules.deck[wild]]
    rows = [table_row(label(wild), spend, wild, THEIR_CARDS) for wild in wilds]
    if rows:
        yield _section("wild", rows, total=rules.limit - ROOM)
    totals = range(rules.limit - 3, rules.limit + 1)
    rows = [table_row(total, both, total, THEIR_CARDS) for total in totals]
    yield _section("bust", rows, cards=rules.hand_size)
    if rules.deck[Card.BOMB]:
        yield _section("bomb", [table_row(say("show.chance"), hit, "bomb", THEIR_CARDS)])


def _section(name: str, rows: Sequence[Sequence[object]], **numbers: int) -> Section:
    key, header = f"strategy.five_alive.{name}", (say("strategy.five_alive.corner"), *THEIR_CARDS)
    return Section(say(key), say(f"{key}_text", **numbers), header, rows)
