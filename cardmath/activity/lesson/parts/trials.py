"""A lesson's staged table: the same decision on new hidden cards, singly or many at a time."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from cardmath.activity.drill_scenes import LessonDrillScene
from cardmath.activity.felt.look import Look
from cardmath.activity.felt.scenes import Board
from cardmath.activity.felt.screen import AnyView
from cardmath.activity.games import screen_for
from cardmath.activity.lesson.parts.running import Trial, TrialsPart
from cardmath.activity.lesson.progress import Progress
from cardmath.activity.messages import Press
from cardmath.activity.run_scenes import Piece
from cardmath.classroom.course.experiment import CardExperiment
from cardmath.classroom.course.topic import Topic
from cardmath.classroom.lesson_file.prose import as_html
from cardmath.errors import IllegalMoveError
from cardmath.language import language, say, speaking
from cardmath.present import numerals
from cardmath.present.own_text import direction_of

ROUNDS: tuple[Piece, Piece] = {"look": "miss", "name": "✗"}, {"look": "hit", "name": "✓"}


class Trials(TrialsPart):
    def __init__(self, progress: Progress, topic: Topic, cards: CardExperiment) -> None:
        super().__init__(progress, topic)
        self._cards = cards
        self._actions = cards.actions or ("",)  # where the student only watches, a button sends ""
        self._table = lru_cache(maxsize=1)(self._drawn)

    def draw(self, with_prose: bool = True) -> LessonDrillScene:
        work, action, is_open = self.progress.work, self._action_on_show(), not self.is_locked()
        seed = self.seed_of(work.trials - (action is not None))
        board = self._table(language(), seed, action, is_open)
        prose = self.topic.opening(self.name) if with_prose and is_open else ""
        is_watched = is_open and action is None and not self._cards.actions
        return {
            **board,
            "kind": "drill",
            "part": self.name,
            "stamp": self.stamp(),
            "title": self.title(),
            "over": False,
            "is_decided": action is not None,
            "trial": self.topic.text("go") if is_watched else None,
            "tally": [],
            "run": self.shown({"look": "deck", "name": "?"}, more=self._points()),
            "repeats": self.topic.text("counted") if work.trials and is_open else None,
            "prose": {"markup": as_html(prose), "dir": direction_of(self.topic.language)},
            "how": self.budget(),
        }

    def on_play(self, press: Press) -> None:
        action = press.text("action")
        if action not in self._actions or self._action_on_show() is not None:
            raise IllegalMoveError(say("activity.moved_on"))
        self.run_more(1, self._actions.index(action))
        self.note(action=action, trial=self.progress.work.trials)

    def on_deal(self, _press: Press) -> None:
        self.forget("action", "trial")

    def trial(self, seed: int, action: int) -> Trial:
        with speaking(self.topic.language):
            outcome = self._cards.trial(seed, self._actions[action % len(self._actions)])
        screen = screen_for(outcome.game.name)
        faces = (screen.face(card, outcome.game) for card in outcome.cards if card)
        cards = (Piece(look="card", name=face["label"], face=face) for face in faces)
        pieces = [*cards, *(ROUNDS[is_hit] for is_hit in outcome.rounds)]
        words = outcome.note.rstrip(".") if outcome.rounds else ""
        return Trial(pieces, int(outcome.is_success), outcome.points, words)

    def _action_on_show(self) -> str | None:
        """The action of the last trial, while its outcome is still on the table."""
        is_last = self.noted("trial", -1) == self.progress.work.trials > 0
        action = self.noted_text("action")
        return action if is_last and action in self._actions else None

    def _drawn(self, _language: str, seed: int, action: str | None, is_open: bool) -> Board:
        topic, dealt = self.topic, self._cards.deal(seed)
        with speaking(topic.language):
            outcome = None if action is None else self._cards.trial(seed, action)
        screen, game = screen_for(dealt.name), outcome.game if outcome else dealt
        view: AnyView = game.view(0)
        is_ready = is_open and not outcome
        legal = tuple(a for a in view.legal_actions if is_ready and a in self._cards.actions)
        look = Look([say("play.you"), say("lesson.opponent")], bots=[1], reminds=True)
        board = screen.scene(
            replace(view, legal_actions=legal),
            look._replace(is_private=self._cards.shows_my_cards),
            len(screen.history(dealt.view(0))),
        )
        if outcome is None:
            return board | {"prompt": topic.text("prompt") if is_open else say("lesson.locked")}
        prompt = topic.text("success" if outcome.is_success else "failure")
        latest = self.own(outcome.note) or board["latest"]
        return board | {"prompt": prompt, "latest": latest}

    def _points(self) -> str:
        work = self.progress.work
        if not (self._cards.counts_points and work.trials):
            return ""
        mean = numerals.decimal(Fraction(work.points, work.trials))
        return say("lesson.mean_points", mean=mean.replace("-", "−"))
