"""The names of events, such as "plays football". No list gives them: the facts themselves do."""

from collections.abc import Iterable, Sequence

from cardmath.chance.problems.phrases import Phrase, negated
from cardmath.language import listed
from cardmath.notation.text.names import Index, are_one, is_negative, name_from
from cardmath.notation.text.spelling import is_close, is_part, is_same, listed_in
from cardmath.notation.text.terms import Term, terms_in, words_in
from cardmath.notation.text.vocabulary import is_in, is_noun, opposites_of, unprefixed
from cardmath.notation.text.words import Word, refusal, words_of

_IDLE = ("THE", "A", "IS", "IN", "ON", "WHO", "THEM", "ALSO", "EITHER", "STOP", "IDLE", "CHANCE")
Keys = Sequence[str]


def telling(words: Sequence[Word]) -> list[Term]:
    """The terms that tell one event from another, and not "the", "is" or "of"."""
    terms = terms_in(words, unwanted=("QUANTIFIER", "GLUE", "TAKEN"))

    def is_idle(at: int, term: Term) -> bool:
        is_a_name = term.is_a_letter and (at or not terms[1:] or terms[1].has("IS", "VERB"))
        return term.words[0].is_prefix or (term.has(*_IDLE) and not (is_a_name or term.has("NOT")))

    return [term for at, term in enumerate(terms) if not is_idle(at, term)]


def keys_in(words: Sequence[Word]) -> list[str]:
    if len(words) == 1 and words[0].is_quoted:
        words = words_of(name_from(words))
    return [word.key.rstrip("'") for word in words_in(telling(words))]


def is_a_verb(key: str) -> bool:
    return is_in("verbs", key) and not is_noun(key)


class EventNames:
    """Words such as "plays" and "student" may be left out of a name, or added to it."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.keys: dict[str, Keys] = {}
        self.index = Index(())
        self.among_several: set[str] = set()  # these have more than one alternative
        for name in names:
            self.add(name, keys_in(self.parted(words_of(name))))

    def add(self, name: str, keys: Keys) -> Phrase:
        self.keys[name] = keys
        self.index = Index(self.keys)
        return Phrase("name", name)

    def as_typed(self, words: Sequence[Word]) -> Phrase:
        """The event of just this name, which is new unless one is spelt like it."""
        name = name_from(words)
        known = next((other for other in self.keys if are_one(other, name)), None)
        return Phrase("name", known) if known else self.add(name, keys_in(words))

    def parted(self, words: Sequence[Word]) -> list[Word]:
        return unprefixed(words, lambda key: bool(self.using(key) or opposites_of(key)))

    def using(self, key: str) -> list[str]:
        return [name for name, keys in self.keys.items() if _has(keys, key)]

    @property
    def share_a_word(self) -> bool:
        """As "the bus is late" and "the train is late" do. A verb does not count."""
        keys = (key for own in self.keys.values() for key in own if not is_in("verbs", key))
        return any(self.using(key)[1:] for key in keys)

    def is_light(self, key: str) -> bool:
        """Whether a word can be passed over. No word that tells two known names apart can."""
        is_plain = (is_in("verbs", key) or is_in("people", key)) and key not in listed_in("girls")
        return is_plain and not any(map(self.using, [key, *opposites_of(key)]))

    def find(self, words: Sequence[Word], is_a_question: bool) -> Phrase | None:
        """The event that some words name. Girls are not boys, and to fail is not to pass."""
        keys = keys_in(words)
        if found := self._named(keys, is_a_question):
            return Phrase("name", found)
        for key, other in [(each, opposite) for each in keys for opposite in opposites_of(each)]:
            if is_in("qualities", key):  # what is not faulty may still be scratched
                continue
            swapped = [other if each == key else each for each in keys]
            found = self._named(swapped, is_a_question)
            if found and _has(self.keys[found], other) and found not in self.among_several:
                return negated(Phrase("name", found))
        return None

    def _named(self, keys: Keys, is_a_question: bool) -> str | None:
        found = [name for name, own in self.keys.items() if keys and is_same(own, keys)]
        found = [name for name in found if list(self.keys[name]) == list(keys)] or found
        found = found or [name for name in self.keys if self._fits(name, keys, is_a_question)]
        return found[0] if len(found) == 1 else None

    def _fits(self, name: str, keys: Keys, is_a_question: bool) -> bool:
        """A question may use a part of a name. In a fact, "smoker" is not "heavy smoker"."""
        own = self.keys[name]
        extra = [key for key in keys if not _has(own, key)]
        missing = [key for key in own if not any(_has([key], each) for each in keys)]
        # "Likes tea" is not "drinks tea", and "the bus is late" is not "the car is late".
        are_verbs_at_odds = any(map(is_a_verb, extra)) and any(map(is_a_verb, missing))
        if len(extra) == len(keys) or are_verbs_at_odds or (is_negative(name) and missing):
            return False
        needed = [x for x in missing if not (is_in("verbs", x) or is_in("people", x))]
        if not needed:
            is_subject = is_a_question and not any(map(is_noun, missing))
            nouns = [x for x in extra if is_subject and is_in("nouns", x) and not self.using(x)]
            return all(self.is_light(x) or x in nouns for x in extra)
        # Nothing may take the place of a missing word: "the bus is on time" is not "late".
        is_short = is_a_question or all(self.using(x)[1:] for x in needed)
        return is_short and all(is_in("people", x) and self.is_light(x) for x in extra)

    def event(self, words: Sequence[Word], is_a_question: bool) -> Phrase:
        """In a fact, words that name no known event give a new one."""
        if found := self.find(words, is_a_question):
            return found
        keys, terms = keys_in(words), telling(words)
        if keys and not is_a_question:
            while terms[1:] and is_in("people", terms[0].key) and self.is_light(terms[0].key):
                del terms[0]  # students play football
            first, last = (words.index(terms[at].words[at]) for at in (0, -1))
            return self.add(name_from(words[first : last + 1]), keys_in(words_in(terms)))
        if len(keys) == 1 and self.using(keys[0])[1:]:
            raise refusal("too_alike", words, known=listed(self.using(keys[0])))
        for name, own in self.keys.items():
            if len(keys) == 1 and not is_negative(name) and any(is_close(x, keys[0]) for x in own):
                raise refusal("misspelt", words, name=name)
        raise refusal("unknown_event", words, known=listed(self.keys))


def _has(keys: Keys, key: str) -> bool:
    """A Hebrew name may first be met with "the" or "in" joined to it."""
    bare = [each[1:] for each in keys if len(each) > 3 and each[0] in "הב"]
    return is_part([key], [*keys, *bare])
