"""Cut a list such as "10 balls: 5 red, 3 blue and 2 orange" at its commas and its "and"s."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardmath.notation.text.amounts import arithmetic_ways
from cardmath.notation.text.terms import Term, any_is, term_at, terms_in, up_to
from cardmath.notation.text.vocabulary import unprefixed, with_and_apart
from cardmath.notation.text.words import Word


class Part(NamedTuple):
    terms: list[Term]
    is_heading: bool  # over the parts that follow, as "10 balls:" is


def is_light(word: Word) -> bool:
    """Whether it names no outcome, as with each word of "in a bag"."""
    return term_at(unprefixed([word])[-1:], 0).has("NOUN", "A", "THE", "IN", "ON", "VERB", "PLAIN")


def parts_of(line: Sequence[Word]) -> Iterator[Part]:
    if len(line) == 3 and line[0].text.isalpha() and line[1].text == "/":  # H/T
        yield from (Part(terms_in([word]), False) for word in line[::2])
        return
    terms = terms_in(with_and_apart(line))
    part: list[Term] = []
    for at, term in enumerate(terms):
        ahead = up_to(terms[at + 1 : at + 40], "COMMA", "STOP")
        if term.has("OF_WHICH") and len(part) == 1 and part[0].has("NUMBER"):
            continue  # 10 balls, 3 of which are red
        if term.has("COMMA", "STOP"):
            is_of_them = any_is(ahead, "OF_WHICH", "THEM")
            is_heading = is_of_them and not any_is(terms[:at], "OF_WHICH", "THEM")
        elif term.has("AND", "OR") and not _is_inside_a_name(part, ahead):
            is_heading = False
        elif term.has("OF_WHICH") or (term.has("SIGN") and _opens_a_list(part, ahead)):
            is_heading = True
        else:
            part.append(term)
            continue
        if part:
            yield Part(part, is_heading)
        part = []
    if part:
        yield Part(part, False)


def _is_inside_a_name(before: Sequence[Term], ahead: Sequence[Term]) -> bool:
    """As the "and" is in "salt and vinegar: 3"."""
    has_its_number = any_is(before, "SIGN") or (len(before) > 1 and any_is(before, "NUMBER"))
    return bool(before) and not has_its_number and any_is(ahead, "SIGN")


def _opens_a_list(before: Sequence[Term], ahead: Sequence[Term]) -> bool:
    """As "18 fruits:" and "Bag:" do, where a name follows and not just a number."""
    is_counted = len(before) > 1 and bool(arithmetic_ways(before[-2])) and before[-1].is_plural
    is_a_title = all(x.has("NUMBER", "GLUE") or all(map(is_light, x.words)) for x in before)
    after = up_to(ahead, "AND", "OR")
    is_an_amount = all(arithmetic_ways(x) or x.has("REST", "UNIT") for x in after)
    return (is_counted or is_a_title) and not (after and is_an_amount)
