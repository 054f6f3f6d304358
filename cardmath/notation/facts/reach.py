"""How far a word reaches among several names: the "failed" of "failed maths and English"."""

from collections.abc import Sequence
from itertools import pairwise

from cardmath.chance.problems.phrases import negated
from cardmath.notation.facts.names import EventNames, is_a_verb, keys_in
from cardmath.notation.text.spelling import is_part
from cardmath.notation.text.terms import Line, Term, any_is, terms_in, words_in
from cardmath.notation.text.vocabulary import is_in, opposites_of
from cardmath.notation.text.words import Word, refusal


def settle_reach(terms: Line, names: EventNames, words: Sequence[Word]) -> None:
    """An opposite reaches each name that leans on it. Where a "not" may do so, it is refused."""
    for at, term in enumerate(terms):
        if term.has("NOT") and terms.at(at + 1)["QUANTIFIER"] not in (None, "both", "all"):
            raise refusal("not_reach", words)  # not at least one
    if any_is(terms, "OR") and sum(term.has("ONLY") for term in terms) == 1:
        raise refusal("needs_brackets", words)  # only football or tennis
    for pair in pairwise(at for at, term in enumerate(terms) if term.has("NAME")):
        if any_is(terms[slice(*pair)], "GIVEN"):
            continue
        for told, bare in (pair, pair[::-1]):
            is_denied = terms.at(told - 1).has("NOT") and not terms.at(bare - 1).has("NOT")
            is_opposite = terms[told]["NAME"].kind == "not"
            telling = keys_in(words_in(terms[told - is_denied : told + 1]))
            if (is_denied or is_opposite) and _leans_on(terms[bare], telling, bare > told, names):
                if is_denied or terms[bare]["NAME"].kind != "name":
                    raise refusal("not_reach", words)
                terms[bare] = Term(terms[bare].words, {"NAME": negated(terms[bare]["NAME"])})


def _leans_on(bare: Term, telling: Sequence[str], is_after: bool, names: EventNames) -> bool:
    """Whether a name lacks the verb that leads another, or a word that their names share."""
    own, [name, *_] = keys_in(bare.words), bare["NAME"].names()
    if any_is(terms_in(bare.words), "IS") or any(is_a_verb(x) or opposites_of(x) for x in own):
        return False
    lacking = (x for key in telling for x in (key, *opposites_of(key)) if not is_part([x], own))
    has_a_verb = any(is_in("verbs", key) for key in telling[:-1])
    return (is_after and has_a_verb) or any(name in names.using(key) for key in lacking)
