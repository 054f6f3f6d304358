"""A two-way table: the chance of each pair of a row and a column."""

from cardmath.arguments import as_typed
from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.values import Columns, Outcome
from cardmath.language import Text


class JointDistribution(Distribution):
    """Maps `(row, column)` to its chance, and shows as a table with margins."""

    def __init__(self, pairs: Distribution, down: object, across: object) -> None:
        self.weights, self.whole = pairs.weights, pairs.whole
        self.heading = Text("show.corner", rows=down, columns=across)

    @property
    def rows(self) -> Distribution:
        return self.map(lambda pair: pair[0])

    @property
    def columns(self) -> Distribution:
        return self.map(lambda pair: pair[1])

    def table(self) -> Columns:
        rows, columns = map(list, zip(*self, strict=True))
        return {"row": rows, "column": columns, "chance": super().table()["chance"]}

    def given_row(self, row: Outcome) -> Distribution:
        """The distribution of the column, once the row is known."""
        return self.given(lambda pair: as_typed(pair[0]) == as_typed(row)).map(lambda pair: pair[1])

    def given_column(self, column: Outcome) -> Distribution:
        """The distribution of the row, once the column is known."""
        return self.given(lambda pair: as_typed(pair[1]) == as_typed(column)).map(
            lambda pair: pair[0]
        )
