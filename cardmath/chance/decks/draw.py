"""Cards drawn from a deck, and the questions that can be asked about them."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import Protocol, TypeVar

from cardmath.arguments import PastLimitError, several, whole
from cardmath.chance import nouns, presenting
from cardmath.chance.decks.calculating import calculation_for
from cardmath.chance.events import measures
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import (
    Event,
    Expression,
    as_event,
    as_expression,
    chance_of,
    conditioned,
)
from cardmath.chance.questions.algebra.terms import Drawn
from cardmath.chance.questions.calculation import Calculation
from cardmath.chance.questions.question import Chance, Outcomes, TwoWay
from cardmath.chance.values import OutcomeMap, UserFunction
from cardmath.errors import TooManyCardsError
from cardmath.language import Text, say

MOST_DRAWN, MOST_REPLACED = 2_000, 1_000_000
MOST_HANDS = 50

Test = Event | Callable[..., object]
Asked = TypeVar("Asked", Chance, Outcomes)


class AnyDeck(Protocol):
    """What a draw tells of its deck. `Deck` makes draws, so it cannot be imported here."""

    @property
    def counts(self) -> OutcomeMap[int]: ...

    def __len__(self) -> int: ...


def checked_hands(sizes: Sequence[int], there: int, replace: bool) -> list[range]:
    """The columns of each hand, if a deck of `there` cards can fill them."""
    sizes = [whole("cards", n, 0, 10**9) for n in several("hands", sizes, 1, MOST_HANDS)]
    if sum(sizes) > there and not (replace and there):
        raise TooManyCardsError(say("draw.too_many", asked=sum(sizes), there=there))
    if sum(sizes) > (most := MOST_REPLACED if replace else MOST_DRAWN):
        raise PastLimitError(say("draw.limit", most=most))
    return [range(a, b) for a, b in pairwise(accumulate(sizes, initial=0))]


class Draw:
    """One hand or several, made by `Deck.draw` or `Deck.deal`. Nothing is dealt until you ask."""

    def __init__(self, deck: AnyDeck, spec: DrawSpec) -> None:
        self.deck, self.spec = deck, spec
        self.size = spec.size  # the cards in all its hands

    def chance(self, event: Test, given: Test | None = None) -> Chance:
        """The chance of an event, or of any function of the hand being true."""
        asked = as_event(event)
        return self._question(Chance, chance_of(asked), asked, given)

    def map(self, measure: Expression | UserFunction, given: Test | None = None) -> Outcomes:
        """The distribution of a measure, or of any function of the hand."""
        asked = as_expression(measure)
        return self._question(Outcomes, asked, asked, given)

    def total(
        self,
        worth: measures.CardKey = None,
        given: Test | None = None,
        *,
        highest: int | None = None,
        lowest: int | None = None,
    ) -> Outcomes:
        """The sum of the cards, or of the `highest` or `lowest` few.

        `worth`, a function or a dict, gives each card's number.
        """
        return self.map(measures.total(worth, highest=highest, lowest=lowest), given)

    def count(self, *cards: object, given: Test | None = None) -> Outcomes:
        """How many of the cards are one of these."""
        return self.map(measures.count(*cards), given)

    def table(self, rows: object, columns: object, given: Test | None = None) -> TwoWay:
        """A two-way table of two events, measures or functions."""
        down, across = as_expression(rows), as_expression(columns)
        title = self._title(Text("ask.table", rows=down, columns=across), given)
        headings = (nouns.told(side, self.spec.telling) for side in (down, across))
        return TwoWay(title, self.calculation_of([down, across], given), *headings).tied_to(self)

    def __repr__(self) -> str:
        return f"<Draw: {self._description()}>"

    def _repr_html_(self) -> str:
        return presenting.panels.of_draw(self._description())

    def _description(self) -> Text:
        spec = self.spec
        sizes = " + ".join(str(len(hand)) for hand in spec.hands)
        if spec.replace:
            text: Text = nouns.Phrase(lambda: spec.noun.counted(spec.size))
            if not spec.is_spinner and spec.size == 1:  # one draw has nothing to put back
                text = Text("ask.one_of", one=text, size=spec.whole_deck)
            elif not spec.is_spinner:
                text = Text("ask.each_from", draws=text, deck=spec.whole_deck)
        elif spec.size == 1 and spec.own_noun:  # the noun may be "roll", and a die holds no rolls
            one = nouns.Phrase(lambda: spec.noun.counted(1))
            text = Text("ask.one_of", one=one, size=spec.deck_size)
        else:
            key = "ask.deal" if len(spec.hands) > 1 else "ask.draw"
            text = Text(key, sizes=sizes, deck=spec.whole_deck)
        return Text("ask.in_order", draw=text) if spec.ordered else text

    def _question(
        self, kind: type[Asked], name: object, asked: Expression, given: Test | None
    ) -> Asked:
        condition = None if given is None else as_event(given)
        calculation, drawn = self.calculation_of([asked], condition), Drawn(self, asked, condition)
        question = kind(self._title(name, condition), calculation, drawn=drawn)
        question.in_decimals = self.spec.in_decimals
        return question

    def _title(self, asked: object, given: Test | None) -> Text:
        def words() -> Text:
            about = conditioned(asked, None if given is None else as_event(given))
            title = Text("ask.about", draw=self._description(), asked=about)
            return nouns.told(title, self.spec.telling)

        return nouns.Phrase(words)

    def calculation_of(self, asked: Sequence[Expression], given: Test | None) -> Calculation:
        condition = None if given is None else as_event(given)
        return calculation_for(self.spec, asked, condition)
