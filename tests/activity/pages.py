"""Stand-ins for the page, which drive an activity as a transport would."""

import json

from cardmath.activity.calculator.activity import CalculatorActivity
from cardmath.activity.games import screen_for
from cardmath.activity.stores import MemoryStore
from cardmath.activity.table.activity import TableActivity
from cardmath.activity.table.seating import HOST

GAMES = ["cambio", "five_alive"]


class Page:
    """One viewer's page. Pages of one activity share a clock, which moves only when told to."""

    def __init__(self, activity, viewer=HOST, clock=None):
        self.activity, self.viewer, self.clock = activity, viewer, clock or [0.0]

    def __getitem__(self, name):
        return self.scene.get(name)

    @property
    def scene(self):
        return json.loads(json.dumps(self.activity.scene(self.viewer)))

    @property
    def game(self):
        return self.activity.table.game

    @property
    def score(self):
        return {name: float(wins.replace("−", "-")) for name, wins in self["score"]}

    @property
    def face_up(self):
        slots = ((seat["seat"], slot) for seat in self["seats"] for slot in seat["slots"])
        return {f"{seat}.{slot['slot']}" for seat, slot in slots if slot["card"]}

    def guest(self, viewer, seat=None):
        if seat is not None:
            self.activity.seat(viewer, seat, self.clock[0])
        return Page(self.activity, viewer, self.clock)

    def attempt(self, kind, **details):
        """Send a press, and give the refusal or the notice that it gets."""
        message = {"type": kind, "version": self.activity.version, **details}
        self.activity.handle(self.viewer, message, self.clock[0])
        scene = self.scene
        return scene["error"] or scene["notice"]

    def send(self, kind, **details):
        self.attempt(kind, **details)
        assert self["error"] is None
        return self

    def play(self, *actions):
        for action in actions:
            self.send("play", action=action)
        return self

    def ask(self, kind, **details):
        """Send a press, and see its long work through."""
        self.send(kind, **details)
        while self.activity.is_working:
            self.activity.work()
        assert self["error"] is None
        return self

    def tick(self):
        """Wait until the next thing that is due."""
        self.clock[0] = max(self.clock[0], self.activity.wake_at())
        self.activity.wake(self.clock[0])

    def step(self, choose=lambda legal: legal[0]):
        scene = self.scene
        if scene["curtain"]:
            self.send("curtain")
        elif scene["is_holding_look"]:
            self.send("done")
        elif scene["legal"]:
            seat = scene["racers"][-1][0] if scene["racers"] else None
            self.send("play", action=choose(scene["legal"]), seat=seat)
        else:
            self.tick()

    def finish(self, **options):
        while not self.game.is_over:
            self.step(**options)
        return self

    def set_up(self, seats, **form):
        seats = [{"name": name, "kind": kind, "colour": "green"} for name, kind in seats]
        return self.attempt("setup", form=self["setup"] | {"seats": seats} | form)


def table(game, store=None, **options):
    """`game` is a game, or the name of one. Opening the same `store` again is a reload."""
    name, game = (game, None) if isinstance(game, str) else (game.name, game)
    options = {"lag": 0} | options
    return Page(TableActivity(screen_for(name), store or MemoryStore(), game, **options))


def calculator(name, store=None, **options):
    return Page(CalculatorActivity(screen_for(name), store or MemoryStore(), **options))
