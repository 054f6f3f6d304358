"""A few stated facts about two or three events, completed into a two-way table."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from cardmath.arguments import several, whole
from cardmath.chance import presenting
from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.problems.knowledge import Asked, Knowledge, read_event
from cardmath.chance.problems.phrases import Phrase, negated, read_phrase
from cardmath.chance.questions.calculation import Calculation
from cardmath.chance.questions.question import Chance, TwoWay
from cardmath.errors import SettingError
from cardmath.language import Text, listed, quoted, say

if TYPE_CHECKING:
    from numpy.random import Generator

    from cardmath.chance.sampling import Batch, Sampler

MOST_PEOPLE = 10**12


class Venn:
    """Made from facts such as `{"A": 0.5, "A and B": 0.2, "B given not A": 0.4}`.

    An event is any words, joined by "and", "or" and "not". `independent` names two events that are
    stated to be so. With a `total`, the facts may be head counts, such as 18 of a class of 30.
    """

    def __init__(
        self,
        facts: Mapping[str, float | Fraction | str],
        *,
        independent: Sequence[str] | None = None,
        total: int | None = None,
    ) -> None:
        pair = [] if independent is None else several("independent", independent, 2, 2)
        total = None if total is None else whole("total", total, 1, MOST_PEOPLE)
        self._known = Knowledge(facts, pair, total)

    @property
    def events(self) -> tuple[str, ...]:
        """The events' names, in the order that the facts mention them."""
        return tuple(self._known.names)

    def chance(self, event: str, given: str | None = None) -> Chance:
        """The chance of an event such as "A or B". It is refused if the facts leave it open."""
        asked = Asked(*read_phrase(event))
        if given is not None:
            asked = Asked(read_event(event), read_event(given))
        known, chance = self._known, self._known.chance(asked)
        calculation = Calculation(
            lambda: Distribution({False: 1 - chance, True: chance}),
            self._sampler(asked.event.holds, asked.given),
            methods=lambda: {"table": lambda: presenting.venn_steps.to_chance(known, asked)},
        )
        return Chance(Text("venn.title", asked=asked), calculation)

    def table(self, rows: str | None = None, columns: str | None = None) -> TwoWay:
        """The completed two-way table of two events, by default the first two."""
        known, (down, across) = self._known, self._two(rows, columns)
        cells = {
            (a, b): known.chance(Asked(Phrase("and", parts=(first, second))))
            for a, first in ((False, negated(down)), (True, down))
            for b, second in ((False, negated(across)), (True, across))
        }
        calculation = Calculation(
            lambda: Distribution(cells),
            self._sampler(lambda is_true: (down.holds(is_true), across.holds(is_true)), None),
            methods=lambda: {"table": lambda: presenting.venn_steps.to_table(known, down, across)},
        )
        return TwoWay(Text("ask.table", rows=down, columns=across), calculation, down, across)

    def independent(self, first: str | None = None, second: str | None = None) -> bool:
        """Whether two events, by default the first two, are independent."""
        a, b = self._two(first, second)
        known = self._known
        if known.states_independence(a, b) or known.settling_independence(a, b):
            return True
        if pair := known.comparable(a, b):
            return known.are_equal(pair[0][1], pair[1][1])
        both = known.chance(Asked(Phrase("and", parts=(a, b))))
        return known.are_equal(both, known.chance(Asked(a)) * known.chance(Asked(b)))

    def explain_independence(
        self, first: str | None = None, second: str | None = None
    ) -> "presenting.steps.Steps":
        """The steps that show whether two events are independent."""
        return presenting.venn_steps.independence(self._known, *self._two(first, second))

    def diagram(self) -> "presenting.diagram.Diagram":
        """The Venn diagram, with a question mark in each region that the facts leave open."""
        return presenting.venn_steps.diagram(self._known)

    def __repr__(self) -> str:
        return f"<Venn: {listed(self._known.told())}>"

    def _repr_html_(self) -> str:
        return presenting.venn_steps.panel(self._known)

    def _two(self, first: str | None, second: str | None) -> tuple[Phrase, Phrase]:
        if (first is None) != (second is None):
            raise SettingError(say("venn.name_both", value=quoted(first or second)))
        if first is None:
            return Phrase("name", self.events[0]), Phrase("name", self.events[1])
        return read_event(first), read_event(second)

    def _sampler(
        self, outcome_of: Callable[[Callable[[str], bool]], Any], given: Phrase | None
    ) -> "Sampler":
        """Picks people from a population that fits the facts, and asks each of them."""
        known = self._known

        def person(cell: int) -> Callable[[str], bool]:
            return lambda name: bool(cell >> known.place_of(name) & 1)

        def trials(count: int, rng: "Generator") -> "Batch":
            import numpy as np

            from cardmath.chance.sampling import Batch

            people = [person(cell) for cell in range(known.cells)]
            shares = np.array(known.tables, dtype=float).mean(axis=0)
            picked = rng.choice(known.cells, size=count, p=shares)
            is_kept = np.array([given is None or given.holds(each) for each in people])
            return Batch([outcome_of(each) for each in people], picked[is_kept[picked]])

        return trials
