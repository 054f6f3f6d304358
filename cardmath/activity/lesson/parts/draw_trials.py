"""A teacher's own experiment, tried once or many times."""

from random import Random

from cardmath.activity import forms
from cardmath.activity.forms import Blocks
from cardmath.activity.lesson.parts.base import TrialsPart
from cardmath.activity.lesson.progress import TRIALS, Progress
from cardmath.activity.messages import Press
from cardmath.chance import Estimate
from cardmath.classroom.course.draws import Draws, Thing
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.own_text import other_way
from cardmath.language import listed, say, speaking

BATCHES = (10, 100)


class DrawTrials(TrialsPart):
    """Trials are numbered, so that none comes twice, even after a reload."""

    section = "experiment"

    def __init__(self, progress: Progress, topic: Topic, draws: Draws) -> None:
        super().__init__(progress, topic)
        self._draws = draws

    def blocks(self) -> Blocks:
        topic, work = self.topic, self.progress.work
        once = forms.button(topic.text("go"), "repeat", is_main=True, times=1)
        many = [forms.button(say("draws.repeat", times=n), "repeat", times=n) for n in BATCHES]
        return [
            forms.text(topic.text("prompt"), "question"),
            forms.row(once, *(many if work.trials else [])),
            *(self._so_far() if work.trials else []),
            forms.text(self.budget(), "fine"),
        ]

    def on_repeat(self, press: Press) -> None:
        work = self.progress.work
        for _ in range(press.whole("times", 1, max(BATCHES))):
            work.successes += self._trial(work.trials)[1]
            work.trials += 1

    def _so_far(self) -> Blocks:
        work = self.progress.work
        things, is_success = self._trial(work.trials - 1)
        with speaking(self.topic.language):
            drawn = listed(things)
        came_out = say("draws.came_out", trial=work.trials, things=self.own(drawn))
        verdict = self.topic.text("success" if is_success else "failure")
        counts = {"successes": work.successes, "trials": work.trials}
        estimate = Estimate.of_chance(work.successes / work.trials, work.trials)
        tally = say("draws.tally", label=self.topic.text("counted"), estimate=estimate, **counts)
        news = ("\n" if other_way(verdict) else " ").join([came_out, verdict])
        return [
            forms.reply(news, "right" if is_success else "note", work.trials),
            forms.text(tally),
        ]

    def _trial(self, number: int) -> tuple[list[Thing], bool]:
        return self._draws.trial(Random(self.progress.seed_for(TRIALS, number)))
