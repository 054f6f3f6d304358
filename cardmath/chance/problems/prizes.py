"""What each outcome of a bet wins. A misspelt outcome must not pass for one that never wins."""

import math
from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from itertools import chain, product
from typing import Any

from cardmath.arguments import as_typed, function_of, is_number, is_symbolic
from cardmath.chance.answers.distribution import as_outcome
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.hand import AnyHand, is_loose, lent
from cardmath.chance.naming import label
from cardmath.chance.problems.sources import Source
from cardmath.chance.typed_chances import read_quantity
from cardmath.chance.values import Card, Outcome
from cardmath.errors import SettingError, UnknownCardError
from cardmath.language import listed, quoted, say

MOST_WINNING = 1_000_000


def prizes_for(source: Source, pays: object, is_yes_or_no: bool) -> Callable[[Outcome], Fraction]:
    if callable(pays):
        function = function_of(1, pays)
        return lambda outcome: read_quantity(as_outcome(function(lent(outcome))))
    if not isinstance(pays, Mapping) and not is_yes_or_no:
        raise SettingError(say("bet.not_prizes", value=quoted(pays)))
    given = pays if isinstance(pays, Mapping) else {True: pays}
    if named := next(filter(is_symbolic, given), None):
        raise SettingError(say("symbols.compared", value=named))
    prizes: dict[Outcome, Fraction] = {as_typed(x): read_quantity(n) for x, n in given.items()}
    if source.spec:
        return _for_cards(source.spec, prizes, is_one_card=source.question is None)

    def prize_for(outcome: Outcome) -> Fraction:
        outcome = as_typed(as_outcome(outcome))
        if outcome in prizes or not is_loose(outcome):
            return prizes.get(outcome, Fraction())
        return next((prize for name, prize in prizes.items() if outcome == name), Fraction())

    return prize_for


def check_prizes(source: Source, pays: object) -> None:
    """For a bet on a question, whose outcomes are known only once it has been counted."""
    for name in pays if isinstance(pays, Mapping) and not source.spec else ():
        if not _could_be(as_typed(name), source.chances):
            known = listed(map(label, source.chances))
            raise UnknownCardError(say("draw.no_such_outcome", value=quoted(name), known=known))


def _could_be(name: object, outcomes: Collection[object]) -> bool:
    """Whether a prize's key is a fair name for an outcome, even for one that cannot happen."""
    if is_number(name) and any(map(is_number, outcomes)):
        return True
    if type(name) is tuple:
        alike = [x for x in outcomes if isinstance(x, tuple) and len(x) == len(name)]
        if alike and all(map(_could_be, name, zip(*alike, strict=True))):
            return True
    return name in outcomes or any(is_loose(x) and x == name for x in outcomes)


def _for_cards(
    draw: DrawSpec, prizes: Mapping[Outcome, Fraction], is_one_card: bool
) -> Callable[[Outcome], Fraction]:
    if not draw.ordered and any(len(hand) > 1 for hand in draw.hands):
        raise SettingError(say("bet.needs_a_function"))
    # For each prize, the cards that each place may hold. "KH" overrules the wider "K".
    wanted = [(_places(draw, name), prize) for name, prize in prizes.items()]
    wanted.sort(key=lambda pair: -math.prod(map(len, pair[0])))
    if sum(math.prod(map(len, places)) for places, _ in wanted) > MOST_WINNING:
        raise SettingError(say("bet.needs_a_function"))
    winning = {cards: prize for places, prize in wanted for cards in product(*places)}

    def prize_for(outcome: Any) -> Fraction:
        cards = [outcome] if is_one_card else chain(*outcome) if len(draw.hands) > 1 else outcome
        return winning.get(tuple(cards), Fraction())

    return prize_for


def _places(draw: DrawSpec, name: object) -> list[set[Card]]:
    parts = _split(name, len(draw.hands)) if len(draw.hands) > 1 else [name]
    cards = []
    for hand, part in zip(draw.hands, parts, strict=True):
        is_a_card = len(hand) == 1 and (
            not isinstance(part, tuple | AnyHand) or len(part) != 1 or part in draw.cards
        )
        cards += [part] if is_a_card else _split(part, len(hand))
    return [draw.matching([card]) for card in cards]


def _split(name: object, size: int) -> list[object]:
    if not isinstance(name, tuple | AnyHand) or len(name) != size:
        raise SettingError(say("bet.not_a_row", value=quoted(name), size=size))
    return list(name)
