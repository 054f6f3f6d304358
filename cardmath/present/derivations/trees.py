"""Steps along a tree, whether it grew from a draw or from a story in stages."""

from collections.abc import Iterable
from dataclasses import replace

from cardmath.chance.values import Formula
from cardmath.errors import ImpossibleError
from cardmath.language import say
from cardmath.present.worked.formulas import (
    carried,
    chance,
    given_chance,
    minus,
    over,
    plus,
    times,
)
from cardmath.present.worked.steps import Step
from cardmath.present.worked.tree import Branch, Path, Tree

CLEAR_LEAVES = 16  # a larger tree is drawn only on request


def branch_chance(branch: Branch) -> Formula:
    if branch.in_decimals or branch.is_reduced:
        return given_chance(branch.chance, branch.in_decimals)
    return over(chance(branch.ways, False), chance(branch.out_of, False))


def along(path: Path) -> Formula:
    return times(map(branch_chance, path.branches))


def sum_of(paths: Iterable[Path]) -> Formula:
    return plus(map(along, paths))


def by_tree(tree: Tree, given: object | None) -> list[Step]:
    hits = sum_of(path for path in tree.paths if path.is_hit)
    if given is None:
        return [Step(say("steps.tree"), hits, tree=tree)]
    condition = sum_of(path for path in tree.paths if path.is_given)
    return [
        Step(say("steps.tree_given", given=given), condition, tree=tree),
        Step(say("steps.tree_both"), hits),
        quotient(hits, condition),
    ]


def by_other_paths(tree: Tree) -> list[Step]:
    """The complement: the paths that do not fit are ticked."""
    opposite = replace(tree, paths=tuple(replace(p, is_hit=not p.is_hit) for p in tree.paths))
    misses = sum_of(path for path in opposite.paths if path.is_hit)
    return [
        Step(say("steps.tree_opposite"), misses, tree=opposite),
        Step(say("steps.one_less"), minus(1, carried(misses))),
    ]


def quotient(both: Formula, condition: Formula) -> Step:
    if condition.doit() == 0:
        raise ImpossibleError(say("draw.impossible_condition"))
    return Step(say("steps.divide"), over(carried(both), carried(condition)))
