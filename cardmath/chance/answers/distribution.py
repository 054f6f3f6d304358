"""The exact answer to a question with many outcomes."""

import math
import operator
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, ItemsView, Iterable, Iterator, Mapping, ValuesView
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any, TypeVar

from cardmath.arguments import (
    as_code,
    as_float,
    as_fraction,
    as_typed,
    clamped_chance,
    function_of,
    is_number,
    is_symbolic,
)
from cardmath.chance import presenting
from cardmath.chance.answers.exact_numbers import (
    Exact,
    as_exact,
    is_formula,
    nearly,
    printable,
    tidy,
)
from cardmath.chance.hand import AnyHand, NoLookupError, is_loose, lent
from cardmath.chance.naming import written
from cardmath.chance.values import (
    Arrays,
    Columns,
    Key,
    Numeric,
    OfOutcome,
    Outcome,
    OutcomeDict,
    Relation,
    Weight,
)
from cardmath.errors import ImpossibleError, SettingError
from cardmath.language import quoted, say

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

Value = TypeVar("Value", covariant=True)


def as_outcome(result: Any) -> Any:
    """A function's result made hashable, so that it may be a list, a set or numpy's number."""
    if isinstance(result, int):  # the usual case, for speed
        return result
    if type(result).__module__ == "numpy" and not result.ndim:
        result = result.item()
    if isinstance(result, float):
        return float(as_typed(result))  # 0.1 + 0.2 and 0.3 are one outcome
    if isinstance(result, list | set):
        result = tuple(result) if isinstance(result, list) else frozenset(result)
    try:
        hash(result)
    except NoLookupError:
        return lent(result, is_lent=False)
    except TypeError:
        raise SettingError(say("event.unhashable", value=quoted(result))) from None
    return result


def _comparable(value: object) -> object:
    if type(value) is not int and is_symbolic(value):
        raise SettingError(say("symbols.compared", value=written(value)))
    return value


def as_test(wanted: object) -> Callable[[Outcome], object]:
    """A test of an outcome, from a function, one outcome, or a set, list or range of outcomes."""
    if callable(wanted):
        function = function_of(1, wanted)
        return lambda outcome: function(lent(outcome))
    one = _comparable(as_typed(as_outcome(wanted)))
    many: Collection[Outcome] = wanted if isinstance(wanted, range) else ()
    if isinstance(wanted, set | frozenset | list):
        many = {as_typed(as_outcome(each)) for each in wanted}

    def holds(outcome: Outcome) -> bool:
        if not is_loose(_comparable(outcome)):
            return as_typed(outcome) == one or as_typed(outcome) in many
        is_several = isinstance(outcome, AnyHand) and len(outcome) > 1
        # Beside a hand of several cards, a list of cards is one hand and not a choice of hands.
        if many == () or (is_several and not all(isinstance(x, tuple | AnyHand) for x in many)):
            return bool(outcome == one)
        return any(outcome == each for each in many)

    return holds


def in_order(outcomes: Iterable[Any]) -> list[Any]:
    try:
        return sorted(outcomes := list(outcomes))
    except TypeError:
        numbers = sorted(filter(is_number, outcomes))
        return numbers + sorted((each for each in outcomes if not is_number(each)), key=str)


def compared_with(bound: Numeric, holds: Relation[bool]) -> Callable[[Outcome], bool]:
    """A test of an outcome against a bound, each taken as it was typed."""
    exact = nearly(bound)
    simple = exact.numerator if exact.denominator == 1 else exact

    def test(outcome: Outcome) -> bool:
        if type(outcome) is int:  # the usual case, for speed
            return holds(outcome, simple)
        if type(outcome) is float and abs(exact) < 1e300 and not math.isclose(outcome, exact):
            return holds(outcome, float(exact))
        return holds(nearly(outcome), exact)

    return test


class ByOutcome(Mapping[Any, Value]):
    """What exact and sampled distributions share. An outcome that never occurs has chance 0."""

    weights: dict[Any, Any]  # in proportion to the chances, which are worked out when read

    def share_of(self, outcomes: Collection[Outcome]) -> Value:
        """The chance of these outcomes together. Each is a key of `weights`."""
        raise NotImplementedError

    def chance(self, test: object) -> Value:
        """The chance of one outcome, of any in a set, or of those that pass a function."""
        return self.share_of(list(filter(as_test(test), self)))

    def at_most(self, bound: Numeric) -> Value:
        return self.share_of(list(filter(compared_with(bound, operator.le), self)))

    def at_least(self, bound: Numeric) -> Value:
        return self.share_of(list(filter(compared_with(bound, operator.ge), self)))

    def to_numpy(self) -> Arrays:
        """The outcomes and their chances, as two arrays."""
        import numpy as np

        if all(map(is_number, self)):
            outcomes = np.array([as_float(x) if isinstance(x, Fraction) else x for x in self])
        else:
            outcomes = np.fromiter(self, dtype=object, count=len(self))
        chances: Iterable[Any] = self.values()
        return outcomes, np.array([float(nearly(p) if is_formula(p) else p) for p in chances])

    def table(self) -> Columns:
        """`{column: values}`, with a row for each outcome, for `pandas.DataFrame()`."""
        outcomes, chances = self.to_numpy()
        return {"outcome": outcomes.tolist(), "chance": chances.tolist()}

    def plot(self) -> "Figure":
        """A bar for each outcome."""
        return presenting.plots.plot_answer(self)

    def __getitem__(self, outcome: object) -> Value:
        return self.share_of(self._meant_by(outcome))

    def __contains__(self, outcome: object) -> bool:
        return bool(self._meant_by(outcome))

    def _meant_by(self, name: object) -> list[Outcome]:
        """A dict would not find that 0.3 means 3/10, or that "red" names a hand of one card."""
        if type(name) is int and name in self.weights:  # the usual case, for speed
            return [name]
        typed = as_typed(as_outcome(name))
        if typed in self._as_typed:
            return [self._as_typed[typed]]
        _comparable(typed)
        return [] if is_loose(typed) else [each for each in self._loose if each == typed]

    @cached_property
    def _loose(self) -> list[Outcome]:
        return list(filter(is_loose, self.weights))

    @cached_property
    def _as_typed(self) -> dict[Outcome, Outcome]:
        return {as_typed(outcome): outcome for outcome in self.weights}

    @cached_property
    def _chances(self) -> OutcomeDict[Value]:
        return {outcome: self.share_of([outcome]) for outcome in self}

    def items(self) -> ItemsView[Any, Value]:
        return self._chances.items()

    def values(self) -> ValuesView[Value]:
        return self._chances.values()

    def __iter__(self) -> Iterator[Any]:
        return iter(self.weights)

    def __len__(self) -> int:
        return len(self.weights)

    def _repr_html_(self) -> str:
        return presenting.panels.of_outcomes(self)


class Distribution(ByOutcome[Fraction]):
    """Maps each outcome to its exact chance. Built from any weights, such as counts of ways."""

    is_listed = True  # whether a loop can go through all the outcomes
    is_continuous = False
    known: Mapping[Exact, Fraction] = {}  # chances by their weight, as reducing a long one is slow

    def __init__(self, ways: Mapping[Key, Numeric]) -> None:
        if not isinstance(ways, Mapping):
            raise SettingError(say("draw.not_weights", value=quoted(ways)))
        weights = {outcome: as_weight(weight) for outcome, weight in ways.items()}
        if not any(map(is_formula, weights.values())):
            scale = math.lcm(*{weight.denominator for weight in weights.values()})
            weights = {x: n.numerator * (scale // n.denominator) for x, n in weights.items()}
        self.weights = {outcome: n for outcome, n in weights.items() if n != 0}
        whole = sum(self.weights.values())
        self.whole = tidy(whole) if is_formula(whole) else whole
        if self.whole == 0:
            raise ImpossibleError(say("draw.impossible_condition"))

    @staticmethod
    def of_ways(ways: dict[Any, Any], whole: Weight) -> "Distribution":
        """Without checks, from weights above 0 that are in order and add up to `whole`."""
        distribution = object.__new__(Distribution)
        distribution.weights, distribution.whole = ways, whole
        return distribution

    @property
    def mean(self) -> Fraction:
        return self.mean_of(lambda x: x)

    @property
    def variance(self) -> Fraction:
        return self.mean_of(lambda x: x * x, less=self.mean**2)

    @property
    def std(self) -> float:
        return math.sqrt(as_float(nearly(self.variance)))

    def mean_of(self, function: Callable[[Exact], Exact], less: Exact = 0) -> Fraction:
        weights = map(operator.mul, self.weights.values(), map(function, self._numbers))
        mean: Fraction = tidy(self._over_whole(sum(weights)) - less)
        return mean

    @cached_property
    def _numbers(self) -> list[Exact]:
        return [x if type(x) is int else as_exact(x) for x in self]

    def quantile(self, share: Numeric) -> Exact:
        """The least outcome for which the chance of it or less reaches `share`."""
        outcomes = sorted(self, key=nearly)
        so_far = list(accumulate(self.weights[x] for x in outcomes))
        level = as_fraction(share) * nearly(self.whole)
        return as_exact(outcomes[bisect_left(so_far, level, hi=len(so_far) - 1, key=nearly)])

    def share_of(self, outcomes: Collection[Outcome]) -> Fraction:
        return self._over_whole(sum(map(self.weights.__getitem__, outcomes)))

    def _over_whole(self, weight: Exact) -> Fraction:
        if self.known and weight in self.known:
            return self.known[weight]
        if type(weight) is type(self.whole) is int:
            return printable(Fraction(weight, self.whole))
        share: Fraction = tidy(as_exact(weight) / self.whole)
        return share

    def map(self, function: OfOutcome[object]) -> "Distribution":
        """The distribution of `function(outcome)`."""
        function = function_of(1, function)
        return self.merged(lambda outcome: as_outcome(function(lent(outcome))))

    def merged(self, function: OfOutcome[Outcome]) -> "Distribution":
        """As `map`, for a function that needs no checks."""
        merged: dict[Outcome, Weight] = defaultdict(int)
        for outcome in self:
            merged[function(outcome)] += self.weights[outcome]
        return Distribution.of_ways({x: merged[x] for x in in_order(merged)}, self.whole)

    def given(self, test: object) -> "Distribution":
        """The distribution once the outcome is known to pass `test`."""
        return Distribution({x: self.weights[x] for x in filter(as_test(test), self)})

    def __repr__(self) -> str:
        pairs = ", ".join(f"{as_code(outcome)}: {chance}" for outcome, chance in self.items())
        return f"{type(self).__name__}({{{pairs}}})"


def yes_or_no(chance: Exact) -> Distribution:
    hits, whole = (chance, 1) if is_formula(chance) else chance.as_integer_ratio()
    ways = {outcome: n for outcome, n in [(False, whole - hits), (True, hits)] if n != 0}
    answer = Distribution.of_ways(ways, whole)
    answer.known = {hits: chance}
    return answer


def as_weight(weight: object) -> Exact:
    if (isinstance(weight, int | Fraction) and weight >= 0) or is_formula(weight):
        return weight
    weight = clamped_chance(weight) if as_fraction(weight) < 0 else weight
    if as_fraction(weight) < 0:
        raise SettingError(say("draw.negative_weight", value=quoted(weight)))
    return as_fraction(weight)
