"""A student's own problem, drawn again from their seed, and the words that staff see it in."""

from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from re import fullmatch

from cardmath.classroom.answers import most_exact, read_chain, visible
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.exercises import Exercise, name_of_mistake
from cardmath.errors import AnswerError, CardmathError
from cardmath.language import LANGUAGES, language, say, speaking
from cardmath.present import numerals
from cardmath.present.markup import Written
from cardmath.present.own_text import as_written
from cardmath.room.board_scenes import Words

ONLY_ARITHMETIC = r"[0-9 .,:/%()*×·÷+\-−^!=≈]+"
LONGEST_FRACTION = 11  # characters
PLAIN_POWERS = range(-6, LONGEST_FRACTION)


def words(text: str, written_in: str | None = None) -> Words:
    """A lesson's sentences come with their direction. An exercise's need `written_in`."""
    text = as_written(text, written_in)
    return {"text": text, "html": text.html if isinstance(text, Written) else None}


def wording(topic: Topic, exercise: Exercise) -> list[Words]:
    own = (words(text, topic.language) for text in (exercise.stem, exercise.question) if text)
    return [*own, *([words(str(exercise.precision))] if exercise.precision else [])]


def exercise_at(topic: Topic, name: str, seed: int) -> Exercise | None:
    """None if a teacher's file fails with these numbers, which its student has been told."""
    return _drawn(topic, name, seed, language())


@lru_cache(maxsize=1_024)
def _drawn(topic: Topic, name: str, seed: int, _language: str) -> Exercise | None:
    with suppress(CardmathError):
        return topic.exercise(name, seed)
    return None


def translated(topic: Topic, name: str, mistake: str) -> str:
    """A mistake is filed in its student's language, and one class may work in two."""
    return _translations(topic, name, language()).get(mistake, mistake)


def mistake_called(topic: Topic, name: str, mistake: str) -> str:
    mistake = translated(topic, name, mistake)
    built_in = _built_in(mistake, language())
    return as_written(mistake, topic.language) if built_in == mistake else built_in


def why_wrong(topic: Topic, name: str, exercise: Exercise, typed: str, mistake: str) -> str:
    """It is empty if nothing is known. Only a quiz keeps an answer that cannot be marked."""
    if mistake:
        return mistake_called(topic, name, mistake)
    is_miswritten = topic.marks_of(name) and exercise.cannot_mark(typed)
    return say("room.fact.miswritten") if is_miswritten else ""


@lru_cache(maxsize=256)
def _built_in(mistake: str, _language: str) -> str:
    return name_of_mistake(mistake)  # which searches the whole catalogue


@lru_cache(maxsize=256)
def _translations(topic: Topic, name: str, into: str) -> dict[str, str]:
    def mistakes(spoken: str) -> list[str]:
        with speaking(spoken):
            exercise = exercise_at(topic, name, 0)
        if exercise is None:
            return []
        return [*exercise.mistakes, *(visible(a.mistake) for a in exercise.extras.arguments)]

    pairs = (zip(mistakes(spoken), mistakes(into), strict=False) for spoken in LANGUAGES)
    return {filed: ours for each in pairs for filed, ours in each}


def for_the_board(exercise: Exercise, typed: str, longest: int) -> tuple[str, str]:
    """An answer's value, and how to write it. No word that a student typed gets through."""
    if not exercise.is_yes_or_no:
        return _as_number(typed, exercise.is_chance, longest)
    is_yes = bool(exercise.check(typed)) == bool(exercise.answer)
    text = "?" if exercise.cannot_mark(typed) else say("quiz.yes" if is_yes else "quiz.no")
    return text, text


@lru_cache(maxsize=1_024)
def _as_number(typed: str, is_chance: bool, longest: int) -> tuple[str, str]:
    try:
        value = most_exact(read_chain(typed, is_chance)).value
    except AnswerError:
        return "?", "?"
    exact = numerals.fraction(value)
    if len(typed) <= longest and fullmatch(ONLY_ARITHMETIC, typed):
        return exact, typed
    is_short = len(exact) <= LONGEST_FRACTION and "e" not in exact
    return exact, exact if is_short else _rounded(value)


def _rounded(value: Fraction) -> str:
    """To four digits. It has a power of ten only if it would not fit a tile without one."""
    digits, _, power = numerals.scientific(value, 4).partition("e")
    if int(power) in PLAIN_POWERS:
        return numerals.rounded(value, max(0, 3 - int(power)))
    return f"{digits}×10^{int(power)}"
