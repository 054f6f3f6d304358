"""The paths through a story in stages: listed with their chances, or played out."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from cardmath.chance.hand import lent
from cardmath.chance.problems.sources import SKIPPED, Drawable, Skip, Source, names_taken, source_of
from cardmath.chance.values import Outcome
from cardmath.errors import NoExactAnswerError, SettingError
from cardmath.language import say
from cardmath.time_limit import work_limit

if TYPE_CHECKING:
    from numpy.random import Generator

    from cardmath.chance.sampling import Ints

MOST_PATHS, INSTANT_PATHS, MOST_REMEMBERED = work_limit(100_000), 5_000, 10_000
Stage = Drawable | Callable[..., Drawable | Skip]


@dataclass(frozen=True)
class Route:
    """What happened at each stage so far, and what it was drawn from."""

    outcomes: tuple[Outcome, ...] = ()
    sources: tuple[Source, ...] = ()

    def then(self, outcome: Outcome, source: Source) -> "Route":
        return Route((*self.outcomes, outcome), (*self.sources, source))

    def happened(self) -> list[tuple[int, Outcome, Source]]:
        """The level, the outcome and the source of each stage that was not skipped."""
        stages = enumerate(zip(self.outcomes, self.sources, strict=True))
        return [(at, outcome, source) for at, (outcome, source) in stages if source is not SKIPPED]


class Story:
    def __init__(self, stages: Mapping[str, Stage]) -> None:
        self.names, self._stages = list(stages), list(stages.values())
        self.levels = {name: level for level, name in enumerate(stages)}
        self._sources: dict[tuple[int, tuple[Outcome, ...]], Source] = {}
        self._paths: list[list[tuple[Route, Fraction]]] = [[(Route(), Fraction(1))]]
        self._needs: list[list[str]] = []
        for level, (name, stage) in enumerate(stages.items()):
            earlier = self.names[:level]
            if callable(stage):
                self._needs.append(names_taken(stage, earlier, "stages.not_earlier", name))
            else:
                self._needs.append([])
                self._sources[level, ()] = source_of(name, stage)
        self._check_apart()

    def worlds(self) -> list[object]:
        """The draws and variables that its stages are known to be made from."""
        return [world for source in self._sources.values() for world in source.worlds]

    def _check_apart(self) -> None:
        """Each stage is drawn afresh, so two questions about one draw would lose their link."""
        first: dict[int, tuple[int, Source]] = {}
        for (level, _), source in self._sources.items():
            for world in source.worlds:
                earlier, other = first.setdefault(id(world), (level, source))
                if other is not source and repr(other.question) != repr(source.question):
                    names = {"first": self.names[earlier], "second": self.names[level]}
                    raise SettingError(say("stages.one_draw", **names))

    def paths(self, depth: int, most: int = MOST_PATHS) -> list[tuple[Route, Fraction]]:
        """Every way through the first `depth` stages, with its chance."""
        while len(self._paths) <= depth:
            longer = []
            for route, so_far in self._paths[-1]:
                source = self._source_after(route)
                longer += [(route.then(x, source), so_far * p) for x, p in source.chances.items()]
                if len(longer) > most:
                    raise NoExactAnswerError(say("stages.too_many_paths", most=f"{most:,}"))
            self._paths.append(longer)
        return self._paths[depth]

    def is_small(self, depth: int, most: int = INSTANT_PATHS) -> bool:
        try:
            return len(self.paths(depth, most)) <= most
        except NoExactAnswerError:
            return False

    def play(
        self, route: Route, trials: "Ints", depth: int, rng: "Generator"
    ) -> Iterator[tuple[Route, "Ints"]]:
        """Play these trials on, stage by stage. Those that have gone the same way go together."""
        import numpy as np

        if len(route.outcomes) == depth:
            yield route, trials
            return
        source = self._source_after(route)
        batch = source.trials(len(trials), rng)
        order = np.argsort(batch.which, kind="stable")
        found, starts = np.unique(batch.which[order], return_index=True)
        for which, these in zip(found.tolist(), np.split(trials[order], starts[1:]), strict=True):
            yield from self.play(route.then(batch.outcomes[which], source), these, depth, rng)

    def _source_after(self, route: Route) -> Source:
        level = len(route.outcomes)
        earlier = {name: route.outcomes[self.levels[name]] for name in self._needs[level]}
        key = level, tuple(earlier.values())
        if key in self._sources:
            return self._sources[key]
        stage = self._stages[level]
        taken = {name: lent(outcome) for name, outcome in earlier.items()}
        given = stage(**taken) if callable(stage) else stage
        source = SKIPPED if given is Skip.SKIP and level else source_of(self.names[level], given)
        if len(self._sources) < MOST_REMEMBERED:
            self._sources[key] = source
        return source
