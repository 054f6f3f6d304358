"""The steps for a count, where the number of draws is a symbol."""

from collections.abc import Sequence

import sympy

from cardmath.chance.decks.open_draw import Counts, OpenHits
from cardmath.chance.naming import label
from cardmath.chance.values import Card, Formula
from cardmath.language import listed, say
from cardmath.present.worked.formulas import (
    chance,
    choose,
    minus,
    over,
    plus,
    power,
    times,
)
from cardmath.present.worked.steps import Step


def of_chance(
    hits: OpenHits, cards: Sequence[Card], counts: Sequence[Counts], in_decimals: bool
) -> list[Step]:
    """`counts` holds the event, or the event with its condition and then the condition alone."""
    steps, named = [_each_count(hits, in_decimals)], " / ".join(map(label, cards))
    for each, opening in zip(counts, ("symbols.both", "symbols.condition"), strict=False):
        few = plus(_term(hits, sympy.Integer(count), in_decimals) for count in each.few)
        key = "symbols.all_but" if each.is_complement else "symbols.just"
        text = say(key if each.few else f"{key}_none", cards=named, counts=_either(each.few))
        text = f"{say(opening)} {text}" if counts[1:] else text
        steps.append(
            Step(text, (minus(1, few) if each.few else 1 - few) if each.is_complement else few)
        )
    if counts[1:]:
        steps.append(Step(say("steps.divide"), over(steps[1].formula, steps[2].formula)))
    return steps


def of_count(hits: OpenHits, in_decimals: bool) -> list[Step]:
    mean = times([chance(hits.tries, False), chance(hits.hit, in_decimals)])
    return [_each_count(hits, in_decimals), Step(say("symbols.mean"), mean, is_chance=False)]


def _either(counts: Sequence[int]) -> str:
    if len(counts) < 2:
        return listed(counts)
    return say("event.or", left=listed(counts[:-1]), right=counts[-1])


def _each_count(hits: OpenHits, in_decimals: bool) -> Step:
    taken = {str(letter) for letter in hits[1].free_symbols}
    letter = sympy.Symbol(next(name for name in ("k", "j", "i", "r", "s") if name not in taken))
    text = say("symbols.binomial" if hits.replace else "symbols.counting", letter=letter.name)
    return Step(text, _term(hits, letter, in_decimals), name=f"P({letter})")


def _term(hits: OpenHits, count: Formula, in_decimals: bool) -> Formula:
    tries, misses = chance(hits.tries, False), chance(hits.tries - count, False)
    if not hits.replace:
        good, bad, size = (chance(x, False) for x in (hits.good, hits.size - hits.good, hits.size))
        ways = [choose(good, count), choose(bad, misses)]
        return over(times(ways if count else ways[1:]), choose(size, tries))
    missing = power(chance(hits.miss, in_decimals), misses)
    hitting = [choose(tries, count), power(chance(hits.hit, in_decimals), count)]
    return times([*hitting, missing]) if count else missing
