"""A teacher's own experiment, tried once or many times."""

from random import Random

from cardmath.activity import forms
from cardmath.activity.forms import Blocks
from cardmath.activity.lesson.parts.apparatus import Apparatus
from cardmath.activity.lesson.parts.running import Trial, TrialsPart
from cardmath.activity.lesson.progress import Progress
from cardmath.classroom.course.draws import Draws
from cardmath.classroom.course.topic import Topic
from cardmath.language import say, speaking

BATCHES = (10, 100)


class DrawTrials(TrialsPart):
    def __init__(self, progress: Progress, topic: Topic, draws: Draws) -> None:
        super().__init__(progress, topic)
        self._draws, self._apparatus = draws, Apparatus(draws)

    def blocks(self) -> Blocks:
        topic, work = self.topic, self.progress.work
        once = forms.button(topic.text("go"), "repeat", is_main=True, times=1)
        many = (forms.button(say("draws.repeat", times=n), "repeat", times=n) for n in BATCHES)
        with speaking(topic.language):  # with no prediction, nothing else has said what a trial is
            trial = "" if topic.has_prediction else " ".join(topic.said())
        return [
            forms.text(self.own(trial)),
            forms.text(topic.text("prompt"), "question"),
            forms.row(once, *(button | {"is_off": not work.trials} for button in many)),
            self.shown(self._apparatus.source, self._apparatus.sectors),
            forms.text(self.budget(), "fine"),
        ]

    def trial(self, seed: int, _action: int) -> Trial:
        things, score = self._draws.trial(Random(seed))
        return Trial(list(map(self._apparatus.piece, things)), score)
