"""Find rows that repeat other rows. Copies add trials and no information."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from cardmath.classroom.names import name_key
from cardmath.classroom.results.groups import Group
from cardmath.classroom.results.measures import Score
from cardmath.language import listed, say

TOO_ALIKE = 1e-4  # rows that agree by a smaller chance than this were copied
OFTEN = 1 / 4  # small counts agree this often, and are no sign of anything


def without_repeats(groups: Sequence[Group]) -> tuple[list[Group], list[str]]:
    """The groups to count, and warnings.

    Rows from one seed hold the same deals, so only the longest run counts. Rows with no seed can
    only look like copies, so they all count, and are pointed out.
    """
    by_seed = defaultdict(list)
    for group in filter(_has_seed, groups):
        by_seed[group.seed.casefold()].append(group)
    unmarked = [group for group in groups if not _has_seed(group)]
    kept, warnings = list(unmarked), []
    for runs in by_seed.values():
        longest, *others = sorted(runs, key=lambda group: -group.trials)
        kept += [longest, *_guessers(others, longest)]
        if others:
            warnings.append(say("pool.same_seed", rows=_rows(runs), row=longest.row))
    alike = list(_too_alike(unmarked))
    warnings += (say("pool.too_alike", rows=_rows(runs)) for runs in alike)
    named = {group.row for runs in alike for group in runs}
    twice = _sent_twice(group for group in unmarked if group.row not in named)
    warnings += (say("pool.sent_twice", rows=_rows(runs)) for runs in twice)
    return sorted(kept, key=lambda group: group.row), warnings


def _guessers(copies: Sequence[Group], counted: Group) -> list[Group]:
    """Another student's prediction is still their own, and stays."""
    guessers = {name_key(g.name): g for g in copies if g.prediction is not None}
    guessers.pop(name_key(counted.name), None)
    return [replace(group, trials=0, successes=0) for group in guessers.values()]


def _rows(groups: Sequence[Group]) -> str:
    return listed((group.row for group in groups), 10)


def _has_seed(group: Group) -> bool:
    """Groups with real cards may all have "none" or a dash in that column."""
    return any(map(str.isdigit, group.seed))


def _too_alike(groups: Sequence[Group]) -> Iterator[list[Group]]:
    by_size: dict[int, dict[Score, list[Group]]] = defaultdict(lambda: defaultdict(list))
    for group in groups:
        by_size[group.trials][group.successes].append(group)
    for alike in by_size.values():
        peers = sum(map(len, alike.values()))
        for runs in (runs for runs in alike.values() if len(runs) > 2):
            ways, agreeing = math.comb(peers, len(runs)), _chance_to_agree(runs[0])
            if math.log(ways) + (len(runs) - 1) * math.log(agreeing) < math.log(TOO_ALIKE):
                yield runs


def _sent_twice(groups: Iterable[Group]) -> list[list[Group]]:
    """They may as well be two rounds, or two classes' Table 1."""
    same = defaultdict(list)
    for group in groups:
        if group.name and _chance_to_agree(group) < OFTEN:
            same[name_key(group.name), group.trials, group.successes].append(group)
    return [runs for runs in same.values() if len(runs) > 1]


def _chance_to_agree(group: Group) -> float:
    """At most: no count is likelier than the peak of the normal curve that fits it."""
    if group.measure.is_mean or not 0 < group.successes < group.trials:
        return 1
    variance = group.successes * (group.trials - group.successes) / group.trials
    return 1 / math.sqrt(2 * math.pi * variance)
