"""What trials estimate: a probability from their successes, or a mean from their total."""

import math
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from cardmath.chance import Estimate
from cardmath.classroom.course.topic import Topic
from cardmath.present import numerals

Score: TypeAlias = int | Fraction  # a count of successes, or the total of a mean's trials
DEVIATIONS_IN_95 = 1.96


class Measure(NamedTuple):
    """For a mean, `deviation` is one trial's standard deviation. For a probability it is None."""

    deviation: float | None = None

    @property
    def is_mean(self) -> bool:
        return self.deviation is not None

    def estimate(self, score: Score | float, trials: int) -> Estimate:
        value = float(score / trials)
        if self.deviation is None:
            return Estimate.of_chance(value, trials)
        reach = DEVIATIONS_IN_95 * self.deviation / math.sqrt(trials)
        return Estimate(value, value - reach, value + reach, trials, is_chance=False)

    def write(self, value: Fraction | float) -> str:
        return numerals.significant(value, 4) if self.is_mean else numerals.percent(value)


CHANCE = Measure()


def measure_of(topic: Topic) -> Measure:
    return Measure(topic.experiment.deviation) if topic.is_mean else CHANCE
