"""Read facts, one after another: "P(A) = 0.3", "18 play football", "60% of the boys pass"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardmath.chance.problems.amounts import Amount
from cardmath.chance.problems.phrases import Asked, Phrase
from cardmath.chance.problems.stated import Stated
from cardmath.notation.amounts import ARITHMETIC, amount_in
from cardmath.notation.event_names import EventNames, is_idle, is_one_of_a_pair, spelling_of
from cardmath.notation.fact_events import EventText
from cardmath.notation.items import with_and_apart
from cardmath.notation.spelling import is_plural, is_same
from cardmath.notation.vocabulary import is_in, is_noun, kinds_of, phrases_in, unprefixed
from cardmath.notation.words import Word, refusal

MOST_FACTS = 60
RELATIONS = ("INDEPENDENT", "EXCLUSIVE")


@dataclass
class _Fact:
    """`event` is what the number is about, and `among` those that it is a share of."""

    words: Sequence[Word]
    event: Sequence[Word]
    amount: Amount | None = None
    relation: str = ""
    among: Sequence[Word] = ()
    is_a_sentence: bool = False

    @property
    def is_a_count(self) -> bool:
        amount = self.amount
        return bool(
            amount and amount.text.isdigit() and amount.constant >= (1 if self.is_a_sentence else 2)
        )


def relation_in(words: Sequence[Word]) -> tuple[str, list[Word]]:
    """Such as "INDEPENDENT", if the words say so, and the other words."""
    phrases = list(phrases_in(unprefixed(words)))
    found = [kind for _, kinds in phrases for kind in RELATIONS if kind in kinds]
    if len(found) != 1:
        return "", list(words)
    for these, kinds in phrases:
        if "NOT" in kinds and these[-1] is not words[0] and _is_next_to(these, phrases, found[0]):
            raise refusal("denied_relation", words)
    return found[0], [word for these, kinds in phrases if found[0] not in kinds for word in these]


def _is_next_to(
    these: Sequence[Word], phrases: Sequence[tuple[Sequence[Word], dict[str, object]]], kind: str
) -> bool:
    at = next(n for n, (words, _) in enumerate(phrases) if words is these)
    return bool(phrases[at + 1 :]) and kind in phrases[at + 1][1]


def _facts_in(line: Sequence[Word]) -> Iterator[list[Word]]:
    """A comma or an "and" ends a fact once it has its number, if another number follows."""
    words, fact, depth = list(with_and_apart(line)), [], 0
    for at, word in enumerate(words):
        kinds, rest = kinds_of(word), words[at + 1 :]
        depth += ("OPEN" in kinds) - ("CLOSE" in kinds)
        is_next = "COMMA" in kinds or _has_a_sign(fact) or (rest and _is_a_number(rest[0]))
        is_a_break = kinds.keys() & {"COMMA", "AND", "BUT"} and is_next and not depth
        is_whole = _has_a_sign(fact) or not _has_a_sign(_up_to_a_comma(rest)) or "COMMA" in kinds
        if word.text in ".;" or (is_a_break and is_whole and _is_whole(fact) and _is_whole(rest)):
            yield from [fact] if fact else []
            fact = []
        elif fact or not (kinds.keys() & {"AND", "COMMA"} or word.text in "•*-"):
            fact.append(word)
    yield from [fact] if fact else []


def _up_to_a_comma(words: Sequence[Word]) -> Sequence[Word]:
    return words[: next((at for at, word in enumerate(words) if word.text in ",;."), len(words))]


def _has_a_sign(words: Sequence[Word]) -> bool:
    return any("SIGN" in kinds_of(word) for word in words)


def _is_a_number(word: Word) -> bool:
    kinds = kinds_of(word)
    return "PART" in kinds or (
        "NUMBER" in kinds and not (word.text.isalpha() and kinds["NUMBER"] < 3)
    )


def _is_whole(words: Sequence[Word]) -> bool:
    is_a_relation = any(kinds.keys() & set(RELATIONS) for _, kinds in phrases_in(words))
    return _has_a_sign(words) or any(map(_is_a_number, words)) or is_a_relation


def _fact_of(words: Sequence[Word]) -> _Fact:
    signs = [at for at, word in enumerate(words) if "SIGN" in kinds_of(word)]
    if signs and 0 < signs[-1] < len(words) - 1:
        number = [word for word in words[signs[-1] + 1 :] if not is_noun(word.key)]
        return _Fact(words, words[: signs[-1]], amount_in(number or words[-1:]))
    relation, others = relation_in(words)
    if relation and not any(map(_is_a_number, words)):
        return _Fact(words, others, relation=relation)
    start, end = _number_among(words)
    before, after = words[:start], words[end:]
    fact = _Fact(words, [*before, *after], amount_in(words[start:end]), is_a_sentence=True)
    if before and after and not _is_everyone(before):  # of the boys, 60% pass
        lead = unprefixed([_with_of_apart(before[0])[0]])[0]
        if not kinds_of(lead).keys() & {"IN", "IF", "AMONG", "GIVEN"}:
            raise refusal("not_a_fact", words)
        among = [*_with_of_apart(before[0]), *before[1:]][1:]
        fact.event, fact.among = after, [word for word in among if word.text != ","]
    elif after:
        fact.event = [*_with_of_apart(after[0]), *after[1:]]
    return fact


def _with_of_apart(word: Word) -> list[Word]:
    """In Hebrew, "of the" is מה in front of a word."""
    return word.cut(2) if word.text.startswith("מה") and len(word.text) > 4 else [word]


def _number_among(words: Sequence[Word]) -> tuple[int, int]:
    """Where the fact's number begins and ends. It is the first, unless that is part of a name."""
    is_arithmetic = [
        bool(kinds_of(word).keys() & set(ARITHMETIC) - {"OPEN", "CLOSE"}) for word in words
    ]
    numbers = [
        at
        for at, word in enumerate(words)
        if _is_a_number(word) or (not at and "NUMBER" in kinds_of(word))
    ]
    if not numbers:
        raise refusal("not_a_fact", words)
    start = end = numbers[0]
    while end < len(words) and is_arithmetic[end]:
        end += 1
    for joint in (["in"], ["out", "of"], ["מתוך"]):  # 1 in 5
        after = end + len(joint)
        if [word.key for word in words[end:after]] == joint and after in numbers:
            end = after + 1
    if numbers[-1] >= end and start:
        raise refusal("not_a_fact", words)
    return start, end


def _is_everyone(words: Sequence[Word]) -> bool:
    """Such as "in a class of" or "students"."""
    kept = [w for w in unprefixed(words) if not is_idle(w) and w.text != ","]
    kinds = [kinds for _, kinds in phrases_in(kept)]
    return all(each.keys() & {"NOUN", "TOTAL", "ALL", "NUMBER_OF"} for each in kinds) and not any(
        is_one_of_a_pair(w.key) for w in kept
    )


def _says_total(fact: _Fact) -> bool:
    kinds = [kinds for _, kinds in phrases_in(unprefixed(fact.event))]
    is_plain = all(
        each.keys() & {"TOTAL", "NOUN", "NUMBER_OF", "IN", "ON", "THE", "A", "GLUE", "IS"}
        for each in kinds
    )
    return (
        is_plain
        and any("TOTAL" in each for each in kinds)
        or [w.text for w in fact.event] in (["N"], ["n"])
    )


def _may_be_total(fact: _Fact) -> bool:
    """Such as "30 students", but not "bus = 12"."""
    nouns = [word.key for word in unprefixed(fact.event) if is_noun(word.key)]
    is_many = any(is_plural(key) and (fact.is_a_sentence or is_in("people", key)) for key in nouns)
    has_a_verb = any(
        kinds_of(w).keys() & {"VERB", "NOUN"} == {"VERB"} or w.key in ("has", "have")
        for w in fact.event
    )
    return fact.is_a_count and is_many and _is_everyone(fact.event) and not has_a_verb


def _difficulty(fact: _Fact) -> tuple[bool, bool, int]:
    is_a_share = fact.is_a_sentence and not fact.is_a_count
    return bool(fact.relation), is_a_share, 0 if is_a_share else len(spelling_of(fact.event).main)


class FactsReader:
    def __init__(self, stated: Stated) -> None:
        self._stated, self.is_a_table = stated, bool(stated.groups)
        self.names = EventNames(stated.names)
        self._subjects: list[str] = []

    def read(self, lines: Sequence[Sequence[Word]]) -> None:
        facts = [_fact_of(words) for line in lines for words in _facts_in(line)]
        if len(facts) > MOST_FACTS:
            raise refusal("many_facts", facts[MOST_FACTS].words, most=MOST_FACTS)
        facts = self._without_total(facts)
        # Short facts give the names, which then show where a longer one is to be cut.
        order = sorted(range(len(facts)), key=lambda at: _difficulty(facts[at]))
        texts = {at: self._texts(facts[at], is_first=not at) for at in order}
        for at, fact in enumerate(facts):
            self._state(fact, *texts[at])

    def _without_total(self, facts: Sequence[_Fact]) -> list[_Fact]:
        totals = [fact for fact in facts if fact.amount and _says_total(fact)]
        if not totals and self._stated.total is None:
            totals = [fact for fact in facts[:1] + facts[1:][-1:] if _may_be_total(fact)][:1]
        if totals[1:] or (totals and self._stated.total and self._stated.total != totals[0].amount):
            raise refusal("twice", totals[-1].words)
        self._stated.total = totals[0].amount if totals else self._stated.total
        return [fact for fact in facts if fact not in totals]

    def _texts(self, fact: _Fact, is_first: bool) -> tuple[EventText, EventText | None]:
        event, among = self.names.parted(fact.event), fact.among
        kinds = [kinds for _, kinds in phrases_in(event)]
        if fact.is_a_sentence and kinds:
            # "6 of them" and "6 also" may be some of those just counted.
            leading = kinds[
                : next(
                    (n for n, each in enumerate(kinds) if each.keys() & {"AND", "QUANTIFIER"}),
                    len(kinds),
                )
            ]
            is_of_them = (
                any(each.keys() & {"THEM", "OF_WHICH"} for each in kinds[:2]) and not is_first
            )
            is_a_share = (
                bool(kinds[0].keys() & {"IN", "AMONG"}) and "THEM" not in kinds[0] and not among
            )
            if is_of_them or (
                any("ALSO" in each for each in leading)
                and not (among or is_a_share)
                and len(leading) == len(kinds)
            ):
                raise refusal("of_whom", fact.words)
            if (
                is_a_share
                and fact.words[0].start < event[0].start
                and any(map(_is_a_number, [w for w in fact.words if w.start < event[0].start]))
            ):
                among, event = self._cut(event[1:], fact)
        if among and _is_everyone(among) and not self.names.find(among, False):
            self._note_subject(among)
            among = ()
        condition = EventText(among, self.names) if among else None
        return EventText(event, self.names, is_a_count=fact.is_a_count), condition

    def _cut(self, words: Sequence[Word], fact: _Fact) -> tuple[Sequence[Word], Sequence[Word]]:
        """From "the boys wear glasses": whom it is about, and what is said of them."""
        cuts = []
        for cut in range(1, len(words)):
            subject, kinds = words[:cut], kinds_of(words[cut])
            if (
                not spelling_of(subject).keys
                or is_idle(subject[-1])
                or kinds_of(subject[-1]).keys() & {"NOT", "AND", "OR", "ALL"}
            ):
                continue
            is_named = (
                _is_everyone(subject)
                or is_one_of_a_pair(subject[-1].key)
                or self.names.find(subject, not spelling_of(subject).is_all_light)
            )
            if kinds.keys() & {"WHO", "AND", "OR", "IN", "ON"} or (
                is_noun(words[cut].key) and "VERB" not in kinds
            ):
                continue
            if spelling_of(subject).is_all_light and not is_named:
                continue
            if kinds.keys() & {"IS", "VERB", "ALSO", "NOT", "GLUE"} or is_named:
                cuts.append(cut)
        if not cuts:
            raise refusal("share_of_what", fact.words)
        return words[: cuts[0]], words[cuts[0] :]

    def _note_subject(self, words: Sequence[Word]) -> None:
        """Shares "of the teachers" and "of the students" cannot both be shares of everyone."""
        nouns = [
            word.key
            for word in self.names.parted(words)
            if is_noun(word.key) and is_plural(word.key)
        ]
        if nouns and not all(is_same(nouns[-1:], [other]) for other in self._subjects):
            raise refusal("share_of_what", words)
        self._subjects += nouns[-1:]

    def _state(self, fact: _Fact, text: EventText, condition: EventText | None) -> None:
        if fact.amount is None:
            events = text.events() or [Phrase("name", name) for name in self.names]
            is_independent = fact.relation == "INDEPENDENT"
            (self._stated.independent if is_independent else self._stated.exclusive).append(
                tuple(events)
            )
            return
        asked = text.meaning(self.is_a_table)
        if condition:
            among = condition.meaning(self.is_a_table)
            if among.given or asked.given:
                raise refusal("not_a_fact", fact.words)
            both = Phrase("and", parts=(among.event, asked.event))
            asked = Asked(both) if fact.is_a_count else Asked(asked.event, among.event)
        if fact.words[0].key in ("p", "pr") and fact.words[1].text == "(":
            self._stated.chances.add(asked)
        self._stated.values.append((asked, fact.amount))
