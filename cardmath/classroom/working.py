"""An exercise's worked steps are kept as plain arithmetic, so that sympy loads only if asked."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from cardmath.chance.values import Formula
from cardmath.classroom.answers import LONGEST, parse_calculation, parse_typed
from cardmath.classroom.terms import Term
from cardmath.present.worked.tree import Tree

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Step


class Line(NamedTuple):
    text: str
    arithmetic: str = ""
    is_chance: bool = True
    tree: Tree | None = None
    table: Sequence[Sequence[object]] = ()  # its header first


def as_steps(lines: Sequence[Line]) -> list["Step"]:
    from cardmath.present.worked.steps import Cases, Step

    return [
        Step(
            line.text,
            _formula(_term(line.arithmetic)) if line.arithmetic else None,
            Cases(line.table[0], line.table[1:]) if line.table else None,
            line.tree,
            line.is_chance,
        )
        for line in lines
    ]


def _term(arithmetic: str) -> Term:
    return parse_typed(arithmetic) if len(arithmetic) <= LONGEST else parse_calculation(arithmetic)


def _formula(term: Term) -> Formula:
    from cardmath.present.worked import formulas

    if term.sign in ("", "%") or (term.sign == "negative" and not term.parts[0].sign):
        number = formulas.number(term.value)
        return number if term.value.denominator == 1 else formulas.Rounded(number)
    parts = [_formula(part) for part in term.parts]
    match term.sign:
        case "+":
            return formulas.plus(parts)
        case "×":
            return formulas.times(parts)
        case "-":
            return formulas.minus(*parts)
        case "negative":
            return formulas.minus(0, *parts)
        case "^":
            return formulas.power(parts[0], term.parts[1].value)
        case "!":
            return formulas.factorial(*parts)
        case "arrange":
            n, k = (part.value for part in term.parts)
            return (
                formulas.over(formulas.factorial(n), formulas.factorial(n - k))
                if k <= n
                else formulas.number(0)
            )
        case "choose":
            return formulas.choose(*parts)
    return formulas.over(*parts)
