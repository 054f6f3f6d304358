"""Odds that count the others' last turn, a position after a call, and the penalty for one."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

import cardmath as cm
from cardmath import cambio
from cardmath.cambio import Game, Position, Rules
from tests.helpers import is_near, play_on, played

LAST_ROUND = Rules(last_round=True)
AVERAGE = Fraction(sum(card.value for card in cambio.deck()), 54)


def sheds_the_most(view):
    """The last turn that the odds take an opponent to play, written out on real cards."""
    hand = view.cards()

    def twin(thrown, cards):
        slots = [
            n for n, card in cards.items() if card and card.rank == thrown.rank and card.value > 0
        ]
        return max(slots, key=lambda n: cards[n].value, default=None) if len(hand) > 1 else None

    def stuck(thrown, cards):
        return 0 if twin(thrown, cards) is None else cards[twin(thrown, cards)].value

    if view.phase == "drawn":
        drawn = view.drawn
        gains = {"discard": stuck(drawn, hand)}
        for slot, card in hand.items():
            if card:
                gains[f"swap {slot}"] = card.value - drawn.value + stuck(card, hand | {slot: drawn})
        gains |= {f"swap {slot}": AVERAGE - drawn.value for slot in hand if not hand[slot]}
        return max(gains, key=gains.get)
    mine = (
        [e for e in view.history if e.kind in ("swap", "discard")][-1:]
        if view.phase == "race"
        else []
    )
    if mine and view.turn == view.seat and twin(view.top, hand) is not None:
        was_unseen = mine[0].kind == "swap" and mine[0].places[0].slot > 1
        return "pass" if was_unseen else f"stick {view.seat}.{twin(view.top, hand)}"
    return "draw" if view.phase == "turn" else "pass"


@pytest.mark.parametrize(
    ("hands", "unseen"),
    [
        (["AH 3C", "2H 3D"], "2S 3S joker 9C KH"),
        (["AH 3C ?", "2H ? ?"], "2S 3S joker 9C KH 6D"),
        (["KD 4C ?", "? ? ? ?"], "2S 2H joker 6C KH 3D"),
        (["AH 2C", "? 3D", "2H 4S ?"], "2S 3S joker 4D KH"),
    ],
    ids=str,
)
def test_a_call_counts_the_last_turns_as_real_games_play_them(hands, unseen):
    known, unseen = " ".join(hands).replace("?", "").split(), unseen.split()
    seen, found = list(cambio.deck() - [*known, *unseen]), Counter()
    for order in permutations(unseen):
        cards = iter(order)
        dealt = [[next(cards) if card == "?" else card for card in hand.split()] for hand in hands]
        game = Game(hands=dealt, stock=list(cards), discards=seen, rules=LAST_ROUND, seed=1)
        winners = play_on(played(game, "call"), sheds_the_most).winners
        found["lose" if 0 not in winners else "tie" if len(winners) > 1 else "win"] += 1
    position = Position(hand=hands[0], opponents=hands[1:], seen=seen, rules=LAST_ROUND)
    truth = {outcome: Fraction(games, found.total()) for outcome, games in found.items()}
    assert dict(position.call().exact()) == truth
    assert position.call().explain().result == truth["win"]
    assert is_near(position.call().sample(seed=1)["win"], truth["win"])


def test_a_lead_of_one_point_is_not_safe_from_a_last_turn():
    """They get under 4 with any of 3 aces, 2 red kings, 2 jokers, 3 twos and 2 threes."""
    position = Position(hand="AH 3C", opponents=["2H 3D"], rules=LAST_ROUND)
    assert position.call().exact()["lose"] == Fraction(12, 50)
    assert position.call(now=True).exact()["win"] == 1


def test_a_whole_deck_is_counted_for_two_players_and_sampled_for_more():
    call = Position(hand="3H KD ? ?", opponents=["? ? ? ?"], rules=LAST_ROUND).call()
    assert is_near(call.sample(100_000, seed=1)["win"], call.exact()["win"])
    crowded = Position(hand="3H KD ? ?", opponents=["? ? ? ?"] * 2, rules=LAST_ROUND)
    with pytest.raises(cm.NoExactAnswerError, match="now=True"):
        crowded.call().exact()
    assert crowded.call().sample(seed=1)["win"].high < crowded.call(now=True).exact()["win"]


def test_a_caller_is_read_as_low_and_leaves_me_one_turn():
    table = {"hand": "3H 2D ?", "opponents": ["? ? ?"], "rules": LAST_ROUND, "turns": 3}
    called, quiet = (
        Position(**table, caller=caller).reading().hand_value(1).sample(seed=1).mean
        for caller in (1, None)
    )
    assert called.high < quiet.low - 1
    assert [option.action for option in cm.advise(Position(**table, caller=1), seed=1)] == ["draw"]
    with pytest.raises(cm.IllegalMoveError, match="last_round"):
        cm.advise(Position(hand="3H", opponents=["?"], caller=1))
    with pytest.raises(cm.SettingError, match="caller"):
        Position(**table, caller=2)


@pytest.mark.parametrize(
    ("theirs", "options", "scores"),
    [
        ("AS", {}, [-2, 1]),
        ("2S", {}, [Fraction(1, 2)] * 2),
        ("2S", {"caller_loses_ties": True}, [-2, 1]),
        ("3S", {}, [1, 0]),
    ],
)
def test_a_caller_who_does_not_win_pays_the_penalty(theirs, options, scores, tmp_path):
    game = Game(hands=["2H", theirs], rules=Rules(failed_call_penalty=2, **options))
    assert game.scores() == [0, 0]
    played(game, "call").save(tmp_path / "game.json")
    assert game.scores() == cm.load(tmp_path / "game.json").scores() == scores
