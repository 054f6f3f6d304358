"""A story in stages: choose an urn and then draw, move a ball across, or test and retest."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from cardmath.chance import nouns, presenting
from cardmath.chance.answers.distribution import Distribution, in_order
from cardmath.chance.decks.draw import Asked as Kind, Test
from cardmath.chance.events.expressions import (
    Event,
    Expression,
    as_event,
    as_expression,
    chance_of,
    conditioned,
)
from cardmath.chance.problems.sources import Skip
from cardmath.chance.problems.stage_events import Reader, stage
from cardmath.chance.problems.story import Route, Stage, Story
from cardmath.chance.questions.algebra.terms import Drawn
from cardmath.chance.questions.calculation import Calculation
from cardmath.chance.questions.question import Chance, Outcomes, TwoWay
from cardmath.chance.values import Outcome, UserFunction
from cardmath.errors import SettingError
from cardmath.language import Text, listed, say

if TYPE_CHECKING:
    from numpy.random import Generator

    from cardmath.chance.sampling import Batch

MOST_STAGES = 50
TELLING = nouns.Telling(nouns.Noun(Text("stages.stage"), Text("stages.stages")))
Asked = Expression | UserFunction | str


class Stages:
    """Each keyword names a stage, in the order that they happen.

    A stage is a deck (one card is drawn), a spinner, a draw or a question about a draw. It may
    also be a function that takes earlier stages by name and returns one of those, or
    `Stages.SKIP` where the stage does not happen. Its outcome there is None.
    """

    SKIP = Skip.SKIP

    def __init__(self, /, **stages: Stage) -> None:
        if not 0 < len(stages) <= MOST_STAGES:
            raise SettingError(say("stages.how_many", most=MOST_STAGES))
        self._story = Story(stages)

    def chance(self, event: Test, given: Test | None = None) -> Chance:
        """The chance of an event such as `stage("urn") == "A"`, or of a function of stages."""
        asked = as_event(event)
        return self._question(Chance, chance_of(asked), asked, given)

    def map(self, measure: Asked, given: Test | None = None) -> Outcomes:
        """The distribution of one stage, by its name, or of a measure or function of stages."""
        asked = _expression(measure)
        return self._question(Outcomes, asked, asked, given)

    def table(self, rows: Asked, columns: Asked, given: Test | None = None) -> TwoWay:
        """A two-way table of two stages, events, measures or functions."""
        down, across = _expression(rows), _expression(columns)
        title = self._title(Text("ask.table", rows=down, columns=across), given)
        table = TwoWay(title, self.calculation_of([down, across], given), down, across)
        return table.tied_to(self, *self._story.worlds())

    def tree(self) -> "presenting.tree.Tree":
        """The whole tree, with no path marked."""
        return presenting.story_tree.whole_tree(self._story)

    def __repr__(self) -> str:
        return f"<Stages: {', '.join(self._story.names)}>"

    def _repr_html_(self) -> str:
        return presenting.story_tree.panel(self._story, self._description())

    def _description(self) -> Text:
        return Text("stages.title", names=nouns.Phrase(lambda: listed(self._story.names)))

    def _question(
        self, kind: type[Kind], name: object, asked: Expression, given: Test | None
    ) -> Kind:
        condition = None if given is None else as_event(given)
        calculation, drawn = self.calculation_of([asked], condition), Drawn(self, asked, condition)
        # A stage is drawn afresh, but a reader may well take it for the draw that it was made from.
        return kind(self._title(name, condition), calculation, drawn=drawn).tied_to(
            *self._story.worlds()
        )

    def _title(self, asked: object, given: Test | None) -> Text:
        asked = conditioned(asked, None if given is None else as_event(given))
        return nouns.told(Text("ask.about", draw=self._description(), asked=asked), TELLING)

    def calculation_of(self, asked: Sequence[Expression], given: Test | None) -> Calculation:
        story = self._story
        condition: Event | None = None if given is None else as_event(given)
        reader = Reader(story, asked if condition is None else [*asked, condition])

        def answer(route: Route) -> tuple[Outcome, bool]:
            """What was asked, and whether the condition is met."""
            values = reader(route)
            outcome = values[0] if len(asked) == 1 else values[: len(asked)]
            return outcome, condition is None or bool(values[-1])

        def exact() -> Distribution:
            chances: dict[Outcome, Fraction] = defaultdict(Fraction)
            for route, chance in story.paths(reader.depth):
                outcome, is_met = answer(route)
                chances[outcome] += chance if is_met else 0
            return Distribution({outcome: chances[outcome] for outcome in in_order(chances)})

        def trials(count: int, rng: "Generator") -> "Batch":
            import numpy as np

            from cardmath.chance.sampling import Batch

            outcomes: list[Outcome] = []
            which = np.full(count, -1)
            for route, these in story.play(Route(), np.arange(count), reader.depth, rng):
                outcome, is_met = answer(route)
                if is_met:
                    which[these] = len(outcomes)
                    outcomes.append(outcome)
            return Batch(outcomes, which[which >= 0])

        return Calculation(
            exact,
            trials,
            is_instant=lambda: story.is_small(reader.depth),
            methods=lambda: presenting.stage_steps.methods(
                story, reader.depth, answer, asked, condition
            ),
        )


def _expression(asked: Asked) -> Expression:
    return stage(asked) if isinstance(asked, str) else as_expression(asked)
