"""Find what each word of a question is: an outcome, a stage or a word of the vocabulary."""

from collections.abc import Sequence

from cardmath.language import listed
from cardmath.notation.events.claims import Sort
from cardmath.notation.events.scope import Scope
from cardmath.notation.text.names import is_negative
from cardmath.notation.text.spelling import is_close
from cardmath.notation.text.terms import Line, Term, any_is, term_at, terms_in, words_in
from cardmath.notation.text.vocabulary import Kinds, kinds_of, unprefixed
from cardmath.notation.text.words import Word, check_length, refusal

# These say nothing that the other fields have not said already.
IDLE = {"THE", "A", "IS", "IN", "ON", "BY", "WHO", "THEM", "ALSO", "EITHER", "STOP", "IDLE"}
IDLE |= {"NOUN", "VERB", "UNIT", "FEATURE", "FAIR", "PRESET", "TAKEN", "CHANCE", "ANY_ORDER"}
IDLE |= {"WINS"}
_ONLY_ELSEWHERE = {"QUANTIFIER", "REST", "TOTAL", "END", "STOP_IF", "PART", "OF_WHICH", "MANY"}
_ONLY_ELSEWHERE |= {"OVER", "YES", "NAY", "LETTERS_OF", "SIDED", "GLUE", "PLAIN", "TIMES_OVER"}
# These may as well be a part of a name, as in "top prize" or "straight line".
_WEAK = {"EXTREME", "ROW", "PASSES", "SO_FAR", "GAIN"}
_JOINTS = ("AND", "OR", "BUT", "COMMA")


def tagged(words: Sequence[Word], scope: Scope) -> Line:
    check_length(words)
    words, terms, start = unprefixed(words, scope.has_word), Line(), 0
    while start < len(words):
        terms.append(_term_at(words, start, scope))
        start += len(terms[-1].words)
    for rewrite in (_with_one_denial, _with_divisions_repeated, _in_any_order):
        terms = rewrite(terms)
    return _with_lists_joined(terms, scope)


def _term_at(words: Sequence[Word], start: int, scope: Scope) -> Term:
    """The longest wins. A name comes before an idle word, and stands beside one with a meaning."""
    word, known = words[start], _known_at(words, start)
    (named, names), (staged, stages) = (x.whole_at(words, start) for x in scope.indexes)
    if names[1:] or stages[1:]:
        raise refusal("too_alike", [word], known=listed(names if names[1:] else stages))
    if len(known.words) == 1 and not (names or stages or word.is_prefix):
        return _as_a_part_of_a_name(known, scope)
    length = max(named, staged, len(known.words) if known.kinds else 0)
    kinds = dict(known.kinds or {}) if len(known.words) == length else {}
    if names and named == length:
        kinds = {kind: value for kind, value in kinds.items() if kind not in IDLE - {"A"}}
        shape = "long" if named > 1 and scope.has_overlapping_names else ""
        kinds["NAME"] = Sort(scope.sorts[names[0]], names[0], shape=shape)
        if known.has("NO") and is_negative(names[0]):  # "no rain" is also no day with rain
            denied = scope.names.whole_at(words, start + 1)[1]
            kinds |= {"DENIES": Sort(scope.sorts[denied[0]], denied[0])} if denied else {}
    elif stages and staged == length:
        return _as_a_stage(Term(words[start : start + length], kinds), stages[0], scope)
    return Term(words[start : start + max(length, 1)], kinds)


def _known_at(words: Sequence[Word], start: int) -> Term:
    word, term = words[start], term_at(words, start, _ONLY_ELSEWHERE)
    following = terms_in(words[start + 1 : start + 8])
    is_after_a_number = start and words[start - 1].text[0].isdigit()
    if word.text == "-" and following.at(0).has("NUMBER") and not is_after_a_number:
        return Term(words[start : start + 2], {"NUMBER": -following[0]["NUMBER"]})
    is_a_new_bound = following.at(0).has("RELATION") and following.at(1).has("NUMBER")
    if term.has("LIMIT") and term.words[1:] and is_a_new_bound:  # "or more than 4"
        return Term([word], kinds_of(word.key))
    return term


def _as_a_part_of_a_name(term: Term, scope: Scope) -> Term:
    """Such as "chocolate" for "dark chocolate", or the "A" of the stage "urn A"."""
    is_free = not term.kinds or term.is_only({"NOUN", "VERB", "PRESET", *_WEAK})
    names = scope.names.with_word(term.key) if is_free else []
    stages = scope.stage_names.with_word(term.key)
    if names:
        things = frozenset(thing for name in names for thing in scope.sorts[name])
        return Term(term.words, {"NAME": Sort(things, names[0] if not names[1:] else term.text)})
    is_weak = not term.kinds or term.is_only(_WEAK)
    if len(stages) == 1 and (is_weak or term.is_a_letter or term.has("PLACE")):
        return _as_a_stage(term, stages[0], scope)
    if is_free and (stages or scope.has_word(term.key)):
        return Term(term.words, {"NOUN": term.key})
    return term if term.kinds else Term(term.words, _spelt_out(term.words[0], scope))


def _as_a_stage(term: Term, name: str, scope: Scope) -> Term:
    kept = {kind: term[kind] for kind in ("NOUN", "PLACE", "NUMBER", "OTHER") if term.has(kind)}
    article = {"A": "a"} if term.has("A") and term.text.islower() else {}
    return Term(term.words, kept | article | {"STAGE": scope.stages.index(name)})


def _spelt_out(word: Word, scope: Scope) -> Kinds:
    """Such as HHT. Any other word that is not known is refused."""
    initials = [[x for x in scope.sorts if x.casefold()[0] == letter] for letter in word.key]
    if word.text.isupper() and word.text[1:] and all(len(names) == 1 for names in initials):
        return {"LETTERS": [Sort(scope.sorts[name], name) for [name] in initials]}
    for name in (name for name in [*scope.sorts, *scope.stages] if is_close(word.key, name)):
        raise refusal("misspelt", [word], name=name)
    raise refusal("unknown_word", [word], known=scope.listed())


def _with_one_denial(terms: Line) -> Line:
    """In "not on any day", and in Hebrew's "אף כדור אינו", two words make one "no"."""
    found, first = Line(), None
    for term in terms:
        if term.has("EITHER") and first is not None and not any_is(terms, "OR"):
            term = Term(term.words, {"ANY": "any"})
        is_a_denial = term.has("NOT", "ANY")
        if is_a_denial and first is not None and found[first].has("ANY") != term.has("ANY"):
            found[first], first = Term(found[first].words, {"NO": "no"}), None
            continue
        if is_a_denial or term.has("GIVEN", *_JOINTS):
            first = len(found) if is_a_denial else None
        found.append(term)
    return found


def _with_divisions_repeated(terms: Line) -> Line:
    """In "divisible by 3 and 5", the 5 is a divisor too."""
    found, division, gap = Line(), Term(), Line()  # the gap is what follows the last number
    for term in terms:
        last = found.at(len(found) - 1)
        if last.has("DIVISION") and term.has("BOTH", "NEITHER", "EITHER"):
            found[-1:] = [term, last] if term.has("NEITHER") else [last]
            continue
        if term.has("NUMBER") and division.kinds and any_is(gap, "NOR", *_JOINTS):
            if last.has("NOT"):
                raise refusal("not_the_number", words_in([*gap, term]))
            found.append(division)
        is_in_the_gap = term.has("NOT", "NOR", "IN", "ON", "BY", *_JOINTS)
        if not (is_in_the_gap or term.has("NUMBER")) or term.has("DIVISION"):
            division = term if term.has("DIVISION") else Term()
        gap = Line([*gap, term] if is_in_the_gap else [])
        found.append(term)
    return found


def _in_any_order(terms: Line) -> Line:
    if not any_is(terms, "ANY_ORDER"):
        return terms
    if any_is(terms, "LETTERS", "THEN", "PLACE", "IN_ORDER"):
        raise refusal("in_order", words_in(terms))
    return Line(Term(x.words, {"AND": "and"}) if x.has("COMMA") else x for x in terms)


def _with_lists_joined(terms: Line, scope: Scope) -> Line:
    """The numbers of "2, 3 or 12" become one term, which spares the grammar many readings."""
    found, at = Line(), 0
    while at < len(terms):
        end = last = at
        before = found.at(len(found) - 1)
        is_bounded = before["RELATION"] not in (None, "equal", "equal_sign") or before.has(
            "DIVISION"
        )
        while terms[at].has("NUMBER") and not is_bounded and terms.at(end + 2).is_only({"NUMBER"}):
            if not terms[end + 1].has("OR", "COMMA"):
                break
            end += 2
            last = end if terms[end - 1].has("OR") or scope.size == 1 else last
        if terms.at(last + 1).has("LIMIT", "TO"):
            last = at
        run = terms[at : last + 1]
        numbers = tuple(term["NUMBER"] for term in run[::2])
        found.append(Term(words_in(run), {"LIST": numbers}) if run[1:] else run[0])
        at = last + 1
    return found
