"""What a deck, a question or an answer looks like at the end of a notebook's cell."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from cardmath.arguments import is_number
from cardmath.chance.answers.distribution import ByOutcome, Distribution, in_order
from cardmath.chance.answers.endless import EndlessDistribution
from cardmath.chance.answers.estimate import Estimate
from cardmath.chance.answers.sample import Sample
from cardmath.chance.answers.two_way import JointDistribution
from cardmath.chance.naming import label
from cardmath.chance.questions.question import Question
from cardmath.language import say
from cardmath.present import markup
from cardmath.present.numerals import decimal, exactly, percent

MOST_SHOWN, MOST_CHIPS = 200, 120
_CHIP = "display:inline-block;border:1px solid #999;border-radius:4px;padding:0 6px;margin:2px"


def of_deck(counts: Mapping[Any, int]) -> str:
    names = [label(card) + f" ×{n}" * (n > 1) for card, n in counts.items()]
    names = names[:MOST_CHIPS] + ["…"] * (len(names) > MOST_CHIPS)
    chips = "".join(f'<bdi style="{_CHIP}">{markup.escape(name)}</bdi>' for name in names)
    return markup.panel(markup.heading(say("show.deck", count=sum(counts.values()))), chips)


def of_spinner(rows: Sequence[tuple[str, str, float]]) -> str:
    lines = [(name, chance, markup.bar(share)) for name, chance, share in rows[:MOST_SHOWN]]
    return markup.panel(markup.table((say("show.outcome"), say("show.chance"), ""), lines))


def of_draw(description: object) -> str:
    return markup.panel(markup.heading(description), markup.small(say("show.ask_draw")))


def of_question(question: Question) -> str:
    answer = question.answer()
    body = _body(answer) if isinstance(answer, ByOutcome) else markup.headline(_chance(answer))
    return _answered(question, body, is_exact=not isinstance(answer, Estimate | Sample))


def of_comparison(question: Question, by: object, of_chances: bool) -> str:
    answers = question.answer()
    is_exact = not any(isinstance(answer, Estimate) for answer in answers.values())
    rounded = percent if of_chances else decimal
    rows = [
        (
            label(name),
            exactly(answer, rounded(answer)) if is_exact else answer,
            markup.bar(float(answer)) if of_chances else "",
        )
        for name, answer in answers.items()
    ]
    header = (by, say("show.chance" if of_chances else "show.mean"), "")
    return _answered(question, markup.table(header, rows), is_exact)


def of_outcomes(answer: ByOutcome[Any]) -> str:
    return markup.panel(_body(answer))


def of_estimate(estimate: Estimate) -> str:
    shown = figures(estimate)
    interval = say("show.interval", **shown, trials=f"{estimate.trials:,}")
    return markup.panel(markup.headline(shown["value"]), markup.small(interval))


def figures(estimate: Estimate) -> dict[str, str]:
    show = percent if estimate.is_chance else decimal
    return {"value": show(estimate.value), "low": show(estimate.low), "high": show(estimate.high)}


def two_way_grid(
    joint: JointDistribution, cell: Callable[[Fraction], object]
) -> tuple[list[object], list[list[object]]]:
    """A header and rows, with totals in the margins. `cell` writes each chance."""
    down, across = joint.rows, joint.columns
    rows, columns = _yes_first(down), _yes_first(across)
    header = [joint.heading, *map(label, columns), say("show.sum")]
    lines = [
        [label(row), *(cell(joint[row, column]) for column in columns), cell(down[row])]
        for row in rows
    ]
    margin = [say("show.sum"), *(cell(across[column]) for column in columns), cell(Fraction(1))]
    return header, [*lines, margin]


def _yes_first(margin: Distribution) -> list[Any]:
    values = in_order(margin)
    return values[::-1] if all(isinstance(value, bool) for value in values) else values


def _answered(question: Question, body: str, is_exact: bool) -> str:
    notes = [say("show.exact" if is_exact else "show.sampled"), question.basis, say("show.ask")]
    footer = markup.small(" ".join(str(note) for note in notes if note))
    return markup.panel(markup.heading(question.title), body, footer)


def _chance(chance: Fraction | Estimate) -> str:
    return str(chance) if isinstance(chance, Estimate) else exactly(chance, percent(chance))


def _body(answer: ByOutcome[Any]) -> str:
    if (
        isinstance(answer, JointDistribution)
        and max(len(answer.rows), len(answer.columns)) <= MOST_SHOWN // 4
    ):
        return markup.table(*two_way_grid(answer, _chance))
    shown = answer.first_few if isinstance(answer, EndlessDistribution) else answer
    top = max(map(float, shown.values())) or 1
    rows: list[tuple[object, ...]] = [
        (label(outcome), _chance(chance), markup.bar(float(chance) / top))
        for outcome, chance in shown.items()
    ]
    if len(rows) > MOST_SHOWN:
        rows[MOST_SHOWN:] = [(say("show.more", count=len(rows) - MOST_SHOWN), "", "")]
    if isinstance(answer, EndlessDistribution):
        rest = _chance(answer.at_least(max(shown) + 1))
        rows.append((say("waiting.more_than", bound=max(shown)), rest, ""))
    summary = markup.line(_summary(answer)) if all(map(is_number, shown)) else ""
    return summary + markup.table((say("show.outcome"), say("show.chance"), ""), rows)


def _summary(answer: ByOutcome[Any]) -> str:
    if isinstance(answer, Sample):
        return say("show.sampled_mean", mean=answer.mean, trials=f"{answer.trials:,}")
    assert isinstance(answer, Distribution)
    mean = exactly(answer.mean, decimal(answer.mean))
    return say("show.mean_and_spread", mean=mean, spread=decimal(answer.std))
