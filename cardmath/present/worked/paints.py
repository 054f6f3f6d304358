"""What to paint an outcome with: its own colour, if its name has one in any language."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import cycle

from cardmath.language import LANGUAGES, section, speaking

INK = "#1c1c1c"
COLOURS = {
    "red": "#d93a32",
    "blue": "#2a6fd4",
    "green": "#2f9e52",
    "yellow": "#f7d81e",
    "orange": "#f28a1a",
    "purple": "#8a4bb8",
    "pink": "#f5a0c4",
    "brown": "#86552c",
    "black": "#222222",
    "white": "#ffffff",
    "grey": "#909499",
    "gold": "#d9ac2b",
    "silver": "#c9ced4",
    "sky": "#8fd0f2",
}
# Muted, so that none is taken for a colour that the problem names.
OTHERS = ("#9db8cc", "#e8d9b8", "#b9cfb4", "#d5c0d6", "#dfb9a8", "#b4d6d4", "#d9dbe0")


def paints_for(names: Iterable[str]) -> list[str]:
    known, others, paints = _by_word(), cycle(OTHERS), []
    for name in names:
        found = {known[word] for word in re.findall(r"\w+", name.casefold()) if word in known}
        paints.append(found.pop() if len(found) == 1 else next(others))
    return paints


@cache
def _by_word() -> dict[str, str]:
    paints: dict[str, str] = {}
    for code in LANGUAGES:
        with speaking(code):
            for colour, words in section("problem.colours").items():
                paints |= dict.fromkeys(words.split(), COLOURS[colour])
    return paints
