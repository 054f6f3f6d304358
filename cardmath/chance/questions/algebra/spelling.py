"""Write an expression over atoms with a letter for each, as in 3 − 2X."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial

from cardmath.chance.answers.exact_numbers import Exact, is_formula
from cardmath.chance.events.expressions import COMPARISONS, Event, Expression
from cardmath.chance.naming import as_decimal, label, name_of
from cardmath.chance.questions.algebra.nodes import form_of, has_formula
from cardmath.chance.questions.algebra.terms import Atom, Term, atoms_in
from cardmath.language import Text, say

Letters = Mapping[object, str]  # of atoms, and of functions that have no name
MOST_SPELT = 6
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def letters_for(*expressions: Expression | None, variables: str = "XYW") -> dict[object, str]:
    """Variables are X, Y and W, as Z is kept for the standard normal. Events are A, B and C."""
    letters: dict[object, str] = {}
    atoms = dict.fromkeys(a for each in expressions if each is not None for a in atoms_in(each))
    for is_event, usual in ((False, variables), (True, "ABC")):
        alike = [atom for atom in atoms if atom.is_event == is_event]
        numbered = (usual[0] + str(n).translate(_SUBSCRIPTS) for n in range(1, len(alike) + 1))
        letters |= zip(alike, usual if len(alike) <= len(usual) else numbered, strict=False)
    functions = dict.fromkeys(
        f for each in expressions if each is not None for f in _nameless(each)
    )
    return letters | {
        function: f"f{n}" if n > 3 else "fgh"[n - 1] for n, function in enumerate(functions, 1)
    }


def _nameless(expression: Expression) -> Iterator[int]:
    if expression.sign in ("function", "test"):
        function = expression.operands[0].evaluate({})
        if (
            expression.sign == "test"
            or isinstance(name_of(function), Text)
            or isinstance(function, partial)
        ):
            yield id(function)
    for each in expression.operands:
        yield from _nameless(each)


def legend(letters: Letters) -> str:
    """What each letter stands for. The draw that several of them share is named once."""
    atoms = [atom for atom in letters if isinstance(atom, Atom)][: MOST_SPELT + 1]
    titles = [atom.question.title.partition(": ") for atom in atoms]
    is_one_draw = len(atoms) > 1 and len({id(atom.world) for atom in atoms}) == 1
    is_shared = is_one_draw and len({title[:2] for title in titles}) == 1 and titles[0][1]
    meanings = [
        say("variable.stands_for", letter=letters[atom], title=x[2] if is_shared else "".join(x))
        for atom, x in zip(atoms, titles, strict=True)
    ]
    text = "; ".join(meanings if len(atoms) <= MOST_SPELT else [meanings[0], "…"])
    return f"{text} ({titles[0][0]})" if is_shared else text


def title_of(term: Term, name: str = "{}") -> str:
    """`name` has {} where the variable goes, as in "E({})"."""
    letters = letters_for(term.whole)
    name = "P({})" if name == "{}" and isinstance(term.expression, Event) else name
    asked = name.format(spelt_term(term, letters))
    return say("variable.where", asked=asked, legend=legend(letters))


def spelt_term(term: Term, letters: Letters) -> str:
    text = spelt(term.expression, letters)
    return text if term.given is None else f"{text} | {spelt(term.given, letters)}"


def spelt(expression: Expression, letters: Letters) -> str:
    def inner(part: Expression) -> str:
        text = spelt(part, letters)
        return f"({text})" if part.operands and " " in text and part.sign != "absolute" else text

    sign, operands = expression.sign, expression.operands
    if expression.leaf:
        return letters[expression.leaf]
    if not expression.leaves:
        text = _number(value := expression.evaluate({}))
        return f"({text})" if is_formula(value) and value.args else text
    if sign in ("function", "test", "tuple"):
        arguments = ", ".join(spelt(each, letters) for each in operands[sign != "tuple" :])
        if sign == "tuple":
            return arguments
        function = operands[0].evaluate({})
        name = "I" if function is int and isinstance(operands[1], Event) else name_of(function)
        return f"{letters.get(id(function), name)}({arguments})"
    if sign in COMPARISONS:
        return f" {sign} ".join(spelt(each, letters) for each in operands)
    form = None if isinstance(expression, Event) or has_formula(expression) else form_of(expression)
    if form and all(term is not expression for term, _ in form.terms):
        terms = [(inner(term), factor) for term, factor in form.terms]
        return spelt_sum(terms, form.constant)
    if sign == "and" and (span := _span(operands[0], operands[1], letters)):
        return span
    if len(operands) == 1:
        shape = {"absolute": "|{}|", "negative": "−{}", "not": "{}ᶜ"}[sign]
        return shape.format(spelt(operands[0], letters) if sign == "absolute" else inner(*operands))
    if sign == "^" and spelt(operands[1], letters) in ("2", "3"):
        return inner(operands[0]) + "²³"[spelt(operands[1], letters) == "3"]
    return f" {({'and': '∩', 'or': '∪'}).get(sign, sign)} ".join(map(inner, operands))


def _span(above: Expression, below: Expression, letters: Letters) -> str:
    """Such as 1 < X ≤ 3, if that is what two comparisons say."""
    if above.sign not in (">", "≥") or below.sign not in ("<", "≤"):
        return ""
    middle, low, same, high = (spelt(x, letters) for x in above.operands + below.operands)
    sign = "<" if above.sign == ">" else "≤"
    return f"{low} {sign} {middle} {below.sign} {high}" if middle == same else ""


def spelt_sum(terms: Iterable[tuple[str, Exact]], constant: Exact) -> str:
    parts = [*terms, *([("", constant)] if constant != 0 else [])]
    if parts and _is_negative(parts[0][1]) and not _is_negative(parts[-1][1]):
        parts.insert(0, parts.pop())
    texts = []
    for name, factor in parts:
        size = -factor if _is_negative(factor) else factor
        if name and isinstance(size, Fraction) and size.numerator == 1:
            text = name if size == 1 else f"{name}/{size.denominator}"
        else:
            is_plain = not name or _number(size).replace(".", "").isalnum()
            text = _number(size) + name if is_plain else f"({_number(size)}){name}"
        texts.append(("− " if _is_negative(factor) else "+ ") + text)
    if len(texts) > MOST_SPELT:
        texts[2:-1] = ["+ …"]
    text = " ".join(texts).removeprefix("+ ") or "0"
    return "−" + text[2:] if text.startswith("− ") else text


def _is_negative(number: Exact) -> bool:
    return bool(number.is_negative if is_formula(number) else number < 0)


def _number(value: object) -> str:
    text = (isinstance(value, Fraction) and as_decimal(value, 4)) or label(value)
    return "−" + text[1:] if text.startswith("-") else text
