"""A few stated facts about some events, completed into a two-way table."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import cast

from cardmath.arguments import clamped_chance, several, slack_of, whole
from cardmath.chance import presenting
from cardmath.chance.naming import written
from cardmath.chance.problems import reading
from cardmath.chance.problems.amounts import Amount
from cardmath.chance.problems.cells import MOST_NAMES
from cardmath.chance.problems.fact_questions import Independence, chance_of, table_of
from cardmath.chance.problems.knowledge import MOST_FACTS, MOST_PEOPLE, Knowledge
from cardmath.chance.problems.phrases import Asked, Phrase
from cardmath.chance.problems.stated import Stated
from cardmath.chance.questions.question import Chance, TwoWay
from cardmath.chance.typed_chances import read_number
from cardmath.errors import SettingError
from cardmath.language import listed, quoted, say

Facts = Mapping[str, float | Fraction | str]
Groups = Sequence[str] | Sequence[Sequence[str]] | None


class Venn:
    """Made from facts such as `{"A": 0.5, "A and B": 0.2, "B given not A": 0.4}`.

    An event is any words, joined by "and", "or" and "not". `independent` and `exclusive` each name
    some events that are stated to be so, or hold several such lists. The facts may be head counts,
    such as 18 of a class whose `total` is 30.
    """

    def __init__(
        self,
        facts: Facts | Stated,
        *,
        independent: Groups = None,
        exclusive: Groups = None,
        total: int | None = None,
    ) -> None:
        stated = facts if isinstance(facts, Stated) else _read(facts, independent, exclusive, total)
        self._known = Knowledge(stated)

    @property
    def events(self) -> tuple[str, ...]:
        """The events' names, in the order that the facts mention them."""
        return tuple(self._known.names)

    def chance(self, event: str, given: str | None = None) -> Chance:
        """The chance of an event such as "A or B". It is refused if the facts leave it open."""
        if given is None:
            return chance_of(self._known, self._asked(event))
        return chance_of(self._known, Asked(self._event(event), self._event(given)))

    def table(self, rows: str | None = None, columns: str | None = None) -> TwoWay:
        """The completed two-way table of two events, by default the first two."""
        # One event alone has a table with one row, whose outcomes are not pairs.
        return cast(TwoWay, table_of(self._known, *self._events(rows, columns)))

    def stated_table(self) -> list[list[str]]:
        """The table as rows of text, with only what was stated. It is empty past four events."""
        return self._known.stated_table()

    def independent(self, first: str | None = None, second: str | None = None, *more: str) -> bool:
        """Whether some events, by default the first two, are independent."""
        return Independence(self._known, self._events(first, second, *more)).exact()

    def explain_independence(
        self, first: str | None = None, second: str | None = None, *more: str
    ) -> "presenting.steps.Steps":
        """The steps that show whether some events are independent."""
        return Independence(self._known, self._events(first, second, *more)).explain()

    def diagram(self) -> "presenting.diagram.Diagram":
        """The Venn diagram, with a question mark in each region that the facts leave open."""
        if (diagram := presenting.venn_steps.diagram(self._known)) is None:
            raise SettingError(say("venn.no_diagram"))
        return diagram

    def __repr__(self) -> str:
        return f"<Venn: {listed(self._known.stated.told())}>"

    def _repr_html_(self) -> str:
        return presenting.venn_steps.panel(self._known)

    def _asked(self, text: str) -> Asked:
        return reading.event(text, self.events, is_a_table=bool(self._known.stated.groups))

    def _event(self, text: str) -> Phrase:
        return _plain(text, self._asked(text))

    def _events(self, first: str | None, second: str | None, *more: str) -> list[Phrase]:
        if (first is None) != (second is None):
            raise SettingError(say("venn.name_both", value=quoted(first or second)))
        return [self._event(text) for text in (first, second, *more) if text is not None]


def _read(facts: Facts, independent: Groups, exclusive: Groups, total: int | None) -> Stated:
    if not isinstance(facts, Mapping) or not 0 < len(facts) <= MOST_FACTS:
        raise SettingError(say("venn.not_facts", value=quoted(facts), most=MOST_FACTS))
    kinds = _groups("independent", independent), _groups("exclusive", exclusive)
    read = iter(reading.events([*facts, *(text for k in kinds for group in k for text in group)]))
    values = list(zip(islice(read, len(facts)), map(_amount, facts.values()), strict=True))
    free, apart = ([tuple(_plain(t, next(read)) for t in group) for group in k] for k in kinds)
    size = None if total is None else _amount(whole("total", total, 1, MOST_PEOPLE))
    return Stated(values, size, free, apart, slack=slack_of(facts.values()))


def _groups(name: str, value: Groups) -> list[list[str]]:
    items = [] if value is None else several(name, value, 0, MOST_NAMES)
    groups = [items] if any(isinstance(item, str) for item in items) else items
    return [several(name, group, 2, MOST_NAMES) for group in groups]


def _amount(value: object) -> Amount:
    return Amount(read_number(clamped_chance(value)), text=written(value))


def _plain(text: str, asked: Asked) -> Phrase:
    if asked.given is not None:
        raise SettingError(say("venn.two_conditions", value=quoted(text)))
    return asked.event
