"""One student's work on one lesson, and its file. The same file is what they hand in."""

import json
import re
import zlib
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from typing import cast

from cardmath import files
from cardmath.classroom.answers import visible
from cardmath.classroom.names import CARDS, tidy_name, with_card
from cardmath.classroom.table_export import as_cell, as_text, inert
from cardmath.errors import SaveFileError
from cardmath.files import json_field
from cardmath.language import say
from cardmath.present import numerals

FORMAT, VERSION = "cardmath-work", 1
MOST_BYTES = 1_000_000
HINT, STEPS = 1, 2
LONGEST_REASON, MOST_FILLINGS = 200, 20
LARGEST_MEAN = 10**9
_TEXTS = ("argument", "argument_mistake", "reason", "worth")
_OPTIONAL = ("fillings", *_TEXTS, "is_final")
_FRACTION = "[0-9]{1,400}(/[1-9][0-9]{0,400})?"


@dataclass
class Problem:
    """One set of numbers for an exercise. A wrong try is its text and its mistake, if known."""

    exercise: str
    number: int
    wrong: list[list[str]] = field(default_factory=list)
    right: str = ""
    help: int = 0  # HINT or STEPS, once they have shown
    # The file has these only once they are used.
    fillings: list[int] = field(default_factory=list)  # the wrong blanks at each check of a figure
    argument: str = ""
    argument_mistake: str = ""
    reason: str = ""
    worth: Fraction = Fraction(0)  # its marks. With any, only the latest answer is kept.
    is_final: bool = False  # the quiz is over, and its student has been shown the answer

    @property
    def answer(self) -> str:
        """The last one that was given."""
        return self.right or (self.wrong[-1][0] if self.wrong else "")

    @property
    def earned(self) -> Fraction:
        return self.worth if self.right else Fraction(0)

    @property
    def is_filled_in(self) -> bool:
        return self.fillings[-1:] == [0]

    @property
    def mistakes(self) -> list[str]:
        named = [*(mistake for _, mistake in self.wrong), self.argument_mistake]
        return [mistake for mistake in named if mistake]

    @property
    def is_closed(self) -> bool:
        return self.is_final if self.worth else bool(self.right) or self.help == STEPS

    @property
    def was_tried(self) -> bool:
        return bool(self.right or self.wrong)

    @property
    def has_work(self) -> bool:
        return self.was_tried or any((self.help, self.fillings, self.argument, self.reason))

    @property
    def is_unaided(self) -> bool:
        return bool(self.right) and not self.wrong and not self.help


@dataclass
class StudentWork:
    lesson: str
    seed: int
    name: str = ""
    prediction: Fraction | None = None
    choices: list[int] = field(default_factory=list)  # the decision, before and after
    trials: int = 0
    successes: int = 0
    points: int = 0
    problems: list[Problem] = field(default_factory=list)
    total: Fraction | None = None  # of the trials' numbers, where the experiment asks for a mean
    card: str = ""  # it tells the student from a namesake at the same computer

    @property
    def label(self) -> str:
        """The name as a teacher is shown it."""
        return with_card(self.name, self.card)

    @property
    def is_blank(self) -> bool:
        return not (self.choices or self.trials or any(each.has_work for each in self.problems))

    @property
    def score(self) -> int | Fraction:
        return self.successes if self.total is None else self.total

    def marked(self) -> dict[str, Problem]:
        """The problem that counts for each exercise with marks."""
        return {problem.exercise: problem for problem in self.problems if problem.worth}

    def marks(self) -> tuple[Fraction, Fraction]:
        """The marks earned, and the marks in all."""
        problems = self.marked().values()
        earned = sum((problem.earned for problem in problems), Fraction(0))
        return earned, sum((problem.worth for problem in problems), Fraction(0))

    @property
    def is_in_a_quiz(self) -> bool:
        """Whether any answer with marks can still be changed."""
        return not all(problem.is_final for problem in self.marked().values())

    def end_quiz(self) -> None:
        for problem in self.marked().values():
            problem.is_final = True

    def problems_of(self, exercise: str) -> list[Problem]:
        return [problem for problem in self.problems if problem.exercise == exercise]

    def begin(self, exercise: str) -> Problem:
        earlier = self.problems_of(exercise)
        self.problems.append(Problem(exercise, earlier[-1].number + 1 if earlier else 0))
        return self.problems[-1]

    @property
    def mark(self) -> str:
        """It tells students' seeds apart, and gives none away."""
        return f"s{zlib.crc32(str(self.seed).encode()):08x}"

    @property
    def mark_in_row(self) -> str:
        """A mean's begins with m, so that no sheet takes its total for a count of successes."""
        return self.mark if self.total is None else f"m{self.mark[1:]}"

    def row(self) -> str:
        """For the class's sheet."""
        guess = "" if self.prediction is None else f"{numerals.decimal(self.prediction * 100)}%"
        if self.prediction is not None and self.total is not None:
            guess = f"{float(self.prediction):.4f}".removesuffix("00")
        counts = str(self.trials), str(as_cell(self.score))
        return as_text([[inert(self.label), guess, *counts, self.mark_in_row]])

    def to_json(self) -> str:
        prediction = "" if self.prediction is None else str(self.prediction)
        problems = [
            {name: value for name, value in asdict(p).items() if value or name not in _OPTIONAL}
            for p in self.problems
        ]
        content = asdict(self) | {
            "seed": str(self.seed),
            "prediction": prediction,
            "problems": problems,
        }
        if self.total is None:
            del content["total"]
        if not self.card:
            del content["card"]
        header = {"format": FORMAT, "version": VERSION}
        return json.dumps(header | content, indent=1, ensure_ascii=False, default=str) + "\n"


def read_work(data: bytes) -> StudentWork:
    content = files.parse_json(files.within(data, MOST_BYTES), FORMAT, VERSION, say("work.foreign"))
    seed = _matching(content, "seed", "[0-9]{1,20}")
    prediction = _matching(content, "prediction", f"(-?{_FRACTION})?")
    total = _matching(content, "total", f"-?{_FRACTION}") if "total" in content else ""
    work = StudentWork(
        _text(content, "lesson"),
        int(seed),
        tidy_name(json_field(content, "name", str)),
        Fraction(prediction) if prediction else None,
        [_count({"choices": n}, "choices") for n in json_field(content, "choices", list)],
        _count(content, "trials"),
        _count(content, "successes"),
        json_field(content, "points", int),
        [_problem(each) for each in json_field(content, "problems", list)],
        Fraction(total) if total else None,
        json_field(content, "card", str) if "card" in content else "",
    )
    low, high = (-LARGEST_MEAN, LARGEST_MEAN) if total else (0, 1)
    is_possible = {
        "card": work.card in ("", *CARDS),
        "successes": work.successes <= work.trials,
        "prediction": low <= (work.prediction or 0) <= high,
        "total": abs(work.total or Fraction(0)) <= LARGEST_MEAN**2,
    }
    for name in (name for name in is_possible if not is_possible[name]):
        raise SaveFileError(say("file.field", name=name))
    return work


def _problem(content: object) -> Problem:
    wrong = json_field(content, "wrong", list)
    if not all(isinstance(each, list) and [*map(type, each)] == [str, str] for each in wrong):
        raise SaveFileError(say("file.field", name="wrong"))
    fields = {
        "fillings": [],
        "is_final": False,
        **dict.fromkeys(_TEXTS, ""),
        **cast(dict[str, object], content),
    }
    return Problem(
        _text(content, "exercise"),
        _count(content, "number"),
        [[visible(part) for part in each] for each in wrong],
        _text(content, "right"),
        min(_count(content, "help"), STEPS),
        [_count({"fillings": n}, "fillings") for n in json_field(fields, "fillings", list)],
        _text(fields, "argument"),
        _text(fields, "argument_mistake"),
        _text(fields, "reason")[:LONGEST_REASON],
        Fraction(_matching(fields, "worth", "([0-9]{1,20}(/[1-9][0-9]{0,20})?)?") or 0),
        json_field(fields, "is_final", bool),
    )


def _text(content: object, name: str) -> str:
    return visible(json_field(content, name, str))


def _count(content: object, name: str) -> int:
    count: int = json_field(content, name, int)
    if not 0 <= count <= 10**9:
        raise SaveFileError(say("file.field", name=name))
    return count


def _matching(content: object, name: str, pattern: str) -> str:
    text: str = json_field(content, name, str)
    if not re.fullmatch(pattern, text):
        raise SaveFileError(say("file.field", name=name))
    return text
