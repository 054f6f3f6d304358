"""Measures of a hand, and the events that comparing them makes, written as expressions."""

import operator
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import chain
from typing import Any, NoReturn, Self

from cardmath.arguments import as_fraction, as_typed, is_symbolic, several, whole
from cardmath.chance.answers.distribution import in_order
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.gauges import FunctionGauge, Gauge
from cardmath.chance.naming import name_of, written
from cardmath.chance.nouns import Phrase
from cardmath.chance.values import Outcome, Relation, UserFunction
from cardmath.errors import SettingError, UnhashableError
from cardmath.language import Text, quoted, say

MOST_OPTIONS, MOST_POWER = 1_000, 2_000
COMPARISONS: dict[str, Callable[..., Any]] = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}


class Leaf:
    """Something read straight off the cards. `gauge` sets it up for one draw."""

    def __init__(
        self,
        name: Text | str,
        gauge: Callable[[DrawSpec], Gauge],
        counts: Text | str | None = None,
        function: UserFunction | None = None,
    ) -> None:
        self.name = name
        self.gauge = gauge
        self.counts = counts  # for a count, what to call the cards that it counts
        self.function = function  # if it is a user's function
        self.mentions: Sequence[object] = ()  # the cards that it names


Readings = Mapping[Leaf, Outcome]
# Words for comparing a measure with a whole number, given the sign. None leaves it in symbols.
Wording = Callable[[str, int], str | None]


class Expression:
    """A value worked out from leaves. It reads as `name`, or as `inner_name` inside another.

    `sign` and `operands` say how it was made, as "+" or "≥" of two others, so that counting can
    take a short cut. A constant has no leaves, and a measure read straight off the cards a `leaf`.
    """

    sign = ""
    operands: tuple["Expression", ...] = ()
    leaf: Leaf | None = None

    def __init__(
        self,
        name: Text | str,
        leaves: tuple[Leaf, ...],
        evaluate: Callable[[Readings], Any],
        is_compound: bool = False,
    ) -> None:
        self.name = name
        self.leaves = tuple(dict.fromkeys(leaves))
        self.evaluate = evaluate
        self.inner_name = Text("event.bracket", event=name) if is_compound else name

    def made_of(self, sign: str, *operands: "Expression") -> Self:
        self.sign, self.operands = sign, operands
        return self

    def made_like(self, other: "Expression") -> Self:
        self.leaf = other.leaf
        return self.made_of(other.sign, *other.operands)

    def __bool__(self) -> NoReturn:
        raise SettingError(say("event.no_truth"))

    def __float__(self, *places: int) -> NoReturn:
        raise SettingError(say("event.no_value"))

    __int__ = __round__ = __float__

    def __str__(self) -> str:
        return str(self.name)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self}>"


class Event(Expression):
    """Something that a hand does or does not do. Events combine with `&`, `|` and `~`."""

    def __init__(
        self,
        name: Text | str,
        leaves: tuple[Leaf, ...],
        evaluate: Callable[[Readings], object],
        is_compound: bool = False,
        is_clause: bool = False,
    ) -> None:
        super().__init__(name, leaves, evaluate, is_compound)
        self.is_clause = is_clause  # "the chance that both are red", but "the chance of a pair"

    def named(self, name: str) -> "Event":
        """The same event, under a name of your own in titles and steps."""
        return Event(str(name), self.leaves, self.evaluate).made_like(self)

    def __and__(self, other: object) -> "Event":
        return self._joined("and", operator.and_, as_event(other))

    def __or__(self, other: object) -> "Event":
        return self._joined("or", operator.or_, as_event(other))

    def __rand__(self, other: object) -> "Event":
        return as_event(other) & self

    def __ror__(self, other: object) -> "Event":
        return as_event(other) | self

    def __xor__(self, other: object) -> "Event":
        return (self | as_event(other)) & ~(self & as_event(other))

    def _not_a_number(self, other: object) -> NoReturn:
        raise SettingError(say("event.not_a_number"))

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = _not_a_number
    __lt__ = __le__ = __gt__ = __ge__ = _not_a_number

    def __invert__(self) -> "Event":
        name = Text("event.not_so" if self.is_clause else "event.not", event=self)
        event = Event(name, self.leaves, lambda r: not self.evaluate(r), is_clause=self.is_clause)
        return event.made_of("not", self)

    def _joined(self, sign: str, join: Callable[[bool, bool], bool], other: "Event") -> "Event":
        return Event(
            Text(f"event.{sign}", left=self.inner_name, right=other.inner_name),
            self.leaves + other.leaves,
            lambda readings: join(self.evaluate(readings), other.evaluate(readings)),
            is_compound=True,
            is_clause=self.is_clause and other.is_clause,
        ).made_of(sign, self, other)


def _divide(top: object, bottom: object) -> Fraction:
    if bottom == 0:
        raise SettingError(say("event.zero_division"))
    return as_fraction(top) / as_fraction(bottom)


def _refuse_symbol(symbol: object, readings: Readings) -> NoReturn:
    raise SettingError(say("symbols.compared", value=written(symbol)))


def _power(base: object, exponent: object) -> Fraction:
    times = whole("power", exponent, -MOST_POWER, MOST_POWER)
    return (as_fraction(base) if times >= 0 else _divide(1, base)) ** abs(times)


class Measure(Expression):
    """A number or a card read off a hand. Compare it for an event, or do arithmetic with it."""

    wording: Wording | None = None

    def named(self, name: str) -> "Measure":
        """The same measure, under a name of your own in titles and steps."""
        return Measure(str(name), self.leaves, self.evaluate).made_like(self)

    def between(self, low: float, high: float) -> Event:
        """From `low` to `high`, both included."""
        event = (self >= low) & (self <= high)
        name = Text("event.between", measure=self, low=written(low), high=written(high))
        return Event(name, event.leaves, event.evaluate, is_clause=True).made_like(event)

    def one_of(self, *values: object) -> Event:
        """Equal to any of these: `total().one_of(7, 11)`. A set, list or range is opened up."""
        opened = (v if isinstance(v, set | frozenset | list | range) else [v] for v in values)
        options = several("values", chain.from_iterable(opened), 1, MOST_OPTIONS)
        events = [self == option for option in options]
        shown = ", ".join(map(written, in_order(options)))
        name = Text("event.relation", left=self, sign="∈", right=f"{{{shown}}}")
        leaves = tuple(leaf for event in events for leaf in event.leaves)
        return Event(
            name, leaves, lambda r: any(event.evaluate(r) for event in events), is_clause=True
        ).made_of("or", *events)

    def __hash__(self) -> NoReturn:
        # Python makes True or False of `total() in {7, 11}`, so it cannot be an event.
        raise UnhashableError(say("event.no_membership"))

    def __eq__(self, other: object) -> Event:  # type: ignore[override]
        return self._compare("=", operator.eq, other)

    def __ne__(self, other: object) -> Event:  # type: ignore[override]
        return self._compare("≠", operator.ne, other)

    def __lt__(self, other: object) -> Event:
        return self._compare("<", operator.lt, other)

    def __le__(self, other: object) -> Event:
        return self._compare("≤", operator.le, other)

    def __gt__(self, other: object) -> Event:
        return self._compare(">", operator.gt, other)

    def __ge__(self, other: object) -> Event:
        return self._compare("≥", operator.ge, other)

    def __add__(self, other: object) -> "Measure":
        return self._arithmetic("+", operator.add, other)

    def __sub__(self, other: object) -> "Measure":
        return self._arithmetic("−", operator.sub, other)

    def __mul__(self, other: object) -> "Measure":
        return self._arithmetic("×", operator.mul, other)

    def __truediv__(self, other: object) -> "Measure":
        return self._arithmetic("/", _divide, other)

    def __mod__(self, other: object) -> "Measure":
        return self._arithmetic("mod", lambda a, b: a - b * (_divide(a, b) // 1), other)

    def __floordiv__(self, other: object) -> "Measure":
        return self._arithmetic("//", lambda a, b: _divide(a, b) // 1, other)

    def __pow__(self, other: object) -> "Measure":
        return self._arithmetic("^", _power, other)

    def __neg__(self) -> "Measure":
        return self._changed("negative", operator.neg)

    def __pos__(self) -> "Measure":
        return self

    def __abs__(self) -> "Measure":
        return self._changed("absolute", abs)

    def __invert__(self) -> NoReturn:
        raise SettingError(say("event.brackets"))

    def __rtruediv__(self, other: object) -> "Measure":
        return constant(other) / self

    def __rfloordiv__(self, other: object) -> "Measure":
        return constant(other) // self

    def __rmod__(self, other: object) -> "Measure":
        return constant(other) % self

    def __rpow__(self, other: object) -> "Measure":
        return constant(other) ** self

    def __radd__(self, other: object) -> "Measure":
        return constant(other) + self

    def __rsub__(self, other: object) -> "Measure":
        return constant(other) - self

    def __rmul__(self, other: object) -> "Measure":
        return constant(other) * self

    def __and__(self, other: object) -> NoReturn:
        raise SettingError(say("event.brackets"))

    __rand__ = __or__ = __ror__ = __and__

    def _compare(self, sign: str, holds: Relation[object], other: object) -> Event:
        right = other if isinstance(other, Expression) else constant(other)
        symbols, leaves, evaluate = self._with(sign, holds, right)
        if is_symbolic(other):  # `solve` may still read the event, so only evaluating it is refused
            evaluate = partial(_refuse_symbol, other)
        name = symbols
        if type(other) is int and (wording := self.wording):
            name = Phrase(lambda: wording(sign, other) or symbols)
        return Event(name, leaves, evaluate, is_clause=True).made_of(sign, self, right)

    def _changed(self, sign: str, change: Callable[[Fraction], Fraction]) -> "Measure":
        name = Text(f"event.{sign}", measure=self.inner_name)
        changed = Measure(name, self.leaves, lambda r: plain(change(as_fraction(self.evaluate(r)))))
        return changed.made_of(sign, self)

    def _arithmetic(self, sign: str, apply: Relation[object], other: object) -> "Measure":
        right = other if isinstance(other, Expression) else constant(other)
        result = Measure(*self._with(sign, apply, right, bracket=True), is_compound=True)
        return result.made_of(sign, self, right)

    def _with(
        self,
        sign: str,
        apply: Relation[object],
        right: Expression,
        bracket: bool = False,
    ) -> tuple[Text, tuple[Leaf, ...], Callable[[Readings], object]]:
        def evaluate(readings: Readings) -> object:
            a, b = as_typed(self.evaluate(readings)), as_typed(right.evaluate(readings))
            try:
                return plain(apply(a, b))
            except TypeError:
                values = {"left": quoted(a), "sign": sign, "right": quoted(b)}
                raise SettingError(say("event.mismatch", **values)) from None

        left_name, right_name = (side.inner_name if bracket else side for side in (self, right))
        name = Text("event.relation", left=left_name, sign=sign, right=right_name)
        return name, self.leaves + right.leaves, evaluate


def plain(value: Any) -> Any:
    """A whole Fraction as an int, so that outcomes read as people write them."""
    return int(value) if isinstance(value, Fraction) and value.denominator == 1 else value


def constant(value: object) -> Measure:
    return Measure(written(value), (), lambda _: value)


def measured(leaf: Leaf, wording: Wording | None = None) -> Measure:
    measure = Measure(leaf.name, (leaf,), lambda readings: readings[leaf])
    measure.leaf, measure.wording = leaf, wording
    return measure


def as_expression(function: object) -> Expression:
    """A measure or an event as it is, and any function of the hands as a measure."""
    if isinstance(function, Expression):
        return function
    if not callable(function):
        raise SettingError(say("event.not_an_event", value=quoted(function)))
    return measured(
        Leaf(name_of(function), lambda draw: FunctionGauge(draw, function), function=function)
    )


def _truth(result: object) -> bool:
    if getattr(result, "size", 1) != 1 and hasattr(result, "ndim"):  # an array of several answers
        raise SettingError(say("event.unhashable", value=quoted(result)))
    return bool(result)


def as_event(test: object) -> Event:
    if isinstance(test, Event):
        return test
    if isinstance(test, Measure):
        raise SettingError(say("event.not_compared", measure=test))
    if not callable(test):
        raise SettingError(say("event.not_an_event", value=quoted(test)))
    leaf = Leaf(name_of(test), lambda draw: FunctionGauge(draw, test, _truth), function=test)
    return Event(leaf.name, (leaf,), lambda readings: _truth(readings[leaf]))


def chance_of(event: Event) -> Text:
    return Text("ask.chance_that" if event.is_clause else "ask.chance", event=event)


def conditioned(asked: object, given: Event | None) -> object:
    if given is None:
        return asked
    return Text("ask.given_that" if given.is_clause else "ask.given", asked=asked, given=given)
