"""Read a column of predictions. The others say what a bare `1` or `0.5` means."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from statistics import median

from cardmath.classroom.answers import read_chain
from cardmath.classroom.prediction import read_prediction
from cardmath.classroom.results.workbooks import NOT_CALCULATED
from cardmath.classroom.student_work import LARGEST_MEAN
from cardmath.errors import AnswerError
from cardmath.language import quoted, say
from cardmath.present import numerals

SMALL_PERCENTAGE = 10  # in a class that predicts no more than this, 0.5 may well mean 0.5%


def read_column(
    cells: Mapping[int, str], says_percent: bool
) -> tuple[dict[int, Fraction], dict[int, str]]:
    """By row: the predictions, and why each of the others was left out."""
    bare = {row: number for row, text in cells.items() if (number := _bare(text)) is not None}
    large = [number for number in bare.values() if 1 < number <= 100]
    has_decimals = any(0 < number < 1 for number in bare.values())
    is_one_unclear = bool(large) == has_decimals
    are_decimals_unclear = bool(large) and median(large) <= SMALL_PERCENTAGE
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
        elif says_percent or number > 1 or number == 0:
            predictions[row] = number / 100
        elif is_one_unclear if number == 1 else are_decimals_unclear:
            low, high = (f"{numerals.significant(n)}%" for n in (number, number * 100))
            doubts[row] = say("sheet.two_scales", text=quoted(text), small=low, large=high)
        else:
            predictions[row] = number / 100 if number == 1 and large else number
    return predictions, doubts


def read_means(cells: Mapping[int, str]) -> tuple[dict[int, Fraction], dict[int, str]]:
    """The same for predictions of a mean, which have only one scale."""
    predictions, doubts = {}, {}
    for row, text in cells.items():
        try:
            predictions[row] = predicted_mean(text.removeprefix("'"))
        except AnswerError:
            doubts[row] = say("sheet.mean_prediction", text=quoted(text))
    return predictions, doubts


def predicted_mean(text: str) -> Fraction:
    mean = read_prediction(text, is_chance=False)
    if abs(mean) > LARGEST_MEAN:
        raise AnswerError(say("lesson.large_mean", most=f"{LARGEST_MEAN:,}"))
    return mean


def _bare(text: str) -> Fraction | None:
    """The value of `30` or `about 0.3`, but not of `30%` or `3/10`, which say their scale."""
    with suppress(AnswerError):
        first, *others = read_chain(text, is_chance=True)
        if not (others or first.term.sign):
            return first.value
    return None
