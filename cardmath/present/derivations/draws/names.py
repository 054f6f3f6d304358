"""What to call a group of alike cards, and a case such as "three sixes"."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice

from cardmath.chance import naming
from cardmath.chance.decks.layout import Group, Layout
from cardmath.chance.events.gauges import TopGauge, WorthGauge
from cardmath.chance.nouns import plural_of
from cardmath.language import Text, listed, say

MOST_JOINED, MOST_SPELT_OUT = 4, 6


def group_name(layout: Layout, group: Group) -> str:
    if own := _own_name(layout, group):
        return own
    names = {leaf.counts for leaf in layout.leaves}
    if len(names) == 1 and isinstance(name := names.pop(), str) and " / " not in name:
        return _opposite(name.removeprefix("is "))
    return say("steps.other")


def _own_name(layout: Layout, group: Group) -> str:
    """It is empty for the cards that are only the rest."""
    if len(group.cards) == 1:
        return naming.label(layout.draw.cards[group.cards[0]])
    if layout.has_function:
        return _in_common(layout, group)
    seen = [(gauge, gauge.seen[group.cards[0]]) for gauge in layout.gauges]
    traits = [
        say("steps.worth", worth=kind) if isinstance(gauge, WorthGauge) else naming.label(kind)
        for gauge, kind in seen
        if not isinstance(kind, bool) or isinstance(gauge, TopGauge)
    ]
    counted = [leaf.counts for leaf, (_, kind) in zip(layout.leaves, seen, strict=True) if kind]
    traits += [
        say("cases.counted") if isinstance(name, Text) else name.removeprefix("is ")
        for name in counted
        if name
    ]
    return reduce(lambda a, b: say("event.and", left=a, right=b), dict.fromkeys(traits or [""]))


def _in_common(layout: Layout, group: Group) -> str:
    """Cards that a function treats alike, by their own rank or suit, or else one by one."""
    if group == layout.groups[-1] and len(layout.groups) == 2:
        return ""
    cards, members = layout.draw.cards, set(group.cards)
    names = [naming.label(cards[card]) for card in group.cards]
    traits = (x if type(x) is tuple else (getattr(x, "rank", x), _suit(x)) for x in cards)
    for trait in zip(*traits, strict=False):
        inside = dict.fromkeys(trait[card] for card in group.cards)
        is_theirs = not any(each in inside for at, each in enumerate(trait) if at not in members)
        if is_theirs and len(inside) < len(names):
            names = list(map(naming.label, inside))
    if len(names) > MOST_JOINED:
        return say("cases.such_as", cards=listed(names, 2))
    return reduce(lambda a, b: say("event.or", left=a, right=b), names)


def _suit(card: object) -> object:
    suit = getattr(card, "suit", None)
    return dict(zip("SHDC", "♠♥♦♣", strict=True)).get(str(suit), suit)


def _opposite(name: str) -> str:
    """Without brackets, "not blue or yellow" would seem to include yellow."""
    is_joined = any(say(key, left="", right="") in name for key in ("event.and", "event.or"))
    return say("event.not", event=name) if is_joined else say("steps.not_it", name=name)


def by_part(layout: Layout, deal: Sequence[int]) -> Iterator[Counter[int]]:
    cards = iter(deal)
    for part in layout.parts:
        yield Counter(islice(cards, len(part)))


def deal_name(layout: Layout, deal: Sequence[int]) -> str:
    is_in_turn = len(layout.parts) == len(deal) and layout.draw.ordered
    joint = f" {say('steps.arrow')} " if is_in_turn else " | "
    return joint.join(_part_name(layout, part) for part in by_part(layout, deal))


def _part_name(layout: Layout, part: Counter[int]) -> str:
    groups = layout.groups
    if part.total() == 1:
        return group_name(layout, groups[min(part)])
    if len(groups) == 2 and not _own_name(layout, groups[1]):  # the others go without saying
        return so_many(part[0], group_name(layout, groups[0]))
    names = {index: _own_name(layout, groups[index]) for index in part}
    is_counting = len(part) == 1 or any(leaf.counts for leaf in layout.leaves)
    if part.total() <= MOST_SPELT_OUT and not is_counting and all(map(_is_short, names.values())):
        return listed(names[index] for index in part.elements())
    *first, last = (so_many(n, names[index] or say("cases.other")) for index, n in part.items())
    key = "cases.and_digit" if last[0].isdigit() else "cases.and"
    return say(key, first=listed(first), last=last) if first else last


def _is_short(name: str) -> bool:
    return 0 < len(name) < 3


def so_many(count: int, name: str) -> str:
    """Such as "three sixes" or "two red". A name stays as it is unless it is surely a noun."""
    numbers, faces = say("cases.numbers").split(), say("cases.faces").split()
    is_a_face = name.isdecimal() and int(name) < len(faces)
    name = faces[int(name)] if is_a_face else name
    is_a_noun = name.isalpha() and (is_a_face or name.lower() in say("cases.nouns").split())
    if count != 1 and is_a_noun:
        name = plural_of(name)
    elif count != 1 and name.isdecimal():
        name = say("cases.of_a_number", name=name)
    elif " / " in name:
        name = say("event.bracket", event=name)
    if not count:
        return say("cases.none", name=name)
    number = numbers[count - 1] if count <= len(numbers) else count
    return say("cases.times", count=count, number=number, name=name)
