"""Read a story in stages, typed a line for each fork: "ball if A: red 2, blue 3"."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from cardmath import Deck, Spinner, Stages
from cardmath.activity.problems import events
from cardmath.activity.problems.typed import Contents, Name, matches, read_contents, words
from cardmath.chance.naming import label
from cardmath.chance.problems.phrases import Phrase, read_phrase
from cardmath.chance.typed_chances import tidied
from cardmath.errors import CardmathError, SettingError
from cardmath.language import listed, quoted, say

MOST_STAGES = 8


@dataclass(frozen=True)
class Fork:
    """What a stage draws from when `condition` holds. With none, it is for all other cases."""

    contents: Contents
    condition: Phrase | None
    tests: dict[str, tuple[str, Name]]  # the stage and the outcome behind each name in it

    def applies(self, earlier: dict[str, object]) -> bool:
        def is_true(text: str) -> bool:
            stage, outcome = self.tests[text]
            return earlier[stage] == outcome

        return self.condition is not None and self.condition.holds(is_true)


class TypedStory:
    def __init__(self, text: str) -> None:
        self.forks: dict[str, list[Fork]] = {}
        for number, line in enumerate(map(tidied, text.splitlines()), 1):
            try:
                if line:
                    self._read(line)
            except CardmathError as refusal:
                raise SettingError(say("problem.on_line", line=number, cause=refusal)) from None
        if not 0 < len(self.forks) <= MOST_STAGES:
            raise SettingError(say("problem.stages_needed", most=MOST_STAGES))

    @property
    def outcomes(self) -> dict[str, list[Name]]:
        return {
            stage: list(dict.fromkeys(name for fork in forks for name in fork.contents.items))
            for stage, forks in self.forks.items()
        }

    def at(self, unknown: float | Fraction) -> Stages:
        return Stages(**{name: self._stage(name, unknown) for name in self.forks})

    def _read(self, line: str) -> None:
        head, colon, rest = (part.strip() for part in line.partition(":"))
        if not (head and colon and rest):
            raise SettingError(say("problem.not_a_fork", value=quoted(line)))
        found = matches(rf"(.+?),? {words('if')} (.+)", head)
        typed, condition = (found[1], read_phrase(found[2])[0]) if found else (head, None)
        stage = next((name for name in self.forks if name.casefold() == typed.casefold()), typed)
        before = [*self.forks, stage]
        earlier = {name: self.outcomes[name] for name in before[: before.index(stage)]}
        tests = {}
        for text in condition.names() if condition else ():
            if (test := events.stage_outcome(text, earlier)) is None:
                raise SettingError(say("problem.not_earlier", value=quoted(text)))
            tests[text] = test
        forks = self.forks.setdefault(stage, [])
        if condition is None and any(fork.condition is None for fork in forks):
            raise SettingError(say("problem.twice", value=quoted(stage)))
        forks.append(Fork(read_contents(rest), condition, tests))

    def _stage(self, name: str, unknown: float | Fraction) -> Callable[..., Deck | Spinner]:
        forks = self.forks[name]

        def source(**earlier: object) -> Deck | Spinner:
            fitting = [fork for fork in forks if fork.applies(earlier)]
            fitting = fitting or [fork for fork in forks if fork.condition is None]
            if len(fitting) != 1:
                key = "problem.two_forks" if fitting else "problem.no_fork"
                raise SettingError(say(key, stage=name, path=listed(map(label, earlier.values()))))
            return fitting[0].contents.at(unknown)

        return source
