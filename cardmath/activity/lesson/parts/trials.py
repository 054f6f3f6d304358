"""A lesson's staged table: the same decision on new hidden cards, singly or many at a time."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from cardmath.activity.drill import MOST_AT_ONCE
from cardmath.activity.felt.look import Look
from cardmath.activity.felt.screen import AnyView
from cardmath.activity.games import screen_for
from cardmath.activity.lesson.parts.base import JobWithReply, TrialsPart
from cardmath.activity.lesson.progress import TRIALS, Progress
from cardmath.activity.messages import Press, Scene
from cardmath.chance import Estimate
from cardmath.classroom.course.experiment import CardExperiment, Outcome
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.lesson_file.prose import as_html
from cardmath.errors import IllegalMoveError
from cardmath.language import language, say, speaking
from cardmath.present import numerals
from cardmath.present.own_text import direction_of


class Trials(TrialsPart):
    """Deals are numbered by the trials so far, so that none comes twice, even after a reload."""

    def __init__(self, progress: Progress, topic: Topic, cards: CardExperiment) -> None:
        super().__init__(progress, topic)
        self._cards = cards
        self._actions = cards.actions or ("",)  # where the student only watches, a button sends ""
        self._table = lru_cache(maxsize=1)(self._drawn)

    def draw(self, with_prose: bool = True) -> Scene:
        trials, action = self.progress.work.trials, self._action_on_show()
        seed = self.progress.seed_for(TRIALS, trials - (action is not None))
        prose = self.topic.opening(self.name) if with_prose and not self.is_locked() else ""
        return self._table(language(), seed, action, self.is_locked()) | {
            "kind": "drill",
            "part": self.name,
            "stamp": self.stamp(),
            "title": self.title(),
            "over": False,
            "tally": self._tally(),
            "repeats": trials > 0 and not self.is_locked(),
            "prose": {"markup": as_html(prose), "dir": direction_of(self.topic.language)},
            "how": self.budget(),
        }

    def on_play(self, press: Press) -> None:
        action = press.text("action")
        if action not in self._actions or self._action_on_show() is not None:
            raise IllegalMoveError(say("activity.moved_on"))
        self._run(action)
        self.note(action=action, trial=self.progress.work.trials)

    def on_deal(self, _press: Press) -> None:
        self.forget("action", "trial")

    def on_repeat(self, press: Press) -> JobWithReply:
        return self._repeating(press.whole("times", 1, MOST_AT_ONCE))

    def _repeating(self, times: int) -> JobWithReply:
        hits = 0
        for done in range(1, times + 1):
            hits += self._run(self._actions[0]).is_success
            if done % self._cards.trials_at_once == 0 and done < times:
                yield done / times
        return say("drill.batch", hits=hits, trials=times)

    def _run(self, action: str) -> Outcome:
        work = self.progress.work
        outcome = self._cards.trial(self.progress.seed_for(TRIALS, work.trials), action)
        work.trials += 1
        work.successes += outcome.is_success
        work.points += outcome.points
        return outcome

    def _action_on_show(self) -> str | None:
        """The action of the last trial, while its outcome is still on the table."""
        is_last = self.noted("trial", -1) == self.progress.work.trials > 0
        action = self.noted_text("action")
        return action if is_last and action in self._actions else None

    def _drawn(self, _language: str, seed: int, action: str | None, is_locked: bool) -> Scene:
        topic, dealt = self.topic, self._cards.deal(seed)
        with speaking(topic.language):
            outcome = None if action is None else self._cards.trial(seed, action)
        screen, game = screen_for(dealt.name), outcome.game if outcome else dealt
        view: AnyView = game.view(0)
        is_ready = not (is_locked or outcome)
        legal = tuple(a for a in view.legal_actions if is_ready and a in self._cards.actions)
        look = Look([say("play.you"), say("lesson.opponent")], bots=[1], reminds=True)
        scene = screen.scene(
            replace(view, legal_actions=legal),
            look._replace(is_private=self._cards.shows_my_cards),
            len(screen.history(dealt.view(0))),
        )
        if outcome is None:
            prompt = say("lesson.locked") if is_locked else topic.text("prompt")
            trial = topic.text("go") if is_ready and not self._cards.actions else None
            return scene | {"prompt": prompt, "trial": trial, "turned": [], "is_decided": False}
        return scene | {
            "prompt": topic.text("success" if outcome.is_success else "failure"),
            "latest": self.own(outcome.note) or scene["latest"],
            "turned": [screen.face(card, game) for card in outcome.cards if card],
            "trial": None,
            "is_decided": True,
        }

    def _tally(self) -> list[Scene]:
        work = self.progress.work
        if not work.trials:
            return []
        estimate = Estimate.of_chance(work.successes / work.trials, work.trials)
        text = str(estimate)
        if self._cards.counts_points:
            mean = numerals.decimal(Fraction(work.points, work.trials))
            text += ". " + say("lesson.mean_points", mean=mean.replace("-", "−"))
        label, count = self.topic.text("counted"), f"{work.successes} / {work.trials}"
        return [{"label": label, "count": count, "text": text, "share": estimate.value}]
