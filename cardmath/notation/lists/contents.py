"""What a bag or a spinner holds, once its items are taken together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from cardmath.chance import Deck, Spinner
from cardmath.chance.events.expressions import plain
from cardmath.chance.naming import as_decimal, written
from cardmath.chance.nouns import GivenNoun
from cardmath.chance.problems.amounts import Amount
from cardmath.language import listed, say, worded
from cardmath.notation.lists.items import Item
from cardmath.notation.lists.outcomes import opposite_of, outcomes_of
from cardmath.notation.lists.totals import total_among
from cardmath.notation.text.amounts import difference, is_a_chance, scaled, total_of, written_like
from cardmath.notation.text.names import Thing
from cardmath.notation.text.spelling import is_plural
from cardmath.notation.text.words import refusal

MOST_SAID = 12


@dataclass(frozen=True)
class Contents:
    """Each outcome with its count or its chance."""

    amounts: Mapping[Thing, Amount]
    are_chances: bool = False
    noun: str = ""  # as typed, such as "balls"
    is_a_list: bool = False  # with no numbers, as in "heads, tails"
    has_an_opposite: bool = False  # that was not typed, as in "faulty 2%"
    never_runs_out: bool = False
    draws: int | None = None  # "two dice" says how many
    # More ways to sort the outcomes: a card's suit, say.
    features: Mapping[str, Mapping[Thing, str]] = field(default_factory=dict)
    summary: str = ""
    preset: str = ""  # "die", "coin", "cards" and so on, if it was named and not listed

    @property
    def letters(self) -> set[str]:
        return {letter for amount in self.amounts.values() for letter in amount.factors}

    @property
    def is_one_of_each(self) -> bool:
        return not self.are_chances and all(each.text == "1" for each in self.amounts.values())

    def at(self, unknown: Fraction, noun: GivenNoun = None) -> Deck | Spinner:
        values = {x: n.at(unknown) if n.factors else n.constant for x, n in self.amounts.items()}
        if not self.are_chances:
            return Deck({thing: plain(value) for thing, value in values.items()}, noun=noun)
        in_decimals = not any("/" in amount.text for amount in self.amounts.values())
        chances = {x: (in_decimals and as_decimal(p)) or p for x, p in values.items()}
        return Spinner(chances, noun=noun)

    def said(self) -> str:
        """Such as "5 red, 3 blue", "hit (70%), miss (30%)" or "1 to 6"."""
        things = list(self.amounts)
        if self.summary:
            return self.summary
        if self.is_one_of_each:
            low = things[0]
            if isinstance(low, int) and things[3:] and things == [*range(low, low + len(things))]:
                return say("notation.said.span", low=low, high=things[-1])
            return listed(map(written, things), MOST_SAID)
        said = []
        for thing, amount in self.amounts.items():
            key = "chance" if self.are_chances else "count" if isinstance(thing, str) else "copies"
            said.append(say(f"notation.said.{key}", name=thing, amount=worded(amount.text)))
        return listed(said, MOST_SAID)


def contents_of(items: Sequence[Item], is_a_bag: bool) -> Contents:
    total = total_among(items)
    items = [item for item in items if item is not total]
    things, noun = outcomes_of(items)
    listing = dict(zip(things, items, strict=True))
    amounts, rest = _gathered(things, items)
    typed = list(amounts.values())
    are_chances = total is None and _are_chances(typed, is_a_bag, has_a_rest=rest is not None)
    if rest is not None and total is None and not are_chances:
        raise refusal("rest_of_what", listing[rest].typed)
    whole = total.share if total and isinstance(total.share, Amount) else Amount(Fraction(1))
    if total:
        amounts = {x: _count(amount, whole, listing[x]) for x, amount in amounts.items()}
        noun = noun or next((word.key for word in total.words if is_plural(word.key)), "")
    left = difference(whole, total_of(list(amounts.values()))) if total or are_chances else Amount()
    if len(things) == 1 and rest is None and (left.constant > 0 or left.factors):
        things.append(rest := opposite_of(things[0]))
    if rest is not None:
        amounts[rest] = written_like(left, typed if are_chances else [])
    elif len(left.factors) == 1:  # the sum alone settles the unknown
        value = -left.constant / sum(left.factors.values())
        amounts = {x: written_like(Amount(each.at(value)), typed) for x, each in amounts.items()}
    elif total and left != Amount():
        raise refusal("wrong_total", total.typed, sum=written_like(difference(whole, left)).text)
    for thing, amount in amounts.items():
        is_right = 0 <= amount.constant <= 1 if are_chances else amount.text.isdigit()
        if not (is_right or amount.factors):
            item, key = listing.get(thing, items[0]), "bad_chance" if are_chances else "bad_count"
            raise refusal(key, item.typed, amount=amount.text)
    is_a_list = all(item.share is None for item in items)
    has_an_opposite = len(amounts) > len(listing)
    return Contents({x: amounts[x] for x in things}, are_chances, noun, is_a_list, has_an_opposite)


def _gathered(
    things: Sequence[Thing], items: Sequence[Item]
) -> tuple[dict[Thing, Amount], Thing | None]:
    """The amounts, and the outcome that takes the rest. A bare name counts once each time."""
    amounts: dict[Thing, Amount] = {}
    rest, numbered = None, set()
    has_chances = any(isinstance(item.share, Amount) and is_a_chance(item.share) for item in items)
    for thing, item in zip(things, items, strict=True):
        if thing in numbered or (item.share is not None and thing in amounts):
            raise refusal("twice", item.typed)
        if item.share is None:
            if has_chances or (len(items) == 1 and len(item.words) > 2):
                raise refusal("needs_amount", item.typed)
            amounts[thing] = written_like(Amount(amounts.get(thing, Amount()).constant + 1))
            continue
        numbered.add(thing)
        if isinstance(item.share, Amount):
            is_plain = item.share.factors or is_a_chance(item.share)
            amounts[thing] = item.share if is_plain else written_like(item.share)
        elif rest is None:
            rest = thing
        else:
            raise refusal("two_rests", item.typed)
    return amounts, rest


def _are_chances(amounts: Sequence[Amount], is_a_bag: bool, has_a_rest: bool) -> bool:
    if any(map(is_a_chance, amounts)):
        return True
    if has_a_rest:
        return not is_a_bag and all(amount.constant <= 1 for amount in amounts)
    if not any(amount.factors for amount in amounts):
        return False
    are_multiples = not is_a_bag and not any(amount.constant for amount in amounts)  # x, 2x, 3x
    return are_multiples or total_of(amounts) == Amount(Fraction(1))


def _count(amount: Amount, whole: Amount, item: Item) -> Amount:
    """From a count, or from a share of the total."""
    if not is_a_chance(amount):
        return amount
    if whole.factors and amount.factors:
        raise refusal("not_linear", item.typed)
    number, other = (whole, amount) if amount.factors else (amount, whole)
    return written_like(scaled(other, number.constant))
