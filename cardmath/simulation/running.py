"""Share many games among threads or an executor, and add up what comes back."""

import os
import pickle
import sys
import time
from collections import Counter, deque
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import closing

from cardmath.arguments import whole
from cardmath.errors import SettingError
from cardmath.games import spec_of
from cardmath.language import quoted, say
from cardmath.play.bots import Bot
from cardmath.play.progress import progress_bar
from cardmath.simulation.batches import Played, Score, play_batch, play_deals
from cardmath.simulation.jobs import SimulationJob, name_of
from cardmath.simulation.log import Log
from cardmath.simulation.one_game import NOTICES
from cardmath.time_limit import IN_BROWSER, while_time_remains

MOST_GAMES = 10**12
QUICK_BATCH, SLOW_BATCH = 2_000, 10  # games
SHORT_SECONDS = 0.02
WAITING_BATCHES = 256  # handed to an executor at a time, which keeps memory flat

Batches = Generator[tuple[Score, Played | None], None, None]


class Run:
    """A job's first `deals` deals, and what has come of them so far."""

    def __init__(self, job: SimulationJob, deals: int) -> None:
        self.job, self.deals, self.games_asked = job, deals, deals * job.games_a_deal
        self.score = Score((0,) * len(job.players), (0,) * job.seats, Counter())
        self._is_quick = False  # every player is on a compiled kernel
        self._log = Log()

    @property
    def games(self) -> int:
        return self.score.lengths.total()

    def finish(self, executor: Executor | None, workers: int | None, progress: bool) -> None:
        """Play it all, as quickly as can be. An interruption keeps the games that were finished."""
        batches = self._shared_out(executor, workers)
        with (
            progress_bar(self.games_asked, say("simulate.unit"), progress) as bar,
            closing(batches),
        ):
            try:
                for batch in batches:
                    self._add(*batch)
                    bar.update(batch[0].lengths.total())
            except KeyboardInterrupt:
                if not self.games:
                    raise
                print(say("simulate.interrupted", games=f"{self.games:,}"), file=sys.stderr)
        if IN_BROWSER and progress and self.games < self.games_asked:
            print(say("simulate.out_of_time", games=f"{self.games:,}"))

    def in_steps(self) -> Iterator[float]:
        """Play it a little at a time, and never compile. Gives the share that is done."""
        for deals in self._paced_spans():
            self._add(*play_batch(self.job, deals, self._is_quick))
            yield self.games / self.games_asked

    def played(self) -> Iterator[Played]:
        """The finished games, batch by batch."""
        if not self._is_quick:
            return iter(self._log)
        spans = self._spans(5 * QUICK_BATCH, self.games // self.job.games_a_deal)
        return (play_deals(self.job, deals, self.job.seatings(deals), True) for deals in spans)

    def _add(self, score: Score, played: Played | None) -> None:
        if played:
            self._log.add(played)
        self.score += score

    def _spans(self, games: int, deals: int) -> Iterator[range]:
        size = max(1, games // self.job.games_a_deal)
        return (range(start, min(deals, start + size)) for start in range(0, deals, size))

    def _paced_spans(self) -> Iterator[range]:
        """Batches of deals that grow while they are quick, so that a stop never loses much."""
        start, size = 0, 1
        while start < self.deals:
            began = time.monotonic()
            yield range(start, min(self.deals, start + size))
            start += size
            if (
                time.monotonic() - began < SHORT_SECONDS
                and size * self.job.games_a_deal < QUICK_BATCH / 10
            ):
                size *= 2

    def _shared_out(self, executor: Executor | None, workers: int | None) -> Batches:
        job, workers = self.job, _cores() if workers is None else whole("workers", workers, 1, 1024)
        if executor is not None:
            _check_executor(executor, job)
        has_expert = any(isinstance(player, str) and player == "expert" for player in job.players)
        is_compiled = bool(job.kernel_bots() or has_expert) and _is_compiled(job)
        self._is_quick = is_compiled and not has_expert
        size = 1 if has_expert else QUICK_BATCH if self._is_quick else SLOW_BATCH
        if executor is not None:
            size = max(size, min(20 * size, self.games_asked // WAITING_BATCHES))
        spans = while_time_remains(self._spans(size, self.deals))
        if executor is not None:
            return self._by_executor(executor, spans, WAITING_BATCHES)
        if is_compiled and workers > 1 and all(type(each) in (str, Bot) for each in job.players):
            return self._by_threads(workers, spans)
        # Threads gain nothing in plain Python, and a user's bot may keep state.
        spans = spans if self._is_quick else while_time_remains(self._paced_spans())
        return (play_batch(job, deals, self._is_quick) for deals in spans)

    def _by_threads(self, workers: int, spans: Iterator[range]) -> Batches:
        with ThreadPoolExecutor(workers) as threads:
            yield from self._by_executor(threads, spans, 4 * workers)

    def _by_executor(
        self, executor: Executor, spans: Iterator[range], most_waiting: int
    ) -> Batches:
        """Gives the batches in order, so that an interrupted run equals a shorter one."""
        waiting: deque[Future[tuple[Score, Played | None]]] = deque()
        try:
            for deals in spans:
                waiting.append(executor.submit(play_batch, self.job, deals, self._is_quick))
                while waiting and (len(waiting) >= most_waiting or waiting[0].done()):
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except BrokenExecutor as error:
            raise SettingError(say("simulate.workers_stopped")) from error
        finally:
            for future in waiting:
                future.cancel()


def _check_executor(executor: Executor, job: SimulationJob) -> None:
    from concurrent.futures import ProcessPoolExecutor  # a browser cannot import it

    if not hasattr(executor, "submit"):
        raise SettingError(say("simulate.executor", value=quoted(executor)))
    for player in job.players:
        if isinstance(executor, ThreadPoolExecutor) and any(hasattr(player, n) for n in NOTICES):
            raise SettingError(say("studies.one_at_a_time", name=name_of(player)))
        if type(executor) is ProcessPoolExecutor:
            _check_sendable(player)


def _check_sendable(player: object) -> None:
    """Another process gets a function by its name, which a lambda or an inner function lacks."""
    try:
        pickle.dumps(player)
    except (pickle.PicklingError, AttributeError, TypeError):
        raise SettingError(say("simulate.unsendable", name=name_of(player))) from None


def _is_compiled(job: SimulationJob) -> bool:
    from cardmath.play.kernels.running import runner_for

    coaching = spec_of(job.game).coaching
    return coaching is not None and runner_for(coaching().kernel).is_compiled


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
