"""The longest run of cards in a row: the one measure that depends on the whole order."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import Leaf, Measure, measured
from cardmath.chance.events.gauges import Gauge
from cardmath.chance.events.wording import as_name
from cardmath.chance.naming import name_of
from cardmath.chance.values import Outcome
from cardmath.errors import SettingError
from cardmath.language import Text, say

if TYPE_CHECKING:
    from cardmath.chance.sampling import Ints, Marks


def streak(*cards: object, hand: int | None = None) -> Measure:
    """The most cards in a row that are one of these. With none, the most in a row of one kind.

    Each is a card, or a test of one. The draw must be `ordered`, or be a wait.
    """

    def gauge(draw: DrawSpec) -> Gauge:
        if not draw.ordered:
            raise SettingError(say("streak.no_order"))
        wanted = draw.matching(cards)
        seen = [card in wanted for card in draw.cards] if cards else draw.cards
        return StreakGauge(seen, draw.columns(hand), of_any_kind=not cards, name=names)

    def words(sign: str, bound: int) -> str | None:
        least = {"≥": bound, ">": bound + 1}.get(sign, 0)
        if least < 2 or hand is not None:
            return None
        return say("streak.at_least" if cards else "streak.alike", number=least, it=as_name(names))

    names = " / ".join(str(name_of(card)) for card in cards)
    name = Text("streak.longest" if cards else "streak.longest_alike", cards=names)
    name = name if hand is None else Text("event.in_hand", measure=name, hand=hand)
    return measured(Leaf(name, gauge), words)


class StreakGauge(Gauge):
    """The longest run of cards that are seen as True, or of cards of any one kind."""

    needs_order = True

    def __init__(
        self, seen: Sequence[Outcome], columns: range, of_any_kind: bool, name: str
    ) -> None:
        self.of_any_kind, self.name = of_any_kind, name
        super().__init__(seen, columns)

    def _marks(self) -> list[int]:
        return super()._marks() if self.of_any_kind else list(map(int, self.seen))

    def read(self, rows: "Ints") -> "Marks":
        import numpy as np

        marks = self._marked(rows)
        places = np.arange(1, marks.shape[1] + 1, dtype=np.int32)
        if self.of_any_kind:
            last_before = (places - 1) * (marks != np.roll(marks, 1, axis=1))
        else:
            last_before = places * (marks == 0)
        runs = places - np.maximum.accumulate(last_before, axis=1)
        return np.asarray(runs.max(axis=1, initial=0), dtype=np.int64)
