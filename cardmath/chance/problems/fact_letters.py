"""The value of a letter that stands in some stated facts."""

from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from cardmath.chance import presenting
from cardmath.chance.answers.estimate import Estimate
from cardmath.chance.problems.amounts import Amount
from cardmath.chance.problems.fact_questions import chance_of
from cardmath.chance.problems.facts import UNIT
from cardmath.chance.problems.independence import NotLinearError
from cardmath.chance.problems.knowledge import Knowledge
from cardmath.chance.problems.phrases import Asked
from cardmath.chance.problems.solutions import Solutions
from cardmath.chance.problems.stated import Stated, shown
from cardmath.chance.problems.unknowns import solve_for
from cardmath.chance.questions.question import TRIALS, Chance
from cardmath.chance.values import OutcomeDict
from cardmath.errors import ImpossibleError, SettingError, TooFewFactsError
from cardmath.language import listed, quoted, say

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

PROBES = [Fraction(n, 37) for n in range(1, 37, 2)]


def solutions_of(
    stated: Stated, letter: str, asked: Asked | None = None, answer: Amount | None = None
) -> Solutions:
    """The values that the facts allow. That `asked` has the chance `answer` is one more fact."""
    if asked and answer:
        if not answer.factors and answer.constant <= 1:  # a larger one is a head count
            stated = replace(stated, chances={*stated.chances, asked})
        stated = replace(stated, values=[*stated.values, (asked, answer)])
    if letter not in stated.letters:
        raise SettingError(
            say("venn.no_letter", value=quoted(letter), known=listed(stated.letters))
        )
    try:
        return LetterSolutions(Knowledge(stated), letter)
    except NotLinearError as refusal:
        unsettled = refusal
        if stated.letters != [letter] or stated.has_counts:
            raise
        if not (targets := [each for each in stated.values if not each[1].factors]):
            raise
    # A cubic, or a root that is no fraction: the last plain fact becomes the answer to aim for.
    last, target = targets[-1]
    others = replace(stated, values=[each for each in stated.values if each is not targets[-1]])

    def question_with(value: Fraction) -> Chance:
        return chance_of(Knowledge(others.at(letter, value)), last)

    # If the letter's value does not settle the rest, the facts are refused as too few.
    for value in PROBES:
        try:
            question_with(value)
        except ImpossibleError:
            continue
        except TooFewFactsError:
            raise unsettled from None
        break
    is_percent = any("%" in each.text for each in stated.amounts if each.factors)
    return solve_for(question_with, letter, "amount" if is_percent else "chance", shown(target))


class LetterSolutions(Solutions):
    """Found by elimination, so there is no search to show. A sample checks one of the facts."""

    def __init__(self, known: Knowledge, letter: str) -> None:
        form = known.unknowns.of_letter(letter)
        values = {cone.implied.ratio(form, UNIT) for cone in known.cones}
        if None in values:
            raise known.too_few(letter, form, UNIT)
        found = sorted(each for each in values if each is not None)
        list.__init__(self, (int(each) if each.denominator == 1 else each for each in found))
        self._known, self._letter = known, letter

    @property
    def title(self) -> str:
        return say("solve.title", unknown=self._letter)

    def sample(self, trials: int = TRIALS, seed: int | None = None) -> OutcomeDict[Estimate]:
        return {value: self._check(value).sample(trials, seed) for value in self}

    def explain(self) -> "presenting.steps.Steps":
        steps = presenting.venn_steps.to_letter(self._known, self._letter, self)
        return presenting.steps.Steps(self.title, steps)

    def plot(self) -> "Figure":
        return self._check(self[0]).plot()

    def _check(self, value: Fraction) -> Chance:
        """The last stated chance, or else the chance of an event whose amount holds the letter."""
        stated = self._known.stated
        shares = [asked for asked, amount in stated.values if stated.is_share(asked, amount)]
        lettered = [asked for asked, amount in stated.values if self._letter in amount.factors]
        asked = (shares or lettered or [stated.values[0][0]])[-1]
        return chance_of(Knowledge(stated.at(self._letter, Fraction(value))), asked)
