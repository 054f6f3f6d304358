"""The cells of a table: every way that the events of a problem can happen together."""

from functools import reduce
from itertools import product
from operator import and_, or_

from cardmath.chance.problems.phrases import Phrase, all_of, negated
from cardmath.chance.problems.stated import Stated, shown
from cardmath.errors import SettingError
from cardmath.language import listed, quoted, say

Region = frozenset[int]  # a set of cells
MOST_CELLS, MOST_NAMES, MOST_LINES = 256, 40, 24


class Cells:
    """`kinds[cell]` holds the names that are true in a cell. Exclusive events share no cell.

    A side is the phrases of which just one holds: a group's names, or an event and its opposite.
    """

    def __init__(self, stated: Stated) -> None:
        self.stated, self.names = stated, stated.names
        group_of = {name: group for group in stated.groups for name in group}
        self.sides: list[list[Phrase]] = []
        self.kinds: list[frozenset[str]] = [frozenset()]
        for group in dict.fromkeys(group_of.get(name, (name,)) for name in self.names):
            side = [Phrase("name", name) for name in group]
            self.sides.append(side if len(side) > 1 else [side[0], negated(side[0])])
            met = {name for each in self.sides for phrase in each for name in phrase.names()}
            ruled = [[e for e in events if met >= set(e.names())] for events in stated.exclusive]
            kinds = (k | {e.name} if e.name else k for k in self.kinds for e in self.sides[-1])
            self.kinds = [
                kind
                for kind in kinds
                if all(sum(e.holds(kind.__contains__) for e in events) < 2 for events in ruled)
            ]
            if len(self.kinds) > MOST_CELLS or len(self.names) > MOST_NAMES:
                raise SettingError(say("venn.too_many", names=listed(self.names, 10)))
        self.everything = frozenset(range(len(self.kinds)))
        self._regions: dict[Phrase, Region] = {}

    def region(self, phrase: Phrase | None) -> Region:
        """No phrase stands for everything."""
        if phrase is None:
            return self.everything
        if phrase not in self._regions:
            self._regions[phrase] = self._region(phrase)
        return self._regions[phrase]

    def _region(self, phrase: Phrase) -> Region:
        if phrase.kind == "not":
            return self.everything - self.region(phrase.parts[0])
        if phrase.parts:
            parts = [self.region(part) for part in phrase.parts]
            return reduce(and_ if phrase.kind == "and" else or_, parts)
        if phrase.name not in self.names:
            known = listed(self.names)
            raise SettingError(say("venn.unknown", value=quoted(phrase.name), known=known))
        return frozenset(cell for cell, kind in enumerate(self.kinds) if phrase.name in kind)

    def layout(self) -> tuple[list[Phrase], list[Phrase]] | None:
        """The rows and the columns, if one table can show it all. One side alone has no rows."""
        sides, half = self.sides, len(self.sides) // 2
        if len(sides) > 4:
            return None
        down, across = (sides[1:], sides[:1]) if len(sides) % 2 else (sides[:half], sides[half:])
        rows, columns = ([all_of(e) for e in product(*part) if e] for part in (down, across))
        return (rows, columns) if len(sides) < 3 or len(rows + columns) <= MOST_LINES else None

    def stated_table(self) -> list[list[str]]:
        """Headings and totals included, with "" wherever nothing was stated."""
        if (layout := self.layout()) is None:
            return []
        rows, columns = ([*side, None] for side in layout)
        texts = {self.region(a.event): shown(v) for a, v in self.stated.values if not a.given}
        if self.stated.total:
            texts[self.everything] = shown(self.stated.total)
        table = [["", *(str(column or say("show.sum")) for column in columns)]]
        for row in rows:
            line = (texts.get(self.region(row) & self.region(column), "") for column in columns)
            table.append([str(row or say("show.sum")), *line])
        return table
