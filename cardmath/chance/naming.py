"""What to call an outcome, a card or a user's function in titles and tables."""

import re
from decimal import Decimal
from fractions import Fraction

from cardmath.arguments import as_code, as_typed, is_symbolic
from cardmath.chance.hand import Hand
from cardmath.language import Text, say

MOST_PLACES = 8


def written(value: object) -> str:
    """A value as the user would type it. A float that is a third reads 1/3."""
    typed = as_typed(value)
    if isinstance(value, float) and isinstance(typed, Fraction):
        if Fraction(f"{float(typed):.12g}") == typed:
            return str(float(typed))
        return str(typed) if len(str(typed)) < len(str(value)) else str(value)
    if type(value) is int:
        return as_code(value)
    if isinstance(value, Fraction):
        return written(value.numerator) + f"/{written(value.denominator)}" * (value.denominator > 1)
    if is_symbolic(value):
        text = str(value).replace("**", "^").replace("-", "−")
        return re.sub(r"(?<![\w^/])(\d+)\*(?=[^\W\d]\b|\()", r"\1", text).replace("*", "·")
    return str(value)


def is_a_decimal(number: Fraction, most_places: int = MOST_PLACES) -> bool:
    return not 10**most_places % number.denominator


def as_decimal(number: Fraction, most_places: int = MOST_PLACES) -> str | None:
    """Such as "0.3087", if the number is just that."""
    if is_symbolic(number) or not is_a_decimal(number, most_places):
        return None
    digits = Decimal(f"{written(int(number * 10**most_places))}e-{most_places}")
    return f"{digits:f}".rstrip("0").rstrip(".")


def label(outcome: object) -> str:
    if outcome is None:  # such as a stage that did not happen
        return "—"
    if isinstance(outcome, bool):
        return say("show.yes" if outcome else "show.no")
    if isinstance(outcome, tuple):
        return ", ".join(label(part) for part in outcome)
    if isinstance(outcome, str) and outcome in ("win", "tie", "lose"):
        return say(f"show.{outcome}")
    if isinstance(outcome, Hand):
        return ", ".join(map(label, outcome))
    return str(outcome.spoken_name() if hasattr(outcome, "spoken_name") else written(outcome))


def name_of(thing: object) -> Text | str:
    """What to call a card or a user's function in a title."""
    if not callable(thing):
        return " / ".join(map(str, thing)) if isinstance(thing, list | range) else written(thing)
    name = getattr(thing, "__name__", "<lambda>")
    return Text("event.your_function") if name == "<lambda>" else name.replace("_", " ")
