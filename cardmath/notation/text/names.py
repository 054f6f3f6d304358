"""The names of outcomes and events, and how words find them however they are spelt."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from cardmath.notation.text.spelling import is_same, stems
from cardmath.notation.text.vocabulary import is_in, kinds_of
from cardmath.notation.text.words import Word, as_typed, refusal, words_of

Thing = str | int | Fraction
LONGEST_NAME = 100


@lru_cache(10_000, typed=True)
def keys_of(name: Thing) -> tuple[str, ...]:
    return tuple(word.key.strip('"') for word in words_of(str(name)))


def name_from(words: Sequence[Word]) -> str:
    name = words[0].text[1:-1] if len(words) == 1 and words[0].is_quoted else as_typed(words)
    if len(name) > LONGEST_NAME or not name.strip():
        raise refusal("long_name", words, most=LONGEST_NAME)
    return name.strip()


def is_negative(name: str) -> bool:
    """Whether a name holds a denial, as "no rain" does. Its "rain" is then not rain."""
    keys = keys_of(name)
    return len(keys) > 1 and any(kinds_of(key).keys() & {"NOT", "NO"} for key in keys)


def are_one(first: str, second: str) -> bool:
    """Side by side in one list, תלמידים and תלמידות are two names, but red and Reds are one."""
    keys = keys_of(first), keys_of(second)
    return is_same(*keys) and _genders(keys[0]) == _genders(keys[1])


def _genders(keys: Sequence[str]) -> list[bool | None]:
    """Whether each word is feminine. Of מורה nobody can tell."""
    are_feminine = (key.endswith(("ה", "ת")) for key in keys)
    are_unsure = (key.endswith("ה") and is_in("either_gender", key) for key in keys)
    return [None if unsure else each for each, unsure in zip(are_feminine, are_unsure, strict=True)]


class Index:
    def __init__(self, names: Iterable[str]) -> None:
        self._by_stem: dict[str, list[str]] = {}
        for name in names:
            for stem in {stem for key in keys_of(name) for stem in stems(key)}:
                self._by_stem.setdefault(stem, []).append(name)

    def has_word(self, key: str) -> bool:
        return any(stem in self._by_stem for stem in stems(key))

    def whole_at(self, words: Sequence[Word], start: int) -> tuple[int, list[str]]:
        """The length of the longest name that begins here, and the names that are spelt so."""
        first = words[start]
        if first.is_quoted:
            name = name_from([first])
            alike = self.spelt(keys_of(name))
            return 1, [name] if name in alike else alike
        lengths = {len(keys_of(name)) for name in self._holding(first.key) if not first.is_prefix}
        for length in sorted(lengths, reverse=True):
            if found := self.spelt([word.key for word in words[start : start + length]]):
                return len(keys_of(found[0])), found
        return 0, []

    def spelt(self, keys: Sequence[str]) -> list[str]:
        """The closest spellings come alone: the very one, or else those of the same gender."""
        alike = [name for name in self._holding("".join(keys[:1])) if is_same(keys, keys_of(name))]
        exact = [name for name in alike if keys_of(name) == tuple(keys)]
        return exact or [x for x in alike if _genders(keys_of(x)) == _genders(keys)] or alike

    def with_word(self, key: str) -> list[str]:
        """Such as "milk chocolate" and "dark chocolate", for "chocolate"."""
        return [name for name in self._holding(key) if not is_negative(name)]

    def _holding(self, key: str) -> list[str]:
        return list(dict.fromkeys(x for stem in stems(key) for x in self._by_stem.get(stem, ())))
