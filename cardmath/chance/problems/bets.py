"""A game of chance with a prize for each outcome: its expected winnings and its fair price."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from cardmath.chance import presenting
from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.answers.exact_numbers import tidy
from cardmath.chance.decks.deck import Deck
from cardmath.chance.decks.draw import Draw
from cardmath.chance.decks.spinner import Spinner
from cardmath.chance.events.expressions import Measure, constant, plain
from cardmath.chance.naming import written
from cardmath.chance.problems.prizes import check_prizes, prizes_for
from cardmath.chance.problems.sources import Drawable, source_of
from cardmath.chance.questions.algebra.terms import Drawn, Term, combined
from cardmath.chance.questions.calculation import Calculation
from cardmath.chance.questions.question import Chance, Outcomes
from cardmath.chance.typed_chances import read_quantity
from cardmath.chance.values import Key, OfOutcome, Outcome
from cardmath.errors import NoExactAnswerError, SettingError
from cardmath.language import Text, quoted, say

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
        pays: Mapping[Key, Amount] | OfOutcome[Amount] | Amount,
        price: Amount = 0,
    ) -> None:
        if not isinstance(game, Deck | Spinner | Draw | Chance | Outcomes) or (
            isinstance(game, Chance | Outcomes) and game.basis
        ):
            raise SettingError(say("bet.not_a_game", value=quoted(game)))
        source = source_of("game", game)
        self.price = read_quantity(price)
        prize = prizes_for(source, pays, isinstance(game, Chance))

        def gain(outcome: Outcome) -> Outcome:
            won: Outcome = plain(prize(outcome) - self.price)
            return won

        def exact() -> Distribution:
            check_prizes(source, pays)
            return Distribution(source.chances).map(gain)

        if source.question is not None and source.question.is_instant():
            with suppress(NoExactAnswerError):  # an endless wait can still be sampled
                check_prizes(source, pays)
        calculation = Calculation(
            exact,
            lambda count, rng: source.trials(count, rng).map(gain),
            is_instant=lambda: source.question is None or source.question.is_instant(),
            methods=lambda: {
                "table": lambda: presenting.bet_steps.derive(source, prize, self.price)
            },
        )
        key = "bet.title" if self.price else "bet.title_free"
        super().__init__(Text(key, price=written(self.price)), calculation)
        self.in_decimals = bool(source.spec and source.spec.in_decimals)
        if source.question is not None:
            self._share(source.question, gain)

    def _share(self, game: Chance | Outcomes, gain: Callable[[Outcome], Outcome]) -> None:
        """The gain is a function of the game's outcome, and not a new draw."""
        if game.drawn is None or game.drawn.given is not None:
            self.term = combined("function", Term(constant(gain)), game.term)
            return
        outcome = game.drawn.measure
        measure = Measure(
            Text("variable.gain"), outcome.leaves, lambda r: gain(outcome.evaluate(r))
        )
        self.drawn = Drawn(game.drawn.world, measure, has_own_title=True, has_own_steps=True)
        self.tied_to(*game.ties)

    @cached_property
    def mean_gain(self) -> Fraction:
        """The expected winnings of one game, after paying its price."""
        return self.exact().mean

    @property
    def fair_price(self) -> Fraction:
        """The price at which the mean gain would be 0. It is the mean prize."""
        price: Fraction = tidy(self.mean_gain + self.price)
        return price
