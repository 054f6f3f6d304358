"""A lesson file's worked steps, with their trees and tables. A `?` marks a blank to fill in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import takewhile

from cardmath.classroom.answers import parse_calculation
from cardmath.classroom.fill_in import MOST_BLANKS, Blank, FillIn, label_of
from cardmath.classroom.lesson_file.faults import fault, on_line, unknown
from cardmath.classroom.lesson_file.formulas import number_of, sentence, written_out
from cardmath.classroom.lesson_file.keywords import keys_of
from cardmath.classroom.lesson_file.outline import BRANCH, ROW, Item, Section, cells_of
from cardmath.classroom.lesson_file.values import FRACTION, PERCENT, Values
from cardmath.classroom.working import Line
from cardmath.language import say
from cardmath.present import numerals
from cardmath.present.worked.tree import Branch, Path, Tree

MOST_LEVELS = 4


class Solution:
    """The steps of one section, for one set of numbers. `fill_in` is its figure with blanks."""

    def __init__(self, section: Section, values: Values, is_chance: bool) -> None:
        self._values, self._is_chance = values, is_chance
        self.lines: list[Line] = []
        self.fill_in: FillIn | None = None
        self._blanks: list[Blank] = []
        items = section.items
        for place, item in enumerate(items):
            with on_line(item.line):
                if item.key == "step":
                    self.lines.append(self._step(item))
                elif item.key == "tree":
                    self._add_tree(item, _run_of(BRANCH, items[place + 1 :]))
                elif item.key == ROW and not (place and items[place - 1].key == ROW):
                    self._add_table(_run_of(ROW, items[place:]))

    def _step(self, item: Item) -> Line:
        words, formula = item.parts()
        arithmetic = written_out(formula, self._values) if formula else ""
        is_chance = bool(formula) and 0 <= number_of(formula, self._values).value <= 1
        return Line(sentence(words, self._values), arithmetic, is_chance and self._is_chance)

    def _add_tree(self, item: Item, branches: Sequence[Item]) -> None:
        dealt = {name: tree for name, tree in self._values.items() if isinstance(tree, Tree)}
        if not branches and (not item.text or not dealt):
            raise fault("no_branches")
        if not branches and item.text not in dealt:
            raise unknown("name", item.text, dealt)
        if not branches:
            self._attach(Line("", tree=dealt[item.text]), None)
            return
        worked, blank = zip(*self._paths(branches, (), ()), strict=True)
        tree = Tree(worked, shows_products=False)  # a step has them, and so it fits a phone
        self._attach(Line("", tree=tree), FillIn(self._blanks, Tree(blank, shows_products=False)))

    def _paths(
        self, items: Sequence[Item], worked: tuple[Branch, ...], blank: tuple[Branch, ...]
    ) -> Iterator[tuple[Path, Path]]:
        """Each path twice: as the steps show it, and as the student is given it."""
        starts = [at for at, item in enumerate(items) if item.indent <= items[0].indent]
        total = Fraction(0)
        for start, end in zip(starts, [*starts[1:], len(items)], strict=True):
            with on_line(items[start].line):
                if len(worked) == MOST_LEVELS:
                    raise fault("deep_tree", most=MOST_LEVELS)
                branch, shown, is_hit = self._branch(items[start], worked)
                total += Fraction(branch.ways, branch.out_of)
                if total > 1 or (end == len(items) and len(starts) > 1 and total < 1):
                    raise fault("fork", total=numerals.fraction(total))
            if below := items[start + 1 : end]:
                yield from self._paths(below, (*worked, branch), (*blank, shown))
            else:
                yield Path((*worked, branch), is_hit), Path((*blank, shown), is_hit=False)

    def _branch(self, item: Item, above: Sequence[Branch]) -> tuple[Branch, Branch, bool]:
        words, formula = item.parts()
        name = sentence(words.rstrip("?✓ "), self._values)
        marks = words[len(words.rstrip("?✓ ")) :]
        number = number_of(formula, self._values)
        if not 0 <= number.value <= 1:
            raise fault("not_a_share", value=number)
        term = parse_calculation(written_out(formula, self._values))
        counts = [part.value for part in term.parts] if term.sign == "/" else []
        is_counted = counts and all(n.denominator == 1 and n >= 0 for n in counts)
        ways, out_of = map(int, counts) if is_counted else number.value.as_integer_ratio()
        branch = Branch(name, ways, out_of, number.style != FRACTION, not is_counted)
        if number.style == PERCENT:
            branch = replace(branch, caption=str(number))
        if "?" not in marks:
            return branch, branch, "✓" in marks
        label = self._blank(
            [*(each.name for each in above), name], number.value, str(branch), is_chance=True
        )
        return branch, replace(branch, caption=label), "✓" in marks

    def _add_table(self, rows: Sequence[Item]) -> None:
        header = [sentence(cell, self._values) for cell in cells_of(rows[0].text)]
        worked, blank, numbers = [header], [header], []
        if len(rows) < 2 or len(header) < 2:
            raise fault("small_table")
        for row in rows[1:]:
            with on_line(row.line):
                first, *cells = cells_of(row.text)
                if len(cells) != len(header) - 1:
                    raise fault("row", count=len(header))
                name = sentence(first, self._values)
                found = [number_of(cell.strip("? "), self._values) for cell in cells]
                numbers.append([number.value for number in found])
                shown = [
                    self._blank([name, column], n.value, str(n), False) if "?" in cell else str(n)
                    for column, cell, n in zip(header[1:], cells, found, strict=True)
                ]
                worked.append([name, *map(str, found)])
                blank.append([name, *shown])
                sums = [numbers[-1]] if _is_total(header[-1]) else []
                sums += map(list, zip(*numbers, strict=True)) if _is_total(name) else []
                if any(sum(each[:-1]) != each[-1] for each in sums):
                    raise fault("totals")
        ends = {"row": header[-1], "column": worked[-1][0]}
        totalled = tuple(line for line, heading in ends.items() if _is_total(heading))
        figure = FillIn(self._blanks, table=blank, numbers=numbers, totalled=totalled)
        self._attach(Line("", table=worked), figure)

    def _blank(self, where: Sequence[str], value: Fraction, shown: str, is_chance: bool) -> str:
        if len(self._blanks) == MOST_BLANKS:
            raise fault("many_blanks", most=MOST_BLANKS)
        self._blanks.append(
            Blank(label_of(len(self._blanks)), tuple(where), value, shown, is_chance)
        )
        return self._blanks[-1].label

    def _attach(self, figure: Line, fill_in: FillIn | None) -> None:
        """A figure belongs to the step above it."""
        last = self.lines[-1] if self.lines else None
        if last and not (last.tree or last.table):
            self.lines[-1] = last._replace(tree=figure.tree, table=figure.table)
        else:
            words = say("exercise.tree" if figure.tree else "exercise.table")
            self.lines.append(figure._replace(text=words))
        if fill_in and fill_in.blanks:
            if self.fill_in:
                raise fault("two_to_fill")
            self.fill_in = fill_in
        self._blanks = []


def _run_of(key: str, items: Sequence[Item]) -> list[Item]:
    return list(takewhile(lambda item: item.key == key, items))


def _is_total(heading: str) -> bool:
    return keys_of("show").get(heading.casefold()) == "sum"
