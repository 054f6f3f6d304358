"""Variables that are given by a table, or by a textbook's name for them."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from cardmath.arguments import check_flat, is_number, is_symbolic, several
from cardmath.chance import nouns, presenting
from cardmath.chance.answers.distribution import Distribution, in_order
from cardmath.chance.answers.exact_numbers import Exact, is_formula, nearly
from cardmath.chance.answers.normal import NormalDistribution
from cardmath.chance.answers.poisson import PoissonDistribution
from cardmath.chance.decks.deck import Deck
from cardmath.chance.decks.spinner import MOST_OUTCOMES, Spinner
from cardmath.chance.naming import label, written
from cardmath.chance.problems.sources import source_of
from cardmath.chance.questions.calculation import Calculation
from cardmath.chance.questions.question import Chance, Outcomes, Question
from cardmath.chance.symbols import read_formula
from cardmath.chance.typed_chances import read_number
from cardmath.chance.values import Numeric
from cardmath.errors import SettingError
from cardmath.language import Text, listed, quoted, say

if TYPE_CHECKING:
    from numpy.random import Generator

    from cardmath.chance.sampling import Batch, Floats

Given = Numeric | str | Question  # a parameter, such as 2.5, "1/3" or another variable's mean
LARGEST_RATE, LARGEST_NORMAL, MOST_DATA = 10**6, 10**12, 1_000_000


class Variable(Outcomes):
    """From `{value: chance}`, where `...` is the rest, or from a list of values and their chances.

    A list, array or column of data alone gives one of its entries, each as likely as any other.
    A deck gives one card, and a spinner one spin.
    """

    def __init__(self, values: object, chances: object = None) -> None:
        source = source_of("values", _source(values, chances))
        assert source.spec
        outcomes, self.in_decimals = in_order(source.spec.cards), source.spec.in_decimals
        super().__init__(
            Text(
                "variable.from_table", values=nouns.Phrase(lambda: listed(map(_named, outcomes), 6))
            ),
            Calculation(
                lambda: Distribution({outcome: source.chances[outcome] for outcome in outcomes}),
                source.trials,
                lambda: presenting.variable_steps.derive(self.term),
            ),
            order=outcomes if all(isinstance(each, str) for each in outcomes) else None,
        )


def _named(value: object) -> str:
    return f"({label(value)})" if isinstance(value, tuple) else label(value)


def _source(values: Any, chances: object) -> Deck | Spinner:
    if chances is not None:
        names = several("values", values, 1, MOST_OUTCOMES)
        shares = several("chances", chances, 1, MOST_OUTCOMES)
        if not len(Deck(names).counts) == len(names) == len(shares):
            raise SettingError(say("variable.unpaired", values=len(names), chances=len(shares)))
        return Spinner(dict(zip(map(_plain, names), shares, strict=True)))
    if isinstance(values, Deck | Spinner):
        return values
    if isinstance(values, Mapping):
        return Spinner({_plain(value): chance for value, chance in values.items()})
    if getattr(values, "ndim", 1) != 1:
        check_flat(values)
    if hasattr(values, "to_dict") and (table := _table_in(values)) is not None:
        return table
    data = list(map(_plain, several("values", values, 1, MOST_DATA)))
    return Deck(Counter(data)) if all(isinstance(x, Hashable) for x in data) else Deck(data)


def _table_in(series: Any) -> Deck | Spinner | None:
    """A pandas Series is a table if it holds counts or chances, and otherwise a column of data."""
    entries = series.tolist()
    if not all(is_number(each) and not isinstance(each, bool) for each in entries):
        return None
    table = {_plain(value): entry for value, entry in series.items()}
    if len(table) == len(entries) and series.name == "count":
        return Deck(table)
    are_shares = all(0 <= each < 1 for each in entries) or series.name == "proportion"
    if len(table) == len(entries) and are_shares and math.isclose(sum(entries), 1, abs_tol=1e-6):
        return Spinner(table)
    if list(series.index) != list(range(len(entries))) or (are_shares and series.name is None):
        raise SettingError(say("variable.a_series"))
    return None


def _plain(value: Any) -> Any:
    """Numpy's numbers as Python's. A missing one is refused, since leaving it out is a choice."""
    value = value.item() if type(value).__module__ == "numpy" and not value.ndim else value
    is_missing = isinstance(value, float) and not math.isfinite(value)
    if is_missing or value is None or type(value).__name__ in ("NAType", "NaTType"):
        raise SettingError(say("variable.missing", value=quoted(value)))
    return value


class Binomial(Outcomes):
    """The number of successes in `n` independent trials, each with the chance `p`.

    `p` may also be a yes-or-no question.
    """

    def __init__(self, n: Any, p: Any) -> None:
        success, failure = say("variable.success"), say("variable.failure")
        if isinstance(p, Chance):
            count, p = p.repeat(n).count(True), p.title
        else:
            count = Spinner({success: p, failure: ...}).draw(n).count(success)
        title = Text("variable.binomial", n=written(n), p=written(p))
        drawn = count.drawn and replace(count.drawn, has_own_title=True)
        super().__init__(title, count.calculation, drawn=drawn)
        self.in_decimals = count.in_decimals


class Poisson(Outcomes):
    """The number of events that come at random, where `mean` of them come on average."""

    def __init__(self, mean: Given) -> None:
        rate = _parameter("mean", mean, 0, LARGEST_RATE)

        def trials(count: int, rng: "Generator") -> "Batch":
            from cardmath.chance.sampling import Batch

            return Batch.of(rng.poisson(float(nearly(rate)), count))

        self.in_decimals = "/" not in written(mean)
        super().__init__(
            Text("variable.poisson", mean=written(mean)),
            Calculation(
                lambda: PoissonDistribution(rate),
                trials,
                lambda: presenting.variable_steps.derive(self.term),
            ),
        )
        self.is_derived = True  # its chances are explained as those of any expression are


class Normal(Outcomes):
    """A bell curve around `mean`. `std` is its standard deviation, and not its variance."""

    def __init__(self, mean: Given = 0, std: Given = 1) -> None:
        centre = _parameter("mean", mean, -LARGEST_NORMAL, LARGEST_NORMAL)
        spread = _parameter("std", std, 0, LARGEST_NORMAL)

        def numbers(count: int, rng: "Generator") -> "Floats":
            return rng.normal(float(nearly(centre)), float(nearly(spread)), count)

        self.in_decimals = "/" not in written(mean) + written(std)
        super().__init__(
            Text("variable.normal", mean=written(mean), std=written(std)),
            continuous(
                lambda: NormalDistribution(centre, spread),
                numbers,
                lambda: presenting.variable_steps.derive(self.term),
            ),
        )
        self.is_derived = True  # its chances are explained as those of any expression are


def continuous(
    exact: Callable[[], Distribution],
    numbers: Callable[[int, "Generator"], "Floats"],
    steps: Callable[[], list["presenting.steps.Step"]],
) -> Calculation:
    def trials(count: int, rng: "Generator") -> "Batch":
        from cardmath.chance.questions.algebra.sampling import as_batch

        return as_batch(numbers(count, rng))

    return Calculation(exact, trials, steps, numbers=numbers)


def _parameter(name: str, given: Given, above: int, most: int) -> Exact:
    given = given.exact() if isinstance(given, Question) else given
    value = read_formula(given) if is_formula(given) else read_number(given)
    if not is_symbolic(value) and not above < nearly(value) <= most:
        words = {"name": name, "low": f"{above:,}", "high": f"{most:,}", "value": quoted(given)}
        raise SettingError(say("variable.parameter", **words))
    return value
