"""One class for each kind of refusal. A refused call changes nothing."""

from fractions import Fraction


class CardmathError(ValueError):
    """Any refusal of bad input. The message names the cause."""


class SettingError(CardmathError):
    """An argument of the wrong kind, or outside its stated range."""


class WordingError(SettingError):
    """Words that cannot be read in just one way. `field` and `line` say where they are."""

    field, line, word = "", 0, 0


class UnhashableError(SettingError, TypeError):
    """A measure put in a set. It is a TypeError too, as Python expects of what has no hash."""


class UnknownCardError(CardmathError):
    """Text that is not a card, or a card that this deck never had."""


class TooManyCardsError(CardmathError):
    """More cards, or more copies of one card, than the deck has."""


class ImpossibleError(CardmathError):
    """A total, a position or a condition that cannot occur."""


class IllegalMoveError(CardmathError):
    """An action that the rules do not allow now."""


class TooLateError(IllegalMoveError):
    """An answer to a discard after the right stick, or a second answer to it."""


class NoExactAnswerError(CardmathError):
    """A question past the reach of `exact()`. It can still be sampled."""


class TooFewFactsError(CardmathError):
    """A chance that the stated facts leave open. It lies from `low` to `high`."""

    low, high = Fraction(0), Fraction(1)


class BotError(CardmathError):
    """A user's bot raised an error or played illegally. `game` is the game as it then stood."""

    game: object = None


class SaveFileError(CardmathError):
    """A saved game, handed-in work or another file that cannot be read or written."""


class AnswerError(CardmathError):
    """A student's answer that is not a number or small arithmetic."""


class SheetError(CardmathError):
    """A sheet of class results that cannot be read, or has an unclear or impossible row."""
