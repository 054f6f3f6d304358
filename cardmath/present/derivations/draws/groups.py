"""Names and formulas for the groups of alike cards, and for a deal of them."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import islice

import sympy

from cardmath.chance import naming
from cardmath.chance.decks.layout import Group, Layout
from cardmath.chance.decks.symmetry import is_symmetric
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.gauges import SumGauge, TopGauge
from cardmath.language import listed, say
from cardmath.present.derivations.trees import branch_chance
from cardmath.present.worked.formulas import Formula, chance, choose, power, times
from cardmath.present.worked.steps import Cases, Step
from cardmath.present.worked.tree import Branch

MOST_CASES = 24

Deal = tuple[int, ...]


def branch(draw: DrawSpec, name: str, ways: int, out_of: int) -> Branch:
    return Branch(name, ways, out_of, draw.in_decimals, is_reduced=draw.is_spinner)


def one_draw(draw: DrawSpec, copies: int) -> Formula:
    """The chance that one card from the full deck is among these copies."""
    return branch_chance(branch(draw, "", copies, draw.deck_size))


def grouping(layout: Layout, by_chances: bool = False) -> Step:
    draw, names = layout.draw, [group_name(layout, group) for group in layout.groups]
    copies = [group.copies for group in layout.groups]
    is_table = 3 < len(names) <= MOST_CASES
    if len(names) > MOST_CASES and is_symmetric(layout):
        return Step(say("repeats.alike", kinds=len(names)))
    if by_chances or draw.is_spinner:
        chances = [branch(draw, "", n, draw.deck_size) for n in copies]
        if is_table:
            row = (say("show.chance"), *map(branch_chance, chances))
            return Step(say("steps.chances_table"), cases=Cases(("", *names), [row]))
        pairs = zip(names, chances, strict=True)
        each = listed(say("steps.its_chance", name=name, chance=p) for name, p in pairs)
        key = "steps.chances" if draw.size > 1 else "steps.chances_once"
        return Step(say(key, single=draw.noun.single, chances=each))
    if is_table and max(copies) == 1:
        return Step(say("steps.each_once", deck=draw.whole_deck, names=listed(names, MOST_CASES)))
    if is_table:
        cases = Cases(("", *names), [(say("show.copies"), *copies)])
        return Step(say("steps.groups_table", deck=draw.whole_deck), cases=cases)
    groups = (
        say("steps.group", copies=n, name=name) for n, name in zip(copies, names, strict=True)
    )
    return Step(say("steps.groups", deck=draw.whole_deck, groups=listed(groups)))


def group_name(layout: Layout, group: Group) -> str:
    if len(group.cards) == 1:
        return naming.label(layout.draw.cards[group.cards[0]])
    seen = [(gauge, gauge.seen[group.cards[0]]) for gauge in layout.gauges]
    traits = [
        say("steps.worth", worth=kind) if isinstance(gauge, SumGauge) else naming.label(kind)
        for gauge, kind in seen
        if not isinstance(kind, bool) or isinstance(gauge, TopGauge)
    ]
    counted = [leaf.counts for leaf, (_, kind) in zip(layout.leaves, seen, strict=True) if kind]
    traits += [str(name).removeprefix("is ") for name in counted if name]
    if traits:
        return reduce(lambda a, b: say("event.and", left=a, right=b), dict.fromkeys(traits))
    names = {leaf.counts for leaf in layout.leaves}
    if len(names) == 1 and isinstance(name := names.pop(), str) and " / " not in name:
        return _opposite(name.removeprefix("is "))
    return say("steps.other")


def _opposite(name: str) -> str:
    """Without brackets, "not blue or yellow" would seem to include yellow."""
    is_joined = any(say(key, left="", right="") in name for key in ("event.and", "event.or"))
    return say("event.not", event=name) if is_joined else say("steps.not_it", name=name)


def _by_part(layout: Layout, deal: Deal) -> Iterator[Counter[int]]:
    cards = iter(deal)
    for part in layout.parts:
        yield Counter(islice(cards, len(part)))


def deal_name(layout: Layout, deal: Deal) -> str:
    def name(index: int, copies: int) -> str:
        group = group_name(layout, layout.groups[index])
        if copies == 1 or (len(group) < 3 and len(deal) <= 6):  # "2 × 0" would read as a product
            return listed([group] * copies)
        return say("steps.group", copies=copies, name=group)

    parts = (listed((name(*pair) for pair in part.items()), 100) for part in _by_part(layout, deal))
    return " | ".join(parts)


def ways(layout: Layout, deal: Deal) -> Formula:
    factors = []
    used: Counter[int] = Counter()
    for part in _by_part(layout, deal):
        free = part.total()
        for index, taken in part.items():
            copies = layout.groups[index].copies
            if layout.draw.replace:
                factors += [choose(free, taken)] * (taken < free) + [power(copies, taken)]
            else:
                factors.append(picks(copies - used[index], taken))
            free -= taken
        used += part
    return times(factors)


def chance_with_replacement(layout: Layout, deal: Deal) -> Formula:
    """The number of orders, and then each group's chance to a power."""
    orders, powers = [], []
    for part in _by_part(layout, deal):
        free = part.total()
        for index, taken in part.items():
            orders += [choose(free, taken)] * (taken < free)
            powers.append(power(one_draw(layout.draw, layout.groups[index].copies), taken))
            free -= taken
    return times(orders + powers)


def share(layout: Layout, count: int) -> Formula:
    return chance(Fraction(count, layout.all_ways()), layout.draw.in_decimals)


def picks(copies: int, taken: int) -> Formula:
    return sympy.Integer(copies) if taken == 1 else choose(copies, taken)


def all_ways(layout: Layout) -> Formula:
    left, factors = layout.draw.deck_size, []
    if layout.draw.replace:
        return power(left, layout.draw.size)
    for part in layout.parts:
        factors.append(picks(left, len(part)))
        left -= len(part)
    return times(factors)


def all_ways_step(layout: Layout) -> Step:
    draw = layout.draw
    if draw.replace:
        text = say("steps.all_sequences")
    elif len(draw.hands) > 1 and len(layout.parts) > 1:
        text = say("steps.all_deals")
    else:
        key = "steps.all_choices" if len(layout.parts) <= 1 else "steps.all_orders"
        text = say(key, drawn=draw.noun.counted(draw.size))
    return Step(text, all_ways(layout))
