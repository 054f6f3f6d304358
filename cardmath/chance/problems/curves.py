"""Find the polynomial, or the quotient of two, behind some exact values. This loads sympy."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import islice

import sympy

Point = tuple[Fraction, Fraction]
Value = Fraction | float
X = sympy.Symbol("x")
PRECISION = sympy.Rational(1, 10**26)
CHECKS = 4  # further points that a curve must pass through before it is believed
HIGHEST_DEGREE, QUOTIENTS_AT = 120, (8, 14, 24, 36)


@dataclass(frozen=True)
class Curve:
    top: sympy.Poly
    bottom: sympy.Poly

    def passes(self, points: Iterable[Point]) -> bool:
        top, bottom = (list(map(_fraction, side.all_coeffs())) for side in (self.top, self.bottom))
        return all((under := _at(bottom, x)) != 0 and _at(top, x) == y * under for x, y in points)

    def giving(
        self, value: Fraction, start: Value = -math.inf, end: Value = math.inf
    ) -> list[Value] | None:
        """Where it takes this value, from `start` to `end`. None stands for everywhere."""
        gap = self.top - self.bottom.mul_ground(exactly(value))
        if gap.is_zero:
            return None
        if gap.degree() == 1:
            root = _fraction(-gap.TC() / gap.LC())
            return [root] if start <= root <= end else []
        inf, sup = (None if math.isinf(x) else exactly(Fraction(x)) for x in (start, end))
        roots: list[Value] = []
        for (low, high), _ in gap.sqf_part().intervals(inf=inf, sup=sup, eps=PRECISION):
            near = _fraction(low + high) / 2
            simple = near.limit_denominator(10**12)
            is_exact = abs(simple - near) < 1e-25 and gap.eval(exactly(simple)) == 0
            roots.append(simple if is_exact else float(near))
        return sorted(roots)


def exactly(number: Fraction) -> sympy.Rational:
    return sympy.Rational(number.numerator, number.denominator)


def _fraction(number: sympy.Rational) -> Fraction:
    return Fraction(int(number.p), int(number.q))


def _at(factors: Sequence[Fraction], x: Fraction) -> Fraction:
    """A polynomial's value by Horner's rule, which is far quicker than sympy's `eval`."""
    return reduce(lambda total, factor: total * x + factor, factors)


def curve_through(points: Iterable[Point], highest: int = HIGHEST_DEGREE) -> Curve | None:
    """Takes only as many points as it needs. Newton's divided differences end in zeros."""
    seen: list[Point] = []
    edge: list[Fraction] = []
    factors: list[Fraction] = []
    for x, y in islice(points, highest + 1 + CHECKS):
        lower = [y]
        for difference, (earlier, _) in zip(edge, reversed(seen), strict=True):
            lower.append((lower[-1] - difference) / (x - earlier))
        seen.append((x, y))
        edge = lower
        factors.append(edge[-1])
        if len(seen) > CHECKS and not any(factors[-CHECKS:]):
            return Curve(_newton(seen, factors)[0], _constant(1))
        # A polynomial's differences have no longer denominators than its values have.
        longest = max(value.denominator for _, value in seen)
        if len(seen) in QUOTIENTS_AT and edge[-1].denominator > longest:
            curve = _quotient(seen, factors)
            if curve or len(seen) == QUOTIENTS_AT[-1]:
                return curve
    return None


def _constant(value: int) -> sympy.Poly:
    return sympy.Poly(value, X, domain="QQ")


def _newton(points: Sequence[Point], factors: Sequence[Fraction]) -> tuple[sympy.Poly, sympy.Poly]:
    """The polynomial through the points, and the one that is 0 at all of them."""
    total, product = _constant(0), _constant(1)
    for (x, _), factor in zip(points, factors, strict=True):
        total += product.mul_ground(exactly(factor))
        product *= sympy.Poly([1, -exactly(x)], X, domain="QQ")
    return total, product


def _quotient(points: Sequence[Point], factors: Sequence[Fraction]) -> Curve | None:
    """Cauchy's interpolation: each step of Euclid's algorithm is a quotient through the points."""
    top, before = _newton(points, factors)
    bottom, bottom_before = _constant(1), _constant(0)
    while not top.is_zero:
        if top.degree() + bottom.degree() + CHECKS < len(points):
            curve = Curve(top.quo_ground(bottom.LC()), bottom.monic())
            return curve if curve.passes(points) else None
        times, rest = before.div(top)
        scale = 1 if rest.is_zero else rest.LC()  # keeps the numbers short
        before, top = top, rest.quo_ground(scale)
        bottom_before, bottom = bottom, (bottom_before - times * bottom).quo_ground(scale)
    return None
