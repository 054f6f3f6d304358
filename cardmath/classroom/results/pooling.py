"""The class as one experiment: every group's trials, added up."""

import os
from fractions import Fraction
from typing import TYPE_CHECKING

from cardmath import files
from cardmath.chance import Estimate
from cardmath.classroom.exercises import value_of
from cardmath.classroom.results import sheet_reading
from cardmath.classroom.results.columns import Rows
from cardmath.classroom.results.groups import Group, estimate_of
from cardmath.classroom.results.pictures import Named, estimates_picture, predictions_picture
from cardmath.classroom.results.repeats import without_repeats
from cardmath.classroom.results.rows import read_groups
from cardmath.errors import SaveFileError, SettingError, SheetError
from cardmath.language import listed, say
from cardmath.present import colours, markup, numerals, plain_text

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


class Pool:
    """A class's results. `groups` has an entry for each row that counts."""

    def __init__(self, rows: Rows, exact: object = None) -> None:
        groups, notes = read_groups(rows)
        self.groups, repeats = without_repeats(groups)
        self.exact = checked_chance(exact)
        self.trials = sum(group.trials for group in self.groups)
        self.successes = sum(group.successes for group in self.groups)
        self.predictions = [g.prediction for g in self.groups if g.prediction is not None]
        self.warnings = [*repeats, *notes]

    @property
    def estimate(self) -> Estimate:
        estimate = estimate_of(self.successes, self.trials)
        if estimate is None:
            raise SheetError(say("pool.no_trials"))
        return estimate

    def plot(self) -> "Figure":
        """Every group's estimate beside the pooled one, and the exact value if it was given."""
        from cardmath.present.plots.style import as_text, figure, intervals

        names, estimates = zip(*_estimates(self), strict=True)
        places = list(range(len(names)))  # two groups may share a name
        axis = {"tickvals": places, "ticktext": [as_text(name) for name in names]}
        result = figure(summary(self), xaxis=axis, yaxis={"tickformat": "~%"}, showlegend=False)
        result.add_trace(intervals(places, estimates, say("pool.axis")))
        if self.exact is not None:
            result.add_hline(float(self.exact), line={"dash": "dash", "color": colours.ACCENT})
        return result

    def __repr__(self) -> str:
        header = [say(f"pool.column.{name}") for name in ("name", "trials", "successes", "share")]
        rows = [(_label(g), g.trials, g.successes, g.estimate or "") for g in self.groups]
        lines = [plain_text.text_table(header, rows), summary(self), beside_exact(self)]
        return "\n".join(filter(None, [*lines, *self.warnings]))

    def _repr_html_(self) -> str:
        warnings = (markup.line(f"⚠ {warning}") for warning in self.warnings)
        pictures = draw_predictions(self, self.exact), draw_estimates(self, self.exact)
        words = markup.heading(summary(self)), markup.line(beside_exact(self))
        return markup.panel(*words, *warnings, *map(markup.line, pictures))


def pool(
    path: str | os.PathLike[str] | None = None,
    *,
    text: str | None = None,
    exact: object = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Pool:
    """Add up a class's results, from a CSV or xlsx file, or from pasted cells as `text`.

    `exact` is a chance or a question to show beside them. `sheet` picks one sheet of a workbook.
    `encoding`, such as "cp1252", is for a CSV file that is not in UTF-8, UTF-16 or Windows Hebrew.
    """
    if (path is None) == (text is None):
        raise SettingError(say("pool.one_source"))
    if path is None:
        return Pool(sheet_reading.rows_of_text(text), exact)
    try:
        data = files.read_bytes(path, sheet_reading.MOST_BYTES)
    except SaveFileError as refusal:
        raise SheetError(say("save.cannot_load", path=str(path)[:200], cause=refusal)) from None
    try:
        sheets = sheet_reading.sheets_of_file(data, sheet, encoding)
    except sheet_reading.EncodingError as refusal:  # a page has no such option, so it is said here
        message = f"{refusal} {say('sheet.name_the_encoding')}"
        raise SheetError(message) from None
    if len(sheets) > 1:
        raise SheetError(say("sheet.which_sheet", names=listed(sheets)))
    return Pool(sheets.popitem()[1], exact)


def checked_chance(exact: object) -> Fraction | None:
    chance = None if exact is None else value_of(exact)
    if chance is not None and not 0 <= chance <= 1:
        raise SettingError(say("pool.exact", value=chance))
    return chance


def _label(group: Group) -> str:
    return group.name or say("pool.row", row=group.row)


def _estimates(result: Pool) -> list[Named]:
    named = [(_label(group), group.estimate) for group in result.groups if group.estimate]
    return [*named, (say("pool.together"), result.estimate)]


def draw_predictions(result: Pool, exact: Fraction | None) -> str:
    return predictions_picture(result.predictions, exact) if result.predictions else ""


def draw_estimates(result: Pool, exact: Fraction | None) -> str:
    return estimates_picture(_estimates(result), exact, say("pool.axis")) if result.trials else ""


def summary(result: Pool) -> str:
    if not result.trials:
        return say("pool.no_trials")
    counts = {"successes": f"{result.successes:,}", "trials": f"{result.trials:,}"}
    return say("pool.summary", estimate=result.estimate, **counts)


def beside_exact(result: Pool) -> str:
    if result.exact is None or not result.trials:
        return ""
    key = "pool.inside" if result.exact in result.estimate else "pool.outside"
    return say(key, exact=numerals.percent(result.exact))
