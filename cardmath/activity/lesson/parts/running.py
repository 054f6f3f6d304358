"""What every kind of trial shares: running them, counting them, and showing them as they ran."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from cardmath.activity.drill import MOST_AT_ONCE
from cardmath.activity.lesson.parts.base import Gap, JobWithReply, TopicPart, capped_note
from cardmath.activity.lesson.progress import TRIALS, Progress
from cardmath.activity.messages import Press
from cardmath.activity.run_scenes import Piece, Run
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.results.measures import Measure, Score, measure_of
from cardmath.classroom.table_export import as_cell
from cardmath.language import language, listed, say, speaking
from cardmath.present import markup
from cardmath.present.svg import charts

COUNTED_AT_ONCE, MOST_PLAYED, MOST_PIECES, STRIP = 20, 100, 20, 200
_POINT = re.compile(r"([1-9][0-9]{0,9}):(-?[0-9]{1,30}(?:\.[0-9]+)?)")


class Trial(NamedTuple):
    pieces: Sequence[Piece]
    score: Score
    points: int = 0
    words: str = ""  # what came out, where the names of its pieces would not say it


class TrialsPart(TopicPart):
    """Trials are numbered, so that none comes twice, even after a reload.

    The work keeps only their totals. The bookmark has the plot's "trail", and a "strip" with a
    digit for each of the last trials: twice the number of its action, plus 1 for a success.
    """

    name, heading = "play", "lesson.phase.play"

    def __init__(self, progress: Progress, topic: Topic) -> None:
        super().__init__(progress, topic)
        self._trial = lru_cache(maxsize=2 * MOST_PLAYED)(lambda _language, *how: self.trial(*how))
        self._chart = lru_cache(maxsize=1)(_chart)

    def trial(self, seed: int, action: int) -> Trial:
        """`action` is the place of the student's move among those that there are to choose."""
        raise NotImplementedError

    def seed_of(self, number: int) -> int:
        return self.progress.seed_for(TRIALS, number)

    def gaps(self) -> list[Gap]:
        return [] if self.progress.work.trials else [Gap(say("lesson.gap.trials"))]

    def budget(self) -> str:
        trials = self.progress.work.trials
        so_far = say("lesson.budget", trials=trials, budget=self.topic.budget)
        return capped_note(trials, self.topic) or so_far

    def on_repeat(self, press: Press) -> JobWithReply:
        return self._repeating(press.whole("times", 1, MOST_AT_ONCE))

    def _repeating(self, times: int) -> JobWithReply:
        """Short slices work trials out ahead, since counting them costs a save and a scene."""
        at_once = self.topic.experiment.trials_at_once
        for done in range(0, times, COUNTED_AT_ONCE):
            count = min(COUNTED_AT_ONCE, times - done)
            for ahead in range(count):
                if ahead % at_once == 0 and done + ahead:
                    yield done / times
                self._trial(language(), self.seed_of(self.progress.work.trials + ahead), 0)
            self.run_more(count)
        return ""

    def run_more(self, times: int, action: int = 0) -> None:
        work, (trail, strip) = self.progress.work, self._history()
        seeds = map(self.seed_of, range(work.trials, work.trials + times))
        trials: list[Trial] = [self._trial(language(), seed, action) for seed in seeds]
        for trial in trials:
            work.trials, work.points = work.trials + 1, work.points + trial.points
            if work.total is None:
                work.successes += bool(trial.score)
            else:
                work.total += trial.score
            trail.append((work.trials, float(work.score)))
            strip += str(2 * action + bool(trial.score))
        stride = 1 << (work.trials // charts.MOST_POINTS).bit_length()
        kept = [point for point in trail[:-1] if not point[0] % stride] + trail[-1:]
        points = (f"{n}:{total:.6f}".rstrip("0").rstrip(".") for n, total in kept)
        self.note(trail=" ".join(points), strip=strip[-STRIP:])

    def _history(self) -> tuple[list[tuple[int, float]], str]:
        """Work that came without its bookmark starts its plot where it stands."""
        work = self.progress.work
        trail = [(int(n), float(total)) for n, total in _POINT.findall(self.noted_text("trail"))]
        if trail and trail[-1][0] == work.trials:
            return trail, re.sub("[^0-9]", "", self.noted_text("strip"))[-min(STRIP, work.trials) :]
        return [(work.trials, float(work.score))] if work.trials else [], ""

    def shown(
        self, source: Piece, sectors: Sequence[tuple[str, float]] = (), more: str = ""
    ) -> Run:
        """`more` is a sentence for the end of the summary."""
        topic, work, (trail, strip) = self.topic, self.progress.work, self._history()
        last = strip[-MOST_PLAYED:]
        played: list[Trial] = [
            self._trial(language(), self.seed_of(number), int(digit) // 2)
            for number, digit in enumerate(last, work.trials - len(last))
        ]
        pieces = {p["name"]: p for trial in played for p in _shown(trial)}
        places = {name: place for place, name in enumerate(pieces)}
        measure, until = measure_of(topic), max(topic.budget, work.trials)
        verdicts = ("", "") if measure.is_mean else (topic.text("failure"), topic.text("success"))
        summary = [*self._summary(played, measure, verdicts), more] if work.trials else []
        return {
            "kind": "run",
            "whose": work.mark,
            "source": source,
            "sectors": list(sectors),
            "pieces": list(pieces.values()),
            "recent": [([places[p["name"]] for p in _shown(t)], float(t.score)) for t in played],
            "strip": "".join(str(int(digit) % 2) for digit in strip),
            "trials": work.trials,
            "score": float(work.score),
            "is_mean": measure.is_mean,
            "chart": self._chart(language(), tuple(trail), measure, until, work.prediction),
            "until": until,
            "trial": say("run.trial", number="{number}"),
            "counted": markup.escape(topic.text("counted")),
            "verdicts": (markup.escape(verdicts[0]), markup.escape(verdicts[1])),
            "summary": "<br>".join(map(markup.escape, filter(None, summary))),
        }

    def _summary(self, played: list[Trial], measure: Measure, verdicts: Sequence[str]) -> list[str]:
        """The last trial and the tally in words, which is all that a screen reader is given."""
        work, lines = self.progress.work, []
        for pieces, score, _, words in played[-1:]:
            with speaking(self.topic.language):
                things = words or listed([piece["name"] for piece in pieces])
            came_out = say("draws.came_out", trial=work.trials, things=self.own(things))
            verdict = verdicts[bool(score)] or say("lesson.measured", number=as_cell(score))
            lines.append(markup.joined(" ", [came_out, verdict]))
        key = "lesson.mean_tally" if measure.is_mean else "draws.tally"
        counts = {"successes": as_cell(work.score), "trials": work.trials}
        estimate = measure.estimate(work.score, work.trials)
        label = self.topic.text("counted")
        return [*lines, markup.said(key, label=label, estimate=estimate, **counts)]


def _shown(trial: Trial) -> Sequence[Piece]:
    """Of a long wait, how it began and how it ended."""
    pieces, half = trial.pieces, MOST_PIECES // 2
    gap: Piece = {"look": "word", "name": "…"}
    return pieces if len(pieces) <= MOST_PIECES else [*pieces[: half - 1], gap, *pieces[-half:]]


def _chart(
    _language: str,
    trail: Sequence[tuple[int, float]],
    measure: Measure,
    until: int,
    prediction: Fraction | None,
) -> str:
    return charts.running(
        [
            measure.estimate(total if measure.is_mean else min(max(total, 0), n), n)
            for n, total in trail
        ],
        say("run.chart"),
        is_mean=measure.is_mean,
        until=until,
        guess=None if prediction is None else (prediction, say("run.guess")),
        caption=say("draws.slider.trials"),
    )
