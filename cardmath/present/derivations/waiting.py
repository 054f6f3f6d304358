"""The derivations for drawing until a hit."""

from collections.abc import Sequence
from functools import partial

from cardmath.chance.answers.distribution import as_test
from cardmath.chance.answers.endless import named_outcomes
from cardmath.chance.decks.waiting import Wait
from cardmath.chance.questions.calculation import Methods
from cardmath.chance.values import Formula
from cardmath.language import say
from cardmath.present.derivations import trees
from cardmath.present.derivations.draws.groups import MOST_CASES, branch, one_draw, picks
from cardmath.present.derivations.outcomes import outcome_table
from cardmath.present.worked.formulas import (
    carried,
    choose,
    minus,
    over,
    plus,
    power,
    times,
)
from cardmath.present.worked.notation import TEXT, write
from cardmath.present.worked.steps import Cases, Step
from cardmath.present.worked.tree import Branch, Path, Tree

FIRST_FEW, LONGEST_CHAIN, DEEPEST_TREE = 4, 5, 6


def derive(wait: Wait) -> list[Step]:
    if wait.last is None:
        first = range(wait.hits, wait.hits + FIRST_FEW)
        hit = one_draw(wait.draw, wait.good)
        mean = say("waiting.mean", count=wait.hits)
        return [
            _start(wait),
            Step(f"{_how(wait)} {say('waiting.and_so_on')}", cases=_table(wait, first)),
            Step(mean, over(wait.hits, hit), is_chance=False),
        ]
    chances = {card: _ends_on(wait, card) for card in range(wait.hits, wait.last + 1)}
    steps = [_start(wait), *[Step(say("waiting.limit", limit=wait.last))] * wait.is_cut_short]
    return steps + outcome_table(_how(wait), chances)


def methods_for_outcomes(wait: Wait, wanted: object) -> Methods:
    if wait.last is None:
        cards = [card for card in named_outcomes(wanted) if card >= wait.hits]
    else:
        cards = list(filter(as_test(wanted), range(wait.hits, wait.last + 1)))
    return {"counting": partial(_added_up, wait, cards), **_as_a_tree(wait, cards)}


def methods_for_bound(wait: Wait, most: int, is_within: bool) -> Methods:
    """The chance that `most` cards are enough, or else that they are not."""
    if most < wait.hits or (wait.last is not None and most >= wait.last):
        is_sure = is_within == (most >= wait.hits)
        text = say("repeats.certain" if is_sure else "steps.count_none")
        return {"counting": lambda: [Step(text, plus([int(is_sure)]))]}

    def by_too_few() -> list[Step]:
        wait.exact().at_most(most)  # refuses a number of tries that is too large to work with
        short, drawn = _too_few(wait, most), wait.draw.noun.counted(most)
        key = "waiting.opposite" if is_within else "waiting.too_few"
        steps = [_start(wait), Step(say(key, count=wait.hits, drawn=drawn, hit=wait.name), short)]
        return steps + [Step(say("steps.one_less"), minus(1, short))] * is_within

    if not is_within:
        return {"counting": by_too_few}
    cards = range(wait.hits, most + 1)
    directly = {"counting": partial(_added_up, wait, cards)} if most <= MOST_CASES else {}
    return {"complement": by_too_few, **directly, **_as_a_tree(wait, cards)}


def _start(wait: Wait) -> Step:
    draw, bad = wait.draw, wait.size - wait.good
    if draw.replace:
        hit, miss = (
            write(one_draw(draw, n), TEXT)
            if draw.is_symbolic
            else str(branch(draw, "", n, wait.size))
            for n in (wait.good, bad)
        )
        words = {"single": draw.noun.single, "hit": wait.name, "good": hit, "bad": miss}
        return Step(say("waiting.chances", **words))
    return Step(say("waiting.groups", deck=draw.whole_deck, hit=wait.name, good=wait.good, bad=bad))


def _how(wait: Wait) -> str:
    return say("waiting.ends", count=wait.hits, hit=wait.name)


def _table(wait: Wait, cards: Sequence[int]) -> Cases:
    header = (wait.draw.noun.plural, say("show.chance"))
    return Cases(header, [(card, _ends_on(wait, card)) for card in cards])


def _added_up(wait: Wait, cards: Sequence[int]) -> list[Step]:
    if not cards:
        return [Step(say("steps.count_none"), plus([]))]
    wait.exact().at_most(cards[-1])  # refuses a number of tries that is too large to work with
    steps = [_start(wait)]
    if wait.is_cut_short and wait.last in cards:
        steps.append(Step(say("waiting.limit", limit=wait.last)))
        if len(cards) == 1:
            return [steps[0], Step(steps[1].text, _ends_on(wait, cards[0]))]
    if len(cards) == 1:
        return [*steps, Step(_how(wait), _ends_on(wait, cards[0]))]
    table = _table(wait, cards)
    total = plus(carried(chance) for _, chance in table.rows)
    return [*steps, Step(_how(wait), cases=table), Step(say("steps.chance_hits"), total)]


def _as_a_tree(wait: Wait, cards: Sequence[int]) -> Methods:
    if wait.hits > 1 or not cards or cards[-1] > DEEPEST_TREE or wait.last in cards:
        return {}
    draw, bad = wait.draw, wait.size - wait.good
    names = str(wait.name), say("steps.not_it", name=wait.name)
    paths: list[Path] = []
    misses: list[Branch] = []
    for card in range(cards[-1]):
        gone = 0 if draw.replace else card
        hit = branch(draw, names[0], wait.good, wait.size - gone)
        paths.append(Path((*misses, hit), card + 1 in cards))
        misses.append(branch(draw, names[1], bad - gone, wait.size - gone))
    tree = Tree((*paths, Path(tuple(misses), False)), shows_products=False)
    return {"tree": lambda: [_start(wait), *trees.by_tree(tree, None)]}


def _ends_on(wait: Wait, card: int) -> Formula:
    size, good, hits, bad = wait.size, wait.good, wait.hits, wait.size - wait.good
    if wait.is_cut_short and card == wait.last:
        return _too_few(wait, card - 1)
    if wait.draw.replace:
        orders = [choose(card - 1, hits - 1)] if hits > 1 else []
        missing = [power(one_draw(wait.draw, bad), card - hits)] * (card > hits)
        return times([*orders, *missing, power(one_draw(wait.draw, good), hits)])
    then = over(good - hits + 1, size - card + 1)
    if hits == 1 and card <= LONGEST_CHAIN:
        return times([*(over(bad - n, size - n) for n in range(card - 1)), then])
    earlier = [choose(good, hits - 1)] * (hits > 1) + [choose(bad, card - hits)]
    return times([over(times(earlier), choose(size, card - 1)), then])


def _too_few(wait: Wait, cards: int) -> Formula:
    """The chance that this many cards hold fewer hits than are needed."""
    size, good, bad = wait.size, wait.good, wait.size - wait.good
    if not cards:
        return plus([1])
    founds = range(min(wait.hits, cards + 1))
    if wait.draw.replace:
        hit, miss = one_draw(wait.draw, good), one_draw(wait.draw, bad)
        return plus(
            times([choose(cards, n), power(hit, n)] * (n > 0) + [power(miss, cards - n)])
            for n in founds
        )
    if wait.hits == 1 and cards <= LONGEST_CHAIN:
        return times(over(bad - n, size - n) for n in range(cards))
    ways = (times([picks(good, n)] * (n > 0) + [choose(bad, cards - n)]) for n in founds)
    return over(plus(ways), choose(size, cards))
