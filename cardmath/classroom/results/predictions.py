"""Read a column of predictions. Its bare numbers are all percentages, or all probabilities."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction

from cardmath.classroom.answers import read_chain
from cardmath.classroom.prediction import read_prediction
from cardmath.classroom.results.workbooks import NOT_CALCULATED
from cardmath.errors import AnswerError
from cardmath.language import quoted, say
from cardmath.present import numerals


def read_column(
    cells: Mapping[int, str], says_percent: bool
) -> tuple[dict[int, Fraction], dict[int, str]]:
    """By row: the predictions, and why each of the others was left out."""
    bare = {row: number for row, text in cells.items() if (number := _bare(text)) is not None}
    has_large = any(1 < number <= 100 for number in bare.values())
    has_small = any(0 < number < 1 for number in bare.values())
    is_percent = says_percent or has_large
    is_unsettled = not says_percent and has_large == has_small
    predictions, doubts = {}, {}
    for row, text in cells.items():
        number = bare.get(row)
        if number is None:
            try:
                predictions[row] = read_prediction(text)
            except AnswerError:
                key = "sheet.not_calculated" if text == NOT_CALCULATED else "sheet.prediction"
                doubts[row] = say(key, text=quoted(text))
        elif number > 100:
            doubts[row] = say("sheet.prediction", text=quoted(text))
        elif is_unsettled and 0 < number <= 1:
            small, large = (f"{numerals.significant(n)}%" for n in (number, number * 100))
            doubts[row] = say("sheet.two_scales", text=quoted(text), small=small, large=large)
        else:
            predictions[row] = number / 100 if is_percent else number
    return predictions, doubts


def _bare(text: str) -> Fraction | None:
    """The value of `30` or `about 0.3`, but not of `30%` or `3/10`, which say their scale."""
    with suppress(AnswerError):
        first, *others = read_chain(text, is_chance=True)
        if not (others or first.term.sign):
            return first.value
    return None
