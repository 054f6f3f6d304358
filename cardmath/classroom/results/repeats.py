"""Find rows that repeat other rows. Copies add trials and no information."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardmath.classroom.results.groups import Group
from cardmath.language import listed, say

TOO_ALIKE = 1e-4  # rows that agree by a smaller chance than this were probably copied


def without_repeats(groups: Sequence[Group]) -> tuple[list[Group], list[str]]:
    """The groups to count, and warnings.

    Rows from one seed hold the same deals, so only the longest run counts. Another student's
    prediction is still their own, and stays.
    """
    by_seed, warnings = defaultdict(list), []
    kept = [group for group in groups if not _has_seed(group)]
    for group in filter(_has_seed, groups):
        by_seed[group.seed.casefold()].append(group)
    for runs in by_seed.values():
        longest, *others = sorted(runs, key=lambda group: -group.trials)
        guessers = {g.name.casefold(): g for g in others if g.prediction is not None}
        guessers.pop(longest.name.casefold(), None)
        kept += [longest, *(replace(g, trials=0, successes=0) for g in guessers.values())]
        if others:
            rows = listed((group.row for group in runs), 10)
            warnings.append(say("pool.same_seed", rows=rows, row=longest.row))
    warnings.extend(_too_alike([group for group in groups if not _has_seed(group)]))
    return sorted(kept, key=lambda group: group.row), warnings


def _has_seed(group: Group) -> bool:
    """Groups with real cards may all have "none" or a dash in that column."""
    return any(map(str.isdigit, group.seed))


def _too_alike(groups: Sequence[Group]) -> Iterator[str]:
    by_size: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for group in groups:
        by_size[group.trials][group.successes].append(group.row)
    for trials, alike in by_size.items():
        peers = sum(map(len, alike.values()))
        for successes, rows in alike.items():
            if len(rows) > 2 and _is_too_alike(len(rows), peers, successes, trials):
                yield say("pool.too_alike", rows=listed(rows, 10))


def _is_too_alike(rows: int, peers: int, successes: int, trials: int) -> bool:
    if not 0 < successes < trials:
        return False
    # No count is likelier than the peak of the normal curve that fits it.
    peak = 1 / math.sqrt(2 * math.pi * successes * (trials - successes) / trials)
    return math.log(math.comb(peers, rows)) + (rows - 1) * math.log(peak) < math.log(TOO_ALIKE)
