"""A position as one line of text, and a position typed in at any decision."""

import pickle
import random
import re
from contextlib import suppress
from urllib.parse import quote

import pytest

import cardmath as cm
from cardmath import cambio, five_alive
from cardmath.cambio.rules.cards import ONE_DECK
from cardmath.coach.coach import Coach
from cardmath.errors import CardmathError, TooManyCardsError
from cardmath.play.odds.position import beliefs_of
from tests.play.test_dealing import GAMES, HOUSE, moments, step

TABLE = {"hand": "5C 2D ? ?", "opponents": ["? ? ? 9H", "? ? ?"], "rules": HOUSE}
DECISIONS = {
    "look 0.2": {"top": "7S", "phase": "power"},
    "look 1.0": {"top": "9S", "phase": "power"},
    "trade 0.0 2.2": {"top": "JS", "phase": "power"},
    "look 2.1": {"top": "KS", "looked": "1.3"},
    "stick 0.0": {"top": "5S", "phase": "race", "whose_turn": 2, "passed": [1]},
    "give 3": {"seen": "5S", "top": "5H", "gift_to": "2.1"},
    "swap 1": {"taken": "AS"},
    "discard": {"drawn": "QS", "caller": 2, "seen_by": {1: "0.0 1.1"}, "kept": {2: 0}},
}
TYPED = [
    *(cambio.Position(**TABLE, **said) for said in DECISIONS.values()),
    cambio.Position(hand="red K joker"),
    five_alive.Position(opponents=[3]),
    five_alive.Position(
        total=14,
        hand="+2 =21 0",
        opponents=[2, 0, 3],
        seen="=10 1 skip",
        lives=[1, 2, 0, 3],
        clockwise=False,
        busts={1: 13},
        bombed=3,
        rules=five_alive.Rules(limit=15, deck={**five_alive.Rules().deck, "=21": 1, "bomb": 0}),
    ),
]


def played(name, moves, seat):
    game, rng = GAMES[name](), random.Random(4)
    for _ in range(moves):
        if not game.is_over:
            step(game, rng)
    return game.view(game.to_act if seat is None else seat)


def test_the_text_is_one_readable_line():
    game = cambio.Game(hands=["3C 4D ? ?", "? ? ? KS"], stock="9S", seed=123456789)
    for move in ("0: draw", "0: discard", "0: look 1.3", "1: pass"):
        game.replay(move)
    assert game.view(0).position().text == (
        "cambio; dealt 3C 4D ? ? / ? ? ? ?; "
        "moves 0 draw 9S, 0 discard 9S, 0 look 1.3=KS, 1 pass; next 0; end"
    )
    assert not re.search("3C|4D|KS|123456789", game.view(1).position().text)


@pytest.mark.parametrize("position", TYPED, ids=range(len(TYPED)))
def test_a_typed_position_comes_back_equal(position):
    for each in (position, position.reading()):
        again = cm.read_position(each.text)
        assert (again, hash(again), again.rules) == (each, hash(each), each.rules)
        assert pickle.loads(pickle.dumps(each)) == each
    assert position != position.reading()
    assert sum(position == other for other in TYPED) == 1


def test_the_order_of_typing_makes_no_other_position():
    assert cambio.Position(hand="AH ?", seen="2H 3H") == cambio.Position(hand="a♥?", seen="3h 2h")
    assert cambio.Position(hand="AH ?") != cambio.Position(hand="? AH")
    one, other = (five_alive.Position(hand=c, seen=c, opponents=[2]) for c in ("1 2", "2 1"))
    assert one == other


def test_a_reading_with_styles_of_your_own_keeps_them_in_a_pickle():
    reading = TYPED[0].reading(cambio.Style(slip=0.5))
    assert pickle.loads(pickle.dumps(reading)) == reading != TYPED[0].reading()


@pytest.mark.parametrize("name", GAMES)
def test_the_text_of_a_view_holds_the_whole_view(name):
    for game, seat in moments(GAMES[name](), every=17):
        view = game.view(seat)
        assert cm.read_position(view.position().text).deal(seed=1).view(seat) == view


@pytest.mark.parametrize("name", ["cambio", "five_alive"])
def test_the_reading_and_the_advice_are_the_same_after_the_trip(name):
    view = played(name, 40, None)
    again = cm.read_position(view.position().text)
    asked = [
        (p.call().chance("win") if name == "cambio" else p.bust(total=21)).sample(500, seed=1).value
        for p in (view.reading(), again.reading())
    ]
    assert asked[0] == asked[1]
    advice = [[(o.action, o.chance.value) for o in Coach(s).advise(1)] for s in (view, again)]
    assert advice[0] == advice[1]


PASTED = {
    "spaces": lambda text: "  " + text.replace(" ", " \u00a0") + "\r\n",
    "wrapped": lambda text: "\n> ".join(re.findall(".{1,7}", text)),
    "marks": lambda text: f"\ufeff\u200f\u202a{text.replace(';', ';' + chr(0x200E))}\u202c",
    "quotes": lambda text: f"“{text}”.",
    "code": lambda text: f"`{text!r}`",
    "capitals": str.upper,
    "link": lambda text: f"<https://school.example/a.html?b=c;d#{text.replace(' ', '_')}>",
    "escaped link": lambda text: f"https://school.example/a.html#{quote(text, safe='')}",
}


@pytest.mark.parametrize("way", PASTED)
def test_a_pasted_text_is_read(way):
    for position in (*TYPED[-4:], *(played(name, 30, 1).position() for name in GAMES)):
        assert cm.read_position(PASTED[way](position.text)) == position


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "not a position"),
        ("", "not a position"),
        ("chess; end", "not a position"),
        ("cambio; " + "?" * 2_000_000, "at most"),
        ("cambio; hands AH ? / ? ?; turn", "cut short"),
        ("cambio;" + "\u0301\u0316" * 400_000 + "; end", "damaged"),
        ("cambio; end", "no 'hands'"),
        ("cambio; hands AH ? / ? ?; top 2H; top 3H; end", "top3h"),
        ("cambio; hands AH ? / ? ?; first 1; end", "first 1"),
        ("cambio; hands 5C 2D ? ? / ? ? ? ?; seen_by 1:0 2; end", "1:02"),
        ("cambio; hands AH AH / ? ?; end", "AH"),
        ("cambio; rules __import__('os'); hands AH / ?; end", "import"),
        ("cambio; dealt AH 2H / 3H ?; end", "ah2h"),
        ("cambio; dealt AH 2H / ? ?; moves 1 draw; end", "move 1"),
        ("cambio; dealt AH 2H / ? ?; moves 0 draw; end", "move 1"),
        ("cambio; dealt AH 2H / ? ?; moves 0 draw AH; end", "do not fit the deck"),
        ("cambio; dealt AH 2H / ? ?; moves 0 draw 5H, 0 swap 0=9H; next 0; end", "move 2"),
        ("cambio; dealt AH 2H / ? ?; moves 0 call; shown AH 3H 4H 5H; end", "do not fit"),
        ("five_alive; hand 1 2; sizes 3, 2; end", "sizes"),
        ("five_alive; hand 1 2; sizes 2, 2; moves 0:3; end", "move 1"),
        ("five_alive; hand 1 2; sizes 2, 2; moves 0:1, 1:bust; end", "move 2"),
        ("five_alive; hand 1 2; sizes 2, 2; moves 0:1, 1:+1; end", "move 2"),
        ("five_alive; hand 1 7; sizes 2, 2; moves 0:1, 1:7; end", "do not fit the deck"),
        ("five_alive; hand 1 2 2; sizes 3, 2; moves 0:1, 1:redeal got 3 3; end", "do not fit"),
    ],
    ids=lambda value: ascii(value)[:60],
)
def test_a_damaged_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(CardmathError, match=cause):
        cm.read_position(text)


def test_no_cut_or_changed_text_raises_anything_but_a_refusal():
    rng = random.Random(1)
    for text in [p.text for p in (*TYPED, *(played(name, 25, 1).position() for name in GAMES))]:
        for _ in range(40):
            at = rng.randrange(len(text))
            with pytest.raises(CardmathError):
                cm.read_position(text[:at])
            with suppress(CardmathError):
                cm.read_position(text[:at] + rng.choice(["", *"0127?/,;"]) + text[at + 1 :]).deal(1)


@pytest.mark.parametrize("action", DECISIONS)
def test_a_typed_position_can_be_at_any_decision(action):
    position = cambio.Position(**TABLE, **DECISIONS[action])
    game = position.deal(seed=1)
    assert {option.action for option in cm.advise(position, seed=1)} == set(game.legal_actions)
    for seat in range(3):
        view = game.view(seat)
        assert view.deal(seed=2).view(seat) == view
    game.play(action)
    assert game.view(0).deal(seed=2).view(0) == game.view(0)


def test_a_typed_position_says_what_each_opponent_has_seen():
    game = cambio.Position(**TABLE, seen_by={1: "0.0 2"}).deal(seed=1)
    seen = [{str(slot.place) for slot in game.view(seat).slots if slot.card} for seat in (1, 2)]
    assert seen == [{"0.0", "1.2"}, {"2.0", "2.1"}]
    assert game.view(1).cards(0)[0] == "5C"


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ({"phase": "look"}, "turn, drawn"),
        ({"phase": "race"}, "needs top"),
        ({"phase": "drawn"}, "needs drawn"),
        ({"phase": "power", "top": "3H"}, "no power"),
        ({"phase": "race", "top": "3H", "drawn": "4H"}, "does not go"),
        ({"top": "KS", "looked": "1.0"}, "Name each card"),
        ({"top": "9S", "looked": "1.3"}, "king"),
        ({"top": "KS", "looked": 1.3}, "seat.slot"),
        ({"top": "KS", "gift_to": "0.1"}, "opponent"),
        ({"top": "KS", "passed": [0]}, "Seat 0"),
        ({"phase": "race", "top": "3H", "whose_turn": 1, "caller": 1}, "Seat 1"),
        ({"drawn": "KS", "whose_turn": 1}, "your own turn"),
        ({"seen_by": {1: "2.3"}}, "no card at '2.3'"),
    ],
    ids=str,
)
def test_a_decision_that_cannot_be_is_refused(said, cause):
    with pytest.raises(CardmathError, match=cause):
        cambio.Position(**TABLE, **said)


def test_the_turns_are_worked_out_from_the_discards():
    seen = "3S 4S 5S 6S 7S 8S 9S 10S JS QS KS 7H 8H 9H 10H JH"
    typed = {"hand": "AH 2C 5D 6H", "opponents": ["? ? ? ?"], "seen": seen}
    position, at_the_deal = cambio.Position(**typed), cambio.Position(**typed, turns=0)
    assert position == cambio.Position(**typed, turns=8)
    assert position.call().exact() == at_the_deal.call().exact()
    wins = [p.reading().call().chance("win").sample(seed=1).value for p in (position, at_the_deal)]
    assert wins[0] < wins[1] - 0.3
    # Two cards that were stuck are discards too, but took no turn.
    typed["opponents"] = ["? ?"]
    assert cambio.Position(**typed) == cambio.Position(**typed, turns=7)
    numbers = {"hand": "1", "opponents": [3, 0, 3], "lives": [1, 1, 0, 1], "seen": "0 0 0 1 2 3 4"}
    assert five_alive.Position(**numbers) == five_alive.Position(**numbers, turns=2)


def read_sums(**said):
    """Each opponent's sum by the reading, which the position's text must give too."""
    position = cambio.Position(hand="AH 2C 5D 6H", opponents=["? ? ? ?"] * 2, turns=8, **said)
    typed, again = (
        [beliefs.mean_worth(trace) for trace in beliefs.knowledge.unseen_by_place()]
        for beliefs in (
            beliefs_of(p.reading()) for p in (position, cm.read_position(position.text))
        )
    )
    assert typed == again
    return [float(sum(typed[:4])), float(sum(typed[4:]))]


def test_seen_by_tells_only_of_the_seat_whose_sights_it_changes():
    usual = read_sums()
    assert read_sums(seen_by={}) == read_sums(seen_by={1: "1.0 1.1"}) == usual
    assert read_sums(seen_by={1: "0 1 2 3"}) == usual  # any of them may have been swapped in
    named, other = read_sums(seen_by={1: "0 1 2"})
    assert named > usual[0] + 1  # slot 3 is still as it was dealt
    assert other == usual[1]


def test_an_opponent_has_seen_what_their_king_looked_at():
    king = {"top": "KS", "whose_turn": 1}
    position = cambio.Position(hand="5C 2D ? ?", opponents=["? ? ? ?"], looked="1.3", **king)
    assert cm.read_position(position.text) == position
    game = position.deal(seed=1)
    assert [game.view(seat).cards(1)[3] for seat in (0, 1)] == [None, game.hand(1)[3]]
    assert read_sums(looked="1.3", **king) == read_sums(phase="power", **king)


def test_an_opponents_drawn_card_must_be_in_the_deck_too():
    said = {"hand": "? ?", "opponents": ["?"], "phase": "drawn", "whose_turn": 1}
    assert cambio.Position(**said, seen=ONE_DECK[4:]).deal(1).view(0).stock_size == 0
    with pytest.raises(TooManyCardsError, match="55"):
        cambio.Position(**said, seen=ONE_DECK[3:])
