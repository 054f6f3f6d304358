"""Catch a line that was meant as a `Key: text` item, and would otherwise pass for prose."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from cardmath.classroom.lesson_file.faults import Fault, fault, unknown
from cardmath.classroom.lesson_file.keys import HEADINGS, KEYS
from cardmath.classroom.lesson_file.keywords import keys_of, keyword, word_for
from cardmath.language import quoted

LONGEST_LABEL = 6  # in words
_TELL_THE_ANSWER = ("why", "answer", "amount", "teach")


def near_bullet(text: str, kind: str, is_among_items: bool, given: set[str]) -> Fault | None:
    """The fault of a bullet that is under no item. With no colon, it may mention a `given` key."""
    keys, (label, colon, _) = KEYS[kind], text.partition(":")
    words = _words(label)
    if colon and len(words) <= LONGEST_LABEL and not re.search("[`{$]", label):
        if key := keyword(label, {key for each in KEYS.values() for key in each}):
            return _misplaced(key, kind)
        if key := _nearest(words, keys) or _named_in(words, keys):
            return _meant(label, key)
        if keys and len(label.split()) <= 2:
            return unknown("key", label, map(word_for, keys))
    if not colon:
        keys = tuple(key for key in keys if key not in given)
    is_like_an_item = is_among_items and kind != "top"
    for count in (2, 1):
        key = _nearest(words[:count], keys, 0.86) if len(words) >= count else None
        if key and (is_like_an_item or re.fullmatch(r"\S*|.*=.*", " ".join(text.split()[count:]))):
            return fault("no_colon", key=word_for(key))
    is_short = len(words) <= LONGEST_LABEL
    if kind == "experiment" and is_among_items and is_short and (key := _named_in(words, keys)):
        return fault("no_colon", key=word_for(key))
    return None


def near_line(text: str, kind: str, keys: list[str]) -> Fault | None:
    """The fault of a line with no bullet. Prose has colons too, so it must be closer to a key."""
    label, colon, rest = text.partition(":")
    words = _words(label)
    if not colon or not 0 < len(words) <= 4:
        return None
    if kind in ("top", "predict") and (key := _nearest(words, _TELL_THE_ANSWER, 0.9)):
        return _misplaced("why", kind) if kind == "top" else _meant(label, "why")
    key = _nearest(words, keys, 0.86)
    if kind == "experiment" and 0 < len(rest.split()) <= 3:
        key = key or _named_in(words, keys)
    return _meant(label, key) if key else None


def _meant(label: str, key: str) -> Fault:
    if keyword(label, [key]):
        return fault("no_colon", key=word_for(key))
    return fault("near_key", name=quoted(label), key=word_for(key))


def _misplaced(key: str, kind: str) -> Fault:
    if kind == "predict" and key in _TELL_THE_ANSWER:
        return _meant(word_for(key), "why")
    home = next((each for each in HEADINGS if key in KEYS[each]), None)
    if home is None:
        return fault("key_of_title", key=word_for(key))
    return fault("key_elsewhere", key=word_for(key), section=word_for(home))


def _nearest(words: list[str], keys: Iterable[str], least: float = 0.75) -> str | None:
    alike = [(_likeness(" ".join(words), name), key) for name, key in _names(keys)]
    return max(alike)[1] if alike and max(alike)[0] >= least else None


def _named_in(words: list[str], keys: Iterable[str]) -> str | None:
    """The key whose own words are all among these, as in "Put them back"."""
    for name, key in sorted(_names(keys), key=lambda pair: -len(pair[0])):
        if all(any(_likeness(part, word) > 0.86 for word in words) for part in name.split()):
            return key
    return None


def _names(keys: Iterable[str]) -> list[tuple[str, str]]:
    """Each key's word in every language, and what else teachers call it."""
    listed = [*keys_of("keyword").items(), *keys_of("nearly").items()]
    return [(name, key) for names, key in listed if key in keys for name in names.split(", ")]


def _likeness(one: str, other: str) -> float:
    if one[:1] == other[:1] and sorted(one) == sorted(other) and one != other:
        return 0.9  # two letters have changed places
    is_comparable = len(set(one) ^ set(other)) <= 4 and len(one) <= 2 * len(other)  # a quick test
    return SequenceMatcher(None, one, other).ratio() if is_comparable else 0


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())
