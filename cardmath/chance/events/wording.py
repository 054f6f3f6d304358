"""Comparisons as a textbook words them: "both balls are red", and not "number of red = 2"."""

from cardmath.chance import nouns
from cardmath.language import say


def _range_of(sign: str, bound: int) -> tuple[str, int]:
    """A strict comparison of whole numbers as a loose one."""
    return {">": ("≥", bound + 1), "<": ("≤", bound - 1)}.get(sign, (sign, bound))


def as_name(name: object) -> str:
    """A word may be an adjective or a noun, and singular or plural. In quotes, any of them fits."""
    return say("wording.quoted", word=name) if str(name)[:1].isalpha() else str(name)


def of_count(cards: object, sign: str, bound: int) -> str | None:
    how = nouns.current()
    words = {"cards": as_name(cards), "single": how.noun.single, "plural": how.noun.plural}
    sign, bound = ("≥", 1) if (sign, bound) == ("≠", 0) else _range_of(sign, bound)
    if sign == "≠" or bound < (sign == "≥"):
        return None
    if bound == 0:
        return say("wording.none" if how.size != 1 else "wording.it_is_not", **words)
    if bound == how.size and sign != "≤":
        key = {1: "wording.it_is", 2: "wording.both"}.get(bound, "wording.all")
        return say(key, number=bound, **words)
    key = {"=": "wording.exactly", "≥": "wording.at_least", "≤": "wording.at_most"}[sign]
    return say(key, count=bound, one=how.noun.one(), **words)


def of_distinct(sign: str, bound: int) -> str | None:
    how = nouns.current()
    sign, bound = _range_of(sign, bound)
    if how.size is None or how.size < 2:
        return None
    if (sign, bound) in (("≤", how.size - 1), ("≠", how.size)):
        return of_a_kind("≥", 2)
    if (sign, bound) in (("=", how.size), ("≥", how.size)):
        return say("wording.all_different", plural=how.noun.plural)
    if (sign, bound) in (("=", 1), ("≤", 1)):
        return say("wording.all_alike", plural=how.noun.plural)
    return None


def of_a_kind(sign: str, bound: int) -> str | None:
    how = nouns.current()
    sign, bound = _range_of(sign, bound)
    if bound == how.size and sign in "=≥":
        return say("wording.all_alike", plural=how.noun.plural)
    if sign == "≥" and bound > 1:
        return say("wording.some_alike", number=bound, plural=how.noun.plural)
    return None
