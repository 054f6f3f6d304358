"""Formulas for the groups of alike cards, and for a deal of them."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

import sympy

from cardmath.chance.decks.layout import Layout
from cardmath.chance.decks.symmetry import is_symmetric
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.values import Count, Formula, Weight
from cardmath.language import listed, say
from cardmath.present.derivations.draws.names import by_part, group_name
from cardmath.present.derivations.trees import branch_chance
from cardmath.present.worked.formulas import (
    chance,
    choose,
    factorial,
    over,
    plus,
    power,
    times,
)
from cardmath.present.worked.notation import TEXT, write
from cardmath.present.worked.steps import Cases, Step
from cardmath.present.worked.tree import Branch

MOST_CASES, LONGEST_CHAIN = 24, 4

Deal = tuple[int, ...]


def branch(draw: DrawSpec, name: str, ways: int, out_of: int) -> Branch:
    return Branch(name, ways, out_of, draw.in_decimals, is_reduced=draw.is_spinner)


def one_draw(draw: DrawSpec, copies: int) -> Formula:
    """The chance that one card from the full deck is among these copies."""
    return branch_chance(branch(draw, "", copies, draw.deck_size))


def in_words(count: Weight) -> str:
    """A count for a sentence. It may be a formula, such as n + 4."""
    return str(count) if isinstance(count, int) else write(chance(count, False), TEXT)


def _bracketed(count: str) -> str:
    return f"({count})" if " " in count else count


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
        each = listed(
            say("steps.its_chance", name=name, chance=write(branch_chance(p), TEXT))
            for name, p in pairs
        )
        key = "steps.chances" if draw.size > 1 else "steps.chances_once"
        return Step(say(key, single=draw.noun.single, chances=each))
    if len(names) > 1 and set(copies) == {1}:
        return Step(say("steps.each_once", deck=draw.whole_deck, names=listed(names, 13)))
    if is_table:
        cases = Cases(("", *names), [(say("show.copies"), *(chance(n, False) for n in copies))])
        return Step(say("steps.groups_table", deck=draw.whole_deck), cases=cases)
    groups = (
        say("steps.group", copies=_bracketed(in_words(n)), name=name)
        for n, name in zip(copies, names, strict=True)
    )
    return Step(say("steps.groups", deck=draw.whole_deck, groups=listed(groups)))


def ways(layout: Layout, deal: Deal) -> Formula:
    factors = []
    used: Counter[int] = Counter()
    for part in by_part(layout, deal):
        copies = {index: layout.groups[index].copies for index in part}
        if layout.draw.replace:
            factors += _orders(part)
            factors += [power(chance(n, False), part[i]) for i, n in copies.items() if n != 1]
        else:
            factors += [picks(n - used[i], part[i]) for i, n in copies.items()]
        used += part
    return times(factors)


def _orders(part: Counter[int]) -> list[Formula]:
    """The number of ways to put these cards in a row, unless there is just one."""
    if len(part) < 3:
        return [choose(part.total(), next(iter(part.values())))] if len(part) == 2 else []
    repeats = [factorial(taken) for taken in part.values() if taken > 1]
    return [over(factorial(part.total()), times(repeats)) if repeats else factorial(part.total())]


def chance_with_replacement(layout: Layout, deal: Deal) -> Formula:
    """The number of orders, and then each group's chance to a power."""
    orders, powers = [], []
    for part in by_part(layout, deal):
        orders += _orders(part)
        powers += [
            power(one_draw(layout.draw, layout.groups[i].copies), n) for i, n in part.items()
        ]
    return times(orders + powers)


def alike_added(terms: Iterable[Formula]) -> Formula:
    """Products of the same factors are taken together, as the 13 ways to a pair are."""
    first: dict[object, Formula] = {}
    alike = Counter(
        first.setdefault(frozenset(Counter(x.args if x.is_Mul else [x]).items()), x) for x in terms
    )
    return plus(term if n == 1 else times([n, term]) for term, n in alike.items())


def in_turn(layout: Layout, deal: Deal) -> Formula | None:
    """The chance of a few cards that are all of one group, as 5/8 × 4/7."""
    draw = layout.draw
    if draw.replace or draw.size > LONGEST_CHAIN or len(set(deal)) != 1:
        return None
    left = layout.groups[deal[0]].copies, draw.deck_size
    return times(over(*(chance(n - gone, False) for n in left)) for gone in range(draw.size))


def share(layout: Layout, count: Count) -> Formula:
    whole = layout.all_ways()
    part = sympy.S(count) / whole if layout.is_symbolic else Fraction(count, whole)
    return chance(part, layout.draw.in_decimals)


def picks(copies: Weight, taken: int) -> Formula:
    return chance(copies, False) if taken == 1 else choose(chance(copies, False), taken)


def all_ways(layout: Layout) -> Formula:
    left, factors = layout.draw.deck_size, []
    if layout.draw.replace:
        return power(chance(left, False), layout.draw.size)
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
