"""A parser for the small arithmetic that students type. Nothing is ever run as code."""

import re
from dataclasses import replace
from fractions import Fraction

from cardmath.classroom.terms import Term, worked
from cardmath.errors import AnswerError
from cardmath.language import quoted, say

MOST_BRACKETS = 10
OF, FROM = "of", "מתוך"  # "3 of 51" divides, and "20% of 50%" multiplies

_TOKEN = re.compile(
    rf"""\s*(
      [cp]\s*\(\s*[0-9]+\s*[,;]\s*[0-9]+\s*\) | [0-9]+\s*[cp]\s*[0-9]+      # C(5, 2) and 5C2
    | [0-9]*[.,][0-9]*\([0-9]+\)(?![\^!]) | [0-9]*[.,][0-9]*\{{[0-9]+\}}      # 0.(3) and 0.1{{6}}
    | (?:[0-9]*(?:[.,][0-9]+)+|[0-9]+)(?:\.\.\.|e[-+]?[0-9]+)?
    | [-+×÷/^()%!√] | {OF} | {FROM})""",
    re.VERBOSE,
)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")
_COUNTING = re.compile("[cp]")


def parse(text: str) -> Term:
    """`text` is in lower case, and uses only the signs of `_TOKEN`."""
    return _Parser(text).whole()


def two_readings(typed: str, first: str, second: str) -> AnswerError:
    return AnswerError(say("answer.two_readings", typed=typed, first=first, second=second))


class _Parser:
    """One method for each level of the order of operations, loosest first."""

    def __init__(self, text: str) -> None:
        self._tokens, self._at, self._depth = _tokens(text.strip()), 0, 0
        # Where the last factor divided by a share: 6%/30% of 40% is unclear, and 1/2 of 4 is not.
        self._share_bar: int | None = None

    def whole(self) -> Term:
        term = self._sum()
        if self._next:
            raise _not_understood(self._next)
        return term

    def _sum(self) -> Term:
        term = self._product()
        while sign := self._take("+", "-"):
            term = worked(sign, term, self._product())
        return term

    def _product(self) -> Term:
        start = self._at
        term = last = self._signed()
        divided_at = None  # a ÷ before the last factor
        while sign := self._take("×", "÷", OF, FROM):
            middle, bar_at = self._at - 1, self._share_bar
            factor = self._signed(divided=(start, middle) if sign == "÷" else None)
            if sign == FROM and (factor.value.denominator > 1 or not last.sign):
                left, right = f"({self._text(start, middle)})", f"({self._text(middle + 1)})"
                raise two_readings(self._text(start), f"{left} × {right}", f"{left}/{right}")
            if sign in (OF, FROM) and (first := bar_at or divided_at):
                raise self._two_groupings(start, first, middle)
            divided_at = middle if sign == "÷" else None
            term, last = worked("÷" if sign == "÷" else "×", term, factor), factor
        return term

    def _signed(self, divided: tuple[int, int] | None = None) -> Term:
        """After a ÷, `divided` is where the dividend starts and where that sign is."""
        is_negative = self._take("-", "+") == "-"
        term = self._fraction(divided)
        return worked("negative", term) if is_negative else term

    def _fraction(self, divided: tuple[int, int] | None) -> Term:
        start = self._at
        term = self._side_by_side(divided)
        self._share_bar = None
        is_count = term.sign != "%" and (term.value >= 1 or not term.value)
        if not (sign := self._take("/", *(OF, FROM) * is_count)):
            return term
        bar = self._at - 1
        bottom = worked("negative", self._power()) if self._take("-") else self._power()
        if self._next == "/" or self._starts_a_factor():
            middle = self._at
            self._take("/")
            self._side_by_side()
            raise self._two_groupings(start, bar, middle)
        if sign == OF and bottom.value < 1 and bottom.value:
            left, right = self._text(start, bar), self._text(bar + 1)
            raise two_readings(self._text(start), f"{left} × {right}", f"{left}/{right}")
        self._share_bar = bar if bottom.value.denominator > 1 else None
        return worked("/", term, bottom)

    def _side_by_side(self, divided: tuple[int, int] | None = None) -> Term:
        """A product with no sign, such as 2(1/8) or 2!3!."""
        term = self._power()
        while self._starts_a_factor():
            middle = self._at
            term = worked("×", term, self._power())
            if divided:
                raise self._two_groupings(*divided, middle)
        return term

    def _starts_a_factor(self) -> bool:
        is_number = self._next[:1].isdigit() or self._next.startswith(".")
        follows_a_bracket = self._tokens[self._at - 1][-1] in ")!"
        is_counting = bool(_COUNTING.search(self._next))
        return self._next in ("(", "√") or is_counting or (is_number and follows_a_bracket)

    def _power(self) -> Term:
        if self._take("√"):
            return worked("^", self._raised(), Term(Fraction(1, 2)))
        return self._raised()

    def _raised(self) -> Term:
        start = self._at
        term = self._marked()
        if not self._take("^"):
            return term
        first = self._at - 1
        exponent = worked("negative", self._atom()) if self._take("+", "-") == "-" else self._atom()
        if self._take("^"):
            middle = self._at - 1
            self._atom()
            raise self._two_groupings(start, first, middle)
        return worked("^", term, exponent)

    def _marked(self) -> Term:
        # In Hebrew the percent sign is often typed first.
        before = self._take("%")
        term = self._atom()
        sign = before or self._take("%", "!")
        return worked(sign, term) if sign else term

    def _atom(self) -> Term:
        if self._take("("):
            self._depth += 1
            if self._depth > MOST_BRACKETS:
                raise AnswerError(say("answer.too_large"))
            term = self._sum()
            if not self._take(")"):
                raise (
                    _not_understood(self._next)
                    if self._next
                    else AnswerError(say("answer.bracket"))
                )
            self._depth -= 1
            return term
        if not (token := self._next):
            raise AnswerError(say("answer.unfinished"))
        beside = set(self._tokens[max(0, self._at - 1) : self._at + 2])
        self._at += 1
        if _COUNTING.search(token):
            numbers = (Term(Fraction(digits)) for digits in re.findall("[0-9]+", token))
            return worked("choose" if "c" in token else "arrange", *numbers)
        if not re.search("[0-9]", token):
            raise _not_understood(token)
        return _repeating(token) if token[-1] in ")}" else _number(token, beside)

    @property
    def _next(self) -> str:
        return self._tokens[self._at] if self._at < len(self._tokens) else ""

    def _take(self, *signs: str) -> str:
        sign = self._next if self._next in signs else ""
        self._at += bool(sign)
        return sign

    def _text(self, start: int, end: int | None = None) -> str:
        tokens = self._tokens[start : self._at if end is None else end]
        return "".join(f" {token} " if token in (OF, FROM) else token for token in tokens)

    def _two_groupings(self, start: int, first: int, second: int) -> AnswerError:
        """Either of the operations at these two tokens could be meant to come first."""
        left = f"({self._text(start, second)}){self._text(second)}"
        right = f"{self._text(start, first + 1)}({self._text(first + 1)})"
        return two_readings(self._text(start), left, right)


def _tokens(text: str) -> list[str]:
    tokens, at = [], 0
    while at < len(text):
        found = _TOKEN.match(text, at)
        if not found:
            raise _not_understood(text[at:].split()[0])
        tokens.append(found[1])
        at = found.end()
    return tokens


def _number(text: str, beside: set[str]) -> Term:
    """A comma is a decimal point, unless it plainly parts thousands, as in 31/1,326."""
    if "e" in text:
        digits, exponent = text.split("e")
        scale = worked("^", Term(Fraction(10)), Term(Fraction(exponent)))
        return worked("×", _number(digits, beside), scale)
    if _THOUSANDS.fullmatch(text):
        if beside & {"/", OF, FROM} or "." in text or text.count(",") > 1:
            text = text.replace(",", "")
        elif "%" not in beside:
            raise two_readings(text, text.replace(",", ""), text.replace(",", "."))
    whole, _, decimals = text.removesuffix("...").replace(",", ".").partition(".")
    if "." in decimals or (text.endswith("...") and not decimals):
        raise _not_understood(text)
    term = Term(Fraction(int(whole + decimals), 10 ** len(decimals)), places=len(decimals))
    if not text.endswith("..."):
        return term
    # The longest ending that shows a block twice or more is what goes on for ever.
    ending = re.search(r"([0-9]+?)\1+$", decimals)
    value = _repeating(f"{whole}.{decimals}{{{ending[1]}}}").value if ending else term.value
    return replace(term, value=value, cut_at=term.value)


def _repeating(text: str) -> Term:
    """0.(3), or 0.1{6}, where the braces stand for a bar over the digits."""
    whole, decimals, block, _ = re.split("[.,(){}]", text)
    start = Fraction(f"0{whole}.{decimals}0")
    value = start + Fraction(int(block), (10 ** len(block) - 1) * 10 ** len(decimals))
    if decimals and text.endswith(")"):
        raise two_readings(text, str(value), f"{whole}.{decimals} × {block}")
    return Term(value, "/", (Term(Fraction(value.numerator)), Term(Fraction(value.denominator))))


def _not_understood(part: str) -> AnswerError:
    return AnswerError(say("answer.not_understood", part=quoted(part)))
