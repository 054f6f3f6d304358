import math
from itertools import permutations

import numpy as np
import pytest

import cardmath as cm
from benchmarks.calibration import forecasts, scores
from cardmath import cambio
from cardmath.cambio import Game, Position, Style
from cardmath.cambio.odds.evidence import gather, log_likelihood
from cardmath.cambio.rules.cards import KINDS
from tests.helpers import is_near, play_on, played

PASSES = ("0: pass", "1: pass")


def mean_of(odds, seat=1):
    return odds.hand_value(seat).sample(4_000, seed=1).mean


def test_with_no_evidence_reading_is_counting():
    view = Game(seed=1).view(0)
    assert view.reading().call().exact() == view.position().call().exact()
    assert "Reading" in view.reading().call()._repr_html_()


def test_a_kept_card_is_low_and_a_thrown_one_says_the_rest_are_lower():
    kept = played(Game(hands=["AS 2S", "? ? QH"], stock="?", first=1, seed=1), "draw", "swap 2")
    thrown = played(Game(hands=["AS 2S", "? ?"], stock="3H", first=1, seed=1), "draw", "discard")
    for game in (kept, thrown):
        assert mean_of(game.view(0).reading()).high < mean_of(game.view(0).position()).low - 3


def test_a_stick_not_tried_counts_against_that_rank():
    game = played(Game(hands=["AS 2S", "? ?"], stock="5H", seed=2), "draw", "discard", "1: pass")
    view = game.view(0)
    assert (
        view.reading().stick(0, seat=1).sample(seed=1).high
        < view.position().stick(0, seat=1).exact()
    )
    assert is_near(view.reading(Style(misses=1)).stick(0, seat=1).sample(seed=1), 3 / 51)


def test_the_sampler_gives_bayes_rule_as_brute_force_works_it():
    hidden = ["joker", "2H", "4H", "6H", "9H", "QH"]
    rest = list(cambio.deck() - [*hidden, "AS", "3S", "5C", "8C"])
    game = Game(hands=["AS 3S", "8C ? ?"], stock="5C", discards=rest, first=1, seed=3)
    played(game, "draw", "discard", *PASSES)
    reading = game.view(0).reading()
    reading._beliefs._evidence.calls.clear()
    evidence = gather(game.view(0).position()._knowledge)
    traces, total, weighted = list(evidence.knowledge.hands[1].values()), 0, 0
    for cards in permutations(map(cambio.Card, [*hidden, "8C"]), 3):
        kinds = {None: len(KINDS)} | {
            t: KINDS.index(c.kind) for t, c in zip(traces, cards, strict=True)
        }
        logs = sum(
            times * log_likelihood(clue, cambio.STYLES, game.rules)[:, kinds[trace]]
            for trace, clues in evidence.clues[1].items()
            for clue, times in clues.items()
        )
        weight = sum(
            style.share * math.exp(log) for style, log in zip(cambio.STYLES, logs, strict=True)
        )
        total, weighted = total + weight, weighted + weight * sum(card.value for card in cards)
    assert is_near(reading.hand_value(1).sample(100_000, seed=1).mean, weighted / total)


def test_what_a_real_player_remembers():
    table = {"hand": "3H 2D", "opponents": ["? ? ? ?"]}
    early, late, kept = (
        mean_of(Position(**table, **memory).reading()).value
        for memory in ({"turns": 1}, {"turns": 6}, {"turns": 6, "kept": {1: [0, 1, 2, 3]}})
    )
    assert kept < late < early < Position(**table, turns=6).hand_value(1).exact().mean
    for memory, cause in (
        ({"kept": {2: [0]}}, "seat 2"),
        ({"kept": [[4]]}, "kept"),
        ({"turns": -1}, "turns"),
    ):
        with pytest.raises(cm.SettingError, match=cause):
            Position(**table, **memory)


def test_a_sampled_reading_says_so_and_shows_prior_evidence_and_posterior():
    view = play_on(Game(seed=8), cambio.bot("steady"), 17).view(0)
    call = view.reading().call()
    with pytest.raises(cm.NoExactAnswerError, match=r"sample\(\)"):
        call.exact()
    for question in (call, call.chance("win")):
        steps = question.explain()
        assert all(word in repr(steps) for word in ("Prior", "Evidence", "Likelihood", "Posterior"))
        assert is_near(call.sample(seed=1)["win"], steps.result)
    assert is_near(mean_of(view.reading()), view.reading().hand_value(1).explain().result)
    assert "Sampled only" in call.plot(500).layout.title.subtitle.text


@pytest.mark.parametrize("seed", range(10))
def test_impossible_play_never_breaks_a_reading(seed):
    game, bot = Game(2 + seed, seed=seed), cambio.bot("random", seed)
    rigid = Style(wavers=0.01, slip=0, misses=0)
    while not game.is_over and len(game.moves) < 400:
        play_on(game, lambda view: "draw" if "draw" in view.legal_actions else bot(view), 57)
        if not game.view(0).gift_to:
            sample = game.view(0).reading(rigid).call().sample(200, seed=1)
            assert np.isclose(sum(map(float, sample.values())), 1)


def test_reading_comes_true_where_counting_does_not():
    counting, reading, truth = forecasts("cambio", "steady", 700).T
    assert abs(scores(reading, truth)[0]) < 5 < 10 < scores(counting, truth)[0]
    assert scores(reading, truth)[2] > 0.2
