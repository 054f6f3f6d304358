"""What a variable's fields share: the words that add nothing to them, and their one unit."""

from collections.abc import Sequence
from dataclasses import replace

from cardmath.notation.text.spelling import is_same
from cardmath.notation.text.terms import Line, Term, terms_of_a_variable
from cardmath.notation.text.vocabulary import is_in, unprefixed
from cardmath.notation.text.words import Word, check_length, refusal


class Wording:
    """Metres in one place and centimetres in another would be misread, so they are refused."""

    def __init__(self) -> None:
        self._unit, self._is_a_count = "", False

    def terms(self, words: Sequence[Word]) -> Line:
        """A count's only unit is that of a rate, as in "3 an hour"."""
        check_length(words)
        parts = [part for word in words for part in _with_square_apart(word)]
        terms, found = terms_of_a_variable(unprefixed(parts, _is_listed)), Line()
        laws = (term["LAW"] for term in terms if term.text[1:] or term is terms[0])
        self._is_a_count |= not {"binomial", "poisson"}.isdisjoint(laws)
        for at, term in enumerate(terms):
            before = terms.at(at - 1)
            is_a_unit = is_in("units", term.key) or (term.key == "in" and term is terms[-1])
            if is_a_unit and before.has("PER"):
                self._check_unit(term)
                del found[-1:]
            elif term.has("UNIT") or (is_a_unit and before.has("NUMBER") and not self._is_a_count):
                self._check_unit(term)
            elif is_a_unit and (self._is_a_count or term.has("NOUN")):
                raise refusal("two_units", term.words)
            elif _is_a_measure(term, before):
                if self._is_a_count:  # the mean time, or the proportion, is not the count
                    found.append(Term(term.words))
            elif not is_in("of_variables", term.key):
                found.append(term)
        return found

    def _check_unit(self, term: Term) -> None:
        if self._unit and not is_same([self._unit], [term.key]):
            raise refusal("two_units", term.words)
        self._unit = term.key


def _is_a_measure(term: Term, before: Term) -> bool:
    """In "90%" and in "3 times", the word belongs to its number."""
    is_named = is_in("measured", term.key) or term.has("PERCENT")
    return is_named and not (term.has("PERCENT", "TIMES_OVER") and before.has("NUMBER"))


def _is_listed(key: str) -> bool:
    return any(is_in(name, key) for name in ("measured", "units", "of_variables"))


def _with_square_apart(word: Word) -> list[Word]:
    if word.text == "²" or not word.text.endswith("²"):
        return [word]
    end = len(word.text) - 1
    return [replace(word, text=word.text[:end]), replace(word, text="²", start=word.start + end)]
