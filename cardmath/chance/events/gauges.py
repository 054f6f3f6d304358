"""How each kind of measure is read: off dealt rows of cards, or built up group by group.

A gauge gives every card a whole-number mark. Cards with equal marks are alike to it, and that is
what lets an exact answer count groups of cards instead of listing hands.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from cardmath.arguments import as_fraction, function_of
from cardmath.chance.answers.distribution import as_outcome
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.hand import Hand, ordered_hand
from cardmath.chance.values import Card, Outcome, UserFunction
from cardmath.errors import SettingError
from cardmath.language import say

if TYPE_CHECKING:  # numpy itself is imported where cards are read, to keep `import cardmath` light
    from cardmath.chance.sampling import Ints, Marks


class Gauge:  # not an ABC, for which `isinstance` is slow
    """Reads the cards in `columns` of a deal. `seen[i]` is what it makes of the deck's card i."""

    needs_order = False  # whether the order of the cards in its columns matters

    def __init__(self, seen: Sequence[Outcome], columns: range) -> None:
        self.columns = columns
        self.seen: list[Any] = list(seen)  # each kind of gauge knows what these are
        self.kinds = list(dict.fromkeys(self.seen))
        self.marks = self._marks()

    def _marks(self) -> list[int]:
        numbers = {kind: number for number, kind in enumerate(self.kinds)}
        return [numbers[kind] for kind in self.seen]

    def _marked(self, rows: "Ints") -> "Marks":
        import numpy as np

        largest = max(map(abs, self.marks), default=0) * max(1, len(self.columns))
        marks = np.array(self.marks, dtype=np.min_scalar_type(-1 - largest))
        return marks.take(rows[:, self.columns.start : self.columns.stop])

    def read(self, rows: "Ints") -> "Marks":
        """The final state for each row of card indexes."""
        raise NotImplementedError

    def value(self, state: int) -> Any:
        """What a final state means."""
        return state


class RunningGauge(Gauge):
    """A gauge whose state, from 0, can be built up as cards arrive in any order."""

    counts_copies = True  # false if it matters only which marks came up, and not how often

    def add(self, state: int, mark: int, copies: int) -> int:
        raise NotImplementedError

    def states(self, order: Sequence[int]) -> int:
        """At most how many states there are at once, if groups with these marks come in turn."""
        raise NotImplementedError

    def close(self, state: int, mark: int) -> int:
        """No more cards with this mark will come."""
        return state


class WorthGauge(RunningGauge):
    """Each card is worth a number, and its mark is `scale` times that."""

    scale = 1

    def _marks(self) -> list[int]:
        if set(map(type, self.seen)) <= {int, bool}:  # the usual case, for speed
            return list(map(int, self.seen))
        worths = list(map(as_fraction, self.seen))
        self.scale = math.lcm(*{worth.denominator for worth in worths})
        return [worth.numerator * (self.scale // worth.denominator) for worth in worths]

    def value(self, state: int) -> int | Fraction:
        return unscaled(state, self.scale)


def unscaled(number: int, scale: int) -> int | Fraction:
    return Fraction(number, scale) if number % scale else number // scale


class SumGauge(WorthGauge):
    """Adds up a number for each card. A count adds ones and zeros."""

    def read(self, rows: "Ints") -> "Marks":
        from cardmath.chance.sampling.arrays import along_rows

        return along_rows("add", self._marked(rows))

    def add(self, state: int, mark: int, copies: int) -> int:
        return state + mark * copies

    def states(self, order: Sequence[int]) -> int:
        low = min(self.marks, default=0)
        step = math.gcd(*(mark - low for mark in self.marks)) or 1
        return (max(self.marks, default=0) - low) // step * len(self.columns) + 1


class TopGauge(RunningGauge):
    """The highest or the lowest of the cards. Over one column, that is just the card."""

    counts_copies = False

    def __init__(self, seen: Sequence[Outcome], columns: range, best: str | None = None) -> None:
        self._best = best
        super().__init__(seen, columns)

    def _marks(self) -> list[int]:
        if self._best:
            try:
                self.kinds.sort(reverse=self._best == "lowest")
            except TypeError:
                raise SettingError(say("event.no_ranking")) from None
        return super()._marks()

    def read(self, rows: "Ints") -> "Marks":
        from cardmath.chance.sampling.arrays import along_rows

        return along_rows("maximum", self._marked(rows))

    def add(self, state: int, mark: int, copies: int) -> int:
        return max(state, mark)

    def states(self, order: Sequence[int]) -> int:
        return len(self.kinds)

    def value(self, state: int) -> object:
        return self.kinds[state]


class AlikeGauge(RunningGauge):
    """How many different kinds there are, or with `largest` the most cards of one kind.

    The state's lowest digit is the answer so far. Digit `mark + 1` counts an unfinished kind.
    """

    def __init__(self, seen: Sequence[Outcome], columns: range, largest: bool) -> None:
        super().__init__(seen, columns)
        self.largest = self.counts_copies = largest
        self._base = len(columns) + 1
        self._digits: dict[int, int] = {}

    def read(self, rows: "Ints") -> "Marks":
        import numpy as np

        from cardmath.chance.sampling.arrays import sorted_rows

        marks = sorted_rows(self._marked(rows))
        starts = np.ones(marks.shape, dtype=bool)
        starts[:, 1:] = marks[:, 1:] != marks[:, :-1]
        if not self.largest:
            return np.asarray(starts.sum(axis=1))
        places = np.arange(marks.shape[1])
        runs = places + 1 - np.maximum.accumulate(places * starts, axis=1)
        return np.asarray(runs.max(axis=1, initial=0))

    def _digit(self, mark: int) -> int:
        if mark not in self._digits:
            self._digits[mark] = self._base ** (mark + 1)
        return self._digits[mark]

    def add(self, state: int, mark: int, copies: int) -> int:
        return state + copies * self._digit(mark)

    def close(self, state: int, mark: int) -> int:
        copies = state // self._digit(mark) % self._base
        state -= copies * self._digit(mark)
        if self.largest:
            return state + max(0, copies - state % self._base)
        return state + (copies > 0)

    def states(self, order: Sequence[int]) -> int:
        last, started, open_marks = {mark: at for at, mark in enumerate(order)}, set(), 0
        for at, mark in enumerate(order):
            started.add(mark)
            if last[mark] == at:
                started.remove(mark)
            open_marks = max(open_marks, len(started))
        bulk = 1 + len(self.kinds) // 1_000  # a state with this many digits is slow to handle
        answers = self._base if self.largest else min(self._base, len(self.kinds) + 1)
        most = answers * math.comb(len(self.columns) + open_marks, open_marks)
        if len(self.kinds) < 10:  # the counts of all the kinds decide the state and the free places
            counts = math.comb(len(self.columns) + len(self.kinds), len(self.kinds))
            most = min(most, 2 * counts // self._base + 1)
        return bulk * most


class FunctionGauge(Gauge):
    """A user's function. It may tell any two cards apart, so it is called on each distinct hand."""

    def __init__(
        self,
        draw: DrawSpec,
        function: UserFunction,
        convert: Callable[[object], object] = lambda result: result,
    ) -> None:
        super().__init__(draw.cards, range(draw.size))
        self._draw, self._function, self._convert = (
            draw,
            function_of(len(draw.hands), function),
            convert,
        )
        self._spans = [slice(hand.start, hand.stop) for hand in draw.hands]
        self._states: dict[Outcome, int] = {}
        self._results: list[Outcome] = []

    def read(self, rows: "Ints") -> "Marks":
        import numpy as np

        from cardmath.chance.sampling import distinct_rows

        if not self._draw.ordered:
            rows = np.hstack([np.sort(rows[:, span], axis=1) for span in self._spans])
        deals, which = distinct_rows(rows)
        cards = np.fromiter(self.seen, dtype=object, count=len(self.seen))[deals].tolist()
        return np.array([self._state(self.result(deal)) for deal in cards], dtype=np.int64)[which]

    def result(self, cards: Sequence[Card]) -> Outcome:
        """What the function makes of one deal."""
        draw, as_hand = self._draw, ordered_hand if self._draw.ordered else Hand
        hands = [as_hand(cards[span], draw, True) for span in self._spans]
        outcome: Outcome = as_outcome(self._convert(self._function(*hands)))
        return outcome

    def _state(self, result: Outcome) -> int:
        if result not in self._states:
            self._states[result] = len(self._results)
            self._results.append(result)
        return self._states[result]

    def value(self, state: int) -> Outcome:
        return self._results[state]
