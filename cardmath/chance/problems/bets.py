"""A game of chance with a prize for each outcome: its expected winnings and its fair price."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

from cardmath.arguments import as_typed, function_of
from cardmath.chance import presenting
from cardmath.chance.answers.distribution import Distribution, as_outcome
from cardmath.chance.decks.deck import Deck
from cardmath.chance.decks.draw import Draw
from cardmath.chance.decks.spinner import Spinner
from cardmath.chance.events.expressions import plain
from cardmath.chance.naming import label, written
from cardmath.chance.problems.sources import Drawable, source_of
from cardmath.chance.questions.calculation import Calculation
from cardmath.chance.questions.question import Chance, Outcomes
from cardmath.chance.typed_chances import read_number
from cardmath.errors import SettingError, UnknownCardError
from cardmath.language import Text, listed, quoted, say

Amount = float | Fraction | str


class Bet(Outcomes):
    """You pay `price` to play `game` once. The outcomes of this question are your gains.

    `game` is a deck (one card is drawn), a spinner, a draw or a question about one. `pays` is a
    dict or a function that gives each outcome's prize, and an outcome left out of a dict wins 0.
    For a yes-or-no question it may be just the prize for yes.
    """

    def __init__(
        self,
        game: Drawable,
        pays: Mapping[Any, Amount] | Callable[[Any], Amount] | Amount,
        price: Amount = 0,
    ) -> None:
        if not isinstance(game, Deck | Spinner | Draw | Chance | Outcomes) or (
            isinstance(game, Chance | Outcomes) and game.basis
        ):
            raise SettingError(say("bet.not_a_game", value=quoted(game)))
        self._source = source = source_of("game", game)
        self.price = read_number(price)
        self._prize = self._prizes(pays, isinstance(game, Chance))

        def gain(outcome: Any) -> Any:
            return plain(self._prize(outcome) - self.price)

        calculation = Calculation(
            lambda: Distribution(source.chances).map(gain),
            lambda count, rng: source.trials(count, rng).map(gain),
            is_instant=source.question.is_instant if source.question else lambda: True,
            methods=lambda: {
                "table": lambda: presenting.bet_steps.derive(source, self._prize, self.price)
            },
        )
        key = "bet.title" if self.price else "bet.title_free"
        super().__init__(Text(key, price=written(self.price)), calculation)

    @cached_property
    def mean_gain(self) -> Fraction:
        """The expected winnings of one game, after paying its price."""
        return self.exact().mean

    @property
    def fair_price(self) -> Fraction:
        """The price at which the mean gain would be 0. It is the mean prize."""
        return self.mean_gain + self.price

    def _prizes(self, pays: object, is_yes_or_no: bool) -> Callable[[Any], Fraction]:
        if callable(pays):
            function = function_of(1, pays)
            return lambda outcome: read_number(as_outcome(function(outcome)))
        if not isinstance(pays, Mapping) and not is_yes_or_no:
            raise SettingError(say("bet.not_prizes", value=quoted(pays)))
        given = pays if isinstance(pays, Mapping) else {True: pays}
        prizes = {
            as_typed(outcome): read_number(prize)
            for name, prize in given.items()
            for outcome in self._outcomes_named(name)
        }
        return lambda outcome: prizes.get(as_typed(outcome), Fraction())

    def _outcomes_named(self, name: Any) -> list[Any]:
        """A misspelt outcome must not pass for one that never wins."""
        source = self._source
        if source.question is None and source.spec:
            return list(source.spec.matching([name]))
        if source.gives_hands and not (source.spec and source.spec.ordered):
            raise SettingError(say("bet.needs_a_function"))
        is_checked = isinstance(name, str) and source.question and source.question.is_instant()
        if is_checked and name not in source.chances:
            known = listed(map(label, source.chances))
            raise UnknownCardError(say("draw.no_such_outcome", value=quoted(name), known=known))
        return [name]
