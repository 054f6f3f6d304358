"""One typed event, in a fact or in a question: which names it holds, and what it then means."""

from collections.abc import Sequence

from cardmath.chance.problems.phrases import Asked, Phrase, all_of
from cardmath.language import listed
from cardmath.notation.facts.names import EventNames, keys_in, telling
from cardmath.notation.facts.phrases import meaning_of
from cardmath.notation.facts.reach import settle_reach
from cardmath.notation.facts.runs import runs_in
from cardmath.notation.text.terms import Line, Term, any_is, terms_in
from cardmath.notation.text.vocabulary import is_in, is_noun, opposites_of, with_and_apart
from cardmath.notation.text.words import Word, check_length, refusal, without_wrapping


class EventText:
    """Making it adds a fact's new names to `names`. Its meaning waits until all are known."""

    def __init__(
        self,
        words: Sequence[Word],
        names: EventNames,
        is_a_question: bool = False,
        is_a_count: bool = False,
    ) -> None:
        check_length(words)
        self._names, self._is_a_question, self._is_a_count = names, is_a_question, is_a_count
        self._words, self._terms = without_wrapping(words), Line()
        self._beside: list[Word] = []  # such as "plays" and "sports", beside "both"
        parted = names.parted(self._words)
        runs = runs_in(parted if is_a_question else with_and_apart(parted), names, is_a_question)
        runs = self._with_denials_in_front(runs)
        for at, term in enumerate(runs):
            if not term.kinds:
                self._add_run(runs, at)
            elif term.has("NOT") and self._terms and self._terms[-1].has("NAME"):
                self._add_denial(runs[at - 1], term)
            else:
                self._terms.append(term)
        settle_reach(self._terms, names, self._words)

    @property
    def is_empty(self) -> bool:
        return not self._terms

    def meaning(self, is_a_table: bool = False) -> Asked:
        names = self._names
        unused = [key for key in keys_in(self._beside) if not names.using(key)]
        is_of_opposites = any(names.using(other) for key in unused for other in opposites_of(key))
        if is_of_opposites and not any_is(self._terms, "QUANTIFIER"):
            raise refusal("of_which_events", self._words)
        # In "both are on time", the "late" that the names share has been replaced.
        is_new = unused and unused == keys_in(self._beside) and not is_of_opposites
        if is_new and names.share_a_word and any_is(terms_in(self._beside), "IS", "VERB"):
            raise refusal("unknown_event", self._beside, known=listed(names.keys))
        events = [] if is_a_table else list(names.keys)
        return meaning_of(self._terms, self._words, events, is_of_opposites)

    def _find(self, words: Sequence[Word]) -> Phrase | None:
        return self._names.find(words, self._is_a_question)

    def _with_denials_in_front(self, runs: Line) -> Line:
        """So "the bus is not late" becomes "not (the bus is late)"."""
        found = Line()
        for run in runs:
            before, denial = found.at(len(found) - 2), found.at(len(found) - 1)
            words = [*before.words, *run.words]
            is_inside = denial.has("NOT") and before.words and not (before.kinds or run.kinds)
            if is_inside and self._find(words):
                found[-2:] = [denial, Term(words)]
            else:
                found.append(run)
        return found

    def _add_run(self, runs: Line, at: int) -> None:
        words, before, after = runs[at].words, runs.at(at - 1), runs.at(at + 1)
        length, found = self._names.index.whole_at(words, 0)
        is_whole = len(found) == 1 and length == len(words)
        event = Phrase("name", found[0]) if is_whole else self._find(words)
        is_led = after.has("QUANTIFIER", "NOT") or (after.has("ONLY") and runs[at + 2 :])
        is_beside = is_led or before.has("QUANTIFIER") or not keys_in(words)
        if not event and is_beside and all(map(self._suits_every_name, keys_in(words))):
            self._beside += words
            return
        event = event or self._two_names(words) or self._names.event(words, self._is_a_question)
        if event.kind == "and" and (after.has("OR") or before.has("NOT")):
            raise refusal("needs_brackets", self._words)  # a boy who walks or cycles
        self._terms.append(Term(words, {"NAME": event}))

    def _suits_every_name(self, key: str) -> bool:
        users = self._names.using(key)
        users = users or [name for other in opposites_of(key) for name in self._names.using(other)]
        return len(users) > 1 if users else is_noun(key) or is_in("verbs", key)

    def _add_denial(self, name: Term, denial: Term) -> None:
        """So "a girl who does not sing" is a girl, and no singer."""
        if not (self._is_a_count or any_is(terms_in([*name.words[1:], *denial.words]), "WHO")):
            raise refusal("and_or_given", self._words)
        self._terms += [Term(denial.words, {"AND": "and"}), Term(denial.words, {"NOT": "sign"})]

    def _two_names(self, words: Sequence[Word]) -> Phrase | None:
        """Side by side, as in "a boy with glasses" or "12 boys wear glasses"."""
        names, is_a_question = self._names, self._is_a_question
        for term in telling(words)[:-1]:
            cut = words.index(term.words[-1]) + 1
            first, second, joint = words[:cut], words[cut:], terms_in(words[cut:])[0]
            is_a_clause = joint.has("WHO", "IS", "VERB", "ALSO") and not is_a_question
            is_first = names.find(first, False) or (opposites_of(term.key) and not is_a_question)
            if not (is_first and (names.find(second, False) or is_a_clause)):
                continue
            # "A boy wears glasses" may be about all the pupils, or only about the boys.
            is_an_adjective = not joint.has("IS", "VERB", "ALSO", "ON") or joint.words[0].is_prefix
            if not (self._is_a_count or joint.has("WHO") or (is_an_adjective and is_a_question)):
                raise refusal("and_or_given", words)
            return all_of([names.event(part, is_a_question) for part in (first, second)])
        return None
