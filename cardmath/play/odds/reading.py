"""What turns a counting question into a reading one, in either game."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from cardmath.arguments import several
from cardmath.chance import Distribution
from cardmath.chance.questions.calculation import Calculation
from cardmath.chance.sampling import Floats, Sampler
from cardmath.errors import NoExactAnswerError, SettingError
from cardmath.language import Text, say
from cardmath.play.kernels.streams import MOST_STYLES
from cardmath.play.odds.position import AnyStyle

if TYPE_CHECKING:
    from cardmath.present.worked.steps import Step

Style = TypeVar("Style")
COUNTING, READING = Text("basis.counting"), Text("basis.reading")
STEPS_TRIALS = 20_000  # the sample that the steps of a reading work with


def weighed(
    counting: Calculation,
    trials: Sampler,
    evidence: Callable[[], list["Step"]],
    steps_trials: int,
    order: Sequence[object] | None = None,
) -> Calculation:
    """The reading of a question, which can only be sampled. `counting` is its prior."""

    def exact() -> Distribution:
        raise NoExactAnswerError(say("reading.no_exact"))

    def steps(holds: Callable[..., bool] | None = None) -> list["Step"]:
        from cardmath.play.odds.reading_steps import by_bayes

        return by_bayes(counting, trials, evidence(), order, holds, steps_trials)

    return Calculation(exact, trials, steps, lambda: False, READING, steps_to=steps)


def checked_styles(styles: object, kind: type[Style], usual: Sequence[Style]) -> tuple[Style, ...]:
    """One style or several, or the usual ones for None."""
    if styles is None:
        return tuple(usual)
    given = [styles] if isinstance(styles, kind) else several("styles", styles, 1, MOST_STYLES)
    found = tuple(style for style in given if isinstance(style, kind))
    if len(found) < len(given):
        raise SettingError(say("reading.styles", module=kind.__module__.split(".")[1]))
    return found


def style_names(styles: Sequence[AnyStyle], usual: Sequence[AnyStyle]) -> list[str]:
    """The usual styles have names in the catalogue, and a user's keep their own."""
    return [say(f"reading.style.{s.name}") if s in usual else s.name for s in styles]


def normalised(logs: Floats) -> Floats:
    """Chances that add up to 1, from the logs of their weights."""
    chances = np.exp(logs - logs.max())
    return np.asarray(chances / chances.sum())
