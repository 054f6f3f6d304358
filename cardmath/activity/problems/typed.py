"""Read the lists and numbers that are typed into the form. Nothing typed is ever run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from types import EllipsisType

from cardmath import Deck, Spinner
from cardmath.chance.events.expressions import plain
from cardmath.chance.typed_chances import read_number, tidied
from cardmath.errors import CardmathError, SettingError
from cardmath.language import LANGUAGES, quoted, say, speaking

MOST_ITEMS, LONGEST_NAME = 400, 40
LETTERS = "xnp"
Name = str | int | Fraction
# A comma between digits is a decimal point.
_BETWEEN_ITEMS = re.compile(r"[\n;]|,(?!\d)|(?<!\d),")
_TERM = re.compile(rf"([-+−]?)([^-+−{LETTERS}]*?)[*×·]?([{LETTERS}]?)")


def words(key: str) -> str:
    """A pattern for the words of this catalogue entry, in any language, the longest first."""
    found = []
    for code in LANGUAGES:
        with speaking(code):
            found += say(f"problem.words.{key}").split("|")
    return "(?:" + "|".join(map(re.escape, sorted(found, key=len, reverse=True))) + ")"


def matches(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE)


@dataclass(frozen=True)
class Amount:
    """`constant + factor × letter`, or all the rest of the chance."""

    constant: Fraction = Fraction()
    factor: Fraction = Fraction()
    letter: str = ""
    is_rest: bool = False
    text: str = ""

    @property
    def is_a_chance(self) -> bool:
        is_whole = self.constant.denominator == self.factor.denominator == 1
        return self.is_rest or self.letter == "p" or not is_whole or "%" in self.text

    def at(self, unknown: float | Fraction) -> Fraction:
        return self.constant + self.factor * read_number(unknown)

    def as_a_chance(self, unknown: float | Fraction) -> Fraction | str | float | EllipsisType:
        """In the form that it was typed in, so that the steps write it in the same way."""
        if self.is_rest:
            return ...
        if not self.letter:
            return self.text
        return float(self.at(unknown)) if isinstance(unknown, float) else self.at(unknown)


def read_amount(typed: str) -> Amount:
    text = tidied(typed)
    if matches(words("rest"), text):
        return Amount(is_rest=True, text=text)
    if not re.search(f"[{LETTERS}]", text.lower()):
        return Amount(read_number(text), text=text)
    constant, factor, letters = Fraction(), Fraction(), set()
    for part in filter(None, re.split("(?=[-+−])", text.lower().replace(" ", ""))):
        term = _TERM.fullmatch(part)
        if not term or not (term[2] or term[3]) or not re.fullmatch(r"[\d.,/%]*", term[2]):
            raise SettingError(say("problem.not_an_amount", value=quoted(text)))
        value = read_number(term[1] + (term[2] or "1"))
        constant, factor = constant + value * (not term[3]), factor + value * bool(term[3])
        letters |= set(term[3])
    if len(letters) > 1:
        raise SettingError(say("problem.one_unknown"))
    return Amount(constant, factor, letters.pop(), text=text)


def read_name(text: str) -> Name:
    """A name that is a number is one, so that dice can be added up."""
    text = tidied(text).strip('"“”״')
    if not 0 < len(text) <= LONGEST_NAME:
        raise SettingError(say("problem.not_a_name", value=quoted(text), most=LONGEST_NAME))
    try:
        number: Name = plain(read_number(text))
    except CardmathError:
        return text
    return number


def read_items(text: str, needs_amounts: bool = False) -> dict[Name, Amount]:
    """From "red: 3, blue: 5", "3 red" or "1 to 6". A name by itself counts once each time."""
    items: dict[Name, Amount] = {}
    for item in filter(None, map(tidied, _BETWEEN_ITEMS.split(text))):
        for name, amount in _named_amounts(item):
            if amount is None and needs_amounts:
                raise SettingError(say("problem.needs_amount", value=quoted(item)))
            if name in items and (amount or items[name].text):
                raise SettingError(say("problem.twice", value=quoted(str(name))))
            items[name] = amount or Amount(items.get(name, Amount()).constant + 1)
            if len(items) > MOST_ITEMS:
                raise SettingError(say("problem.too_many", most=MOST_ITEMS))
    return items


def _named_amounts(item: str) -> Iterator[tuple[Name, Amount | None]]:
    name, sign, amount = re.split("([:=\t])", item + "\t", maxsplit=1)
    given = read_amount(amount) if sign != "\t" else None
    if span := matches(
        rf"(\d{{1,9}}) ?(?:[-–]|\.\.\.?|…|{words('to')}) ?(\d{{1,9}})", name.strip()
    ):
        low, high = sorted(map(int, span.groups()))
        yield from ((number, given) for number in range(low, high + 1))
        return
    if given is None and " " in item:
        for name, amount in (item.rsplit(" ", 1), item.split(" ", 1)[::-1]):
            try:
                yield read_name(name), read_amount(amount)
                return
            except CardmathError:
                continue
        name = item
    yield read_name(name), given


@dataclass(frozen=True)
class Contents:
    """What is drawn from: whole numbers make a deck, and chances make a spinner."""

    items: dict[Name, Amount]
    noun: tuple[str, ...] | None = None

    @property
    def is_spinner(self) -> bool:
        return any(amount.is_a_chance for amount in self.items.values())

    def at(self, unknown: float | Fraction) -> Deck | Spinner:
        if self.is_spinner:
            chances = {name: amount.as_a_chance(unknown) for name, amount in self.items.items()}
            return Spinner(chances, noun=self.noun)
        counts = {name: plain(amount.at(unknown)) for name, amount in self.items.items()}
        return Deck(counts, noun=self.noun)


def read_contents(text: str, noun: str = "") -> Contents:
    items = read_items(text)
    if not items:
        raise SettingError(say("problem.empty", field=say("problem.fields.contents")))
    forms = tuple(filter(None, map(tidied, re.split("[,/]", noun))))
    contents = Contents(items, forms or None)
    for name, amount in items.items():
        if contents.is_spinner and not amount.text:
            raise SettingError(say("problem.needs_amount", value=quoted(str(name))))
    return contents
