"""The coach agrees with itself, and with what strong players do."""

import itertools

import pytest

import cardmath as cm
from cardmath import cambio, five_alive
from cardmath.coach import coach
from cardmath.coach.coach import HINT_SEED, Coach
from cardmath.play.kernels import running
from tests.helpers import play_on, played

UNSEEN = "? ? ? ?"


def holding(hand, drawn=None, players=2):
    return cambio.Position(hand=hand, drawn=drawn, opponents=[UNSEEN] * (players - 1))


@pytest.mark.usefixtures("any_engine")
@pytest.mark.parametrize(
    ("position", "best", "mistake"),
    [
        (holding("9H 9C ? ?", "QS", 3), "swap 0", "swap 2"),
        (holding("KS 2H ? ?", "3H", 3), "swap 0", "discard"),
        (holding("QS QH ? ?", "7C"), "swap 0", "discard"),
        (holding("AS 2H ? ?"), "call", "draw"),
        (holding("9S 10H ? ?"), "draw", "call"),
    ],
)
def test_openings_that_a_self_taught_player_gets_right(position, best, mistake):
    advice = cm.advise(position, seed=1)
    assert (advice.best.action, advice.best.is_bluff) == (best, False)
    assert not advice[mistake].is_close


@pytest.mark.usefixtures("any_engine")
def test_a_first_turn_calls_on_a_known_ten_and_not_on_fifteen():
    assert cm.advise(holding("4S 6H ? ?"), seed=1).best.action == "call"
    assert cm.advise(holding("7S 8H ? ?"), seed=1).best.action == "draw"


@pytest.mark.usefixtures("any_engine")
def test_alike_moves_have_one_worth_and_none_is_a_mistake():
    game = played(cambio.Game(hands=["3C 4D ? ?", UNSEEN], stock="9S", seed=1), "draw", "discard")
    advice = cm.advise(game.view(0), seed=1)
    assert advice["look 1.2"].chance == advice["look 1.3"].chance != advice["look 1.0"].chance
    looks = (
        cm.review(play_on(played(game.rewound(2), look), cambio.bot("steady"))).decisions[2]
        for look in ("look 1.2", "look 1.3")
    )
    assert len({(each.cost, each.chance) for each in looks}) == 1
    duel = cm.advise(five_alive.Position(hand="pass reverse 5", opponents=[4], total=15), seed=1)
    assert duel["pass"].chance == duel["reverse"].chance != duel["5"].chance


def test_cards_that_look_the_same_are_not_alike_if_one_was_kept_over_a_lower_card():
    game = cambio.Game(hands=["3C 4D ? ?", "2S KS ? ?"], stock="AH 5C 9S", first=1, seed=1)
    steady = cambio.bot("steady")
    for action in ("draw", "swap 0", "draw", "discard", "draw", "swap 1"):
        game.play(action)
        while game.phase in ("power", "race"):
            game.play("pass")
    study = Coach(game.view(0)).study
    assert steady(game.view(0)) == "draw"
    assert not study.are_alike(cambio.Action("look 1.0"), cambio.Action("look 1.1"))
    assert study.are_alike(cambio.Action("look 1.2"), cambio.Action("look 1.3"))


def test_thinking_longer_keeps_the_answer():
    game = cambio.Game(hands=["6S KC ? ?", UNSEEN, UNSEEN], stock="KD", seed=1)
    view = played(game, "draw", "discard").view(0)
    usual, longer = cm.advise(view, seed=1), cm.advise(view, seed=1, seconds=1)
    assert longer[usual.best.action].is_close
    assert longer.best.chance.value == pytest.approx(usual.best.chance.value, abs=0.04)
    assert longer.best.chance.trials > 3 * usual.best.chance.trials


def test_a_bluff_is_a_move_that_trails_once_it_fools_nobody():
    """These opponents believe every swap, and have seen nothing to call on."""
    trusting = cambio.Style(keeps=8, slip=0, misses=0, calls_ahead_by=0, trusts=1)
    bluffs = []
    for hand, drawn in itertools.product(("5C 2D ? ?", "AS 3D ? ?"), ("9H", "JD", "QS", "KC")):
        trials = Coach(holding(hand, drawn), trusting).trials(
            [cambio.Action("swap 2"), cambio.Action("discard")], seed=1
        )
        bluffs += [(trials[0].unfooled, trials[1])] if trials[0].unfooled else []
    assert bluffs
    assert all(unfooled.score < plain.score for unfooled, plain in bluffs)


@pytest.mark.parametrize(
    ("module", "rules"), [(cambio, None), (five_alive, five_alive.Rules(lives=1))]
)
def test_a_move_that_a_hint_allows_is_never_a_mistake(module, rules):
    """Seat 0 takes the worst of the close moves, from hints with the compiler and without."""
    doubtful = 0
    for seed in range(3):
        game, steady = module.Game(3, seed=seed, rules=rules), module.bot("steady")
        while not game.is_over:
            action = steady(view := game.view(game.to_act))
            if view.seat == 0 and len(view.legal_actions) > 1:
                hinter = Coach(view)
                if len(game.moves) % 2:
                    hinter.runner = running.Runner(hinter.kernel)
                close = [option.action for option in hinter.advise(HINT_SEED) if option.is_close]
                action, doubtful = close[-1], doubtful + (len(close) > 1)
            game.play(action)
        assert cm.review(game, seed=seed).mistakes == []
    assert doubtful > 2


def test_the_review_without_numba_is_near_the_compiled_one(request):
    game = play_on(cambio.Game(6, seed=3), cambio.bot("steady"))
    compiled = cm.review(game).decisions
    request.getfixturevalue("no_numba")
    pairs = list(zip(compiled, cm.review(game).decisions, strict=True))
    assert sum(abs(one.chance.value - other.chance.value) for one, other in pairs) < 0.05 * len(
        pairs
    )
    assert all(other.chance.low < other.chance.high for _, other in pairs[:3])


def test_first_advice_does_not_wait_for_the_compiler_and_its_seed_still_repeats(monkeypatch):
    view, compiled, started = five_alive.Game(seed=1).view(0), running._compiled, []
    monkeypatch.setattr(coach, "_answered_early", set())
    monkeypatch.setattr(running, "_compiled", {})
    monkeypatch.setattr(running, "_warming", set())
    monkeypatch.setattr(running, "_is_cached", lambda folder: False)
    monkeypatch.setattr(running, "_warm", started.append)
    first = cm.advise(view, seed=1)
    assert first.best.chance.trials < 100
    assert running._compiled == {}
    monkeypatch.setattr(running, "_compiled", compiled)
    assert cm.advise(view, seed=1) == first
    later = cm.advise(view, seed=2)
    assert later.best.chance.trials > 1_000
    assert later[first.best.action].chance.value in first.best.chance
    assert len(started) == 1


@pytest.mark.usefixtures("any_engine")
def test_rules_that_were_never_taught_are_played_out():
    """Here a queen is the best card in the deck."""
    rules = cambio.Rules(values={"Q": -20})
    position = cambio.Position(hand="2S 3H ? ?", opponents=[UNSEEN], drawn="QS", rules=rules)
    advice = cm.advise(position, seed=1)
    assert advice.best.action.verb == "swap"
    assert advice.best.chance.trials > 0
    assert advice.best.chance.value > 0.7
    assert not advice["discard"].is_close


def test_a_squeeze_that_pays_late_in_the_round_is_seen():
    """The reading knows that they hold no wild, and the learnt value alone does not."""
    position = cm.read_position(
        "five_alive; rules lives=2; hand 0 1 1 1 3 reverse reverse skip =10 =0; sizes 10, 10; "
        "total 0; turns 0; moves 0:3, 1:4, 0:0, 1:bomb, 0:1, 1:1, 0:1, 1:4, 0:1, 1:3, 0:=0, 1:3, "
        "0:=10, 1:2, 0:reverse, 1:2, 0:skip, 0:reverse got 2 2 4 4 5 +2 reverse =21 =10 redeal, "
        "1:6, 0:5, 1:5, 0:=10, 1:5, 0:4, 1:2, 0:redeal got 0 0 0 1 3 =21, 1:4; end"
    )
    to_the_end = cm.advise(position, seed=1, styles=five_alive.STYLES[::-1])
    for option in cm.advise(position, seed=1):
        assert option.score == pytest.approx(to_the_end[option.action].score, abs=0.05)
