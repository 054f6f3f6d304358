"""Share many games among threads or an executor, and add up what comes back."""

import os
import pickle
import sys
from collections import Counter, deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import closing
from typing import Any

from cardmath.arguments import several, whole
from cardmath.errors import SettingError
from cardmath.games import spec_of
from cardmath.language import language, quoted, say
from cardmath.play.bots import Bot
from cardmath.play.progress import progress_bar
from cardmath.play.shuffle import seed_or_random
from cardmath.simulation.batches import Job, Score, name_of, play_batch
from cardmath.simulation.results import Results
from cardmath.time_limit import IN_BROWSER, while_time_remains

MOST_GAMES = 10**12
WAITING_BATCHES = 256  # handed to an executor at a time, which keeps memory flat


def simulate(
    game: Any,
    players: Sequence[Any],
    games: int = 10_000,
    *,
    seed: int | None = None,
    rules: Any = None,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: bool = True,
) -> Results:
    """Play many games of `cambio` or `five_alive`, moving the players one seat on each time.

    A player is a built-in bot's name, or a function from a view to an action. A seed gives the
    same results however the work is split: over `workers` threads (one for each core by default),
    or by any `executor`. An interrupted run keeps the games that it has finished.
    """
    job, games = _job(game, players, rules, seed), whole("games", games, 1, MOST_GAMES)
    workers = _cores() if workers is None else whole("workers", workers, 1, 1024)
    if executor is not None and not hasattr(executor, "submit"):
        raise SettingError(say("simulate.executor", value=quoted(executor)))
    if _is_process_pool(executor):
        _check_sendable(job)
    score = Score((0,) * len(job.players), (0,) * len(job.players), Counter())
    is_quick = (job.fits_kernel or "expert" in job.players) and _is_compiled(job)
    size = 1 if IN_BROWSER or "expert" in job.players else 2_000 if is_quick else 10
    if executor is not None:
        size = max(size, min(20 * size, games // WAITING_BATCHES))
    starts = while_time_remains(range(0, games, size))
    spans = ((start, min(games, start + size)) for start in starts)
    if executor is not None:
        scores = _by_executor(executor, job, spans, WAITING_BATCHES)
    elif is_quick and workers > 1 and all(isinstance(player, str) for player in job.players):
        scores = _by_threads(workers, job, spans)
    else:  # threads gain nothing in plain Python, and a user's function may keep state
        scores = (play_batch(job, *span) for span in spans)
    with progress_bar(games, say("simulate.unit"), progress) as bar, closing(scores):
        try:
            for more in scores:
                score += more
                bar.update(more.lengths.total())
        except KeyboardInterrupt:
            if not score.lengths:
                raise
            print(say("simulate.interrupted", games=f"{score.lengths.total():,}"), file=sys.stderr)
    if IN_BROWSER and progress and score.lengths.total() < games:
        print(say("simulate.out_of_time", games=f"{score.lengths.total():,}"))
    return Results(job, score, games)


def _job(game: Any, players: Any, rules: Any, seed: Any) -> Job:
    spec, checked = spec_of(game), []
    for player in several("players", players, 2, spec.most_players):
        if isinstance(player, Bot) and not player.habits:
            player = player.name  # its own dice would make the results depend on the split
        checked.append(player if callable(player) else spec.bots.make(player).name)
    rules = spec.game(len(checked), rules=rules).rules
    return Job(spec.name, tuple(checked), rules, seed_or_random(seed), language())


def _is_compiled(job: Job) -> bool:
    from cardmath.play.kernels.running import runner_for

    coaching = spec_of(job.game).coaching
    return coaching is not None and runner_for(coaching().kernel).is_compiled


def _is_process_pool(executor: Executor | None) -> bool:
    if executor is None:  # a browser has no processes, and cannot import them
        return False
    from concurrent.futures import ProcessPoolExecutor

    return type(executor) is ProcessPoolExecutor


def _check_sendable(job: Job) -> None:
    """Another process gets a function by its name, which a lambda or an inner function lacks."""
    for player in job.players:
        try:
            pickle.dumps(player)
        except (pickle.PicklingError, AttributeError, TypeError):
            raise SettingError(say("simulate.unsendable", name=name_of(player))) from None


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _by_threads(
    workers: int, job: Job, spans: Iterator[tuple[int, int]]
) -> Generator[Score, None, None]:
    with ThreadPoolExecutor(workers) as threads:
        yield from _by_executor(threads, job, spans, 4 * workers)


def _by_executor(
    executor: Executor, job: Job, spans: Iterator[tuple[int, int]], most_waiting: int
) -> Generator[Score, None, None]:
    """In order, so that an interrupted run equals a shorter one."""
    waiting: deque[Future[Score]] = deque()
    try:
        for span in spans:
            waiting.append(executor.submit(play_batch, job, *span))
            while waiting and (len(waiting) >= most_waiting or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenExecutor as error:
        raise SettingError(say("simulate.workers_stopped")) from error
    finally:
        for future in waiting:
            future.cancel()
