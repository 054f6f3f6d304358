"""The exact answer to a question with many outcomes."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from cardmath.arguments import (
    as_code,
    as_float,
    as_fraction,
    as_typed,
    clamped_chance,
    function_of,
    is_number,
)
from cardmath.chance import presenting
from cardmath.chance.hand import AnyHand, NoLookupError, is_loose, lent
from cardmath.chance.naming import written
from cardmath.errors import ImpossibleError, SettingError
from cardmath.language import quoted, say

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Value = TypeVar("Value")
PRINTABLE_BITS = 14_000


class LongFraction(Fraction):
    """A fraction that prints, though Python refuses to print an int of more than 4,300 digits."""

    __slots__ = ()

    def __str__(self) -> str:
        return written(self)

    def __repr__(self) -> str:
        return f"Fraction({written(self.numerator)}, {written(self.denominator)})"


def printable(number: Fraction) -> Fraction:
    is_long = max(abs(number.numerator), number.denominator).bit_length() > PRINTABLE_BITS
    return LongFraction(number) if is_long else number


def as_outcome(result: Any) -> Any:
    """What a user's function gave. `sorted`, `set` and numpy's functions serve as they are."""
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


def as_test(wanted: Any) -> Callable[[Any], object]:
    """A test of an outcome, from a function, one outcome, or a set, list or range of outcomes."""
    if callable(wanted):
        function = function_of(1, wanted)
        return lambda outcome: function(lent(outcome))
    one = as_typed(as_outcome(wanted))
    many: Collection[Any] = wanted if isinstance(wanted, range) else ()
    if isinstance(wanted, set | frozenset | list):
        many = {as_typed(as_outcome(each)) for each in wanted}

    def holds(outcome: Any) -> bool:
        if not is_loose(outcome):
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
        return sorted(outcomes, key=str)


class ByOutcome(Mapping[Any, Value]):
    """What exact and sampled distributions share. An outcome that never occurs has chance 0."""

    _chances: dict[Any, Value]

    def chance(self, test: Any) -> Value:
        """The chance of one outcome, of any in a set, or of those that pass a function."""
        raise NotImplementedError

    def at_most(self, bound: Any) -> Value:
        return self.chance(lambda outcome: as_fraction(outcome) <= as_fraction(bound))

    def at_least(self, bound: Any) -> Value:
        return self.chance(lambda outcome: as_fraction(outcome) >= as_fraction(bound))

    def to_numpy(self) -> "tuple[NDArray[Any], NDArray[np.float64]]":
        """The outcomes and their chances, as two arrays."""
        import numpy as np

        chances: list[Any] = list(self.values())
        if all(map(is_number, self)):
            outcomes = np.array([as_float(x) if isinstance(x, Fraction) else x for x in self])
        else:
            outcomes = np.fromiter(self, dtype=object, count=len(self))
        return outcomes, np.array([float(chance) for chance in chances])

    def __getitem__(self, outcome: Any) -> Value:
        typed = as_typed(as_outcome(outcome))
        if typed in self._as_typed:
            return self._as_typed[typed]
        found = self._meant_by(typed)
        return self.chance(set(found)) if found else self._never()

    def _never(self) -> Value:
        raise NotImplementedError

    def __contains__(self, outcome: object) -> bool:
        typed = as_typed(as_outcome(outcome))
        return typed in self._as_typed or bool(self._meant_by(typed))

    def _meant_by(self, name: object) -> list[Any]:
        """The outcomes that a dict would not find, as when "red" names a hand of one card."""
        return [] if is_loose(name) else [each for each in self._loose if each == name]

    @cached_property
    def _loose(self) -> list[Any]:
        return list(filter(is_loose, self._chances))

    @cached_property
    def _as_typed(self) -> dict[Any, Value]:
        """So that 0.3 finds the outcome 3/10."""
        return {as_typed(outcome): chance for outcome, chance in self._chances.items()}

    def __iter__(self) -> Iterator[Any]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def _repr_html_(self) -> str:
        return presenting.panels.of_outcomes(self)


class Distribution(ByOutcome[Fraction]):
    """Maps each outcome to its exact chance. Built from any weights, such as counts of ways."""

    def __init__(self, ways: Mapping[Any, int] | Mapping[Any, Fraction]) -> None:
        if not isinstance(ways, Mapping):
            raise SettingError(say("draw.not_weights", value=quoted(ways)))
        weights = {outcome: as_weight(weight) for outcome, weight in ways.items()}
        whole = sum(weights.values())
        if not whole:
            raise ImpossibleError(say("draw.impossible_condition"))
        self._chances = {
            outcome: printable(Fraction(n, whole)) for outcome, n in weights.items() if n
        }

    @property
    def mean(self) -> Fraction:
        return printable(sum((as_fraction(x) * chance for x, chance in self.items()), Fraction()))

    @property
    def variance(self) -> Fraction:
        squares = sum((as_fraction(x) ** 2 * chance for x, chance in self.items()), Fraction())
        return printable(squares - self.mean**2)

    @property
    def std(self) -> float:
        return math.sqrt(as_float(self.variance))

    def chance(self, test: Any) -> Fraction:
        holds = as_test(test)
        return printable(sum((p for outcome, p in self.items() if holds(outcome)), Fraction()))

    def _never(self) -> Fraction:
        return Fraction()

    def map(self, function: Callable[[Any], Any]) -> "Distribution":
        """The distribution of `function(outcome)`."""
        function = function_of(1, function)
        merged: Counter[Any] = Counter()
        for outcome, chance in self.items():
            merged[as_outcome(function(lent(outcome)))] += chance  # type: ignore[assignment]
        return Distribution({outcome: merged[outcome] for outcome in in_order(merged)})

    def given(self, test: Any) -> "Distribution":
        """The distribution once the outcome is known to pass `test`."""
        holds = as_test(test)
        return Distribution({outcome: p for outcome, p in self.items() if holds(outcome)})

    def __repr__(self) -> str:
        pairs = ", ".join(f"{as_code(outcome)}: {chance}" for outcome, chance in self.items())
        return f"{type(self).__name__}({{{pairs}}})"


def as_weight(weight: Any) -> int | Fraction:
    if isinstance(weight, int | Fraction) and weight >= 0:
        return weight
    weight = clamped_chance(weight) if as_fraction(weight) < 0 else weight
    if as_fraction(weight) < 0:
        raise SettingError(say("draw.negative_weight", value=quoted(weight)))
    return as_fraction(weight)
