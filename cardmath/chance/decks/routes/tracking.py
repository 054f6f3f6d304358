"""Follow the gauges' states while the groups are dealt one after another."""

from collections.abc import Callable, Sequence
from typing import cast

from cardmath.chance.decks.layout import PLENTY, Group, Layout
from cardmath.chance.events.expressions import Leaf
from cardmath.chance.events.gauges import RunningGauge
from cardmath.chance.events.ranked import BestGauge, StraightGauge
from cardmath.chance.values import Outcome

States = tuple[int, ...]


def dealing_order(layout: Layout) -> list[Group]:
    """The best cards first, or numbers in turn, since that leaves the least to remember."""
    groups = layout.groups
    for kind in (StraightGauge, BestGauge):
        if gauge := next((each for each in layout.gauges if isinstance(each, kind)), None):
            marks, is_falling = gauge.marks, isinstance(gauge, BestGauge) and gauge.is_highest
            groups = sorted(groups, key=lambda group: marks[group.cards[0]], reverse=is_falling)
    return groups


class Tracker:
    """For the gauges of some of the leaves."""

    def __init__(self, layout: Layout, groups: Sequence[Group], leaves: Sequence[Leaf]) -> None:
        gauge_of = dict(zip(layout.leaves, layout.gauges, strict=True))
        self._gauges = {leaf: cast(RunningGauge, gauge_of[leaf]) for leaf in leaves}
        self._marks = [[gauge_of[leaf].marks[each.cards[0]] for each in groups] for leaf in leaves]
        self._last = [{mark: index for index, mark in enumerate(marks)} for marks in self._marks]
        self.start: States = (0,) * len(leaves)
        self.most_states, read = 1.0, set()
        pairs = zip(self._gauges.values(), self._marks, strict=True)
        bounds = [(min(gauge.states(marks), PLENTY), gauge.columns) for gauge, marks in pairs]
        for states, columns in sorted(bounds, key=lambda pair: -pair[0]):
            # Gauges that read the same cards go together, so not every pair of states occurs.
            states = states**0.75 if columns in read else states
            self.most_states = min(self.most_states * states, PLENTY)
            read.add(columns)

    def mover(self, index: int, column: int, is_last: bool) -> Callable[[States, int], States]:
        """What some cards of a group do in this column. `is_last` if no more of them will come."""
        if not self.start:
            return lambda states, _: states
        plan = [
            (gauge, marks[index], column in gauge.columns, is_last and last[marks[index]] == index)
            for gauge, marks, last in zip(
                self._gauges.values(), self._marks, self._last, strict=True
            )
        ]

        def move(states: States, taken: int) -> States:
            moved: States = ()
            for gauge, mark, sees, closes in plan:
                state = states[len(moved)]
                state = gauge.add(state, mark, taken) if taken and sees else state
                moved += (gauge.close(state, mark) if closes else state,)
            return moved

        return move

    def readings(self, states: Sequence[States]) -> dict[Leaf, Sequence[Outcome]]:
        return {
            leaf: [gauge.value(each[index]) for each in states]
            for index, (leaf, gauge) in enumerate(self._gauges.items())
        }
