"""A tree in stages: which fork follows each path, and where a path stops."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import Any

from cardmath.chance import Chance, Outcomes, Stages
from cardmath.chance.events.expressions import Event, Measure, as_expression
from cardmath.chance.naming import label
from cardmath.chance.problems.amounts import Amount
from cardmath.errors import NoExactAnswerError, WordingError
from cardmath.language import listed, say
from cardmath.notation.base import Fields, TrialProblem
from cardmath.notation.claims import Claim, Trial
from cardmath.notation.contents import Contents
from cardmath.notation.forks import MOST_STAGES, Fork, Stage, Tree, scope_of
from cardmath.notation.names import Thing, keys_of
from cardmath.notation.questions import read_condition
from cardmath.notation.vocabulary import is_in
from cardmath.notation.words import in_field

MOST_PATHS = 5_000


class StoryProblem(TrialProblem):
    def __init__(self, fields: Fields) -> None:
        super().__init__(fields)
        tree = fields.read_lines("stages", Tree)
        self._typed, self._stages = tree.stages, list(tree.stages)
        self._puts_back = bool(fields.put_back)
        self._repeat_last(fields.draws)
        with in_field("stages", fields.texts["stages"]):
            scope = replace(scope_of(self._stages), may_stop=True)
            self._stops = [read_condition(words, scope, is_of_a_fork=True) for words in tree.stops]
            self._paths = self._all_paths()
        lists = [contents for stage in self._typed for contents in stage.lists]
        self._find_unknown(
            chance=[a for each in lists if each.are_chances for a in each.amounts.values()],
            count=[a for each in lists if not each.are_chances for a in each.amounts.values()],
        )
        may_stop = any(None in path for path in self._paths)
        self._read_question(replace(scope, trials=lambda _: self._paths, may_stop=may_stop))
        if self._asking:
            self._check_gaps()

    def _repeat_last(self, draws: Amount | None) -> None:
        fields, last = self._fields, self._stages[-1]
        family = next(
            each for each in scope_of(self._stages).families if len(self._stages) - 1 in each
        )
        count = int(draws.constant) if draws else 1
        if draws and (draws.factors or len(self._stages) + count - 1 > MOST_STAGES):
            raise fields.refuse("draws", "draws_of_stages", most=MOST_STAGES)
        if len(family) > 1:
            is_one_bag = any(
                _is_a_bag(each) and each in self._stages[family[-2]].lists for each in last.lists
            )
            if count not in (1, len(family)) or (fields.put_back is False and is_one_bag):
                raise fields.refuse("draws" if count > 1 else "put_back", "stages_listed")
        elif count > 1:
            self._stages[-1:] = [
                replace(last, name=f"{last.name} {n + 1}", repeats=n) for n in range(count)
            ]
            self.put_back_matters = any(map(_is_a_bag, last.lists))

    def _fork(self, path: Trial) -> Fork | None:
        """The line for the next stage. There is none if the path has stopped, or if no line fits."""
        stage, whole = self._stages[len(path)], [*path, *[None] * len(self._stages)]
        if self._has_stopped(path):
            return None
        fitting = [fork for fork in stage.forks if fork.condition and fork.condition.holds(whole)]
        if fitting[1:]:
            error = WordingError(say("notation.two_forks", stage=stage.name, path=_told(path)))
            error.line = fitting[1].line[0].line
            raise error
        return next(iter(fitting or [fork for fork in stage.forks if not fork.condition]), None)

    def _has_stopped(self, path: Trial) -> bool:
        padding = [None] * len(self._stages)
        starts = ([*path[:end], *padding] for end in range(1, len(path) + 1))
        return any(stop.holds(start) for start in starts for stop in self._stops)

    def _contents(self, path: Trial) -> Contents | None:
        fork, repeats = self._fork(path), self._stages[len(path)].repeats
        contents = fork and fork.contents
        if not (contents and repeats and _is_a_bag(contents)) or self._puts_back:
            return contents
        gone = list(path[-repeats:])
        left = {
            x: replace(a, constant=a.constant - gone.count(x)) for x, a in contents.amounts.items()
        }
        return replace(contents, amounts=left)

    def _all_paths(self) -> list[Trial]:
        paths: list[Trial] = [()]
        for stage in self._stages:
            longer: list[Trial] = []
            for path in paths:
                contents = self._contents(path)
                amounts = contents.amounts if contents else {}
                possible = [x for x, amount in amounts.items() if amount.factors or amount.constant]
                if contents and not possible:
                    raise WordingError(say("notation.runs_out", stage=stage.name, path=_told(path)))
                longer += [(*path, thing) for thing in possible] or [(*path, None)]
                if len(longer) > MOST_PATHS:
                    raise NoExactAnswerError(say("notation.many_paths", most=f"{MOST_PATHS:,}"))
            paths = longer
        return paths

    def _gaps(self) -> Iterator[tuple[Trial, int]]:
        """Each path, with a stage that it leaves out only because no line speaks of it."""
        for path in self._paths:
            for level, thing in enumerate(path):
                start = path[:level]
                if thing is None and not self._has_stopped(start) and not self._fork(start):
                    yield path, level

    def _check_gaps(self) -> None:
        """A line may have been forgotten. That is no matter only if it could not change the answer."""
        for path, level in self._gaps():
            if self._is_surely_a_stop(path[:level]):
                continue
            others = ([*path[:level], x, *path[level + 1 :]] for x in self._stages[level].outcomes)
            if any(self._answer(other) != self._answer(path) for other in others):
                stage, told = self._stages[level].name, _told(path[:level])
                raise self._fields.refuse(
                    "stages", "no_fork", stage=stage, path=told, last=label(path[level - 1])
                )

    def _answer(self, path: Trial) -> object:
        asked, given, _ = self._asked
        if given and not given.holds(path):
            return None
        return [asked.holds(path) if isinstance(asked, Claim) else asked.of(path)]

    def _is_surely_a_stop(self, path: Trial) -> bool:
        """As in a retake, a deciding game, or the same trial once more."""
        stage, before = self._stages[len(path)], self._stages[len(path) - 1]
        conditions = [fork.condition for fork in stage.forks if fork.condition]
        slots = {
            s
            for each in conditions
            for q in each.quantities
            if q.kind != "last"
            for s in q.slots or ()
        }
        is_a_score = any(len(slots & set(each)) > 1 for each in scope_of(self._stages).families)
        is_repeated = all(each in before.lists and not _is_a_bag(each) for each in stage.lists)
        return (
            path[-1] is None
            or is_repeated
            or (is_a_score and _is_a_lead(path) and not any(map(_is_a_bag, stage.lists)))
            or any(is_in("again", key) for key in keys_of(stage.name))
            or any(is_in("verdicts", key) for key in keys_of(path[-1]))
        )

    @property
    def names(self) -> list[Thing]:
        return scope_of(self._typed).things

    def _said(self) -> list[str]:
        sentences = [_said_fork(stage, fork) for stage in self._typed for fork in stage.forks]
        if count := self._stages[-1].repeats:
            key = "put_back" if self._puts_back else "kept_out"
            sentences.append(
                say(
                    f"notation.said.{key if self.put_back_matters else 'repeated'}", count=count + 1
                )
            )
        sentences += [say("notation.said.stop_if", it=stop.words) for stop in self._stops]
        gaps: dict[str, dict[str, None]] = {}
        for path, level in self._gaps():
            gaps.setdefault(self._stages[level].name, {})[_told(path[:level])] = None
        for stage, paths in gaps.items():
            sentences.append(
                say("notation.said.gap", stage=stage, paths="; ".join(list(paths)[:6]))
            )
        return sentences + self._said_question()

    def model(self) -> Stages | None:
        return None if self.unknown else self._story(self._value)

    def _story(self, unknown: Fraction) -> Stages:
        def stage(**earlier: Thing | None) -> Any:
            contents = self._contents(list(earlier.values()))
            return contents.at(unknown) if contents else Stages.SKIP

        for contents in (each for typed in self._typed for each in typed.lists):
            contents.at(unknown)  # refuses a value that makes no sense
        return Stages(**{each.name: stage for each in self._stages})

    def _question_at(self, unknown: Fraction) -> Chance | Outcomes:
        asked, given, _ = self._asked
        story, condition = self._story(unknown), given and _event(given)
        if isinstance(asked, Claim):
            return story.chance(_event(asked), condition)
        read = _of_a_path(asked.of)
        return story.map(Measure(asked.words, read.leaves, read.evaluate), condition)

    def _played(self, dice: Random) -> Trial:
        path: list[Thing | None] = []
        for _ in self._stages:
            contents = self._contents(path)
            amounts = contents.amounts if contents else {}
            weights = [float(amount.at(self._value)) for amount in amounts.values()]
            path.append(dice.choices(list(amounts), weights)[0] if contents else None)
        return path


def _is_a_bag(contents: Contents) -> bool:
    """Heads and tails, or 1 to 6, are a list with no counts, and nothing is taken out of those."""
    return not (contents.are_chances or contents.never_runs_out or contents.is_a_list)


def _is_a_lead(path: Trial) -> bool:
    """Whether one side has won more than half of the games that there could be."""
    return 2 * max(map(list(path).count, path)) > len(path) + 1


def _told(path: Trial) -> str:
    return listed(label(thing) for thing in path if thing is not None)


def _said_fork(stage: Stage, fork: Fork) -> str:
    contents = fork.contents.said() if fork.contents else say("notation.said.skipped")
    if fork.condition:
        return say(
            "notation.said.fork_if", stage=stage.name, it=fork.condition.words, contents=contents
        )
    key = "fork_otherwise" if stage.forks[1:] else "fork"
    return say(f"notation.said.{key}", stage=stage.name, contents=contents)


def _of_a_path(read: Callable[[Sequence[Thing | None]], object]) -> Any:
    return as_expression(lambda **stages: read(list(stages.values())))


def _event(claim: Claim) -> Event:
    read = _of_a_path(claim.holds)
    return Event(claim.words, read.leaves, read.evaluate, claim.is_compound, is_clause=True)
