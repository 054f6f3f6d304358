"""The one grammar for what a teacher types: numbers, bags, stages, facts, variables and events.

Every word is accounted for, or the text is refused. So is text that can be read in two ways.
Start with `grammar.lark`. The parser is loaded when a text is first read.
"""

from fractions import Fraction
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardmath.notation.problems.base import Problem

Typed = str | int | float | Fraction | None


def read_problem(**fields: object) -> "Problem":
    """It takes the keywords of `problem`, and only reads them."""
    from cardmath.notation.problems.reading import read_problem

    return read_problem(**fields)


def problem(
    *,
    bag: str | None = None,
    spinner: str | None = None,
    stages: str | None = None,
    facts: str | None = None,
    variable: str | None = None,
    draws: Typed = None,
    put_back: bool | str | None = None,
    ask: Typed = None,
    given: Typed = None,
    answer: Typed = None,
    noun: str | tuple[str, ...] | None = None,
    until: Typed = None,
    prizes: str | None = None,
    price: Typed = None,
) -> Any:
    """A problem in words: `problem(bag="5 red, 3 blue", draws=2, ask="both red")`.

    It gives a question. With an unknown and the stated `answer`, it gives the solutions.
    A bag puts nothing back unless told to, and a spinner never runs out.
    """
    return read_problem(**locals()).question()
