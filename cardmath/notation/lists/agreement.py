"""The lists of one tree must agree on their names: the "Red" of one urn is the "red" of another."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, product

from cardmath.notation.lists.contents import Contents
from cardmath.notation.text.names import Index, Thing, is_negative, keys_of
from cardmath.notation.text.spelling import is_close, is_part, is_same
from cardmath.notation.text.vocabulary import is_in, is_noun
from cardmath.notation.text.words import Word, refusal

Listed = tuple[Contents, Sequence[Word]]  # with the line that it is on


def spelt_as_in(earlier: Sequence[Contents], contents: Contents, words: Sequence[Word]) -> Contents:
    nouns = {x: each.noun for each in earlier for x in each.amounts if isinstance(x, str)}
    index = Index(nouns)

    def as_before(thing: Thing) -> Thing:
        keys = keys_of(thing) if isinstance(thing, str) else ()
        own = [key for key in keys if is_noun(key) or is_part([key], list(nouns.values()))]
        found, noun = index.spelt(keys), contents.noun
        if not found and len(own) == 1:  # "red ball", where there was only "red"
            found, noun = index.spelt([key for key in keys if key not in own]), own[0]
        if len(found) != 1 or (found[0] != thing and found[0] in contents.amounts):
            return thing
        pair = noun, nouns[found[0]]
        if all(is_in("nouns", each) for each in pair) and not is_same(pair[:1], pair[1:]):
            raise refusal("two_nouns", words, name=found[0], first=pair[1], second=pair[0])
        return found[0]

    amounts = {as_before(thing): amount for thing, amount in contents.amounts.items()}
    return replace(contents, amounts=amounts) if len(amounts) == len(contents.amounts) else contents


def check_apart(stages: Sequence[Sequence[Listed]]) -> None:
    """Two names that are nearly one, and that no line lists together, may be a slip."""
    lists = [(level, *each) for level, stage in enumerate(stages) for each in stage]
    for (level, first, _), (other_level, second, line) in combinations(lists, 2):
        if level != other_level and first.amounts.keys().isdisjoint(second.amounts):
            continue
        quoted = [word.text[1:-1] for word in line if word.is_quoted]
        own = _only_in(first, second), _only_in(second, first)
        are_pairs = len(first.amounts) == len(second.amounts) == 2 and len(own[0]) == 1
        for a, b in product(*own):
            # "On time" beside "late" in one line is likely the "not late" of another.
            is_renamed = are_pairs and (first.are_chances or is_negative(a) or is_negative(b))
            short, long = sorted([a.casefold(), b.casefold()], key=len)
            is_short = is_part(keys_of(short), keys_of(long)) or long[0] == short
            is_near = is_renamed or is_short or is_close(a, b)
            are_apart = b in quoted or any({a, b} <= each.amounts.keys() for _, each, _ in lists)
            if is_near and not are_apart:
                raise refusal("nearly", line, first=a, second=b)


def _only_in(first: Contents, second: Contents) -> list[str]:
    return [x for x in first.amounts if isinstance(x, str) and x not in second.amounts]


def check_opposites(forks: Sequence[Listed]) -> None:
    """Beside "spotted 2%", nobody can tell whether "plain 95%" is about the same two outcomes."""
    outcomes = {thing for contents, _ in forks for thing in contents.amounts}
    for contents, line in forks:
        if contents.has_an_opposite and len(outcomes) > 2:
            raise refusal("list_them_all", line)
