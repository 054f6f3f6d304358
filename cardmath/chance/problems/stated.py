"""What a problem states about some events, before anything is worked out from it."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from cardmath.chance.naming import as_decimal, written
from cardmath.chance.problems.amounts import Amount
from cardmath.chance.problems.phrases import Asked, Phrase
from cardmath.language import listed, say

MOST_UNBROKEN = 28  # letters, which fit the width of a phone


@dataclass
class Stated:
    """Each tuple in `independent` is mutually independent, and no two of one in `exclusive` happen
    together. Just one name of each of the `groups` holds, as with the rows of a table.
    """

    values: list[tuple[Asked, Amount]] = field(default_factory=list)
    total: Amount | None = None
    independent: list[tuple[Phrase, ...]] = field(default_factory=list)
    exclusive: list[tuple[Phrase, ...]] = field(default_factory=list)
    groups: list[tuple[str, ...]] = field(default_factory=list)
    chances: set[Asked] = field(default_factory=set)  # those of `values` that were typed as P(...)
    settled: dict[str, Fraction] = field(default_factory=dict)  # letters whose values are given
    slack: Fraction = Fraction()  # how far floats may have moved the values

    @property
    def names(self) -> list[str]:
        """The events' names, in the order that they are met."""
        phrases = [part for asked, _ in self.values for part in (asked.event, asked.given) if part]
        phrases += [each for events in (*self.independent, *self.exclusive) for each in events]
        grouped = [name for group in self.groups for name in group]
        return list(dict.fromkeys([*(name for each in phrases for name in each.names()), *grouped]))

    @property
    def amounts(self) -> list[Amount]:
        return [amount for _, amount in self.values] + ([self.total] if self.total else [])

    @property
    def letters(self) -> list[str]:
        return list(dict.fromkeys(letter for amount in self.amounts for letter in amount.factors))

    @property
    def has_counts(self) -> bool:
        """Whether the problem counts heads. A total of 1 or 100% is that of chances."""
        if self.total:
            return bool(self.total.factors) or self.total.constant != 1
        sizes = [
            abs(amount.constant)
            for asked, amount in self.values
            if asked.given is None and asked not in self.chances and "%" not in amount.text
        ]
        is_all_ones = bool(self.groups) and set(sizes) <= {0, 1} and sum(sizes) > 1
        return is_all_ones or any(size > 1 and size.denominator == 1 for size in sizes)

    def is_share(self, asked: Asked, amount: Amount) -> bool:
        """Whether a value is a chance even among head counts."""
        if asked.given is not None or "%" in amount.text:
            return True
        if asked in self.chances:
            return bool(amount.factors) or amount.constant <= 1 or not self.total
        return not amount.factors and 0 < amount.constant < 1

    def at(self, letter: str, value: Fraction) -> "Stated":
        """The same facts, and that the letter has this value."""
        return replace(self, settled={**self.settled, letter: value})

    def told(self) -> list[str]:
        """The facts, as sentences."""
        has_counts = self.has_counts
        told = [say("venn.one_of", names=listed(group)) for group in self.groups]
        if self.total and has_counts:
            told.append(told_value(None, self.total, is_count=True))
        for asked, amount in self.values:
            told.append(told_value(asked, amount, has_counts and not self.is_share(asked, amount)))
        return list(dict.fromkeys([*told, *self.told_relations()]))

    def told_relations(self) -> list[str]:
        return [
            *(told_of("venn.are_independent", events) for events in self.independent),
            *(told_of("venn.are_exclusive", events) for events in self.exclusive),
        ]


def in_a_row(told: list[str]) -> str:
    """Facts for one sentence. Where some hold commas of their own, semicolons part them."""
    return "; ".join(told) if any(", " in each for each in told) else listed(told, len(told))


def told_of(key: str, events: tuple[Phrase, ...]) -> str:
    *others, last = (f"({each})" if len(each.parts) > 1 else each for each in events)
    return say(key, first=listed(others), second=last)


def told_value(asked: Asked | None, amount: Amount, is_count: bool) -> str:
    """With nothing `asked`, the amount is the total."""
    if asked is None:
        return say("venn.in_all", value=shown(amount))
    name = say("venn.count", event=asked.event) if is_count else asked
    fact = say("venn.fact", name=name, value=shown(amount))
    letters = "".join(filter(str.isalpha, fact))
    # Hebrew inside "P(...)" cannot be read across two lines, so a short fact stays on one.
    return fact if letters.isascii() or len(letters) > MOST_UNBROKEN else fact.replace(" ", "\xa0")


def shown(amount: Amount) -> str:
    """The number that was read, in the form that it was typed in."""
    if amount.factors:
        return amount.text
    if "%" in amount.text and (percent := as_decimal(amount.constant * 100)):
        return f"{percent}%"
    return ("/" not in amount.text and as_decimal(amount.constant)) or written(amount.constant)
