"""Marking a filled-in tree or table, and naming the kind of mistake that is behind a wrong one."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from cardmath.classroom.answers import FAIR_ROUNDING, Typed, is_within, most_exact, read_chain
from cardmath.classroom.exercises import Exercise, Reply
from cardmath.classroom.fill_in import FillIn, forks_of
from cardmath.present.worked.tree import Branch, Tree

Slips: TypeAlias = Iterator[tuple[str, str, Fraction]]  # a blank, a mistake, and what that gives
Sum: TypeAlias = tuple[str, list[str], str]  # a mistake, the cells to add, and their total's cell


class Marking(NamedTuple):
    replies: list[Reply]  # one for each blank
    mistake: str  # if any is wrong, its key under "blanks.hint" in the catalogue

    @property
    def verdict(self) -> str:
        return next((verdict for verdict in ("wrong", "again") if self.count_of(verdict)), "right")

    @property
    def faults(self) -> int:
        return self.count_of("wrong") or self.count_of("again")

    def count_of(self, verdict: str) -> int:
        return sum(reply.verdict == verdict for reply in self.replies)


def mark(figure: FillIn, texts: Sequence[str]) -> Marking:
    replies, wrong, unread = [], {}, set()
    for blank, text in zip(figure.blanks, texts, strict=False):
        replies.append(Exercise("", blank.value, is_chance=blank.is_chance).check(text))
        if replies[-1].verdict == "wrong":
            wrong[blank.label] = most_exact(read_chain(text, blank.is_chance))
        elif not replies[-1]:
            unread.add(blank.label)
    if not wrong:
        return Marking(replies, "")
    slips = _tree_slips(figure.tree) if figure.tree else _table_slips(figure)
    known = (name for label, name, value in slips if label in wrong and _is(wrong[label], value))
    errors = {b.label: wrong[b.label].value - b.value for b in figure.blanks if b.label in wrong}
    sums = (
        name
        for name, cells, total in (_fork_sums(figure.tree) if figure.tree else _line_sums(figure))
        if unread.isdisjoint([*cells, total])
        and sum(errors.get(cell, 0) for cell in cells) != errors.get(total, 0)
    )
    return Marking(replies, next(known, "") or next(sums, figure.kind))


def _is(typed: Typed, value: Fraction) -> bool:
    return typed.is_rounding_of(value) and is_within(typed.value, value, FAIR_ROUNDING)


def _tree_slips(tree: Tree) -> Slips:
    forks = forks_of(tree)
    for route, fork in forks.items():
        for branch in fork:
            for name, value in _branch_slips(branch, route, forks):
                yield str(branch), name, value


def _branch_slips(
    branch: Branch, route: tuple[Branch, ...], forks: dict[tuple[Branch, ...], list[Branch]]
) -> Iterator[tuple[str, Fraction]]:
    """The likeliest come first, since two mistakes may give one number."""
    alike = [b for b in forks[route[:-1]] if route and b.name == branch.name]
    counted = [] if branch.is_reduced else alike  # a bare chance has no cards to put back
    for before in (b for b in counted if b.out_of == branch.out_of + 1):
        yield "put_back", before.chance
        yield "total_kept", Fraction(branch.ways, before.out_of)
        yield "count_kept", Fraction(before.ways, branch.out_of)
        yield "other_kind", Fraction(before.ways - 1, branch.out_of)
    chances = [each.chance for each in (*route, branch)]
    yield "whole_path", math.prod(chances, start=Fraction(1))
    yield "added", sum(chances, Fraction(0))
    for before in (b for b in counted if b.chance == branch.chance and b.out_of > 2):
        yield "not_put_back", Fraction(before.ways - 1, before.out_of - 1)
        yield "not_put_back", Fraction(before.ways, before.out_of - 1)
    for other_route, fork in sorted(forks.items(), key=lambda each: each[0] != route):
        for other in fork:
            if other_route == route:
                yield "swapped", other.chance
            elif other.name == branch.name:
                yield "other_fork", other.chance


def _fork_sums(tree: Tree) -> Iterator[Sum]:
    for fork in forks_of(tree).values():
        if len(fork) > 1:
            yield "fork", list(map(str, fork)), ""


def _table_slips(figure: FillIn) -> Slips:
    """These need the totals, which stand in the last row and the last column."""
    rows = figure.numbers
    if figure.totalled != ("row", "column"):
        return
    for texts, row in zip(figure.table[1:], rows[:-1], strict=False):
        for cell, value, below in zip(texts[1:], row[:-1], rows[-1], strict=False):
            totals = [total for total in (row[-1], below) if total]
            yield from ((cell, "total_in_cell", total) for total in totals)
            yield cell, "independent", row[-1] * below / (rows[-1][-1] or 1)
            yield from ((cell, "conditional", value / total) for total in totals)


def _line_sums(figure: FillIn) -> Iterator[Sum]:
    rows = [row[1:] for row in figure.table[1:]]
    for name in figure.totalled:
        for *cells, total in rows if name == "row" else zip(*rows, strict=True):
            yield name, cells, total
