"""A calculator that is told a real game tap by tap must know just what seat 0 knows."""

import random

import pytest

import cardmath as cm
from cardmath import cambio, five_alive
from cardmath.activity.stores import MemoryStore
from tests.activity.pages import calculator as open_calculator


def keys(calculator, *cards):
    for card in cards:
        assert next(key["left"] for key in calculator["keys"] if key["name"] == card)
        calculator.send("key", card=str(card))


def test_a_tapped_in_position_gives_odds_advice_and_steps():
    calculator = open_calculator("cambio")
    keys(calculator, "3", "red K")
    calculator.send("enter", pile="discards")
    keys(calculator, "joker", "7")
    typed = cambio.Position(hand="3H KD ? ?", opponents=["????"], seen="joker", top="7C")
    assert calculator.activity.situation.position.call().exact() == typed.call().exact()
    calculator.ask("odds")
    assert calculator["odds"][0]["rows"][0]["figures"][0]["text"] == "83.9%"
    assert calculator["hint"]["action"] == "call"
    calculator.ask("steps", figure=0)
    assert "cm-fraction" in calculator["steps"]["markup"]


def test_a_card_that_has_run_out_cannot_be_entered_until_undo():
    calculator = open_calculator("five_alive")
    keys(calculator, "7")
    assert next(key["left"] for key in calculator["keys"] if key["name"] == "7") == 0
    calculator.attempt("key", card="7")
    assert "No 7" in calculator["error"]
    calculator.send("undo")
    keys(calculator, "7", "0")
    calculator.send("enter", number="first", value=1)
    calculator.send("follow")
    calculator.attempt("key", card="7")
    assert "No 7" in calculator["error"]


def test_a_stick_that_was_announced_can_be_called_off():
    calculator = open_calculator("cambio")
    calculator.send("follow")
    keys(calculator, "5")
    calculator.send("play", action="discard")
    calculator.send("sticker", seat=1)
    calculator.send("play", action="pass")
    assert (calculator["notice"], calculator["stickers"]) == (None, [])
    assert "discarded" in calculator["prompt"]


def test_an_impossible_entry_is_refused_and_the_rest_kept():
    calculator = open_calculator("five_alive", players=4)
    for seat in (1, 2, 3):
        calculator.attempt("enter", number=f"holds {seat}", value=30)
    assert "only 77" in calculator["error"]
    assert "sizes=[0, 30, 30, 10]" in repr(calculator.activity.situation.position)


def test_taps_count_in_order_however_far_behind_the_screen_is():
    calculator = open_calculator("five_alive")
    cards = ["0", "1", "1", "2", "3", "4", "5", "skip", "bomb", "=21"]
    for number, card in enumerate(cards):
        calculator.send("key", card=card, version=1, id=f"tap {number}").send("odds")
        calculator.activity.work()
    calculator.send("enter", pile="discards", version=1).send("key", card="7", version=1)
    assert calculator.activity.situation.now.entry.piles == {"hand 0": cards, "discards": ["7"]}


def followed(calculator):
    return [(m.seat, m.action, *m.answers) for m in calculator.activity.situation.now.moves]


def test_a_tap_on_the_table_is_read_against_the_taps_before_it():
    calculator = open_calculator("cambio").send("follow")
    keys(calculator, "black K")
    for tap in ("discards", "1.0", "4", "mode", "0.1", "0.1", "0.0", "1.3", "1.2", "7", "2", "0.0"):
        if tap.isdigit():
            calculator.send("key", card=tap, version=1)
        else:
            calculator.send("tap", spot=tap, version=1)
    assert followed(calculator) == [
        (0, "draw", "black K"),
        (0, "discard"),
        (0, "look 1.0", "4"),
        (0, "trade 0.0 1.3"),
        (1, "swap 2", "7"),
        (0, "draw", "2"),
    ]
    assert calculator.activity.situation.now.pending.action == "swap 0"


def test_a_tap_that_is_no_move_says_so():
    calculator = open_calculator("cambio").send("follow")
    for spot in ("1.0", "discards", "mode", "9.9", ""):
        assert "no move" in calculator.attempt("tap", spot=spot)
    assert followed(calculator) == []


def test_cards_taken_back_on_one_old_screen_are_the_ones_that_were_tapped():
    calculator = open_calculator("five_alive")
    keys(calculator, "0", "1", "2", "3")
    shown = calculator["form"]["piles"][0]["cards"]
    for index in (0, 1, 3):
        calculator.send("enter", pile="hand 0", index=index, was=shown[index]["name"])
    assert calculator.attempt("enter", pile="hand 0", index=0, was="0")
    assert calculator.activity.situation.now.entry.piles["hand 0"] == ["2"]


@pytest.mark.parametrize("name", ["cambio", "five_alive"])
def test_a_tap_in_an_older_tab_offers_the_game_of_the_newer_one(name):
    def hand(calculator):
        return [
            card for card in calculator.activity.situation.now.entry.piles["hand 0"] if card != "?"
        ]

    store = MemoryStore()
    older, newer = open_calculator(name, store), open_calculator(name, store)
    for tab, card in [(newer, "2"), (older, "4"), (newer, "3"), (older, "5")]:
        keys(tab, card)
    assert "Another tab" in older["offer"]
    reloaded = open_calculator(name, store)
    assert hand(reloaded) == ["4", "5"]
    assert (hand(reloaded.send("resume")), reloaded["offer"]) == (["2", "3"], None)
    assert hand(reloaded.send("undo")) == ["4", "5"]


@pytest.mark.parametrize("is_followed", [True, False])
def test_the_advice_is_to_stick_a_known_match(is_followed):
    calculator = open_calculator("cambio")
    keys(calculator, "5", "A")
    if is_followed:
        calculator.send("enter", number="first", value=1).send("follow")
    else:
        calculator.send("enter", pile="discards")
    keys(calculator, "5")
    assert calculator.ask("odds")["hint"]["action"] == "stick 0.0"
    if not is_followed:
        calculator.send("follow")
    calculator.send("sticker", seat=0).play("stick 0.0")
    assert calculator.ask("odds")["hint"]["action"] in ("call", "draw")


def test_with_nothing_to_stick_the_advice_is_for_my_turn():
    calculator = open_calculator("cambio")
    keys(calculator, "5", "A")
    calculator.send("enter", number="first", value=1).send("follow")
    keys(calculator, "6")
    assert calculator.ask("odds")["hint"]["action"] in ("call", "draw")


@pytest.mark.parametrize("is_followed", [True, False])
def test_a_game_in_which_someone_has_called(is_followed):
    calculator = open_calculator("cambio")
    keys(calculator, "black K", "A")
    if is_followed:
        calculator.send("enter", number="last_round", value=1).send(
            "enter", number="first", value=1
        )
        calculator.send("follow").play("call")
    else:
        calculator.send("enter", number="caller", value=1)
        assert calculator.ask("odds")["hint"]["action"] == "draw"
        calculator.send("follow")
    assert calculator["seats"][1]["badge"] == "Cambio!"
    keys(calculator, "2")
    assert calculator.ask("odds")["hint"]["action"] == "swap 0"
    calculator.play("swap 0")
    assert "over" in calculator["prompt"]
    assert calculator.face_up == {"0.0", "0.1"}


def lasting(calculator):
    passing = ("version", "flights", "moments", "error", "notice", "notices")
    return {name: value for name, value in calculator.scene.items() if name not in passing}


@pytest.mark.parametrize("name", ["cambio", "five_alive"])
@pytest.mark.parametrize("seed", range(2))
def test_a_reload_after_any_tap_changes_nothing(name, seed):
    store, rng, longest = MemoryStore(), random.Random(seed), 0
    calculator = open_calculator(name, store, players=3)
    for _ in range(70):
        scene = calculator.scene
        presses = [("key", {"card": key["name"]}) for key in scene["keys"] if key["left"]][
            :: 3 - seed
        ]
        presses += [("play", {"action": a}) for a in scene["legal"] if a != "call"][:6]
        presses += [("sticker", {"seat": seat}) for seat in scene.get("stickers", ())[:1]]
        presses += [("undo", {})]
        if scene["form"]:
            number = rng.choice(scene["form"]["numbers"])
            presses += [("enter", {"number": number["id"], "value": number["range"][0] + 1})]
            presses += [
                ("enter", {"pile": rng.choice(scene["form"]["piles"])["id"]}),
                ("follow", {}),
            ]
        kind, details = rng.choice(presses)
        calculator.attempt(kind, **details)
        before, calculator = calculator, open_calculator(name, store, players=3)
        assert lasting(calculator) == lasting(before)
        longest = max(longest, len(calculator["log"]))
    assert longest > 12
    before = lasting(calculator)
    calculator.send("clear")
    assert lasting(open_calculator(name, store, players=3).send("undo")) == before


@pytest.mark.parametrize(("players", "seed"), [(2, 1), (3, 2), (6, 3)])
def test_following_five_alive(players, seed):
    game, bot = five_alive.Game(players, seed=seed), five_alive.bot("random", seed)
    calculator = open_calculator("five_alive", players=players)
    keys(calculator, *game.hand(0))
    calculator.send("follow")
    while len(game.moves) < 70 and not game.is_over:
        seat, told = game.to_act, len(game.view(0).history)
        game.play(action := bot(game.view(seat)))
        calculator.send("play", action=action) if seat == seed % 2 == 0 else keys(
            calculator, action
        )
        for event in game.view(0).history[told:]:
            if event.kind in ("pay_bomb", "hit_by_bomb") and event.seat:
                keys(calculator, "yes" if event.card else "no")
            elif event.kind in ("deal", "redeal", "draw"):
                keys(calculator, *filter(None, [event.card, *event.cards]))
        assert calculator.activity.situation.now.game.view(0) == game.view(0)
    assert calculator["text"] == game.view(0).position().text
    calculator.ask("odds")


@pytest.mark.parametrize(
    ("players", "seed", "name"), [(2, 1, "steady"), (4, 2, "steady"), (3, 3, "random")]
)
def test_following_cambio(players, seed, name):
    game, bot = cambio.Game(players, seed=seed), cambio.bot(name, seed)
    calculator = open_calculator("cambio", players=players)
    keys(calculator, *(card.kind for card in game.hand(0)[:2]))
    calculator.send("follow")
    while len(game.moves) < 330 and game.legal_actions not in ((), ("call",)):
        seat, before = game.to_act, game.view(0)
        legal = game.legal_actions
        action = cambio.Action("draw") if "draw" in legal else bot(game.view(seat))
        if name == "random" and game.phase == "race" and len(game.moves) % 5:
            action = cambio.Action("pass")
        game.play(action)
        event = next(
            e for e in game.view(0).history[len(before.history) :] if e.kind != "reshuffle"
        )
        if event.kind == "no_stick" or (action == "draw" and seat):
            continue
        if action.verb == "stick":
            calculator.send("sticker", seat=seat)
        if action == "draw" or (action == "discard" and seat):
            keys(calculator, event.card.kind)
        else:
            assert action in calculator["legal"]
            calculator.send("play", action=action)
            if calculator.activity.situation.now.pending:
                keys(calculator, event.card.kind)
        if not game.is_over and not game.view(0).gift_to:
            ours, real = calculator.activity.situation.position, game.view(0).position()
            assert [ours.hand_value(n).exact() for n in (0, 1)] == [
                real.hand_value(n).exact() for n in (0, 1)
            ]
    assert cm.read_position(calculator["text"]) == calculator.activity.situation.position
    calculator.ask("odds")


@pytest.mark.parametrize("game", [cambio, five_alive])
def test_a_strategy_card_holds_the_librarys_numbers(game, tmp_path):
    card = cm.strategy_card(game)
    card.save("card.html")
    assert (tmp_path / "card.html").read_text(encoding="utf-8").count("<table") == 3
    if game is cambio:
        calls = [int(cell) for cell in card.sections[0].rows[0][1:]]
        assert calls[0] > calls[-1]
        assert f"{330 / 53 - 6:+.1f}" in card.sections[1].rows[0]
    else:
        assert card.sections[1].rows[-1][1].startswith(f"{39 / 77:.0%}")


def test_a_calculator_opens_its_own_text_in_the_form():
    for name, cards in (
        ("cambio", ["3", "red K", "9", "J", "5", "7"]),
        ("five_alive", ["3", "+2"]),
    ):
        first, second = open_calculator(name, players=3), open_calculator(name)
        keys(first, *cards)
        second.send("open", text=f"https://school.example/a.html#{first['text']}")
        assert second["text"] == first["text"]
        assert second["form"]["numbers"][0]["value"] == 3


@pytest.mark.parametrize("game", [cambio.Game(8, seed=1), five_alive.Game(3, seed=1)])
def test_a_calculator_goes_on_from_any_seats_view_and_keeps_what_it_had(game):
    game, store = game.rewound(0), MemoryStore()
    while game.to_act != game.players - 1 or getattr(game, "phase", "turn") != "turn":
        game.play(cm.games.spec_of(game).bots.make("steady", 1)(game.view(game.to_act)))
    view = game.view(game.to_act)
    calculator = open_calculator(game.name, store)
    keys(calculator, "3")
    before = calculator["text"]
    calculator.send("open", text=view.position().text)
    assert calculator.activity.situation.position == view.position()
    assert (calculator["seats"][0]["seat"], calculator["seats"][0]["name"]) == (view.seat, "You")
    assert calculator.ask("odds")["hint"]["action"] in view.legal_actions
    keys(calculator, next(key["name"] for key in calculator["keys"] if key["left"]))
    assert calculator["text"].startswith(view.position().text.removesuffix("; end"))

    reloaded = open_calculator(game.name, store)
    assert reloaded["text"] == calculator["text"]
    assert reloaded.send("undo").send("undo")["text"] == before


def test_a_text_that_cannot_be_opened_changes_nothing():
    calculator = open_calculator("cambio")
    keys(calculator, "3")
    before = calculator["text"]
    assert "5 Alive" in calculator.attempt("open", text=five_alive.Position(opponents=[2]).text)
    assert "cut short" in calculator.attempt("open", text=before[:-5])
    assert "opponent" in calculator.attempt("open", text=cambio.Position(hand="2H").text)
    assert calculator["text"] == before


def test_a_calculator_starts_from_a_position_and_leaves_the_plain_ones_work_alone():
    store, position = MemoryStore(), cambio.Position(hand="5C ?", opponents=["?"], drawn="9H")
    keys(open_calculator("cambio", store), "3")
    started = open_calculator("cambio", store, position=position.text)
    assert started.activity.situation.position == position
    started.send("play", action="discard")
    assert "3S" in open_calculator("cambio", store)["text"]


def test_the_text_of_a_finished_game_has_no_made_up_card():
    calculator = open_calculator("cambio")
    calculator.send("follow").send("play", action="call")
    assert "shown" not in calculator["text"]


def test_the_calculator_works_the_turns_out_from_the_discards():
    calculator = open_calculator("cambio")
    keys(calculator, "A", "2", "5", "6", *["8", "9", "10", "J"] * 4)
    assert "turns 8" in calculator["text"]
    assert "turns 8" in calculator.send("follow")["text"]
    assert "turns 3" in calculator.send("undo").send("enter", number="turns", value=3)["text"]


def test_the_odds_of_a_stick_name_the_card_that_the_coach_would_stick():
    calculator = open_calculator("cambio")
    keys(calculator, "6", "2")
    calculator.send("follow")
    keys(calculator, "6")
    calculator.send("play", action="discard").ask("odds")
    assert calculator["hint"]["action"] == "stick 0.0"
    known, unseen = calculator["odds"][0]["rows"]
    assert ("first" in known["label"], known["figures"][0]["text"]) == (True, "100%")
    assert ("third" in unseen["label"], unseen["figures"][0]["text"]) == (True, "3.9%")
