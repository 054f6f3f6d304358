"""The names of events in facts, such as "plays football". No list gives them: the facts do."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cardmath.chance.problems.phrases import Phrase, negated
from cardmath.language import listed
from cardmath.notation.names import Index, is_negative, name_from
from cardmath.notation.spelling import is_close, is_part, is_same, listed_in
from cardmath.notation.vocabulary import is_in, is_noun, kinds_of, unprefixed
from cardmath.notation.words import Word, refusal, words_of

IDLE = {
    "THE",
    "A",
    "IS",
    "IN",
    "ON",
    "GLUE",
    "IDLE",
    "WHO",
    "ALSO",
    "EITHER",
    "STOP",
    "THEM",
    "TAKEN",
}


@dataclass(frozen=True)
class Spelling:
    """The words that tell an event, and the `light` ones, such as "plays", that may be left out."""

    main: tuple[str, ...]
    light: tuple[str, ...]
    is_all_light: bool

    @property
    def keys(self) -> tuple[str, ...]:
        return self.light + self.main


def is_idle(word: Word) -> bool:
    kinds = kinds_of(word).keys()
    return word.is_prefix or bool(kinds & IDLE and "NOT" not in kinds and not _is_a_letter(word))


def _is_a_letter(word: Word) -> bool:
    """As in "brand A" or "כיתה ב", where it is no article."""
    is_last = not word.row[word.start + 1 :].lstrip()[:1].isalpha()
    return (
        len(word.text) == 1
        and word.text.isalpha()
        and (word.start > 0 and word.text.isupper() or is_last)
    )


def spelling_of(words: Sequence[Word]) -> Spelling:
    if len(words) == 1 and words[0].is_quoted:
        words = words_of(name_from(words))
    kept = [word for word in words if not is_idle(word)] or [w for w in words if len(w.text) == 1]
    verbs = [w.start for w in words if kinds_of(w).keys() & {"IS", "VERB"} and w is not words[-1]]
    # A noun before the verb only says who or what: "the bus is late".
    light = [
        word
        for word in kept
        if "VERB" in kinds_of(word)
        and not is_noun(word.key)
        or is_in("people", word.key)
        or word.start <= max(verbs, default=-1)
        and (is_noun(word.key) or "VERB" in kinds_of(word))
    ]
    letters = [word for word in words if word.text == "A"]
    main = [word for word in kept if word not in light] or letters
    keys = [
        tuple(word.key.rstrip("'") for word in some)
        for some in (main or light, light if main else [])
    ]
    return Spelling(*keys, is_all_light=all(is_noun(word.key) for word in main))


class EventNames:
    """With `is_strict`, as for the keys of a Venn, two names are one only if they are spelt alike."""

    def __init__(self, names: Iterable[str] = (), is_strict: bool = False) -> None:
        self.is_strict = is_strict
        self._spellings: dict[str, Spelling] = {}
        self.index = Index(())
        for name in names:
            self._add(name, spelling_of(self.parted(words_of(name))))

    def __iter__(self):  # type: ignore[no-untyped-def]
        return iter(self._spellings)

    def _add(self, name: str, spelling: Spelling) -> Phrase:
        self._spellings[name] = spelling
        self.index = Index(self._spellings)
        return Phrase("name", name)

    def parted(self, words: Sequence[Word]) -> list[Word]:
        keys = [key for spelling in self._spellings.values() for key in spelling.keys]
        return unprefixed(words, lambda key: is_part([key], keys) or bool(_opposite(key)))

    def find(self, words: Sequence[Word], is_a_question: bool) -> Phrase | None:
        spelling = spelling_of(words)
        if not spelling.keys:
            return None
        if found := self._matching(spelling, words, is_a_question):
            return Phrase("name", found)
        # Girls are those who are not boys, and to fail is not to pass.
        for key in () if self.is_strict else spelling.keys:
            for other in _opposite(key):
                swapped = [other if each == key else each for each in spelling.keys]
                fitting = [
                    n
                    for n, known in self._spellings.items()
                    if is_part(swapped, known.keys) and is_part(known.main, swapped)
                ]
                fitting = fitting or [
                    n
                    for n, known in self._spellings.items()
                    if is_a_question and is_part(swapped, known.keys)
                ]
                if len(fitting) == 1:
                    return negated(Phrase("name", fitting[0]))
        return None

    def _matching(self, typed: Spelling, words: Sequence[Word], is_a_question: bool) -> str | None:
        known = self._spellings.items()
        found = [name for name, each in known if each.keys == typed.keys]
        found = found or [name for name, each in known if _is_same(each.keys, typed.keys)]
        if is_a_question or not self.is_strict:
            found = found or [
                name
                for name, each in known
                if _is_same(each.main, typed.main)
                and (is_part(each.light, typed.light) or is_part(typed.light, each.light))
            ]
        if is_a_question:
            plain = [
                (name, each) for name, each in known if not is_negative(name.casefold().split())
            ]
            found = found or [name for name, each in plain if is_part(typed.keys, each.keys)]
            found = found or [
                n for n, each in plain if is_part(typed.main, each.keys) and not each.light
            ]
        if found[1:]:
            raise refusal("too_alike", words, known=listed(found))
        return found[0] if found else None

    def event(self, words: Sequence[Word], is_a_question: bool) -> Phrase:
        if found := self.find(words, is_a_question):
            return found
        spelling = spelling_of(words)
        close = [
            name
            for name, each in self._spellings.items()
            if is_close(" ".join(each.main), " ".join(spelling.main))
        ]
        if is_a_question and close:
            raise refusal("misspelt", words, name=close[0])
        if is_a_question or not spelling.keys:
            raise refusal("unknown_event", words, known=listed(self._spellings))
        if not self.is_strict:
            told = [
                at
                for at, word in enumerate(words)
                if word.key.rstrip("'") in spelling.keys or word.is_quoted
            ]
            told = [at for at in told if not is_in("people", words[at].key)] or told
            words = words[told[0] : told[-1] + 1]
        return self._add(name_from(words), spelling)


def _is_same(first: Sequence[str], second: Sequence[str]) -> bool:
    """A Hebrew name may first be met with "the" or "in" joined to it."""
    bare = [key[1:] if key[0] in "הב" and len(key) > 3 else key for key in first]
    pairs = zip(first, bare, second, strict=False)
    return len(first) == len(second) and all(
        is_same([a], [c]) or is_same([b], [c]) for a, b, c in pairs
    )


def _opposite(key: str) -> list[str]:
    pairs = [entry.split() for entry in listed_in("opposites")]
    return [b for pair in pairs for a, b in (pair, pair[::-1]) if is_same([a], [key])]


def is_one_of_a_pair(key: str) -> bool:
    return bool(_opposite(key))
