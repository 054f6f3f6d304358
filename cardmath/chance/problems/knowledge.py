"""What some stated facts settle about two or three events."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from cardmath.arguments import are_close, clamped_chance, slack_of
from cardmath.chance.naming import as_decimal, written
from cardmath.chance.problems import facts
from cardmath.chance.problems.facts import Fact, Region, Table
from cardmath.chance.problems.independence import ways_to_be_independent
from cardmath.chance.problems.phrases import Asked as Asked, Phrase, negated, read_phrase
from cardmath.chance.typed_chances import read_chance, read_number
from cardmath.errors import ImpossibleError, SettingError, TooFewFactsError
from cardmath.language import listed, quoted, say

MOST_EVENTS, MOST_FACTS = 3, 20


class Knowledge:
    """With a `total`, a fact that has no condition is a head count."""

    def __init__(
        self, stated: Mapping[str, object], independent: Sequence[str], total: int | None
    ) -> None:
        if not isinstance(stated, Mapping) or not 0 < len(stated) <= MOST_FACTS:
            raise SettingError(say("venn.not_facts", value=quoted(stated), most=MOST_FACTS))
        asked = [Asked(*read_phrase(text)) for text in stated]
        self.pair = [read_event(text) for text in independent]
        phrases = [part for each in asked for part in (each.event, each.given) if part] + self.pair
        self.names: list[str] = []
        for name in (name for phrase in phrases for name in phrase.names()):
            self.names += [name] * (self._find(name) is None)
        if not 2 <= len(self.names) <= MOST_EVENTS:
            raise SettingError(say("venn.how_many", names=listed(self.names)))
        self.total, self.cells = total, 2 ** len(self.names)
        self.facts = [self._fact(a, *pair) for a, pair in zip(asked, stated.items(), strict=True)]
        texts = [value for value in stated.values() if isinstance(value, str)]
        self.in_decimals = (
            not any(isinstance(value, Fraction) for value in stated.values())
            and not any("/" in text for text in texts)
            and all(as_decimal(f.value) for f in self.facts if not total or f.within is not None)
        )
        self._slack = slack_of(stated.values())
        self._check_ones(stated)
        self._solve()
        if self.pair:
            self._use_independence()

    @property
    def everything(self) -> Region:
        return frozenset(range(self.cells))

    def place_of(self, name: str) -> int:
        if (place := self._find(name)) is None:
            raise SettingError(say("venn.unknown", value=quoted(name), known=listed(self.names)))
        return place

    def region(self, phrase: Phrase) -> Region:
        bits = {name: 1 << self.place_of(name) for name in phrase.names()}
        return frozenset(
            cell
            for cell in range(self.cells)
            if phrase.holds({name: bool(cell & bit) for name, bit in bits.items()}.__getitem__)
        )

    def chance(self, asked: Asked) -> Fraction:
        within = None if asked.given is None else self.region(asked.given)
        found = facts.bounds(self.tables, self.region(asked.event), within)
        if found is None:
            raise ImpossibleError(say("draw.impossible_condition"))
        low, high = found
        if low < high:
            ends = {"low": self.written(low), "high": self.written(high)}
            refusal = TooFewFactsError(say("venn.too_few", asked=asked, **ends))
            refusal.low, refusal.high = low, high
            raise refusal
        return low

    def comparable(self, first: Phrase, second: Phrase) -> list[tuple[Asked, Fraction]]:
        """Two known chances that are equal just if the events are independent, such as P(A) and
        P(A given B). It gives none when the usual test, by the product, can be used instead.
        """
        a, b = self.region(first), self.region(second)
        if all(facts.fixed(self.tables, region) is not None for region in (a, b, a & b)):
            return []
        for event, other in ((first, second), (second, first)):
            sides = [side for side in (other, negated(other)) if self._surely_happens(side)]
            found = []
            for side in (None, *sides):
                within = self.region(side) if side else None
                value = facts.fixed(self.tables, self.region(event), within)
                found += [] if value is None else [(Asked(event, side), value)]
            if len(found) > 1:
                return found[:2]
        return []

    def _surely_happens(self, event: Phrase) -> bool:
        region = self.region(event)
        is_a_condition = any(fact.condition == region for fact in self.facts)
        return is_a_condition or all(facts.chance_in(table, region) for table in self.tables)

    def written(self, chance: Fraction) -> str:
        return (self.in_decimals and not self.total and as_decimal(chance)) or written(chance)

    def are_equal(self, first: Fraction, second: Fraction) -> bool:
        """Facts that were computed in floats may differ by their rounding."""
        return are_close(first, second, self._slack)

    def settling_independence(self, first: Phrase, second: Phrase) -> Phrase | None:
        """Whichever of two events is sure or impossible, and so independent of anything."""
        chances = ((each, facts.fixed(self.tables, self.region(each))) for each in (first, second))
        return next((each for each, chance in chances if chance in (0, 1)), None)

    def states_independence(self, first: Phrase, second: Phrase) -> bool:
        """What is stated of two events holds of their opposites too."""

        def splits(events: Sequence[Phrase]) -> set[frozenset[Region]]:
            return {frozenset(map(self.region, (each, negated(each)))) for each in events}

        return splits([first, second]) == splits(self.pair)

    def told(self) -> list[str]:
        """The stated facts, in words."""
        told = [self._stated(fact) for fact in self.facts if not fact.is_from_independence]
        if self.pair:
            told.append(say("venn.are_independent", first=self.pair[0], second=self.pair[1]))
        return list(dict.fromkeys(told))

    def _stated(self, fact: Fact) -> str:
        if self.total and fact.within is None and isinstance(fact.name, Asked):
            count = say("venn.count", event=fact.name.event)
            return say("venn.fact", name=count, value=written(fact.value * self.total))
        value = (self.in_decimals and as_decimal(fact.value)) or written(fact.value)
        return say("venn.fact", name=fact.name, value=value)

    def _find(self, name: str) -> int | None:
        """A capital at the start of a sentence makes no new event."""
        known = [each.casefold() for each in self.names]
        return known.index(name.casefold()) if name.casefold() in known else None

    def _fact(self, asked: Asked, text: str, value: object) -> Fact:
        if self.total and asked.given is None and not _is_a_percentage(value):
            count = read_number(clamped_chance(value))
            if not 0 <= count <= self.total or (count > 1 and count.denominator > 1):
                values = {"name": quoted(text), "value": quoted(value), "total": self.total}
                raise SettingError(say("venn.not_a_count", **values))
            chance = count if count < 1 else count / self.total
        else:
            chance = read_chance(text, value)
        within = None if asked.given is None else self.region(asked.given)
        return Fact(asked, self.region(asked.event), within, chance)

    def _check_ones(self, stated: Mapping[str, object]) -> None:
        """Among chances and no head counts, a 1 may be one person or everyone."""
        bare = {
            text: read_number(clamped_chance(value))
            for fact, (text, value) in zip(self.facts, stated.items(), strict=True)
            if self.total and self.total > 1 and fact.within is None and not _is_a_percentage(value)
        }
        if max(bare.values(), default=0) == 1 and any(0 < each < 1 for each in bare.values()):
            name = max(bare, key=bare.__getitem__)
            raise SettingError(say("venn.one_or_all", name=quoted(name), total=self.total))

    def _fitting(self, derived: Sequence[Fact]) -> list[Table]:
        every = [*derived, *self.facts]
        tables = facts.corners(every, self.cells)
        if tables or not self._slack:
            return tables
        return facts.corners(facts.reconciled(every, self.cells, self._slack), self.cells)

    def _solve(self) -> None:
        self.tables = self._fitting([])
        if self.tables:
            return
        *others, last = facts.clashing(self.facts, self.cells)
        message = say("venn.clash", facts=listed(map(self._stated, [*others, last])))
        allowed = facts.bounds(facts.corners(others, self.cells), last.region, last.within)
        if others and allowed and not self.total:
            low, high = map(self.written, allowed)
            key = "venn.must_be" if low == high else "venn.must_lie"
            message += " " + say(key, asked=last.name, low=low, high=high)
        raise ImpossibleError(message)

    def _use_independence(self) -> None:
        phrases = {self.region(phrase): phrase for phrase in self.pair}
        ways = ways_to_be_independent(self.tables, *map(self.region, self.pair))
        if ways is None:
            raise TooFewFactsError(say("venn.independent_of_what"))
        found = [self._fitting(way) for way in ways]
        self.tables = sorted({table for tables in found for table in tables})
        if not self.tables:
            raise ImpossibleError(say("venn.clash", facts=listed(self.told())))
        # The steps use the first way if it covers every table, and is given nothing impossible.
        within = ways[0][-1].within
        if found[0] == self.tables and within and facts.bounds(self.tables, within, within):
            for fact in ways[0]:
                given = None if fact.within is None else phrases[fact.within]
                self.facts.append(replace(fact, name=Asked(phrases[fact.region], given)))


def _is_a_percentage(value: object) -> bool:
    return isinstance(value, str) and "%" in value


def read_event(text: object) -> Phrase:
    event, given = read_phrase(text)
    if given is not None:
        raise SettingError(say("venn.two_conditions", value=quoted(text)))
    return event
