"""What the coach says: its reasons, its bluffs and its strategy cards."""

import re

import pytest

import cardmath as cm
from cardmath import cambio, five_alive
from cardmath.cambio.players import strategy
from cardmath.language import naming
from tests.helpers import play_on, played

UNSEEN = ["? ? ? ?"]
LAST_ROUND = cambio.Rules(last_round=True)


def option(subject, action):
    return next(each for each in cm.advise(subject, seed=1) if each.action == action)


@pytest.mark.parametrize(
    ("subject", "action", "words"),
    [
        (
            cambio.Position(hand="5H 6S AS 2D", opponents=UNSEEN, drawn="5S"),
            "discard",
            "pair with your 5H.*stick",
        ),
        (
            cambio.Position(hand="5H 6S AS 2D", opponents=UNSEEN, drawn="5S"),
            "swap 1",
            "5S and 5H.*pair.*stick",
        ),
        (
            cambio.Position(hand="AS 2D ? ?", opponents=UNSEEN, drawn="8S"),
            "discard",
            "a look at one of your",
        ),
        (
            cambio.Position(hand="AH 3C", opponents=["2H 3D"], rules=LAST_ROUND),
            "call",
            "last turn.*76",
        ),
        (cambio.Game(hands=["joker AS ? ?", "????"]).view(0), "call", "^Your cards add up to 12.9"),
        (five_alive.Position(total=16, hand="5 2 0 0", opponents=[9]), "5", "on 21.*must spend"),
        (five_alive.Position(total=3, hand="7 pass 2", opponents=[8]), "7", "sheds the 7"),
        (
            five_alive.Position(total=14, hand="7 1 0 pass", opponents=[2]),
            "7",
            "on 21, where seat 1 goes bust",
        ),
        (
            five_alive.Position(total=3, hand="skip 3", opponents=[4]),
            "skip",
            "out by force.*skip, then 3",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_reason_names_what_decides(subject, action, words):
    assert re.search(words, option(subject, action).reason)


@pytest.mark.parametrize("language", ["en", "he"])
@pytest.mark.parametrize(
    ("module", "rules"),
    [
        (cambio, cambio.Rules(last_round=True, draw_from_discard=True, failed_call_penalty=1)),
        (five_alive, five_alive.Rules(lives=1, hand_size=7)),
    ],
)
def test_each_number_in_a_reason_opens_steps_that_arrive_at_it(module, rules, language):
    cm.set_language(language)
    game, steady, figures = (
        module.Game(2, seed=len(language) + (language == "he"), rules=rules),
        module.bot("steady"),
        0,
    )
    while not game.is_over and len(game.moves) < 24:
        for each in cm.advise(game.view(game.to_act), seed=1, seconds=0.01)[:2]:
            assert "".join(map(str, each.reason_parts)) == each.reason
            words = "".join(part for part in each.reason_parts if isinstance(part, str))
            assert not re.search(
                r"%|\d\.\d (?!1)|[{}\ue000-\ue0ff]", re.sub(r"\d\.\d\b", "", words)
            ), words
            for figure in each.figures[:1]:
                assert float(figure.explain().result) == pytest.approx(figure.value, abs=0.02)
                figures += 1
        play_on(game, steady, 1)
    assert figures > 3


def test_a_table_can_give_its_own_names_to_seats_and_cards():
    position = cambio.Position(hand="5H 6S", opponents=["? ?"], drawn="5S")
    reason = option(position, "discard")
    with naming(seat=["Ann", "Ben"].__getitem__, card=lambda card: f"<{card.rank}>"):
        assert "your <5>" in reason.reason
        steps = repr(position.call().explain())
    assert "Ben" in steps
    assert "eat 1" not in steps


def test_keeping_a_queen_is_a_bluff_and_throwing_it_is_no_mistake():
    game = played(cambio.Game(players=2, seed=6), "draw")
    advice = cm.advise(game.view(0), seed=1)
    plain = next(each for each in advice if each.action == "discard")
    assert plain.is_close
    assert all(each.is_bluff and "bluff" in each.reason for each in advice[: advice.index(plain)])
    play_on(played(game, "discard"), cambio.bot("steady"))
    assert 1 not in [mistake.move for mistake in cm.review(game).mistakes]


def test_a_high_card_that_replaces_a_higher_one_is_no_bluff():
    position = cambio.Position(hand="KS AS 2D AH", opponents=UNSEEN, drawn="7C")
    best = cm.advise(position, seed=1).best
    assert (best.action, best.is_bluff) == ("swap 0", False)


def test_a_penalty_for_a_failed_call_makes_the_coach_wait():
    def call(penalty):
        rules = cambio.Rules(failed_call_penalty=penalty)
        return cm.advise(
            cambio.Position(hand="joker AS ? ?", opponents=UNSEEN, rules=rules), seed=1
        )

    free, costly = call(0), call(10)
    assert (free.best.action, costly.best.action) == ("call", "draw")
    lose = cambio.Position(hand="joker AS ? ?", opponents=UNSEEN).call().exact()["lose"]
    assert costly[1].score == pytest.approx(free.best.chance.value - 10 * lose, abs=0.06)
    assert "penalty" in costly[1].reason


def test_more_seconds_give_more_deals():
    view = five_alive.Game(seed=1).view(0)
    quick, usual = cm.advise(view, seed=1, seconds=0.005), cm.advise(view, seed=1)
    assert quick.best.chance.trials * 5 < usual.best.chance.trials
    with pytest.raises(cm.SettingError, match="seconds"):
        cm.advise(view, seconds=0)


def test_the_cambio_card_calls_where_the_coach_does_and_follows_the_rules(monkeypatch):
    monkeypatch.setattr(strategy, "TURNS", (2,))
    monkeypatch.setattr(strategy, "THEIR_CARDS", (4,))
    highest = {}
    for rules in (cambio.Rules(), cambio.Rules(last_round=True, failed_call_penalty=3)):
        card = cm.strategy_card(cambio, rules=rules)
        highest[rules] = total = int(card.sections[0].rows[0][1])
        for more, action in ((-1, "call"), (2, "draw")):
            position = cambio.Position(
                hand=strategy.hands_by_sum(rules)[total + more],
                opponents=UNSEEN,
                turns=2,
                rules=rules,
            )
            assert option(position, action).is_close
    usual, careful = highest.values()
    assert careful < usual
    assert "failed_call_penalty=3" in repr(card)


def test_the_five_alive_card_leaves_out_what_a_deck_lacks():
    rules = five_alive.Rules(deck={"0": 4, "2": 4, "4": 4, "skip": 2}, hand_size=4, limit=15)
    wilds, busts = cm.strategy_card(five_alive, rules=rules).sections
    assert [row[0] for row in wilds.rows] == ["skip"]
    assert [row[0] for row in busts.rows] == [12, 13, 14, 15]
    with pytest.raises(cm.SettingError, match="Rules"):
        cm.strategy_card(cambio, rules=rules)


def test_a_review_tells_luck_in_words_however_many_the_mistakes():
    game = play_on(
        five_alive.Game(seed=3, rules=five_alive.Rules(lives=1)), five_alive.bot("random", 2)
    )
    review = cm.review(game, seat=game.winners[0])
    assert review.mistakes
    assert "went your way" in review.summary
    assert re.findall(r"\d+%", review.summary) == ["50%"]
