"""The fields of a problem, and the small ones that every kind of problem reads in one way."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from cardmath.chance.problems.amounts import Amount
from cardmath.errors import WordingError
from cardmath.language import say
from cardmath.notation.events.checks import RELATIONS
from cardmath.notation.text.amounts import amount_in
from cardmath.notation.text.terms import any_is, terms_in, words_in
from cardmath.notation.text.vocabulary import unprefixed
from cardmath.notation.text.words import Word, in_field, lines_of, placed, refusal

Read = TypeVar("Read")
Words = Sequence[Word]
_LEADS = ("GIVEN", "KNOWN", "IF", "AMONG")  # of a condition


class Fields:
    """The text of each field that is filled in."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.texts = texts

    def __contains__(self, name: str) -> bool:
        return name in self.texts

    def read(self, name: str, reader: Callable[[Words], Read]) -> Read:
        return self.read_lines(name, lambda lines: reader([w for line in lines for w in line]))

    def read_lines(self, name: str, reader: Callable[[Sequence[Words]], Read]) -> Read:
        with in_field(name, self.texts[name]):
            return reader(lines_of(self.texts[name]))

    def refuse(self, name: str, key: str, **values: object) -> WordingError:
        return placed(WordingError(say(f"notation.{key}", **values)), name)

    def allow_only(self, *names: str) -> None:
        """A field that is filled in and then ignored would make a different question."""
        for name in (name for name in self.texts if name not in names):
            raise self.refuse(name, "not_used", other=say(f"notation.fields.{names[0]}"))

    @property
    def put_back(self) -> bool | None:
        return self.read("put_back", _is_yes) if "put_back" in self else None

    @property
    def draws(self) -> Amount | None:
        return self.read("draws", _number_of_draws) if "draws" in self else None

    @property
    def answer(self) -> tuple[str, Amount]:
        """Its sign and its number, from "2/15" or "at least 90%"."""
        return self.read("answer", _bound_in)

    @property
    def asked(self) -> Words:
        return self.read("ask", _known_and_asked)[1] if "ask" in self else []

    def read_condition(self, reader: Callable[[Words], Read]) -> Read | None:
        """It has a field of its own, or leads the question: "Given that ..., what is ...?"."""
        leads = "ask" in self and self.read("ask", _known_and_asked)[0]
        if leads and "given" in self:
            raise self.refuse("given", "two_conditions")
        if leads:
            return self.read("ask", lambda words: reader(_known_and_asked(words)[0]))
        return self.read("given", lambda x: reader(_without_lead(x))) if "given" in self else None


def _without_lead(words: Words) -> Words:
    terms = terms_in(unprefixed(words[:6]))
    lead = terms[0].words if terms[0].has(*_LEADS) else []
    return [word for word in words if not lead or word.start > lead[-1].start] or words


def _known_and_asked(words: Words) -> tuple[Words, Words]:
    terms = terms_in(unprefixed(words))
    cuts = [term for term in terms[1:] if term.has("WHAT")]
    if not cuts and terms[0].has(*_LEADS):
        cuts = [term for term in terms[1:-1] if term.has("COMMA", "STOP")]
    if len(cuts) != 1:
        return [], words
    cut = cuts[0].words[0]
    known = [word for word in words if (word.line, word.start) < (cut.line, cut.start)]
    asked = [word for word in words[len(known) :] if word != cut or word.text not in ",."]
    return _without_lead(known[:-1] if known[-1].text in ",." else known), asked


def _is_yes(words: Words) -> bool:
    terms = [term for term in terms_in(words) if not term.has("STOP", "COMMA")]
    is_yes, is_no = any_is(terms, "YES", "PUT_BACK"), any_is(terms, "NAY", "KEPT_OUT")
    if is_yes == is_no or not all(x.has("YES", "PUT_BACK", "NAY", "KEPT_OUT") for x in terms):
        raise refusal("yes_or_no", words)
    return is_yes


def _number_of_draws(words: Words) -> Amount:
    terms = terms_in(words)
    if len(terms) == 1 and terms[0].has("TALLY"):
        return Amount(terms[0]["TALLY"], text=str(terms[0]["TALLY"]))
    amount = amount_in(words_in(term for term in terms if not term.has("NOUN")) or words)
    if not amount.factors and (amount.constant.denominator > 1 or amount.constant < 1):
        raise refusal("bad_draws", words)
    return amount


def _bound_in(words: Words) -> tuple[str, Amount]:
    terms, relation = terms_in(words), "equal"
    for end, kind in ((0, "RELATION"), (-1, "LIMIT")):
        if terms[1:] and terms[end].has(kind) and relation == "equal":
            relation = terms.pop(end)[kind].removesuffix("_sign")
    amount = amount_in(words_in(terms))
    if amount.factors or relation == "unequal":
        raise refusal("not_a_number", words)
    return RELATIONS[relation][0], amount
