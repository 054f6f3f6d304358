"""From stated facts to the cells of a table, one line at a time, as a student fills it in."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, permutations, product

from cardmath.chance.problems.facts import Region
from cardmath.chance.problems.knowledge import Asked, Knowledge
from cardmath.chance.problems.phrases import Phrase, negated
from cardmath.present.worked.formulas import Formula, chance, fraction_of, minus, over, plus, times


@dataclass(frozen=True)
class Line:
    """The chance of `region` is `value`. `rule` makes it from the regions `used`, as `formula`."""

    region: Region
    value: Fraction
    rule: str = "stated"
    used: tuple[Region, ...] = ()
    conditional: object = None  # the name of a conditional fact that it also uses
    formula: Formula = None
    second_conditional: object = None


def phrases_of(known: Knowledge) -> dict[Region, Phrase]:
    """The regions that have a short name: "A", "A and not B", "A or B" and those of the facts."""
    names = [Phrase("name", name) for name in known.names]
    found = {}
    for size in range(1, len(names) + 1):
        for kind, chosen in product(("and", "or"), combinations(names, size)):
            for parts in product(*((name, negated(name)) for name in chosen)):
                phrase = Phrase(kind, parts=parts) if size > 1 else parts[0]
                if kind == "and" or parts == chosen:
                    found[known.region(phrase)] = phrase
    for asked in (fact.name for fact in known.facts if isinstance(fact.name, Asked)):
        both = asked.given and Phrase("and", parts=(asked.event, asked.given))
        for each in filter(None, (asked.event, asked.given, both)):
            found.setdefault(known.region(each), each)
    return found


class Deductions:
    """Every named region that the school rules reach, each by the fewest lines."""

    def __init__(self, known: Knowledge) -> None:
        self._known, self.phrases = known, phrases_of(known)
        self.lines = {known.everything: Line(known.everything, Fraction(1))}
        for fact in known.facts:
            if fact.within is None:
                self.lines.setdefault(fact.region, Line(fact.region, fact.value))
        self._needs: dict[Region, frozenset[Region]] = dict.fromkeys(self.lines, frozenset())
        while found := list(self._next_lines()):
            least = min(map(self._cost, found))
            for line in found:
                if line.region not in self.lines and self._cost(line) == least:
                    self._needs[line.region] = self._needed_for(line)
                    self.lines[line.region] = line

    def leading_to(self, regions: list[Region]) -> list[Line]:
        """The lines that these regions rest on, in the order that they were found."""
        needed = {each for region in regions for each in self._needs.get(region, ())}
        return [line for region, line in self.lines.items() if region in needed]

    def amount(self, value: Fraction) -> Formula:
        """A chance, or a head count if the facts have a total."""
        return chance(value * (self._known.total or 1), self._known.in_decimals)

    def _cost(self, line: Line) -> int:
        """An "or" is in no cell or margin of the table, so a route through one counts for more."""
        return sum(1 + (self.phrases[each].kind == "or") for each in self._needed_for(line))

    def _needed_for(self, line: Line) -> frozenset[Region]:
        return frozenset({line.region}).union(*(self._needs[region] for region in line.used))

    def _next_lines(self) -> Iterator[Line]:
        values = {region: line.value for region, line in self.lines.items()}

        def is_new(region: Region) -> bool:
            return region in self.phrases and region not in values

        def amounts(*regions: Region) -> list[Formula]:
            return [self.amount(values[region]) for region in regions]

        for fact in self._known.facts:
            if fact.within is None:
                continue
            share, within = chance(fact.value, self._known.in_decimals), fact.within
            both, rest = fact.region & within, within - fact.region
            if within in values and is_new(both):
                formula = times([share, *amounts(within)])
                yield Line(
                    both, fact.value * values[within], "times", (within,), fact.name, formula
                )
            if both in values and fact.value and is_new(within):
                formula = over(self.amount(values[both]), share)
                yield Line(within, values[both] / fact.value, "over", (both,), fact.name, formula)
            if rest in values and fact.value < 1 and is_new(within):
                value = values[rest] / (1 - fact.value)
                formula = over(self.amount(values[rest]), minus(1, share))
                yield Line(within, value, "over_rest", (rest,), fact.name, formula)
        yield from (line for line in self._by_both_sides(values) if is_new(line.region))
        for a, b in permutations(values, 2):
            if b < a and is_new(a - b):
                yield Line(
                    a - b, values[a] - values[b], "minus", (a, b), None, minus(*amounts(a, b))
                )
            if not a & b and is_new(a | b):
                yield Line(a | b, values[a] + values[b], "plus", (a, b), None, plus(amounts(a, b)))
            for sought, third in ((a & b, a | b), (a | b, a & b)):
                if third in values and third not in (a, b) and is_new(sought):
                    value = values[a] + values[b] - values[third]
                    formula = plus([*amounts(a, b), times([-1, *amounts(third)])])
                    yield Line(sought, value, "overlap", (a, b, third), None, formula)

    def _by_both_sides(self, values: dict[Region, Fraction]) -> Iterator[Line]:
        """P(A) is a mix of P(A given B) and P(A given not B), which gives P(B)."""
        known = self._known
        for inside, outside in permutations(known.facts, 2):
            if known.total or inside.within is None or inside.region not in values:
                continue
            are_sides = outside.within == known.everything - inside.within
            if are_sides and inside.region == outside.region and inside.value > outside.value:
                mixed, high, low = map(
                    self.amount, (values[inside.region], inside.value, outside.value)
                )
                formula = over(minus(mixed, low), minus(high, low))
                used, value = (inside.region,), fraction_of(formula)
                yield Line(inside.within, value, "mix", used, inside.name, formula, outside.name)
