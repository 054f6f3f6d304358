"""Forced lines and solved endings, against a plain solver that tries everything."""

import random
from collections import Counter

import pytest

import cardmath as cm
from cardmath import cambio, five_alive
from cardmath.coach import coach
from cardmath.five_alive.odds import futures
from cardmath.play.odds.position import beliefs_of
from tests.coach import plain_solver
from tests.helpers import is_near, played

ANY_MOVE = five_alive.Style(slip=1)
ENDINGS = [
    ("3 pass", 17, 2, "0 1 3 4 5 =10"),
    ("1 3 =0", 17, 2, "0 1 3 4 5 =10"),
    ("=21 4 0", 15, 2, "0 1 skip 4 5 =21"),
    ("2 4", 17, 1, "0 1 3 4 5 =10"),
    ("+1 2 skip", 18, 1, "1 3 pass 5"),
    ("bomb 6 0", 14, 2, "0 +1 2 7"),
]


@pytest.mark.parametrize("ending", ENDINGS, ids=lambda ending: ending[0])
def test_five_alive_endings_are_solved_exactly(ending):
    games = plain_solver.five_alive_ending(*ending)
    truth = plain_solver.values(games, plain_solver.any_move)
    advice = cm.advise(games[0].view(0), seed=1, styles=ANY_MOVE)
    assert {o.action: o.chance.value for o in advice} == pytest.approx(truth, abs=1e-12)
    assert all(
        o.chance.low == o.chance.high and o.is_certain == (truth[o.action] == 1) for o in advice
    )


@pytest.mark.parametrize("ending", ENDINGS, ids=lambda ending: ending[0])
def test_playouts_reach_the_solution_and_never_pass_it(ending, monkeypatch):
    """To pass it, they would have to see a hidden card."""
    monkeypatch.setattr(coach, "SOLVING_STEPS", 0)
    games = plain_solver.five_alive_ending(*ending)
    truth = plain_solver.values(games, plain_solver.any_move)
    advice = cm.advise(games[0].view(0), seed=1, styles=ANY_MOVE)
    assert is_near(advice.best.chance, max(truth.values()))
    assert all(option.chance.low - 0.02 <= truth[option.action] for option in advice)


def test_a_solution_weighs_the_style_and_what_they_have_played():
    """The orderly style is `steady`, but for its rare slips."""
    orderly, steady = five_alive.STYLES[0], five_alive.bot("steady")
    dealt = plain_solver.five_alive_ending("1 3 =0 0", 14, 3, "0 1 2 4 5 =10 pass")
    games = [played(game, "3") for game in dealt]
    games = [played(game, "2") for game in games if steady(game.view(1)) == "2"]
    truth = plain_solver.values(games, plain_solver.as_bot(steady))
    advice = cm.advise(games[0].view(0), seed=1, styles=orderly)
    assert {o.action: o.chance.value for o in advice} == pytest.approx(truth, abs=0.03)


@pytest.mark.parametrize("card", ["redeal", "+2", "bomb"])
def test_the_futures_of_a_move_are_as_likely_as_the_game_makes_them(card):
    rules = five_alive.Rules(deck=f"{card} 1 2 0 3 3 5", hand_size=1)
    setup = {"hands": [f"{card} 1 2", "? ?"], "discards": "5", "rules": rules}
    games = [played(five_alive.Game(**setup, seed=seed), card) for seed in range(2_000)]
    seen = Counter((*map(tuple, map(game.hand, (0, 1))), *game.lives) for game in games)
    chances = Counter()
    start = beliefs_of(five_alive.Game(**setup).view(0).position()).knowledge
    for world, chance in futures.worlds(start).items():
        for share, later in futures.after(world, five_alive.Card(card), rules):
            chances[*later.hands, *later.public.lives] += chance * share
    assert seen.keys() == chances.keys()
    assert all(is_near(cm.Estimate.of_chance(seen[x] / 2_000, 2_000), chances[x]) for x in seen)


@pytest.mark.parametrize(
    ("mine", "unseen", "drawn", "options"),
    [
        ("4S KH ?", "AH 3D 6C 4D", "2C", {}),
        ("2S 2H ?", "AH 7D 6C 2D", "7C", {}),
        ("KH 2H ?", "KS 3D 6C 2D", "KC", {"caller_loses_ties": True}),
        ("3S AH ?", "3D 8C 4C 5D", None, {"draw_from_discard": True}),
    ],
)
def test_cambio_last_turns_are_solved_exactly(mine, unseen, drawn, options):
    games = plain_solver.cambio_ending(mine, unseen, drawn, **options)
    truth = plain_solver.values(games, plain_solver.any_move)
    advice = cm.advise(games[0].view(0), seed=1, styles=cambio.Style(slip=1))
    assert {o.action: o.chance.value for o in advice} == pytest.approx(truth, abs=1e-12)
    assert len(set(truth.values())) > 1


def last_life(**position):
    return five_alive.Position(lives=[1, 1], **position)


LAST_ROUND = cambio.Rules(last_round=True)


@pytest.mark.parametrize(
    ("subject", "line"),
    [
        (last_life(total=5, hand="skip skip 3", opponents=[1]), "skip, then skip, then 3"),
        (last_life(total=20, hand="skip skip skip 1", opponents=[9]), "skip, then skip"),
        (last_life(total=9, hand="=21 5 6 1", opponents=[4], busts={1: 21}), "=21"),
        (last_life(total=9, hand="bomb 5 6", opponents=[7], bombed=[1]), "bomb"),
        (
            last_life(
                total=3,
                hand="pass 0 7",
                opponents=[6],
                seen="+1 +1 +2 +2 redeal bomb skip skip skip skip",
            ),
            "7",
        ),
        (cambio.Position(hand="joker joker KH", opponents=["? ? ?"], seen="KD"), "call"),
        (cambio.Position(hand="joker KH", opponents=["9S 8S 5C"], rules=LAST_ROUND), "call"),
        (
            cambio.Position(
                hand="9H AS", opponents=["2C 3C"], drawn="9S", caller=1, rules=LAST_ROUND
            ),
            "discard, then pass, then stick 0.0",
        ),
        (
            played(
                cambio.Game(hands=["QS", "5H 3C"], stock="9C 5S", seed=1),
                *("draw", "discard", "look 1.0", "pass", "pass", "draw", "discard"),
            ).view(0),
            "stick 1.0, then give 0",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_forced_win_is_found_and_shown_as_certain(subject, line):
    advice = cm.advise(subject, seed=1)
    certain = {option.action: option for option in advice if option.is_certain}
    option = certain[line.split(",")[0]]
    assert (advice.best.is_certain, option.chance.low) == (True, 1)
    assert "," not in line or line in option.reason
    assert "certain" in repr(advice)


def test_what_is_only_likely_is_not_called_certain():
    assert not cm.advise(last_life(total=3, hand="pass 0 7", opponents=[6]), seed=1).best.is_certain
    pair = cambio.Position(hand="AH KH", opponents=["9S 9C"], rules=LAST_ROUND)
    assert not any(option.is_certain for option in cm.advise(pair, seed=1))


def test_no_line_that_is_called_forced_can_be_beaten_and_none_without_a_draw_is_missed():
    dice, kinds, forced = (
        random.Random(1),
        ["0", "1", "2", "4", "6", "pass", "skip", "=21", "=0", "bomb", "reverse"],
        0,
    )
    for _ in range(25):
        mine = " ".join(dice.choices([*kinds, "skip", "skip"], k=3))
        ending = mine, dice.randint(12, 21), dice.randint(1, 3), " ".join(dice.sample(kinds, 4))
        games = plain_solver.five_alive_ending(*ending)
        truth = plain_solver.values(games, plain_solver.any_move)
        study = coach.Coach(games[0].view(0)).study
        assert {a for a in truth if study.forced_line(a)} == {a for a in truth if truth[a] == 1}, (
            ending
        )
        forced += 1 in truth.values()
    assert forced > 5


def test_the_expert_plays_a_forced_line_and_the_review_does_not_call_it_luck():
    game = five_alive.Game(hands=["skip skip 3", "?"], total=5, lives=[1, 1], seed=1)
    expert = five_alive.bot("expert", seed=1)
    while not game.is_over:
        game.play(expert(game.view(game.to_act)))
    assert game.moves == ["0: skip", "0: skip", "0: 3"]
    review = cm.review(game)
    assert [chance for _, chance in review.curve] == [0.5, 1, 1, 1]
    assert "by force" in review.summary
