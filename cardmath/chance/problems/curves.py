"""A formula in one letter, and all the places where it takes some value. This loads sympy."""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

import sympy

from cardmath.chance.answers.exact_numbers import DIGITS, nearly
from cardmath.chance.problems.roots import Value, real_roots, value_at
from cardmath.chance.symbols import as_ratio, exactly
from cardmath.chance.values import Formula, Weight

Point = tuple[Fraction, Fraction]
CLOSE = Fraction(1, 10**30)
HIGHEST_DEGREE, MOST_LETTERS, FAR = 300, 16, 1e12


class Curve(ABC):
    @property
    @abstractmethod
    def formula(self) -> Formula: ...

    @abstractmethod
    def passes(self, points: Iterable[Point]) -> bool: ...

    @abstractmethod
    def giving(
        self, value: Fraction, start: Value = -math.inf, end: Value = math.inf
    ) -> list[Value] | None:
        """Where it takes this value, from `start` to `end`. None stands for everywhere."""


class Quotient(Curve):
    """One polynomial over another, or the square root of that, as a standard deviation is."""

    def __init__(self, top: sympy.Poly, bottom: sympy.Poly, is_rooted: bool = False) -> None:
        self.top, self.bottom, self._power = top, bottom, 2 if is_rooted else 1

    @property
    def formula(self) -> Formula:
        root: Formula = sympy.root(self.top.as_expr() / self.bottom.as_expr(), self._power)
        return root

    def passes(self, points: Iterable[Point]) -> bool:
        top, bottom = self.top.all_coeffs(), self.bottom.all_coeffs()
        for x, y in points:
            under = value_at(bottom, x)
            if not under or abs(value_at(top, x) / under - y**self._power) > CLOSE * (
                self._power - 1
            ):
                return False
        return True

    def gap(self, value: Fraction) -> sympy.Poly:
        """The polynomial that is 0 where the curve takes this value."""
        return self.top - self.bottom.mul_ground(exactly(value**self._power))

    def giving(
        self, value: Fraction, start: Value = -math.inf, end: Value = math.inf
    ) -> list[Value] | None:
        if value < 0 and self._power == 2:
            return []
        return real_roots(gap, start, end) if (gap := self.gap(value)) else None


class Smooth(Curve):
    """Such as 1 − 0.7ⁿ, or an area under the bell. Between two `turns` it only rises or falls."""

    def __init__(self, formula: Formula, letter: Formula, turns: Sequence[float]) -> None:
        self._formula, self._letter, self._turns = formula, letter, turns

    @property
    def formula(self) -> Formula:
        return self._formula

    def passes(self, points: Iterable[Point]) -> bool:
        return all(gives(self.formula, {self._letter: x}, y) for x, y in points)

    def giving(
        self, value: Fraction, start: Value = -math.inf, end: Value = math.inf
    ) -> list[Value] | None:
        gap = self.formula - exactly(value)

        def side(x: float) -> int:
            # Raised where the gap is too small to tell from 0.
            with suppress(sympy.PrecisionExhausted):
                return int(sympy.sign(gap.evalf(subs={self._letter: x}, strict=True, maxn=60)))
            return 0

        def exact(x: float) -> Value:
            simple = Fraction(x).limit_denominator(1_000)
            is_close = abs(x) < 1e5 and math.isclose(simple, x, abs_tol=1e-12)
            return simple if is_close and gap.subs(self._letter, exactly(simple)) == 0 else x

        low, high = float(max(start, -FAR)), float(min(end, FAR))
        ends = [low, *(x for x in self._turns if low < x < high), high]
        roots = {root for x in ends if isinstance(root := exact(x), Fraction)}
        for low, high in pairwise(ends):
            low, high = low + 1e-11 * max(1, abs(low)), high - 1e-11 * max(1, abs(high))
            # An end may be a pole, or so far out that only the way that the curve goes is known.
            if (first := side(low)) * side(high) < 0:
                while high - low > 1e-18 and low < (middle := (low + high) / 2) < high:
                    low, high = (middle, high) if side(middle) == first else (low, middle)
                roots.add(exact(high))  # type: ignore[arg-type]
        return sorted(roots)


def gives(formula: Formula, values: Mapping[Formula, Fraction], answer: Fraction) -> bool:
    """Whether the formula comes to this answer, with these values for its letters."""
    value = formula.xreplace({letter: exactly(x) for letter, x in values.items()}).evalf(DIGITS)
    return bool(value.is_real and abs(value - exactly(answer)) <= CLOSE * (1 + abs(answer)))


def curve_of(formula: Formula, letter: Formula) -> Curve | None:
    """None if there is no sure way to find all its roots."""
    if not (sides := _sides(formula, [letter])):
        is_short = 0 < formula.count(letter) <= MOST_LETTERS
        return _smooth(sympy.expand_func(formula), letter) if is_short else None
    return Quotient(*sides) if max(sides[0].degree(), sides[1].degree()) <= HIGHEST_DEGREE else None


def areas_in(formula: Formula) -> set[Formula]:
    """Its areas under the normal curve."""
    return set(formula.atoms(sympy.erf, sympy.erfc))


def gap_of(formula: Formula, value: Fraction, letters: Sequence[Formula]) -> sympy.Poly | None:
    """A polynomial that is 0 where the formula has this value. One area is solved for its z."""
    formula = formula.rewrite(sympy.erf) if areas_in(formula) else formula
    if len(areas := areas_in(formula)) == 1:
        added, rest = formula.as_independent(*letters, as_Add=True)
        scale, area = rest.as_independent(*letters, as_Add=False)
        if area in areas and abs(level := (exactly(value) - added) / scale) < 1:
            formula = sympy.expand(area.args[0] * sympy.sqrt(2))
            value = nearly(sympy.erfinv(level) * sympy.sqrt(2))
    return Quotient(*sides).gap(value) if (sides := _sides(formula, letters)) else None


def _sides(
    formula: Formula, letters: Sequence[Formula]
) -> tuple[sympy.Poly, sympy.Poly, bool] | None:
    """Its top and its bottom, with no common factor, and whether they are those of its square."""
    for power in (1, 2):
        if (ratio := as_ratio(formula**power, letters)) is not None:
            sides = (dict(ratio.numer), dict(ratio.denom))
            top, bottom = (sympy.Poly.from_dict(side, *letters, domain="QQ") for side in sides)
            return top, bottom, power == 2
    return None


def _smooth(formula: Formula, letter: Formula) -> Smooth | None:
    """Its slope must be a quotient times one exponential, which is never 0."""
    for part in formula.atoms(sympy.Function, sympy.Pow):
        is_power = part.is_Pow and (part.exp.is_Integer or part.base.is_positive)
        if part.has(letter) and not (is_power or part.func in (sympy.exp, sympy.erf, sympy.erfc)):
            return None
    slopes: dict[Formula, Weight] = defaultdict(int)
    for term in sympy.Add.make_args(sympy.expand(formula.diff(letter))):
        plain = sympy.Mul(*(x for x in sympy.Mul.make_args(term) if x.is_rational_function(letter)))
        slopes[term / plain] += plain
    if len(slopes) > 1 or any(each.has(sympy.erf, sympy.erfc) for each in slopes):
        return None
    top, bottom = sympy.together(*slopes.values()).as_numer_denom()
    factors = sympy.Poly(top * bottom, letter).all_coeffs()
    poly = sympy.Poly([exactly(nearly(each)) for each in factors], letter, domain="QQ")
    return Smooth(formula, letter, list(map(float, real_roots(poly))))
