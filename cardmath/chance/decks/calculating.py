"""Answer a question about a draw: by counting the ways, and by dealing real cards."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import compress
from typing import TYPE_CHECKING

from cardmath.arguments import needs_numbers
from cardmath.chance import presenting
from cardmath.chance.answers.distribution import Distribution, in_order
from cardmath.chance.answers.hits import OverAPower
from cardmath.chance.decks import counting
from cardmath.chance.decks.layout import Layout
from cardmath.chance.decks.routes import binomial
from cardmath.chance.decks.routes.tracking import Tracker, dealing_order
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import Event, Expression
from cardmath.chance.events.gauges import RunningGauge
from cardmath.chance.questions.calculation import Calculation
from cardmath.chance.values import Count, Outcome
from cardmath.time_limit import INSTANT_WORK, LARGEST_SHUFFLED

if TYPE_CHECKING:  # counting needs no numpy, which is slow to load
    from numpy.random import Generator

    from cardmath.chance.sampling import Batch, Ints

LONGEST_DEALT = 2_000  # past this, only the number of cards of each group is dealt
CELLS_IN_A_BATCH = 4_000_000  # to bound the memory
LONG_BITS = 10_000


def dealt(draw: DrawSpec, trials: int, rng: "Generator") -> "Ints":
    from cardmath.chance.sampling.dealing import deal_cards, spin

    if draw.dealer:
        return draw.dealer(trials * draw.size, rng).reshape(trials, draw.size)
    if draw.is_symbolic:
        raise needs_numbers(*draw.copies)
    if draw.is_spinner:  # its whole numbers of copies may be too large for numpy
        return spin([copies / draw.deck_size for copies in draw.copies], draw.size, trials, rng)
    return deal_cards(draw.copies, draw.size, trials, rng, draw.replace)


def calculation_for(
    draw: DrawSpec, asked: Sequence[Expression], condition: Event | None
) -> Calculation:
    layout = Layout(draw, asked if condition is None else [*asked, condition])
    return Calculation(
        partial(_exact, layout, len(asked)),
        partial(_trials, layout, len(asked)),
        methods=lambda: presenting.draw_steps.methods(draw, asked, condition),
        is_instant=partial(_is_instant, layout),
        batch=max(1, CELLS_IN_A_BATCH // _cells_in_a_trial(layout)),
    )


def _is_instant(layout: Layout) -> bool:
    if counting.work(layout) <= INSTANT_WORK or binomial.unlisted(layout):
        return True
    tail = binomial.route(layout)  # its work is for the longest sum, which few events need
    return tail is not None and tail.work <= 3 * INSTANT_WORK


def _exact(layout: Layout, asked: int) -> Distribution:
    """The expression after the first `asked`, if there is one, is the condition."""
    route = counting.best_route(layout)
    if route.work > INSTANT_WORK and (unlisted := binomial.unlisted(layout)):
        return unlisted
    columns, counts = counting.counted(layout, route)
    answers = columns[0] if asked == 1 else zip(*columns[:asked], strict=True)
    rows: Iterable[tuple[Outcome, Count]] = zip(answers, counts, strict=True)
    ways: dict[Outcome, Count] = {}
    for answer, count in compress(rows, columns[-1]) if len(columns) > asked else rows:
        ways[answer] = ways.get(answer, 0) + count
    if (ordered := in_order(ways)) != list(ways):
        ways = {answer: ways[answer] for answer in ordered}
    whole = sum(ways.values())
    if layout.is_symbolic or not whole:
        return Distribution({answer: layout.as_usual(count) for answer, count in ways.items()})
    if whole.bit_length() > LONG_BITS and layout.draw.replace and len(columns) == asked:
        return OverAPower(ways, whole, layout.deck_size)
    return Distribution.of_ways(ways, whole)


def _trials(layout: Layout, asked: int, count: int, rng: "Generator") -> "Batch":
    import numpy as np

    if _is_tallied(layout):
        batch = _tallied(layout, count, rng)
    else:
        batch = layout.outcomes(dealt(layout.draw, count, rng))
    if len(layout.expressions) > asked:
        batch = batch.part(np.array(batch.map(lambda outcome: outcome[-1]).outcomes)[batch.which])
    return batch.map(lambda outcome: outcome[0] if asked == 1 else outcome[:asked])


def _cells_in_a_trial(layout: Layout) -> int:
    if _is_tallied(layout):
        return len(layout.groups) * len(layout.parts)
    deck = 1 if layout.is_symbolic else min(layout.deck_size, LARGEST_SHUFFLED)
    return max(layout.draw.size, deck, 1)


def _is_tallied(layout: Layout) -> bool:
    return (
        layout.draw.size > max(LONGEST_DEALT, 40 * len(layout.groups))
        and not (layout.draw.dealer or layout.is_symbolic)
        and all(isinstance(each, RunningGauge) and not each.needs_order for each in layout.gauges)
    )


def _tallied(layout: Layout, count: int, rng: "Generator") -> "Batch":
    """A very long draw, where numpy says how many of each group fell in each part."""
    import numpy as np

    from cardmath.chance.sampling import Batch

    groups, parts = dealing_order(layout), layout.watched
    tracker = Tracker(layout, groups, layout.leaves)
    chances = [group.copies / layout.deck_size for group in groups]
    tallies = [rng.multinomial(len(part), chances, count).T.tolist() for part in parts]
    states = [tracker.start] * count
    for index in range(len(groups)):
        for part, tally in zip(parts, tallies, strict=True):
            states = list(
                map(tracker.mover(index, part[0], part is parts[-1]), states, tally[index])
            )
    columns = layout.columns(tracker.readings(states), count)
    return Batch(list(zip(*columns, strict=True)), np.arange(count))
