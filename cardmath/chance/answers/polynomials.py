"""A sum of independent numbers is a product of polynomials: c·xᵏ stands for c ways to get k."""

from collections.abc import Mapping, Sequence


def packed(coefficients: Sequence[int], width: int) -> int:
    """As one long number, with `width` bytes for each. Python multiplies those very quickly."""
    return int.from_bytes(
        b"".join(each.to_bytes(width, "little") for each in coefficients), "little"
    )


def unpacked(number: int, width: int) -> list[int]:
    digits = number.to_bytes((number.bit_length() + 7) // 8, "little")
    return [
        int.from_bytes(digits[at : at + width], "little") for at in range(0, len(digits), width)
    ]


def product(first: Sequence[int], second: Sequence[int]) -> list[int]:
    """Of two polynomials with no negative coefficient, each listed from x⁰ up."""
    width = (sum(first) * sum(second)).bit_length() // 8 + 1
    return unpacked(packed(first, width) * packed(second, width), width)


def recurrence(terms: Mapping[int, int], times: int) -> list[tuple[int, int, int]]:
    """Rows (i, a, b) for which k·terms[0]·fₖ is the sum of (a − k·b)·fₖ₋ᵢ, where F = Pⁿ.

    It follows from P·F′ = n·P′·F. For a fair die, that is far shorter once multiplied by (1 − x)².
    """
    plain = {i: (i * times * ways, ways) for i, ways in terms.items()}
    short = plain
    for _ in range(2 if len(terms) > 4 else 0):
        before, short = short, dict(short)
        for i, (right, left) in before.items():
            next_right, next_left = short.get(i + 1, (0, 0))
            short[i + 1] = next_right - right, next_left - left
        short = {i: pair for i, pair in short.items() if pair != (0, 0)}
    shortest = min(plain, short, key=len)
    return [(i, right + i * left, left) for i, (right, left) in shortest.items() if i]


def power(terms: Mapping[int, int], times: int) -> list[int]:
    """Of a polynomial `{exponent: coefficient}` that has a constant term, listed from x⁰ up."""
    rows, first, degree = recurrence(terms, times), terms[0], max(terms)
    found = [0] * (degree + 2) + [first**times]  # the zeros stand for negative powers
    for k in range(1, degree * times + 1):
        total = 0
        for back, a, b in rows:
            total += (a - k * b) * found[-back]
        found.append(total // (k * first))
    return found[degree + 2 :]
