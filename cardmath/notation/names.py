"""From the words of an item to the name of an outcome, and from a word back to its outcomes."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from cardmath.notation.spelling import is_feminine, is_hebrew, is_plural, is_same, stems
from cardmath.notation.vocabulary import is_in, is_noun, kinds_of, plain_kinds
from cardmath.notation.words import Word, as_typed, refusal, words_of

Thing = str | int | Fraction
LONGEST_NAME = 60


def keys_of(name: object) -> tuple[str, ...]:
    return tuple(word.key.strip('"') for word in words_of(str(name)))


def name_from(words: Sequence[Word]) -> str:
    name = words[0].text[1:-1] if len(words) == 1 and words[0].is_quoted else as_typed(words)
    if len(name) > LONGEST_NAME or not name.strip():
        raise refusal("long_name", words, most=LONGEST_NAME)
    return name.strip()


def is_negative(keys: Sequence[str]) -> bool:
    """Whether a name holds a denial, as "no rain" does. Its "rain" is then not rain."""
    return len(keys) > 1 and any(plain_kinds(key).keys() & {"NOT", "NO"} for key in keys)


def shared_noun(names: Sequence[Sequence[Word]]) -> Word | None:
    """The word that only says what the things are: "balls" in "3 red balls, 2 blue"."""
    longer = [name for name in names if len(name) > 1]
    nouns = [_ends(name)[0] for name in longer if _is_just_a_noun(name, longer)]
    if len(longer) == len(names) > 1:
        nouns += [x for x in _ends(names[0]) if all(without(x, each) != [*each] for each in names)]
    for noun in nouns:
        rests = [without(noun, name) for name in names]
        keys = [[word.key for word in rest] for rest in rests]
        is_clear = not any(
            (rest == list(name) and any(is_noun(key) for key in each) and len(name) > 1)
            or (rest != list(name) and kinds_of(rest[0]).keys() & {"NO", "NUMBER", "PLUS", "MINUS"})
            or (len(name) == 1 and is_same(each, [noun.key]))
            for name, rest, each in zip(names, rests, keys, strict=True)
        )
        if is_clear and not any(is_same(a, b) for n, a in enumerate(keys) for b in keys[:n]):
            return noun
    return None


def _is_just_a_noun(name: Sequence[Word], names: Sequence[Sequence[Word]]) -> bool:
    """As "ball" is in "red ball". The "time" of "on time" is a part of the name."""
    noun = _ends(name)[0]
    is_shared = sum(without(noun, other) != list(other) for other in names) > 1
    is_usual = is_in("wholes", noun.key) or any(is_in("qualities", word.key) for word in name)
    return is_noun(noun.key) and (is_shared or is_usual or len(name[-1].text) == 1)


def _ends(name: Sequence[Word]) -> list[Word]:
    """Where a noun may stand: "red ball", "כדור אדום" and "urn A", but not "light blue"."""
    if is_hebrew(name[0].text) or len(name[-1].text) == 1:
        return [name[0]]
    return [name[-1]]


def without(noun: Word, name: Sequence[Word]) -> list[Word]:
    if len(name) == 1 or not is_same([_ends(name)[0].key], [noun.key]):
        return list(name)
    return [word for word in name if word is not _ends(name)[0]]


def are_one(first: str, second: str) -> bool:
    """Side by side in one list, תלמידים and תלמידות are two outcomes, but red and Reds are one."""
    keys = keys_of(first), keys_of(second)
    return is_same(*keys) and _gender(keys[0]) == _gender(keys[1])


def _gender(keys: Sequence[str]) -> list[bool]:
    return [is_feminine(key) for key in keys]


def singular(noun: str) -> str:
    """For the steps, which make their own plural."""
    if not is_plural(noun):
        return noun.casefold()
    forms = (stem for stem in stems(noun) if stem != noun.casefold() and "*" not in stem)
    stem = min(forms, key=len, default="")
    if not is_hebrew(noun):
        return stem
    return "" if noun.endswith("ות") else stem[:-1] + stem[-1:].translate(_FINAL_LETTERS)


_FINAL_LETTERS = str.maketrans("כמנפצ", "ךםןףץ")


class Index:
    """Finds what some words name, however they are spelt."""

    def __init__(self, names: Iterable[str]) -> None:
        self._keys = {name: keys_of(name) for name in names}
        self._by_stem: dict[str, list[str]] = {}
        for name, keys in self._keys.items():
            for stem in {stem for key in keys for stem in stems(key)}:
                self._by_stem.setdefault(stem, []).append(name)

    def has_word(self, key: str) -> bool:
        return any(stem in self._by_stem for stem in stems(key))

    def whole_at(self, words: Sequence[Word], start: int) -> tuple[int, list[str]]:
        """The longest name that begins here, and its length. Several may be spelt alike."""
        first = words[start]
        if first.is_prefix:
            return 0, []
        if first.is_quoted:
            name = name_from([first])
            return 1, [name] if name in self._keys else self.spelt(keys_of(name))
        lengths = {len(self._keys[name]) for name in self._holding(first.key)}
        for length in sorted(lengths, reverse=True):
            if found := self.spelt([word.key for word in words[start : start + length]]):
                return len(self._keys[found[0]]), found
        return 0, []

    def spelt(self, keys: Sequence[str]) -> list[str]:
        alike = [name for name in self._holding(keys[0]) if is_same(keys, self._keys[name])]
        exact = [name for name in alike if self._keys[name] == tuple(keys)]
        agreeing = [name for name in alike if _gender(self._keys[name]) == _gender(keys)]
        return exact or agreeing or alike

    def with_word(self, key: str) -> list[str]:
        """Such as "milk chocolate" and "dark chocolate", for "chocolate"."""
        return [name for name in self._holding(key) if not is_negative(self._keys[name])]

    def _holding(self, key: str) -> list[str]:
        return list(dict.fromkeys(n for stem in stems(key) for n in self._by_stem.get(stem, ())))
