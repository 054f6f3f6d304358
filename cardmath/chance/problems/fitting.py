"""For a function that refuses a symbol: the formula behind its exact values. This loads sympy."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import islice

import sympy

from cardmath.chance.problems.curves import Point, Quotient
from cardmath.chance.symbols import exactly
from cardmath.chance.values import Formula

CHECKS = 4  # further points that a curve must pass through before it is believed
MOST_BITS = 8_000  # a longer answer comes from too high a degree, and is slow to work with
HIGHEST_IN_TWO = 3
HIGHEST_DEGREE, QUOTIENTS_AT = 120, (8, 14, 24, 36)


def curve_through(points: Iterable[Point], letter: Formula) -> Quotient | None:
    """Takes only as many points as it needs. Newton's divided differences end in zeros."""
    seen: list[Point] = []
    edge: list[Fraction] = []
    factors: list[Fraction] = []
    for x, y in islice(points, HIGHEST_DEGREE + 1 + CHECKS):
        if y.denominator.bit_length() > MOST_BITS:
            break
        lower = [y]
        for difference, (earlier, _) in zip(edge, reversed(seen), strict=True):
            lower.append((lower[-1] - difference) / (x - earlier))
        seen.append((x, y))
        edge = lower
        factors.append(edge[-1])
        is_polynomial = len(seen) > CHECKS and not any(factors[-CHECKS:])
        # A polynomial's differences have no longer denominators than its values have.
        is_quotient = edge[-1].denominator > max(value.denominator for _, value in seen)
        if is_polynomial or (is_quotient and len(seen) in QUOTIENTS_AT):
            curve = _quotient(seen, factors, letter)
            if curve or len(seen) == QUOTIENTS_AT[-1]:
                return curve
    return None


def _quotient(
    points: Sequence[Point], factors: Sequence[Fraction], letter: Formula
) -> Quotient | None:
    """Cauchy's interpolation: each step of Euclid's algorithm is a quotient through the points."""
    zero, one, unknown = (sympy.Poly(each, letter, domain="QQ") for each in (0, 1, letter))
    top, before, bottom, bottom_before = zero, one, one, zero
    for (x, _), factor in zip(points, factors, strict=True):
        top += before.mul_ground(exactly(factor))
        before *= unknown - exactly(x)
    while not top.is_zero and top.degree() + bottom.degree() + CHECKS >= len(points):
        times, rest = before.div(top)
        scale = 1 if rest.is_zero else rest.LC()  # keeps the numbers short
        before, top = top, rest.quo_ground(scale)
        bottom_before, bottom = bottom, (bottom_before - times * bottom).quo_ground(scale)
    curve = Quotient(top, bottom)
    return curve if curve.passes(points) else None


def surface_through(
    points: Mapping[tuple[Fraction, Fraction], Fraction], letters: Sequence[Formula]
) -> Formula | None:
    """A quotient in two letters. That top − value × bottom is 0 is linear in its coefficients."""
    for degree in range(1, HIGHEST_IN_TWO + 1):
        powers = [(i, j) for i in range(degree + 1) for j in range(degree + 1 - i)]
        rows = [
            [exactly(scale * x**i * y**j) for scale in (1, -value) for i, j in powers]
            for (x, y), value in points.items()
        ]
        if len(rows) < 2 * len(powers) + CHECKS:
            break
        if found := sympy.Matrix(rows).to_DM().nullspace().to_Matrix().tolist():
            terms = [letters[0] ** i * letters[1] ** j for i, j in powers]
            parts = [factor * term for factor, term in zip(found[0], terms * 2, strict=True)]
            surface: Formula = sympy.cancel(sum(parts[: len(terms)]) / sum(parts[len(terms) :]))
            return surface
    return None
