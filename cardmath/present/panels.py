"""What a deck, a question or an answer looks like at the end of a notebook's cell."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from cardmath.arguments import is_symbolic
from cardmath.chance.answers.distribution import ByOutcome, Distribution, in_order
from cardmath.chance.answers.endless import EndlessDistribution
from cardmath.chance.answers.estimate import Estimate
from cardmath.chance.answers.exact_numbers import Exact, is_amount, is_formula, nearly
from cardmath.chance.answers.sample import Sample
from cardmath.chance.answers.two_way import JointDistribution
from cardmath.chance.answers.unlisted import Unlisted
from cardmath.chance.naming import label, written
from cardmath.chance.questions.question import TRIALS, Experiment, Question
from cardmath.chance.values import Card, Key, Outcome
from cardmath.chance.variables.statistics import Statistic
from cardmath.language import say
from cardmath.present import markup
from cardmath.present.numerals import decimal, exactly, percent

MOST_SHOWN, MOST_CHIPS, MOST_BATCHES = 200, 120, 10
_CHIP = "display:inline-block;border:1px solid #999;border-radius:4px;padding:0 6px;margin:2px"


def of_deck(counts: Mapping[Card, int]) -> str:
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
    asked = question.of if isinstance(question, Statistic) else question
    batch = asked.calculation.batch if isinstance(asked, Experiment) else None
    answer = question.answer(min(TRIALS, MOST_BATCHES * (batch or TRIALS)))  # a trial may be long
    is_chance = not isinstance(question, Statistic)
    body = (
        _body(answer)
        if isinstance(answer, ByOutcome)
        else markup.headline(_shown(answer, is_chance))
    )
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


def of_outcomes(answer: ByOutcome[object]) -> str:
    return markup.panel(_body(answer))


def of_estimate(estimate: Estimate) -> str:
    shown = figures(estimate)
    key = "show.interval" if estimate.trials else "coach.unsampled"
    interval = say(key, **shown, trials=f"{estimate.trials:,}")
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


def _yes_first(margin: Distribution) -> list[Outcome]:
    values = in_order(margin)
    return values[::-1] if all(isinstance(value, bool) for value in values) else values


def _answered(question: Question, body: str, is_exact: bool) -> str:
    notes = [say("show.exact" if is_exact else "show.sampled"), question.basis, say("show.ask")]
    footer = markup.small(" ".join(str(note) for note in notes if note))
    return markup.panel(markup.heading(question.title), body, footer)


def _shown(value: Exact | Estimate, is_chance: bool = True) -> str:
    if isinstance(value, Estimate):
        return str(value)
    if is_symbolic(value):
        return written(value)
    rounded = percent(nearly(value)) if is_chance else decimal(nearly(value))
    return f"≈ {rounded}" if is_formula(value) else exactly(value, rounded)


def _body(answer: ByOutcome[object]) -> str:
    if (
        isinstance(answer, JointDistribution)
        and max(len(answer.rows), len(answer.columns)) <= MOST_SHOWN // 4
    ):
        return markup.table(*two_way_grid(answer, _shown))
    if isinstance(answer, EndlessDistribution):
        shown = answer.first_few
        rest = say("waiting.more_than", bound=max(shown)), _shown(answer.at_least(max(shown) + 1))
        return _summary(answer) + _table(shown, rest)
    if isinstance(answer, Unlisted):
        return _summary(answer) + markup.small(say("variable.not_listed"))
    are_numbers = all(map(is_amount, answer))
    outcomes, first = list(answer), 0
    if are_numbers and len(outcomes) > MOST_SHOWN and not is_symbolic(sum(answer.weights.values())):
        likeliest = outcomes.index(max(outcomes, key=answer.weights.__getitem__))
        first = max(0, min(likeliest - MOST_SHOWN // 2, len(outcomes) - MOST_SHOWN))
    shown = {x: answer.share_of([x]) for x in outcomes[first : first + MOST_SHOWN]}
    more = (
        [(say("show.more", count=len(outcomes) - len(shown)), "")] if outcomes[MOST_SHOWN:] else []
    )
    return (_summary(answer) if are_numbers else "") + _table(shown, *more)


def _table(chances: Mapping[Key, Exact | Estimate], *rest: tuple[str, str]) -> str:
    sizes = [0.0 if is_symbolic(chance) else float(chance) for chance in chances.values()]
    top = max(sizes) or 1
    rows = [
        (label(outcome), _shown(chance), markup.bar(size / top))
        for (outcome, chance), size in zip(chances.items(), sizes, strict=True)
    ]
    header = say("show.outcome"), say("show.chance"), ""
    return markup.table(header, [*rows, *((*row, "") for row in rest)])


def _summary(answer: ByOutcome[object]) -> str:
    if isinstance(answer, Sample):
        return markup.line(say("show.sampled_mean", mean=answer.mean, trials=f"{answer.trials:,}"))
    assert isinstance(answer, Distribution)
    variance = answer.variance
    spread = f"√({written(variance)})" if is_symbolic(variance) else decimal(answer.std)
    return markup.line(say("show.mean_and_spread", mean=_shown(answer.mean, False), spread=spread))
