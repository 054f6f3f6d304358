"""The user's own word for what is drawn, so that steps can say "the first ball".

An event is made before its draw is known. So its name is worded late, inside `telling`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from cardmath.chance.naming import written
from cardmath.errors import SettingError
from cardmath.language import Text, quoted, say

LONGEST_NOUN = 40
GivenNoun = str | tuple[str, ...] | None

_IRREGULAR = {"die": "dice", "child": "children", "person": "people", "man": "men"}
_IRREGULAR |= {"woman": "women", "sheep": "sheep", "fish": "fish"}
_MIDDLE_LETTERS = str.maketrans("ךםןףץ", "כמנפצ")


@dataclass(frozen=True)
class Noun:
    single: Text | str
    plural: Text | str
    is_feminine: bool = False  # in Hebrew, "first" and "one" agree with it

    def say(self, key: str, **values: object) -> str:
        key = f"{key}_feminine" if self.is_feminine else key
        return say(key, single=self.single, plural=self.plural, **values)

    def counted(self, number: int) -> str:
        """Such as "3 balls"."""
        if number == 1:
            return self.say("noun.just_one")
        return say("noun.several", number=written(number), plural=self.plural)

    def one(self) -> str:
        return self.say("noun.one_in_words")

    def at(self, index: int) -> str:
        """Such as "the first ball", for the index 0."""
        ordinals = self.say("noun.ordinals").split()
        if index == -1:
            return self.say("noun.last")
        if index < 0:
            return say("noun.from_end", single=self.single, number=-index)
        if index >= len(ordinals):
            return say("noun.numbered", single=self.single, number=index + 1)
        return say("noun.in_place", single=self.single, ordinal=ordinals[index])


CARD = Noun(Text("noun.card"), Text("noun.cards"))
DRAW = Noun(Text("noun.draw"), Text("noun.draws"), is_feminine=True)
OPTION = Noun(Text("noun.option"), Text("noun.options"), is_feminine=True)
TRIAL = Noun(Text("noun.trial"), Text("noun.trials"))


def read_noun(given: object) -> Noun | None:
    """From "ball", from ("child", "children"), or with "f" or "m" after those for Hebrew."""
    if given is None:
        return None
    parts = given if isinstance(given, tuple | list) else [given]
    words = [w for w in parts if isinstance(w, str) and 0 < len(w.strip()) <= LONGEST_NOUN]
    if not (0 < len(words) == len(parts) and words[2:] in ([], ["f"], ["m"])):
        raise SettingError(say("noun.unreadable", value=quoted(given)))
    single = words[0].strip()
    is_feminine = words[2] == "f" if words[2:] else single.endswith(("ה", "ת"))
    return Noun(single, words[1].strip() if words[1:] else plural_of(single), is_feminine)


def plural_of(word: str) -> str:
    if "א" <= word[-1] <= "ת":
        if word.endswith("ייה"):
            return word[:-2] + "ות"
        if word.endswith(("ה", "ת")):
            return word[:-1] + "ות"
        return word[:-1] + word[-1].translate(_MIDDLE_LETTERS) + "ים"
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return _IRREGULAR.get(word, word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s"))


@dataclass(frozen=True)
class Telling:
    """What an event's name needs to know of its draw."""

    noun: Noun = CARD
    size: int | None = None


_UNKNOWN_DRAW = Telling()
_telling: ContextVar[Telling] = ContextVar("telling", default=_UNKNOWN_DRAW)


def current() -> Telling:
    return _telling.get()


@contextmanager
def telling(how: Telling) -> Iterator[None]:
    token = _telling.set(how)
    try:
        yield
    finally:
        _telling.reset(token)


class Phrase(Text):
    """Words that a function makes when they are shown."""

    def __init__(self, words: Callable[[], object]) -> None:
        self._words = words

    def __str__(self) -> str:
        return str(self._words())


def told(text: object, how: Telling) -> Phrase:
    def words() -> str:
        with telling(how):
            return str(text)

    return Phrase(words)
