"""A position as one line of text: the game's name, named parts between semicolons, and `end`.

Spaces mean nothing in it, so a line that a mail or a chat has broken up is still read.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from urllib.parse import unquote

from cardmath.errors import CardmathError, SettingError
from cardmath.language import quoted, say
from cardmath.play.game import AnyRules, checked_rules
from cardmath.play.typed_cards import LONGEST_TEXT

LONGEST = 1_000_000  # the longest game that the rules allow takes less
NUMBER = "[0-9]{1,4}"
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_SHARED = ("rules", "odds")
# Spaces, a link's underscores, direction marks, and what people and programs put around a quote.
_IDLE = re.compile(
    r"""[\s_\\*<>()\[\]"'`«»׳״\xad\u061c\u200b-\u200f\u2018-\u201f"""
    r"\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]+"
)


def line(game: str, rules: object, parts: Mapping[str, object], is_reading: bool) -> str:
    """A part that is None or empty is left out."""
    named = {"rules": ", ".join(_house_rules(rules)), **parts}
    named["odds"] = "reading" if is_reading else None
    written = (f"{name} {value}" for name, value in named.items() if value not in (None, ""))
    return "; ".join([game, *written, "end"])


def joined(items: Iterable[object], between: str = " ") -> str:
    return between.join("?" if item is None else str(item) for item in items)


def _house_rules(rules: object) -> Iterable[str]:
    for name, usual in vars(checked_rules(None, type(rules))).items():
        value = getattr(rules, name)
        if value == usual:
            continue
        if isinstance(value, Mapping) and isinstance(usual, Mapping):
            value = "/".join(f"{card}:{n}" for card, n in value.items() if n != usual[card])
        yield name if value is True else f"{name}={value}"


def _squeezed(text: str) -> str:
    return _IDLE.sub("", text).lower()


def split(text: object, games: Collection[str]) -> tuple[str, list[str]]:
    """Which of the games a pasted text or link is from, and its parts."""
    if not isinstance(text, str):
        raise SettingError(say("position.not_text", value=quoted(text)))
    if len(text) > LONGEST:
        raise SettingError(say("position.too_long", most=LONGEST))
    bare = unquote(_squeezed(text.translate(_FULL_WIDTH))).rpartition("#")[2]
    name, *parts = _squeezed(bare).rstrip(".,;!").split(";")
    game = next((game for game in games if _squeezed(game) == name), None)
    if game is None:
        raise SettingError(say("position.not_text", value=quoted(text)))
    if parts[-1:] != ["end"]:
        raise SettingError(say("position.cut_short"))
    return game, parts[:-1]


def damaged(part: str) -> SettingError:
    return SettingError(say("position.part", part=quoted(part)))


class Parts:
    """The parts of one game's text, each of which has one of these `names`."""

    def __init__(self, text: object, game: str, names: Iterable[str]) -> None:
        known = {_squeezed(name): name for name in sorted([*names, *_SHARED], key=len)[::-1]}
        self._values: dict[str, str] = {}
        for part in split(text, [game])[1]:
            start = next((start for start in known if part.startswith(start)), None)
            if start in (None, part) or known[start] in self._values:
                raise damaged(part)
            if len(part) > LONGEST_TEXT and start != "moves":
                raise damaged(part)
            self._values[known[start]] = part.removeprefix(start)

    def __contains__(self, name: str) -> bool:
        return name in self._values

    @property
    def is_reading(self) -> bool:
        return bool(self.items("odds", "reading"))

    def only(self, names: Collection[str]) -> None:
        for name, value in self._values.items():
            if name not in (*names, *_SHARED):
                raise damaged(f"{name} {value}")

    def text(self, name: str) -> str:
        if name not in self:
            raise SettingError(say("position.missing", name=name))
        return self._values[name]

    def number(self, name: str) -> int | None:
        return int(matched(NUMBER, self.text(name))[0]) if name in self else None

    def items(self, name: str, pattern: str) -> list[re.Match[str]]:
        """A list with commas."""
        items = self.text(name).split(",") if name in self else []
        return [matched(pattern, item) for item in items]

    def numbers(self, name: str) -> list[int]:
        return [int(found[0]) for found in self.items(name, NUMBER)]

    def rules(self, kind: type[AnyRules]) -> AnyRules:
        usual = vars(checked_rules(None, kind))
        names, changed = {_squeezed(name): name for name in usual}, dict[str, object]()
        for found in self.items("rules", rf"({'|'.join(names)})(?:=(.+))?"):
            name, value = names[found[1]], found[2]
            if name in changed:
                raise damaged(found[0])
            if isinstance(usual[name], Mapping):
                cards = {_squeezed(card): card for card in usual[name]}
                pattern = rf"({'|'.join(map(re.escape, cards))}):(-?{NUMBER})"
                pairs = (matched(pattern, pair) for pair in (value or "").split("/"))
                changed[name] = {**usual[name], **{cards[pair[1]]: int(pair[2]) for pair in pairs}}
            else:
                changed[name] = int(matched(NUMBER, value)[0]) if value else True
        return kind(**changed)


def matched(pattern: str, text: str) -> re.Match[str]:
    if found := re.fullmatch(pattern, text):
        return found
    raise damaged(text)


def cards_in(text: str, card: str) -> list[str]:
    """A row of cards, each of which matches the pattern `card`."""
    if "".join(cards := re.findall(card, text)) != text:
        raise damaged(text)
    return cards


def retell(moves: Sequence[re.Match[str]], tell: Callable[[re.Match[str]], None]) -> None:
    for number, move in enumerate(moves, 1):
        try:
            tell(move)
        except CardmathError as error:
            raise SettingError(say("position.move", number=number, cause=error)) from None


def check_retold(moves: Sequence[re.Match[str]], retold: Iterable[str]) -> None:
    """A card that is missing, extra or against what was known comes out differently when retold."""
    for number, (move, again) in enumerate(zip(moves, retold, strict=False), 1):
        if move[0] != _squeezed(again):
            cause = say("position.wrong_card")
            raise SettingError(say("position.move", number=number, cause=cause))
