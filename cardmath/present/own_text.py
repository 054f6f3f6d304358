"""A lesson's own words keep their direction on a page that runs the other way."""

import re
from itertools import accumulate

from cardmath.language import direction, speaking
from cardmath.language.catalogue import END_ISOLATE, LEFT_TO_RIGHT, RIGHT_TO_LEFT
from cardmath.present.markup import Written

# Unicode's isolates hold inside a sentence of the page's too. The mark after each tells a
# lesson's words from a formula, which is isolated as well but stays on the page's side.
_OPENS = {"ltr": f"{LEFT_TO_RIGHT}\u200e", "rtl": f"{RIGHT_TO_LEFT}\u200f"}
_DEPTH = {LEFT_TO_RIGHT: 1, RIGHT_TO_LEFT: 1, END_ISOLATE: -1}


def as_written(text: str, language: str | None) -> str:
    """`text` is in `language`, or with none, in the page's own."""
    way = direction_of(language)
    if not text or way == direction():
        return text
    turned = f"{_OPENS[way]}{text}{END_ISOLATE}"
    if not isinstance(text, Written):
        return turned
    tag = "div" if text.is_block else "span"
    return Written(turned, f'<{tag} dir="{way}">{text.html}</{tag}>', text.is_block)


def other_way(text: str) -> str:
    """The direction of text that `as_written` has turned as a whole. For any other it is empty."""
    for way, opening in _OPENS.items():
        if text.startswith(opening) and all(accumulate(_DEPTH.get(c, 0) for c in text[:-1])):
            return way
    return ""


def direction_of(language: str | None) -> str:
    with speaking(language):
        return direction()


def language_of(text: str) -> str | None:
    """By most of its words, since an English sentence may name נועה, and a Hebrew one Cambio."""
    hebrew, english = (len(re.findall(f"[{letters}]{{2,}}", text)) for letters in ("א-ת", "a-zA-Z"))
    return None if hebrew == english else "he" if hebrew > english else "en"
