"""Cut a list such as "5 red, 3 blue and 2 orange" into its items, each a name and an amount."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from types import EllipsisType

from cardmath.chance.problems.amounts import Amount
from cardmath.errors import WordingError
from cardmath.notation.amounts import AmountReader, arithmetic_ways
from cardmath.notation.parsing import Nonsense, Piece, Ways, readings
from cardmath.notation.vocabulary import (
    Kinds,
    is_in,
    is_known,
    is_noun,
    kinds_of,
    phrases_in,
    unprefixed,
    with_commas_apart,
    without_wrapping,
)
from cardmath.notation.words import Word, refusal

MOST_OUTCOMES = 400
# These would change the problem, so they must not pass for a part of a name.
_NEVER_IN_A_NAME = {"RELATION", "LIMIT", "MORE", "THAN", "AS_MANY", "OF_EACH", "ALL", "SAME"}
_NEVER_IN_A_NAME |= {"TALLY", "GIVEN", "IF", "AND", "OR", "BUT", "TAKEN", "PUT_BACK", "KEPT_OUT"}
_NEVER_IN_A_NAME |= {"GARBLED", "MANY"}
Words = tuple[Word, ...]
Name = Words | Fraction
Share = Amount | EllipsisType | None  # `...` is the rest, and None is no number at all


@dataclass(frozen=True)
class Item:
    name: Name
    share: Share = None
    words: Sequence[Word] = ()
    is_signed: bool = False  # as in "red: 3", where the name is all that stands before the sign
    is_heading: bool = False  # as in "10 balls: ...", or "10 balls, of which ..."


class _ItemReader(AmountReader):
    """Each method is a rule of the grammar."""

    def words(self, *words: Sequence[Word]) -> list[Name]:
        return [tuple(word for some in words for word in some)]

    def value(self, minus: str | None, number: Fraction) -> list[Name]:
        return [-number if minus else number]

    def numbered(self, names: list[Words], label: Sequence[Word]) -> list[Name]:
        if all(is_in("numbers", word.key) for word in names[0]):
            return [Fraction(label[0].text)]
        return [(*names[0], *label)]

    def span(self, low: list[Fraction], high: list[Fraction]) -> list[Name]:
        first, last = sorted([*low, *high])
        if first.denominator > 1 or last.denominator > 1 or last - first >= MOST_OUTCOMES:
            raise Nonsense("span", most=MOST_OUTCOMES)
        return [Fraction(number) for number in range(int(first), int(last) + 1)]

    def bare(self, names: list[Name]) -> list[Item]:
        if _has_a_number(names):
            raise Nonsense("number_in_name")
        return [Item(name) for name in names]

    def numbered_things(self, count: Share, noun: list[Words], numbers: list[Name]) -> list[Item]:
        is_right = count is None or (isinstance(count, Amount) and count.constant == len(numbers))
        if not (is_right and all(map(_is_light, noun[0]))):
            raise Nonsense("number_in_name")
        return [Item(number) for number in numbers]

    def signed(self, names: list[Name], share: Share) -> list[Item]:
        return [Item(name, share, is_signed=True) for name in names]

    def amount_first(self, share: Share, dash: str | None, names: list[Name]) -> list[Item]:
        if not isinstance(names[0], tuple) or _has_a_number(names):
            raise Nonsense("number_in_name")
        faces = kinds_of(names[0][0]).get("FACES") if len(names[0]) == 1 else None
        return [Item(names[0] if faces is None else faces, share)]  # two sixes

    def amount_last(self, names: list[Name], dash: str | None, share: Share) -> list[Item]:
        """Only a chance can be told from a number that is a name: "6 1/2", but not "6 2"."""
        is_numbered = not isinstance(names[0], tuple) or _has_a_number(names)
        if (
            is_numbered
            and isinstance(share, Amount)
            and (share.text.isdigit() or "−" in share.text)
        ):
            raise Nonsense("number_in_name")
        return [Item(name, share) for name in names]

    def between(self, before: list[Words], share: Share, after: list[Words]) -> list[Item]:
        is_led, is_trailed = (all(map(_is_light, side[0])) for side in (before, after))
        if not (is_led or is_trailed):
            raise Nonsense("two_names")
        return [Item(after[0] if is_led else before[0], share)]

    def together(self, first: list[Item], others: list[Item]) -> list[Item]:
        if any(all(map(_is_light, x.name)) for x in first + others if isinstance(x.name, tuple)):
            raise Nonsense("two_names")
        return first + others


def _has_a_number(names: Sequence[Name]) -> bool:
    return isinstance(names[0], tuple) and names[0][-1].text.isdigit()


def _is_light(word: Word) -> bool:
    """Such as "in", "a" and "bag"."""
    whole = unprefixed([word])[-1]
    return is_noun(whole.key) or bool(kinds_of(whole).keys() & {"A", "THE", "IN", "ON", "VERB"})


def items_in(lines: Sequence[Sequence[Word]]) -> list[Item]:
    """A comma between digits is a decimal point or parts thousands, unless that makes no sense."""
    apart = [with_commas_apart(line) for line in lines]
    try:
        items = _items(lines)
        if len(items) > 1 or items[0].share is not None:
            return items
    except WordingError:
        if apart == list(lines):
            raise
    return _items(apart)


def _items(lines: Sequence[Sequence[Word]]) -> list[Item]:
    items: list[Item] = []
    for words, is_heading in _parts(lines):
        if not words:
            continue
        found = _read(words)
        items += [replace(item, words=words, is_heading=is_heading) for item in found]
        if len(items) > MOST_OUTCOMES:
            raise refusal("span", words, most=MOST_OUTCOMES)
    if not items:
        raise refusal("unfinished.items", lines[0])
    # A name with no number, among others that have one, is more likely a slip than a single thing.
    bare = [item for item in items if item.share is None and not item.is_heading]
    for item in (
        bare if any(item.share is not None for item in items if not item.is_heading) else ()
    ):
        if not any(other.is_signed for other in items):
            raise refusal("needs_amount", item.words)
    return items


def with_and_apart(words: Sequence[Word]) -> Iterator[Word]:
    """In Hebrew, "and" is the letter ו in front of a word. A few words begin with it themselves."""
    for place, word in enumerate(words):
        is_joined = word.text[0] == "ו" and len(word.text) > 2 and word.text[1] != "ו"
        is_own = not place or is_in("with_vav", word.key) or is_known(word.key)
        is_named = any(each.text in ":=" for each in words[place + 1 : place + 2])
        is_first = place and words[place - 1].text in ",;" and is_named
        yield from word.cut(1) if is_joined and not (is_own or is_first) else [word]


def _parts(lines: Sequence[Sequence[Word]]) -> Iterator[tuple[list[Word], bool]]:
    """The words of each item, and whether it is a heading over those that follow."""
    for line in lines:
        phrases = list(phrases_in(list(with_and_apart(line))))
        part: list[Word] = []
        for place, (words, kinds) in enumerate(phrases):
            ahead = _up_to_a_comma(phrases[place + 1 :])
            is_signed = any("SIGN" in each for _, each in ahead) and not _has_a_sign(part)
            is_slash = "OVER" in kinds and words[0].text == "/" and len(line) == 3
            if "OF_WHICH" in kinds and len(part) == 1:  # 10 balls, 3 of which are red
                continue
            if kinds.keys() & {"COMMA", "STOP"} or (is_slash and line[0].text.isalpha()):
                yield part, _is_of_them(ahead) and not _is_of_them(phrases[:place])
            elif kinds.keys() & {"AND", "OR"} and not (is_signed and part and not _counts(part)):
                yield part, False
            elif "OF_WHICH" in kinds or ("SIGN" in kinds and _opens_a_list(part, ahead)):
                yield part, True
            else:
                part += words
                continue
            part = []
        yield part, line[-1].text == ":"


def _up_to_a_comma(
    phrases: Sequence[tuple[Sequence[Word], Kinds]],
) -> Sequence[tuple[Sequence[Word], Kinds]]:
    ends = (n for n, (_, kinds) in enumerate(phrases) if kinds.keys() & {"COMMA", "STOP"})
    return phrases[: next(ends, len(phrases))]


def _is_of_them(phrases: Sequence[tuple[Sequence[Word], Kinds]]) -> bool:
    return any(kinds.keys() & {"OF_WHICH", "THEM"} for _, kinds in phrases)


def _has_a_sign(words: Sequence[Word]) -> bool:
    return any("SIGN" in kinds_of(word) for word in words)


def _counts(words: Sequence[Word]) -> bool:
    return len(words) > 1 and any("NUMBER" in kinds_of(word) for word in words)


def _opens_a_list(before: Sequence[Word], ahead: Sequence[tuple[Sequence[Word], Kinds]]) -> bool:
    """As "10 balls:" or "Bag:" does, where a name follows and not just a number."""
    after = []
    for words, kinds in ahead:
        if kinds.keys() & {"AND", "OR"}:
            break
        after.append(bool(arithmetic_ways(words, kinds) or kinds.keys() & {"REST", "UNIT", "NOUN"}))
    is_a_title = all(
        _is_light(word) or kinds_of(word).keys() & {"NUMBER", "GLUE"} for word in before
    )
    return is_a_title and not all(after)


def _read(words: Sequence[Word]) -> list[Item]:
    numbers = [kinds_of(word).get("NUMBER") for word in words]
    if len(words) > 2 and all(word.text[0].isdigit() for word in words) and None not in numbers:
        return [Item(number) for number in numbers]  # type: ignore[arg-type]  # 1 2 3 4
    text = _ways(words)
    if not text:
        return [] if words[1:] else [Item(tuple(words))]
    found: list[list[Item]] = readings("items", text, _ItemReader(), words)
    best = min(map(_doubt, found))
    meant = {tuple(map(_gist, items)): items for items in found if _doubt(items) == best}
    if len(meant) > 1:
        raise refusal("unclear_item", words)
    return next(iter(meant.values()))


def _gist(item: Item) -> object:
    share = item.share
    return item.name, (share.constant, *share.factors) if isinstance(share, Amount) else share


def _doubt(items: Sequence[Item]) -> tuple[bool, int, int, int]:
    """A span beats a subtraction, a number beats none, and a plain number beats an unknown."""
    shares = [item.share for item in items]
    letters = sum(isinstance(share, Amount) and bool(share.factors) for share in shares)
    size = sum(len(item.name) for item in items if isinstance(item.name, tuple))
    is_negative = any(isinstance(s, Amount) and s.text.startswith("−") for s in shares)
    return shares == [None], is_negative, size if len(items) == 1 else 9, letters


def _ways(words: Sequence[Word]) -> list[Ways]:
    sign = max((n for n, word in enumerate(words) if "SIGN" in kinds_of(word)), default=0)
    if not sign:
        return [ways for each in phrases_in(words) if (ways := _unsigned_ways(*each))]
    named = without_wrapping(words[:sign])
    name = [_number_ways(*each) for each in phrases_in(named) if "UNIT" not in each[1]]
    if not (name and all(name)) or named[0].text.isalpha():
        name = [[[Piece("WORD", named, named)]]]
    amount = [
        _number_ways(these, kinds) or [[Piece("WORD", these, these)]]
        for these, kinds in phrases_in(words[sign + 1 :])
        if not kinds.keys() & {"GLUE", "UNIT", "NOUN"}
    ]
    return [*name, [[Piece("SIGN", None, words[sign : sign + 1])]], *amount]


def _number_ways(words: Sequence[Word], kinds: Kinds) -> Ways:
    others = {"TO": "TO", "REST": "REST", "MINUS": "NEGATIVE"}
    pieces = (
        Piece(to, ... if to == "REST" else to, words) for at, to in others.items() if at in kinds
    )
    return arithmetic_ways(words, kinds) + [[piece] for piece in pieces]


def _is_a_letter(word: Word) -> bool:
    return len(word.text) == 1 and word.text.isalpha() and not word.is_prefix


def _unsigned_ways(words: Sequence[Word], kinds: Kinds) -> Ways:
    if kinds.keys() & {"GLUE", "THE", "UNIT"} and not _is_a_letter(words[0]):
        return []
    if kinds.keys() & _NEVER_IN_A_NAME and not kinds.keys() & {"REST", "TO"}:
        raise refusal(
            "put_back_here" if kinds.keys() & {"PUT_BACK", "KEPT_OUT"} else "in_name", words
        )
    ways, first = _number_ways(words, kinds), words[0]
    if "MINUS" in kinds:
        ways.append([Piece("DASH", "-", words)])
    if first.is_a_sign and not first.is_quoted:
        return ways or ([[]] if first.text in "•*{}" else [[Piece("OTHER", None, words)]])
    if times := re.fullmatch(r"x(\d{1,9})", first.key):
        return [[Piece("NUMBER", Fraction(times[1]), words)]]
    if (
        re.search(r"\d x$", first.row[: first.start + 1])
        or re.match(r"x \d", first.row[first.start :])
        and first.place > 1
    ):
        return []  # 3 x red
    if not kinds.keys() & {"NUMBER", "REST", "PERCENT", "TO"} or first.key == "rest":
        ways.append([Piece("WORD", words, words)])
    if first.text.isdigit() or ("NUMBER" in kinds and first.row[: first.start].endswith("not ")):
        ways.append([Piece("LABEL", words, words)])
    if "A" in kinds and re.match(r"an? [a-z]{2}", first.row[first.start :]):  # a red ball
        return [[Piece("NUMBER", Fraction(1), words)], [Piece("WORD", words, words)]]
    return ways
