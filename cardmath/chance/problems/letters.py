"""Call a user's function with symbols in place of its numbers. This loads sympy."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Self

import sympy

from cardmath.arguments import as_fraction, is_number
from cardmath.chance.problems.asking import (
    answer_to,
)
from cardmath.chance.questions.question import Chance
from cardmath.chance.symbols import exactly, read_formula
from cardmath.chance.values import Formula, UserFunction

MOST_COMPARED = 200


class Letter(sympy.Symbol):  # type: ignore[misc]
    """`n == 3` is False for a symbol, with no error. So 3 is noted, to be asked about by itself."""

    compared: set[Fraction]

    def __new__(cls, name: str) -> Self:
        letter: Self = cls.__xnew__(cls, name)  # a new one, and not one from sympy's cache
        letter.compared = set()
        return letter

    def __eq__(self, other: object) -> bool:
        if type(other) in (int, float, Fraction) and is_number(other):
            self.compared.add(as_fraction(other))
            if len(self.compared) > MOST_COMPARED:
                raise TypeError  # a loop that counts up to the symbol would never end
        return super().__eq__(other) is True

    __hash__ = sympy.Symbol.__hash__


def lettered(
    ask: UserFunction, letters: Sequence[Letter]
) -> tuple[list[object], list[Formula]] | None:
    """The questions that the function gives for these letters, and their formulas."""
    try:
        asked = ask(*letters)
        questions = list(asked) if len(letters) > 1 and isinstance(asked, Sequence) else [asked]
        formulas = [_formula(each) for each in questions]
    except Exception:  # a real fault is raised again when it is asked with a number
        return None
    return (questions, formulas) if all(x.free_symbols <= {*letters} for x in formulas) else None


def _formula(question: object) -> Formula:
    if isinstance(question, Chance):  # `exact` would factorise it, which is slow and not needed
        ways = question.distribution
        return exactly(ways.weights.get(True, 0)) / ways.whole
    return read_formula(exactly(answer_to(question)))
