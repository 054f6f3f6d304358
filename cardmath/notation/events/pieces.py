"""From a question's terms to the grammar's terminals. What a term is depends on its neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile

from cardmath.notation.events.numerals import Numeral, noun_after, number_ways
from cardmath.notation.events.scope import Scope
from cardmath.notation.events.tagging import IDLE, tagged
from cardmath.notation.text.parsing import Ways
from cardmath.notation.text.terms import Line, Term, any_is, terms_in
from cardmath.notation.text.vocabulary import is_in
from cardmath.notation.text.words import Word, refusal

# The kinds that are terminals just as they are.
_PLAIN = (
    *("NAME", "MEASURE", "COMMA", "AND", "OR", "BUT", "NOT", "NO", "NEITHER", "NOR"),
    *("OPEN", "CLOSE", "GIVEN", "THEN", "IN_ORDER", "RELATION", "BETWEEN", "TO", "INCLUSIVE"),
    *("QUALITY", "DIVISION", "NUMBER_OF", "ONLY", "MORE", "THAN", "AS_MANY", "AS", "MOST"),
    *("OF_EACH", "FIRST_TIME", "REPEAT", "WITHIN", "EXTREME", "ROW", "LONGEST"),
)


@dataclass(frozen=True)
class Place:
    """A draw, or a stage among those of its kind, counting from 0. The last is -1."""

    index: int


@dataclass(frozen=True)
class Likeness:
    """Being the same or different, perhaps in a `feature`. "A double" only suits a pair."""

    is_same: bool
    feature: str = ""
    is_of_a_pair: bool = False


def pieces_of(words: Sequence[Word], scope: Scope) -> list[Ways]:
    terms = tagged(words, scope)
    return [ways for at in range(len(terms)) if (ways := _ways(terms, at, scope)) != [[]]]


def _ways(terms: Line, at: int, scope: Scope) -> Ways:
    """An empty way takes the term to add nothing."""
    term, after = terms[at], terms.at(at + 1)
    if term["BY"] == "until" and _is_an_ordinal(terms.beside(at, 1, {"THE"})):
        return [term.taken_as("WITHIN")]  # by the third roll
    is_inside = terms.beside(at, -1, {"THE"})["BY"] == "in" and not scope.stages
    if is_inside and is_in("containers", term.key) and not is_in("nouns", term.key):
        raise refusal("in_the_bag", term.words)
    if term.has("OF_EACH") and is_in("containers", after.key):  # one from each bag
        raise refusal("stuck.question", term.words, name=scope.example)
    if _is_misleading(terms, at):
        raise refusal("stuck.question", term.words, name=scope.example)
    if term.has("SO_FAR") and scope.is_a_wait:
        return [[]]
    if term.is_only(IDLE) or _is_an_article(terms, at):
        return [[]]
    ways = [term.taken_as(kind) for kind in _PLAIN if term.has(kind)]
    if term.has("NUMBER_OF") and term.has("NOUN"):  # מספר is "a number" and "the number of"
        counted = noun_after(terms, at)
        if counted.is_plural and any_is(terms[at:], "SAME", "DIFFERENT", "ROW"):
            return ways  # מספר התוצאות השונות is not התוצאות שונות
        return [*ways, []] if counted.is_plural or counted.has("NAME") else [[]]
    if term.has("LIMIT") and not (term.has("RELATION") and after.has("NUMBER", "TALLY")):
        ways.append(term.taken_as("LIMIT"))
    ways += _ordinal_ways(terms, at, scope) + _whole_ways(terms, at, scope) + _compound(terms, at)
    if not ways and not term.has(*IDLE):
        raise refusal("stuck.question", term.words, name=scope.example)
    return [*ways, []] if not ways or _may_be_idle(terms, at, scope) else ways


def _is_misleading(terms: Line, at: int) -> bool:
    """Whether dropping the idle words around it would leave another question."""
    term, before = terms[at], terms.beside(at, -1, IDLE)
    if term.has("ROW"):  # אין מספרים עוקבים denies more than "not all"
        return before.has("NO")
    if term.has("RELATION"):  # סכום התוצאות הגדולות מ-3 adds up only those
        return before.has("MEASURE") and terms.at(at - 1).has("THE")
    is_few = term.has("EXTREME") or term["MEASURE"] in ("highest", "lowest")
    return (
        is_few and before.has("MEASURE") and terms.at(at + 1).has("IS")
    )  # the total of the top is 6


def _is_an_ordinal(term: Term) -> bool:
    return any_is(terms_in(term.words), "PLACE")


def _is_an_article(terms: Line, at: int) -> bool:
    """As the first word of "A red ball" is, though an urn is called A."""
    is_led = terms.at(at + 1).has("NAME", "NUMBER", "QUALITY", "NOUN", "MEASURE", "DIVISION")
    is_led = is_led or terms.at(at + 1).has("ROW")
    return terms[at].has("A") and is_led and (terms[at].text.islower() or not at)


def _may_be_idle(terms: Line, at: int, scope: Scope) -> bool:
    term, before, after = terms[at], terms.at(at - 1), terms.at(at + 1)
    if term.has("STAGE"):
        return term.has("NOUN")  # a stage that is called "ball", in "a red ball"
    if term.has("MEASURE"):
        return term.has("IDLE") and not scope.numbers  # 3 heads in total
    if term.has("SIGN"):
        return before.has("STAGE", "PLACE")
    is_a_range = term.has("TO") and before.has("NUMBER") and after.has("NUMBER")
    return term.has("IDLE", "IN", "ON") and not is_a_range


def _ordinal_ways(terms: Line, at: int, scope: Scope) -> Ways:
    """The word שני may be "two", "the second" or "the other". Most words are only one of those."""
    term, before, after = terms[at], terms.at(at - 1), terms.at(at + 1)
    as_a_number = number_ways(terms, at, scope)
    if not term.has("PLACE", "STAGE"):
        return [*as_a_number, term.taken_as("OTHER")] if term.has("OTHER") else as_a_number
    if term.has("NAME") and scope.stages:  # the urns may be called "first" and "second"
        return []
    has_a_first = any(each["PLACE"] == 1 for each in terms)
    is_definite = before.has("THE") or (before.has("ON") and not term.has("NUMBER"))
    if term.has("NUMBER") and not is_definite:
        if noun_after(terms, at).is_plural or before.has("RELATION", "ONLY"):
            return as_a_number
        # Heads, tails and numbers have no plural that could tell.
        as_a_number = as_a_number if after.has("NUMBER", "COIN_SIDE") and not has_a_first else []
    else:
        as_a_number = []
    follows_one = any(each["NUMBER"] == 1 for each in terms[:at])
    if term.has("OTHER") and is_definite and follows_one and not has_a_first:
        return [term.taken_as("OTHER")]
    if term.has("STAGE") and not (
        term.has("PLACE") and after.has("NUMBER") and after.text.isalpha()
    ):
        return [*as_a_number, term.taken_as("STAGE")]
    beside = (terms.beside(at, step, {"THE"}).key for step in (-1, 1))
    if scope.choosers and any(is_in("containers", word) for word in beside):
        raise refusal("which_stages", term.words, stages=scope.listed())  # from the second urn
    return [*as_a_number, term.taken_as("PLACE", Place(int(term["PLACE"]) - 1))]


def _whole_ways(terms: Line, at: int, scope: Scope) -> Ways:
    """For "all" and "both"."""
    term = terms[at]
    if not term.has("ALL", "BOTH"):
        return []
    lead = takewhile(lambda each: each.is_only({"THE", "IN", "NOUN"}), terms[at + 1 :])
    *_, last = term, *lead
    if last.has("THE") and terms.at(terms.index(last) + 1).has("NAME", "FACES"):
        raise refusal("all_the", term.words)  # all the aces
    is_of = terms.at(at - 1).has("IN", "ON") and scope.sizes  # the total of both dice
    is_both_and = term.has("BOTH") and any_is(terms[at:], "AND") and (scope.size or 1) == 1
    whole = term.taken_as("ALL", term["ALL"] or 2)
    return [whole, []] if is_of or is_both_and else [whole]


def _compound(terms: Line, at: int) -> Ways:
    """The ways in which a term stands for something else, or for several terminals."""
    term, after, ways = terms[at], terms.at(at + 1), []
    if term.has("SAME", "DIFFERENT"):
        near: list[Term] = [terms.at(at + step) for step in (1, -1, 2, -2)]
        feature = next((each["FEATURE"] for each in near if each.has("FEATURE")), "")
        likeness = Likeness(term.has("SAME"), feature, is_of_a_pair=term["SAME"] == "pair")
        ways.append(term.taken_as("LIKE", likeness))
    # שונות is "the variance" where it leads, and "different" after what it is said of.
    is_led = any_is(terms[:at], "NOUN", "NUMBER", "ALL", "BOTH", "FEATURE", "IS")
    is_another = (term.has("DIFFERENT") and is_led) or (term.has("NAME") and not terms[1:])
    if term.has("STATISTIC") and not is_another:
        ways.append(term.taken_as("STATISTIC"))
    if term.has("PASSES") and any_is(terms[:at], "MEASURE", "NUMBER_OF"):
        ways.append(term.taken_as("RELATION", term["PASSES"]))
    if term.has("DENIES"):
        ways.append(term.taken_as("NO", "no") + term.taken_as("NAME", term["DENIES"]))
    if term.has("LETTERS"):
        steps = (term.taken_as("THEN", "then") + term.taken_as("NAME", x) for x in term["LETTERS"])
        ways.append([piece for step in steps for piece in step][1:])
    if term.has("SOME"):  # one or both
        one = Numeral((Fraction(1),), is_spelt=True)
        ways.append(term.taken_as("RELATION", "at_least") + term.taken_as("NUMBER", one))
    if term.has("DOUBLE") and terms.beside(at, 1, IDLE).has("NUMBER", "FACES", "NAME"):
        ways.append(term.taken_as("ALL", 2))
    if term.has("NOT") and after.has("VERB") and after.is_only(IDLE):
        ways.append(term.taken_as("NO", "no"))  # she does not get a six
    if term["IF"] == "if":
        ways.append(term.taken_as("GIVEN"))
    return ways
