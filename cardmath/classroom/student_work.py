"""One student's work on one lesson, and its file. The same file is what they hand in."""

import json
import re
import zlib
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from typing import cast

from cardmath import files
from cardmath.classroom.answers import visible
from cardmath.classroom.names import tidy_name
from cardmath.classroom.table_export import as_text, inert
from cardmath.errors import SaveFileError
from cardmath.files import json_field
from cardmath.language import say
from cardmath.present import numerals

FORMAT, VERSION = "cardmath-work", 1
MOST_BYTES = 1_000_000
HINT, STEPS = 1, 2
LONGEST_REASON, MOST_FILLINGS = 200, 20
_OPTIONAL = ("fillings", "argument", "argument_mistake", "reason")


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

    @property
    def is_filled_in(self) -> bool:
        return self.fillings[-1:] == [0]

    @property
    def mistakes(self) -> list[str]:
        named = [*(mistake for _, mistake in self.wrong), self.argument_mistake]
        return [mistake for mistake in named if mistake]

    @property
    def is_closed(self) -> bool:
        return bool(self.right) or self.help == STEPS

    @property
    def was_tried(self) -> bool:
        return bool(self.right or self.wrong)

    @property
    def is_unaided(self) -> bool:
        return bool(self.right) and not self.wrong and not self.help


@dataclass
class Work:
    lesson: str
    seed: int
    name: str = ""
    prediction: Fraction | None = None
    choices: list[int] = field(default_factory=list)  # the decision, before and after
    trials: int = 0
    successes: int = 0
    points: int = 0
    problems: list[Problem] = field(default_factory=list)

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

    def row(self) -> str:
        """For the class's sheet."""
        guess = "" if self.prediction is None else f"{numerals.decimal(self.prediction * 100)}%"
        return as_text(
            [[inert(self.name), guess, str(self.trials), str(self.successes), self.mark]]
        )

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
        header = {"format": FORMAT, "version": VERSION}
        return json.dumps(header | content, indent=1, ensure_ascii=False) + "\n"


def read_work(data: bytes) -> Work:
    content = files.parse_json(files.within(data, MOST_BYTES), FORMAT, VERSION, say("work.foreign"))
    seed = _matching(content, "seed", "[0-9]{1,20}")
    prediction = _matching(content, "prediction", "([0-9]{1,400}(/[1-9][0-9]{0,400})?)?")
    work = Work(
        _text(content, "lesson"),
        int(seed),
        tidy_name(json_field(content, "name", str)),
        Fraction(prediction) if prediction else None,
        [_count({"choices": n}, "choices") for n in json_field(content, "choices", list)],
        _count(content, "trials"),
        _count(content, "successes"),
        json_field(content, "points", int),
        [_problem(each) for each in json_field(content, "problems", list)],
    )
    if work.successes > work.trials or (work.prediction or 0) > 1:
        name = "successes" if work.successes > work.trials else "prediction"
        raise SaveFileError(say("file.field", name=name))
    return work


def _problem(content: object) -> Problem:
    wrong = json_field(content, "wrong", list)
    if not all(isinstance(each, list) and [*map(type, each)] == [str, str] for each in wrong):
        raise SaveFileError(say("file.field", name="wrong"))
    fields = {
        "fillings": [],
        **dict.fromkeys(_OPTIONAL[1:], ""),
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
