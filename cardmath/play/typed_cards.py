"""Cards and actions as people type and paste them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from cardmath.arguments import check_flat
from cardmath.errors import SettingError, UnknownCardError
from cardmath.language import quoted, say

Item = TypeVar("Item")
# One text such as "7H ? KD", or a list with None for a card that is not known.
TypedCards = str | int | Iterable[str | int | None] | None
LONGEST_TEXT = 10_000
MOST_CARDS = 2_000
# Pasted Hebrew brings direction marks (Cf), and an emoji suit brings a variation selector (Mn).
_INVISIBLE = ("Cf", "Mn")
_SEPARATORS = re.compile(r"[\s,;،|/\[\]()\"“”]+|(?<![א-ת])['‘’]|['‘’](?![א-ת])")


class Staging(NamedTuple):
    """The cards that a game is told to begin with. None leaves that pile to the shuffle."""

    hands: Sequence[object] | None
    stock: TypedCards
    discards: TypedCards

    def as_setup(self, piles: Sequence[Sequence[str | None]]) -> dict[str, object]:
        """What was given, in clean notation. `piles` has each hand, the stock and the discards."""
        *hands, stock, discards = (" ".join(card or "?" for card in pile) for pile in piles)
        found = zip(self._fields, self, (hands, stock, discards), strict=True)
        return {name: clean for name, given, clean in found if given is not None}


def tidy(text: str) -> str:
    """Lower case, with nothing invisible and single spaces for every kind of separator."""
    if len(text) > LONGEST_TEXT:
        raise SettingError(say("card.too_long", most=LONGEST_TEXT))
    letters = unicodedata.normalize("NFKC", text)
    visible = "".join(c for c in letters if unicodedata.category(c) not in _INVISIBLE)
    return " ".join(_SEPARATORS.sub(" ", visible.casefold()).split())


def as_text(cards: object) -> str:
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


def _plain(item: object) -> object:
    return item.item() if hasattr(item, "item") else item  # a numpy number


def scan(
    cards: object, pattern: re.Pattern[str], read: Callable[[re.Match[str]], Item], hint: str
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
