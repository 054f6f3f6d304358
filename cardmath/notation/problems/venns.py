"""A problem of facts: a table or some stated chances, and a question about them."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from random import Random
from typing import Self

from cardmath.chance import Venn
from cardmath.chance.problems.fact_letters import solutions_of
from cardmath.chance.problems.fact_questions import Independence, chance_of, table_of
from cardmath.chance.problems.knowledge import Knowledge
from cardmath.chance.problems.phrases import Asked, Phrase, all_of
from cardmath.chance.problems.stated import Stated, in_a_row
from cardmath.chance.questions.question import Question
from cardmath.errors import WordingError
from cardmath.language import listed, say
from cardmath.notation.events.claims import Number
from cardmath.notation.facts.events import EventText
from cardmath.notation.facts.names import keys_in
from cardmath.notation.facts.sentences import is_everyone, relation_in
from cardmath.notation.facts.stating import FactsReader
from cardmath.notation.facts.tables import table_in
from cardmath.notation.problems.base import Problem
from cardmath.notation.problems.fields import Fields
from cardmath.notation.text.names import Thing
from cardmath.notation.text.words import Word, in_field, lines_of, without_wrapping


class FactsProblem(Problem):
    def __init__(self, fields: Fields) -> None:
        super().__init__(fields)
        text = fields.texts["facts"]
        with in_field("facts", text):
            table, rest = table_in(text)
            self._facts = table or Stated()
            self._cells = len(self._facts.values)
            self._reader = FactsReader(self._facts)
            self._reader.read(lines_of(rest))
            if not self._facts.told():
                raise WordingError(say("notation.empty"))
        self._asked: Asked | None = None
        self._pair: list[Phrase] | None = None
        if "ask" in fields:
            fields.read("ask", lambda _: self._read_question(fields.asked))
        if given := fields.read_condition(self._event):
            if self._asked is None:
                raise fields.refuse("ask", "empty")
            if given.given or self._asked.given:
                raise fields.refuse("given", "two_conditions")
            self._asked = Asked(self._asked.event, given.event)
        if "answer" in fields:
            self._find_unknown(count=self._facts.amounts)
        elif "ask" not in fields and len(self._facts.letters) == 1 and not table:
            self.unknown = self._facts.letters[0]

    def _read_question(self, words: Sequence[Word]) -> None:
        words = without_wrapping(words)
        relation, others = relation_in(words)
        is_a_name = self._reader.names.index.has_word("independent")
        if words[-1].key in self._facts.letters and not keys_in(words[:-1]):
            self.unknown = words[-1].key
        elif relation == "INDEPENDENT" and not is_a_name:
            is_of_all = is_everyone(others) and not self._reader.names.find(others, True)
            self._pair = [] if is_of_all else self._reader.events_in(self._text(others), words)
        else:
            self._asked = self._event(words)

    def _text(self, words: Sequence[Word]) -> EventText:
        return EventText(words, self._reader.names, is_a_question=True)

    def _event(self, words: Sequence[Word]) -> Asked:
        return self._text(words).meaning(self._reader.is_a_table)

    @property
    def names(self) -> list[Thing]:
        return list(self._facts.names)

    @property
    def _kind(self) -> str:
        return "chance" if self._asked else "outcomes" if self._pair is None else "independence"

    def _said(self) -> list[str]:
        return [*self._said_facts(), self._said_question()]

    def _said_facts(self) -> list[str]:
        """A large table's cells would make a sentence that nobody reads."""
        facts, said = self._facts, []
        if len(facts.groups) == 2:
            rows, columns = map(listed, facts.groups)
            said.append(say("notation.said.table", rows=rows, columns=columns))
            facts = replace(facts, groups=[], values=facts.values[self._cells :])
        told = facts.told()
        return [*said, say("notation.said.facts", facts=in_a_row(told))] if told else said

    def _said_question(self) -> str:
        if self._asked or self.unknown:
            return say("notation.said.find", it=self._asked or self.unknown)
        if self._pair is None:
            return say("notation.said.find_table")
        if self._reader.is_a_table and not self._pair:
            return say("notation.said.find_table_independent")
        return say("notation.said.find_independent", events=listed(self._pair or self.names[:2]))

    def at(self, value: Number) -> Self:
        settled = super().at(value)
        settled._facts = self._facts.at(self._facts.letters[0], Fraction(value))  # noqa: SLF001
        return settled

    def model(self) -> Venn | None:
        return None if self.unknown else Venn(self._facts)

    @cached_property
    def _people(self) -> dict[tuple[Phrase, ...], float]:
        """Each cell of the table with its chance. Facts that leave one open are refused."""
        known, given = Knowledge(self._facts), self._asked.given if self._asked else None
        cells = product(*known.sides)
        return {cell: float(known.chance(Asked(all_of(list(cell)), given))) for cell in cells}

    def trial(self, dice: Random) -> tuple[list[Thing], bool | Number | None]:
        if self.unknown or self._asked is None:
            return super().trial(dice)
        [person] = dice.choices(list(self._people), list(self._people.values()))
        names = {each.name for each in person}
        return [str(each) for each in person], self._asked.event.holds(names.__contains__)

    def question(self) -> object:
        if not self.unknown:
            return self._question_at(self._value)
        if "answer" not in self._fields:
            return solutions_of(self._facts, self.unknown)
        sign, answer = self._stated()
        if sign != "=" or self._asked is None:
            raise self._fields.refuse("answer", "needs_equal")
        return solutions_of(self._facts, self.unknown, self._asked, answer)

    def _question_at(self, unknown: Fraction) -> Question:
        known = Knowledge(self._facts)
        if self._pair is not None:
            return Independence(known, self._pair)
        return chance_of(known, self._asked) if self._asked else table_of(known)
