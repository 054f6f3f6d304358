"""Work out a lesson file's formulas, and fill numbers into its sentences.

Each name is replaced by its number. What is left goes to the parser that reads students' answers.
"""

import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from random import Random

from cardmath.classroom.answers import parse_calculation
from cardmath.classroom.lesson_file.faults import Fault, fault, unknown
from cardmath.classroom.lesson_file.functions import FUNCTIONS
from cardmath.classroom.lesson_file.keywords import split_at
from cardmath.classroom.lesson_file.mathematics import FENCE, MATH, as_latex, free_braces, pieces
from cardmath.classroom.lesson_file.prose import written
from cardmath.classroom.lesson_file.values import (
    DECIMAL,
    FRACTION,
    MOST_DIGITS,
    PERCENT,
    Number,
    Values,
    Working,
    style_of,
)
from cardmath.language import language, quoted, worded
from cardmath.language.catalogue import END_ISOLATE, LEFT_TO_RIGHT
from cardmath.language.plurals import choose_form
from cardmath.present import numerals

LONGEST, LONGEST_WRITTEN_OUT, MOST_IN_A_RANGE = 200, 400, 10**9
NAME = re.compile(r"[^\W\d¹²³⁰-⁹¼-¾⅐-⅞][^\W¹²³⁰-⁹]*")
SIGNS: Mapping[str, Callable[..., object]] = {
    **dict.fromkeys(("<=", "≤"), operator.le),
    **dict.fromkeys((">=", "≥"), operator.ge),
    **dict.fromkeys(("!=", "≠"), operator.ne),
    **{"<": operator.lt, ">": operator.gt, "=": operator.eq},
}
_FILLING = re.compile(r"\{([^{}\\:,]*)(?::([^{}]*))?\}")
_BRACES = re.compile(r"\\[{}]|\\[a-zA-Z]+(?:\{[^{}]*\})+|\{\{|\}\}|\{([^{}]*)\}|[{}]")
_BRACES_CALL_OR_NAME = re.compile(rf"\{{([^{{}}]*)\}}|({'|'.join(FUNCTIONS)}) ?\(|{NAME.pattern}")
_FORMATS: Mapping[str, Callable[[Fraction], str]] = {
    FRACTION: numerals.fraction,
    DECIMAL: numerals.decimal,
    PERCENT: lambda share: numerals.percent(share) if 0 <= share <= 1 else str(share * 100) + "%",
}


def written_out(formula: str, values: Values) -> str:
    """The formula as plain arithmetic. A part in braces is worked out first."""
    if len(formula) > LONGEST:
        raise fault("long_formula", most=LONGEST)
    text = formula.strip("` ")
    if not text:
        raise fault("no_formula")
    parts, at = [], 0
    while found := _BRACES_CALL_OR_NAME.search(text, at):
        if found[2]:
            arguments, end = _arguments(text, found.end())
            piece = _called(found[2], [number_of(each, values) for each in arguments])
        elif found[1] is not None:
            piece, end = number_of(found[1], values).in_a_sum(), found.end()
        else:
            piece, end = _named(found[0], values), found.end()
        before, after = text[: found.start()].rstrip(), text[end:].lstrip()
        if re.search(r"[\w.%}]$", before) or re.match(r"[^\W¹²³⁰-⁹]|[.{]", after):
            raise fault("no_sign", part=quoted(text[found.start() : end]))
        is_alone = not (before or after) and piece.startswith("(")
        parts += [text[at : found.start()], piece[1:-1] if is_alone else piece]
        at = end
    arithmetic = "".join([*parts, text[at:]])
    if len(arithmetic) > LONGEST_WRITTEN_OUT:
        raise fault("long_working", most=LONGEST_WRITTEN_OUT)
    return arithmetic


def number_of(formula: str, values: Values) -> Number:
    if isinstance(named := values.get(formula.strip("` ")), Number):
        return named
    arithmetic = written_out(formula, values)
    value = parse_calculation(arithmetic).value
    if max(abs(value.numerator), value.denominator) >= 10**MOST_DIGITS:
        raise fault("huge", most=MOST_DIGITS)
    return Number(value, style_of(arithmetic, value))


def drawn_from(text: str, values: Values, dice: Random | None) -> Number:
    """A formula, `a or b or c`, or `a to b`, which may end in `by c`."""
    options = split_at("or", text.strip("` "))
    ranges = [_range(option, values) for option in options]
    if dice is None:
        if len(ranges) > 1 or ranges[0][2]:
            raise fault("fixed_only")
        return ranges[0][0]
    first, step, count = dice.choice(ranges) if len(ranges) > 1 else ranges[0]
    return first.with_value(first.value + step * dice.randrange(count)) if count else first


def holds(condition: str, values: Values) -> bool:
    left, sign, right = compared(condition)
    return bool(SIGNS[sign](number_of(left, values).value, number_of(right, values).value))


def compared(condition: str) -> tuple[str, str, str]:
    parts = re.split(f"({'|'.join(SIGNS)})", condition.strip("` ").replace("==", "="))
    if len(parts) != 3:
        raise fault("comparison", text=quoted(condition))
    return parts[0].strip(), parts[1], parts[2].strip()


def filled(template: str, values: Values) -> str:
    """`{red + 1}` becomes a number, and `{red:# ball|# balls}` a number with its noun."""
    if "{" not in template and "}" not in template:
        return template
    done = []
    for piece in pieces(template):
        fill = _in_latex if piece.kind == MATH else _in_text
        for place, line in enumerate([] if piece.kind == FENCE else piece.text.split("\n")):
            try:
                done.append(("\n" if place else "") + fill(line, values))
            except Fault as found:
                found.below = template.count("\n", 0, piece.start) + place
                raise
        if piece.kind == FENCE:
            done.append(piece.text)
    return "".join(done)


def sentence(template: str, values: Values) -> str:
    """Plain text. It is a `Written` if it has emphasis, mathematics or a picture."""
    return written(filled(template, values))


def names_in(template: str) -> set[str]:
    return {found[1].partition(":")[0].strip() for found in _BRACES.finditer(template) if found[1]}


def _in_text(text: str, values: Values) -> str:
    def filling(found: re.Match[str]) -> str:
        if found[0].startswith("\\"):
            return found[0]
        if found[1] is None and len(found[0]) == 1:
            raise fault("brace")
        if found[1] is None:
            return found[0][0]
        formula, _, form = found[1].partition(":")
        if not form and _is_a_set(formula, values):
            return found[0]
        return _in_words(formula.strip(), form.strip(), values)

    return _BRACES.sub(filling, text)


def _is_a_set(text: str, values: Values) -> bool:
    """Such as {2,4}, {H, T}, {6} and {}. A comma between digits may also be part of a number."""
    names = NAME.findall(text)
    if any(name in FUNCTIONS for name in names):
        return False
    if any(name in values for name in names):
        text = re.sub(r"(?<=\d),(?=\d)", "", text)
    return bool(re.fullmatch(r" *[-−]?[\d.]* *|.*[,;|…].*", text))


def _in_latex(latex: str, values: Values) -> str:
    """Braces around a command's argument are LaTeX's. Others are filled, if they name a number."""
    done, at = "", 0
    for start in free_braces(latex):
        found = _FILLING.match(latex, start)
        if found and any(name in values or len(name) > 2 for name in NAME.findall(found[1])):
            before, after = done + latex[at:start], latex[found.end() :]
            if re.search(r"(?<![\^_])\d *$", before) or re.match(r" *\d", after):
                raise fault("no_sign", part=quoted(found[0]))
            shown = _in_words(found[1].strip(), (found[2] or "").strip(), values)
            done = before + as_latex(shown.strip(LEFT_TO_RIGHT + END_ISOLATE), before, after)
            at = found.end()
    return done + latex[at:]


def _in_words(formula: str, form: str, values: Values) -> str:
    value = values.get(formula)
    if value is None or isinstance(value, Working | Fraction) or form in _FORMATS:
        value = number_of(formula, values)
    if "|" in form:
        return choose_form(form.split("|"), str(value), language()).replace("#", worded(value))
    if form and form not in _FORMATS:
        raise unknown("format", form, _FORMATS)
    if form and isinstance(value, Number):
        value = _FORMATS[form](value.value).replace("-", "−")
    return worded(value)


def _named(name: str, values: Values) -> str:
    if name not in values:
        raise unknown("name", name, values)
    value = values[name]
    if isinstance(value, Working):
        return f"({value})"
    if isinstance(value, int | Fraction):
        value = Number(Fraction(value))
    if not isinstance(value, Number):
        raise fault("only_words", name=name)
    return value.in_a_sum()


def _arguments(text: str, start: int) -> tuple[list[str], int]:
    """What stands between the commas of a call, and where the call ends."""
    arguments, depth = [""], 0
    for at, sign in enumerate(text[start:], start):
        depth += (sign == "(") - (sign == ")")
        if depth < 0:
            return arguments, at + 1
        if sign in ",;" and not depth:
            arguments.append("")
        else:
            arguments[-1] += sign
    raise fault("bracket")


def _called(name: str, arguments: list[Number]) -> str:
    count, function = FUNCTIONS[name]
    if len(arguments) != count:
        raise fault("arguments", name=name, count=count)
    text = function(*arguments)
    return text if re.fullmatch(r"[0-9.]+|[CP]\([0-9, ]*\)", text) else f"({text})"


def _range(text: str, values: Values) -> tuple[Number, Fraction, int]:
    """Its first number, its step, and how many numbers it has, which is 0 for a plain formula."""
    first, *rest = split_at("to", text)
    low = number_of(first, values)
    if not rest:
        return low, Fraction(0), 0
    last, *steps = split_at("by", rest[0])
    if len(rest) > 1 or len(steps) > 1:
        raise fault("range", text=quoted(text))
    high = number_of(last, values)
    if not steps and (low.value.denominator > 1 or high.value.denominator > 1):
        raise fault("needs_step")
    step = number_of(steps[0], values) if steps else Number(Fraction(1))
    if step.value <= 0 or high.value < low.value:
        raise fault("empty_range", low=low, high=high, step=step)
    count = (high.value - low.value) // step.value + 1
    if count > MOST_IN_A_RANGE:
        raise fault("wide_range", most=f"{MOST_IN_A_RANGE:,}")
    return Number(low.value, step.style if low.style == FRACTION else low.style), step.value, count
