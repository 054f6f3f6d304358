"""One staged decision, again and again on new hidden cards."""

import copy
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from cardmath.activity.base import Activity, Job
from cardmath.activity.drill_scenes import DrillScene, TallyRow
from cardmath.activity.felt.look import Look
from cardmath.activity.felt.screen import AnyGame
from cardmath.activity.games import screen_for
from cardmath.activity.messages import Press, Viewer
from cardmath.activity.table.seating import seat_players
from cardmath.chance import Estimate
from cardmath.errors import IllegalMoveError, SettingError
from cardmath.games import read_position
from cardmath.language import quoted, say, speaking
from cardmath.play.game import Game
from cardmath.play.shuffle import derive, seed_or_random

MOST_AT_ONCE = 100


class DrillActivity(Activity):
    """The arguments are those of the notebook's `Drill`."""

    NEEDS_CURRENT_SCENE = frozenset({"play", "deal"})

    def __init__(
        self,
        game: AnyGame,
        success: Callable[[Any], object] | None = None,
        *,
        title: str | None = None,
        seed: int | None = None,
        language: str | None = None,
    ) -> None:
        super().__init__(language)
        with speaking(self.language):
            if not isinstance(game, Game) or not game.view(0).legal_actions:
                raise SettingError(say("drill.needs_decision", value=quoted(game)))
            self._staged, self._success = copy.deepcopy(game), success
            text = game.setup.get("position")
            self._position = read_position(text) if text else None
            self._seed, self.title = seed_or_random(seed), str(title or say("drill.title"))
            names = [seat.name for seat in seat_players(game.players)]
        self._felt = screen_for(game.name)
        self._look = Look(names, bots=range(1, game.players), reminds=True)
        self.trials: Counter[str] = Counter()
        self.successes: Counter[str] = Counter()
        self._last: str | None = None
        self._succeeded: bool | None = None
        self._queue: list[str] = []  # the actions of repeats that are still to be tried
        self._deals = 0
        self.game = self._dealt()

    @property
    def tally(self) -> dict[str, Estimate]:
        return {a: Estimate.of_chance(self.successes[a] / n, n) for a, n in self.trials.items()}

    def draw(self, viewer: Viewer) -> DrillScene:
        view, staged, is_decided = (
            self.game.view(0),
            self._staged.view(0),
            self._succeeded is not None,
        )
        told = len(self._felt.history(staged)) if is_decided and not self._queue else None
        scene = self._felt.scene(
            replace(view, legal_actions=()) if is_decided else view, self._look, told
        )
        labels = {
            action: self._felt.action_name(action, staged, self._look) for action in self.trials
        }
        rows: list[TallyRow] = [
            {
                "label": labels[action],
                "count": f"{self.successes[action]} / {estimate.trials}",
                "text": str(estimate),
                "share": estimate.value,
            }
            for action, estimate in self.tally.items()
        ]
        if is_decided:
            scene["prompt"] = say("drill.success" if self._succeeded else "drill.failure")
        return {
            **scene,
            "kind": "drill",
            "title": self.title,
            "over": False,
            "tally": rows,
            "is_decided": is_decided,
            "repeats": labels[self._last] if self._last else None,
        }

    def on_play(self, press: Press) -> None:
        if self._succeeded is not None:
            raise IllegalMoveError(say("drill.decided"))
        game, action = copy.deepcopy(self.game), press.text("action")
        self._succeeded, self._last, self.game = self._try(game, action), action, game

    def on_deal(self, press: Press) -> None:
        self.game, self._succeeded = self._dealt(), None

    def on_repeat(self, press: Press) -> None:
        if self._last is None:
            raise IllegalMoveError(say("page.try_first"))
        waiting = self._queue if self.is_running(press.viewer, "repeat") else []
        self._queue = waiting + [self._last] * press.whole("times", 1, MOST_AT_ONCE)
        if not self.is_running(press.viewer, "repeat"):
            self.start(press.viewer, "repeat", self._repeating(press.viewer))

    def _repeating(self, viewer: Viewer) -> Job:
        hits = trials = 0
        while self._queue:
            game, action = self._dealt(), self._queue.pop(0)
            if action in game.view(0).legal_actions:
                hits, trials = hits + self._try(game, action), trials + 1
            yield trials / (trials + len(self._queue) + 1)
        self.tell(viewer, say("drill.batch", hits=hits, trials=trials))

    def _dealt(self) -> AnyGame:
        staged, self._deals = self._staged, self._deals + 1
        seed = derive(self._seed, self._deals)
        if self._position:  # the set-up of a dealt game holds its hidden cards too
            game: AnyGame = self._position.deal(seed)
        else:
            game = self._felt.spec.game(**staged.setup, rules=staged.rules, seed=seed)
        for move in staged.moves:
            game.replay(move)
        return game

    def _try(self, game: AnyGame, action: str) -> bool:
        game.play(action, seat=0)
        if self._success:
            succeeded = bool(self._success(game))
        else:
            ending = copy.deepcopy(game)
            while (seat := ending.to_act) is not None:
                ending.play(self._felt.bot_move(ending, seat, "steady"))
            succeeded = 0 in ending.winners
        self.trials[action] += 1
        self.successes[action] += succeeded
        return succeeded
