"""Which form of a noun goes with a number, by the rules of Unicode's CLDR.

Babel has these rules too, but with 10 MB of other languages that the site would have to download.
"""

from collections.abc import Sequence


def plural_form(number: object, language: str) -> str:
    """The form goes by the number as it is written: "1 point", but "1.0 points"."""
    written = str(number).lstrip("+-−")
    if language == "he":
        if written == "2":
            return "two"
        if written.startswith("0."):
            return "one"
    return "one" if written == "1" else "other"


def choose_form(forms: Sequence[str], number: object, language: str) -> str:
    """`forms` are for one and for more, or for one, for two and for more."""
    # Hebrew spells one out, as in קלף אחד, and that would misstate 0.5 or -1.
    is_spelt_out = "#" not in forms[0] and str(number) not in ("1", "2")
    form = "other" if is_spelt_out and language == "he" else plural_form(number, language)
    return forms[{"one": 0, "two": 1, "other": -1}[form]]
