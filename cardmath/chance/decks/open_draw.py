"""A draw whose number of cards is a symbol. It answers for one count. This loads sympy."""

import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NoReturn

import sympy

from cardmath.arguments import is_number, is_symbolic, needs_numbers
from cardmath.chance import nouns, presenting
from cardmath.chance.answers.distribution import Distribution, yes_or_no
from cardmath.chance.answers.exact_numbers import Exact, nearly
from cardmath.chance.answers.unlisted import Unlisted
from cardmath.chance.decks.draw import Asked, Draw, Test
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import Event, Expression, as_event, conditioned
from cardmath.chance.naming import written
from cardmath.chance.questions.algebra.terms import Drawn
from cardmath.chance.questions.calculation import Calculation
from cardmath.chance.symbols import exactly, read_formula, tidy
from cardmath.chance.values import Card, Formula, Numeric
from cardmath.errors import ImpossibleError, NoExactAnswerError
from cardmath.language import Text, say

MOST_TERMS = 50
K: Formula = sympy.Dummy("k")
RELATIONS = {"=": "==", "≠": "!=", "<": "<", "≤": "<=", ">": ">", "≥": ">="}
OPERATIONS: dict[str, Callable[..., Formula]] = {"and": sympy.And, "or": sympy.Or, "not": sympy.Not}
OPERATIONS |= {"+": operator.add, "−": operator.sub, "×": operator.mul, "/": operator.truediv}


@dataclass(frozen=True)
class Counts:
    """An event, as the few counts that fit it, or else as the few that do not."""

    few: Sequence[int]
    is_complement: bool


class OpenHits(Unlisted):
    """How many of `tries` cards are among the `good` ones of a deck of `size`."""

    def __init__(self, tries: Formula, good: Formula, size: Formula, replace: bool) -> None:
        self.tries, self.good, self.size, self.replace = tries, good, size, replace
        self.hit, self.miss = (exactly(tidy(each / size)) for each in (good, size - good))

    @property
    def mean(self) -> Exact:
        return self.tries * self.hit

    @property
    def variance(self) -> Exact:
        if self.replace or self.size == 1:
            return sympy.Mul(self.tries, self.hit, self.miss)
        return tidy(self.mean * self.miss * (self.size - self.tries) / (self.size - 1))

    def __getitem__(self, hits: Any) -> Exact:
        if not (is_symbolic(hits) or (is_number(hits) and hits >= 0 and hits % 1 == 0)):
            return Fraction()
        choose, hits = sympy.binomial, exactly(hits)
        misses = self.tries - hits
        if self.replace:
            return choose(self.tries, hits) * self.hit**hits * self.miss**misses
        ways = choose(self.good, hits) * choose(self.size - self.good, misses)
        return ways / choose(self.size, self.tries)

    def at_most(self, bound: Numeric) -> Exact:
        return self.share(Counts(_up_to(nearly(bound)), False))

    def share(self, counts: Counts) -> Exact:
        few = sum((self[hits] for hits in counts.few), sympy.S.Zero)
        return 1 - few if counts.is_complement else few

    def refuse(self, *_: object) -> NoReturn:
        raise needs_numbers(self.tries)

    def quantile(self, share: Numeric) -> NoReturn:
        self.refuse()


class OpenDraw(Draw):
    """`one` is a draw of one card from the same deck."""

    size: Any  # a formula, where any other draw has an int

    def __init__(self, one: Draw, size: object) -> None:
        self.deck, self.size, self._one = one.deck, read_formula(size), one.spec

    @property
    def spec(self) -> DrawSpec:  # type: ignore[override]
        raise needs_numbers(self.size)

    def _question(
        self, kind: type[Asked], name: object, asked: Expression, given: Test | None
    ) -> Asked:
        condition, one = None if given is None else as_event(given), self._one
        title = Text("ask.about", draw=self._description(), asked=conditioned(name, condition))
        calculation, drawn = self.calculation_of([asked], condition), Drawn(self, asked, condition)
        question = kind(nouns.told(title, nouns.Telling(one.noun)), calculation, drawn=drawn)
        question.in_decimals = one.in_decimals
        return question

    def _description(self) -> Text:
        one, size = self._one, written(self.size)
        draws = Text("noun.several", number=size, plural=one.noun.plural)
        if one.is_spinner:
            return draws
        if one.replace:
            return Text("ask.each_from", draws=draws, deck=one.whole_deck)
        return Text("ask.draw", sizes=size, deck=one.whole_deck)

    def calculation_of(self, asked: Sequence[Expression], given: Test | None) -> Calculation:
        try:
            return self._calculation(asked, given)
        except NoExactAnswerError:  # left for `exact`, as 2 * X may yet be answered from X
            return Calculation(_refuse, _refuse, _refuse)

    def _calculation(self, asked: Sequence[Expression], given: Test | None) -> Calculation:
        (wanted, *others), one = asked, self._one
        if (
            others
            or not wanted.leaves
            or not (isinstance(wanted, Event) or (wanted.leaf and given is None))
        ):
            _refuse()
        cards = self._counted(wanted)
        if not isinstance(wanted, Event):
            hits = self._hits(cards)
            derive = presenting.open_draw_steps.of_count
            return Calculation(lambda: hits, hits.refuse, lambda: derive(hits, one.in_decimals))
        events = [wanted] if given is None else [wanted & as_event(given), as_event(given)]
        # "All are hits" is about the misses: it says that there are none.
        for side in (cards, {*one.cards} - cards):
            statements = [self._statement(event, side) for event in events]
            if all(each.free_symbols <= {K} for each in statements):
                hits, counts = self._hits(side), [*map(_counts, statements)]
                break
        else:
            _refuse()

        def exact() -> Distribution:
            top, bottom = [*map(hits.share, counts), 1][:2]
            if bottom == 0:
                raise ImpossibleError(say("draw.impossible_condition"))
            chance = top / bottom
            return yes_or_no(chance if is_symbolic(chance) else tidy(chance))

        def steps() -> list["presenting.steps.Step"]:
            named = [card for card in one.cards if card in side]
            return presenting.open_draw_steps.of_chance(hits, named, counts, one.in_decimals)

        method = "binomial" if one.replace else "counting"
        return Calculation(exact, hits.refuse, methods=lambda: {method: steps})

    def _hits(self, cards: set[Card]) -> OpenHits:
        one = self._one
        good = sum(n for card, n in zip(one.cards, one.copies, strict=True) if card in cards)
        return OpenHits(self.size, exactly(good), exactly(one.deck_size), one.replace)

    def _counted(self, expression: Expression) -> set[Card]:
        """The cards that its first leaf counts."""
        if not (named := expression.leaves[0].mentions):
            _refuse()
        expression.leaves[0].gauge(self._one)  # refuses a hand that is not there
        return self._one.matching(named) & {*self._one.cards}

    def _statement(self, expression: Expression, cards: set[Card]) -> Formula:
        """In sympy's terms, where K is how many of these cards are drawn."""
        if not expression.leaves:
            value = expression.evaluate({})
            return read_formula(value) if is_symbolic(value) else exactly(value)
        if expression.leaf:
            counted = self._counted(expression)
            if counted not in (cards, {*self._one.cards} - cards):
                _refuse()
            return K if counted == cards else self.size - K
        sign, parts = expression.sign, [self._statement(x, cards) for x in expression.operands]
        if sign in RELATIONS and (gap := sympy.expand(parts[0] - parts[1])).diff(K).is_Rational:
            relation: Formula = sympy.Rel(gap, 0, RELATIONS[sign])
            return relation
        if sign not in OPERATIONS:
            _refuse()
        return OPERATIONS[sign](*parts)


def _counts(statement: Formula) -> Counts:
    """Past the largest number that it names, a statement is true for all counts or for none."""
    gaps = (each.lhs - each.rhs for each in statement.atoms(sympy.Rel))
    counts = _up_to(max([exactly(0), *(-gap.subs(K, 0) / gap.diff(K) for gap in gaps)]))
    rest = bool(statement.subs(K, len(counts)))
    return Counts([count for count in counts if bool(statement.subs(K, count)) != rest], rest)


def _up_to(most: Numeric) -> range:
    if most > MOST_TERMS:
        _refuse()
    return range(math.floor(most) + 1)


def _refuse(*_: object) -> NoReturn:
    raise NoExactAnswerError(say("symbols.open_draw", most=MOST_TERMS))
