"""Derivations that draw every outcome: a tree, or a table of all the pairs."""

from itertools import product

import numpy as np

from cardmath.chance import naming
from cardmath.chance.decks.layout import Layout
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import measured
from cardmath.chance.events.gauges import WorthGauge
from cardmath.language import say
from cardmath.present.derivations import trees
from cardmath.present.derivations.draws import groups
from cardmath.present.derivations.draws.cases import Listing, favourable, still_possible
from cardmath.present.derivations.draws.names import group_name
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
    draw = layout.draw
    # A path has one card that stands for each of its branches.
    paths: list[tuple[tuple[int, ...], tuple[Branch, ...]]] = [((), ())]
    for drawn in range(depth := tree_depth(layout)):
        level, gone = _at_level(layout, drawn), 0 if draw.replace else drawn
        paths = [
            (
                (*cards, group.cards[0]),
                (*branches, groups.branch(draw, name, left, draw.deck_size - gone)),
            )
            for cards, branches in paths
            for group in level.groups
            for name in [group_name(level, group)]
            if (left := group.copies - sum(card in group.cards for card in cards[:gone])) != 0
        ]
    batch = layout.outcomes(np.array([cards + (0,) * (draw.size - depth) for cards, _ in paths]))
    return Tree(
        tuple(
            Path(path[1], *batch.outcomes[at]) for path, at in zip(paths, batch.which, strict=True)
        ),
        headings=tuple(map(draw.noun.at, range(depth))) if draw.size > 1 else (),
    )


def _at_level(layout: Layout, drawn: int) -> Layout:
    """Of many groups, a level tells apart only those that matter to it or to a later level."""
    watching = [
        measured(leaf)
        for leaf, gauge in zip(layout.leaves, layout.gauges, strict=True)
        if (drawn in gauge.columns if layout.draw.replace else drawn < gauge.columns.stop)
    ]
    return Layout(layout.draw, watching) if watching and len(layout.groups) > 3 else layout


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
        if isinstance(gauge, WorthGauge) and not leaf.counts and len(gauge.columns) == 2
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
