"""Trees for the worked steps."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product
from typing import TypeVar

from cardmath.present.worked.tree import Branch, Path, Tree

Kind = TypeVar("Kind")


def two_cards(
    copies: Counter[Kind], is_hit: Callable[[Kind, Kind], bool], name: Callable[[Kind], str] = str
) -> Tree:
    """The paths of two cards that are hits. The others would not fit on a page."""
    size = copies.total()
    paths = (
        Path(
            (
                Branch(name(first), copies[first], size),
                Branch(name(second), copies[second] - (first == second), size - 1),
            ),
            is_hit=True,
        )
        for first, second in product(copies, repeat=2)
        if is_hit(first, second)
    )
    return Tree(tuple(path for path in paths if path.branches[1].ways))


def two_stages(
    first: Sequence[str],
    second: Sequence[str],
    chances: Sequence[Fraction],
    hits: Sequence[bool],
    out_of: int = 100,
) -> Tree:
    """`chances` are of the first name, and then of the second after each of the first two."""

    def branch(names: Sequence[str], chance: Fraction, side: int) -> Branch:
        ways = round(chance * out_of)
        return Branch(names[side], out_of - ways if side else ways, out_of)

    forks = zip(product((0, 1), repeat=2), hits, strict=True)
    return Tree(
        tuple(
            Path((branch(first, chances[0], a), branch(second, chances[1 + a], b)), is_hit)
            for (a, b), is_hit in forks
        ),
        shows_products=False,  # the formula under it has them, and so it fits a phone
    )


def ways_of(tree: Tree) -> str:
    """The ways along each path of two cards, as a sum."""
    return " + ".join(f"{path.branches[0].ways} × {path.branches[1].ways}" for path in tree.paths)
