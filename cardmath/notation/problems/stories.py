"""A problem about a tree in stages."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from random import Random

from cardmath.chance import Chance, Deck, Outcomes, Spinner, Stages
from cardmath.chance.events.expressions import Event, Expression, Measure, as_expression
from cardmath.chance.problems.sources import Skip
from cardmath.language import say
from cardmath.notation.events.claims import Claim, Trial
from cardmath.notation.events.questions import read_stop
from cardmath.notation.problems.base import TrialProblem
from cardmath.notation.problems.fields import Fields
from cardmath.notation.problems.forks import MOST_STAGES, Fork, Stage, Tree, scope_of
from cardmath.notation.problems.paths import Paths, is_a_bag, told
from cardmath.notation.problems.source import said_taken
from cardmath.notation.text.names import Thing
from cardmath.notation.text.words import in_field

MOST_SAID = 6


class StoryProblem(TrialProblem):
    def __init__(self, fields: Fields) -> None:
        super().__init__(fields)
        tree = fields.read_lines("stages", Tree)
        self._typed, self._puts_back = tree.stages, bool(fields.put_back)
        self._stages = [*self._typed[:-1], *self._repeated(self._typed[-1])]
        last = self._stages[-1]
        if last.repeats and any(map(is_a_bag, last.lists)):
            self.said_put_back = said_taken(last.repeats + 1, self._puts_back)
        scope = replace(scope_of(self._stages), may_stop=True)
        with in_field("stages", fields.texts["stages"]):
            self._stops = [read_stop(words, scope) for words in tree.stops]
            self._paths = paths = Paths(self._stages, self._stops, self._puts_back)
        lists = [contents for stage in self._typed for contents in stage.lists]
        self._find_unknown(
            chance=[x for each in lists if each.are_chances for x in each.amounts.values()],
            count=[x for each in lists if not each.are_chances for x in each.amounts.values()],
        )
        may_stop = any(None in path for path in paths.whole)
        self._read_question(replace(scope, trials=lambda _: paths.whole, may_stop=may_stop))
        if self._asking:
            self._check_gaps()

    def _repeated(self, last: Stage) -> list[Stage]:
        """The last stage, as many times as it is drawn."""
        fields, stages, draws = self._fields, self._typed, self._fields.draws
        count = int(draws.constant) if draws else 1
        if (draws and draws.factors) or len(stages) + count - 1 > MOST_STAGES:
            raise fields.refuse("draws", "draws_of_stages", most=MOST_STAGES)
        [family] = (each for each in scope_of(stages).families if len(stages) - 1 in each)
        if len(family) > 1:  # the lines list the draws themselves
            is_one_bag = any(is_a_bag(x) and x in stages[family[-2]].lists for x in last.lists)
            if count not in (1, len(family)) or (fields.put_back is False and is_one_bag):
                raise fields.refuse("draws" if count > 1 else "put_back", "stages_listed")
        if len(family) > 1 or count == 1:
            return [last]
        return [replace(last, name=f"{last.name} {n + 1}", repeats=n) for n in range(count)]

    def _check_gaps(self) -> None:
        """A line may have been forgotten. That is no matter only if it cannot change the answer."""
        for path, level in self._paths.gaps():
            stage, start = self._stages[level], path[:level]
            others = ([*start, thing, *path[level + 1 :]] for thing in stage.outcomes)
            is_moot = all(self._answer_on(other) == self._answer_on(path) for other in others)
            if not (is_moot or self._paths.surely_stops(start)):
                words = {"stage": stage.name, "path": told(start), "last": told(start[-1:])}
                raise self._fields.refuse("stages", "no_fork", **words)

    def _answer_on(self, path: Trial) -> object:
        asked, given, _ = self._asked
        if given and not given.holds(path):
            return "not counted"
        return asked.holds(path) if isinstance(asked, Claim) else asked.of(path)

    @property
    def names(self) -> list[Thing]:
        return scope_of(self._typed).things

    def _said(self) -> list[str]:
        said = [_said_fork(stage, fork) for stage in self._typed for fork in stage.forks]
        count = self._stages[-1].repeats + 1
        if self.said_put_back:
            said.append(self.said_put_back)
        elif count > 1:
            said.append(say("notation.said.repeated", count=count))
        said += [say("notation.said.stop_if", it=stop.words) for stop in self._stops]
        gaps = list(dict.fromkeys((at, told(path[:at])) for path, at in self._paths.gaps()))
        for level, stage in enumerate(self._stages):
            if paths := [path for at, path in gaps if at == level][:MOST_SAID]:
                said.append(say("notation.said.gap", stage=stage.name, paths="; ".join(paths)))
        return said + self._said_question()

    def model(self) -> Stages | None:
        return None if self.unknown else self._story(self._value)

    def _story(self, unknown: Fraction) -> Stages:
        def stage(**earlier: Thing | None) -> Deck | Spinner | Skip:
            contents = self._paths.contents_after(list(earlier.values()))
            return contents.at(unknown) if contents else Stages.SKIP

        for contents in (each for typed in self._typed for each in typed.lists):
            contents.at(unknown)  # refuses a value that makes no sense
        return Stages(**{each.name: stage for each in self._stages})

    def _question_at(self, unknown: Fraction) -> Chance | Outcomes:
        asked, given, _ = self._asked
        story, condition = self._story(unknown), _event(given) if given else None
        if isinstance(asked, Claim):
            return story.chance(_event(asked), condition)
        read = _of_a_path(asked.of)
        return story.map(Measure(asked.words, read.leaves, read.evaluate), condition)

    def _played(self, dice: Random) -> Trial:
        path: list[Thing | None] = []
        for _ in self._stages:
            contents = self._paths.contents_after(path)
            amounts = contents.amounts if contents else {}
            weights = [float(amount.at(self._value)) for amount in amounts.values()]
            path.append(dice.choices(list(amounts), weights)[0] if contents else None)
        return path


def _said_fork(stage: Stage, fork: Fork) -> str:
    contents = fork.contents.said() if fork.contents else say("notation.said.skipped")
    key = "fork_if" if fork.condition else "fork_otherwise" if stage.forks[1:] else "fork"
    condition = fork.condition.words if fork.condition else ""
    return say(f"notation.said.{key}", stage=stage.name, it=condition, contents=contents)


def _of_a_path(read: Callable[[Trial], object]) -> Expression:
    return as_expression(lambda **stages: read(list(stages.values())))


def _event(claim: Claim) -> Event:
    read = _of_a_path(claim.holds)
    return Event(claim.words, read.leaves, read.evaluate, claim.is_compound, is_clause=True)
