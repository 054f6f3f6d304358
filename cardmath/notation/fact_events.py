"""Events in facts and in questions about them: "A or not B", "neither", "football only"."""

from collections.abc import Callable, Sequence
from itertools import combinations

from cardmath.chance.problems.phrases import Asked, Phrase, negated
from cardmath.language import listed
from cardmath.notation.event_names import EventNames, is_idle, is_one_of_a_pair, spelling_of
from cardmath.notation.items import with_and_apart
from cardmath.notation.logic import Chain, joint_of
from cardmath.notation.parsing import Nonsense, Piece, Ways, readings
from cardmath.notation.vocabulary import Kinds, kinds_of, phrase_at, without_wrapping
from cardmath.notation.words import Word, refusal, words_of

Run = tuple[list[Word], Kinds]  # a word of logic with its kinds, or the words between with none
_LOGIC = ("AND", "OR", "BUT", "COMMA", "NOT", "NOR", "GIVEN", "OPEN", "CLOSE", "PRIME")
_COUNTING = ("QUANTIFIER", "NEITHER", "BOTH", "ONLY")
_NOT_IN_FACTS = ("RELATION", "LIMIT", "THEN", "REST", "SAME", "DIFFERENT", "END", "KEPT_OUT")
# How many of the events happen, out of how many there are.
QUANTIFIERS: dict[str, Callable[[int, int], bool]] = {
    "all": lambda n, size: n == size,
    "both": lambda n, size: n == size,
    "none": lambda n, size: n == 0,
    "neither": lambda n, size: n == 0,
    "some": lambda n, size: n >= 1,
    "one": lambda n, size: n == 1,
    "two": lambda n, size: n == 2,
    "at_most_one": lambda n, size: n <= 1,
    "at_least_two": lambda n, size: n >= 2,
}


def _joined(joint: str, parts: Sequence[Phrase]) -> Phrase:
    return parts[0] if len(parts) == 1 else Phrase(joint, parts=tuple(parts))


class _Denied(Phrase):
    """It was typed with a "not" in front, which may or may not reach past an "or"."""


class _PhraseReader:
    """Each method is a rule of the grammar."""

    joint = staticmethod(joint_of)

    def __init__(self, names: Sequence[str], is_a_table: bool) -> None:
        self._events, self._is_a_table = [Phrase("name", name) for name in names], is_a_table

    def asked(self, event: Phrase, given: Phrase | None) -> Asked:
        return Asked(event, given)

    def phrase(self, chain: Chain[Phrase]) -> Phrase:
        return (
            chain.joined(lambda joint, parts: _joined(joint, [*map(_plain, parts)]))
            if chain.joints
            else _plain(chain.parts[0])
        )

    def links(self, first: Phrase, joint: str | None, rest: Chain[Phrase] | None) -> Chain[Phrase]:
        if rest is None or joint is None:
            return Chain((first,))
        # Of letters, "not A or B" is the textbook's (not A) or B. Of words, it is often "neither".
        is_in_words = any(len(name) > 2 for name in first.names())
        if (
            joint == "or"
            and isinstance(first, _Denied)
            and is_in_words
            and not isinstance(rest.parts[0], _Denied)
        ):
            raise Nonsense("not_or")
        return rest.after(first, joint)

    def event_name(self, event: Phrase) -> Phrase:
        return event

    def bracketed(self, event: Phrase) -> Phrase:
        return event

    def denied(self, word: str, event: Phrase) -> Phrase:
        opposite = negated(_plain(event))
        return opposite if word == "sign" else _Denied(opposite.kind, opposite.name, opposite.parts)

    def primed(self, event: Phrase) -> Phrase:
        return negated(_plain(event))

    def names(self, first: Phrase, *rest: object) -> list[Phrase]:
        return [first, *rest[-1]] if isinstance(rest[-1], list) else [first]

    def neither(self, events: list[Phrase]) -> Phrase:
        if len(events) < 2:
            raise Nonsense("needs_joint")
        return _joined("and", [*map(negated, events)])

    def both_of(self, first: Phrase, joint: str, second: Phrase) -> Phrase:
        return _joined("and", [first, second])

    def only(self, first: Phrase, joint: str | None = None, second: Phrase | None = None) -> Phrase:
        chosen = [first, second] if second else [first]
        if self._is_a_table or any(each not in self._events for each in chosen):
            raise Nonsense("of_which_events")
        return _joined("and", [x if x in chosen else negated(x) for x in self._events])

    def quantified(self, word: str, named: list[Phrase] | None) -> Phrase:
        events = named or self._events
        is_of_two = word in ("both", "neither")
        if (self._is_a_table and not named) or len(events) < 2 or (is_of_two and len(events) > 2):
            raise Nonsense("of_which_events")
        if word == "some":
            return _joined("or", events)
        sizes = [n for n in range(len(events) + 1) if QUANTIFIERS[word](n, len(events))]
        ways = [chosen for size in sizes for chosen in combinations(events, size)]
        return _joined(
            "or", [_joined("and", [x if x in way else negated(x) for x in events]) for way in ways]
        )


def _plain(phrase: Phrase) -> Phrase:
    return Phrase(phrase.kind, phrase.name, phrase.parts)


class EventText:
    """The words of one event, sorted into names and logic. Making it adds its names to `names`.

    Its meaning waits until all the names are known, since "neither" is about all of them.
    """

    def __init__(
        self,
        words: Sequence[Word],
        names: EventNames,
        is_a_question: bool = False,
        is_a_count: bool = False,
    ) -> None:
        self._names, self._is_a_question, self._is_a_count = names, is_a_question, is_a_count
        self.words = without_wrapping(words)
        parted = names.parted(self.words)
        runs = self._runs(
            parted if names.is_strict or is_a_question else list(with_and_apart(parted))
        )
        runs = _with_one_denial(runs)
        self._text: list[Ways] = []
        for at, (these, kinds) in enumerate(runs):
            before, after = runs[at - 1][1] if at else {}, [each for _, each in runs[at + 1 :]]
            if not kinds:
                self._add_name(these, before, after)
            elif "NOT" in kinds and self._ends_in_a_name():
                self._add_denial(runs[at - 1][0], these, runs[at + 1 :])
            else:
                self._text.append([[Piece(kind, value, these)] for kind, value in kinds.items()])

    def _runs(self, words: Sequence[Word]) -> list[Run]:
        """The words of logic, each with its kinds, and the runs of other words between them."""
        runs: list[Run] = []
        at = 0
        while at < len(words):
            length, kinds = phrase_at(words, at, _NOT_IN_FACTS)
            named, found = self._names.index.whole_at(words, at)
            is_named = len(found) == 1 and named >= length and (named > 1 or self._is_a_question)
            logic = {} if is_named else self._logic(kinds, words[at + length :])
            length = named if is_named else length
            if (
                not logic
                and any(
                    w.is_a_sign and not w.is_quoted and w.text in "=:<>≤≥"
                    for w in words[at : at + length]
                )
                and not (is_named or self._names.is_strict)
            ):
                raise refusal("stuck.asked", words[at : at + length])
            if logic or not runs or runs[-1][1]:
                runs.append(([], logic))
            runs[-1][0].extend(words[at : at + length])
            at += length
        return runs

    def _logic(self, kinds: Kinds, after: Sequence[Word]) -> Kinds:
        logic = {kind: kinds[kind] for kind in (*_LOGIC, *_COUNTING) if kind in kinds}
        if "ANY" in kinds or ("EITHER" in kinds and not _has_logic(after)):
            return logic | {"ANY": None}
        if "NO" in kinds and not logic:
            logic = {"NOT": "no"}
        if kinds.keys() & {"IF", "AMONG"} and not self._names.is_strict:
            logic = {"GIVEN": None}
        if "QUANTIFIER" in logic:
            logic.pop("NOT", None)
        # "Both parents" and "only child" are names, unless more shows that they are logic.
        if logic.keys() & {"QUANTIFIER", "BOTH", "ONLY"} and after and "NEITHER" not in logic:
            has_more = _has_logic(after)
            is_known = (
                self._names.find(after, self._is_a_question) or spelling_of(after).is_all_light
            )
            is_sure = has_more or is_known or ("ONLY" in logic and not self._names.is_strict)
            return logic if is_sure or self._is_a_question else {}
        return logic

    def _ends_in_a_name(self) -> bool:
        return bool(self._text) and self._text[-1][0][0].kind == "NAME"

    def _add_denial(self, name: Sequence[Word], words: Sequence[Word], rest: Sequence[Run]) -> None:
        """ "A does not occur" is not A, and "a girl who does not sing" is a girl and not a singer."""
        if not rest or (not rest[0][1] and self._is_filler(rest[0][0])):
            self._text.append([[Piece("PRIME", None, words)]])
            return
        is_and = self._is_a_count or any("WHO" in kinds_of(word) for word in (*name[1:], *words))
        if not is_and:
            raise refusal("and_or_given", [*name, *words, *rest[0][0]])
        self._text += [[[Piece("AND", "and", words)]], [[Piece("NOT", "sign", words)]]]

    def _is_filler(self, words: Sequence[Word]) -> bool:
        return spelling_of(words).is_all_light and not self._names.find(words, False)

    def _add_name(self, words: Sequence[Word], before: Kinds, after: Sequence[Kinds]) -> None:
        is_beside = bool(after) and (
            after[0].keys() & {"QUANTIFIER", "NEITHER", "BOTH", "NOT"}
            or ("ONLY" in after[0] and after[1:])
        )
        is_after = "QUANTIFIER" in before or (
            self._text and self._text[-1][0][0].kind in ("PRIME", "CLOSE")
        )
        is_empty = not spelling_of(words).keys
        is_shared = all(self._names.index.with_word(key)[1:] for key in spelling_of(words).keys)
        if is_empty or ((is_beside or is_after) and (is_shared or self._is_filler(words))):
            return
        self._text += [[[piece]] for piece in self._named(words)]

    def _named(self, words: Sequence[Word]) -> list[Piece]:
        """One name, or two side by side as in "a boy with glasses"."""
        names, is_a_question = self._names, self._is_a_question
        is_whole = names.is_strict and not is_a_question or names.find(words, is_a_question)
        for cut in () if is_whole else range(1, len(words)):
            first, second = words[:cut], words[cut:]
            if is_idle(first[-1]) and len(first) > 1 or spelling_of(first).is_all_light:
                continue
            is_first = names.find(first, is_a_question) or (
                not is_a_question and is_one_of_a_pair(first[-1].key)
            )
            joint = kinds_of(second[0])
            has_a_verb = bool(joint.keys() & {"IS", "VERB"})
            if is_first and (
                names.find(second, is_a_question)
                or (has_a_verb or "WHO" in joint)
                and not is_a_question
            ):
                # "A boy wears glasses" may be about all the pupils, or only about the boys.
                if (
                    not self._is_a_count
                    and "WHO" not in joint
                    and (has_a_verb or not is_a_question)
                ):
                    raise refusal("and_or_given", words)
                events = [names.event(each, is_a_question) for each in (first, second)]
                return [Piece("NAME", _joined("and", events), words)]
        return [Piece("NAME", names.event(words, is_a_question), words)]

    def meaning(self, is_a_table: bool = False) -> Asked:
        if not self._text:
            raise refusal("unfinished.asked", self.words)
        reader = _PhraseReader(list(self._names), is_a_table)
        found: list[Asked] = list(dict.fromkeys(readings("asked", self._text, reader, self.words)))
        by_cells = {self._cells(asked): asked for asked in reversed(found)} if found[1:] else {}
        meant = [asked for cells, asked in by_cells.items() if any(cells)] or found[:1]
        if meant[1:]:
            raise refusal("two_readings", self.words, first=meant[0], second=meant[1])
        return meant[0]

    def _cells(self, asked: Asked) -> tuple[bool, ...]:
        names = list(self._names)[:12]
        worlds = [set(some) for size in range(len(names) + 1) for some in combinations(names, size)]
        parts = [part for part in (asked.event, asked.given) if part]
        return tuple(part.holds(world.__contains__) for part in parts for world in worlds)

    def events(self) -> list[Phrase]:
        """The events of a list such as "A, B and C"."""
        event = self.meaning().event if self._text else None
        if event is None:
            return []
        if event.kind != "and":
            raise refusal("which_events", self.words, known=listed(self._names))
        return list(event.parts)


def _has_logic(words: Sequence[Word]) -> bool:
    return any(kinds_of(word).keys() & set(_LOGIC) for word in words)


def _with_one_denial(runs: Sequence[Run]) -> list[Run]:
    """In "does not play either", and in Hebrew's "לא משחק באף אחד", two words make one "none"."""
    denials = [at for at, (_, kinds) in enumerate(runs) if kinds.keys() & {"NOT", "ANY"}]
    words = [word for these, _ in runs for word in these]
    if not any("ANY" in kinds for _, kinds in runs):
        return list(runs)
    if sum(bool(kinds) for _, kinds in runs) > len(denials) or denials[2:]:
        raise refusal("of_which_events", words)
    is_none = bool(denials[1:]) or "QUANTIFIER" in runs[denials[0]][1]
    first = (runs[denials[0]][0], {"QUANTIFIER": "none" if is_none else "some"})
    others = [word for at, (these, _) in enumerate(runs) if at not in denials for word in these]
    return [first, (others, {})] if others else [first]


def _words(text: object) -> list[Word]:
    return words_of(text) or words_of(None)  # which refuses it


def read_events(texts: Sequence[object]) -> list[Asked]:
    names = EventNames(is_strict=True)
    return [text.meaning() for text in [EventText(_words(text), names) for text in texts]]


def read_event(text: object, names: Sequence[str], is_a_table: bool = False) -> Asked:
    return EventText(_words(text), EventNames(names, is_strict=True), True).meaning(is_a_table)
