"""What a sample says about a spread, a quantile or the link between two variables.

Each interval is the delta method's: it comes from how hard each outcome pulls on the estimate.
"""

import math
from bisect import bisect_left
from dataclasses import replace
from itertools import accumulate

from cardmath.chance.answers.estimate import Estimate, Z
from cardmath.chance.answers.sample import Sample, float_of
from cardmath.chance.values import Outcome
from cardmath.errors import ImpossibleError
from cardmath.language import say


def variance(sample: Sample) -> Estimate:
    mean = sample.average(float_of)
    estimate = _mean_of_products(sample, {x: (float_of(x) - mean) ** 2 for x in sample})
    return replace(estimate, low=max(0.0, estimate.low))


def std(sample: Sample) -> Estimate:
    squared = variance(sample)
    value, low, high = map(math.sqrt, (squared.value, squared.low, squared.high))
    return replace(squared, value=value, low=low, high=high)


def covariance(sample: Sample) -> Estimate:
    return _mean_of_products(sample, {pair: x * y for pair, (x, y) in _centred(sample).items()})


def correlation(sample: Sample) -> Estimate:
    gaps = _centred(sample)
    across = math.sqrt(sample.average(lambda pair: gaps[pair][0] ** 2))
    up = math.sqrt(sample.average(lambda pair: gaps[pair][1] ** 2))
    if any(len({pair[side] for pair in sample}) == 1 for side in (0, 1)):
        raise ImpossibleError(say("variable.no_spread"))
    scores = {pair: (x / across, y / up) for pair, (x, y) in gaps.items()}
    value = max(-1.0, min(1.0, sample.average(lambda pair: math.prod(scores[pair]))))
    pulls = {pair: x * y - value * (x * x + y * y) / 2 for pair, (x, y) in scores.items()}
    estimate = sample.estimate(value, pulls.__getitem__)
    low, high = estimate.low - 1e-12, estimate.high + 1e-12  # floats may just miss a perfect 1
    return replace(estimate, low=max(-1.0, low), high=min(1.0, high))


def quantile(sample: Sample, share: float) -> Estimate:
    """Its interval runs between the sample's own quantiles, a little below and above `share`."""
    values = sorted(sample, key=float_of)
    so_far = list(accumulate(sample.weights[value] for value in values))

    def at(level: float) -> float:
        return float_of(values[bisect_left(so_far, level * so_far[-1], hi=len(values) - 1)])

    reach = Z * math.sqrt(share * (1 - share) / sample.effective) + 1 / sample.effective
    low = at(share - reach) if share > reach else -math.inf
    high = at(share + reach) if share + reach < 1 else math.inf
    return Estimate(at(share), low, high, sample.trials, is_chance=False)


def _centred(sample: Sample) -> dict[Outcome, tuple[float, float]]:
    across = sample.average(lambda pair: float_of(pair[0]))
    up = sample.average(lambda pair: float_of(pair[1]))
    return {pair: (float_of(pair[0]) - across, float_of(pair[1]) - up) for pair in sample}


def _mean_of_products(sample: Sample, products: dict[Outcome, float]) -> Estimate:
    mean, trials = sample.average(products.__getitem__), sample.effective
    value = mean * trials / (trials - 1) if trials > 1 else mean  # Bessel's correction
    estimate = sample.estimate(value, lambda outcome: products[outcome] - mean)
    # The means were estimated too. That counts where all the products are alike, as for a coin.
    slack = Z**2 * abs(value) / trials
    return replace(estimate, low=estimate.low - slack, high=estimate.high + slack)
