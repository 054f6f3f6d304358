"""Many independent values of one variable."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NoReturn

from cardmath.arguments import as_typed, whole
from cardmath.chance import nouns, presenting
from cardmath.chance.answers import sums
from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.answers.endless import EndlessSum
from cardmath.chance.answers.exact_numbers import is_formula
from cardmath.chance.decks.deck import Deck
from cardmath.chance.decks.draw import MOST_DRAWN, Draw
from cardmath.chance.problems.sources import Source
from cardmath.chance.questions.calculation import Calculation
from cardmath.chance.questions.question import Chance, Experiment, Outcomes
from cardmath.chance.symbols import exactly
from cardmath.chance.values import Outcome
from cardmath.chance.variables.named import continuous
from cardmath.errors import ImpossibleError, NoExactAnswerError, SettingError
from cardmath.language import Text, say

if TYPE_CHECKING:
    from numpy.random import Generator

    from cardmath.chance.sampling import Batch, Floats, Ints

VALUE = nouns.Noun(Text("variable.value"), Text("variable.values"))
MOST_AT_ONCE, MOST_ENDLESS, MOST_EMPTY = 500_000, 6, 50


def repeated(question: Any, times: int) -> "Repeats | UnlistedRepeats":
    with suppress(NoExactAnswerError):
        if question.distribution.is_listed:
            return Repeats(question, times)
    if question.basis:  # a reading's trials count unequally, so they cannot be dealt like cards
        raise SettingError(say("variable.no_repeats"))
    return UnlistedRepeats(question, whole("times", times, 1, MOST_DRAWN))


class Repeats(Draw):
    """A draw with replacement, whose cards are the variable's values."""

    def __init__(self, question: Chance | Outcomes, times: int) -> None:
        law, self._title_of_one = question.distribution, nouns.Phrase(lambda: question.title)
        places = {as_typed(value): place for place, value in enumerate(law)}
        copies = list(law.weights.values())
        if any(map(is_formula, [*copies, law.whole])):
            copies = list(map(exactly, law.values()))

        def dealer(count: int, rng: "Generator") -> "Ints":
            import numpy as np

            batch = Source(None, question).trials(max(count, 1), rng)
            return np.array([places.get(as_typed(x), 0) for x in batch.outcomes])[
                batch.which[:count]
            ]

        deck = Deck(dict.fromkeys(law, 1) | dict.fromkeys(_never_seen(question), 0))
        spec = deck.draw(times, replace=True).spec
        spec = replace(spec, copies=copies, dealer=dealer, own_noun=VALUE, is_spinner=True)
        super().__init__(deck, replace(spec, in_decimals=question.in_decimals))

    def mean(self) -> Outcomes:
        """The average of the values, which is a variable too."""
        average: Outcomes = self.total() / self.size
        return average

    def _description(self) -> Text:
        return Text("variable.repeats", count=self.size, title=self._title_of_one)


def _never_seen(question: Experiment) -> list[Outcome]:
    """Outcomes that may be counted though they cannot happen, as True is for a chance of 0."""
    known = (False, True) if isinstance(question, Chance) else question.calculation.order or ()
    return [outcome for outcome in known if outcome not in question.distribution]


class UnlistedRepeats:
    """The values of a variable that has too many to list, such as a normal one."""

    def __init__(self, question: Outcomes, times: int) -> None:
        self._question, self.size = question, times

    def total(self) -> Outcomes:
        """The sum of the values."""
        return self._total

    mean = Repeats.mean

    @cached_property
    def _total(self) -> Outcomes:
        return RepeatedTotal(self._question, self.size)

    def _refuse(self, *arguments: object, **keywords: object) -> NoReturn:
        raise SettingError(say("variable.only_total"))

    chance = map = count = table = _refuse

    def __repr__(self) -> str:
        return f"<Draw: {say('variable.repeats', count=self.size, title=self._question.title)}>"


class RepeatedTotal(Outcomes):
    def __init__(self, one: Outcomes, times: int) -> None:
        self.one, self.times, self.in_decimals = one, times, one.in_decimals
        parts = self._exact, self._numbers, lambda: presenting.variable_steps.derive(self.term)
        calculation = continuous(*parts)
        if not one.calculation.numbers:
            calculation = Calculation(self._exact, self._trials, calculation.steps)
        repeats = Text("variable.repeats", count=times, title=nouns.Phrase(lambda: one.title))
        title = Text("ask.about", draw=repeats, asked=Text("event.total"))
        super().__init__(title, replace(calculation, batch=max(1, MOST_AT_ONCE // times)))
        self.is_derived = True

    def _exact(self) -> Distribution:
        one = self.one.distribution
        if self.times > MOST_ENDLESS and isinstance(sums.added([(one, 1)] * 2), EndlessSum):
            raise NoExactAnswerError(say("draw.too_much_work"))
        return sums.added([(one, 1)] * self.times)

    def _trials(self, count: int, rng: "Generator") -> "Batch":
        import numpy as np

        from cardmath.chance.sampling import Batch

        batch = Source(None, self.one).trials(count * self.times, rng)
        values = np.array([as_typed(outcome) for outcome in batch.outcomes])
        return Batch.of(values[batch.which].reshape(count, self.times).sum(axis=1))

    def _numbers(self, count: int, rng: "Generator") -> "Floats":
        import numpy as np

        numbers = np.concatenate(list(self._enough(count * self.times, rng)))
        return np.asarray(numbers[: count * self.times].reshape(count, self.times).sum(axis=1))

    def _enough(self, wanted: int, rng: "Generator") -> Iterator["Floats"]:
        """A variable with a condition keeps only some of its trials."""
        numbers, size, empty = self.one.calculation.numbers, max(wanted, 1_000), 0
        assert numbers
        while wanted > 0:
            yield (kept := numbers(size, rng))
            wanted, empty = wanted - len(kept), empty + (len(kept) < size / 1_000)
            if empty > MOST_EMPTY:
                raise ImpossibleError(say("draw.no_trial_met"))
