"""The actions of 5 Alive: play a card, or go bust."""

from enum import StrEnum

from cardmath.errors import CardmathError, IllegalMoveError
from cardmath.five_alive.rules.cards import Card, one_card
from cardmath.language import quoted, say
from cardmath.play.typed_cards import tidy


class Bust(StrEnum):
    BUST = "bust"

    def __repr__(self) -> str:
        return repr(self.value)


BUST = Bust.BUST
Action = Card | Bust
_BY_NAME: dict[str, Action] = {action: action for action in (*Card, BUST)}


def read_action(text: object) -> Action:
    if isinstance(text, str) and text in _BY_NAME:
        return _BY_NAME[text]
    try:
        return BUST if isinstance(text, str) and tidy(text) == BUST else one_card([text])
    except CardmathError:
        hint = say("five_alive.card.hint")
        raise IllegalMoveError(
            say("five_alive.move.unknown", value=quoted(text), hint=hint)
        ) from None
