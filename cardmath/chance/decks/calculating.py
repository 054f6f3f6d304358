"""Answer a question about a draw: by counting the ways, and by dealing real cards."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from cardmath.chance import presenting
from cardmath.chance.answers.distribution import Distribution, in_order
from cardmath.chance.decks import counting
from cardmath.chance.decks.layout import Layout
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import Event, Expression
from cardmath.chance.questions.calculation import Calculation
from cardmath.chance.sampling.arrays import CELLS_AT_ONCE, Ints
from cardmath.chance.sampling.batches import Batch
from cardmath.chance.sampling.dealing import LARGEST_SHUFFLED, deal_cards


def dealt(draw: DrawSpec, trials: int, rng: np.random.Generator) -> Ints:
    if draw.is_spinner:  # its whole numbers of copies may be too large for numpy
        chances = [copies / draw.deck_size for copies in draw.copies]
        return rng.choice(len(chances), size=(trials, draw.size), p=chances)
    return deal_cards(draw.copies, draw.size, trials, rng, draw.replace)


def calculation_for(
    draw: DrawSpec, asked: Sequence[Expression], condition: Event | None
) -> Calculation:
    layout = Layout(draw, asked if condition is None else [*asked, condition])

    def met(outcome: tuple[Any, ...]) -> bool:
        return condition is None or outcome[-1]

    def answer(outcome: tuple[Any, ...]) -> Any:
        return outcome[0] if len(asked) == 1 else outcome[: len(asked)]

    def exact() -> Distribution:
        ways: Counter[Any] = Counter()
        for outcome, count in counting.count_ways(layout).items():
            ways[answer(outcome)] += count if met(outcome) else 0
        return Distribution({outcome: ways[outcome] for outcome in in_order(ways)})

    def trials(count: int, rng: np.random.Generator) -> Batch:
        batch = layout.outcomes(dealt(draw, count, rng))
        kept = np.array([met(outcome) for outcome in batch.outcomes])[batch.which]
        return batch.part(kept).map(answer)

    width = max(draw.size, min(draw.deck_size, LARGEST_SHUFFLED), 1)
    return Calculation(
        exact,
        trials,
        methods=lambda: presenting.draw_steps.methods(draw, asked, condition),
        is_instant=lambda: counting.work(layout) <= counting.INSTANT_WORK,
        batch=CELLS_AT_ONCE // width,
    )
