"""Worked steps inside a page, where there is no MathJax: the page's CSS sets the formulas."""

from cardmath.chance import Chance, Outcomes
from cardmath.language import say
from cardmath.present.worked.formulas import over, plus, rounded, times
from cardmath.present.worked.notation import Notation
from cardmath.present.worked.steps import Step, Steps, as_html

HTML = Notation(
    atom="{}",
    sign=lambda sign: sign if sign == "%" else f" {sign} ",
    fraction='<span class="cm-fraction"><span>{}</span><span>{}</span></span>',
    binomial='<span class="cm-binomial"><span>{}</span><span>{}</span></span>',
    power="{}<sup>{}</sup>",
    brackets="({})",
    row="{}",
    is_stacked=True,
)


def worked_steps(question: Chance | Outcomes, trials: int) -> str:
    """The derivation, or for a count too long to wait for, how its sample was taken."""
    is_quick = question.is_instant() or question.calculation.steps_to
    steps = question.explain() if is_quick else _sampled(question, trials)
    return on_a_sheet(steps)


def on_a_sheet(steps: Steps, scale: float | None = None) -> str:
    return as_html(steps, HTML, '<span class="cm-formula" dir="ltr">{}</span>', scale)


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
