"""What a model supplies so that a question about it can be answered."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cardmath.chance import presenting
from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.answers.sample import Sample
from cardmath.chance.values import Outcome
from cardmath.language import Text

if TYPE_CHECKING:
    from numpy.random import Generator

    from cardmath.chance.sampling import Batch, Floats, Sampler


# The ways to explain one question, by name. The first is the one that a textbook would choose.
Methods = Mapping[str, Callable[[], list["presenting.steps.Step"]]]


@dataclass(frozen=True)
class Calculation:
    """How one question is answered. `exact` and `trials` share no arithmetic."""

    exact: Callable[[], Distribution]
    trials: "Sampler"
    steps: Callable[[], list["presenting.steps.Step"]] = list
    is_instant: Callable[[], bool] = lambda: True
    basis: Text | None = None  # counting or reading, for a question about a game
    batch: int | None = None  # the most trials to run at once, where each takes much memory
    # The steps to the chance that an outcome passes a test, if they are not just a sum.
    steps_to: Callable[[Callable[[Outcome], bool]], list["presenting.steps.Step"]] | None = None
    order: Sequence[Outcome] | None = None  # all the outcomes, where they are fixed words
    methods: Callable[[], Methods] = dict  # where there are any, they take the place of `steps`
    # The trials of a continuous variable, before `trials` rounds them for a tally.
    numbers: Callable[[int, "Generator"], "Floats"] | None = None

    def batches(self, trials: int, seed: int | None) -> Iterator["Batch"]:
        from cardmath.chance.sampling.batches import batches

        return batches(self.trials, trials, seed, self.batch)

    def sample(self, trials: int, seed: int | None) -> Sample:
        from cardmath.chance.sampling import Tally

        return Tally(self.batches(trials, seed)).sample(self.order)
