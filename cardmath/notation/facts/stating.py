"""What some facts state, once they are read together: the total, the events and their numbers."""

from collections.abc import Sequence
from itertools import pairwise

from cardmath.chance.problems.phrases import Asked, Phrase, all_of, negated
from cardmath.chance.problems.stated import Stated
from cardmath.language import listed
from cardmath.notation.facts.events import EventText
from cardmath.notation.facts.names import EventNames, is_a_verb, keys_in, telling
from cardmath.notation.facts.sentences import Fact, facts_in, is_everyone
from cardmath.notation.text.spelling import is_plural, is_same
from cardmath.notation.text.terms import any_is, terms_in, up_to
from cardmath.notation.text.vocabulary import is_in, opposites_of, unprefixed
from cardmath.notation.text.words import Word, refusal, without_wrapping

MOST_FACTS = 60


class FactsReader:
    """It adds to `stated`, which may hold a table already."""

    def __init__(self, stated: Stated) -> None:
        self._stated, self.is_a_table = stated, bool(stated.groups)
        self.names = EventNames(stated.names)
        self._everyone: list[str] = []  # the word for them, such as "students"

    def read(self, lines: Sequence[Sequence[Word]]) -> None:
        facts = [fact for line in lines for fact in facts_in(line)]
        if len(facts) > MOST_FACTS:
            raise refusal("many_facts", facts[MOST_FACTS].words, most=MOST_FACTS)
        total = self._total_among(facts)
        facts = [fact for fact in facts if fact is not total]
        counted: list[Fact] = []
        for fact in facts:
            if not fact.is_of_them:
                counted.append(fact)
            elif counted[1:] and not fact.is_of_which:
                raise refusal("of_whom", fact.words)
            elif counted:
                fact.among = counted[-1].event
        for fact, after in reversed(list(pairwise(facts))):
            self._share_verb(fact, after)
        # Short facts give the names, which then show where a longer one is to be cut.
        texts = {fact: self._texts(fact) for fact in sorted(facts, key=_difficulty)}
        for before, fact in pairwise(facts):
            # In "20% of the girls walk and 30% cycle", the 30% may or may not be of the girls.
            is_loose = fact.follows and fact.is_a_sentence and not fact.is_a_share
            if is_loose and texts[before][1] and not texts[fact][1]:
                raise refusal("of_whom", fact.words)
        for fact in facts:
            self._state(fact, *texts[fact])
        groups = [*(x for x in self._stated.groups if len(x) > 2), *self._apart]
        self.names.among_several.update(name for group in groups for name in group)

    @property
    def _apart(self) -> list[list[str]]:
        return [[x for event in events for x in event.names()] for events in self._stated.exclusive]

    def _share_verb(self, fact: Fact, after: Fact) -> None:
        """In "30% of the girls and 40% of the boys wear glasses", the girls wear them too."""
        is_just_a_group = len(keys := keys_in(self.names.parted(fact.event))) == 1 and opposites_of(
            keys[0]
        )
        if fact.is_a_share and after.is_a_share and after.follows and is_just_a_group:
            fact.among, fact.is_a_share = fact.event, False
            fact.event = self._cut(self.names.parted(after.event), after)[1]

    def _total_among(self, facts: Sequence[Fact]) -> Fact | None:
        stated = self._stated
        totals = [fact for fact in facts if fact.amount and _says_total(fact)]
        if not totals and stated.total is None:
            totals = [fact for fact in (*facts[:1], *facts[-1:]) if _may_be_total(fact)][:1]
        if totals[1:] or (totals and stated.total and stated.total != totals[0].amount):
            raise refusal("twice", totals[-1].words)
        for total in totals:
            stated.total = total.amount
            self._everyone += [key for key in keys_in(unprefixed(total.event)) if is_plural(key)]
        return totals[0] if totals else None

    def _texts(self, fact: Fact) -> tuple[EventText, EventText | None]:
        event: Sequence[Word] = self.names.parted(fact.event)
        among = fact.among
        if fact.is_a_share:
            among, event = self._cut(event, fact)
        # "6 also play tennis" may be some of those who were just counted.
        terms = terms_in(event, unwanted=())
        if (
            fact.is_a_sentence
            and not among
            and any_is(terms, "ALSO")
            and terms == up_to(terms, "AND")
        ):
            raise refusal("of_whom", fact.words)
        if among and self._is_everyone(among):
            # Shares "of the teachers" and "of the students" cannot both be shares of everyone.
            nouns = [key for key in keys_in(self.names.parted(among)) if is_plural(key)][-1:]
            if nouns and self._everyone and not any(is_same(nouns, [x]) for x in self._everyone):
                raise refusal("share_of_what", among)
            self._everyone, among = [*self._everyone, *nouns], ()
        if fact.relation and is_everyone(event) and not self.names.find(event, False):
            event = ()  # the events are independent
        condition = EventText(among, self.names) if among else None
        return EventText(event, self.names, is_a_count=fact.is_a_count), condition

    def _is_everyone(self, words: Sequence[Word]) -> bool:
        keys = keys_in(self.names.parted(words))
        is_their_word = bool(keys) and any(is_same(keys, [word]) for word in self._everyone)
        return (is_their_word or is_everyone(words)) and not self.names.find(words, False)

    def _cut(self, words: Sequence[Word], fact: Fact) -> tuple[Sequence[Word], Sequence[Word]]:
        """From "the boys wear glasses": whom it is about, and what is said of them."""
        for term in telling(words)[:-1]:
            cut = words.index(term.words[-1]) + 1
            subject, after = words[:cut], terms_in(words[cut:])[0]
            is_in_the_middle = after.has("WHO", "AND", "OR", "IN", "ON", "THE", "A") or (
                after.has("NOUN") and not after.has("VERB")
            )
            if term.has("NOT", "AND", "OR", "ALL") or is_a_verb(term.key) or is_in_the_middle:
                continue
            is_named = self._is_everyone(subject) or self.names.find(subject, is_a_question=True)
            is_a_pair = opposites_of(term.key) and not any_is(terms_in(subject), "WHO")
            if is_named or is_a_pair or after.has("IS", "VERB", "ALSO", "NOT"):
                return subject, words[cut:]
        raise refusal("share_of_what", fact.words)

    def events_in(self, text: EventText, words: Sequence[Word]) -> list[Phrase]:
        """Those of a list such as "A, B and C". With no names, it is empty."""
        event = None if text.is_empty else text.meaning().event
        if event and event.kind != "and":
            raise refusal("which_events", words, known=listed(self.names.keys))
        return list(event.parts) if event else []

    def _state(self, fact: Fact, text: EventText, condition: EventText | None) -> None:
        stated = self._stated
        if fact.relation == "REST":  # it can only repeat that girls are those who are not boys
            if text.is_empty or negated(text.meaning().event) not in [
                x.event for x, _ in stated.values
            ]:
                raise refusal("not_a_fact", fact.words)
            return
        if fact.amount is None:
            events = self.events_in(text, fact.words) or [
                Phrase("name", x) for x in self.names.keys
            ]
            if len(events) < 2:
                raise refusal("not_a_fact", fact.words)
            groups = stated.independent if fact.relation == "INDEPENDENT" else stated.exclusive
            groups.append(tuple(events))
            return
        if text.is_empty:
            raise refusal("not_a_fact", fact.words)
        asked = text.meaning(self.is_a_table)
        if condition:
            among = condition.meaning(self.is_a_table)
            if among.given or asked.given:
                raise refusal("not_a_fact", fact.words)
            both = Asked(all_of([among.event, asked.event]))
            asked = both if fact.is_a_count else Asked(asked.event, among.event)
        if fact.words[0].key in ("p", "pr") and fact.words[1].text == "(":
            stated.chances.add(asked)
        stated.values.append((asked, fact.amount))


def _difficulty(fact: Fact) -> tuple[bool, bool, bool, int]:
    is_long = fact.is_a_sentence and (not fact.is_a_count or bool(fact.among))
    is_about_others = any_is(terms_in(unprefixed(fact.event), unwanted=()), "QUANTIFIER")
    return bool(fact.relation), is_about_others, is_long, 0 if is_long else len(keys_in(fact.event))


def _says_total(fact: Fact) -> bool:
    if "".join(word.text for word in fact.event) in ("N", "n", "n(U)", "n(ξ)", "n(Ω)", "n(S)"):
        return True
    words = unprefixed(without_wrapping(fact.event))
    return is_everyone(words) and any_is(terms_in(words), "TOTAL")


def _may_be_total(fact: Fact) -> bool:
    """Such as "30 students" or "in a class of 30", but not "bus = 12" or "20 have cars"."""
    terms = terms_in(unprefixed(fact.event))
    is_many = any(x.is_plural and (fact.is_a_sentence or is_in("people", x.key)) for x in terms)
    is_a_group = terms.at(len(terms) - 1).has("IN") and terms.at(0).has("IN")
    is_said_of = terms.at(0).has("IS") or any(is_a_verb(term.key) for term in terms)
    is_plain = is_everyone(fact.event) and (is_many or is_a_group) and not is_said_of
    return fact.is_a_count and not fact.is_a_share and is_plain
