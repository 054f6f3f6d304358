"""Two unknowns, found from two stated answers. This loads sympy."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import chain, cycle, islice, product
from typing import TYPE_CHECKING, Any

from cardmath.arguments import PastLimitError, as_fraction, slack_of
from cardmath.chance import presenting
from cardmath.chance.events.expressions import plain
from cardmath.chance.problems import real_unknowns
from cardmath.chance.problems.asking import (
    PAST_CHANCES,
    AlwaysError,
    Asker,
    NoAnswerError,
    Stated,
    close_fraction,
    estimate_of,
    is_decimal,
    number_from,
    read_values,
    scattered,
    takes_more,
)
from cardmath.chance.problems.curves import areas_in, gap_of, gives
from cardmath.chance.problems.equation import Equation
from cardmath.chance.problems.fitting import surface_through
from cardmath.chance.problems.letters import Letter, lettered
from cardmath.chance.problems.roots import real_roots
from cardmath.chance.problems.solutions import Solutions
from cardmath.chance.questions.question import TRIALS
from cardmath.chance.typed_chances import read_number
from cardmath.chance.values import Formula, Number, Numeric
from cardmath.errors import NoExactAnswerError, SettingError
from cardmath.language import quoted, say

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

Pair = tuple[Any, Any]
ALWAYS_TRIED = 1_000  # so few pairs are all asked about
MOST_SOLVED = 200  # values of an unknown, where there is no formula
HIGHEST_DEGREE = 100  # of the two equations, multiplied
PROBES = [*map(Fraction, ("0.383", "0.149", "0.013", "0.766")), 1, 2, 3, 7, 20, 50]
GRID = [Fraction(n, 100) for n in range(1, 100, 7)]
ROOT_SLACK = Fraction(1, 10**11)


class System(Asker):
    """`ask(x, y)` gives two questions, whose answers must be the `targets`."""

    def __init__(
        self, ask: Callable[..., object], names: Sequence[str], stated: Sequence[Stated], among: Any
    ) -> None:
        self._ask, self.letters = ask, [*map(Letter, names)]
        self.targets, self._slack = [*map(read_number, stated)], slack_of(stated)
        self.in_decimals = all(map(is_decimal, stated))
        is_for_each = isinstance(among, list | tuple) and len(among) == 2
        is_for_each = is_for_each and all(x is None or isinstance(x, Iterable) for x in among)
        self.among = [*map(read_values, among)] if is_for_each else [read_values(among)] * 2
        self.answers: dict[Pair, list[Fraction]] = {}  # of the pairs that make sense

    def ask(self, first: Numeric, second: Numeric) -> Sequence[object]:
        asked = self._ask(first, second)
        if not isinstance(asked, list | tuple) or len(asked) != 2:
            raise NoAnswerError(say("solve.not_two", value=quoted(asked)))
        return asked

    def as_asked(self, pair: Pair) -> Pair:
        first, second = (
            x if own else close_fraction(x) for x, own in zip(pair, self.among, strict=True)
        )
        return first, second

    def answers_at(self, pair: Pair) -> list[Fraction] | None:
        """None where the problem makes no sense."""
        if pair not in self.answers:
            with self.trying():
                self.answers[pair] = [*map(number_from, self.ask(*pair))]
        return self.answers.get(pair)

    def is_solved_by(self, pair: Pair) -> bool:
        answers, is_exact = self.answers_at(self.as_asked(pair)), self.as_asked(pair) == pair
        gaps = zip(answers or (), self.targets, strict=False)
        slack = self._slack if is_exact else ROOT_SLACK
        return bool(answers) and all(
            abs(y - aim) <= slack * (abs(aim) or not is_exact) for y, aim in gaps
        )

    @cached_property
    def lettered(self) -> tuple[list[object], list[Formula]] | None:
        """The questions with both letters in them, and their formulas, if numbers bear them out."""
        if not (found := lettered(self.ask, self.letters) or self._fitted()):
            return None
        pairs = dict.fromkeys(self._probes())
        is_confirmed = all(
            gives(formula, dict(zip(self.letters, pair, strict=True)), answer)
            for pair in pairs
            for formula, answer in zip(found[1], self.answers[pair], strict=True)
        )
        return found if pairs and is_confirmed else None

    def _fitted(self) -> tuple[list[object], list[Formula]] | None:
        """For two chances in a function that refuses symbols, as one that makes a `Venn` does."""
        with suppress(TypeError):  # as `range` raises for a fraction
            pairs = [] if any(self.among) else [*filter(self.answers_at, product(GRID, GRID))]
            tables = ({pair: self.answers[pair][at] for pair in pairs} for at in (0, 1))
            formulas = [surface_through(table, self.letters) for table in tables]
            found = [each for each in formulas if each is not None]
            return ([None, None], found) if len(found) == 2 else None
        return None

    def _probes(self) -> Iterator[Pair]:
        """A pair that makes sense for each value of each unknown, as a function may branch."""
        first, second = (
            [*(values or PROBES)[:MOST_SOLVED], *map(plain, sorted(letter.compared))]
            for values, letter in zip(self.among, self.letters, strict=True)
        )
        for values, others, way in ((first, second, 1), (second, first, -1)):
            partners = cycle(others)
            for value in values:
                pairs = (_pair(value, x, way) for x in islice(partners, len(PROBES)))
                yield from islice(filter(self.answers_at, pairs), 1)

    @cached_property
    def gaps(self) -> list[Any] | None:
        """Two polynomials that are both 0 at each solution."""
        formulas = self.lettered[1] if self.lettered else []
        gaps = (
            gap_of(x, aim, self.letters) for x, aim in zip(formulas, self.targets, strict=False)
        )
        found = [gap for gap in gaps if gap is not None]
        degree = math.prod(gap.total_degree() for gap in found)
        return found if len(found) == 2 and degree <= HIGHEST_DEGREE else None

    @property
    def has_areas(self) -> bool:
        return bool(self.lettered and any(map(areas_in, self.lettered[1])))

    @property
    def is_settled(self) -> bool:
        """Whether the formulas leave only some pairs. A common factor leaves a whole curve."""
        return bool(self.gaps and all(self.gaps) and self.gaps[0].gcd(self.gaps[1]).is_ground)

    def candidates(self) -> Iterable[Pair]:
        """Pairs that include every solution."""
        first, second = self.among
        pairs = len(first) * len(second) if first and second else math.inf
        is_tried = pairs <= ALWAYS_TRIED or ((first or second) and (self._slack or self.has_areas))
        if not is_tried and self.is_settled:
            roots = filter(self._is_allowed, product(self._roots(0), self._roots(1)))
            singled_out = (
                self._beside(value, way)
                for values, letter, way in zip(self.among, self.letters, (1, -1), strict=True)
                for value in values or ()
                if value in letter.compared
            )
            return chain(roots, *singled_out)
        if not (values := first or second):
            if not self.lettered and self.refusal and not self.answers:  # such as a misspelling
                raise self.refusal
            raise (AlwaysError if self.gaps else NoExactAnswerError)(
                say("solve.endless" if self.gaps else "solve.no_formula")
            )
        if pairs > MOST_SOLVED**2 and max(len(first or ()), len(second or ())) > MOST_SOLVED:
            raise PastLimitError(say("solve.many_values", most=MOST_SOLVED))
        return (pair for value in values for pair in self._beside(value, 1 if first else -1))

    def eliminated(self, kept: int) -> Any:
        """A polynomial in one unknown, which is 0 at each solution."""
        first, second = (
            gap.reorder(*self.letters[:: 1 if kept else -1]) for gap in self.gaps or ()
        )
        alone = [gap for gap in (first, second) if gap.degree() < 1]
        return alone[0].eval(0) if alone else first.resultant(second)

    def _roots(self, place: int) -> list[Number]:
        roots, values = real_roots(self.eliminated(place)), self.among[place]
        if values:
            return [x for x in values if as_fraction(x) in roots]
        # An irrational z was taken as a close fraction, so a very long root is not exact.
        return [
            float(x) if self.has_areas and Fraction(x).denominator > 1e12 else plain(x)
            for x in roots
        ]

    def _is_allowed(self, pair: Pair) -> bool:
        """An unknown with no list is a chance, unless the problem takes larger numbers too."""
        x, y = self.as_asked(pair)
        asks = (lambda value: self.ask(value, y)[0], lambda value: self.ask(x, value)[0])
        return all(
            own
            or 0 <= value <= 1
            or takes_more(ask, [value] if value >= 2 else PAST_CHANCES, letter.name)
            for value, own, ask, letter in zip((x, y), self.among, asks, self.letters, strict=True)
        )

    def _beside(self, value: Number, way: int) -> list[Pair]:
        """With one unknown at this value, the other is tried, or found from either question."""
        if others := self.among[::way][1]:
            return [_pair(value, other, way) for other in others]
        for at, target in enumerate(self.targets):

            def ask(other: Number, at: int = at) -> object:
                return self.ask(*_pair(value, other, way))[at]

            equation = Equation(
                ask, "=", target, self.in_decimals, None, self.letters[::way][1].name
            )
            if not any(map(equation.suits, scattered())):
                self.refusal = self.refusal or equation.refusal_at(next(scattered()))
                return []
            equation.kind = "amount" if takes_more(ask) else ""
            try:
                return [_pair(value, x, way) for x in real_unknowns.search(equation)[0]]
            except AlwaysError:
                continue
        raise SettingError(say("solve.endless"))


def _pair(value: Number, other: Number, way: int) -> Pair:
    return (value, other) if way == 1 else (other, value)


class PairSolutions(Solutions):
    """A sorted list of all the pairs that solve two equations."""

    def __init__(self, system: System) -> None:
        list.__init__(self, sorted({*filter(system.is_solved_by, system.candidates())}))
        if system.refusal and not system.answers:
            raise system.refusal
        self._system = system

    @property
    def title(self) -> str:
        first, second = self._system.letters
        return say("solve.title_two", first=first, second=second)

    def sample(self, trials: int = TRIALS, seed: int | None = None) -> dict[Any, Any]:
        """A check of each solution: the two answers that samples give with it."""
        asked = {pair: self._system.ask(*self._system.as_asked(pair)) for pair in self}
        return {
            x: tuple(estimate_of(each, trials, seed) for each in two) for x, two in asked.items()
        }

    def explain(self) -> "presenting.steps.Steps":
        steps = presenting.equation_steps.derive_pair(self._system, self)
        return presenting.steps.Steps(self.title, steps)

    def plot(self) -> "Figure":
        """A curve for each equation. The solutions are where the two meet."""
        return presenting.equation_plots.plot_pair(self._system, self, self.title)
