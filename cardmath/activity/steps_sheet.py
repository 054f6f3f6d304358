"""The worked steps behind a number at a table."""

from cardmath.chance import Chance, Outcomes
from cardmath.language import say
from cardmath.present.worked.formulas import over, plus, rounded, times
from cardmath.present.worked.steps import Step, Steps, on_a_sheet


def worked_steps(question: Chance | Outcomes, trials: int) -> str:
    """The derivation, or for a count too long to wait for, how its sample was taken."""
    is_quick = question.is_instant() or question.calculation.steps_to
    steps = question.explain() if is_quick else _sampled(question, trials)
    return on_a_sheet(steps)


def _sampled(question: Chance | Outcomes, trials: int) -> Steps:
    sample = question.calculation.sample(trials, 0)
    if isinstance(question, Chance):
        text = say("odds.counted_deals", estimate=sample[True])
        last = Step(text, over(rounded(sample[True].value * trials), trials))
    else:
        mean = plus(times([outcome, rounded(share.value)]) for outcome, share in sample.items())
        last = Step(say("steps.mean"), mean, is_chance=False)
    first = Step(say("odds.too_many_cases", trials=f"{trials:,}"))
    return Steps(question.title, [first, last], question.basis)
