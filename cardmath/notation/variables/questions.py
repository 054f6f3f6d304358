"""Questions about a variable: "over 182", "2 ≤ X < 5", "Var(3 - 2X)", "the 90th percentile"."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from cardmath.chance.problems.amounts import Amount
from cardmath.notation.events.checks import CheckReader
from cardmath.notation.events.claims import Check
from cardmath.notation.events.numerals import Numeral
from cardmath.notation.events.pieces import pieces_of
from cardmath.notation.events.scope import Scope
from cardmath.notation.events.tagging import IDLE
from cardmath.notation.text.amounts import AmountReader, arithmetic_ways
from cardmath.notation.text.parsing import Nonsense, Ways, readings
from cardmath.notation.text.terms import Line, Term, any_is, words_in
from cardmath.notation.text.vocabulary import is_in, with_lists_apart
from cardmath.notation.text.words import Word, refusal, without_wrapping
from cardmath.notation.variables.wording import Wording

_SUMMARISING = ("STATISTIC", "SYMBOL", "PERCENTILE", "QUANTILE", "PERCENT", "SIDE")
_IN_AN_EVENT = {"NUMBER", "MINUS", "RELATION", "LIMIT", "BETWEEN", "TO", "INCLUSIVE", "QUALITY"}
_IN_AN_EVENT |= {"DIVISION", "AND", "OR", "BUT", "COMMA", "NOT", "NO", "NEITHER", "NOR"}


class Summary(NamedTuple):
    """A statistic `of` a sum of multiples of X and X², or else the quantile of a `share`."""

    statistic: str = ""
    of: Amount | None = None
    share: Fraction | None = None


@dataclass
class VariableReader(CheckReader, AmountReader):
    """Its rules are those of the grammar, from `values` on."""

    name: str
    law: str  # or empty, for a table
    wording: Wording

    def read(self, words: Sequence[Word]) -> tuple[Check | Summary, Check | None]:
        """What is asked, and its condition."""
        terms = self._terms(words)
        cut = next((at for at, term in enumerate(terms) if term.has("GIVEN") and at), len(terms))
        given = self.read_event(words_in(terms[cut + 1 :]) or words) if terms[cut:] else None
        asked = Line(terms[:cut])
        if given and asked[-1].text != ")" and terms[-1].text == ")":  # E(X | X > 2)
            asked.append(terms[-1])
        if any_is(asked, *_SUMMARISING) or (asked.at(0).key == "p" and asked.at(1).has("OPEN")):
            return self._summary(asked, words), given
        if all(self._is_its_name(term) or term.has("THE", "IN", "WHAT") for term in asked):
            return Summary(), given  # the distribution of X
        return self._event(asked, words), given

    def read_event(self, words: Sequence[Word]) -> Check:
        texts = [word.text for word in words]
        is_inside = texts[-1] == ")" and "(" not in texts and len(texts) > 1
        return self._event(self._terms(words[:-1] if is_inside else words), words)

    def _terms(self, words: Sequence[Word]) -> Line:
        lead = next((at for at, word in enumerate(words) if word.key in ("p", "pr")), 0)
        if not all(term.has(*IDLE) for term in self.wording.terms(words[:lead])):
            lead = 0  # only "Find" and the like may stand before P(...)
        return self.wording.terms(without_wrapping(words[lead:]))

    def _is_its_name(self, term: Term) -> bool:
        return term.key == self.name.casefold()

    def _event(self, terms: Line, words: Sequence[Word]) -> Check:
        """Its name adds nothing, except after a sign as in "2 ≤ X"."""
        kept = [
            term
            for at, term in enumerate(terms)
            if not self._is_its_name(term)
            or terms.at(at - 1).has("RELATION", "NUMBER", "MINUS")
            or terms.at(at + 1).has("MINUS")
        ]
        plain = words_in(kept)
        for term in (x for x in kept if not (x.has(*IDLE, *_IN_AN_EVENT) or self._is_its_name(x))):
            raise refusal("stuck.values", term.words, name=self.name)
        if not plain:
            raise refusal("unfinished.values", words, name=self.name)
        plain = plain if self.law == "normal" else with_lists_apart(plain)
        text = pieces_of(plain, Scope([[1, self.name]], lambda _: None))
        text = [[*ways, *_as_zero(ways)] for ways in text]
        check, *others = readings("values", text, self, words, name=self.name)
        if other := next((x for x in others if str(x.words) != str(check.words)), None):
            raise refusal("two_readings", words, first=check.words, second=other.words)
        is_miscounted = self.law == "normal" and check.role == "count"  # at least 2 students
        if is_miscounted or (not check.only_compares and self.law in ("normal", "poisson")):
            raise refusal("stuck.values", words, name=self.name)
        return check  # type: ignore[no-any-return]

    def _summary(self, terms: Line, words: Sequence[Word]) -> Summary:
        text = [ways for at in range(len(terms)) if (ways := self._ways(terms, at))]
        found: list[Summary] = readings("values", text, self, words, name=self.name)
        if found[0].share is not None and not 0 < found[0].share < 1:
            raise refusal("bad_share", words)
        return found[0]

    def _ways(self, terms: Line, at: int) -> Ways:
        term, after = terms[at], terms.at(at + 1)
        name = term["STATISTIC"] or term["SYMBOL"]
        if name and after.has("OPEN"):  # so that E(X) + 1 is not taken for E(X + 1)
            return [term.taken_as("APPLIED") + term.taken_as("STATISTIC", name)]
        if name and (term.has("STATISTIC") or not term.text.isascii()):
            return [term.taken_as("STATISTIC", name)]
        if self._is_its_name(term):
            return [term.taken_as("LETTER", self.name + ("²" if after.has("SQUARED") else ""))]
        if term.has("SQUARED") and self._is_its_name(terms.at(at - 1)):
            return []
        kinds = ("PERCENTILE", "QUANTILE", "SIDE", "RELATION", "PLACE", "SIGN", "EXTREME")
        if ways := [term.taken_as(kind) for kind in kinds if term.has(kind)]:
            return ways + arithmetic_ways(term)
        # A word such as "sample" or "chance" would make it another question.
        is_idle = term.has(*(IDLE - {"NOUN", "CHANCE"}), "NUMBER_OF") and not term.has(
            "NOT", "MEASURE"
        )
        is_idle = is_idle or is_in("people", term.key)
        is_inside = terms.at(at - 1).has("NUMBER") and self._is_its_name(after)  # 3 out of X
        is_a_letter = term.key == "a" and terms.at(at - 1).has("RELATION")
        if (is_idle or term.words[0].is_prefix) and not (is_a_letter or is_inside):
            return []
        return arithmetic_ways(term) or [term.taken_as("WORD", term.words)]

    def ranged(
        self, lead: str | None, low: Numeral, joint: str, high: Numeral, inclusive: str | None
    ) -> Check:
        """Under a curve, the ends make no difference."""
        return super().ranged(lead, low, joint, high, "yes" if self.law == "normal" else inclusive)

    def enclosing(self, low: Numeral, sign: str, _name: object, high: Check | None) -> Check:
        if high and not high.is_signed:
            raise Nonsense("stuck.range")
        return self.checks(self.turned(sign, low), "and", high)

    def summary(self, statistic: str, amount: Amount | None) -> Summary:
        if amount and not (amount.factors and {*amount.factors} <= {self.name, f"{self.name}²"}):
            raise Nonsense("unfinished.values", name=self.name)
        return Summary(statistic, amount)

    def percentile(self, number: Fraction) -> Summary:
        return Summary(share=number / 100)

    def quantile(self, share: Fraction) -> Summary:
        return Summary(share=share)

    def cut(self, share: Amount, side: str) -> Summary:
        if self.law != "normal":
            raise Nonsense("needs_a_curve")
        if share.factors or "equal" in side:
            raise Nonsense("unfinished.values", name=self.name)
        is_below = side.removesuffix("_sign") in ("fewer", "at_most", "lowest")
        return Summary(share=share.constant if is_below else 1 - share.constant)

    def cut_before(self, side: str, share: Amount) -> Summary:
        return self.cut(share, side)

    def cut_by_letter(
        self, p: Amount, name: Amount, side: str, cut: Amount, share: Amount
    ) -> Summary:
        if (p.text, name.text) != ("p", self.name) or self.name in cut.text:
            raise Nonsense("unfinished.values", name=self.name)
        return self.cut(share, side)


def _as_zero(ways: Ways) -> Ways:
    """The word "none" is the value 0."""
    nones = (way[0] for way in ways if way and way[0].kind == "NO")
    return [Term(none.words).taken_as("NUMBER", Numeral((Fraction(),))) for none in nones]
