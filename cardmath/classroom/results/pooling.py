"""The class as one experiment: every group's trials, added up."""

import os
from collections.abc import Sequence
from fractions import Fraction
from statistics import median_low
from typing import TYPE_CHECKING

from cardmath import files
from cardmath.chance import Estimate
from cardmath.classroom.course import topic_of
from cardmath.classroom.exercises import value_of
from cardmath.classroom.results import shares, sheet_reading
from cardmath.classroom.results.columns import Rows
from cardmath.classroom.results.groups import Group
from cardmath.classroom.results.measures import CHANCE, Measure, Score, measure_of
from cardmath.classroom.results.pictures import Named, estimates_picture, predictions_picture
from cardmath.classroom.results.repeats import without_repeats
from cardmath.classroom.results.rows import name_of_column, read_groups
from cardmath.classroom.table_export import as_cell
from cardmath.errors import SaveFileError, SettingError, SheetError
from cardmath.language import listed, say
from cardmath.present import colours, markup, plain_text

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

LARGEST_AIM = 200  # of the course's lessons


class Pool:
    """A class's results. `groups` has an entry for each row that counts, with all of its trials.

    `aim` is the number of trials that the lesson asks of each student, if the lesson is known.
    For a mean, `successes` is the total of the trials' numbers.
    """

    def __init__(
        self, rows: Rows, exact: object = None, aim: int | None = None, measure: Measure = CHANCE
    ) -> None:
        self.measure = measure
        groups, notes = read_groups(rows, measure)
        self.groups, repeats = without_repeats(groups)
        is_mean = measure.is_mean and exact is not None
        self.exact = value_of(exact) if is_mean else checked_chance(exact)
        self.successes, self.trials, caps = _added_up(self.groups, aim)
        self.predictions = [g.prediction for g in self.groups if g.prediction is not None]
        self.warnings = [*caps, *repeats, *notes]

    @property
    def estimate(self) -> Estimate:
        if not self.trials:
            raise SheetError(say("pool.no_trials"))
        return self.measure.estimate(self.successes, self.trials)

    def plot(self) -> "Figure":
        """Every group's estimate beside the pooled one, and the exact value if it was given."""
        from cardmath.present.plots.style import as_text, figure, intervals

        names, estimates = zip(*_estimates(self), strict=True)
        places = list(range(len(names)))  # two groups may share a name
        axis = {"tickvals": places, "ticktext": [as_text(name) for name in names]}
        upright = {} if self.measure.is_mean else {"tickformat": "~%"}
        result = figure(summary(self), xaxis=axis, yaxis=upright, showlegend=False)
        result.add_trace(intervals(places, estimates, _axis(self)))
        if self.exact is not None:
            result.add_hline(float(self.exact), line={"dash": "dash", "color": colours.ACCENT})
        return result

    def __repr__(self) -> str:
        header = [name_of_column(n, self.measure) for n in ("name", "trials", "successes", "share")]
        rows = [(_label(g), g.trials, as_cell(g.successes), g.estimate or "") for g in self.groups]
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
    lesson: object = None,
    exact: object = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Pool:
    """Add up a class's results, from a CSV or xlsx file, or from pasted cells as `text`.

    `lesson`, a number or a file, shows its exact answer and caps each row at three times its aim.
    `exact` is a chance or a question to show beside them. `sheet` picks one sheet of a workbook.
    `encoding`, such as "cp1252", is for a CSV file whose encoding cannot be told from its bytes.
    """
    if (path is None) == (text is None):
        raise SettingError(say("pool.one_source"))
    rows = sheet_reading.rows_of_text(text) if path is None else _rows_in(path, sheet, encoding)
    if lesson is None:
        return Pool(rows, exact)
    topic = topic_of(lesson)
    if not topic.has_experiment:
        raise SettingError(say("pool.no_experiment", lesson=topic.title))
    return Pool(rows, topic.exact() if exact is None else exact, topic.budget, measure_of(topic))


def _rows_in(path: str | os.PathLike[str], sheet: str | None, encoding: str | None) -> Rows:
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
    return sheets.popitem()[1]


def _added_up(groups: Sequence[Group], aim: int | None) -> tuple[Score, int, list[str]]:
    """The successes, the trials, and a line for each share that was capped.

    With no lesson named, only rows that were copied from one are capped. A teacher's own lesson
    may ask for more than the course does, which the middle row then shows.
    """
    limited = [group for group in groups if group.trials and (aim or group.is_from_lesson)]
    free = [group for group in groups if not (aim or group.is_from_lesson)]
    aim = aim or max(LARGEST_AIM, median_low([group.trials for group in limited] or [0]))
    successes, trials = shares.pooled(((g.successes, g.trials) for g in limited), aim)
    cap = shares.cap_for(aim)
    lines = [
        say("pool.capped", name=_label(group), trials=f"{group.trials:,}", cap=f"{cap:,}")
        for group in limited
        if group.trials > cap
    ]
    return successes + sum(g.successes for g in free), trials + sum(g.trials for g in free), lines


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
    guesses = result.predictions
    return predictions_picture(guesses, exact, result.measure) if guesses else ""


def draw_estimates(result: Pool, exact: Fraction | None) -> str:
    if not result.trials:
        return ""
    return estimates_picture(_estimates(result), exact, _axis(result), result.measure)


def _axis(result: Pool) -> str:
    return say("pool.mean_axis" if result.measure.is_mean else "pool.axis")


def summary(result: Pool) -> str:
    if not result.trials:
        return say("pool.no_trials")
    counts = {"successes": f"{as_cell(result.successes):,}", "trials": f"{result.trials:,}"}
    key = "pool.mean_summary" if result.measure.is_mean else "pool.summary"
    return say(key, estimate=result.estimate, **counts)


def beside_exact(result: Pool) -> str:
    if result.exact is None or not result.trials:
        return ""
    key = "pool.inside" if result.exact in result.estimate else "pool.outside"
    return say(key, exact=result.measure.write(result.exact))
