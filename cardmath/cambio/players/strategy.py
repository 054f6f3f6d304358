"""The tables of Cambio's strategy card. Every verdict on it is the coach's."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from cardmath.cambio.odds.position import Position
from cardmath.cambio.rules.cards import EXAMPLES, Card
from cardmath.cambio.rules.options import HAND_SIZE, Rules
from cardmath.language import say
from cardmath.play.search.strategy import NO_ANSWER, Gain, Section, table_row, verdict
from cardmath.present import numerals

TURNS, THEIR_CARDS, MOST_SUMS = (2, 4, 6, 9, 12), (4, 3, 2), 24
DRAWN = ("joker", "red K", "A", *map(str, range(2, 9)))
GOOD_ODDS = 2 / 3
LOW_PAIR = "AH joker"  # no swap into these could compete with one into an unseen card


def sections(gain: Gain, rules: Rules) -> Iterator[Section]:
    hands = hands_by_sum(rules)

    def highest_call(cards: int, turns: int) -> str:
        def should_draw(total: int) -> bool:
            position = Position(
                hand=hands[total], opponents=["?" * cards], turns=turns, rules=rules
            )
            lead, is_close = gain(position, "draw", "call")
            if is_close:  # either will do, so the card calls only with good odds
                return float(position.reading().call().chance("win").answer()) < GOOD_ODDS
            return lead > 0

        sums = list(hands)[:MOST_SUMS]
        first_draw = bisect(sums, False, key=should_draw)
        return str(sums[first_draw - 1]) if first_draw else NO_ANSWER

    rows = [table_row(cards, highest_call, cards, TURNS) for cards in THEIR_CARDS]
    yield _section("call", (say("strategy.cambio.corner"), *TURNS), rows)

    def swap(_: object, card: str) -> str:
        position = Position(hand=f"{LOW_PAIR} ? ?", opponents=["????"], drawn=card, rules=rules)
        return verdict(*gain(position, "swap 2", "discard"))

    drawn = [Position(hand="?", drawn=card, rules=rules) for card in DRAWN]
    gains: list[Any] = [position.swap_gain()[0].exact() for position in drawn]
    worths = [rules.values[kind] for kind in DRAWN]
    yield _section(
        "swap",
        (say("strategy.cambio.drawn"), *worths),
        [
            (say("strategy.cambio.sheds"), *(numerals.signed(each.mean, 1) for each in gains)),
            (
                say("strategy.cambio.worse"),
                *(numerals.percent(each.at_most(-1), 0) for each in gains),
            ),
            table_row(say("strategy.cambio.coach"), swap, None, DRAWN),
        ],
    )

    def blind_stick(_: object, gone: int) -> str:
        seen = ["7"] * gone + ["2", "3", "4", "5", "6", "8", "9", "10", "J", "Q"][gone:]
        return numerals.percent(Position(hand="?", top="7", seen=seen, rules=rules).stick().exact())

    row = table_row(say("show.chance"), blind_stick, None, range(4))
    yield _section("stick", (say("strategy.cambio.gone"), *range(4)), [row])


def hands_by_sum(rules: Rules) -> dict[int, Sequence[Card]]:
    """For each sum, lowest first, the most even hand of four different kinds that has it."""
    hands = sorted(
        combinations(EXAMPLES, HAND_SIZE), key=lambda h: -sum(rules.value(c) ** 2 for c in h)
    )
    return dict(sorted({sum(map(rules.value, hand)): hand for hand in hands}.items()))


def _section(name: str, header: tuple[object, ...], rows: Sequence[Sequence[object]]) -> Section:
    key = f"strategy.cambio.{name}"
    return Section(say(key), say(f"{key}_text"), header, rows)
