"""Which steps suit a question that is made from others."""

from dataclasses import replace

from cardmath.chance.events.expressions import Event
from cardmath.chance.questions.algebra.exact import law_given
from cardmath.chance.questions.algebra.nodes import may_fail, node
from cardmath.chance.questions.algebra.terms import Term, worlds_in
from cardmath.chance.questions.question import TRIALS, Chance, question_for
from cardmath.errors import NoExactAnswerError
from cardmath.language import say
from cardmath.present.derivations.trees import quotient
from cardmath.present.derivations.variables import moments
from cardmath.present.derivations.variables.board import Board
from cardmath.present.derivations.variables.chances import chance_of_event, result_alone
from cardmath.present.derivations.variables.distributions import distribution
from cardmath.present.worked.steps import Step


def derive(term: Term) -> list[Step]:
    try:
        return _worked_out(term)
    except NoExactAnswerError:
        question = question_for(term)
        if not question.basis:
            raise
        sample = question.sample(TRIALS, 0)
        return [moments.sampled(sample if isinstance(question, Chance) else sample.mean)]


def _worked_out(term: Term) -> list[Step]:
    board, expression = Board(term), term.expression
    if not isinstance(expression, Event):
        return distribution(board)
    if term.given is None:
        return chance_of_event(board, expression)
    law_given(term)  # refuses a condition that cannot be met
    if not worlds_in(expression) & worlds_in(term.given):
        return [Step(say("law.no_bearing")), *chance_of_event(board, expression)]
    if may_fail(expression):
        return [Step(say("statistic.kept"), board.number(law_given(term)[True]))]
    both = _told("law.both", chance_of_event(board, node("and", expression, term.given)))
    condition = _told("law.condition", chance_of_event(board, term.given))
    return [condition, both, quotient(both.formula, condition.formula)]


def _told(key: str, steps: list[Step]) -> Step:
    """The result alone, where its working would not fit on a board."""
    last = result_alone(steps)
    return replace(last, text=f"{say(key)} {last.text}" if len(steps) == 1 else say(key))
