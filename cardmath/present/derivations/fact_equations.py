"""Stated facts as equations: in the problem's own letters, or in a letter for each cell."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

import sympy

from cardmath.chance.problems.amounts import Amount
from cardmath.chance.problems.cells import Region
from cardmath.chance.problems.facts import Fact
from cardmath.chance.problems.knowledge import Knowledge
from cardmath.chance.problems.linear import Equations, combined, sum_of
from cardmath.chance.problems.phrases import all_of, two_or_more
from cardmath.chance.problems.stated import told_of
from cardmath.chance.values import Formula
from cardmath.language import say
from cardmath.present.worked.formulas import all_known, chance, over, plus, times
from cardmath.present.worked.steps import Cases, Step

Equation = tuple[str, Formula, Formula]  # where it comes from, and its two sides


def formula_of(amount: Amount, known: Knowledge, is_solved: bool = False) -> Formula:
    """Such as 2x + 3, or with the letters' values in their places."""

    def letter(name: str) -> Formula:
        value = known.letter(name) if is_solved else None
        return sympy.Symbol(name) if value is None else chance(value, known.in_decimals)

    terms = [(factor, letter(name)) for name, factor in amount.factors.items()]
    if amount.constant or not terms:
        size = chance(abs(amount.constant), known.in_decimals)
        terms.append((Fraction(-1 if amount.constant < 0 else 1), size))
    return _added(terms, known)


def _added(terms: list[tuple[Fraction, Formula]], known: Knowledge) -> Formula:
    """Each formula times its factor, with what is subtracted last."""
    added = []
    for factor, term in sorted(terms, key=lambda each: each[0] < 0):
        size = term if abs(factor) == 1 else times([chance(abs(factor), known.in_decimals), term])
        added.append(size if factor > 0 else times([-1, size]))
    return plus(added)


def letter_steps(known: Knowledge) -> list[Step]:
    """As many equations as the letters need, if the facts settle any of them."""
    letters = [sympy.Symbol(letter) for letter in known.stated.letters]
    values = {letter: known.letter(letter.name) for letter in letters}
    if len(known.cones) == 1 and all(value is None for value in values.values()):
        return []
    steps: list[Step] = []
    slopes = sympy.zeros(0, len(letters))
    for name, left, right in _in_letters(known) if letters else ():
        gap = sympy.cancel((left - right).doit())
        more = slopes.col_join(sympy.Matrix([gap]).jacobian(letters))
        if more.rank(simplify=True) > slopes.rows:
            slopes = more
            steps.append(Step(name, left, equals=right, is_check=True))
        if len(steps) == len(letters):
            break
    for letter, value in values.items():
        if value is not None:
            size = chance(value, known.in_decimals)
            steps.append(Step(say("venn.solve_for", letter=letter), letter, equals=size))
    return steps


def _in_letters(known: Knowledge) -> Iterator[Equation]:
    """An equation for each fact whose value also follows from the facts before it."""
    system = Equations()
    # A stated amount is the unknown -1 - i, so elimination leaves regions in terms of those.
    amounts = [formula_of(fact.amount, known) for fact in known.facts]

    def made(region: Region) -> Formula | None:
        form = system.reduced(sum_of(region))
        if max(form, default=-1) >= 0:
            return None
        return _added([(form[i], amounts[-1 - i]) for i in sorted(form, reverse=True)], known)

    def turn(fact: Fact) -> tuple[int, int]:
        """A table's cells come before their sums, and a tree's branches before their ends."""
        if known.stated.groups:
            return fact.within is not None, len(fact.region)
        sides = (fact.region, known.everything - fact.region)
        if any(each.within in sides or (each.within and not sides[1]) for each in known.facts):
            return 0, 0
        return 2 if fact.within is None else 1, len(fact.region)

    for place, fact in sorted(enumerate(known.facts), key=lambda each: turn(each[1])):
        top, bottom = made(fact.region), made(fact.within) if fact.within else sympy.S.One
        name = say("venn.equation_of" if fact.asked else "venn.adds_up", name=known.name_of(fact))
        if top is not None and bottom is not None:
            yield name, top if bottom == 1 else over(top, bottom), amounts[place]
        elif bottom is not None:
            amounts[place] = amounts[place] if bottom == 1 else times([amounts[place], bottom])
            system.add(combined(sum_of(fact.region), -1, sum_of([-1 - place])))
        elif fact.within and fact.is_linear:
            system.add(combined(sum_of(fact.region), -fact.amount.constant, sum_of(fact.within)))
    for fact_told, left, right in _products(known, made):
        yield say("venn.multiply", fact=fact_told), left, right


def _products(known: Knowledge, size_of: Callable[[Region], Formula | None]) -> Iterator[Equation]:
    """What the stated independence says, wherever the sizes can be written."""
    for some in (some for events in known.stated.independent for some in two_or_more(events)):
        sizes = [size_of(known.region(each)) for each in (all_of(some), *some)]
        sizes += [size_of(known.everything)] * (len(some) - 1) if known.has_counts else []
        if found := all_known(sizes):
            both, parts, scale = found[0], found[1 : len(some) + 1], found[len(some) + 1 :]
            yield told_of("venn.are_independent", some), times([both, *scale]), times(parts)


def cell_equations(known: Knowledge, cells: Mapping[int, Formula]) -> Step:
    """Every fact as an equation between the cells, each of which is a letter or a number."""

    def total(region: Region) -> Formula:
        return plus(cells[cell] for cell in sorted(region))

    rows = []
    for fact in known.facts:
        name, amount = known.name_of(fact), formula_of(fact.amount, known)
        right = amount if fact.within is None else times([amount, total(fact.within)])
        if total(fact.region) != right:
            rows.append((name, total(fact.region), "=", right))
    rows += [(name, left, "=", right) for name, left, right in _products(known, total)]
    return Step(say("venn.equations"), cases=Cases((say("venn.stated_heading"), "", "", ""), rows))
