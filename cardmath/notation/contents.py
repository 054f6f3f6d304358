"""What a bag or a spinner holds, once its items are taken together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from cardmath.chance import Deck, Spinner
from cardmath.chance.events.expressions import plain
from cardmath.chance.naming import as_decimal, label, written
from cardmath.chance.nouns import GivenNoun
from cardmath.chance.problems.amounts import Amount
from cardmath.language import listed, say, speaking, worded
from cardmath.notation.amounts import difference, scaled, total_of
from cardmath.notation.items import Item
from cardmath.notation.names import Thing, are_one, name_from, shared_noun, without
from cardmath.notation.spelling import is_hebrew, is_plural
from cardmath.notation.vocabulary import is_in, is_noun, kinds_of, phrases_in, unprefixed
from cardmath.notation.words import Word, refusal

ONE = Amount(Fraction(1), text="1")
MOST_SAID = 12


@dataclass(frozen=True)
class Contents:
    """Each outcome with its count or its chance."""

    amounts: Mapping[Thing, Amount]
    are_chances: bool = False
    noun: str = ""  # as typed, such as "balls"
    never_runs_out: bool = False
    draws: int | None = None  # "two dice" says how many
    # More ways to sort the outcomes: a card's suit, say.
    features: Mapping[str, Mapping[Thing, str]] = field(default_factory=dict)
    summary: str = ""
    is_a_list: bool = False  # with no numbers, as in "heads, tails"

    @property
    def letters(self) -> set[str]:
        return {letter for amount in self.amounts.values() for letter in amount.factors}

    def at(self, unknown: Fraction, noun: GivenNoun = None) -> Deck | Spinner:
        values = {thing: amount.at(unknown) for thing, amount in self.amounts.items()}
        if not self.are_chances:
            return Deck({thing: plain(value) for thing, value in values.items()}, noun=noun)
        in_decimals = not any("/" in amount.text for amount in self.amounts.values())
        chances = {x: (in_decimals and as_decimal(p)) or p for x, p in values.items()}
        return Spinner(chances, noun=noun)

    def said(self) -> str:
        """Such as "5 red, 3 blue", "hit 70%, miss 30%" or "1 to 6"."""
        things = list(self.amounts)
        if self.summary:
            return self.summary
        if all(amount.text == "1" for amount in self.amounts.values()) and not self.are_chances:
            if isinstance(things[0], int) and things[3:] and things == _run_from(things):
                return say("notation.said.span", low=things[0], high=things[-1])
            return listed(map(_name, things), MOST_SAID)
        said = []
        for thing, amount in self.amounts.items():
            key = "chance" if self.are_chances else "count" if isinstance(thing, str) else "copies"
            said.append(say(f"notation.said.{key}", name=_name(thing), amount=worded(amount.text)))
        return listed(said, MOST_SAID)


def _name(thing: Thing) -> str:
    return thing if isinstance(thing, str) else label(thing)


def _run_from(things: Sequence[Thing]) -> list[int]:
    return [int(things[0]) + step for step in range(len(things))]


def contents_of(items: Sequence[Item], is_a_bag: bool) -> Contents:
    total, items = _total_among(items)
    things, noun = named(items)
    words = {thing: item.words for thing, item in zip(things, items, strict=True)}
    amounts, rests = _gathered(things, items)
    typed = list(amounts.values())
    if total is not None:
        whole = total.share
        assert isinstance(whole, Amount)
        amounts = {
            thing: _share_of(whole, amount, words[thing]) for thing, amount in amounts.items()
        }
        noun = noun or next((w.key for w in total.words if is_noun(w.key) and is_plural(w.key)), "")
    else:
        whole = ONE
    are_chances = total is None and (bool(rests) or _are_chances(typed, is_a_bag))
    if total is None and rests and not _may_be_chances(typed, is_a_bag):
        raise refusal("rest_of_what", words[rests[0]])
    if total is not None or are_chances:
        left = difference(whole, total_of(list(amounts.values())))
        if len(amounts) == 1 and not rests and (left.constant > 0 or left.factors):
            rests.append(_opposite_of(things[0]))
            things.append(rests[0])
        if rests:
            amounts[rests[0]] = _written_like(left, typed if are_chances else [])
        elif len(left.factors) == 1:  # the sum alone settles the unknown
            value = -left.constant / sum(left.factors.values())
            amounts = {x: _written_like(Amount(a.at(value)), typed) for x, a in amounts.items()}
        elif total is not None and (left.constant or left.factors):
            raise refusal(
                "wrong_total", total.words, sum=written_amount(total_of(list(amounts.values())))
            )
    contents = Contents({thing: amounts[thing] for thing in things}, are_chances, noun)
    contents = replace(contents, is_a_list=all(item.share is None for item in items))
    for thing, amount in contents.amounts.items():
        is_whole = are_chances or amount.constant.denominator == 1
        if not amount.factors and not (amount.constant >= 0 and is_whole):
            key = "bad_chance" if are_chances else "bad_count"
            raise refusal(key, words.get(thing, items[0].words), amount=amount.text)
    return contents


def named(items: Sequence[Item]) -> tuple[list[Thing], str]:
    """Each item's outcome, and the noun that they share."""
    worded_names = [item.name for item in items if isinstance(item.name, tuple)]
    noun = shared_noun(worded_names)
    things: list[Thing] = []
    for item in items:
        if not isinstance(item.name, tuple):
            things.append(plain(item.name))
            continue
        name = name_from(without(noun, item.name) if noun else item.name)
        earlier = (thing for thing in things if isinstance(thing, str) and are_one(thing, name))
        things.append(name if item.name[0].is_quoted else next(earlier, name))
    return things, noun.key if noun else ""


def _gathered(
    things: Sequence[Thing], items: Sequence[Item]
) -> tuple[dict[Thing, Amount], list[Thing]]:
    """A name with no number counts once each time that it is listed."""
    amounts: dict[Thing, Amount] = {}
    rests: list[Thing] = []
    numbered = set()
    for thing, item in zip(things, items, strict=True):
        if thing in numbered or (item.share is not None and thing in amounts):
            raise refusal("twice", item.words)
        if item.share is None:
            if len(items) == 1 and isinstance(item.name, tuple) and len(item.name) > 2:
                raise refusal("needs_amount", item.words)
            count = amounts.get(thing, Amount()).constant + 1
            amounts[thing] = Amount(count, text=str(count))
            continue
        numbered.add(thing)
        if isinstance(item.share, Amount):
            amounts[thing] = item.share
        elif rests:
            raise refusal("two_rests", item.words)
        else:
            rests.append(thing)
    for item in items if any(map(_is_a_chance, amounts.values())) else ():
        if item.share is None:
            raise refusal("needs_amount", item.words)
    return amounts, rests


def _total_among(items: Sequence[Item]) -> tuple[Item | None, list[Item]]:
    """As in "total: 10", "10 balls: 3 red, 7 blue" or "20 bulbs, 3 faulty"."""
    items = [item for item in items if not item.is_heading or item.share is not None] or list(items)
    if all(isinstance(item.name, Fraction) and item.share is None for item in items[1:]):
        is_counted = isinstance(items[0].name, tuple) and items[0].share is not None
        if is_counted and items[1:] and _is_a_noun(items[0]):  # 20 cards, numbered 1 to 20
            return items[0], items[1:]
    totals = [item for item in items if isinstance(item.share, Amount) and _says_total(item)]
    if not totals and _is_a_total(items[0], items[1:]):
        totals = [items[0]]
    if len(totals) > 1 or (totals and len(items) == 1):
        raise refusal("twice" if totals[1:] else "unfinished.items", totals[-1].words)
    return next(iter(totals), None), [item for item in items if item not in totals]


def _is_a_total(first: Item, others: Sequence[Item]) -> bool:
    """In "10 gadgets, 3 spare" the 3 may be among the 10, or beside them. That is refused."""
    if not (others and isinstance(first.share, Amount)) or _is_a_chance(first.share):
        return False
    if first.is_heading:
        return True
    words = [word.key for word in first.name] if isinstance(first.name, tuple) else []
    names = [item.name[-1].key for item in others if isinstance(item.name, tuple)]
    is_a_whole = _is_a_noun(first) and any(is_in("wholes", word) for word in words)
    is_a_kind = len(words) == 1 and is_plural(words[0]) and not is_in("qualities", words[0])
    if not (names and (is_a_whole or is_a_kind)) or any(map(_is_a_noun, others)):
        return False
    counts = [item.share for item in others if isinstance(item.share, Amount)]
    left = difference(first.share, total_of(counts))
    has_a_rest = bool(counts) and any(item.share is ... for item in others)
    are_qualities = all(is_in("qualities", x) and (is_hebrew(x) or not is_plural(x)) for x in names)
    if has_a_rest or (are_qualities and _is_a_noun(first)) or (is_a_whole and left == Amount()):
        return True
    are_singular = not any(map(is_plural, names)) and all(each.text != "1" for each in counts)
    if (is_a_whole or are_qualities or are_singular) and left.constant >= 0 and not first.is_signed:
        raise refusal("total_or_kind", first.words)
    return False


def _says_total(item: Item) -> bool:
    words = item.name if isinstance(item.name, tuple) else ()
    phrases = [kinds for _, kinds in phrases_in(words)]
    is_plain = all(kinds.keys() & {"TOTAL", "NOUN", "IN", "THE", "NUMBER_OF"} for kinds in phrases)
    return is_plain and any("TOTAL" in kinds for kinds in phrases)


def _is_a_noun(item: Item) -> bool:
    words = unprefixed(item.name) if isinstance(item.name, tuple) else []
    is_light = all(is_noun(w.key) or kinds_of(w).keys() & {"IN", "ON", "THE", "A"} for w in words)
    return is_light and any(is_noun(word.key) and is_plural(word.key) for word in words)


def _is_a_chance(amount: Amount) -> bool:
    return amount.constant.denominator > 1 or "%" in amount.text or "p" in amount.factors


def _are_chances(amounts: Sequence[Amount], is_a_bag: bool) -> bool:
    whole = total_of(amounts)
    has_letters = any(amount.factors for amount in amounts)
    is_one = has_letters and not whole.factors and whole.constant == 1
    is_all_letters = not is_a_bag and all(a.factors and not a.constant for a in amounts)
    return any(map(_is_a_chance, amounts)) or is_one or is_all_letters


def _may_be_chances(amounts: Sequence[Amount], is_a_bag: bool) -> bool:
    if is_a_bag:
        return any(map(_is_a_chance, amounts))
    return all(amount.constant <= 1 for amount in amounts) or any(map(_is_a_chance, amounts))


def _share_of(whole: Amount, amount: Amount, words: Sequence[Word]) -> Amount:
    """A count, from a count or from a share of the total."""
    if not _is_a_chance(amount):
        return amount
    if whole.factors and amount.factors:
        raise refusal("not_linear", words)
    count = scaled(amount, whole.constant) if amount.factors else scaled(whole, amount.constant)
    return _written_like(count, [])


def _opposite_of(thing: Thing) -> str:
    with speaking("he" if is_hebrew(str(thing)) else "en"):
        return say("notation.said.opposite", name="#").replace("#", _name(thing))


def _written_like(amount: Amount, others: Sequence[Amount]) -> Amount:
    texts = "".join(other.text for other in others)
    if not amount.factors and "%" in texts and (digits := as_decimal(amount.constant * 100)):
        return replace(amount, text=f"{digits}%")
    return replace(amount, text=written_amount(amount, in_decimals="/" not in texts))


def written_amount(amount: Amount, in_decimals: bool = True) -> str:
    def number(value: Fraction) -> str:
        return (in_decimals and as_decimal(value)) or written(value)

    text = number(amount.constant) if amount.constant or not amount.factors else ""
    for letter, factor in amount.factors.items():
        term = letter if abs(factor) == 1 else f"{number(abs(factor))}{letter}"
        text += f" − {term}" if factor < 0 else f" + {term}" if text else term
    return text.strip()
