"""From stated facts to the cells of a table, one line at a time, as a student fills it in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, permutations, product

from cardmath.chance.problems.cells import Region
from cardmath.chance.problems.facts import Fact
from cardmath.chance.problems.knowledge import Knowledge
from cardmath.chance.problems.phrases import Phrase, all_of, negated
from cardmath.chance.values import Formula
from cardmath.language import say
from cardmath.present.derivations.fact_equations import formula_of
from cardmath.present.worked.formulas import (
    chance,
    minus,
    over,
    plus,
    power,
    times,
)

MOST_SPELT_OUT, MOST_ADDED = 4, 30
SIGNS = {"plus": " + ", "minus": " − ", "product": " × ", "quotient": " / "}


@dataclass(frozen=True)
class Line:
    """`rule` finds `region` from the regions `used`, and from some of the stated `facts`."""

    region: Region
    rule: str
    used: tuple[Region, ...] = ()
    facts: tuple[Fact, ...] = ()


def phrases_of(known: Knowledge, wanted: Sequence[Phrase]) -> dict[Region, Phrase]:
    """The regions that have a short name: "A", "A and not B", "A or B" and those of the problem."""
    found = [each for side in known.sides for each in side]
    for size in range(2, len(known.sides) + 1 if known.layout() else 0):
        for sides in combinations(known.sides, size):
            found += map(all_of, product(*sides))
            found.append(Phrase("or", parts=tuple(side[0] for side in sides)))
    mentioned = [*wanted, *(each for events in known.stated.independent for each in events)]
    mentioned += [negated(each) for each in mentioned]
    for asked, _ in known.stated.values:
        mentioned += [asked.event]
        mentioned += [asked.given, all_of([asked.event, asked.given])] if asked.given else []
    found += (each for phrase in mentioned for each in _related(phrase))
    for region in map(known.region, wanted):
        cells = min(region, known.everything - region, key=len)
        found += map(known.cell_name, sorted(cells) if len(cells) <= MOST_ADDED else [])
    return {known.region(phrase): phrase for phrase in reversed(found)}


def _related(phrase: Phrase) -> Iterator[Phrase]:
    yield phrase
    if phrase.kind == "or":
        yield from (all_of([negated(part) for part in phrase.parts]), all_of(phrase.parts))
    for part in phrase.parts:
        yield from _related(part)


class Deductions:
    """The named regions that the school rules reach, each by the fewest lines."""

    def __init__(self, known: Knowledge, wanted: Sequence[Phrase]) -> None:
        self._known, self._phrases = known, phrases_of(known, wanted)
        amounts = {each: known.amount(each) for each in (known.everything, *self._phrases)}
        self._amounts = {region: each for region, each in amounts.items() if each is not None}
        self._shares = {
            fact: share
            for fact in known.facts
            if fact.within is not None
            and (share := known.fixed(fact.region, fact.within)) is not None
        }
        self._needs: dict[Region, frozenset[Region]] = {frozenset(): frozenset()}
        self._lines: list[Line] = []
        waiting = [*self._by_shares(), *self._by_independence(), *self._by_adding()]
        for fact in (f for f in known.facts if f.within is None and f.region in self._amounts):
            if not fact.amount.factors:
                self._needs[fact.region] = frozenset()
            elif all(known.letter(each) is not None for each in fact.amount.factors):
                waiting.insert(0, Line(fact.region, "letter", facts=(fact,)))
        self._waiting = [line for line in waiting if line.region in self._amounts]

    def reaches(self, regions: Sequence[Region]) -> bool:
        """Follows the rules, cheapest first, until they give these regions or nothing more."""
        found = self._needs.keys()
        while not found >= set(regions):
            self._waiting = [line for line in self._waiting if line.region not in found]
            ready = [(self._cost(each), each) for each in self._waiting if found >= set(each.used)]
            if not ready:
                return False
            least = min(cost for cost, _ in ready)
            for cost, line in ready:
                if cost == least and line.region not in found:
                    self._needs[line.region] = self._needed_for(line)
                    self._lines.append(line)
        return True

    def leading_to(self, regions: Sequence[Region]) -> list[Line]:
        """The lines that these regions rest on, in the order that they were found."""
        needed = {each for region in regions for each in self._needs[region]}
        return [line for line in self._lines if line.region in needed]

    def amount(self, region: Region) -> Formula:
        return chance(self._amounts.get(region, Fraction()), self._known.in_decimals)

    def name(self, region: Region) -> str:
        known = self._known
        if region == known.everything:
            return say("venn.all") if known.has_counts else "1"
        return say("venn.count" if known.has_counts else "venn.chance", event=self._phrases[region])

    def reason(self, line: Line) -> str:
        """The line's rule, in the names of what it uses."""
        names = list(map(self.name, line.used))
        if line.rule == "letter":
            return say("venn.rules.as_is", a=line.facts[0].amount.text)
        if line.rule == "union":
            signed = f"{' + '.join(names[:3])} − {' − '.join(names[3:6])} + {names[6]}"
            return say("venn.rules.as_is", a=signed)
        if len(names) > MOST_SPELT_OUT and line.rule in ("plus", "minus"):
            return say(f"venn.rules.long_{line.rule}", a=names[0])
        if sign := SIGNS.get(line.rule):
            is_scaled = line.rule == "product" and self._known.has_counts
            text = f"{sign.join(names[:-1])} / {names[-1]}" if is_scaled else sign.join(names)
            raised = f"^{len(names) - 2}" if is_scaled and len(names) > 3 else ""
            return say("venn.rules.as_is", a=text + raised)
        values = dict(zip("abc", names, strict=False))
        values |= zip(("given", "other"), (str(fact.asked) for fact in line.facts), strict=False)
        return say(f"venn.rules.{line.rule}", **values)

    def formula(self, line: Line) -> Formula:
        known, used = self._known, list(map(self.amount, line.used))
        if line.rule == "letter":
            return formula_of(line.facts[0].amount, known, is_solved=True)
        shares = [chance(self._shares[fact], known.in_decimals) for fact in line.facts]
        match line.rule:
            case "plus":
                return plus(used)
            case "minus":
                return minus(used[0], plus(used[1:]))
            case "overlap":
                return plus([*used[:2], times([-1, used[2]])])
            case "union":
                return plus([*used[:3], *(times([-1, each]) for each in used[3:6]), used[6]])
            case "product" if known.has_counts:
                return over(times(used[:-1]), power(used[-1], len(used) - 2))
            case "times" | "product" | "same":
                return times([*shares, *used])
            case "quotient":
                return over(used[0], times(used[1:]))
            case "over":
                return over(used[0], shares[0])
            case "over_rest":
                return over(used[0], minus(1, shares[0]))
        return over(minus(used[0], shares[1]), minus(*shares))

    def _cost(self, line: Line) -> int:
        """A route through "A or B" or "not (A and B)" costs more, as no table shows those."""

        def cost(phrase: Phrase | None) -> int:
            if phrase and phrase.kind == "not" and phrase.parts[0].parts:
                return 4
            return 2 if phrase and phrase.kind == "or" else 1

        return sum(cost(self._phrases.get(region)) for region in self._needed_for(line))

    def _needed_for(self, line: Line) -> frozenset[Region]:
        return frozenset({line.region}).union(*(self._needs[region] for region in line.used))

    def _by_shares(self) -> Iterator[Line]:
        known = self._known
        for fact, share in self._shares.items():
            within = fact.within or known.everything
            yield Line(fact.region, "times", (within,), (fact,))
            if share:
                yield Line(within, "over", (fact.region,), (fact,))
            if share < 1:
                yield Line(within, "over_rest", (within - fact.region,), (fact,))
        # P(A) is a mix of P(A given B) and P(A given not B), which gives P(B).
        for inside, outside in permutations([] if known.has_counts else self._shares, 2):
            are_sides = inside.within == known.everything - (outside.within or frozenset())
            if inside.within and are_sides and self._shares[inside] > self._shares[outside]:
                event = inside.region | outside.region
                yield Line(inside.within, "mix", (event,), (inside, outside))

    def _by_independence(self) -> Iterator[Line]:
        known = self._known
        total = (known.everything,) if known.has_counts else ()
        for events in known.stated.independent:
            sides = [(known.region(each), known.region(negated(each))) for each in events]
            for region in filter(None, self._phrases):
                parts = [part for side in sides for part in side if region <= part]
                if len(parts) < 2 or frozenset.intersection(*parts) != region:
                    continue
                yield Line(region, "product", (*parts, *total))
                for part in [] if total else parts:
                    others = [each for each in parts if each != part]
                    if all(map(self._amounts.get, others)):
                        yield Line(part, "quotient", (region, *others))
            for one, other in permutations(sides, 2):
                for fact, part in product(self._shares, one):
                    if fact.within in other and fact.region == part & fact.within:
                        yield Line(part, "times" if total else "same", total, (fact,))

    def _by_adding(self) -> Iterator[Line]:
        known, named = self._known, self._amounts
        splits = [[known.region(each) for each in side] for side in known.sides]
        splits.append([frozenset({cell}) for cell in sorted(known.everything)])
        sums = [(whole, [whole & each for each in split]) for split in splits for whole in named]
        ors = [each for each in self._phrases.values() if each.kind == "or"]
        sums += [(known.region(each), list(map(known.region, each.parts))) for each in ors]
        for a, b, c in (map(known.region, each.parts) for each in ors if len(each.parts) == 3):
            if a & b & c and not known.stated.independent:  # the complement is shorter for those
                yield Line(a | b | c, "union", (a, b, c, a & b, a & c, b & c, a & b & c))
        for a, b in combinations(reversed(named), 2):
            if (either := a | b) in named and either not in (a, b):
                sums.append((either, [a, b]))
                if a & b:
                    yield Line(a & b, "overlap", (a, b, either))
                    yield Line(either, "overlap", (a, b, a & b))
        for whole, pieces in sums:
            parts = list(filter(None, pieces))
            if len(parts) > 1 and sum(map(len, parts)) == len(whole) and named.keys() >= {*parts}:
                yield Line(whole, "plus", tuple(parts))
                for part in parts:
                    yield Line(part, "minus", (whole, *(each for each in parts if each != part)))
