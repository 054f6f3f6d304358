"""Read the lines of a tree, one for each fork: "ball if A: 2 red, 3 blue"."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import combinations, product
from math import prod

from cardmath.errors import CardmathError, WordingError
from cardmath.language import say
from cardmath.notation.claims import Claim, Trial
from cardmath.notation.contents import Contents
from cardmath.notation.names import Index, Thing, keys_of, name_from
from cardmath.notation.questions import read_condition
from cardmath.notation.scope import MOST_TRIALS, Scope
from cardmath.notation.source import read_contents
from cardmath.notation.spelling import is_close, is_part, is_same
from cardmath.notation.vocabulary import is_in, is_noun, phrases_in, unprefixed
from cardmath.notation.words import Word, refusal

MOST_STAGES, MOST_LINES = 12, 100


@dataclass
class Fork:
    """What a stage draws from when `condition` holds. With none, it is for all other cases."""

    contents: Contents | None  # None if the stage does not happen
    line: Sequence[Word]
    condition_words: Sequence[Word] = ()
    condition: Claim | None = None


@dataclass
class Stage:
    name: str
    forks: list[Fork] = field(default_factory=list)
    is_unnamed: bool = False
    repeats: int = 0  # how many stages before it draw from the very same bag

    @property
    def lists(self) -> list[Contents]:
        return [fork.contents for fork in self.forks if fork.contents]

    @property
    def outcomes(self) -> list[Thing]:
        return list(dict.fromkeys(thing for contents in self.lists for thing in contents.amounts))


def scope_of(stages: Sequence[Stage]) -> Scope:
    outcomes = [stage.outcomes for stage in stages]

    def trials(in_order: bool) -> Iterable[Trial] | None:
        return product(*outcomes) if prod(map(len, outcomes)) <= MOST_TRIALS else None

    conditions = (fork.condition for stage in stages for fork in stage.forks if fork.condition)
    return Scope(
        outcomes,
        trials,
        stages=[stage.name for stage in stages],
        own_nouns=[key for stage in stages for each in stage.lists for key in keys_of(each.noun)],
        features={name: f for s in stages for each in s.lists for name, f in each.features.items()},
        choosers=[slot for claim in conditions for q in claim.quantities for slot in q.slots or ()],
    )


@contextmanager
def _on(line: Sequence[Word]) -> Iterator[None]:
    try:
        yield
    except CardmathError as cause:
        error = cause if isinstance(cause, WordingError) else WordingError(cause)
        error.line = error.line or line[0].line
        raise error from None


class Tree:
    """Its stages, and the words of each line that says when to stop."""

    def __init__(self, lines: Sequence[Sequence[Word]]) -> None:
        self.stages: list[Stage] = []
        self.stops: list[Sequence[Word]] = []
        for number, line in enumerate(lines):
            with _on(line):
                self._read(line)
            if len(self.stages) > MOST_STAGES or number >= MOST_LINES:
                raise refusal("many_stages", line, most=MOST_STAGES, lines=MOST_LINES)
        if not self.stages:
            raise refusal("not_a_fork", lines[0])
        self._check_names()
        for level, stage in enumerate(self.stages):
            if not stage.lists:
                raise refusal("not_a_fork", stage.forks[0].line)
            for fork in (fork for fork in stage.forks if fork.condition_words):
                if not level:
                    raise refusal("nothing_earlier", fork.condition_words)
                scope = scope_of(self.stages[:level])
                fork.condition = read_condition(fork.condition_words, scope, is_of_a_fork=True)

    def _read(self, line: Sequence[Word]) -> None:
        opening, kinds = next(phrases_in(unprefixed(line)))
        colon = next((at for at, word in enumerate(line) if word.text in (":", "\t", "->", "→")), 0)
        if "STOP_IF" in kinds:
            after = [word for word in line if word.start > opening[-1].start and word.text != ":"]
            self.stops.append(after or line)
            return
        head, rest = line[:colon], line[colon + 1 :]
        if not (head and rest):
            raise refusal("not_a_fork", line)
        is_an_end = all(kinds.keys() & {"END", "STOP"} for _, kinds in phrases_in(rest))
        contents = None if is_an_end else self._spelt_as_before(read_contents([rest], True), rest)
        if contents and contents.draws:
            raise refusal("one_each_stage", rest)
        name, condition = self._head(head)
        stage = self._stage(name, condition, contents)
        if not condition and any(not fork.condition_words for fork in stage.forks):
            raise refusal("twice", head)
        stage.forks.append(Fork(contents, line, condition))

    def _head(self, head: Sequence[Word]) -> tuple[Sequence[Word], Sequence[Word]]:
        """The words of the stage's name, and those of its condition."""
        names = Index(x for stage in self.stages for x in stage.outcomes if isinstance(x, str))
        words = [word for word in unprefixed(head, names.has_word)]
        mentions = [at for at in range(len(words)) if self._is_an_outcome(words, at, names)]
        start, has_an_if = 0, any(kinds.keys() & {"IF", "GIVEN"} for _, kinds in phrases_in(words))
        for these, kinds in phrases_in(words):
            is_from = not has_an_if and kinds.keys() & {"IN", "ON", "OPEN"} and any(at > start for at in mentions)
            if kinds.keys() & {"IF", "GIVEN", "OTHERWISE"} or is_from:
                rest = words[start + len(these) :]
                name = [word for word in words[:start] if not word.is_a_sign]
                condition = [w for w in rest if w.text != ")" or "OPEN" not in kinds]
                if bool(condition) == ("OTHERWISE" in kinds):
                    raise refusal("not_a_fork", head)
                return name, condition
            start += len(these)
        return ((), words) if mentions else (head, ())

    def _is_an_outcome(self, words: Sequence[Word], at: int, names: Index) -> bool:
        """ "urn A" is about the A that came out before. "die 2" is just another die."""
        if words[at].text.isdigit():
            is_an_urn = any(is_in("containers", word.key) for word in words[:at])
            return is_an_urn and any(int(words[at].text) in s.outcomes for s in self.stages)
        is_an_article = words[at].text == "a" and at + 1 < len(words)
        return bool(names.whole_at(words, at)[1]) and not is_an_article

    def _stage(
        self, words: Sequence[Word], condition: Sequence[Word], contents: Contents | None
    ) -> Stage:
        if words:
            name = name_from(words)
            known = (s for s in self.stages if is_same(keys_of(s.name), keys_of(name)))
            if stage := next(known, None):
                return stage
        else:
            # A line with no name goes on the last stage, unless it is about what that stage gave.
            last = self.stages[-1] if self.stages else None
            if last and not (condition and self._is_about(last, condition)):
                return last
            name = say("notation.said.stage", number=len(self.stages) + 1)
        self.stages.append(Stage(name, is_unnamed=not words))
        return self.stages[-1]

    def _is_about(self, last: Stage, condition: Sequence[Word]) -> bool:
        if len(self.stages) == 1 or not any(fork.condition_words for fork in last.forks):
            return True
        try:
            claim = read_condition(condition, scope_of(self.stages[:-1]), is_of_a_fork=True)
        except WordingError:
            return True
        scope = scope_of(self.stages[:-1])
        others = (
            read_condition(f.condition_words, scope, True) for f in last.forks if f.condition_words
        )
        return any(str(other.words) == str(claim.words) for other in others)

    def _lists(self) -> list[tuple[Contents, Sequence[Word]]]:
        return [(f.contents, f.line) for stage in self.stages for f in stage.forks if f.contents]

    def _spelt_as_before(self, contents: Contents, words: Sequence[Word]) -> Contents:
        """ "Red" in one urn is the "red" of another."""
        before = {x: each for each, _ in self._lists() for x in each.amounts if isinstance(x, str)}
        names, amounts = Index(before), {}
        for thing, amount in contents.amounts.items():
            keys = keys_of(thing) if isinstance(thing, str) else ()
            nouns = [
                key
                for key in keys
                if is_noun(key) or any(is_same([key], [c.noun]) for c in before.values())
            ]
            bare = [key for key in keys if key not in nouns]
            known = keys and names.spelt(keys)
            if not known and bare and len(nouns) == 1 and (found := names.spelt(bare)):
                known = found if is_same(nouns, [before[found[0]].noun or nouns[0]]) else []
            other = before[known[0]].noun if known else ""
            are_two_kinds = other and contents.noun and not is_same([other], [contents.noun])
            is_twice = known and (
                known[1:]
                or known[0] in amounts
                or (known[0] != thing and known[0] in contents.amounts)
            )
            if (
                known
                and not is_twice
                and are_two_kinds
                and all(is_in("nouns", n) for n in (other, contents.noun))
            ):
                raise refusal("two_nouns", words, name=thing, first=other, second=contents.noun)
            amounts[known[0] if known and not is_twice else thing] = amount
        return replace(contents, amounts=amounts)

    def _check_names(self) -> None:
        """Two names that are nearly one, and that no line lists together, may be a slip."""
        lists = self._lists()
        for (first, _), (second, line) in combinations(lists, 2):
            is_one_stage = any(
                {id(first), id(second)} <= set(map(id, s.lists)) for s in self.stages
            )
            if not (is_one_stage or first.amounts.keys() & second.amounts.keys()):
                continue
            own = (
                [x for x in a.amounts if isinstance(x, str) and x not in b.amounts]
                for a, b in ((first, second), (second, first))
            )
            for a, b in product(*own):
                keys = sorted([keys_of(a), keys_of(b)], key=len)
                is_quoted = any(word.is_quoted and word.text[1:-1] == b for word in line)
                are_apart = any(a in each.amounts and b in each.amounts for each, _ in lists)
                if (is_close(a, b) or is_part(*keys)) and not (are_apart or is_quoted):
                    raise refusal("nearly", line, first=a, second=b)
