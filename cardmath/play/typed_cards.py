"""Cards and actions as people type and paste them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, TypeVar

from cardmath.arguments import check_flat
from cardmath.errors import SettingError, UnknownCardError
from cardmath.language import quoted, say

Item = TypeVar("Item")
LONGEST_TEXT = 10_000
MOST_CARDS = 2_000
# Pasted Hebrew brings direction marks (Cf), and an emoji suit brings a variation selector (Mn).
_INVISIBLE = ("Cf", "Mn")
_SEPARATORS = re.compile(r"[\s,;،|/\[\]()\"“”]+|(?<![א-ת])['‘’]|['‘’](?![א-ת])")


def tidy(text: str) -> str:
    """Lower case, with nothing invisible and single spaces for every kind of separator."""
    if len(text) > LONGEST_TEXT:
        raise SettingError(say("card.too_long", most=LONGEST_TEXT))
    letters = unicodedata.normalize("NFKC", text)
    visible = "".join(c for c in letters if unicodedata.category(c) not in _INVISIBLE)
    return " ".join(_SEPARATORS.sub(" ", visible.casefold()).split())


def as_text(cards: Any) -> str:
    """One tidy text, from text or a list of cards. None in a list is a card not known."""
    if cards is None:
        return ""
    if isinstance(cards, str | int):
        return tidy(str(cards) if isinstance(cards, str) or abs(cards) < 100 else quoted(cards))
    if isinstance(cards, Mapping | bytes) or not isinstance(cards, Iterable):
        raise UnknownCardError(say("card.not_cards", value=quoted(cards)))
    check_flat(cards)
    items = list(islice(cards, MOST_CARDS + 1))
    if len(items) > MOST_CARDS:
        raise SettingError(say("card.too_long", most=LONGEST_TEXT))
    words = (
        "?" if item is None else item if isinstance(item, str) else quoted(item)
        for item in map(_plain, items)
    )
    return tidy(" ".join(words))


def _plain(item: Any) -> Any:
    return item.item() if hasattr(item, "item") else item  # a numpy number


def scan(
    cards: Any, pattern: re.Pattern[str], read: Callable[[re.Match[str]], Item], hint: str
) -> Iterator[Item]:
    """Read card after card, and name the first word that is not one."""
    text, at = as_text(cards), 0
    while at < len(text):
        found = pattern.match(text, at)
        if found is None:
            word = text[text.rfind(" ", 0, at) + 1 :].split()[0]
            raise UnknownCardError(say("card.unknown", card=quoted(word), hint=say(hint)))
        yield read(found)
        at = found.end() + text.startswith(" ", found.end())
