"""One event, in a fact or in a question: which names it holds, and what it then means."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from cardmath.chance.problems.phrases import Asked, Phrase, all_of, negated
from cardmath.notation.facts.names import EventNames, is_a_verb, keys_in, telling
from cardmath.notation.facts.phrases import MOST_QUANTIFIED, PhraseReader, Quantifier
from cardmath.notation.facts.runs import plain_runs, runs_in
from cardmath.notation.text.parsing import Piece, Ways, readings
from cardmath.notation.text.terms import Line, Term, any_is, terms_in, words_in
from cardmath.notation.text.vocabulary import is_in, is_noun, opposites_of, with_and_apart
from cardmath.notation.text.words import Word, refusal, without_wrapping, words_of


class EventText:
    """Making it adds a fact's new names to `names`. Its meaning waits until all are known."""

    def __init__(
        self,
        words: Sequence[Word],
        names: EventNames,
        is_a_question: bool = False,
        is_a_count: bool = False,
    ) -> None:
        self._names, self._is_a_question, self._is_a_count = names, is_a_question, is_a_count
        self._words = without_wrapping(words)
        parted = names.parted(self._words)
        runs = runs_in(parted if is_a_question else with_and_apart(parted), names, is_a_question)
        self._terms = Line()
        for at, term in enumerate(runs):
            if not term.kinds:
                self._add_run(runs, at)
            elif term.has("NOT") and self._terms.at(len(self._terms) - 1).has("NAME", "QUANTIFIER"):
                self._add_denial(runs, at)
            else:
                self._terms.append(term)
        self._beside = words_in(x for at, x in enumerate(runs) if self._is_beside_logic(runs, at))
        self._share_verbs()

    def _is_beside_logic(self, runs: Line, at: int) -> bool:
        """Whether a run only says what the logic is about: "plays" and "sports" beside "both"."""
        before, after = runs.at(at - 1), runs.at(at + 1)
        is_led = after.has("QUANTIFIER", "NOT") or (after.has("ONLY") and runs[at + 2 :])
        is_trailed = before.has("QUANTIFIER") or (before.has("NOT") and runs.at(at - 2).words)
        if runs[at].kinds or not (is_led or is_trailed) or self._find(runs[at].words):
            return False
        return all(map(self._is_of_every_name, keys_in(runs[at].words)))

    def _is_of_every_name(self, key: str) -> bool:
        names, users = self._names, self._names.using(key)
        users = users or [name for other in opposites_of(key) for name in names.using(other)]
        return len(users) > 1 if users else is_noun(key) or is_in("verbs", key)

    def _find(self, words: Sequence[Word]) -> Phrase | None:
        return self._names.find(words, self._is_a_question)

    def _add_run(self, runs: Line, at: int) -> None:
        words = runs[at].words
        length, found = self._names.index.whole_at(words, 0)
        if len(found) == 1 and length == len(words):
            self._terms.append(Term(words, {"NAME": Phrase("name", found[0])}))
        elif keys_in(words) and not self._is_beside_logic(runs, at):
            event = self._find(words) or self._two_names(words)
            if event and event.kind == "and" and runs.at(at + 1).has("OR"):
                raise refusal("needs_brackets", self._words)  # a boy who walks or cycles
            event = event or self._names.event(words, self._is_a_question)
            self._terms.append(Term(words, {"NAME": event}))

    def _add_denial(self, runs: Line, at: int) -> None:
        """ "A does not occur" is not A, and "a girl who does not sing" is a girl and no singer."""
        word, is_last = runs[at].words, not runs[at + 1 :] or self._is_beside_logic(runs, at + 1)
        is_and = self._is_a_count or any_is(terms_in([*runs[at - 1].words[1:], *word]), "WHO")
        earlier = self._terms.at(len(self._terms) - 3)  # Ann and Bob do not pass
        is_shared = is_last and earlier.has("NAME") and len(earlier.words) == 1
        if self._terms[-1].has("QUANTIFIER") or is_shared or not (is_last or is_and):
            raise refusal("and_or_given", self._words)
        joints = [Term(word, {"AND": "and"}), Term(word, {"NOT": "sign"})]
        self._terms += [Term(word, {"PRIME": None})] if is_last else joints

    def _two_names(self, words: Sequence[Word]) -> Phrase | None:
        """Side by side, as in "a boy with glasses" or "12 boys wear glasses"."""
        for term in telling(words)[:-1]:
            cut = words.index(term.words[-1]) + 1
            first, second, joint = words[:cut], words[cut:], terms_in(words[cut:])[0]
            is_a_clause = joint.has("WHO", "IS", "VERB", "ALSO") and not self._is_a_question
            is_first = self._find(first) or (opposites_of(term.key) and not self._is_a_question)
            if not (is_first and (self._find(second) or is_a_clause)):
                continue
            # "A boy wears glasses" may be about all the pupils, or only about the boys.
            is_an_adjective = not joint.has("IS", "VERB", "ALSO", "ON") or joint.words[0].is_prefix
            if not (
                self._is_a_count or joint.has("WHO") or (is_an_adjective and self._is_a_question)
            ):
                raise refusal("and_or_given", words)
            return all_of([self._names.event(x, self._is_a_question) for x in (first, second)])
        return None

    def _share_verbs(self) -> None:
        """In "failed maths and English" both are failed. How far a "not" reaches is less sure."""
        terms = self._terms
        named = [at for at, term in enumerate(terms) if term.has("NAME")]
        for pair in pairwise(named):
            for told, bare in (
                (pair, pair[::-1]) if not any_is(terms[slice(*pair)], "GIVEN") else ()
            ):
                is_opposite = terms[told]["NAME"].kind == "not"
                is_denied = terms.at(told - 1).has("NOT") and not terms.at(bare - 1).has("NOT")
                if (is_opposite or is_denied) and self._leans_on(
                    terms[bare], terms[told], bare > told
                ):
                    if is_denied or terms[bare]["NAME"].kind != "name":
                        raise refusal("not_or", self._words)
                    terms[bare] = replace(terms[bare], kinds={"NAME": negated(terms[bare]["NAME"])})

    def _leans_on(self, bare: Term, told: Term, is_after: bool) -> bool:
        """Whether one name lacks a verb that the other has, or a word that their names share."""
        names, own = self._names, keys_in(bare.words)
        if any(is_a_verb(key) or opposites_of(key) for key in own) or any_is(
            terms_in(bare.words), "IS"
        ):
            return False
        [name, *_] = bare["NAME"].names()
        words = [
            x for key in keys_in(told.words) for x in (key, *opposites_of(key)) if x not in own
        ]
        return any(name in names.using(x) or (is_after and is_in("verbs", x)) for x in words)

    def meaning(self, is_a_table: bool = False) -> Asked:
        names = self._names
        keys = [key for key in keys_in(self._beside) if not names.using(key)]
        is_of_opposites = any(names.using(other) for key in keys for other in opposites_of(key))
        if is_of_opposites and not any_is(self._terms, "QUANTIFIER"):
            raise refusal("of_which_events", self._words)
        text = [_ways(term, is_of_opposites) for term in self._terms]
        return _meaning(text, [] if is_a_table else list(names.keys), self._words)

    @property
    def is_empty(self) -> bool:
        return not self._terms


def _ways(term: Term, is_of_opposites: bool = False) -> Ways:
    values = dict(term.kinds or {})
    if term.has("QUANTIFIER"):
        values["QUANTIFIER"] = Quantifier(term["QUANTIFIER"], is_of_opposites)
    return [[Piece(kind, value, term.words)] for kind, value in values.items()]


def _meaning(text: Sequence[Ways], events: Sequence[str], words: Sequence[Word]) -> Asked:
    found: list[Asked] = readings("asked", text, PhraseReader(events), words)
    first, *others = dict.fromkeys(found)
    if not others:
        return first
    names = sorted({name for x in (first, *others) for name in x.event.names()})[:MOST_QUANTIFIED]
    worlds = [set(some) for size in range(len(names) + 1) for some in combinations(names, size)]
    meant: dict[object, Asked] = {}
    for asked in (first, *others):
        if any(cells := tuple(asked.event.holds(world.__contains__) for world in worlds)):
            meant.setdefault((cells, asked.given), asked)
    one, *more = meant.values() or [first]
    if more:
        raise refusal("two_readings", words, first=one, second=more[0])
    return one


def read_keys(texts: Sequence[object]) -> list[Asked]:
    """The keys of a Venn. A name is as typed, but "both" by itself is about the other names."""
    names, keys = EventNames(), [without_wrapping(_words(text)) for text in texts]
    wholes = [terms_in(words, unwanted=()) for words in keys]
    are_logic = [len(terms) == 1 and terms[0].has("QUANTIFIER") for terms in wholes]
    are_logic = are_logic if are_logic.count(False) > 1 else [False for _ in keys]
    lines = [
        [Term(words, {"QUANTIFIER": terms[0]["QUANTIFIER"]})]
        if is_logic
        else [
            x if x.kinds else Term(x.words, {"NAME": names.as_typed(x.words)})
            for x in plain_runs(words)
        ]
        for words, terms, is_logic in zip(keys, wholes, are_logic, strict=True)
    ]
    pairs = zip(lines, keys, strict=True)
    return [_meaning([*map(_ways, terms)], list(names.keys), words) for terms, words in pairs]


def read_event(text: object, names: Sequence[str], is_a_table: bool) -> Asked:
    return EventText(_words(text), EventNames(names), is_a_question=True).meaning(is_a_table)


def _words(text: object) -> list[Word]:
    return words_of(text if not isinstance(text, str) or words_of(text) else None)
