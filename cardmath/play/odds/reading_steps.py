"""The derivation of a reading: the prior, the evidence and the posterior."""

from collections.abc import Callable, Sequence

from cardmath.arguments import is_number
from cardmath.chance import naming
from cardmath.chance.answers.distribution import Distribution, in_order
from cardmath.chance.questions.calculation import Calculation
from cardmath.chance.questions.question import Outcomes
from cardmath.chance.sampling import Sampler
from cardmath.language import say
from cardmath.present import numerals
from cardmath.present.worked.formulas import (
    Formula,
    fraction_of,
    number,
    over,
    plus,
    rounded,
    times,
)
from cardmath.present.worked.steps import Cases, Step


def by_bayes(
    counting: Calculation,
    trials: Sampler,
    evidence: list[Step],
    order: Sequence[object] | None,
    holds: Callable[..., bool] | None,
    size: int,
) -> list[Step]:
    before = Outcomes("", counting, order)
    after = Outcomes("", Calculation(counting.exact, trials, counting.steps), order)
    if holds:
        before, after = (Outcomes("", each.chance(holds).calculation) for each in (before, after))
    prior, posterior = before.answer(size), after.sample(size, seed=0)
    outcomes = [x for x in order or () if x in prior and not holds] or in_order(prior)
    if all(isinstance(outcome, bool) for outcome in outcomes):
        outcomes = [True, False]
    # Among the deals with each outcome, the mean chance of the evidence. Only its ratios matter.
    fits = {x: float(posterior[x]) / (float(prior[x]) or 1) for x in outcomes}
    priors = {x: rounded(float(prior[x])) for x in outcomes}
    likelihoods = {x: rounded(fit / (max(fits.values()) or 1)) for x, fit in fits.items()}
    products = {x: times([priors[x], likelihoods[x]]) for x in outcomes}
    whole = plus(products.values())
    shares = {x: products[x].doit() / whole.doit() for x in outcomes}
    rows = [
        (naming.label(x), _percent(priors[x]), likelihoods[x], _percent(shares[x]))
        for x in outcomes
    ]
    header = [say(f"reading.{column}") for column in ("prior", "likelihood", "posterior")]
    steps = [
        Step(say("reading.start"), cases=_priors(outcomes, prior)),
        *evidence,
        Step(
            say("reading.weigh", trials=f"{size:,}"),
            cases=Cases((say("show.outcome"), *header), rows),
        ),
    ]
    first = outcomes[0]
    if is_number(first) and not isinstance(first, bool):
        mean = plus(times([number(x), rounded(float(share))]) for x, share in shares.items())
        return [*steps, Step(say("reading.mean", estimate=posterior.mean), mean, is_chance=False)]
    text = say("reading.bayes", outcome=naming.label(first), estimate=posterior[first])
    return [*steps, Step(text, over(products[first], whole))]


def _percent(value: Formula) -> str:
    return numerals.percent(fraction_of(value))


def _priors(outcomes: Sequence[object], prior: Distribution) -> Cases | None:
    if len(outcomes) > 3:
        return None
    chances = [numerals.percent(float(prior[outcome])) for outcome in outcomes]
    return Cases(("", *map(naming.label, outcomes)), [(say("reading.prior"), *chances)])


def styles_step(names: Sequence[str], chances: dict[int, Sequence[float]]) -> Step:
    rows = [
        (say("game.seat", seat=seat), *(numerals.percent(p, 0) for p in row))
        for seat, row in chances.items()
    ]
    return Step(say("reading.styles_seen"), cases=Cases(("", *names), rows))


def per_card_step(
    text: str, names: Sequence[str], copies: Sequence[float], likelihood: Sequence[float]
) -> Step:
    """Bayes' rule for one unseen card, taken by itself."""
    weights = [n * fit for n, fit in zip(copies, likelihood, strict=True)]
    rows = [
        (say("reading.prior"), *(numerals.percent(n / (sum(copies) or 1), 0) for n in copies)),
        (
            say("reading.likelihood"),
            *(numerals.rounded(fit / (max(likelihood) or 1), 2) for fit in likelihood),
        ),
        (
            say("reading.posterior"),
            *(numerals.percent(w / (sum(weights) or 1), 0) for w in weights),
        ),
    ]
    return Step(text, cases=Cases(("", *names), rows))
