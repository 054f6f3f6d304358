"""One item of a list is a name and its number: "5 red", "hit: 70%", "1 to 6"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from types import EllipsisType

from cardmath.chance.problems.amounts import Amount
from cardmath.errors import WordingError
from cardmath.notation.lists.parts import is_light, parts_of
from cardmath.notation.text.amounts import AmountReader, arithmetic_ways
from cardmath.notation.text.parsing import Nonsense, Piece, Ways, readings
from cardmath.notation.text.terms import Line, Term, any_is, terms_in, words_in
from cardmath.notation.text.vocabulary import is_in, kinds_of, unprefixed
from cardmath.notation.text.words import Word, refusal, with_commas_apart, without_wrapping

MOST_OUTCOMES = 400
# These would change the problem, so they must not pass for a part of a name.
_NEVER_IN_A_NAME = (
    *("RELATION", "LIMIT", "MORE", "THAN", "AS_MANY", "OF_EACH", "ALL", "SAME", "TALLY", "MANY"),
    *("GIVEN", "IF", "AND", "OR", "BUT", "TAKEN", "UNSURE"),
)
Words = tuple[Word, ...]
Share = Amount | EllipsisType | None  # `...` is the rest, and None is no number at all


@dataclass(frozen=True)
class Item:
    """It is named by some `words`, or by a `number` as a die's face is."""

    words: Words = ()
    number: Fraction | None = None
    share: Share = None
    typed: Sequence[Word] = ()
    is_signed: bool = False  # as in "red: 3", where the name is all that stands before the sign
    is_heading: bool = False

    @property
    def has_a_number(self) -> bool:
        return self.number is not None or self.words[-1].text.isdigit()


class _ItemReader(AmountReader):
    """Each method is a rule of the grammar. A name is a list, since "1 to 6" is six of them."""

    def words(self, *words: Sequence[Word]) -> list[Item]:
        return [Item(tuple(word for some in words for word in some))]

    def value(self, minus: str | None, number: Fraction) -> list[Item]:
        return [Item(number=-number if minus else number)]

    def numbered(self, names: list[Item], label: Sequence[Word]) -> list[Item]:
        if all(is_in("numbers", word.key) for word in names[0].words):
            return self.value(None, kinds_of(label[0].key)["NUMBER"])
        return self.words(names[0].words, label)

    def span(self, *parts: list[Item] | str) -> list[Item]:
        low, high = sorted(
            end.number or Fraction() for [end] in (x for x in parts if isinstance(x, list))
        )
        if low.denominator > 1 or high.denominator > 1 or high - low >= MOST_OUTCOMES:
            raise Nonsense("span", most=MOST_OUTCOMES)
        return [Item(number=low + step) for step in range(int(high - low) + 1)]

    def numbered_things(self, count: Share, noun: list[Item], names: list[Item]) -> list[Item]:
        is_right = count is None or (isinstance(count, Amount) and count.constant == len(names))
        if not (is_right and _are_light(noun)):
            raise Nonsense("number_in_name")
        return names

    def bare(self, names: list[Item]) -> list[Item]:
        if names[0].words and names[0].has_a_number:
            raise Nonsense("number_in_name")
        return names

    def signed(self, names: list[Item], share: Share) -> list[Item]:
        return [replace(name, share=share, is_signed=True) for name in names]

    def amount_first(self, share: Share, dash: str | None, names: list[Item]) -> list[Item]:
        if names[0].has_a_number:
            raise Nonsense("number_in_name")
        if faces := terms_in(names[0].words)[0]["FACES"]:  # two sixes
            return [Item(number=faces, share=share)]
        return [replace(names[0], share=share)]

    def amount_last(self, names: list[Item], dash: str | None, share: Share) -> list[Item]:
        """Only a chance can be told from a number that is a name: "6 1/2", but not "6 2"."""
        is_a_count = isinstance(share, Amount) and (share.text.isdigit() or "−" in share.text)
        if names[0].has_a_number and is_a_count:
            raise Nonsense("number_in_name")
        return [replace(name, share=share) for name in names]

    def between(self, before: list[Item], share: Share, after: list[Item]) -> list[Item]:
        if not (_are_light(before) or _are_light(after)):
            raise Nonsense("two_names")
        return self.amount_first(share, None, after if _are_light(before) else before)

    def together(self, first: list[Item], others: list[Item]) -> list[Item]:
        if _are_light(first) or _are_light(others):
            raise Nonsense("two_names")
        return first + others


def _are_light(names: Sequence[Item]) -> bool:
    return any(name.words and all(map(is_light, name.words)) for name in names)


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
    for terms, is_heading in (part for line in lines for part in parts_of(line)):
        typed = words_in(terms)
        items += [replace(item, typed=typed, is_heading=is_heading) for item in _read(terms)]
        if len(items) > MOST_OUTCOMES:
            raise refusal("span", typed, most=MOST_OUTCOMES)
    items = [item for item in items if item.share is not None or not item.is_heading]
    if not items:
        raise refusal("unfinished.items", lines[0])
    first, *others = items
    if others and all(item.share is None and not item.words for item in others):
        if (
            isinstance(first.share, Amount)
            and _are_light([first])
            and first.typed[-1].key.isdigit()
        ):
            return [Item(number=first.share.constant, typed=first.typed), *others]  # faces 1, 1, 2
        return items
    if others and all(
        item.words and item.typed[-1].text.isdigit() and _is_like(item, first) for item in items
    ):
        return [Item(tuple(item.typed), typed=item.typed) for item in items]  # bag 1, bag 2
    # Among names that have numbers, one with none is more likely a slip than a single thing.
    bare = [item for item in items if item.share is None]
    if bare and len(bare) < len(items) and not any(item.is_signed for item in items):
        raise refusal("needs_amount", bare[0].typed)
    return items


def _is_like(item: Item, other: Item) -> bool:
    return len(item.typed) == 2 and item.typed[0].key == other.typed[0].key and _are_light([item])


def _read(terms: Sequence[Term]) -> list[Item]:
    words = words_in(terms)
    if len(terms) > 2 and all(term.has("NUMBER") and term.key[0].isdigit() for term in terms):
        return [Item(number=term["NUMBER"]) for term in terms]  # 1 2 3 4
    text = _signed(terms) if any_is(terms[1:], "SIGN") else _unsigned(words)
    if not text:
        return [] if words[1:] else [Item(tuple(words))]
    found: list[list[Item]] = readings("items", text, _ItemReader(), words)
    least = min(map(_doubt, found))
    meant = {tuple(map(_gist, items)): items for items in found if _doubt(items) == least}
    if len(meant) > 1:
        raise refusal("unclear_item", words)
    return next(iter(meant.values()))


def _gist(item: Item) -> object:
    share = item.share
    amount = (share.constant, *share.factors) if isinstance(share, Amount) else share
    return item.words, item.number, amount


def _doubt(items: Sequence[Item]) -> tuple[int, ...]:
    """A number beats none, a span beats a subtraction, and a short name beats a long one."""
    amounts = [item.share for item in items if isinstance(item.share, Amount)]
    return (
        len(items) == 1 and items[0].share is None,
        any(amount.constant < 0 and not amount.factors for amount in amounts),
        bool(items[1:] and amounts),
        sum(len(item.words) for item in items),
        sum(len(amount.factors) for amount in amounts),
    )


def _number_ways(term: Term) -> Ways:
    ways = arithmetic_ways(term)
    for kind, terminal in (("TO", "TO"), ("MINUS", "NEGATIVE"), ("REST", "REST")):
        if term.has(kind):
            ways.append(term.taken_as(terminal, ... if kind == "REST" else kind))
    return ways


def _signed(terms: Sequence[Term]) -> list[Ways]:
    sign, *others = (at for at, term in enumerate(terms) if at and term.has("SIGN"))
    if others or any_is(terms, "RATIO"):
        raise refusal("two_signs", words_in(terms))
    named = without_wrapping(words_in(terms[:sign]))
    name = [_number_ways(term) for term in terms_in(named) if not term.has("UNIT")]
    if not (name and all(name)) or named[0].text.isalpha():
        name = [[[Piece("WORD", named, named)]]]
    amount = [term for term in terms[sign + 1 :] if not term.has("GLUE", "UNIT", "NOUN")]
    ways = [_number_ways(term) or [term.taken_as("WORD", term.words)] for term in amount]
    return [*name, [terms[sign].taken_as("SIGN")], *ways]


def _unsigned(words: Sequence[Word]) -> list[Ways]:
    has_a_chance = any_is(terms_in(words), "CHANCE")
    terms = terms_in(unprefixed(words) if has_a_chance else words)
    return [ways for at in range(len(terms)) if (ways := _unsigned_ways(terms, at))]


def _unsigned_ways(terms: Line, at: int) -> Ways:
    term, before, after = terms[at], terms.at(at - 1), terms.at(at + 1)
    word, as_a_word = term.words[0], term.taken_as("WORD", term.words)
    is_times = term.key == "x" and at and any_is([before, after], "NUMBER")  # 3 x red, red x 3
    is_glue = term.has("GLUE", "CHANCE", "THE", "UNIT") and not term.is_a_letter
    if is_glue or term.text in "•*{}" or (is_times and word.row[word.start - 1] == " "):
        return []
    if word.is_prefix and not (term.has("TO") and after.has("NUMBER")):
        return []
    if term.has("PUT_BACK", "KEPT_OUT"):
        raise refusal("put_back_here", term.words)
    if term.has(*_NEVER_IN_A_NAME) and not term.has("REST", "TO"):
        raise refusal("in_name", term.words)
    if times := re.fullmatch(r"x(\d{1,9})", term.key):
        return [term.taken_as("NUMBER", Fraction(times[1]))]
    if term.has("A") and term.text.islower() and after.text[1:].isalpha():  # a red ball
        return [term.taken_as("NUMBER", Fraction(1)), as_a_word]
    ways = _number_ways(term)
    if term.has("MINUS"):
        ways.append(term.taken_as("DASH", "-"))
    if term.has("NUMBER") and at and (term.text.isdigit() or before.has("NOT")):
        ways.append(term.taken_as("LABEL", term.words))
    if word.is_a_sign and not word.is_quoted:
        return ways or [term.taken_as("OTHER")]
    is_a_number = term.has("NUMBER", "REST", "PERCENT", "TO") and term.key != "rest"
    return ways if is_a_number else [*ways, as_a_word]
