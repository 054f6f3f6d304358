"""The derivations for a story in stages: its tree, the complement, or a table of its paths."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial

from cardmath.chance import nouns
from cardmath.chance.answers.distribution import in_order
from cardmath.chance.answers.exact_numbers import is_formula
from cardmath.chance.events.expressions import Event, Expression
from cardmath.chance.hand import AnyHand
from cardmath.chance.naming import label
from cardmath.chance.problems.sources import Source
from cardmath.chance.problems.stages import TELLING
from cardmath.chance.problems.story import Route, Story
from cardmath.chance.questions.calculation import Methods
from cardmath.chance.values import Formula, Outcome, Weight
from cardmath.errors import ImpossibleError
from cardmath.language import say
from cardmath.present import markup
from cardmath.present.derivations import trees
from cardmath.present.derivations.draws.groups import MOST_CASES, one_draw
from cardmath.present.derivations.outcomes import outcome_table, two_way_step
from cardmath.present.worked.formulas import (
    carried,
    chance,
    over,
    plus,
    power,
    times,
)
from cardmath.present.worked.steps import Cases, Step
from cardmath.present.worked.story_tree import path_of
from cardmath.present.worked.tree import MOST_LEAVES, Path, Tree

Answer = Callable[[Route], tuple[Outcome, bool]]
CLEAR_LEAVES, LARGEST_HAND = 24, 4


def methods(
    story: Story, depth: int, answer: Answer, asked: Sequence[Expression], given: Event | None
) -> Methods:
    routes = [route for route, _ in story.paths(depth)]
    answers = [answer(route) for route in routes]
    is_event = len(asked) == 1 and isinstance(asked[0], Event)
    paths = tuple(
        path_of(route, is_event and bool(outcome) and is_met, is_met and given is not None)
        for route, (outcome, is_met) in zip(routes, answers, strict=True)
    )
    tree = Tree(paths, headings=tuple(story.names[:depth]))

    used = [route for route, path in zip(routes, paths, strict=True) if path.mark or not is_event]

    def told(derive: Callable[[], list[Step]]) -> list[Step]:
        with nouns.telling(TELLING):
            return [*_hands(story, used), *derive()]

    offers: dict[str, Callable[[], list[Step]]] = {}
    if not is_event:
        offers["table"] = partial(_outcomes, tree, answers, asked, given)
    elif len(paths) <= MOST_LEAVES:
        misses = sum(not path.is_hit for path in paths)
        offers = {"tree": partial(trees.by_tree, tree, given)}
        if given is None and misses:
            offers["complement"] = partial(trees.by_other_paths, tree)
        offers["table"] = partial(_listed, paths, given)
        is_easier_backwards = given is None and 0 < 3 * misses <= len(paths) - misses
        chosen = "complement" if is_easier_backwards else "tree"
        chosen = chosen if len(paths) <= CLEAR_LEAVES else "table"
        offers = {chosen: offers[chosen], **offers}
    else:
        offers["table"] = partial(_listed, paths, given)
    return {name: partial(told, derive) for name, derive in offers.items()}


def _hands(story: Story, routes: Sequence[Route]) -> list[Step]:
    """Where a branch is several cards at once, the working for its chance."""
    rows: dict[object, tuple[str, str, Formula]] = {}
    for route in routes if len(routes) <= CLEAR_LEAVES else ():
        happened = route.happened()
        for done, (level, hand, source) in enumerate(happened):
            if source.gives_hands and isinstance(hand, AnyHand) and 1 < len(hand) <= LARGEST_HAND:
                before = label(tuple(outcome for _, outcome, _ in happened[:done])) or "—"
                row = (before, f"{story.names[level]}: {label(hand)}", _hand_chance(hand, source))
                rows[id(source), hand] = rows.get((id(source), hand), row)
    header = (say("stages.after"), say("show.outcome"), say("show.chance"))
    return (
        [Step(say("stages.hands"), cases=Cases(header, list(rows.values())).shortened())]
        if rows
        else []
    )


def _hand_chance(hand: AnyHand, source: Source) -> Formula:
    spec, taken = source.spec, Counter(list(hand))
    assert spec
    copies = dict(zip(spec.cards, spec.copies, strict=True))
    orders = math.factorial(len(hand)) // math.prod(map(math.factorial, taken.values()))
    factors: list[Weight] = [orders] * (orders > 1 and not spec.ordered)
    if spec.replace:
        return times([*factors, *(power(one_draw(spec, copies[c]), n) for c, n in taken.items())])
    for gone, card in enumerate(hand):
        factors.append(over(chance(copies[card], False), chance(spec.deck_size - gone, False)))
        copies[card] -= 1
    return times(factors)


def _listed(paths: Sequence[Path], given: Event | None) -> list[Step]:
    shown = [path for path in paths if path.is_hit or path.is_given]
    table = Cases((say("stages.path"), say("show.chance")), [(path, "") for path in shown])
    rows = [
        (markup.Marked(x.route(), x.is_hit), trees.along(x)) if isinstance(x, Path) else (x, "")
        for x, _ in table.shortened().rows
    ]
    cases = Cases(table.header, rows) if rows else None
    hits = _sum([path for path in shown if path.is_hit])
    if given is None:
        return [Step(say("stages.paths" if rows else "steps.count_none"), hits, cases)]
    condition = _sum(shown)
    return [
        Step(say("stages.paths_given", given=given), condition, cases),
        Step(say("steps.tree_both"), hits),
        trees.quotient(hits, condition),
    ]


def _sum(paths: Sequence[Path]) -> Formula:
    if len(paths) <= 3 or any(is_formula(path.chance) for path in paths[:MOST_CASES]):
        return trees.sum_of(paths)
    return plus(chance(p.chance, any(b.in_decimals for b in p.branches)) for p in paths)


def _outcomes(
    tree: Tree,
    answers: Sequence[tuple[Outcome, bool]],
    asked: Sequence[Expression],
    given: Event | None,
) -> list[Step]:
    paths = defaultdict(list)
    for path, (outcome, is_met) in zip(tree.paths, answers, strict=True):
        if is_met:
            paths[outcome].append(path)
    if not paths:
        raise ImpossibleError(say("draw.impossible_condition"))
    sums = {outcome: _sum(paths[outcome]) for outcome in in_order(paths)}
    steps = [Step(say("stages.tree"), tree=tree)] if len(tree.paths) <= CLEAR_LEAVES else []
    if given is not None:
        whole = plus(map(carried, sums.values()))
        steps.append(Step(say("steps.keep", given=given), whole))
        divisor = carried(whole)
        sums = {outcome: over(term, divisor) for outcome, term in sums.items()}
    if len(asked) == 2 and len(sums) <= MOST_CASES**2:
        return [*steps, two_way_step(sums, asked)]
    return steps + outcome_table(
        say("stages.each_outcome" if given is None else "steps.each_share"), sums
    )
