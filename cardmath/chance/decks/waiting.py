"""Draw until a hit: how many cards does that take?"""

import math
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import TYPE_CHECKING

from cardmath.arguments import PastLimitError, as_fraction, needs_numbers, whole
from cardmath.chance import presenting
from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.answers.endless import UntilHits
from cardmath.chance.answers.exact_numbers import Exact, as_exact, is_formula, tidy
from cardmath.chance.decks.draw import MOST_DRAWN
from cardmath.chance.decks.event_waits import waiting_until
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import Expression, as_event
from cardmath.chance.naming import name_of
from cardmath.chance.questions.calculation import Calculation
from cardmath.chance.questions.question import Chance, Outcomes
from cardmath.errors import ImpossibleError, SettingError
from cardmath.language import Text, say

if TYPE_CHECKING:
    from numpy.random import Generator

    from cardmath.chance.sampling import Batch

LONGEST_PLAYED, LONGEST_MEAN = 500, 10**12  # mean waits


@dataclass(frozen=True)
class Wait:
    """Of the draw's cards, `good` are hits, called `name`. It ends by card `last`, if by any."""

    draw: DrawSpec
    good: Exact
    name: Text | str
    hits: int
    last: int | None

    @property
    def size(self) -> Exact:
        return self.draw.deck_size

    @property
    def is_cut_short(self) -> bool:
        if self.last is None:
            return False
        if self.draw.replace:
            return bool(self.good != self.size)
        return bool(self.last < self.size - self.good + self.hits)

    def ends_on(self, card: int) -> Exact:
        """The earlier cards hold all the hits but one, and this card is the last hit."""
        size, good, hits = self.size, self.good, self.hits
        if self.draw.replace:
            ways = comb(card - 1, hits - 1) * good**hits * (size - good) ** (card - hits)
            return as_exact(ways) / size**card
        return Fraction(comb(card - 1, hits - 1) * comb(size - card, good - hits), comb(size, good))

    def exact(self) -> Distribution:
        if self.last is None:
            return UntilHits(self.hits, tidy(as_exact(self.good) / self.size))
        chances = {card: self.ends_on(card) for card in range(self.hits, self.last)}
        return Distribution({**chances, self.last: 1 - sum(chances.values(), Fraction())})

    def trials(self, count: int, rng: "Generator") -> "Batch":
        import numpy as np

        from cardmath.chance.sampling import Batch

        if self.draw.is_symbolic:
            raise needs_numbers(*self.draw.copies)
        size, good, hits = self.size, self.good, self.hits
        if self.last is None and hits * size > LONGEST_PLAYED * good:
            # Too long to play out one try at a time, so numpy skips from hit to hit.
            return Batch.of(hits + rng.negative_binomial(hits, good / size, count))
        found, drawn = np.zeros((2, count), dtype=np.int64)
        going, card = np.arange(count), 0
        while len(going) and card != self.last:
            # The hits lie first among the cards that are left, and one place is picked.
            if self.draw.is_spinner:
                found[going] += rng.random(len(going)) < good / size
            else:
                places = rng.integers(size if self.draw.replace else size - card, size=len(going))
                found[going] += places < (good if self.draw.replace else good - found[going])
            drawn[going] += 1
            going, card = going[found[going] < hits], card + 1
        return Batch.of(drawn)


def waiting_for(draw: DrawSpec, hit: object, hits: int, limit: int | None) -> Outcomes:
    hits = whole("hits", hits, 1, MOST_DRAWN)
    if isinstance(hit, Expression):
        if hits > 1:
            raise SettingError(say("chain.hits_of_an_event"))
        return waiting_until(draw, as_event(hit), limit)
    if draw.is_symbolic and not draw.replace:
        raise needs_numbers(*draw.copies)
    try:
        wanted = draw.matching([hit])
    except TypeError as failure:  # as `sum` raises for one card
        raise SettingError(say("waiting.one_card")) from failure
    good = sum(n for card, n in zip(draw.cards, draw.copies, strict=True) if card in wanted)
    if not is_formula(good) and good < (1 if draw.replace else hits):
        key = "waiting.never" if draw.is_spinner else "draw.never_hits"
        cause = say(key, hits=hits, there=good, hit=name_of(hit))
        raise ImpossibleError(cause + (f" {say('waiting.one_card')}" if callable(hit) else ""))
    ends = [] if limit is None else [whole("limit", limit, hits, MOST_DRAWN)]
    if not draw.replace or good == draw.deck_size:
        ends.append(int(draw.deck_size - good) + hits)  # the longest wait meets every miss first
    is_too_rare = not (ends or draw.is_symbolic) and hits * draw.deck_size > LONGEST_MEAN * good
    if min(ends, default=0) > MOST_DRAWN or is_too_rare:
        raise PastLimitError(say("draw.needs_limit", most=MOST_DRAWN))
    return Waiting(Wait(draw, good, name_of(hit), hits, min(ends, default=None)))


class Waiting(Outcomes):
    """How many cards or spins it takes to reach a hit."""

    def __init__(self, wait: Wait) -> None:
        draw, self._wait = wait.draw, wait
        words = {"count": wait.hits, "hit": wait.name, "plural": draw.noun.plural}
        title = Text("waiting.spins", **words)
        if not draw.is_spinner:
            title = Text("waiting.cards", deck=draw.whole_deck, **words)
            title = Text("ask.replacing", draw=title) if draw.replace else title
        title = Text("ask.stopping", draw=title, limit=wait.last) if wait.is_cut_short else title
        super().__init__(
            title,
            Calculation(wait.exact, wait.trials, lambda: presenting.waiting_steps.derive(wait)),
        )
        self.in_decimals = draw.in_decimals

    def chance(self, outcome: object) -> Chance:
        asked = super().chance(outcome)
        return asked.explained_by(
            lambda: presenting.waiting_steps.methods_for_outcomes(self._wait, outcome)
        )

    def at_most(self, bound: float) -> Chance:
        return self._bounded(super().at_most(bound), math.floor(as_fraction(bound)), True)

    def at_least(self, bound: float) -> Chance:
        return self._bounded(super().at_least(bound), math.ceil(as_fraction(bound)) - 1, False)

    def _bounded(self, asked: Chance, most: int, is_within: bool) -> Chance:
        return asked.explained_by(
            lambda: presenting.waiting_steps.methods_for_bound(self._wait, most, is_within)
        )
