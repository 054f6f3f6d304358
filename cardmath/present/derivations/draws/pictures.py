"""Derivations that draw every outcome: a tree, or a table of all the pairs."""

from itertools import product

import numpy as np

from cardmath.chance import naming
from cardmath.chance.decks.layout import Layout
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import measured
from cardmath.chance.events.gauges import SumGauge
from cardmath.language import say
from cardmath.present.derivations import trees
from cardmath.present.derivations.draws import groups
from cardmath.present.derivations.draws.cases import Listing, favourable, still_possible
from cardmath.present.markup import Marked, RowHeading
from cardmath.present.worked.steps import Cases, Step
from cardmath.present.worked.tree import Branch, Path, Tree

WIDEST_GRID = 12


def by_tree(listing: Listing) -> list[Step]:
    layout = listing.counted
    given = layout.expressions[1] if len(layout.expressions) > 1 else None
    steps = [groups.grouping(layout, layout.draw.replace), *trees.by_tree(_tree(layout), given)]
    if layout.draw.size > 1 and (formula := listing.in_one_formula()) is not None:
        steps.append(Step(say("steps.again"), formula, is_check=True))
    return steps


def tree_depth(layout: Layout) -> int:
    """Cards drawn after the last one that the question looks at change nothing."""
    return max((gauge.columns.stop for gauge in layout.gauges), default=0)


def _tree(layout: Layout) -> Tree:
    draw, names = layout.draw, [groups.group_name(layout, group) for group in layout.groups]
    paths: list[tuple[groups.Deal, tuple[Branch, ...]]] = [((), ())]
    for drawn in range(depth := tree_depth(layout)):
        out_of = draw.deck_size - (0 if draw.replace else drawn)
        paths = [
            ((*deal, index), (*branches, groups.branch(draw, names[index], left, out_of)))
            for deal, branches in paths
            for index, group in enumerate(layout.groups)
            if (left := group.copies - (0 if draw.replace else deal.count(index)))
        ]
    columns = [column for part in layout.parts for column in part]
    deals = (deal + (0,) * (draw.size - depth) for deal, _ in paths)
    outcomes = layout.outcomes_of_deals([[deal[c] for c in columns] for deal in deals])
    return Tree(
        tuple(Path(branches, *o) for (_, branches), o in zip(paths, outcomes, strict=True)),
        headings=tuple(map(draw.noun.at, range(depth))) if draw.size > 1 else (),
    )


def has_grid(draw: DrawSpec) -> bool:
    is_even = not draw.is_spinner or set(draw.copies) == {1}
    return draw.size == 2 and not draw.is_symbolic and draw.deck_size <= WIDEST_GRID and is_even


def by_grid(layout: Layout) -> list[Step]:
    """Every pair of cards in a table, as for two dice. A cell shows their total, if that counts."""
    draw = layout.draw
    cards = [card for card, copies in enumerate(draw.copies) for _ in range(copies)]
    places = range(len(cards))
    pairs = [(a, b) for a, b in product(places, places) if draw.replace or a != b]
    totals = [
        measured(leaf)
        for leaf, gauge in zip(layout.leaves, layout.gauges, strict=True)
        if isinstance(gauge, SumGauge) and not leaf.counts and len(gauge.columns) == 2
    ][:1]
    asked = len(layout.expressions)
    batch = Layout(draw, [*layout.expressions, *totals]).outcomes(np.array(cards)[np.array(pairs)])
    outcomes = {pair: batch.outcomes[which] for pair, which in zip(pairs, batch.which, strict=True)}

    def cell(pair: tuple[int, int]) -> object:
        if pair not in outcomes:
            return "—"
        words = "".join(map(naming.label, outcomes[pair][asked:]))
        return Marked(words, outcomes[pair][0]) if outcomes[pair][asked - 1] else words or "·"

    names = [RowHeading(naming.label(draw.cards[card])) for card in cards]
    corner = say("show.corner", rows=draw.noun.at(0), columns=draw.noun.at(1))
    grid = Cases((corner, *names), [(names[a], *(cell((a, b)) for b in places)) for a in places])
    hits, size = sum(bool(outcome[0]) for outcome in outcomes.values()), len(pairs)
    steps = [Step(say("steps.grid", size=size), cases=grid)]
    if asked > 1:
        kept = sum(bool(outcome[1]) for outcome in outcomes.values())
        steps.append(still_possible(layout, kept, size))
        size = kept
    return [*steps, favourable(hits, size)]
