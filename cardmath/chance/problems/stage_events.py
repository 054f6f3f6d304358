"""Events about a story in stages, and how each of their leaves is read off a path."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NoReturn

from cardmath.arguments import as_fraction, as_typed
from cardmath.chance.answers.distribution import as_outcome
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.events.expressions import (
    Event,
    Expression,
    Leaf,
    Measure,
    measured,
    plain,
)
from cardmath.chance.hand import AnyHand, Hand, lent
from cardmath.chance.naming import label, name_of
from cardmath.chance.problems.sources import SKIPPED, Skip, Source, names_taken
from cardmath.chance.problems.story import Route, Story
from cardmath.chance.values import Card, Outcome, Relation
from cardmath.errors import CardmathError, SettingError, UnknownCardError
from cardmath.language import Text, listed, quoted, say


class StageLeaf(Leaf):
    """Reads one stage. `mentions` are the cards that it names, so a misspelling can be caught."""

    def __init__(
        self,
        name: Text | str,
        stage: str,
        read: Callable[[Outcome, Source], object],
        mentions: Sequence[object] = (),
    ) -> None:
        super().__init__(name, self._refuse)
        self.stage, self.read, self.mentions = stage, read, mentions

    def _refuse(self, draw: DrawSpec) -> NoReturn:
        raise SettingError(say("stages.not_a_draw", name=self.stage))


class StageMeasure(Measure):
    """What came up at one stage. If that is several cards, use `count` or `total`."""

    def __init__(self, stage: str) -> None:
        measure = measured(StageLeaf(stage, stage, _outcome))
        super().__init__(stage, measure.leaves, measure.evaluate)
        self._stage = stage

    def count(self, *cards: object) -> Measure:
        """How many of the stage's cards are one of these. Each is a card, or a test of one."""
        if not cards:
            raise SettingError(say("event.count_what"))

        def read(outcome: Outcome, source: Source) -> int:
            return sum(_is_one_of(card, cards, source) for card in _cards(outcome, source))

        names = " / ".join(str(name_of(card)) for card in cards)
        name = Text("stages.count", cards=names, stage=self._stage)
        return measured(StageLeaf(name, self._stage, read, cards))

    def total(self) -> Measure:
        """The sum of the stage's cards."""

        def read(outcome: Outcome, source: Source) -> object:
            worth = source.spec.worth if source.spec else as_fraction
            return plain(sum(as_fraction(worth(card)) for card in _cards(outcome, source)))

        return measured(StageLeaf(Text("stages.total", stage=self._stage), self._stage, read))

    def __eq__(self, other: object) -> Event:  # type: ignore[override]
        return super().__eq__(other) if isinstance(other, Expression) else self._is(other, True)

    def __ne__(self, other: object) -> Event:  # type: ignore[override]
        return super().__ne__(other) if isinstance(other, Expression) else self._is(other, False)

    __hash__ = Measure.__hash__

    def _compare(self, sign: str, holds: Relation[object], other: object) -> Event:
        """A stage that did not happen is not equal to anything, nor more or less than it."""
        return super()._compare(
            sign, lambda a, b: sign == "≠" if a is None or b is None else holds(a, b), other
        )

    def _is(self, wanted: object, is_wanted: bool) -> Event:
        wanted = None if wanted is Skip.SKIP else wanted

        def read(outcome: Outcome, source: Source) -> bool:
            if source is SKIPPED or wanted is None:
                return outcome is wanted
            if isinstance(wanted, AnyHand | tuple | list | set):
                if source.gives_hands:
                    return bool(outcome == wanted)
                is_it = _is_one_of(outcome, [as_outcome(wanted)], source)
                return is_it or Hand([outcome], source.spec) == wanted
            if not source.gives_hands:
                return _is_one_of(outcome, [as_outcome(wanted)], source)
            if len(drawn := _cards(outcome, source)) != 1:
                raise SettingError(say("stages.several_cards", name=self._stage))
            return _is_one_of(drawn[0], [wanted], source)

        key = "stages.is" if is_wanted else "stages.is_not"
        if wanted is None:
            key = "stages.is_skipped" if is_wanted else "stages.happens"
        name = Text(key, stage=self._stage, what=name_of(wanted))
        leaf = StageLeaf(name, self._stage, read, [wanted])
        return Event(name, (leaf,), lambda readings: readings[leaf] == is_wanted, is_clause=True)


def stage(name: str) -> StageMeasure:
    """What came up at the stage of this name. Compare it for an event: `stage("urn") == "A"`."""
    if not isinstance(name, str):
        raise SettingError(say("stages.not_a_name", value=quoted(name)))
    return StageMeasure(name)


def _outcome(outcome: Outcome, source: Source) -> Outcome:
    cards = _cards(outcome, source) if source.gives_hands else ()
    return cards[0] if len(cards) == 1 else outcome


def _cards(outcome: Any, source: Source) -> list[Card]:
    if source is SKIPPED:
        return []
    if source.spec and len(source.spec.hands) > 1:
        return [card for hand in outcome for card in hand]
    return list(outcome) if source.gives_hands else [outcome]


def _is_one_of(card: Card, names: Iterable[object], source: Source) -> bool:
    for name in names:
        if isinstance(name, list | set | range):
            is_it = _is_one_of(card, name, source)
        elif callable(name):
            is_it = bool(name(card))
        else:
            is_it = as_typed(card) == as_typed(name) or (
                # A game's deck knows that "7" is any seven.
                bool(source.spec and source.spec.copies_in((card,), name))
            )
        if is_it:
            return True
    return False


class Reader:
    """Gives the values of some expressions on any path of a story."""

    def __init__(self, story: Story, expressions: Sequence[Expression]) -> None:
        self._story, self._expressions = story, expressions
        self._leaves = list(dict.fromkeys(leaf for each in expressions for leaf in each.leaves))
        self._levels = {
            leaf: {name: story.levels[name] for name in self._stages_of(leaf)}
            for leaf in self._leaves
        }
        used = [level for levels in self._levels.values() for level in levels.values()]
        self.depth = max(used, default=0) + 1  # later stages cannot change the answer
        if story.is_small(self.depth):
            self._check_spelling([route for route, _ in story.paths(self.depth)])

    def __call__(self, route: Route) -> tuple[Outcome, ...]:
        readings = {leaf: self._read(leaf, route) for leaf in self._leaves}
        return tuple(expression.evaluate(readings) for expression in self._expressions)

    def _stages_of(self, leaf: Leaf) -> list[str]:
        names = self._story.names
        if leaf.function:
            return names_taken(leaf.function, names, "stages.unknown", str(leaf.name))
        if not isinstance(leaf, StageLeaf):
            return names
        if leaf.stage not in names:
            raise SettingError(say("stages.unknown", value=leaf.stage, known=listed(names)))
        return [leaf.stage]

    def _read(self, leaf: Leaf, route: Route) -> object:
        levels = self._levels[leaf]
        if isinstance(leaf, StageLeaf):
            return leaf.read(route.outcomes[levels[leaf.stage]], route.sources[levels[leaf.stage]])
        if leaf.function:
            stages = {name: lent(route.outcomes[at]) for name, at in levels.items()}
            return as_outcome(leaf.function(**stages))
        import numpy as np

        draw = _as_one_hand(route)
        gauge = leaf.gauge(draw)
        return gauge.value(int(gauge.read(np.arange(draw.size)[np.newaxis])[0]))

    def _check_spelling(self, routes: Sequence[Route]) -> None:
        """A word that no stage knows must not pass for a chance of 0."""
        for leaf in self._leaves:
            levels = self._levels[leaf].values()
            sources = {id(r.sources[at]): r.sources[at] for r in routes for at in levels}.values()
            for word in _words(leaf.mentions):
                if not any(_knows(source, word) for source in sources):
                    known = dict.fromkeys(card for each in sources for card in _faces(each))
                    names = {"value": quoted(word), "known": listed(map(label, known))}
                    raise UnknownCardError(say("draw.no_such_outcome", **names))


def _words(names: Iterable[object]) -> Iterator[str]:
    for name in names:
        if isinstance(name, list | set):
            yield from _words(name)
        elif isinstance(name, str):
            yield name


def _faces(source: Source) -> Iterator[Card]:
    if source is SKIPPED:
        return iter(())
    return iter(source.spec.cards if source.spec else source.chances)


def _knows(source: Source, word: str) -> bool:
    with suppress(CardmathError):
        return (
            word in source.chances
            if source.spec is None
            else source.spec.matching([word]) is not None
        )
    return False


def _as_one_hand(route: Route) -> DrawSpec:
    """All the cards of all the stages in order, for a measure such as `count` to read."""
    stages = zip(route.outcomes, route.sources, strict=True)
    drawn = [(card, source) for outcome, source in stages for card in _cards(outcome, source)]
    specs = {card: source.spec for card, source in drawn}
    return DrawSpec(
        [card for card, _ in drawn],
        [1] * len(drawn),
        [range(len(drawn))],
        ordered=True,
        replace=False,
        matching=lambda names: {card for card, at in drawn if _is_one_of(card, names, at)},
        worth=lambda card: spec.worth(card) if (spec := specs[card]) else card,
        copies_in=tuple.count,
    )
