"""The events that `Venn` is given in code. There a name is as typed, and "not" takes one name."""

from collections.abc import Sequence

from cardmath.chance.problems.phrases import Asked
from cardmath.notation.facts.events import EventText
from cardmath.notation.facts.names import EventNames
from cardmath.notation.facts.phrases import meaning_of
from cardmath.notation.facts.runs import plain_runs
from cardmath.notation.text.terms import Term, any_is, terms_in
from cardmath.notation.text.words import Word, without_wrapping, words_of


def read_keys(texts: Sequence[object]) -> list[Asked]:
    """A key such as "both" or "neither" is about the names that the other keys give."""
    names, keys = EventNames(), [_words(text) for text in texts]
    counting = [_quantifier(words) for words in keys]
    lines = [
        [quantifier] if quantifier and counting.count(None) > 1 else _named(words, names)
        for words, quantifier in zip(keys, counting, strict=True)
    ]
    return [meaning_of(*each, list(names.keys)) for each in zip(lines, keys, strict=True)]


def read_event(text: object, known: Sequence[str], is_a_table: bool) -> Asked:
    """If it holds more than the names and the plainest logic, it is read as a typed question."""
    names, words = EventNames(known), _words(text)
    terms = _named(words, names)
    if len(names.keys) == len(known) and any_is(terms, "NAME"):
        return meaning_of(terms, words, known)
    return EventText(words, EventNames(known), is_a_question=True).meaning(is_a_table)


def _words(text: object) -> Sequence[Word]:
    is_empty = isinstance(text, str) and not words_of(text)
    return without_wrapping(words_of(None if is_empty else text))  # None is refused


def _quantifier(words: Sequence[Word]) -> Term | None:
    first, *others = terms_in(words, unwanted=())
    is_one = first.has("QUANTIFIER") and not others
    return Term(words, {"QUANTIFIER": first["QUANTIFIER"]}) if is_one else None


def _named(words: Sequence[Word], names: EventNames) -> list[Term]:
    runs = plain_runs(words)
    return [x if x.kinds else Term(x.words, {"NAME": names.as_typed(x.words)}) for x in runs]
