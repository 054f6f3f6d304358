"""Cut a line into facts, and each fact into its number and the words that it is about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cardmath.chance.problems.amounts import Amount
from cardmath.notation.facts.names import telling
from cardmath.notation.text.amounts import amount_in
from cardmath.notation.text.terms import Line, Term, any_is, terms_in, up_to, words_in
from cardmath.notation.text.vocabulary import is_in, opposites_of, unprefixed, with_and_apart
from cardmath.notation.text.words import Word, check_length, refusal

RELATIONS = ("INDEPENDENT", "EXCLUSIVE")


@dataclass(eq=False)
class Fact:
    """`event` is what the number is about, and `among` those that it is a share of."""

    words: Sequence[Word]
    event: Sequence[Word]
    amount: Amount | None = None
    relation: str = ""
    among: Sequence[Word] = ()
    is_a_sentence: bool = False  # "18 play football", and not "football = 18"
    is_of_them: bool = False  # "6 of them play tennis"
    is_of_which: bool = False  # "of whom 6 play tennis", which is surely about the last fact
    follows: bool = False  # another fact, in the same sentence
    is_a_share: bool = False  # "30% of the boys wear glasses", whose words are still to be cut

    @property
    def is_a_count(self) -> bool:
        is_whole = self.amount is not None and self.amount.text.isdigit()
        return is_whole and (self.is_a_sentence or self.amount != Amount(text="1"))


def relation_in(words: Sequence[Word]) -> tuple[str, list[Word]]:
    """Such as "INDEPENDENT", if the words say so, and the other words."""
    terms = terms_in(unprefixed(words))
    for at, term in enumerate(terms):
        for relation in (relation for relation in RELATIONS if term.has(relation)):
            if terms.at(at - 1).has("NOT"):
                raise refusal("denied_relation", words)
            return relation, words_in(terms[:at] + terms[at + 1 :])
    return "", list(words)


def is_everyone(words: Sequence[Word]) -> bool:
    """Such as "in a class of" or "the students", but not "the adults"."""
    terms = [term for term in telling(unprefixed(words)) if not term.has("COMMA", "GLUE")]
    return all(
        x.has("NOUN", "TOTAL", "ALL", "NUMBER_OF") and not opposites_of(x.key) for x in terms
    )


def facts_in(line: Sequence[Word]) -> Iterator[Fact]:
    """A comma or an "and" ends a fact once it has its number, if another number follows."""
    terms, fact, depth, follows = terms_in(with_and_apart(line)), Line(), 0, False
    for at, term in enumerate([*terms, Term(line[:0], {"STOP": "."})]):
        rest = Line(terms[at + 1 :])
        depth += term.has("OPEN") - term.has("CLOSE")
        is_a_joint = term.has("COMMA", "AND", "BUT") and not depth
        is_a_stop = term.has("STOP") or term.text == ";"
        if is_a_stop or (is_a_joint and _is_whole(fact) and _starts_a_fact(fact, term, rest)):
            yield from [replace(_fact_of(fact), follows=follows)] if fact else []
            fact, follows = Line(), not is_a_stop
        elif fact or not (is_a_joint or term.text in "•*-"):
            fact.append(term)


def _starts_a_fact(before: Line, joint: Term, rest: Line) -> bool:
    is_told = rest.at(0).has("NUMBER") and rest.at(1).has("IS", "VERB")  # two play both
    if is_told or rest.at(0).has("REST"):
        return True
    is_a_number = _is_a_number(rest.at(0)) and not any_is(up_to(rest, "COMMA"), "SIGN")
    return (joint.has("COMMA") or any_is(before, "SIGN") or is_a_number) and _is_whole(rest)


def _is_a_number(term: Term) -> bool:
    """The "one" of "at least one" and the "two" of "of the two" are not."""
    return term.has("PART") or (
        term.has("NUMBER") and (term["NUMBER"] > 2 or not term.text.isalpha())
    )


def _is_whole(terms: Sequence[Term]) -> bool:
    return any_is(terms, "SIGN", *RELATIONS) or any(map(_is_a_number, terms))


def _fact_of(terms: Line) -> Fact:
    check_length(words := words_in(terms[:-1] if terms[-1].has("COMMA") else terms))
    terms = terms_in(words)
    if signs := [at for at, term in enumerate(terms[:-1]) if at and term.has("SIGN")]:
        number = [term for term in terms[signs[-1] + 1 :] if not term.has("NOUN")] or terms[-1:]
        return Fact(words, words_in(terms[: signs[-1]]), amount_in(words_in(number)))
    relation, others = relation_in(words)
    if relation and not any(map(_is_a_number, terms)):
        return Fact(words, others, relation=relation)
    if terms[0].has("REST") and not any(map(_is_a_number, terms)):
        return Fact(words, words_in(terms[1:]), relation="REST")
    start, end = _number_among(terms)
    fact = Fact(words, [], amount_in(words_in(terms[start:end])), is_a_sentence=True)
    before, after = (terms_in(_with_of_apart(words_in(x))) for x in (terms[:start], terms[end:]))
    fact.is_of_which = any_is([*before, *after[:1]], "OF_WHICH")
    fact.is_of_them = fact.is_of_which or any_is([*before, *after[:1]], "THEM")
    before, after = (
        Line(x for x in side if not x.has("THEM", "OF_WHICH")) for side in (before, after)
    )
    if before.at(0).has("IF", "GIVEN", "AMONG", "IN") and not is_everyone(words_in(before)):
        among = up_to(before[1:], "COMMA")  # if it rains, the chance of being late is 0.4
        fact.among, fact.event = words_in(among), words_in([*before[len(among) + 2 :], *after])
    elif after and is_everyone(words_in(before)):
        fact.is_a_share = after[0].has("IN", "AMONG")
        fact.event = words_in(after[1:] if fact.is_a_share else after)
    elif not after:
        fact.event = words_in(before)
    else:
        raise refusal("not_a_fact", words)
    return fact


def _with_of_apart(words: Sequence[Word]) -> list[Word]:
    """In Hebrew, "of the" is מה in front of a word."""
    first = unprefixed(words[:1])
    if len(first) == 1 and first[0].text.startswith("מה") and not is_in("nouns", first[0].key):
        first = first[0].cut(2 if len(first[0].text) > 4 else 0)
    return [*first, *words[1:]]


def _number_among(terms: Line) -> tuple[int, int]:
    """Where the fact's number begins and ends."""
    numbers = [at for at, x in enumerate(terms) if _is_a_number(x) or (not at and x.has("NUMBER"))]
    if not numbers:
        raise refusal("not_a_fact", words_in(terms))
    start, end = numbers[0], numbers[0] + 1
    while True:
        is_a_sign = terms.at(end).has("OVER", "PLUS", "MINUS", "TIMES") and end + 1 in numbers
        if not (is_a_sign or terms.at(end).has("NUMBER", "PART", "PERCENT")):
            break
        end += 1
    if start and numbers[-1] >= end:  # one of them is a part of a name, but which?
        raise refusal("not_a_fact", words_in(terms))
    return start, end
