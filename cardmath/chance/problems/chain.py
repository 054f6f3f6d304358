"""A process that goes on until something happens, such as a gambler's ruin or a game of craps."""

from collections.abc import Hashable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from cardmath.arguments import function_of, whole
from cardmath.chance import nouns, presenting
from cardmath.chance.answers.distribution import Distribution, as_outcome, as_test
from cardmath.chance.chains.process import Process, Round
from cardmath.chance.chains.questions import Length, end_of, state_after
from cardmath.chance.decks.deck import Deck
from cardmath.chance.events.expressions import Expression
from cardmath.chance.hand import lent
from cardmath.chance.naming import label
from cardmath.chance.problems.sources import Drawable, Source, source_of
from cardmath.chance.questions.question import Outcomes
from cardmath.chance.values import Key, OfOutcome, Weight
from cardmath.errors import SettingError
from cardmath.language import Text, quoted, say

if TYPE_CHECKING:
    from numpy.random import Generator
    from plotly.graph_objects import Figure

    from cardmath.chance.sampling import Ints

DEALT_AHEAD = 500
DECK_EFFORT, QUESTION_EFFORT = 70, 500  # about the microseconds that a user's step takes


class Chain:
    """Goes from state to state by chance. A state is any hashable value.

    `start` is a state, or a deck or spinner of them. `step(state)` gives the next state as a deck,
    a spinner, a draw or a question about one, which is drawn afresh each time. It may be a dict.
    `until` is a state, a set of states or a test of one. A chain that has ended stays put.
    """

    def __init__(
        self,
        start: object,
        step: OfOutcome[Drawable] | Mapping[Key, Drawable],
        until: object = None,
    ) -> None:
        self._process = Walk(start, step, until)
        self._after: dict[int, Outcomes] = {}
        name = nouns.Phrase(lambda: label(as_outcome(start)))
        self._title = Text(
            "chain.by_chance" if isinstance(start, Drawable) else "chain.from", state=name
        )

    def end(self) -> Outcomes:
        """The state in which it ends."""
        return self._end

    def steps(self) -> Outcomes:
        """How many steps it takes to end."""
        return self._length

    def after(self, steps: int) -> Outcomes:
        """The state after this many steps."""
        steps = whole("steps", steps, 0, 10**12)
        if steps not in self._after:
            title = self._about(Text("chain.after", count=steps))
            self._after[steps] = self._own(state_after(title, self._process, steps))
        return self._after[steps]

    def diagram(self) -> "presenting.chain_steps.StateDiagram":
        """The states, with an arrow for each move. A large chain shows its first states."""
        return presenting.chain_steps.diagram_of(self._process)

    def plot(self) -> "Figure":
        """The diagram, as a plotly figure."""
        return presenting.chain_plots.of_states(str(self._title), self.diagram())

    @cached_property
    def _length(self) -> Length:
        if not self._process.has_end:
            raise SettingError(say("chain.no_until"))
        length = Length(self._about(Text("chain.length")), self._process)
        self._own(length)
        return length

    @cached_property
    def _end(self) -> Outcomes:
        return self._own(end_of(self._about(Text("chain.end")), self._length))

    def _about(self, asked: Text) -> Text:
        return Text("ask.about", draw=self._title, asked=asked)

    def _own(self, question: Outcomes) -> Outcomes:
        question.in_decimals = self._process.in_decimals
        return question.tied_to(self, *self._process.first.worlds)

    def __repr__(self) -> str:
        return f"<Chain: {self._title}>"

    def _repr_html_(self) -> str:
        return presenting.chain_steps.panel(self._title, self.diagram(), self._process.has_end)


class Walk(Process):
    """A chain as a process."""

    heading = Text("chain.state")

    def __init__(self, start: object, step: object, until: object) -> None:
        super().__init__()
        if isinstance(until, Expression | Drawable):
            raise SettingError(say("chain.bad_until"))
        self.has_end = until is not None
        self._test = as_test(until) if self.has_end else lambda state: False
        self._step = step if isinstance(step, Mapping) else function_of(1, step)
        first = start if isinstance(start, Drawable) else Deck([as_outcome(start)])
        self.first = source_of("start", first)
        self._sources = {-1: self.first}  # by the state's number
        for number in self.start:  # so that a step of the wrong kind is refused at once
            if not self.has_ended[number]:
                self._source(number)
                break

    def name(self, number: int) -> str:
        return label(self.states[number])

    def _ends_at(self, state: Hashable) -> bool:
        return bool(self._test(state))

    def _starts(self) -> Mapping[Hashable, Weight]:
        return _weights(self._sources[-1])

    def _moves(self, state: Hashable) -> Mapping[Hashable, Weight]:
        return _weights(self._source(self.number(state)))

    def _source(self, number: int) -> Source:
        if number not in self._sources:
            state, step = self.states[number], self._step
            if isinstance(step, Mapping) and state not in step:
                raise SettingError(say("chain.no_entry", state=quoted(state)))
            given = step[state] if isinstance(step, Mapping) else step(lent(state))
            if not isinstance(given, Drawable):
                raise SettingError(say("chain.bad_step", state=quoted(state), value=quoted(given)))
            source = self._sources[number] = source_of("step", given)
            self.effort += DECK_EFFORT if source.question is None else QUESTION_EFFORT
            self.in_decimals |= bool(
                source.spec and source.spec.is_spinner and source.spec.in_decimals
            )
        return self._sources[number]

    def rounds(self, count: int, rng: "Generator") -> Iterator[Round]:
        import numpy as np

        from cardmath.chance.chains.playing import Decks

        decks, ended, stocks = Decks(), np.zeros(0, dtype=bool), dict[int, "Ints"]()
        states = self._drawn(-1, count, rng)
        while True:
            if len(ended) < len(self.states):
                ended = np.append(ended, self.has_ended[len(ended) :])
            yield states, (is_over := ended[states])
            before = states[~is_over]
            unknown = decks.missing(before, len(ended))
            asked = [number for number in unknown if self._source(number).question is not None]
            decks.add({number: self.row(number) for number in sorted({*unknown} - {*asked})})
            states = decks.draw(before, rng)
            for number in asked:  # a question deals its own cards, and does so some way ahead
                these, stock = np.flatnonzero(before == number), stocks.get(number, states[:0])
                if len(stock) < len(these):
                    stock = self._drawn(number, max(len(these), DEALT_AHEAD), rng)
                states[these], stocks[number] = stock[: len(these)], stock[len(these) :]
                self.effort += 1

    def _drawn(self, number: int, count: int, rng: "Generator") -> "Ints":
        import numpy as np

        batch = self._sources[number].trials(count, rng)
        numbers = np.zeros(len(batch.outcomes), dtype=np.int64)
        for which in np.unique(batch.which).tolist():
            numbers[which] = self.number(as_outcome(batch.outcomes[which]))
        return numbers[batch.which]


def _weights(source: Source) -> dict[Hashable, Weight]:
    if source.question is None and source.spec:
        pairs = zip(source.spec.cards, source.spec.copies, strict=True)
    else:
        pairs = zip(source.chances, Distribution(source.chances).weights.values(), strict=True)
    weights: dict[Hashable, Weight] = {}
    for outcome, weight in pairs:
        state = as_outcome(outcome)
        weights[state] = weights.get(state, 0) + weight
    return weights
