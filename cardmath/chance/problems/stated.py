"""What a problem states about some events, before anything is worked out from it."""

from dataclasses import dataclass, field

from cardmath.chance.problems.amounts import Amount
from cardmath.chance.problems.phrases import Asked, Phrase
from cardmath.language import listed, say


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

    @property
    def names(self) -> list[str]:
        """The events' names, in the order that they are met."""
        phrases = [part for asked, _ in self.values for part in (asked.event, asked.given) if part]
        phrases += [each for events in (*self.independent, *self.exclusive) for each in events]
        grouped = [name for group in self.groups for name in group]
        return list(dict.fromkeys([*grouped, *(name for each in phrases for name in each.names())]))

    @property
    def letters(self) -> list[str]:
        amounts = [amount for _, amount in self.values] + ([self.total] if self.total else [])
        return list(dict.fromkeys(letter for amount in amounts for letter in amount.factors))

    def told(self) -> list[str]:
        return [say("venn.fact", name=asked, value=amount.text) for asked, amount in self.values]
