"""Advice and reviews: plain decisions, and that nothing hidden sways them."""

import copy
import random

import pytest

import cardmath as cm
from cardmath import cambio, five_alive
from tests.helpers import play_on, played
from tests.play.test_random_play import exchange, unseen_cards


@pytest.mark.usefixtures("any_engine")
@pytest.mark.parametrize(
    ("subject", "best"),
    [
        (cambio.Position(hand="joker KH AS", opponents=["? ? ? ?"]), "call"),
        (cambio.Position(hand="KS QH ? ?", opponents=["? ?"]), "draw"),
        (cambio.Position(hand="2H KS AS", opponents=["? ? ? ?"], drawn="joker", turns=4), "swap 1"),
        (
            played(
                cambio.Game(hands=["AS QS 2H", "? ? ? ?"], stock="QH"), "draw", "discard", "pass"
            ).view(0),
            "stick 0.1",
        ),
        (five_alive.Position(total=15, hand="6 skip", opponents=[1], lives=[1, 1]), "skip"),
        (five_alive.Position(total=14, hand="7 pass", opponents=[4]), "7"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_plain_decisions(subject, best):
    advice = cm.advise(subject, seed=1)
    assert advice.best.action == best
    others = [option.chance.value for option in advice[1:]]
    assert others == sorted(others, reverse=True)
    assert all(option.reason and "\n" not in option.reason for option in advice)
    assert best in advice._repr_html_()


def test_a_look_is_worth_something_because_playouts_do_not_see_their_cards():
    game = played(cambio.Game(hands=["AS 2S ?", "? ? ?"], stock="7H", seed=1), "draw", "discard")
    chances = {option.action: option.chance for option in cm.advise(game.view(0), seed=1)}
    assert chances["look 0.2"].low > max(chances["pass"].high, chances["look 0.0"].high)


@pytest.mark.parametrize(
    ("module", "rules"),
    [
        (cambio, None),
        (cambio, cambio.Rules(last_round=True, draw_from_discard=True)),
        (five_alive, None),
    ],
)
def test_in_no_phase_does_advice_depend_on_a_hidden_card(module, rules):
    game, rng, phases = module.Game(3, seed=6, rules=rules), random.Random(1), set()
    steady = module.bot("steady")
    while not game.is_over and len(game.moves) < 90:
        view = game.view(game.to_act)
        phase = getattr(view, "phase", len(game.moves) // 25), getattr(view, "power", None)
        if phase not in phases:
            phases.add(phase)
            twin = copy.deepcopy(game)
            exchange(*rng.sample(unseen_cards(twin, view.seat), 2))
            advice = cm.advise(view, seed=1)
            assert advice == cm.advise(twin.view(view.seat), seed=1)
            assert sorted(option.action for option in advice) == sorted(view.legal_actions)
            assert module.bot("expert", 1)(view) == module.bot("expert", 1)(twin.view(view.seat))
        game.play(steady(view))
    assert len(phases) > 2


def test_the_expert_beats_steady_at_cambio():
    result = cm.simulate(cambio, ["expert", "steady"], 150, seed=1, progress=False)
    assert result.win_rate(0).low > 0.5


def test_a_review_finds_a_blunder_and_splits_the_result():
    game = cambio.Game(hands=["KS AS", "2C 3D"], stock="joker", seed=1)
    play_on(played(game, "draw", "discard"), cambio.bot("steady"))
    review = cm.review(game, seat=0)
    worst = min(review.mistakes, key=lambda mistake: mistake.move)
    assert (worst.move, worst.played, worst.better) == (1, "discard", "swap 0")
    assert review.skill <= -worst.cost < -0.05
    assert review.fair_share + review.luck + review.skill == pytest.approx(review.result)
    assert review.plot().data[0].y[-1] == review.result
    assert "swap 0" in review._repr_html_()


def test_a_review_judges_by_what_was_known_and_not_by_what_happened():
    lucky, unlucky = (
        played(cambio.Game(hands=["joker KH", theirs]), "call") for theirs in ("KS QS", "joker KD")
    )
    assert cm.review(lucky).decisions == cm.review(unlucky).decisions
    assert cm.review(lucky).skill == 0
    assert cm.review(lucky).luck > cm.review(unlucky).luck


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: cm.advise(cambio.Game()), "view"),
        (lambda: cm.advise(cambio.Game().view(1)), "nothing to choose"),
        (lambda: cm.advise(five_alive.Position(opponents=[3])), "hand="),
        (lambda: cm.review(cambio.Game()), "over"),
    ],
)
def test_bad_input_names_its_cause(ask, cause):
    with pytest.raises(cm.CardmathError, match=cause):
        ask()
