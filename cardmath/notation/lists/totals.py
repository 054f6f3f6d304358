"""Which item of a list is its total: "total: 10", "10 balls: ..." or "20 bulbs, 3 faulty"."""

from collections.abc import Sequence

from cardmath.chance.problems.amounts import Amount
from cardmath.notation.lists.items import Item
from cardmath.notation.lists.parts import is_light
from cardmath.notation.text.amounts import difference, is_a_chance, total_of
from cardmath.notation.text.spelling import is_hebrew, is_plural
from cardmath.notation.text.terms import any_is, terms_in
from cardmath.notation.text.vocabulary import is_in, unprefixed
from cardmath.notation.text.words import refusal


def total_among(items: Sequence[Item]) -> Item | None:
    totals = [item for item in items if isinstance(item.share, Amount) and _says_total(item)]
    if not totals and _leads_as_a_total(items[0], items[1:]):
        return items[0]
    if totals[1:] or (totals and len(items) == 1):
        raise refusal("twice" if totals[1:] else "unfinished.items", totals[-1].typed)
    return totals[0] if totals else None


def _says_total(item: Item) -> bool:
    terms = terms_in(item.words)
    is_plain = all(term.has("TOTAL", "NOUN", "IN", "THE", "NUMBER_OF") for term in terms)
    return is_plain and any_is(terms, "TOTAL")


def _is_a_noun(item: Item) -> bool:
    terms = terms_in(unprefixed(item.words))
    return all(map(is_light, item.words)) and any(x.has("NOUN") and x.is_plural for x in terms)


def _is_told(item: Item) -> bool:
    return any_is(terms_in(item.typed)[1:], "IS")


def _leads_as_a_total(first: Item, others: Sequence[Item]) -> bool:
    """In "10 gadgets, 3 spare" the 3 may be among the 10, or beside them. That is refused."""
    if not (others and first.words and isinstance(first.share, Amount)) or is_a_chance(first.share):
        return False
    names = [item.words[-1].key for item in others if item.words]
    if first.is_heading or not names:  # 20 cards, numbered 1 to 20
        return first.is_heading or (_is_a_noun(first) and others[0].share is None)
    last = first.words[-1].key
    is_a_whole = _is_a_noun(first) and any(is_in("wholes", word.key) for word in first.words)
    is_a_kind = is_plural(last) and not any(is_in("qualities", word.key) for word in first.words)
    if is_plural(last) and _is_told(others[0]) and not _is_told(first):  # 30 pupils, 12 are girls
        return True
    if not (is_a_whole or is_a_kind):
        return False
    if any(_is_a_noun(item) and not is_in("qualities", item.words[0].key) for item in others):
        return False
    names = [word.key for item in others for word in item.words if word.key != last]
    counts = [item.share for item in others if isinstance(item.share, Amount)]
    left = difference(first.share, total_of(counts))
    has_a_rest = bool(counts) and any(item.share is ... for item in others)
    are_qualities = all(is_in("qualities", x) and (is_hebrew(x) or not is_plural(x)) for x in names)
    if not is_a_whole and first.words[1:] and not (are_qualities or has_a_rest):
        return False  # 5 dark chocolates, 3 milk
    if has_a_rest or (are_qualities and _is_a_noun(first)):
        return True
    if is_a_whole and left == Amount():
        return True
    are_singular = not any(map(is_plural, names)) and all(each.text != "1" for each in counts)
    may_fit = left.constant >= 0 or bool(first.share.factors and are_qualities)
    if (is_a_whole or are_qualities or are_singular) and may_fit and not first.is_signed:
        raise refusal("total_or_kind", first.typed)
    return False
