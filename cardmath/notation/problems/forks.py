"""Read the lines of a tree, one for each fork: "ball if A: 2 red, 3 blue"."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import prod

from cardmath.errors import CardmathError, WordingError
from cardmath.language import say
from cardmath.notation.events.claims import Claim, Trial
from cardmath.notation.events.questions import read_fork_condition
from cardmath.notation.events.scope import MOST_TRIALS, Scope
from cardmath.notation.lists.agreement import check_apart, check_opposites, spelt_as_in
from cardmath.notation.lists.contents import Contents
from cardmath.notation.lists.presets import read_contents
from cardmath.notation.text.names import Index, Thing, keys_of, name_from
from cardmath.notation.text.spelling import is_same
from cardmath.notation.text.terms import any_is, terms_in, words_in
from cardmath.notation.text.vocabulary import is_in, unprefixed
from cardmath.notation.text.words import Word, refusal

MOST_STAGES, MOST_LINES = 12, 100
Words = Sequence[Word]


@dataclass
class Fork:
    """What a stage draws from when `condition` holds. With none, it is for all other cases."""

    contents: Contents | None  # None if the stage does not happen
    line: Words
    condition_words: Words = ()
    condition: Claim | None = None


@dataclass
class Stage:
    name: str
    forks: list[Fork] = field(default_factory=list)
    repeats: int = 0  # how many stages before it draw from the very same bag

    @property
    def lists(self) -> list[Contents]:
        return [fork.contents for fork in self.forks if fork.contents]

    @property
    def outcomes(self) -> list[Thing]:
        return list(dict.fromkeys(thing for contents in self.lists for thing in contents.amounts))


def scope_of(stages: Sequence[Stage]) -> Scope:
    outcomes = [stage.outcomes for stage in stages]
    lists = [contents for stage in stages for contents in stage.lists]
    conditions = [fork.condition for stage in stages for fork in stage.forks if fork.condition]

    def trials(in_order: bool) -> Iterable[Trial] | None:
        return product(*outcomes) if prod(map(len, outcomes)) <= MOST_TRIALS else None

    return Scope(
        outcomes,
        trials,
        stages=[stage.name for stage in stages],
        own_nouns=[key for contents in lists for key in keys_of(contents.noun)],
        features={name: each for contents in lists for name, each in contents.features.items()},
        choosers=[slot for claim in conditions for q in claim.quantities for slot in q.slots or ()],
    )


class Tree:
    """Its stages, and the words of each line that says when to stop."""

    def __init__(self, lines: Sequence[Words]) -> None:
        self.stages: list[Stage] = []
        self.stops: list[Words] = []
        for number, line in enumerate(lines):
            try:
                self._read(line)
            except CardmathError as cause:
                error = cause if isinstance(cause, WordingError) else WordingError(cause)
                error.line = line[0].line
                raise error from None
            names = {x for stage in self.stages for x in stage.outcomes if isinstance(x, str)}
            if len(self.stages) > MOST_STAGES or max(number + 1, len(names)) > MOST_LINES:
                raise refusal("many_stages", line, most=MOST_STAGES, lines=MOST_LINES)
        if not self.stages or not all(stage.lists for stage in self.stages):
            raise refusal("not_a_fork", lines[-1])
        lists = [[(x.contents, x.line) for x in stage.forks if x.contents] for stage in self.stages]
        check_apart(lists)
        for level, stage in enumerate(self.stages):
            check_opposites(lists[level])
            for fork in (fork for fork in stage.forks if fork.condition_words):
                if not level:
                    raise refusal("nothing_earlier", fork.condition_words)
                scope = scope_of(self.stages[:level])
                fork.condition = read_fork_condition(fork.condition_words, scope)

    def _read(self, line: Words) -> None:
        opening = terms_in(unprefixed(line))[0]
        if opening.has("STOP_IF"):
            after = [x for x in line if x.start > opening.words[-1].start and x.text != ":"]
            self.stops.append(after or line)
            return
        colon = next(
            (at for at, word in enumerate(line) if word.text in (":", "\t", "->", "→")), -1
        )
        head, rest = line[: max(colon, 0)], line[colon + 1 :]
        if not rest or (self.stages and not head):
            raise refusal("not_a_fork", line)
        contents = None
        if not all(term.has("END", "STOP") for term in terms_in(rest)):
            earlier = [each for stage in self.stages for each in stage.lists]
            contents = spelt_as_in(earlier, read_contents([rest], is_a_bag=True), rest)
            if contents.draws:
                raise refusal("one_each_stage", rest)
        name, condition = self._head(head)
        stage = self._stage(name, condition)
        if not condition and any(not fork.condition_words for fork in stage.forks):
            raise refusal("twice", head)
        stage.forks.append(Fork(contents, line, condition))

    def _head(self, head: Words) -> tuple[Words, Words]:
        """The words of the stage's name, and those of its condition."""
        names = Index(x for stage in self.stages for x in stage.outcomes if isinstance(x, str))
        words = unprefixed(head, names.has_word)
        terms = terms_in(words)
        mentions = [word for at, word in enumerate(words) if self._is_an_outcome(words, at, names)]
        has_an_if = any_is(terms, "IF", "GIVEN", "OTHERWISE")
        for at, term in enumerate(terms):
            condition = words_in(terms[at + 1 :])
            is_from = (
                term.has("IN", "ON", "OPEN") and not has_an_if and set(mentions) & set(condition)
            )
            if term.has("IF", "GIVEN", "OTHERWISE") or is_from:
                if bool(condition) == term.has("OTHERWISE"):
                    raise refusal("not_a_fork", head)
                name = [word for word in words_in(terms[:at]) if not word.is_a_sign]
                return name, condition[:-1] if term.has("OPEN") else condition
        return ((), words) if mentions else (head, ())

    def _is_an_outcome(self, words: Words, at: int, names: Index) -> bool:
        """The head "urn A" is about the A that came out before, but "die 2" is another die."""
        if words[at].text.isdigit():
            is_an_urn = any(is_in("containers", word.key) for word in words[:at])
            return is_an_urn and any(words[at].text in map(str, x.outcomes) for x in self.stages)
        is_an_article = words[at].text == "a" and at + 1 < len(words)
        return bool(names.whole_at(words, at)[1]) and not is_an_article

    def _stage(self, words: Words, condition: Words) -> Stage:
        if words:
            name = name_from(words)
            for stage in (x for x in self.stages if is_same(keys_of(x.name), keys_of(name))):
                return stage
        elif self.stages and (not condition or self._goes_on_last(condition)):
            return self.stages[-1]
        else:
            name = say("notation.said.stage", number=len(self.stages) + 1)
        self.stages.append(Stage(name))
        return self.stages[-1]

    def _goes_on_last(self, condition: Words) -> bool:
        """A line with no name is one more fork of the last stage, unless it is about that stage."""
        *earlier, last = self.stages
        others = [fork.condition_words for fork in last.forks if fork.condition_words]
        if not (earlier and others):
            return False
        try:
            said = [
                str(read_fork_condition(x, scope_of(earlier)).words) for x in (condition, *others)
            ]
        except WordingError:
            return False
        return said[0] not in said[1:]
