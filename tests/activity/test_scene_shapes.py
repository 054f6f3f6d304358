"""Real scenes hold what their types say and no more, and tell of each moment once."""

import random
from types import UnionType, new_class
from typing import Union, get_args, get_origin, get_type_hints, is_typeddict

import msgspec
import pytest

from cardmath import cambio, five_alive
from cardmath.activity.calculator.scenes import CalculatorScene
from cardmath.activity.drill import DrillActivity
from cardmath.activity.drill_scenes import DrillScene
from cardmath.activity.felt.scenes import Face
from cardmath.activity.games.cambio.scenes import CambioFace, CambioFelt, CambioSeat
from cardmath.activity.games.five_alive.scenes import FiveAliveFace, FiveAliveFelt
from cardmath.activity.scenes import Status
from cardmath.activity.table.scenes import PracticeScene, TableScene
from tests.activity.pages import GAMES, Page, calculator, table

OWN = {"cambio": (CambioFelt, CambioFace), "five_alive": (FiveAliveFelt, FiveAliveFace)}
KINDS = {"table": TableScene, "calculator": CalculatorScene, "drill": DrillScene}


def faults(value, kind, face):
    """msgspec passes over a key that a TypedDict lacks, and cannot take a union of two."""
    kind = face if kind is Face else kind
    if get_origin(kind) in (Union, UnionType):
        return min((faults(value, each, face) for each in get_args(kind)), key=len)
    if get_origin(kind) is list and isinstance(value, list):
        return [fault for item in value for fault in faults(item, get_args(kind)[0], face)]
    if is_typeddict(kind) and isinstance(value, dict):
        hints = get_type_hints(kind)
        found = [*(value.keys() - hints.keys()), *(kind.__required_keys__ - value.keys())]
        for name in value.keys() & hints.keys():
            found += [f"{name}: {fault}" for fault in faults(value[name], hints[name], face)]
        return found
    try:
        msgspec.convert(value, dict if is_typeddict(kind) else kind)
    except msgspec.ValidationError as error:
        return [str(error)]
    return []


class Checker:
    def __init__(self, game):
        (self.felt, self.face), self.filled = OWN[game], set()

    def check(self, page):
        scene = page.scene
        kind = PracticeScene if "practice" in scene else KINDS[scene["kind"]]
        felt = () if scene.get("form") else (self.felt,)
        assert faults(scene, new_class("Whole", (Status, kind, *felt)), self.face) == []
        self.filled |= {name for name, value in scene.items() if value}


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_with_its_review_and_practice(game):
    rules = five_alive.Rules(lives=1, hand_size=5) if game == "five_alive" else None
    page = table(game, seed=2, rules=rules, bots=["human", "human", "steady"], odds="guess")
    checker, dice = Checker(game), random.Random(0)

    def choose(legal):
        is_time_to_call = len(page.game.moves) > 25
        return dice.choice([a for a in legal if (a == "call") == is_time_to_call] or legal)

    while not page.game.is_over:
        checker.check(page)
        if page["guess"]:
            page.send("guess", percent=30)
        if page["can_hint"] and "steps" not in checker.filled and page.ask("odds")["odds"]:
            checker.check(page.ask("hint").ask("steps", figure=0))
        page.step(choose)
    checker.check(page)
    checker.check(page.ask("replay"))
    checker.check(page.send("replay", to="close").send("practise"))
    checker.check(page.ask("practise", seat=0))
    checker.check(page.send("answer", action=page["legal"][0]))
    assert {"odds", "hint", "steps", "moments", "curtain", "replay", "practice"} <= checker.filled


@pytest.mark.parametrize("game", GAMES)
def test_a_calculator_from_its_form_to_the_felt(game):
    page, checker, dice = calculator(game, players=3), Checker(game), random.Random(1)
    for tap in range(25):
        checker.check(page)
        keys = [key["name"] for key in page["keys"] if key["left"]]
        if tap == 5:
            checker.check(page.ask("odds"))
            page.send("follow")
        elif keys:
            page.send("key", card=dice.choice(keys))
        else:
            page.play(dice.choice([action for action in page["legal"] if action != "call"]))
    assert {"form", "seats", "odds", "log"} <= checker.filled


def test_a_drill():
    page, checker = Page(DrillActivity(cambio.Game(seed=1), seed=1)), Checker("cambio")
    checker.check(page)
    checker.check(page.play("call"))
    assert {"tally", "moments"} <= checker.filled
    wrong = page.scene["seats"][0] | {"hand": "2H", "seat": "0"}
    assert len(faults(wrong, CambioSeat, CambioFace)) == 2


def test_a_call_turns_the_hands_over_from_the_callers_and_adds_them_up():
    page = table(cambio.Game(hands=["2H 9S joker", "KH 4S"], seed=1))
    assert page["moments"] == []
    call, *turned, win = page.play("call")["moments"]
    assert (call["seats"], win["seats"], win["text"]) == ([0], list(page.game.winners), "Maya won!")
    assert [each["seat"] for each in turned] == [0, 0, 0, 1, 1]
    assert [each["sum"] for each in turned] == [
        "2",
        "2 + 9 = 11",
        "2 + 9 − 1 = 10",
        "0",
        "0 + 4 = 4",
    ]
    assert turned[2]["badge"] == page["seats"][0]["badge"]
    assert page.send("options", options={"reminders": True})["moments"] == []
    assert page.send("replay")["moments"] == []


def test_a_bomb_a_bust_and_going_out_name_those_who_lose_a_life():
    game = five_alive.Game(hands=["bomb =21", "0 3 3", "4 4 4"], lives=[2, 2, 2], seed=1)
    page = table(game, bots=["human"] * 3)

    def after(action):
        moments = page.send("curtain").play(action)["moments"]
        return [(each["kind"], each["seats"]) for each in moments]

    assert (after("bomb"), after("3"), after("4")) == ([("bomb", [2])], [], [])
    assert after("=21") == [("go_out", [1, 2])]
    page = table(five_alive.Game(hands=["7", "1"], total=20, lives=[1, 1], seed=1)).play("bust")
    assert [(m["kind"], m["seats"]) for m in page["moments"]] == [("bust", [0]), ("win", [1])]
