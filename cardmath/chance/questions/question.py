"""Questions about one random outcome: a chance, and a variable with many outcomes."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial, reduce
from operator import ge, le
from typing import TYPE_CHECKING, Any, Self

from cardmath.arguments import as_fraction, function_of, is_number
from cardmath.chance import presenting
from cardmath.chance.answers.distribution import (
    Distribution,
    as_test,
    compared_with,
    in_order,
    yes_or_no,
)
from cardmath.chance.answers.estimate import Estimate
from cardmath.chance.answers.exact_numbers import Exact, is_formula
from cardmath.chance.answers.sample import Sample
from cardmath.chance.answers.two_way import JointDistribution
from cardmath.chance.events.expressions import COMPARISONS, Event, Expression, Measure, constant
from cardmath.chance.naming import label, written
from cardmath.chance.questions.algebra import terms
from cardmath.chance.questions.algebra.deriving import asked_of_its_world, derived
from cardmath.chance.questions.algebra.nodes import LOGIC
from cardmath.chance.questions.algebra.operators import Arithmetic, Logic
from cardmath.chance.questions.algebra.terms import Drawn, Term
from cardmath.chance.questions.calculation import Calculation, Methods
from cardmath.chance.questions.four_ways import TRIALS as TRIALS, Question as Question
from cardmath.chance.symbols import read_formula
from cardmath.chance.values import Columns, OfOutcome, Outcome, UserFunction
from cardmath.errors import SettingError
from cardmath.language import Text, listed, quoted, say

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

A_GAME = object()
MOST_COMPARED = 60


class Experiment(Question):
    """A question about one random outcome. `drawn` says what it asks of its draw, if it has one."""

    in_decimals = False  # whether steps write a chance as 0.3 or as 3/10
    is_derived = False  # whether it was made from other questions, as 2 * X is

    def __init__(
        self,
        title: Text | str,
        calculation: Calculation,
        order: Sequence[Outcome] | None = None,
        drawn: Drawn | None = None,
    ) -> None:
        super().__init__(title, calculation.basis)
        self.calculation = calculation if order is None else replace(calculation, order=order)
        self.drawn = drawn
        # Any two questions about a game may be about the same cards.
        self.ties: list[object] = [] if self.basis is None else [A_GAME]

    def tied_to(self, *sources: object) -> Self:
        """Says that it shares its randomness with other questions about these."""
        self.ties += sources
        return self

    def explained_by(self, methods: Callable[[], Methods]) -> Self:
        self.calculation = replace(self.calculation, methods=methods)
        return self

    @cached_property
    def term(self) -> Term:
        """This question as an expression over simpler ones."""
        return terms.term_of(self, isinstance(self, Chance))

    @cached_property
    def distribution(self) -> Distribution:
        return self.calculation.exact()

    def given(self, event: object) -> Any:
        """The same question, once an event such as `Y >= 1` is known to have happened."""
        if callable(event) and isinstance(self, Outcomes):
            event = self.chance(event)
        if isinstance(event, Expression) and self.drawn and not self.drawn.has_own_title:
            event = self.drawn.world.chance(event)
        if not isinstance(event, Chance):
            raise SettingError(say("variable.not_an_event", value=quoted(event)))
        return question_for(terms.conditioned_on(self.term, event.term))

    def repeat(self, times: int) -> Any:
        """A draw of so many values, each independent of the others and of this one."""
        from cardmath.chance.variables.repeats import repeated

        return repeated(self, times)

    def combined(self, sign: str, *operands: object) -> Any:
        if sign in COMPARISONS and isinstance(far := operands[1], float) and math.isinf(far):
            return self.combined("=" if COMPARISONS[sign](0, far) else "≠", self, self)
        order = self.calculation.order
        for other in operands if order and sign in "=≠" else ():
            self._check_spelling(() if isinstance(other, Question) else [other])
        return question_for(terms.combined(sign, *(term_of(x, sign in LOGIC) for x in operands)))

    def plot(self, trials: int = TRIALS, seed: int | None = 0) -> "Figure":
        return presenting.plots.plot_experiment(self, trials, seed)

    def _steps(self) -> list["presenting.steps.Step"]:
        return next(iter(self.calculation.methods().values()), self.calculation.steps)()

    def _methods(self) -> Methods:
        return self.calculation.methods()

    def is_instant(self) -> bool:
        return self.calculation.is_instant()

    def _check_spelling(self, outcomes: Sequence[object]) -> None:
        for each in outcomes:
            if (order := self.calculation.order) and each not in order:
                known = listed(order)
                raise SettingError(say("draw.no_such_outcome", value=quoted(each), known=known))


class Chance(Logic, Experiment):
    """How likely is it that something happens? Chances combine with `&`, `|` and `~`."""

    def exact(self) -> Fraction:
        return self.distribution[True]

    def sample(self, trials: int = TRIALS, seed: int | None = None) -> Estimate:
        return self.calculation.sample(trials, seed)[True]

    def explain(self, method: str | None = None) -> "presenting.steps.Steps":
        """The worked steps. With "normal", their `result` is the normal approximation."""
        if method != "normal":
            return super().explain(method)
        steps = presenting.variable_steps.by_normal_curve(self.term)
        return presenting.steps.Steps(self.title, steps, self.basis)

    @property
    def is_near_normal(self) -> bool:
        """Whether a textbook would use the normal approximation here."""
        return presenting.variable_steps.is_near_normal(self.term)

    def _methods(self) -> Methods:
        methods = super()._methods()
        if not (self.is_derived and self.is_near_normal):
            return methods
        own = methods or {"table": self.calculation.steps}
        return {**own, "normal": lambda: list(self.explain("normal"))}

    def indicator(self) -> "Outcomes":
        """The variable that is 1 when it happens, and 0 when it does not."""
        counted: Outcomes = question_for(terms.combined("function", Term(constant(int)), self.term))
        return counted


class Outcomes(Arithmetic, Experiment):
    """Which outcome, out of many? It is a random variable: add it, compare it, or `map` it.

    `order` lists all the outcomes, where they are fixed words.
    """

    def exact(self) -> Distribution:
        return self.distribution

    def sample(self, trials: int = TRIALS, seed: int | None = None) -> Sample:
        return self.calculation.sample(trials, seed)

    def table(self) -> Columns:
        """The exact answer as `{column: values}`, for `pandas.DataFrame()`."""
        return self.exact().table()

    def map(self, function: UserFunction, *others: "Outcomes") -> "Outcomes":
        """The variable `function(X)`. With others, as in `X.map(max, Y)`, it gets them all."""
        if isinstance(function, Mapping) and not others:
            function = partial(_looked_up, function)
        applied = Term(constant(function_of(1 + len(others), function)))
        mapped: Outcomes = question_for(
            terms.combined("function", applied, self.term, *(term_of(x) for x in others))
        )
        return mapped

    def between(self, low: float, high: float) -> Chance:
        """From `low` to `high`, both included."""
        event: Chance = (self >= low) & (self <= high)
        return event

    def chance(self, outcome: object) -> Chance:
        """The chance of one outcome, of any in a set, or of those that pass a function."""
        if isinstance(outcome, Expression | Question):
            raise SettingError(say("event.not_an_outcome"))
        name: Text | str = Text("ask.passes_test")
        wanted: Sequence[object] = ()
        if isinstance(outcome, range) and outcome.step == 1:
            name, wanted = Text("ask.from_to", low=outcome.start, high=outcome.stop - 1), outcome
        elif not callable(outcome):
            wanted = in_order(outcome) if isinstance(outcome, set | frozenset | list) else [outcome]
            self._check_spelling(wanted)
            name = " / ".join(map(label, wanted))
        is_few = 0 < len(wanted[: MOST_COMPARED + 1]) <= (1 if self.drawn else MOST_COMPARED)
        values = [("=", each) for each in wanted] if is_few and all(map(is_number, wanted)) else []
        return self._chance(as_test(outcome), name, lambda exact: exact.chance(outcome), values)

    def at_most(self, bound: float) -> Chance:
        name, test = Text("ask.at_most", bound=written(bound)), compared_with(bound, le)
        return self._chance(test, name, lambda exact: exact.at_most(bound), [("≤", bound)])

    def at_least(self, bound: float) -> Chance:
        name, test = Text("ask.at_least", bound=written(bound)), compared_with(bound, ge)
        return self._chance(test, name, lambda exact: exact.at_least(bound), [("≥", bound)])

    def _chance(
        self,
        test: Callable[[Outcome], object],
        name: Text | str,
        read: Callable[[Distribution], Exact],
        comparisons: Sequence[tuple[str, object]],
    ) -> Chance:
        """`comparisons` say the same as `test`, if any of them holds. There may be none."""

        def holds(outcome: Outcome) -> bool:
            return bool(test(outcome))

        parts = [terms.combined(sign, self.term, Term(constant(x))) for sign, x in comparisons]
        if parts:
            term = reduce(partial(terms.combined, "or"), parts)
        else:
            term = terms.combined("test", Term(constant(holds)), self.term)
        title = Text("ask.narrowed", title=self._title, event=name)
        narrowed = replace(
            self.calculation,
            exact=lambda: yes_or_no(read(self.exact())),
            trials=lambda trials, rng: self.calculation.trials(trials, rng).map(holds),
            steps=lambda: self._steps_to(holds, name),
            methods=lambda: self._methods_to(holds, name, term if parts else None),
            order=None,
            numbers=None,
        )
        is_direct = parts and self._is_a_measure and "distribution" not in vars(self)
        if self.is_derived:
            narrowed = replace(derived(term)[1], exact=narrowed.exact)
        elif is_direct and (asked := asked_of_its_world(term)) is not None:
            whole = asked.calculation  # it may not need the whole table
            narrowed = replace(narrowed, exact=whole.exact, is_instant=whole.is_instant)
        chance = Chance(title, narrowed)
        chance.term = term
        return chance

    @property
    def _is_a_measure(self) -> bool:
        drawn = self.drawn
        return drawn is not None and type(drawn.measure) is Measure and not drawn.has_own_steps

    def _methods_to(
        self, holds: Callable[[Outcome], bool], name: object, term: Term | None
    ) -> Methods:
        """The ways to explain a chance about a draw, which are those of the matching event."""
        if self.drawn is None or self.drawn.has_own_steps:
            return {}
        measure = self.drawn.measure
        if term and self._is_a_measure and (asked := asked_of_its_world(term)) is not None:
            return asked.calculation.methods()
        event = Event(
            Text("ask.narrowed", title=measure, event=name),
            measure.leaves,
            lambda readings: holds(measure.evaluate(readings)),
        )
        return self.drawn.world.chance(event, self.drawn.given).calculation.methods()

    def _steps_to(self, holds: OfOutcome[bool], name: Text | str) -> list["presenting.steps.Step"]:
        if self.calculation.steps_to:
            return self.calculation.steps_to(holds)
        return [*self._steps(), presenting.outcome_steps.adding_up(self.exact(), holds, name)]


class TwoWay(Outcomes):
    """A question whose outcomes are pairs."""

    def __init__(self, title: Text, calculation: Calculation, down: object, across: object) -> None:
        super().__init__(title, calculation)
        self._down, self._across = down, across

    def exact(self) -> JointDistribution:
        return JointDistribution(self.distribution, self._down, self._across)


def question_for(term: Term) -> Any:
    is_event = isinstance(term.expression, Event)
    question = Chance(*derived(term)) if is_event else Outcomes(*derived(term))
    question.term, question.is_derived = term, True
    return question


def term_of(value: object, is_event: bool = False) -> Term:
    """An operand: a variable or an event, a value, or a question such as a mean, for its value."""
    if is_event != isinstance(value, Chance):
        key = "variable.not_an_event" if is_event else "variable.not_a_number"
        raise SettingError(say(key, value=quoted(value)))
    if isinstance(value, Experiment):
        return value.term
    value = value.exact() if isinstance(value, Question) else value
    is_an_array = bool(getattr(value, "shape", ()))
    if is_an_array or isinstance(value, Expression | Mapping | set | list | range):
        raise SettingError(say("variable.not_an_operand", value=quoted(value)))
    if isinstance(value, float):
        as_fraction(value)  # refuses one that is not finite
    return Term(constant(read_formula(value) if is_formula(value) else value))


def _looked_up(entries: Mapping[object, object], outcome: Outcome) -> object:
    for name, value in entries.items():
        if as_test(name)(outcome):
            return value
    raise SettingError(say("event.no_entry", card=quoted(outcome)))
