"""Many draws with replacement that have two results, where the table would be too large."""

from collections.abc import Sequence
from fractions import Fraction

from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.answers.hits import ManyHits, tail_work, ways_by_label
from cardmath.chance.answers.unlisted import Moved
from cardmath.chance.decks.layout import Layout
from cardmath.chance.decks.routes import powers
from cardmath.chance.decks.routes.route import Counted, Route
from cardmath.chance.decks.routes.sums import Sums
from cardmath.chance.events.expressions import Event
from cardmath.chance.events.linear_forms import linear_form

ALWAYS_LISTED = 2_000  # draws, however long their chances are


def route(layout: Layout) -> Route | None:
    """For events: one long sum for each outcome but the last."""
    if not _suits(layout) or not all(isinstance(each, Event) for each in layout.expressions):
        return None
    size, hit = len(layout.watched[0]), Fraction(layout.groups[0].copies, layout.deck_size)

    def count() -> Counted:
        labels = list(zip(*_columns(layout, range(size + 1)), strict=True))
        return Counted.of(ways_by_label(labels, hit))

    sums = 2 ** len(layout.expressions) - 1
    return Route(size * layout.outcome_work + sums * tail_work(size, hit, size // 2), count)


def unlisted(layout: Layout) -> Distribution | None:
    """For a measure that grows by the same amount with each hit."""
    if not _suits(layout) or len(layout.expressions) > 1 or layout.draw.size <= ALWAYS_LISTED:
        return None
    if not all(term.leaf for term, _ in linear_form((layout.expressions[0], 1)).terms):
        return None
    ((start, second),) = _columns(layout, [0, 1])
    size, hit = len(layout.watched[0]), Fraction(layout.groups[0].copies, layout.deck_size)
    if second == start:
        return Distribution({start: 1})
    if second < start:
        start, second, hit = (
            start + size * (second - start),
            start + (size - 1) * (second - start),
            1 - hit,
        )
    hits = ManyHits(size, hit)
    return (
        hits if (start, second) == (0, 1) else Moved(hits, second - start, Distribution({start: 1}))
    )


def _suits(layout: Layout) -> bool:
    return powers.suits(layout) and len(layout.groups) == 2 and len(layout.watched) == 1


def _columns(layout: Layout, hits: Sequence[int]) -> list[Sequence[int | Fraction]]:
    """The expressions' values, for these numbers of cards from the first group."""
    sums, part = Sums(layout, layout.groups), layout.watched[0]
    hit, miss = sums.steps_at(part[0])
    start = miss * len(part)
    return layout.columns(sums.readings([start + n * (hit - miss) for n in hits]), len(hits))
