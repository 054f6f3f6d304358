"""The class's rows, typed, pasted or uploaded: predictions first, then trials, then the answer."""

from fractions import Fraction

from cardmath import files
from cardmath.activity import forms
from cardmath.activity.form_scenes import Slide
from cardmath.activity.forms import Block, Blocks
from cardmath.activity.messages import Fields
from cardmath.activity.results import readings
from cardmath.classroom import decoding
from cardmath.classroom.results import pooling
from cardmath.classroom.results.columns import Rows
from cardmath.classroom.results.measures import CHANCE, Measure
from cardmath.classroom.results.pooling import Pool
from cardmath.classroom.results.rows import as_one_sheet
from cardmath.classroom.results.sheet_reading import (
    MOST_BYTES,
    UnsettledError,
    rows_of_text,
    sheets_of_file,
)
from cardmath.classroom.table_export import as_text
from cardmath.errors import CardmathError, SaveFileError, SheetError
from cardmath.language import say

PREDICTIONS, TRIALS, ANSWER = range(3)
MOST_WARNINGS = 10


class Board:
    """One part of a form. Its owner stores it, and passes on "rows", "upload" and "reveal".

    `aim` is the number of trials that the lesson asks of each student, if there is a lesson.
    """

    def __init__(
        self,
        exact: Fraction | None,
        text: str = "",
        stage: int = PREDICTIONS,
        *,
        aim: int | None = None,
        measure: Measure = CHANCE,
    ) -> None:
        self.exact, self.stage, self._aim, self._measure = exact, stage, aim, measure
        self.draft: str | None = None  # what is in the box, if it has not been added up yet
        self.earlier = ""  # the rows that these replaced
        self.stamp = 0  # changes whenever the box must show the text anew
        self._sheets: dict[str, Rows] = {}  # of a workbook, until one is chosen
        self._readings: dict[str, str] = {}  # of a CSV file, likewise
        self._read(text)

    def blocks(self, own_rows: str = "", question: str = "") -> Blocks:
        """`own_rows` are shown while the board has none. `question` heads the full screen."""
        is_own = own_rows and not self.text.strip()
        result = self._pooled(own_rows, None) if is_own else self.pool
        box = forms.field(
            "area",
            "rows",
            say("pool.mean_rows" if self._measure.is_mean else "pool.rows"),
            self.text if self.draft is None else self.draft,
            stamp=self.stamp,
            is_draft=self.draft is not None,
            example=say("pool.example"),
        )
        upload = forms.field("files", "sheet", say("pool.upload"), press="upload", most=MOST_BYTES)
        return [
            box,
            forms.row(forms.button(say("pool.add_up"), "rows", is_main=True), upload),
            forms.text(say("pool.which_sheet") if self._sheets else "", "question"),
            forms.row(*(forms.button(name, "upload", sheet=name) for name in self._sheets)),
            *readings.question(self._readings),
            self._way_back(),
            forms.reply(self._fault, "wrong" if self._fault else "", self.stamp),
            *(self._results(result, question) if result else []),
        ]

    def on_rows(self, press: Fields) -> None:
        text = rows_in_box(press)
        if "earlier" not in press:
            self.take(text)
        elif press.text("earlier") == "add" and self.earlier:
            self.take(as_one_sheet([self.earlier, text], self._measure))
            self.earlier = ""
        elif self.earlier:
            earlier = self.earlier
            self.take(earlier)
            self.earlier = text

    def on_upload(self, press: Fields) -> None:
        """A file's rows go into the box, where a faulty one can be put right."""
        if "reading" in press:
            text = self._readings.get(press.text("reading"))
            sheets = {} if text is None else {"": rows_of_text(text)}
        elif "sheet" in press:
            sheets = {n: rows for n, rows in self._sheets.items() if n == press.text("sheet")}
        else:
            sheets = self._sheets_in(press)
        if len(sheets) == 1:
            self.take(as_text(sheets.popitem()[1]))
        self._sheets = sheets

    def _sheets_in(self, press: Fields) -> dict[str, Rows]:
        self._readings = {}
        for _, content in forms.uploads(press, MOST_BYTES)[:1]:
            if isinstance(content, SaveFileError):
                raise content
            try:
                return sheets_of_file(files.within(content, MOST_BYTES))
            except UnsettledError as doubt:
                self._readings = decoding.by_example(doubt.texts)
        return {}

    def on_reveal(self, press: Fields) -> None:
        self.stage = press.whole("stage", PREDICTIONS, ANSWER)

    def take(self, text: str) -> None:
        """New rows may be another class's, so the board starts again from the predictions."""
        if text != self.text:
            self.stage = PREDICTIONS
        lines = set(text.splitlines())
        for replaced in sorted((self.text, self.draft or ""), key=len):
            rows = [line for line in replaced.splitlines() if line.strip()]
            # A corrected row or two is no loss, and nor is a draft that was typed on from.
            is_lost = 2 * sum(line in lines for line in rows) < len(rows)
            if is_lost and not text.startswith(replaced):
                self.earlier = replaced
        self.draft, self._sheets, self._readings, self.stamp = None, {}, {}, self.stamp + 1
        self._read(text)

    def _read(self, text: str) -> None:
        self.text, self._fault = text, ""
        self.pool: Pool | None = None
        try:
            self.pool = self._pooled(text, self._aim) if text.strip() else None
        except CardmathError as refusal:
            self._fault = str(refusal)

    def _pooled(self, text: str, aim: int | None) -> Pool:
        return Pool(rows_of_text(text), self.exact, aim, self._measure)

    def _way_back(self) -> Block | None:
        ways = ("back", "add") if self.pool else ("back",)
        buttons = (forms.button(say(f"pool.earlier.{way}"), "rows", earlier=way) for way in ways)
        return forms.row(*buttons, look="minor") if self.earlier else None

    def _results(self, result: Pool, question: str) -> Blocks:
        warnings = result.warnings[:MOST_WARNINGS]
        if (more := len(result.warnings) - MOST_WARNINGS) > 0:
            warnings.append(say("show.more", count=more))
        shown = [each for each in (forms.text(question, "question"), *self._shown(result)) if each]
        slide = Slide(kind="slide", label=say("pool.full_screen"), blocks=shown)
        return [*(forms.text(warning, "warning") for warning in warnings), slide]

    def _shown(self, result: Pool) -> Blocks:
        first = PREDICTIONS if result.predictions else TRIALS
        stage = max(self.stage, first) if result.trials else TRIALS
        exact = self.exact if stage == ANSWER else None
        blocks: Blocks = [forms.markup(pooling.draw_predictions(result, exact), "predictions")]
        if stage == PREDICTIONS:
            return [*blocks, forms.row(_reveal("pool.show_trials", TRIALS))]
        blocks.append(forms.markup(pooling.draw_estimates(result, exact), "estimates"))
        blocks.append(forms.text(pooling.summary(result), "caption"))
        if exact is not None:
            blocks.append(forms.reply(pooling.beside_exact(result), "note"))
        has_more = stage < ANSWER and self.exact is not None and result.trials
        show = _reveal("pool.show_exact", ANSWER) if has_more else None
        hide = _reveal("pool.hide", PREDICTIONS) if stage > first else None
        return [*blocks, forms.row(show, hide) if result.trials else None]


def _reveal(words: str, stage: int) -> Block:
    return forms.button(say(words), "reveal", stage=stage)


def rows_in_box(press: Fields, otherwise: str = "") -> str:
    text = press.record("values").text("rows", otherwise)
    if len(text) > MOST_BYTES:
        raise SheetError(say("file.too_large", most=f"{MOST_BYTES:,}"))
    return text
