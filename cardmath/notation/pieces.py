"""Sort the words of a question into the grammar's kinds. Each word has one, or is refused."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from cardmath.language import listed
from cardmath.notation.claims import Sort
from cardmath.notation.names import is_negative, keys_of
from cardmath.notation.parsing import Piece, Ways
from cardmath.notation.scope import Scope
from cardmath.notation.spelling import is_close, is_hebrew, is_plural, is_same
from cardmath.notation.vocabulary import Kinds, is_known, kinds_of, phrase_at, unprefixed
from cardmath.notation.words import Word, refusal

# These say nothing that the fields have not said already.
IDLE = {"THE", "A", "IS", "IN", "ON", "NOUN", "VERB", "GLUE", "UNIT", "STOP", "FAIR", "FEATURE"}
IDLE |= {"IDLE", "WHO", "THEM", "ALSO", "EITHER", "PRESET", "TAKEN", "BY"}
_NOT_IN_QUESTIONS = {"QUANTIFIER", "REST", "TOTAL", "END", "STOP_IF", "PART", "OF_WHICH", "MANY"}
_NOT_IN_QUESTIONS |= {"OVER", "YES", "NAY", "LETTERS_OF", "SIDED"}
_TERMINALS = {"NAME", "STAGE", "MEAN", "MEASURE", "COMMA", "AND", "OR", "BUT", "NOT", "NO", "THEN"}
_TERMINALS |= {"IN_ORDER", "MORE", "RELATION", "LIMIT", "BETWEEN", "INCLUSIVE", "QUALITY", "OPEN"}
_TERMINALS |= {"DIVISION", "CLOSE", "TO", "GIVEN", "NEITHER", "NOR", "OTHER", "NUMBER_OF", "ONLY"}
_TERMINALS |= {"THAN", "AS_MANY", "AS", "MOST", "OF_EACH", "FIRST_TIME", "REPEAT", "WITHIN"}


@dataclass(frozen=True)
class Numeral:
    """One number, or several as in "7 or 11". The rest is as in a `Check`."""

    values: tuple[Fraction, ...]
    role: str = ""
    is_vague: bool = False
    is_spelt: bool = False
    is_definite: bool = False


@dataclass
class _Phrase:
    words: Sequence[Word]
    kinds: Kinds

    def __contains__(self, kind: str) -> bool:
        return kind in self.kinds

    def has(self, *kinds: str) -> bool:
        return not self.kinds.keys().isdisjoint(kinds)

    @property
    def is_idle(self) -> bool:
        return bool(self.kinds) and self.kinds.keys() <= IDLE

    @property
    def is_plural(self) -> bool:
        return bool(self.words) and is_plural(self.words[-1].key)

    def way(self, kind: str, value: object = None) -> list[Piece]:
        return [Piece(kind, self.kinds.get(kind) if value is None else value, self.words)]


_NOTHING = _Phrase((), {})


def pieces_of(words: Sequence[Word], scope: Scope) -> list[Ways]:
    def is_own(key: str) -> bool:
        is_a_noun = any(is_same([key], [noun]) for noun in scope.own_nouns)
        return is_a_noun or scope.names.has_word(key) or scope.stage_names.has_word(key)

    words, phrases, start = unprefixed(words, is_own), [], 0
    while start < len(words):
        phrases.append(_phrase_at(words, start, scope))
        start += len(phrases[-1].words)
    line = _Line(_with_lists_joined(_with_one_denial(phrases)), scope)
    return [ways for at in range(len(line.phrases)) if (ways := line.ways(at)) != [[]]]


def _phrase_at(words: Sequence[Word], start: int, scope: Scope) -> _Phrase:
    """A name comes before a word that adds nothing, and stands beside one that means something."""
    word = words[start]
    is_signed = word.text == "-" and words[start + 1 :] and words[start + 1].start == word.start + 1
    if is_signed and not (start and words[start - 1].text[0].isdigit()):
        if number := kinds_of(words[start + 1]).get("NUMBER"):
            return _Phrase(words[start : start + 2], {"NUMBER": -number})
    length, kinds = phrase_at(words, start, _NOT_IN_QUESTIONS)
    if "LIMIT" in kinds and length > 1:  # "or more", but not in "or more than 4"
        inner, relation = phrase_at(words, start + 1)
        after = words[start + 1 + inner :]
        if "RELATION" in relation and after and "NUMBER" in kinds_of(after[0]):
            length, kinds = 1, kinds_of(word)
    named, names = scope.names.whole_at(words, start)
    staged, stages = scope.stage_names.whole_at(words, start)
    is_free = length == 1 and not word.is_prefix and kinds.keys() <= {"NOUN", "VERB", "PRESET"}
    if len(names) > 1 or len(stages) > 1:
        raise refusal("too_alike", [word], known=listed(names or stages))
    if is_free and not (names or stages):
        named, names = 1, scope.names.with_word(word.key)
        staged, stages = 1, [] if kinds or names else scope.stage_names.with_word(word.key)
        is_shared = len(stages) > 1 or any(is_same([word.key], [n]) for n in scope.own_nouns)
        kinds, stages = ({"NOUN": word.key}, []) if is_shared and not names else (kinds, stages)
    longest = max(length if kinds else 0, named if names else 0, staged if stages else 0)
    if not longest:
        return _Phrase([word], _spelt_out(word, scope))
    found = kinds if length == longest else {}
    if names and named == longest:
        found = {kind: value for kind, value in found.items() if kind not in IDLE - {"A"}}
        things = frozenset(thing for name in names for thing in scope.sorts[name])
        found["NAME"] = Sort(things, names[0] if len(names) == 1 else word.text)
        if is_negative(keys_of(names[0])) and scope.names.whole_at(words, start + 1)[1]:
            found["DENIES"] = scope.names.whole_at(words, start + 1)[1][0] if "NO" in kinds else ""
    elif stages and staged == longest:
        found = {kind: value for kind, value in found.items() if kind in ("NOUN", "A")}
        found["STAGE"] = scope.stages.index(stages[0])
    return _Phrase(words[start : start + longest], found)


def _spelt_out(word: Word, scope: Scope) -> Kinds:
    """Such as HHT. Any other word that is not known is refused."""
    initials = [[x for x in scope.sorts if x.casefold()[0] == letter] for letter in word.key]
    if word.text.isupper() and word.text[1:] and all(len(names) == 1 for names in initials):
        return {"LETTERS": [Sort(scope.sorts[names[0]], names[0]) for names in initials]}
    close = [name for name in [*scope.sorts, *scope.stages] if is_close(word.key, name)]
    if close and not is_known(word.key):
        raise refusal("misspelt", [word], name=close[0])
    raise refusal("unknown_word", [word], known=scope.listed())


def _with_one_denial(phrases: Sequence[_Phrase]) -> list[_Phrase]:
    """In "not on any day", and in Hebrew's "אף כדור אינו", two words make one "no"."""
    found: list[_Phrase] = []
    first: _Phrase | None = None
    for phrase in phrases:
        if first and ("ANY" in first) != ("ANY" in phrase) and phrase.has("NOT", "ANY"):
            first.kinds, first = {"NO": "no"}, None
            continue
        if phrase.has("NOT", "ANY", "AND", "OR", "BUT", "COMMA", "GIVEN"):
            first = phrase if phrase.has("NOT", "ANY") else None
        found.append(phrase)
    return found


def _with_lists_joined(phrases: Sequence[_Phrase]) -> list[_Phrase]:
    """The numbers of "2, 3 or 12" become one phrase, which spares the grammar many readings."""
    found: list[_Phrase] = []
    at = 0
    while at < len(phrases):
        end = last = at
        is_bounded = found and found[-1].kinds.get("RELATION", "equal") != "equal"
        while "NUMBER" in phrases[at] and not is_bounded and end + 2 < len(phrases):
            joint, after = phrases[end + 1], phrases[end + 2]
            if not (joint.has("OR", "COMMA") and after.kinds.keys() == {"NUMBER"}):
                break
            end += 2
            last = end if "OR" in joint else last
        if last > at and not (phrases[last + 1 :] and phrases[last + 1].has("LIMIT", "TO")):
            run = phrases[at : last + 1]
            words = [word for phrase in run for word in phrase.words]
            found.append(_Phrase(words, {"LIST": [each.kinds["NUMBER"] for each in run[::2]]}))
            at = last
        else:
            found.append(phrases[at])
        at += 1
    return found


class _Line:
    """What a phrase is can depend on its neighbours: "a six", "six dice", "the six dice"."""

    def __init__(self, phrases: Sequence[_Phrase], scope: Scope) -> None:
        self.phrases, self._scope = phrases, scope

    def __getitem__(self, at: int) -> _Phrase:
        return self.phrases[at] if 0 <= at < len(self.phrases) else _NOTHING

    def _beside(self, at: int, step: int) -> _Phrase:
        """The nearest phrase on that side that is not idle."""
        return self._beside(at + step, step) if self[at + step].is_idle else self[at + step]

    def ways(self, at: int) -> Ways:
        phrase, after = self[at], self[at + 1]
        if "A" in phrase and phrase.has("NAME", "STAGE"):
            is_an_article = after.has("NAME", "NUMBER", "QUALITY", "NOUN", "MEASURE", "DIVISION")
            if is_an_article and (phrase.words[0].text.islower() or not at):
                return [[]]
        if phrase.is_idle:
            return [[]]
        ways = [phrase.way(kind) for kind in phrase.kinds if kind in _TERMINALS]
        if "RELATION" in phrase and after.has("NUMBER", "TALLY"):
            ways = [way for way in ways if way[0].kind != "LIMIT"]
        for part in (self._numbers, self._places, self._wholes, self._likeness, self._others):
            ways += part(at)
        if "NUMBER_OF" in phrase and "NOUN" in phrase:  # מספר is "a number" and "the number of"
            counted = self[at + 2] if "THE" in after else after
            return [*(ways if counted.is_plural or "NAME" in counted else []), []]
        if "OTHER" in phrase and phrase.has("PLACE", "NUMBER"):
            is_other = (
                not self._is_a_number(at)
                and "THE" in self[at - 1]
                and not any(each.kinds.get("PLACE") == 1 for each in self.phrases)
                and any(each.kinds.get("NUMBER") == 1 for each in self.phrases[:at])
            )
            ways = [way for way in ways if (bool(way) and way[0].kind == "OTHER") == is_other]
        if not ways and not phrase.has(*IDLE):
            raise refusal("stuck.question", phrase.words, **self._hints())
        return [*ways, []] if not ways or self._may_be_idle(at) else ways

    def _may_be_idle(self, at: int) -> bool:
        """As "to" may, or a stage that is called "ball" in "a red ball"."""
        if "STAGE" in self[at]:
            return "NOUN" in self[at]
        is_a_range = "NUMBER" in self[at - 1] and "NUMBER" in self[at + 1] and "TO" in self[at]
        return self[at].has("IDLE", "IN", "ON") and not is_a_range

    def _hints(self) -> dict[str, object]:
        return {"name": self._scope.example}

    def _numbers(self, at: int) -> Ways:
        phrase, before, after = self[at], self[at - 1], self[at + 1]
        if "LIST" in phrase:
            role = "face" if "A" in before else "count" if _counts(after, 2) else ""
            return [phrase.way("NUMBER", Numeral(tuple(phrase.kinds["LIST"]), role))]
        if "FACES" in phrase:
            return [phrase.way("NUMBER", Numeral((phrase.kinds["FACES"],), "face")), *self._one(at)]
        if not phrase.has("NUMBER", "TALLY") or not self._is_a_number(at):
            return []
        if self._one(at):
            return [[]]
        value, word = phrase.kinds.get("TALLY", phrase.kinds.get("NUMBER")), phrase.words[0].text
        is_the = before.has("THE", "ALL", "BOTH") or ("THE" in after and is_hebrew(word))
        noun = self[at + 2] if "THE" in after else after
        is_led = value == 1 and is_hebrew(word) and before.has("NOUN") and "NUMBER_OF" not in before
        is_count = "TALLY" in phrase or is_led or _counts(noun, value)
        role = "face" if "A" in before and not is_count else "count" if is_count else ""
        is_bounded = self._beside(at, -1).has("RELATION", "ONLY") or self._beside(at, 1).has(
            "LIMIT"
        )
        is_vague = value == 1 and word.isalpha() and after.is_idle and "TALLY" not in phrase
        numeral = Numeral((value,), role, is_vague and not is_bounded, word.isalpha(), is_the)
        as_a_number = phrase.way("NUMBER", numeral)
        lead = self[at - 2] if before.has("THE", "RELATION") else before
        if self._scope.may_stop and is_count and lead.has("IN", "BY") and not is_the:
            raise refusal("in_how_many", [*lead.words, *phrase.words])  # wins in two games
        if value not in self._scope.sizes or "TALLY" in phrase and not (is_the or before.has("IN")):
            return [as_a_number]
        # It may only repeat how many draws there are.
        may_be_a_face = [as_a_number] if self._scope.numbers and not is_count else []
        if before.has("ALL", "BOTH"):
            return [[], *may_be_a_face]
        if (
            "IN" in lead
            and "RELATION" not in before
            and (is_count or is_the or self[at - 2].has("NUMBER"))
        ):
            return [[]]
        if is_the and (is_count or word.isalpha()):
            return [phrase.way("ALL", value), []]
        if is_count and "ON" in before:
            return [[]] if self._scope.numbers else [as_a_number, []]
        return (
            [as_a_number, []] if is_count and self._beside(at, -1).has("MEASURE") else [as_a_number]
        )

    def _one(self, at: int) -> Ways:
        """In "the first one" and "red ones" it is no number."""
        phrase, before = self[at], self[at - 1]
        is_a_pronoun = before.has("PLACE", "STAGE", "OTHER", "SAME", "NEITHER", "ALL", "NO") or (
            before.has("NAME", "QUALITY") and not self[at + 1].has("NAME", "NOUN")
        )
        return [[]] if "ONE" in phrase and is_a_pronoun else []

    def _is_a_number(self, at: int) -> bool:
        """The word שני is "two" before a plural, and "second" after "the" or beside a "first"."""
        if "PLACE" not in self[at] or "NUMBER" not in self[at]:
            return "PLACE" not in self[at]
        counted = self[at + 2] if "THE" in self[at + 1] else self[at + 1]
        if "THE" in self[at - 1]:
            return False
        return counted.is_plural or self[at - 1].has("RELATION", "ONLY") or self._is_unsure(at)

    def _is_unsure(self, at: int) -> bool:
        """Heads, tails and numbers have no plural in Hebrew that could tell."""
        has_a_first = any(phrase.kinds.get("PLACE") == 1 for phrase in self.phrases)
        return not has_a_first and self[at + 1].has("NUMBER", "COIN_SIDE")

    def _places(self, at: int) -> Ways:
        phrase = self[at]
        if "SERIES" in phrase and self._scope.may_stop:  # whoever wins the last game wins it
            return [phrase.way("PLACE", Place(-1))]
        if "PLACE" not in phrase:
            return []
        if "NUMBER" in phrase and self._is_a_number(at) and not self._is_unsure(at):
            return []
        return [phrase.way("PLACE", Place(int(phrase.kinds["PLACE"]) - 1))]

    def _wholes(self, at: int) -> Ways:
        phrase = self[at]
        if not phrase.has("ALL", "BOTH"):
            return []
        is_of = self[at - 1].has("IN", "ON") and bool(self._scope.sizes)  # the total of both dice
        is_a_pair = "BOTH" in phrase and any("AND" in each for each in self.phrases[at:])
        is_one = self._scope.size == 1 or bool(self._scope.stages)
        whole = phrase.way("ALL", 2 if "BOTH" in phrase else phrase.kinds["ALL"])
        return [whole, []] if is_of or (is_a_pair and is_one) else [whole]

    def _likeness(self, at: int) -> Ways:
        phrase = self[at]
        near = (self[at + step] for step in (1, -1, 2, -2))
        feature = next((each.kinds["FEATURE"] for each in near if "FEATURE" in each), "")
        likeness = (kind for kind in ("SAME", "DIFFERENT") if kind in phrase)
        return [
            phrase.way(kind, Likeness(kind == "SAME", feature, phrase.kinds[kind]))
            for kind in likeness
        ]

    def _others(self, at: int) -> Ways:
        phrase = self[at]
        ways: Ways = []
        if denied := phrase.kinds.get("DENIES"):  # "no rain" is also no day with rain
            ways.append(
                phrase.way("NO", "no") + phrase.way("NAME", Sort(self._scope.sorts[denied], denied))
            )
        if "LETTERS" in phrase:
            steps = [phrase.way("NAME", sort) for sort in phrase.kinds["LETTERS"]]
            ways.append(
                [piece for step in steps for piece in (*step, *phrase.way("THEN", "then"))][:-1]
            )
        if "DOUBLE" in phrase and self._beside(at, 1).has("NUMBER", "FACES", "NAME"):
            ways.append(phrase.way("ALL", 2))
        if "NOT" in phrase and "VERB" in self[at + 1] and self[at + 1].is_idle:
            ways.append(phrase.way("NO", "no"))  # she does not get a six
        if "SIGN" in phrase:
            ways += [[]] if self[at - 1].has("STAGE", "PLACE") else []
        return ways


@dataclass(frozen=True)
class Place:
    """A draw, or a stage among those of its kind, counting from 0. The last is -1."""

    index: int


@dataclass(frozen=True)
class Likeness:
    """`kind` is "pair" for a word that only suits two, such as "a double"."""

    is_same: bool
    feature: str
    kind: str


def _counts(noun: _Phrase, value: object) -> bool:
    """Whether a number before this word counts it, as in "two dice"."""
    return "NOUN" in noun and "NAME" not in noun and noun.is_plural == (value != 1)
