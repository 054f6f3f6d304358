"""A teacher's own experiment, tried once or many times."""

from random import Random

from cardmath.activity import forms
from cardmath.activity.forms import Blocks
from cardmath.activity.lesson.parts.base import TrialsPart
from cardmath.activity.lesson.progress import TRIALS, Progress
from cardmath.activity.messages import Press
from cardmath.classroom.course.draws import Draws, Thing
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.results.measures import Score, measure_of
from cardmath.classroom.table_export import as_cell
from cardmath.language import listed, say, speaking
from cardmath.present import markup
from cardmath.present.own_text import other_way

BATCHES = (10, 100)


class DrawTrials(TrialsPart):
    """Trials are numbered, so that none comes twice, even after a reload."""

    def __init__(self, progress: Progress, topic: Topic, draws: Draws) -> None:
        super().__init__(progress, topic)
        self._draws = draws

    def blocks(self) -> Blocks:
        topic, work = self.topic, self.progress.work
        once = forms.button(topic.text("go"), "repeat", is_main=True, times=1)
        many = [forms.button(say("draws.repeat", times=n), "repeat", times=n) for n in BATCHES]
        with speaking(topic.language):  # with no prediction, nothing else has said what a trial is
            trial = "" if topic.has_prediction else " ".join(topic.said())
        return [
            forms.text(self.own(trial)),
            forms.text(topic.text("prompt"), "question"),
            forms.row(once, *(many if work.trials else [])),
            *(self._so_far() if work.trials else []),
            forms.text(self.budget(), "fine"),
        ]

    def on_repeat(self, press: Press) -> None:
        work = self.progress.work
        for _ in range(press.whole("times", 1, max(BATCHES))):
            score = self._trial(work.trials)[1]
            if work.total is None:
                work.successes += bool(score)
            else:
                work.total += score
            work.trials += 1

    def _so_far(self) -> Blocks:
        work = self.progress.work
        things, score = self._trial(work.trials - 1)
        with speaking(self.topic.language):
            drawn = listed(things)
        came_out = say("draws.came_out", trial=work.trials, things=self.own(drawn))
        measure = measure_of(self.topic)
        if measure.is_mean:
            verdict, key = say("lesson.measured", number=as_cell(score)), "lesson.mean_tally"
        else:
            verdict, key = self.topic.text("success" if score else "failure"), "draws.tally"
        counts = {"successes": as_cell(work.score), "trials": work.trials}
        estimate = measure.estimate(work.score, work.trials)
        tally = markup.said(key, label=self.topic.text("counted"), estimate=estimate, **counts)
        news = markup.joined("\n" if other_way(verdict) else " ", [came_out, verdict])
        return [
            forms.reply(news, "right" if score and not measure.is_mean else "note", work.trials),
            forms.text(tally),
        ]

    def _trial(self, number: int) -> tuple[list[Thing], Score]:
        return self._draws.trial(Random(self.progress.seed_for(TRIALS, number)))
