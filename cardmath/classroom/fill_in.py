"""A tree or a two-way table with blanks for a student to fill in."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from cardmath.language import say
from cardmath.present import markup
from cardmath.present.markup import Html
from cardmath.present.worked.tree import Branch, Tree

MOST_BLANKS = 20


class Blank(NamedTuple):
    """`where` is the path to a branch, or a cell's row and column."""

    label: str
    where: tuple[str, ...]
    value: Fraction
    shown: str
    is_chance: bool


class FillIn(NamedTuple):
    """The figure shows each blank's label in place of its number."""

    blanks: Sequence[Blank]
    tree: Tree | None = None
    table: Sequence[Sequence[str]] = ()  # its header first
    numbers: Sequence[Sequence[Fraction]] = ()  # of all the table's cells, without the headings
    totalled: tuple[str, ...] = ()  # "row" and "column", if each of those ends in its total

    @property
    def kind(self) -> str:
        return "tree" if self.tree else "table"

    def picture(self) -> Html:
        return self.tree.picture() if self.tree else markup.table(self.table[0], self.table[1:])

    def name_of(self, blank: Blank) -> str:
        return f"{blank.label} {self.place_of(blank)}"

    def place_of(self, blank: Blank) -> str:
        return say(f"exercise.{self.kind}_joint").join(blank.where)


def forks_of(tree: Tree) -> dict[tuple[Branch, ...], list[Branch]]:
    """The branches that leave each point, by the route that leads to it."""
    forks: dict[tuple[Branch, ...], list[Branch]] = {}
    for path in tree.paths:
        for depth, branch in enumerate(path.branches):
            if branch not in (fork := forks.setdefault(path.branches[:depth], [])):
                fork.append(branch)
    return forks


def label_of(place: int) -> str:
    return f"({say('exercise.letters')[place]})"
