"""The functions that a formula may call. Each gives arithmetic, so a step shows its working."""

import math
from collections.abc import Callable
from fractions import Fraction

from cardmath import five_alive
from cardmath.cambio.rules.cards import ONE_DECK
from cardmath.chance import Estimate
from cardmath.classroom.lesson_file.faults import fault
from cardmath.classroom.lesson_file.values import MOST_DIGITS, Number
from cardmath.present import numerals

MOST_TRIALS, MOST_TERMS = 100, 8


def _at_least(hits: Number, trials: Number, chance: Number) -> str:
    n, p, q = trials.whole(1, MOST_TRIALS), chance.value, chance.with_value(1 - chance.value)
    counts = range(hits.whole(0, n), n + 1)
    if not 0 <= p <= 1:
        raise fault("not_a_share", value=chance)
    if p.denominator**n >= 10**MOST_DIGITS:
        raise fault("huge", most=MOST_DIGITS)
    if len(counts) > MOST_TERMS:
        return str(sum(math.comb(n, k) * p**k * q.value ** (n - k) for k in counts))
    if p == Fraction(1, 2):
        return f"({' + '.join(f'C({n}, {k})' for k in counts)})/2^{n}"
    terms = (f"C({n}, {k}) × {chance.in_a_sum()}^{k} × {q.in_a_sum()}^{n - k}" for k in counts)
    return " + ".join(terms)


def _in_a_row(fitting: Number, size: Number, draws: Number) -> str:
    out_of = size.whole(1, 10**6)
    ways, count = fitting.whole(0, out_of), draws.whole(1, min(out_of, 20))
    return " × ".join(f"{max(ways - drawn, 0)}/{out_of - drawn}" for drawn in range(count))


def _cambio_cards(low: Number, high: Number) -> str:
    worths = [card.value for card in ONE_DECK if low.value <= card.value <= high.value]
    return " + ".join(str(worths.count(worth)) for worth in sorted(set(worths))) or "0"


def _unplayable(total: Number) -> str:
    rules = five_alive.Rules()
    on, cards = total.whole(0, rules.limit), five_alive.deck().counts
    return str(sum(copies for card, copies in cards.items() if not rules.can_play(card, on)))


def _margin(trials: Number) -> str:
    estimate = Estimate.of_chance(0.5, trials.whole(1, 10**9))
    return numerals.rounded(100 * (estimate.high - estimate.value), 1)


# Each name, with how many numbers it takes.
FUNCTIONS: dict[str, tuple[int, Callable[..., str]]] = {
    "C": (2, lambda n, k: f"C({n.whole(0, 10**6)}, {k.whole(0, 1_000)})"),
    "P": (2, lambda n, k: f"P({n.whole(0, 10**6)}, {k.whole(0, 1_000)})"),
    "min": (2, lambda a, b: str(min(a, b, key=lambda number: number.value))),
    "max": (2, lambda a, b: str(max(a, b, key=lambda number: number.value))),
    "abs": (1, lambda a: str(a.with_value(abs(a.value)))),
    "floor": (1, lambda a: str(math.floor(a.value))),
    "sqrt": (1, lambda a: f"√{a.in_a_sum()}"),
    "at_least": (3, _at_least),
    "in_a_row": (3, _in_a_row),
    "margin": (1, _margin),
    "cambio_cards": (2, _cambio_cards),
    "unplayable": (1, _unplayable),
}
