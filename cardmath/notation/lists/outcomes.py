"""The outcomes that a list's items name. In "3 red balls, 2 blue" they are red and blue."""

from collections.abc import Sequence
from itertools import permutations

from cardmath.chance.events.expressions import plain
from cardmath.language import say, speaking
from cardmath.notation.lists.items import Item, Words
from cardmath.notation.text.names import Thing, are_one, keys_of, name_from
from cardmath.notation.text.spelling import is_hebrew, is_part, is_plural, is_same
from cardmath.notation.text.terms import terms_in
from cardmath.notation.text.vocabulary import is_in, is_noun, opposites_of
from cardmath.notation.text.words import Word, refusal


def outcomes_of(items: Sequence[Item]) -> tuple[list[Thing], str]:
    """Each item's outcome, and the noun that they share."""
    names = [item.words for item in items if item.words]
    noun = next((each for each in _nouns(names) if _can_go(each, names)), "")
    if not noun:
        _check_nouns(names)
    for item, other in permutations((x for x in items if x.words and not x.is_signed), 2):
        keys, start = ([word.key for word in _without(noun, x.words)] for x in (item, other))
        if len(keys) > len(start) and is_same(keys[: len(start)], start):  # 2 red are added
            raise refusal("nearly", item.typed, first=" ".join(start), second=name_from(item.words))
    things: list[Thing] = []
    for item in items:
        if not item.words:
            things.append(plain(item.number))
            continue
        name = name_from(_without(noun, item.words))
        earlier = (x for x in things if isinstance(x, str) and are_one(x, name))
        things.append(name if item.words[0].is_quoted else next(earlier, name))
    return things, noun


def opposite_of(thing: Thing) -> str:
    """The other outcome, where only one is listed: "miss" for "hit", or "not late"."""
    if len(keys := keys_of(thing)) == 1 and opposites_of(keys[0]):
        return opposites_of(keys[0])[0]
    with speaking("he" if is_hebrew(str(thing)) else "en"):
        return say("notation.said.opposite").replace("#", str(thing))


def _noun_of(name: Words) -> Word:
    """Where a noun would stand: "red ball", "כדור אדום" and "urn A", but not "light blue"."""
    return name[0] if is_hebrew(name[0].text) or len(name[-1].text) == 1 else name[-1]


def _has(noun: str, name: Words) -> bool:
    return len(name) > 1 and is_same([_noun_of(name).key], [noun])


def _without(noun: str, name: Words) -> Words:
    return tuple(word for word in name if not (word is _noun_of(name) and _has(noun, name)))


def _nouns(names: Sequence[Words]) -> list[str]:
    """Words that may only say what the things are. The "time" of "on time" is not one."""
    found = []
    for name in (name for name in names if len(name) > 1):
        noun = _noun_of(name).key
        sharing = sum(_has(noun, other) for other in names)
        is_usual = is_in("wholes", noun) or any(is_in("qualities", word.key) for word in name)
        is_lettered = len(name[-1].text) == 1
        # In "4 egg, 5 cheese and 2 ham sandwiches", all of them are sandwiches.
        others = [other for other in names if other is not name]
        is_implied = name is names[-1] and is_plural(noun) and not is_hebrew(noun)
        is_implied = is_implied and all(len(x) == 1 and not is_plural(x[0].key) for x in others)
        is_shared = sharing == len(names) > 1 and not is_in("qualities", noun)
        if (
            is_shared
            or (others and is_implied)
            or (is_noun(noun) and (sharing > 1 or is_usual or is_lettered))
        ):
            found.append(noun)
    return found


def _can_go(noun: str, names: Sequence[Words]) -> bool:
    """Whether the names are still clear, and still apart, without it."""
    rests = [[word.key for word in _without(noun, name)] for name in names]
    for name, rest in zip(names, rests, strict=True):
        if not _has(noun, name):
            if is_part([noun], rest) or (rest[1:] and is_noun(_noun_of(name).key)):
                return False
        elif terms_in(_without(noun, name))[0].has("NO", "NUMBER", "PLUS", "MINUS"):
            return False
        else:
            others = (x for other, x in zip(names, rests, strict=True) if not _has(noun, other))
            if any(is_part(rest, other) for other in others):
                return False
    return True


def _check_nouns(names: Sequence[Words]) -> None:
    """In "3 red balls, 2 blue, 4 red cubes", the blue ones may be balls or cubes."""
    if sum(len(name) > 1 and is_noun(_noun_of(name).key) for name in names) > 1:
        for name in (x for x in names if len(x) == 1 and is_in("qualities", x[0].key)):
            raise refusal("which_noun", name)
