"""What has to be remembered of the cards so far, going by how an expression was made.

For `count("H") - count("T") == 3` it is the difference, and not both counts. For `total() > 21`
all totals past 21 are one. This is what keeps a process's states finite and few.
"""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from cardmath.chance.chains.readers import AnyReader, States, compares_cards
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import Expression, Leaf, plain
from cardmath.chance.events.gauges import AlikeGauge, Gauge, SumGauge
from cardmath.chance.events.linear_forms import linear_form, number_in
from cardmath.chance.events.streaks import StreakGauge
from cardmath.chance.naming import label
from cardmath.language import Text

Terms = Sequence[tuple[Expression, Fraction]]
FLIPPED = {"<": ">", "≤": "≥", ">": "<", "≥": "≤", "=": "=", "≠": "≠"}


@dataclass(frozen=True)
class Memory:
    """One thing to remember. Cards that agree on every `key` have the same future."""

    key: Callable[[States], Hashable]
    heading: Text | str = ""
    shown: Callable[[States], str] | None = None


@dataclass(frozen=True)
class RisingSum:
    """Each card adds its number in `adds`, none negative, and `sign` compares it with `bound`."""

    adds: Sequence[int]
    sign: str
    bound: Fraction

    @property
    def settled_at(self) -> int:
        return _settled_at(self.sign, self.bound)


def _settled_at(sign: str, bound: Fraction) -> int:
    """From this number up, a rising whole number compares with the bound in the same way."""
    return math.ceil(bound) if sign in "≥<" else math.floor(bound) + 1


class Memories:
    """`most_repeats` is how far the cards of each kind have to be counted."""

    def __init__(
        self, draw: DrawSpec, gauges: Mapping[Leaf, Gauge], readers: Sequence[AnyReader]
    ) -> None:
        self._draw, self._gauges, self._readers = draw, gauges, readers
        self._places = {leaf: place for place, leaf in enumerate(gauges)}
        self.needed: list[Memory] = []
        self.rising: dict[int, RisingSum] = {}  # by the id of the comparison
        self.most_repeats: float = 0

    def add(self, expression: Expression) -> None:
        operands = expression.operands
        if expression.sign in FLIPPED:
            self._add_comparison(expression)
        elif expression.leaf or not operands:
            for leaf in expression.leaves:
                self._add_leaf(leaf)
        elif expression.sign == "mod" and (modulus := number_in(operands[1])):
            self._add_terms(linear_form((operands[0], 1)).terms, expression.name, modulus)
        elif (terms := linear_form((expression, 1)).terms) and terms[0][0] is expression:
            for operand in operands:
                self.add(operand)
        else:
            self._add_terms(terms, expression.name)

    def _add_comparison(self, event: Expression) -> None:
        left, right = event.operands
        form = linear_form((left, 1), (right, -1))
        terms, sign, bound = form.terms, event.sign, -form.constant
        name = Text("event.relation", left=left, sign="−", right=right.inner_name)
        heading = name if right.leaves else left.name
        shift = Fraction() if right.leaves else form.constant + (number_in(right) or 0)
        if terms and all(self._is_a_sum(term) for term, _ in terms):
            read, scale, adds = self._summed(terms)
            way = -1 if min(adds) < 0 else 1
            if way == 1 or max(adds) <= 0:
                sign = sign if way == 1 else FLIPPED[sign]
                rising = RisingSum([way * n for n in adds], sign, way * bound * scale)
                self.rising[id(event)], top = rising, rising.settled_at

                def shown(states: States) -> str:
                    value = Fraction(way * min(way * read(states), top), scale) + shift
                    more = "" if way * read(states) < top else "≥" if way == 1 else "≤"
                    return more + label(plain(value))

                self.needed.append(Memory(lambda x: min(way * read(x), top), heading, shown))
                return
        if len(terms) == 1 and (leaf := terms[0][0].leaf):
            factor = terms[0][1]
            self._add_leaf(leaf, (sign if factor > 0 else FLIPPED[sign], bound / factor))
        else:
            self._add_terms(terms, heading, shift=shift)

    def _add_terms(
        self,
        terms: Terms,
        heading: Text | str,
        modulus: Fraction | None = None,
        shift: Fraction | int = 0,
    ) -> None:
        sums = [each for each in terms if self._is_a_sum(each[0])]
        for term, _ in terms:
            if not self._is_a_sum(term):
                self.add(term)
        if sums:
            read, scale, _ = self._summed(sums)
            period = plain(modulus * scale) if modulus else None
            key = (lambda states: read(states) % period) if period else read
            if len(sums) < len(terms):
                heading, shift = " + ".join(str(term) for term, _ in sums), 0
            self.needed.append(
                Memory(key, heading, lambda x: label(plain(Fraction(key(x), scale) + shift)))
            )

    def _add_leaf(self, leaf: Leaf, compared: tuple[str, Fraction] | None = None) -> None:
        gauge, at = self._gauges[leaf], self._places[leaf]
        reader, top = self._readers[at], _settled_at(*compared) if compared else math.inf
        # Below the bound, the record so far matters only if it may have to equal the bound.
        exact = compared[1] if compared and compared[0] in "=≠" else None
        shown = reader.shown or (lambda state: label(reader.value(state)))
        memory = Memory(
            lambda x: reader.memory(x[at]), reader.heading, lambda x: shown(reader.memory(x[at]))
        )
        if isinstance(gauge, StreakGauge) and compared:
            memory = Memory(
                lambda x: None if x[at][1] >= top else (x[at][0], x[at][1] == exact),
                reader.heading,
                lambda x: f"≥{top}" if x[at][1] >= top else _run(x[at], exact),
            )
        elif isinstance(gauge, AlikeGauge) and compares_cards(gauge, self._draw):
            self.most_repeats = max(self.most_repeats, top if gauge.largest else 1)
            if gauge.largest:
                memory = Memory(lambda x: min(x[at], top))
        self.needed.append(memory)

    def _is_a_sum(self, term: Expression) -> bool:
        gauge = self._gauges[term.leaf] if term.leaf else None
        return type(gauge) is SumGauge and len(gauge.columns) == self._draw.size

    def _summed(self, terms: Terms) -> tuple[Callable[[States], int], int, list[int]]:
        """Reads the terms' sum, times a scale that makes it whole. Then what each card adds."""
        leaves = [term.leaves[0] for term, _ in terms]
        gauges = [self._gauges[leaf] for leaf in leaves]
        units = [factor * gauge.value(1) for (_, factor), gauge in zip(terms, gauges, strict=True)]
        scale = math.lcm(*(unit.denominator for unit in units))
        factors = [int(unit * scale) for unit in units]
        pairs = [(self._places[leaf], n) for leaf, n in zip(leaves, factors, strict=True)]
        marks = zip(*(gauge.marks for gauge in gauges), strict=True)
        adds = [sum(map(math.prod, zip(each, factors, strict=True))) for each in marks]
        return lambda states: sum([states[at] * n for at, n in pairs]), scale, adds


def _run(state: tuple[int, int], exact: Fraction | None) -> str:
    run, longest = state
    return f"{run} ({longest})" if longest == exact else str(run)
