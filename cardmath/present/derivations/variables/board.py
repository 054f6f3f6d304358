"""What the steps about variables share: their letters, their style of number, and their tables."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

import sympy

from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.answers.exact_numbers import Exact, as_exact, is_formula
from cardmath.chance.events.expressions import Expression
from cardmath.chance.naming import as_decimal, label
from cardmath.chance.questions.algebra.spelling import legend, letters_for, spelt
from cardmath.chance.questions.algebra.terms import Term, atoms_in, opened
from cardmath.chance.values import Formula, Outcome
from cardmath.language import say
from cardmath.present.worked.formulas import Known, chance, number, plus, rounded, times
from cardmath.present.worked.steps import Cases, Step

MOST_COLUMNS, AT_EACH_END, MOST_OPERATIONS = 13, 3, 6
DOTS = sympy.Symbol("…")
Item = TypeVar("Item")


class Board:
    """If it `opens` an atom such as "2 × total" into simpler ones, those get new letters."""

    def __init__(self, term: Term, opens: bool = False, events: bool = False) -> None:
        self.term, self.expression = term, term.expression
        atoms = atoms_in(term.whole)
        self.in_decimals = any(atom.question.in_decimals for atom in atoms)
        self.letters, self.opening = letters_for(term.whole), []
        whole = opened(term.expression, events) if opens and term.given is None else term.expression
        if not set(whole.leaves) <= set(atoms):
            self.expression, self.letters = whole, letters_for(whole, variables="STU")
            self.opening = [self.introduced()]

    def introduced(self) -> Step:
        return Step(say("statistic.letters", legend=legend(self.letters)))

    def name(self, *expressions: Expression) -> str:
        return ", ".join(spelt(each, self.letters) for each in expressions)

    def number(self, value: Exact) -> Formula:
        """An irrational one that is too involved to read is rounded."""
        is_irrational = is_formula(value) and not value.free_symbols
        if is_irrational and (value.has(sympy.erfc) or value.count_ops() > MOST_OPERATIONS):
            return Known(rounded(float(value)), value)
        return chance(value, self.in_decimals)

    def value(self, outcome: Outcome) -> Formula:
        """An outcome or a factor, which is a decimal if it was typed as one."""
        exact = as_exact(outcome)
        is_short = not is_formula(exact) and as_decimal(exact, 4)
        return chance(exact, isinstance(outcome, float) or bool(self.in_decimals and is_short))

    def share(self, law: Distribution, outcome: Outcome) -> Formula:
        return self.number(law.share_of([outcome]))

    def table(
        self,
        law: Distribution,
        rows: Mapping[str, Callable[[Outcome], object]],
        around: Sequence[Outcome] = (),
    ) -> Cases:
        """Sideways, with a column for each value. A long one shows its ends, or those `around`."""
        columns = shortened(values := list(law))
        if around and len(values) > MOST_COLUMNS:
            first = max(0, values.index(around[0]) - 1)
            columns = shortened(values[first : values.index(around[-1]) + 2], MOST_COLUMNS - 2)
            columns = [
                *([DOTS] if first else []),
                *columns,
                *([] if columns[-1] is values[-1] else [DOTS]),
            ]
        header = ("x", *("…" if x is DOTS else label(x) for x in columns))
        lines = {"P(x)": lambda x: self.share(law, x), **rows}.items()
        cells = [(name, *("…" if x is DOTS else cell(x) for x in columns)) for name, cell in lines]
        return Cases(header, cells)


def shortened(items: Sequence[Item], most: int = MOST_COLUMNS) -> list[Item]:
    if len(items) <= most:
        return list(items)
    return [*items[:AT_EACH_END], DOTS, *items[-AT_EACH_END:]]


def long_sum(items: Sequence[Item], term: Callable[[Item], Formula], value: Exact) -> Formula:
    """A sum whose value is known, so that only the terms that are shown need be made."""
    if len(items) <= 8:
        return plus(map(term, items))
    return Known(plus([*map(term, items[:2]), DOTS, term(items[-1])]), number(value))


def signed_sum(terms: Iterable[tuple[Formula, Formula | None]]) -> Formula:
    """Of factors times values. A negative factor is subtracted, and a factor of 1 is left out."""
    parts: list[Formula] = []
    for factor, value in terms:
        is_taken_off = bool(parts) and bool(factor.doit().is_negative)
        size = chance(-factor.doit(), bool(factor.args)) if is_taken_off else factor
        part = size if value is None else value if size == 1 else times([size, value])
        parts.append(times([-1, part]) if is_taken_off else part)
    return plus(parts)


def amount(text: str, name: str, formula: Formula, cases: Cases | None = None) -> Step:
    return Step(text, formula, cases, is_chance=False, name=name)
