"""A problem about a random variable that is given by its table or by its name."""

from fractions import Fraction
from typing import Any

from cardmath import chance
from cardmath.chance.events.expressions import plain
from cardmath.chance.questions.question import Outcomes
from cardmath.language import say, worded
from cardmath.notation.events.checks import shown
from cardmath.notation.events.claims import Check
from cardmath.notation.problems.base import Problem
from cardmath.notation.problems.fields import Fields
from cardmath.notation.text.names import Thing
from cardmath.notation.text.words import in_field, words_of
from cardmath.notation.variables.laws import Law, read_law
from cardmath.notation.variables.questions import Summary, VariableReader
from cardmath.notation.variables.tables import TypedVariable, read_table
from cardmath.notation.variables.wording import Wording


class VariableProblem(Problem):
    """With no question, it is the variable itself that is asked for."""

    def __init__(self, fields: Fields) -> None:
        super().__init__(fields)
        text, wording = fields.texts["variable"], Wording()
        with in_field("variable", text):
            self.stated: Law | TypedVariable = read_law(words_of(text), wording) or read_table(text)
        law = self.stated.name if isinstance(self.stated, Law) else ""
        self._reader = reader = VariableReader(self.stated.letter, law, wording)
        self._asked: Check | Summary = Summary()
        self._given: Check | None = None
        if "ask" in fields:
            self._asked, self._given = fields.read("ask", lambda _: reader.read(fields.asked))
        if given := fields.read_condition(reader.read_event):
            if self._given:
                raise fields.refuse("given", "two_conditions")
            self._given = given
        self.statistic = self._asked.statistic if isinstance(self._asked, Summary) else ""
        if isinstance(self.stated, TypedVariable):
            self._find_unknown(chance=self.stated.contents.amounts.values())
            return
        kinds = {"n": "draws", "p": "chance"}
        amounts = self.stated.parameters.items()
        self._find_unknown(**{kinds.get(x, "amount"): [n] for x, n in amounts if n.factors})

    @property
    def names(self) -> list[Thing]:
        return [self.stated.letter]

    @property
    def _kind(self) -> str:
        if isinstance(self._asked, Check):
            return "chance"
        return "outcomes" if self._asked.share is None else "percentile"

    def _said(self) -> list[str]:
        asked, name = self._asked, self.stated.letter
        said = [self.stated.said()]
        if self._given:
            condition = say("wording.is", it=name, what=self._given.words)
            said.append(say("notation.said.given", it=condition))
        if isinstance(asked, Check):
            return [*said, self._said_find(say("wording.is", it=name, what=asked.words))]
        if asked.share is None:
            return [*said, self._said_find(worded(asked.of.text if asked.of else name))]
        key = "find_cut" if self._reader.law == "normal" else "find_percentile"
        return [*said, say(f"notation.said.{key}", share=f"{shown(100 * asked.share)}%")]

    def model(self) -> None:
        """It has no deck or spinner."""

    def _question_at(self, unknown: Fraction) -> Any:
        variable, asked = self.stated.at(unknown), self._asked
        if isinstance(asked, Check):
            question = _chance_of(variable, asked)
        elif asked.of:
            powers = {x: variable**2 if x[1:] else variable for x in asked.of.factors}
            terms = [
                powers[x] if n == 1 else plain(n) * powers[x] for x, n in asked.of.factors.items()
            ]
            question = sum(terms[1:], terms[0])
            question = question + plain(asked.of.constant) if asked.of.constant else question
        else:
            question = variable
        if self._given:
            question = question.given(_chance_of(variable, self._given))
        if isinstance(asked, Summary) and asked.share is not None:
            return chance.quantile(question, asked.share)
        return question


def _chance_of(variable: Outcomes, check: Check) -> Any:
    return check.holds(variable) if check.only_compares else variable.chance(check.holds)
