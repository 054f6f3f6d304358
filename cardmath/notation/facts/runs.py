"""Cut an event into its words of logic, and the runs of other words that lie between them."""

from collections.abc import Sequence

from cardmath.notation.facts.names import EventNames, keys_in
from cardmath.notation.text.terms import Line, Term, any_is, term_at, terms_in, words_in
from cardmath.notation.text.vocabulary import Kinds, is_noun, kinds_of
from cardmath.notation.text.words import Word, refusal

LOGIC = ("AND", "OR", "BUT", "COMMA", "NOT", "NEITHER", "NOR", "GIVEN", "OPEN", "CLOSE", "PRIME")
_ONLY_ELSEWHERE = ("RELATION", "LIMIT", "THEN", "REST", "SAME", "DIFFERENT", "END", "KEPT_OUT")


def plain_runs(words: Sequence[Word]) -> Line:
    """For the keys of a Venn, where all but the plainest words of logic belong to a name."""
    terms = Line()
    for word in words:
        for part in word.cut(1 if word.key == "ולא" else 0):
            is_logic = "PLAIN_LOGIC" in kinds_of(part.key) or (part.is_a_sign and part.text != ",")
            kinds = {
                kind: x for kind, x in kinds_of(part.key).items() if kind in LOGIC and is_logic
            }
            _append(terms, Term([part], {"NOT": "sign"} if "NOT" in kinds else kinds))
    return terms


def runs_in(words: Sequence[Word], names: EventNames, is_a_question: bool) -> Line:
    """A term with no kinds is a run."""
    terms, at = Line(), 0
    while at < len(words):
        term = term_at(words, at, _ONLY_ELSEWHERE)
        length, found = names.index.whole_at(words, at)
        if found and length >= len(term.words) and (length > 1 or is_a_question):
            term = Term(words[at : at + length])
        elif term.has("PLACE") and at and words[at - 1].is_prefix and words[at - 1].text == "ה":
            term = Term(term.words)  # השני is "the second", and not "both"
        elif term.has("SIGN", "UNSURE") and not term.text[0].isalnum():
            raise refusal("stuck.asked", term.words)
        at += len(term.words)
        _append(terms, Term(term.words, _logic(term, words[at:], names, is_a_question)))
    return _with_one_denial(terms)


def _append(terms: Line, term: Term) -> None:
    if terms and not (term.kinds or terms[-1].kinds):
        term = Term([*terms.pop().words, *term.words])
    terms.append(term)


def _logic(term: Term, after: Sequence[Word], names: EventNames, is_a_question: bool) -> Kinds:
    logic = {kind: term[kind] for kind in (*LOGIC, "QUANTIFIER", "ONLY") if term.has(kind)}
    has_more = any_is(terms_in(after), *LOGIC)
    if term.has("ANY") or (term.has("EITHER") and not has_more):
        return {"ANY": term["QUANTIFIER"] or "some"}
    is_a_slash = term.text == "/" and "(" in term.words[0].row  # P(A/B)
    if term["IF"] == "if" or term.has("AMONG") or is_a_slash:
        return {"GIVEN": "given"}
    if term.has("QUANTIFIER") and not (term.has("NEITHER") or has_more or is_a_question):
        # "Both parents work" is a name, and "both sports" is logic.
        keys = keys_in(after)
        is_logic = all(is_noun(x) or names.is_light(x) or names.using(x) for x in keys)
        return logic if is_logic else {}
    return logic or ({"NOT": "no"} if term.has("NO") else {})


def _with_one_denial(terms: Line) -> Line:
    """In "does not play either", and in Hebrew's "לא משחק באף אחד", two words make one "none"."""
    if not any_is(terms, "ANY"):
        return terms
    logic = [term for term in terms if term.kinds]
    if logic[2:] or not all(term.has("NOT", "ANY") for term in logic):
        raise refusal("of_which_events", words_in(terms))
    word = "none" if logic[1:] else logic[0]["ANY"]
    others = words_in(term for term in terms if not term.kinds)
    return Line([Term(logic[0].words, {"QUANTIFIER": word}), *([Term(others)] if others else [])])
