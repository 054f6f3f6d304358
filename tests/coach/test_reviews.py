"""What a review gives besides its verdicts: the band around its curve, and a copy of itself."""

import pickle

import pytest

import cardmath as cm
from cardmath import cambio
from tests.activity.pages import table


def lost_game():
    game = cambio.Game(hands=["KS AS", "? ? ? ?"], stock="joker", seed=1)
    page = table(game).play("draw", "swap 1")
    return page.finish(choose=lambda legal: "pass" if "pass" in legal else "call")


def test_the_plot_shades_each_decisions_interval():
    review = cm.review(lost_game().game)
    (shade,) = (trace for trace in review.plot().data if trace.fill == "toself")
    for each in review.decisions[:-1]:
        edges = [y for x, y in zip(shade.x, shade.y, strict=True) if x == each.move + 1]
        assert sorted(edges) == pytest.approx([each.chance.low, each.chance.high])
    assert review.decisions[0].chance.low < review.decisions[0].chance.high


def test_the_band_holds_the_curve_and_a_table_draws_both():
    page = lost_game()
    review = cm.review(page.game)
    for (move, chance), (same, low, high) in zip(review.curve, review.band, strict=True):
        assert move == same
        assert low <= chance <= high
    assert any(low < high for _, low, high in review.band)
    shown = page.ask("replay")["replay"]["review"]
    assert shown["chart"].count("✕") == len(shown["mistakes"]) > 0


def test_a_review_can_be_pickled_with_its_reasons():
    review = cm.review(lost_game().game)
    copy = pickle.loads(pickle.dumps(review))
    assert review.mistakes
    assert (copy.decisions, repr(copy)) == (review.decisions, repr(review))


def test_playing_on_is_no_mistake_where_only_a_sharp_opponent_would_punish_it():
    game = cambio.Game(hands=["3S 4S ? ?", "? ? ? ?"], seed=1)
    opening = game.view(0)
    assert not cm.advise(opening, seed=0)["draw"].is_close
    assert cm.advise(opening, seed=0, styles=[cambio.STYLES[0]]).best.action == "draw"
    for action in ("draw", "discard"):
        game.play(action)
    while not game.is_over:
        game.play(cambio.bot("steady")(game.view(game.to_act)))
    assert 0 not in [mistake.move for mistake in cm.review(game, progress=False).mistakes]
