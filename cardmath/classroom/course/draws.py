"""A teacher's own experiment: any problem in the notation whose answer is a chance or a mean."""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import TYPE_CHECKING, cast

from cardmath.chance import Outcomes
from cardmath.classroom.course.experiment import Experiment, Picture, Slider
from cardmath.classroom.lesson_file.faults import fault, on_line
from cardmath.classroom.lesson_file.keys import ASKING
from cardmath.classroom.lesson_file.keywords import word_for
from cardmath.classroom.lesson_file.outline import Section
from cardmath.classroom.lesson_file.values import Values
from cardmath.classroom.lesson_file.worded import WordedProblem
from cardmath.errors import CardmathError, SettingError
from cardmath.language import say
from cardmath.present import numerals
from cardmath.present.svg import charts

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Step

STUDENTS, MOST_TRIALS = 8, 300
TRIALS_CHECKED, MOST_DRAWS, RANDOM_NUMBERS_PER_DRAW = 30, 60, 80
Thing = str | int | Fraction


class Draws(Experiment):
    sliders = (Slider("trials", 10, MOST_TRIALS, 10, 10),)

    def __init__(self, section: Section, values: Values) -> None:
        if not section.all(*ASKING):
            raise fault("missing", keys=word_for("success"))
        self._worded = WordedProblem(section, values)
        self.problem = self._worded.problem
        with self._worded.locating_faults():
            if self.problem.kind in ("unknown", "independence"):
                raise fault("no_trial")
        self._exact, self.is_mean = Fraction(self._worded.answers()[0]), self._worded.is_mean
        if self.is_mean:
            self.deviation = cast(Outcomes, self._worded.question).exact().std
        with on_line((section.all("given", "until", "draws") or section.all(*ASKING))[-1].line):
            self._check_trials(section)
        # The picture's runs so far, so that a move of its slider draws only the new trials.
        self._runs = lru_cache(maxsize=64 * STUDENTS)(lambda seed: (Random(seed), list[float]()))
        self.say = lambda name, /, **values: say(f"draws.{name}", **values)

    def chance(self) -> Fraction:
        if self.is_mean:
            raise SettingError(say("draws.is_a_mean"))
        return self._exact

    def exact(self) -> Fraction:
        return self._exact

    def said(self) -> list[str]:
        return self._worded.said()

    def steps(self) -> list["Step"]:
        return self._worded.steps()

    def trial(self, dice: Random) -> tuple[list[Thing], bool | int | Fraction]:
        """What came out, and whether that is a success or, for a mean, its number."""
        things, result = self.problem.trial(dice)
        return list(things), result or (0 if self.is_mean else False)

    def picture(self, seed: int, values: dict[str, int]) -> Picture:
        trials, runs = values["trials"], []
        for dice, scores in (self._runs(seed + student) for student in range(STUDENTS)):
            scores += (float(self.trial(dice)[1]) for _ in range(trials - len(scores)))
            totals = accumulate(scores[:trials])
            runs.append([total / done for done, total in enumerate(totals, 1)])
        written = numerals.decimal if self.is_mean else numerals.percent
        low, high = (written(end(run[-1] for run in runs)).replace("-", "−") for end in (min, max))
        key = "caption_mean" if self.is_mean else "caption"
        caption = self.say(key, students=STUDENTS, trials=trials, low=low, high=high)
        across = self.say("slider.trials")
        return Picture(
            charts.runs(runs, float(self._exact), across, caption, self.is_mean), caption
        )

    def _check_trials(self, section: Section) -> None:
        """A long wait would stall the page, and so would drawing again for a rare condition."""
        dice, most = _CountingDice(0), TRIALS_CHECKED * MOST_DRAWS
        dice.most = most * RANDOM_NUMBERS_PER_DRAW
        try:
            shown = sum(len(self.trial(dice)[0]) for _ in range(TRIALS_CHECKED))
        except CardmathError:
            if section.get("facts"):
                raise fault("facts_trial") from None
            raise fault("long_trial", most=MOST_DRAWS) from None
        if shown > most or dice.used > shown * RANDOM_NUMBERS_PER_DRAW:
            raise fault("long_trial", most=MOST_DRAWS)


class _CountingDice(Random):
    used = most = 0

    def random(self) -> float:
        self._count()
        return super().random()

    def getrandbits(self, k: int, /) -> int:
        self._count()
        return super().getrandbits(k)

    def _count(self) -> None:
        self.used += 1
        if self.used > self.most:
            raise fault("long_trial", most=MOST_DRAWS)
