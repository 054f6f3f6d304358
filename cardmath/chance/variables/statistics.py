"""Questions whose answer is one number about a variable: its mean, its spread, a quantile."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property, partial
from operator import itemgetter
from typing import TYPE_CHECKING

from cardmath.arguments import as_fraction
from cardmath.chance import presenting
from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.answers.estimate import Estimate
from cardmath.chance.answers.exact_numbers import Exact, as_exact, nearly, square_root, tidy
from cardmath.chance.answers.sample import Sample
from cardmath.chance.naming import written
from cardmath.chance.nouns import Phrase
from cardmath.chance.questions.algebra.nodes import form_of
from cardmath.chance.questions.algebra.operators import Value
from cardmath.chance.questions.algebra.spelling import title_of
from cardmath.chance.questions.algebra.terms import atoms_in, opened
from cardmath.chance.questions.question import TRIALS, Chance, Outcomes, Question
from cardmath.chance.typed_chances import read_chance
from cardmath.chance.variables import estimating, moments
from cardmath.errors import ImpossibleError, SettingError
from cardmath.language import quoted, say

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

Variable = Outcomes | Chance
HALF = Fraction(1, 2)


class Statistic(Value, Question):
    """`exact()` is a number, and `sample()` an `Estimate`. For two variables, `of` gives pairs."""

    def __init__(
        self,
        kind: str,
        of: Outcomes,
        estimate: Callable[[Sample], Estimate],
        share: Fraction = HALF,
    ) -> None:
        self.kind, self.of, self.estimate, self.share = kind, of, estimate, share
        super().__init__(Phrase(lambda: title_of(of.term, self.name)), of.basis)

    @property
    def name(self) -> str:
        """With {} in the variable's place, as in "E({})"."""
        return say(f"statistic.name.{self.kind}", of="{}", share=written(float(self.share)))

    def exact(self) -> Exact:
        return self._value

    def sample(self, trials: int = TRIALS, seed: int | None = None) -> Estimate:
        return self.estimate(self.of.sample(trials, seed))

    def plot(self, trials: int = TRIALS, seed: int | None = 0) -> "Figure":
        return presenting.variable_plots.plot_statistic(self, trials, seed)

    def is_instant(self) -> bool:
        if self.of.term.given is None and self.kind not in ("median", "quantile"):
            parts = opened(self.of.term.expression, events=False)
            sides = parts.operands if parts.sign == "tuple" else [parts]
            terms = (term for side in sides for term, _ in form_of(side).terms)
            slow = (term for term in terms if not moments.card_sum(term))
            return all(a.question.calculation.is_instant() for x in slow for a in atoms_in(x))
        return self.of.is_instant()

    def _steps(self) -> list["presenting.steps.Step"]:
        return presenting.variable_steps.of_statistic(self)

    @cached_property
    def _value(self) -> Exact:
        match self.kind:
            case "mean" if self.of.term.given is None:
                return moments.mean_of(opened(self.of.term.expression, events=False))
            case "mean":
                return self.of.exact().mean
            case "variance" | "covariance":
                return self._covariance(0, -1)
            case "std":
                return square_root(self._covariance(0, 0))
            case "correlation":
                if (spreads := self._covariance(0, 0) * self._covariance(1, 1)) == 0:
                    raise ImpossibleError(say("variable.no_spread"))
                return tidy(self._covariance(0, 1) / square_root(spreads))
            case "median":
                return tidy(sum(middle_values(self.of.exact())) / 2)
        return self.of.exact().quantile(self.share)

    def _covariance(self, first: int, second: int) -> Exact:
        """Of two sides of the pair. A single variable is its own only side."""
        term = self.of.term
        is_a_pair = self.kind in ("covariance", "correlation")
        if term.given is None:
            whole = opened(term.expression, events=False)
            sides = whole.operands if is_a_pair else [whole]
            return moments.covariance_of(sides[first], sides[second])
        if not is_a_pair:
            return self.of.exact().variance
        return moments.covariance_in(self.of.exact().merged(itemgetter(first, second)))


def middle_values(law: Distribution) -> tuple[Exact, Exact]:
    """The median twice, or the two values that have just half of the chance on either side."""
    low = law.quantile(HALF)
    if law.is_continuous:
        return low, low
    if not law.is_listed:
        return low, law.quantile(HALF + Fraction(1, 10**30))
    above = (x for x in map(as_exact, law) if nearly(x) > nearly(low))
    return low, min(above, key=nearly) if law.at_most(low) == HALF else low


def mean(variable: Variable) -> Statistic:
    """The expected value. A yes-or-no question counts as 1 or 0."""
    return Statistic("mean", _one(variable), lambda sample: sample.mean)


def variance(variable: Variable) -> Statistic:
    """The mean of the squared distance from the mean."""
    return Statistic("variance", _one(variable), estimating.variance)


def std(variable: Variable) -> Statistic:
    """The standard deviation, which is the square root of the variance."""
    return Statistic("std", _one(variable), estimating.std)


def median(variable: Variable) -> Statistic:
    """The middle value. Where two values share the middle, as on a die, it is halfway between."""
    return Statistic("median", _one(variable), partial(estimating.quantile, share=0.5))


def quantile(variable: Variable, share: float | Fraction | str) -> Statistic:
    """The least value for which the chance of it or less reaches `share`."""
    level = as_fraction(read_chance("share", share))
    estimate = partial(estimating.quantile, share=float(level))
    return Statistic("quantile", _one(variable), estimate, level)


def covariance(first: Variable, second: Variable) -> Statistic:
    """E(XY) − E(X)E(Y), which is above 0 where the two tend to be large together."""
    return Statistic("covariance", _pair(first, second), estimating.covariance)


def correlation(first: Variable, second: Variable) -> Statistic:
    """The covariance over both standard deviations. It lies from −1 to 1."""
    return Statistic("correlation", _pair(first, second), estimating.correlation)


def _one(variable: object) -> Outcomes:
    if isinstance(variable, Chance):
        return variable.indicator()
    if not isinstance(variable, Outcomes):
        raise SettingError(say("variable.not_a_variable", value=quoted(variable)))
    return variable


def _pair(first: object, second: object) -> Outcomes:
    first = _one(first)
    pair: Outcomes = first.combined("tuple", first, _one(second))
    return pair
