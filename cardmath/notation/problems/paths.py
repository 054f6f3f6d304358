"""The paths through a typed tree: which fork follows each one, and where it stops."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardmath.chance.naming import label
from cardmath.errors import NoExactAnswerError, WordingError
from cardmath.language import listed, say
from cardmath.notation.events.claims import Claim, Trial
from cardmath.notation.lists.contents import Contents
from cardmath.notation.problems.forks import Fork, Stage
from cardmath.notation.text.names import keys_of
from cardmath.notation.text.vocabulary import is_in

MOST_PATHS = 5_000


def is_a_bag(contents: Contents) -> bool:
    """Heads and tails, or 1 to 6, are a list with no counts, and nothing is taken out of those."""
    return not (contents.are_chances or contents.never_runs_out or contents.is_a_list)


def told(path: Trial) -> str:
    return listed(label(thing) for thing in path if thing is not None)


class Paths:
    """`whole` lists every path that can happen."""

    def __init__(self, stages: Sequence[Stage], stops: Sequence[Claim], puts_back: bool) -> None:
        self._stages, self._stops, self._puts_back = stages, stops, puts_back
        self.whole: list[Trial] = [()]
        for _ in stages:
            longer: list[Trial] = []
            for path in self.whole:
                longer += self._continued(path)
                if len(longer) > MOST_PATHS:
                    raise NoExactAnswerError(say("notation.many_paths", most=f"{MOST_PATHS:,}"))
            self.whole = longer

    def _continued(self, path: Trial) -> list[Trial]:
        if (contents := self.contents_after(path)) is None:
            return [(*path, None)]
        possible = [
            x for x, amount in contents.amounts.items() if amount.factors or amount.constant
        ]
        if not possible:
            stage = self._stages[len(path)].name
            raise WordingError(say("notation.runs_out", stage=stage, path=told(path)))
        return [(*path, thing) for thing in possible]

    def contents_after(self, path: Trial) -> Contents | None:
        """What the next stage draws from. There is nothing if it does not happen."""
        fork = None if self._has_stopped(path) else self._fork_after(path)
        contents, repeats = fork.contents if fork else None, self._stages[len(path)].repeats
        if not (contents and repeats and is_a_bag(contents)) or self._puts_back:
            return contents
        gone = list(path[-repeats:])
        left = {
            x: replace(n, constant=n.constant - gone.count(x)) for x, n in contents.amounts.items()
        }
        return replace(contents, amounts=left)

    def _padded(self, path: Trial) -> Trial:
        return [*path, *(None for _ in self._stages[len(path) :])]

    def _has_stopped(self, path: Trial) -> bool:
        starts = (self._padded(path[: end + 1]) for end in range(len(path)))
        return any(stop.holds(start) for start in starts for stop in self._stops)

    def _fork_after(self, path: Trial) -> Fork | None:
        stage, so_far = self._stages[len(path)], self._padded(path)
        fitting = [fork for fork in stage.forks if fork.condition and fork.condition.holds(so_far)]
        if fitting[1:]:
            error = WordingError(say("notation.two_forks", stage=stage.name, path=told(path)))
            error.line = fitting[1].line[0].line
            raise error
        return next(iter(fitting or [fork for fork in stage.forks if not fork.condition]), None)

    def gaps(self) -> Iterator[tuple[Trial, int]]:
        """Each path, with a stage that it leaves out only because no line speaks of it."""
        for path in self.whole:
            for level in (level for level, thing in enumerate(path) if thing is None):
                if not (self._has_stopped(path[:level]) or self._fork_after(path[:level])):
                    yield path, level

    def surely_stops(self, path: Trial) -> bool:
        """As before a retake, a deciding game, or the same trial once more."""
        stage, before = self._stages[len(path)], self._stages[len(path) - 1]
        has_chances = not any(map(is_a_bag, stage.lists))
        has_won = len(path) > 1 and 2 * max(map(list(path).count, path)) > len(path) + 1
        is_repeated = all(contents in before.lists for contents in stage.lists)
        return (
            path[-1] is None
            or (has_chances and (has_won or is_repeated))
            or any(is_in("again", key) for key in keys_of(stage.name))
            or any(is_in("verdicts", key) for key in keys_of(path[-1]))
        )
