"""What some stated facts settle about their events."""

from fractions import Fraction

from cardmath.arguments import are_close
from cardmath.chance.naming import as_decimal, written
from cardmath.chance.problems import facts
from cardmath.chance.problems.amounts import Amount
from cardmath.chance.problems.cells import Cells, Region
from cardmath.chance.problems.facts import UNIT, Fact, Unknowns
from cardmath.chance.problems.independence import NotLinearError, tables_fitting
from cardmath.chance.problems.linear import Cone, Form, combined, sum_of
from cardmath.chance.problems.phrases import Asked, Phrase, all_of
from cardmath.chance.problems.stated import Stated, in_a_row, shown, told_of, told_value
from cardmath.errors import ImpossibleError, SettingError, TooFewFactsError
from cardmath.language import quoted, say

MOST_FACTS, MOST_PEOPLE = 400, 10**12
Statement = Fact | tuple[Phrase, ...]  # the events of a tuple are independent


class Knowledge(Cells):
    """The tables that fit the facts. Facts that no table fits are refused."""

    def __init__(self, stated: Stated) -> None:
        if not 0 < len(stated.values) <= MOST_FACTS - len(stated.independent + stated.exclusive):
            raise SettingError(say("venn.how_many", most=MOST_FACTS))
        super().__init__(stated)
        self.has_counts = stated.has_counts
        self.unknowns = Unknowns(self.everything, stated.letters, stated.slack)
        self.facts = [self._fact(asked, amount) for asked, amount in stated.values]
        self.in_decimals = all("/" not in shown(fact.amount) for fact in self.facts)
        if stated.total or not self.has_counts:
            self.facts.insert(0, self._total(stated.total or Amount(Fraction(1))))
        self._check_ones()
        self.cones = self._fitting([*self.facts, *stated.independent])
        if not self.cones:
            raise ImpossibleError(self._clash())
        # A stated share may be a rounded one, but an unknown must give whole people.
        if self.has_counts and (stated.letters or not stated.total):
            self._keep_whole_counts()

    def fixed(self, region: Region, within: Region | None = None) -> Fraction | None:
        """A chance, if it is the same in every table that fits."""
        within = self.everything if within is None else within
        return facts.fixed(self.cones, sum_of(region & within), sum_of(within))

    def amount(self, region: Region) -> Fraction | None:
        """What a table shows for a region: its head count if the facts have any, or its chance."""
        return facts.fixed(self.cones, sum_of(region), UNIT)

    def letter(self, letter: str) -> Fraction | None:
        return facts.fixed(self.cones, self.unknowns.of_letter(letter), UNIT)

    def chance(self, asked: Asked) -> Fraction:
        within = self.region(asked.given)
        region = self.region(asked.event) & within
        if (chance := self.fixed(region, within)) is not None:
            return chance
        if not any(cone.implied.reduced(sum_of(within)) for cone in self.cones):
            raise ImpossibleError(say("draw.impossible_condition"))
        raise self.too_few(asked, sum_of(region), sum_of(within))

    def too_few(self, name: object, top: Form, bottom: Form) -> TooFewFactsError:
        """The refusal of a ratio that the facts leave open."""
        if (ends := facts.bounds(self.cones, top, bottom)) is None:
            return TooFewFactsError(say("venn.no_end", asked=name))
        low, high = map(self.written, ends)
        values = {cone.implied.ratio(top, bottom) for cone in self.cones}
        key = "venn.two_roots" if values == set(ends) else "venn.too_few"
        message = say(key, asked=name, low=low, high=high)
        if self.has_counts and not self.stated.total and self.amount(self.everything) is None:
            message += " " + say("venn.no_total")
        refusal = TooFewFactsError(message)
        refusal.low, refusal.high = ends
        return refusal

    def written(self, chance: Fraction) -> str:
        return (self.in_decimals and not self.has_counts and as_decimal(chance)) or written(chance)

    def are_equal(self, first: Fraction, second: Fraction) -> bool:
        """Facts that were computed in floats may differ by their rounding."""
        return are_close(first, second, self.stated.slack)

    def told(self, each: Statement) -> str:
        if isinstance(each, Fact):
            return told_value(each.asked, each.amount, self.has_counts and each.within is None)
        return told_of("venn.are_independent", each)

    def _total(self, total: Amount) -> Fact:
        size = total.constant
        if not total.factors and (size.denominator > 1 or not 0 < size <= MOST_PEOPLE):
            raise SettingError(say("venn.not_a_total", value=quoted(shown(total))))
        return Fact(None, self.everything, None, total)

    def _fact(self, asked: Asked, amount: Amount) -> Fact:
        is_count = self.has_counts and not self.stated.is_share(asked, amount)
        name = quoted(str(asked if asked.given else asked.event))
        value, total, text = amount.constant, self.stated.total, quoted(shown(amount))
        most = total.constant if total and not total.factors else MOST_PEOPLE
        if not amount.factors and not is_count and not 0 <= value <= 1:
            raise SettingError(say("spinner.not_a_chance", name=name, value=text))
        if not amount.factors and is_count and (value.denominator > 1 or not 0 <= value <= most):
            key = "venn.not_a_count" if most < MOST_PEOPLE else "venn.not_whole"
            raise SettingError(say(key, name=name, value=text, total=most))
        within = self.region(asked.given)
        is_share = asked.given is not None or (self.has_counts and not is_count)
        return Fact(asked, self.region(asked.event) & within, within if is_share else None, amount)

    def _check_ones(self) -> None:
        """Among chances and no head counts, a 1 may be one person or everyone."""
        stated = self.stated
        bare = {
            asked.event: amount.constant
            for asked, amount in stated.values
            if not (asked.given or asked in stated.chances or amount.factors or "%" in amount.text)
        }
        has_shares = any(0 < each < 1 for each in bare.values())
        if stated.total and self.has_counts and has_shares and max(bare.values()) == 1:
            name = quoted(str(max(bare, key=bare.__getitem__)))
            raise SettingError(say("venn.one_or_all", name=name, total=shown(stated.total)))

    def _fitting(self, statements: list[Statement]) -> list[Cone]:
        groups = [tuple(map(self.region, each)) for each in statements if isinstance(each, tuple)]
        found = [each for each in statements if isinstance(each, Fact)]
        for letter, value in self.stated.settled.items():
            found.append(Fact(None, frozenset(), None, Amount(-value, {letter: Fraction(1)})))
        return tables_fitting(self.unknowns, found, groups)

    def _clash(self) -> str:
        # That chances add up to 1 goes without saying.
        unsaid: list[Statement] = [] if self.has_counts else [self.facts[0]]

        def tables(statements: list[Statement]) -> list[Cone] | None:
            try:
                return self._fitting([*unsaid, *statements])
            except NotLinearError:
                return None

        # The total comes after its parts, so that it is the one that the message corrects.
        said = sorted(self.facts[len(unsaid) :], key=lambda fact: fact.asked is None)
        every: list[Statement] = [*self.stated.independent, *said]
        found = facts.clashing(every, lambda some: tables(some) != [])
        exclusive = (told_of("venn.are_exclusive", each) for each in self.stated.exclusive)
        message = say("venn.clash", facts=in_a_row([*map(self.told, found), *exclusive]))
        *others, last = found or [()]
        if not others or not isinstance(last, Fact) or last.amount.factors:
            return message
        return f"{message} {self._correction(last, tables(others) or [])}".rstrip()

    def _correction(self, fact: Fact, cones: list[Cone]) -> str:
        """What a fact would have to say, to fit these tables."""
        name, (top, bottom) = self.name_of(fact), fact.sides
        if allowed := facts.bounds(cones, top, bottom):
            low, high = map(self.written, allowed)
            key = "venn.must_be" if low == high else "venn.must_lie"
            is_allowed = allowed[0] <= fact.amount.constant <= allowed[1]
            return "" if is_allowed else say(key, asked=name, low=low, high=high)
        if len(cones) == 1 and fact.within is None:  # a head count with no upper end
            least = -(cones[0].greatest(combined({}, -1, top), bottom) or Fraction())
            if least > fact.amount.constant:
                return say("venn.must_reach", asked=name, low=self.written(least))
        return ""

    def name_of(self, fact: Fact) -> str:
        if fact.asked is None:
            return say("venn.the_total")
        is_count = self.has_counts and fact.within is None
        return say("venn.count", event=fact.asked.event) if is_count else str(fact.asked)

    def cell_name(self, cell: int) -> Phrase:
        return all_of([each for side in self.sides for each in side if cell in self.region(each)])

    def _keep_whole_counts(self) -> None:
        names: list[Phrase | None] = [None]
        for asked, _ in self.stated.values:
            names += [asked.given, all_of([asked.event, *filter(None, [asked.given])])]
        names += [each for side in self.sides for each in side]
        names += map(self.cell_name, sorted(self.everything))

        def fault(cone: Cone) -> str | None:
            for event in dict.fromkeys(names):
                count = cone.implied.ratio(sum_of(self.region(event)), UNIT)
                if count is not None and count.denominator > 1:
                    name = say("venn.count", event=event) if event else say("venn.the_total")
                    value = as_decimal(count) or written(count)
                    return say("venn.fractional", name=name, value=value)
            return None

        faults = list(map(fault, self.cones))
        if all(faults):
            raise ImpossibleError(faults[0])
        self.cones = [cone for cone, each in zip(self.cones, faults, strict=True) if not each]
