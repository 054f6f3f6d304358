"""A game that the shared code has never heard of gets a whole table from one `GameScreen`."""

from dataclasses import dataclass

from cardmath.activity.felt.screen import GameScreen
from cardmath.activity.stores import MemoryStore
from cardmath.activity.table.activity import TableActivity
from cardmath.language.catalogue import catalogue
from cardmath.play import game, view
from cardmath.play.bots import Bots, at_random
from cardmath.play.spec import GameSpec
from tests.activity.pages import Page


@dataclass(frozen=True)
class Rules:
    goal: int = 7


@dataclass(frozen=True)
class View(view.View):
    history: tuple
    players = 2

    def position(self):
        raise NotImplementedError

    def _rows(self):
        yield "count", str(sum(self.history))


class Counting(game.Game):
    """Add 1 or 2 in turn. Whoever reaches the goal wins."""

    name = "counting"

    def __init__(self, players=None, *, seed=None, first=0, rules=None):
        super().__init__(players or 2, seed, first)
        self.rules, self.added = rules or Rules(), ()

    def view(self, seat):
        return View(seat, self.to_act, self._legal(seat), self._winners, self.added)

    def hand(self, seat):
        return []

    def _legal(self, seat):
        return ("1", "2") if seat == self.to_act else ()

    def _read_action(self, action):
        return action

    def _apply(self, action, seat):
        self.added += (int(action),)
        self._turn = (seat + 1) % self.players
        self._winners = (seat,) if sum(self.added) >= self.rules.goal else ()

    def _piles(self):
        return [self.moves]


SCREEN = GameScreen(
    spec=GameSpec("counting", Counting, View, Rules, 4, Bots(View, {"steady": at_random})),
    felt=lambda view, look: {"count": sum(view.history)},
    story=lambda view, look: ([f"+{added}"] for added in reversed(view.history)),
    history=lambda view: view.history,
    action_name=lambda action, view, look: action,
    face=lambda card, game: {},
    legend=lambda game: {},
    rule_limits={"goal": (3, 99)},
)


def test_it_is_set_up_played_undone_reloaded_and_scored(monkeypatch):
    for key, text in {"counting.name": "Counting", "page.rule_goal": "Goal"}.items():
        monkeypatch.setitem(catalogue("en"), key, text)
    store, seats = MemoryStore(), [("Ann", "human"), ("", "steady"), ("", "steady")]
    page = Page(TableActivity(SCREEN, store))
    assert "Goal must" in page.set_up(seats, rules={"goal": 1})
    page.set_up(seats, rules={"goal": 20})
    page.play("1").send("undo").play("2").ask("odds")
    page = Page(TableActivity(SCREEN, store))
    assert (page["count"], page["log"], page["can_hint"]) == (2, ["+2"], False)
    assert (page.finish()["count"] >= 20, sum(page.score.values())) == (True, 1)
