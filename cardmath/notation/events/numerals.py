"""What a number in a question is doing. "A six" is a face, and "six dice" is a count."""

from dataclasses import dataclass
from fractions import Fraction

from cardmath.notation.events.scope import Scope
from cardmath.notation.events.tagging import IDLE
from cardmath.notation.text.parsing import Ways
from cardmath.notation.text.spelling import is_hebrew
from cardmath.notation.text.terms import Line, Term, any_is, up_to
from cardmath.notation.text.vocabulary import is_in
from cardmath.notation.text.words import refusal


@dataclass(frozen=True)
class Numeral:
    """One number, or several as in "7 or 11". The rest is as in a `Check`."""

    values: tuple[Fraction, ...]
    role: str = ""
    is_vague: bool = False
    is_spelt: bool = False
    is_definite: bool = False  # "the two"

    def is_just(self, number: int) -> bool:
        return self.values == (Fraction(number),)


def noun_after(terms: Line, at: int) -> Term:
    """Hebrew puts "the" between a number and its noun."""
    return terms.at(at + 2 if terms.at(at + 1).has("THE") else at + 1)


def number_ways(terms: Line, at: int, scope: Scope) -> Ways:
    term = terms[at]
    if _is_a_pronoun(terms, at):
        return [[]]
    if term.has("FACES"):
        return [term.taken_as("NUMBER", Numeral((term["FACES"],), "face"))]
    if not term.has("NUMBER", "TALLY", "LIST"):
        return []
    numeral = _numeral(terms, at)
    as_a_number = term.taken_as("NUMBER", numeral)
    before = terms.at(at - 1)
    lead = terms.at(at - 2) if before.has("THE", "RELATION") else before
    is_a_count, [value, *others] = numeral.role == "count", numeral.values
    if is_a_count and not numeral.is_definite and _may_count_stages(terms, at, lead, scope):
        raise refusal("in_how_many", [*lead.words, *term.words])
    is_a_length = terms.beside(at, 1, IDLE).has("ROW", "EXTREME")
    if is_a_length and lead.key == "in":  # a six in 3 consecutive rolls: in each, or in any?
        raise refusal("run_of_what", [*lead.words, *term.words], name=scope.example)
    if others or value not in scope.sizes or term.has("TALLY") or is_a_length:
        return [as_a_number]
    # It may only repeat how many draws there are: "all three", "2 out of 5", "on the two dice".
    if before.has("ALL", "BOTH"):
        return [[], as_a_number] if scope.numbers and not is_a_count else [[]]
    is_a_whole = is_a_count or numeral.is_definite or terms.at(at - 2).has("NUMBER")
    if lead.has("IN") and not before.has("RELATION") and is_a_whole:
        return [[]]
    if numeral.is_definite and (is_a_count or numeral.is_spelt):
        is_placed = any_is([terms.beside(at, 1, IDLE)], "PLACE")  # שתי ההטלות הראשונות
        return [term.taken_as("ALL", value), [], *([as_a_number] if is_placed else [])]
    if is_a_count and before.has("ON") and scope.numbers:
        return [[]]  # "6 on two dice" is more likely their total than a 6 on each
    may_be_idle = before.has("ON") or terms.beside(at, -1, IDLE).has("MEASURE")
    return [as_a_number, []] if is_a_count and may_be_idle else [as_a_number]


def _may_count_stages(terms: Line, at: int, lead: Term, scope: Scope) -> bool:
    """Where play may stop, "wins in two games" is not "wins two games"."""
    clause = up_to(reversed(terms[:at]), "AND", "OR", "BUT", "COMMA", "GIVEN")
    if not any_is(clause, "NAME"):
        return scope.may_stop and any_is(clause, "WINS")
    if scope.may_stop:
        return lead.has("IN", "BY", "ON")
    return lead.has("IN", "BY") and is_in("again", noun_after(terms, at).key)


def _numeral(terms: Line, at: int) -> Numeral:
    term, before, after = terms[at], terms.at(at - 1), terms.at(at + 1)
    noun = noun_after(terms, at + 1 if after.has("ROW") else at)
    values = term["LIST"] or (term["TALLY"] or term["NUMBER"],)
    is_one, is_spelt = values == (1,), term.text[0].isalpha()
    is_counted = noun.has("NOUN") and not noun.has("NAME") and noun.is_plural != is_one
    follows_its_noun = is_one and is_hebrew(term.text) and before.has("NOUN")  # כדור אחד
    if term.has("TALLY") or is_counted or (follows_its_noun and not before.has("NUMBER_OF")):
        role = "count"
    else:
        role = "face" if before.has("A") else ""
    is_bounded = terms.beside(at, -1, IDLE).has("RELATION", "ONLY")
    is_bounded = is_bounded or terms.beside(at, 1, IDLE).has("LIMIT") or term.has("TALLY")
    is_vague = is_one and is_spelt and after.is_only(IDLE) and not is_bounded
    is_definite = before.has("THE", "ALL", "BOTH") or (after.has("THE") and is_hebrew(term.text))
    return Numeral(values, role, is_vague, is_spelt, is_definite)


def _is_a_pronoun(terms: Line, at: int) -> bool:
    """In "the first one" and "red ones", the word is no number."""
    before = terms.at(at - 1)
    is_described = before.has("NAME", "QUALITY") and not terms.at(at + 1).has("NAME", "NOUN")
    is_picked = before.has("PLACE", "STAGE", "OTHER", "SAME", "NEITHER", "ALL", "NO")
    return terms[at].has("ONE") and (is_described or is_picked)
