"""Draw until an event about all the cards so far, such as a total past 21."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from cardmath.arguments import PastLimitError, needs_numbers, whole
from cardmath.chance import nouns
from cardmath.chance.chains.following import Arrival, Follower, holds
from cardmath.chance.chains.piles import Pile, Piles
from cardmath.chance.chains.process import Process, Round
from cardmath.chance.chains.questions import Length
from cardmath.chance.chains.readers import ENDLESS
from cardmath.chance.decks import passing
from cardmath.chance.decks.calculating import CELLS_IN_A_BATCH, dealt
from cardmath.chance.decks.draw import MOST_DRAWN
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import Event
from cardmath.chance.events.streaks import StreakGauge
from cardmath.chance.values import Count, Weight
from cardmath.errors import CardmathError, ImpossibleError, NoExactAnswerError, TooManyCardsError
from cardmath.language import Text, say

if TYPE_CHECKING:
    from numpy.random import Generator

DONE = -1  # the one state in which the event has happened
FUNCTION_BATCH = 1_000  # each trial of a user's function makes states of its own


def waiting_until(draw: DrawSpec, event: Event, limit: int | None) -> Length:
    if not draw.cards:
        raise TooManyCardsError(say("draw.too_many", asked=1, there=0))
    if draw.is_symbolic and not draw.replace:
        raise needs_numbers(*draw.copies)
    limit = None if limit is None else whole("limit", limit, 1, MOST_DRAWN)
    process = CardsSoFar(replace(draw, hands=[range(ENDLESS)]), event)
    key = "chain.spins_until" if draw.is_spinner else "chain.draws_until"
    start = Text(key, plural=draw.noun.plural, deck=None if draw.is_spinner else draw.whole_deck)
    if draw.replace and not draw.is_spinner:
        start = Text("chain.replacing", draw=start)
    title = Text("chain.until", draw=start, event=process.goal)
    return Length(Text("ask.stopping", draw=title, limit=limit) if limit else title, process, limit)


class CardsSoFar(Process):
    """A state is the follower's number and the pile. The event is tested after each card."""

    def __init__(self, draw: DrawSpec, event: Event) -> None:
        super().__init__()
        self.draw, self._event, self._follower = draw, event, Follower(draw, [event])
        self.goal = nouns.told(event, nouns.Telling(draw.noun))
        self.in_decimals, self.plural = draw.in_decimals, draw.noun.plural
        self._next: dict[tuple[int, Arrival], int] = {}
        self._has_function = any(leaf.function for leaf in event.leaves)
        kinds = sum(len(gauge.kinds) for gauge in self._follower.comparing)
        width = 1 + kinds + (0 if draw.replace else min(draw.deck_size, MOST_DRAWN))
        self.batch = min(
            1 + CELLS_IN_A_BATCH // width, FUNCTION_BATCH if self._has_function else 10**6
        )
        self.passing = passing.of(draw, self._follower.memories.rising.get(id(event)))
        self.is_counted_whole = bool(self.passing) and not draw.replace
        self.longest = self.passing.longest if self.passing else None

    @cached_property
    def _piles(self) -> Piles:
        return Piles(self._follower)

    def going(self, steps: int, needed: int = 0) -> Iterator[tuple[Count, Count]]:
        shares = self.passing.going(steps) if self.passing else super().going(steps, needed)
        for cards, share in enumerate(shares):
            if not self.draw.replace and cards == self.draw.deck_size and share[0]:
                raise self._runs_out()
            yield share

    def _starts(self) -> Mapping[Hashable, Weight]:
        return {(0, self._piles.empty): 1}

    def _ends_at(self, state: Hashable) -> bool:
        return state is DONE

    def _moves(self, state: tuple[int, Pile]) -> Mapping[Hashable, Weight]:
        number, pile = state
        moves: dict[Hashable, Weight] = {}
        for copies, arrival, longer in self._piles.draws(pile):
            after = self._after(number, arrival)
            reached = DONE if after == DONE else (after, longer)
            moves[reached] = moves.get(reached, 0) + copies
            self.effort += 2 + len(pile[0]) // 20
        return moves or {state: 1}  # with no card left, it is stuck

    def _after(self, number: int, arrival: Arrival) -> int:
        after = self._next.get((number, arrival))
        if after is None:
            follower = self._follower
            states = follower.after(number, arrival)
            is_done = holds(self._event, follower.readings(states))
            after = self._next[number, arrival] = DONE if is_done else follower.number(states)
            self.effort += 2 + 2 * len(states)
            self.effort += sum(5 + len(each) // 10 for each in states if type(each) is str)
        return after

    def _runs_out(self) -> CardmathError:
        size = self.draw.deck_size
        return ImpossibleError(say("chain.runs_out", event=self.goal, size=size))

    def never_ends(self, stuck: int | None) -> CardmathError:
        if not self.draw.replace:
            return self._runs_out()
        if stuck is None:
            return ImpossibleError(say("chain.never_happens", event=self.goal))
        return ImpossibleError(say("chain.may_not_happen", event=self.goal, state=self.name(stuck)))

    def too_many_states(self) -> CardmathError:
        advice = say("chain.try_unordered") if self._has_function and self.draw.ordered else ""
        return NoExactAnswerError(f"{say('chain.wait_too_many_states')} {advice}".strip())

    @property
    def heading(self) -> str:  # type: ignore[override]
        return "; ".join(dict(self._parts((0, self._piles.empty))))

    def name(self, number: int) -> str:
        if self.has_ended[number]:
            return say("chain.done")
        values = defaultdict(list)
        for heading, shown in self._parts(self.states[number]):
            values[heading].append(shown)
        # A total that is compared twice is remembered twice, and 7 says more than ≥6.
        telling = ([x for x in each if x[:1] not in "≥≤"] or each[:1] for each in values.values())
        return "; ".join(" / ".join(dict.fromkeys(each)) or "—" for each in telling)

    def _parts(self, state: tuple[int, Pile]) -> Iterator[tuple[str, str]]:
        """A heading and a value for each thing that is remembered."""
        example, pile = self._follower.examples[state[0]], state[1]
        for memory in self._follower.memories.needed:
            if memory.shown:
                yield (
                    str(nouns.told(memory.heading, nouns.Telling(self.draw.noun))),
                    memory.shown(example),
                )
        if self._piles.is_worth_showing:
            key = "chain.each_kind" if self._follower.comparing else "chain.so_far"
            yield say(key), self._piles.shown(pile)

    def rounds(self, count: int, rng: "Generator") -> Iterator[Round]:
        """Deals real cards, and counts each kind as it comes, with no short cut by symmetry."""
        import numpy as np

        from cardmath.chance.chains.playing import for_each_row

        draw, comparing = self.draw, self._follower.comparing
        depth = 1 if draw.replace else min(draw.deck_size, MOST_DRAWN)
        dealing = replace(draw, hands=[range(depth)])
        decks, firsts = dealt(dealing, count, rng), np.array(self._follower.first_alike)
        marks = [np.array(gauge.marks) for gauge in comparing]
        seen = [np.zeros((count, len(gauge.kinds)), dtype=np.int32) for gauge in comparing]
        most_repeats = int(min(self._follower.memories.most_repeats, ENDLESS))
        going, states, last = np.arange(count), np.zeros(count, dtype=np.int64), None
        yield states, states == DONE
        for place in range(ENDLESS if draw.replace else depth):
            cards = dealt(dealing, len(going), rng)[:, 0] if draw.replace else decks[going, place]
            columns = [states, firsts[cards]]
            for gauge, kinds, counts in zip(comparing, marks, seen, strict=True):
                if isinstance(gauge, StreakGauge):
                    columns.append(kinds[cards] == (-1 if last is None else kinds[last]))
                else:
                    before = counts[going, kinds[cards]]
                    counts[going, kinds[cards]] = before + 1
                    columns.append(np.minimum(before, most_repeats))
            states = for_each_row(lambda row: self._after(row[0], row[1:]), columns)
            yield states, (is_done := states == DONE)
            going, states, last = going[~is_done], states[~is_done], cards[~is_done]
        if depth < draw.deck_size:
            raise PastLimitError(say("draw.needs_limit", most=MOST_DRAWN))
        raise self._runs_out()
