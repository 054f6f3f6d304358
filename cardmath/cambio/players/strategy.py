"""The tables of Cambio's strategy card. Every verdict on it is the coach's."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any

from cardmath.cambio.odds.position import Position
from cardmath.cambio.rules.cards import EXAMPLES, Card
from cardmath.cambio.rules.options import HAND_SIZE, SEEN_AT_DEAL, Rules
from cardmath.language import say
from cardmath.play.search.strategy import NO_ANSWER, Gain, Section, table_row, verdict
from cardmath.play.typed_cards import TypedCards
from cardmath.present import numerals

TURNS, THEIR_CARDS, MOST_SUMS = (2, 4, 6, 9, 12), (4, 3, 2), 24
DRAWN = ("joker", "red K", "A", *map(str, range(2, 9)))
LOW_PAIR = "AH joker"  # no swap into these could compete with one into an unseen card


def sections(gain: Gain, rules: Rules) -> Iterator[Section]:
    def position(hand: TypedCards, their_cards: int = HAND_SIZE, **more: Any) -> Position:
        opponents = ["?" * their_cards] * (gain.players - 1)
        return Position(hand=hand, opponents=opponents, rules=rules, **more)

    def highest_call(cards: int, turns: int, known: int = HAND_SIZE) -> str:
        hands, unseen = hands_by_sum(rules, known), [None] * (HAND_SIZE - known)

        def should_draw(total: int) -> bool:
            table = position([*hands[total], *unseen], cards, turns=turns)
            return gain.of(table, "draw", "call").is_recommended

        sums = list(hands)[:MOST_SUMS]
        first_draw = bisect(sums, False, key=should_draw)
        return str(sums[first_draw - 1]) if first_draw else NO_ANSWER

    rows = [table_row(cards, highest_call, cards, TURNS) for cards in THEIR_CARDS]
    calls = _section("call", (say("strategy.cambio.corner"), *TURNS), rows)
    highest = highest_call(HAND_SIZE, 0, len(SEEN_AT_DEAL))
    opening = "never_first" if highest == NO_ANSWER else "first"
    yield calls._replace(text=f"{calls.text} {say(f'strategy.cambio.{opening}', sum=highest)}")

    def swap(_: object, card: str) -> str:
        return verdict(gain.of(position(f"{LOW_PAIR} ? ?", drawn=card), "swap 2", "discard"))

    gains: list[Any] = [position("?", drawn=card).swap_gain()[0].exact() for card in DRAWN]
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
        return numerals.percent(position("?", 1, top="7", seen=seen).stick().exact())

    row = table_row(say("show.chance"), blind_stick, None, range(4))
    yield _section("stick", (say("strategy.cambio.gone"), *range(4)), [row])


@lru_cache(maxsize=2)
def hands_by_sum(rules: Rules, cards: int = HAND_SIZE) -> dict[int, Sequence[Card]]:
    """For each sum, lowest first, the most even hand of different kinds that has it."""
    hands = sorted(
        combinations(EXAMPLES, cards), key=lambda h: -sum(rules.value(c) ** 2 for c in h)
    )
    return dict(sorted({sum(map(rules.value, hand)): hand for hand in hands}.items()))


def _section(name: str, header: tuple[object, ...], rows: Sequence[Sequence[object]]) -> Section:
    key = f"strategy.cambio.{name}"
    return Section(say(key), say(f"{key}_text"), header, rows)
