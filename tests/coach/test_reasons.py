"""What the coach says: its reasons, its bluffs and its strategy cards."""

import copy
import pickle
import re
from types import SimpleNamespace

import pytest

import cardmath as cm
from cardmath import cambio, five_alive
from cardmath.cambio.players import strategy
from cardmath.cambio.rules.actions import Action
from cardmath.coach import Advice, Option
from cardmath.coach.coach import coaching_for
from cardmath.coach.reasoning import reason_for
from cardmath.language import naming
from cardmath.play.search.reasons import Reason
from tests.helpers import play_on, played

UNSEEN = ["? ? ? ?"]


def option(subject, action):
    return cm.advise(subject, seed=1)[action]


def holding(hand, drawn=None, opponents=UNSEEN, **more):
    return cambio.Position(hand=hand, opponents=opponents, drawn=drawn, **more)


def on(total, hand, *opponents, **more):
    return five_alive.Position(total=total, hand=hand, opponents=opponents, **more)


def after(hands, stock, *moves):
    return played(cambio.Game(hands=hands, stock=stock, seed=1), "draw", *moves).view(0)


def study_and_actions(subject, *notations):
    study = coaching_for(subject).study(subject)
    legal = study.view.legal_actions
    return study, *(legal[legal.index(each)] for each in notations)


@pytest.mark.parametrize(
    ("subject", "action", "rival", "words"),
    [
        (holding("5H 6S AS 2D", "5S"), "discard", "swap 1", "pair with your 5H.*stick"),
        (holding("5H 6S AS 2D", "5S"), "swap 1", "discard", r"by 1\. The 5S makes a pair.*5H"),
        (holding("5H 5C ? ?", "9S"), "swap 0", "discard", r"pair.*price.*by 4\.$"),
        (
            holding("AS 2D ? ?", "8S"),
            "discard",
            "swap 2",
            "^Throwing it buys a look at a card of y",
        ),
        (holding("AS 2D 3H 4C", "8S"), "discard", "swap 2", "^Keeping the 8S would not lower"),
        (
            holding("AS 2D ? ?", "JS"),
            "swap 2",
            "discard",
            "^It turns a card that you have not seen",
        ),
        (holding("QS 2D ? ?", "3S"), "swap 2", "swap 3", "Your QS can wait"),
        (holding("QS 5D 2H", "AS"), "swap 1", "swap 0", "by 4. Your QS can wait"),
        (holding("AS 2D", "JS", ["9H 8C"]), "discard", "swap 0", "^Keeping the JS"),
        (holding("AS 9D", "JS", ["2H 8C"]), "discard", "swap 0", "worth 9 for one worth 2\\."),
        (holding("joker AS ? ?"), "call", "draw", r"^Your cards.* 12.9 on average.*is 90.3%\.$"),
        (holding("9H 9C ? ?"), "draw", "call", "^You are not ahead.*stick your 9C"),
        (after(["AS 2D", "? ?"], "7S", "discard"), "look 0.0", "pass", "seen every card"),
        (after(["AS", "? ? ?"], "9S", "discard"), "look 1.2", "pass", "one card.*win at once"),
        (after(["AS 2D", "? ? ?"], "9S", "discard"), "look 1.2", "pass", "Nobody has seen"),
        (after(["4S 4D", "? ?"], "JS", "discard"), "trade 0.0 1.0", "pass", "keep your 4D.*stick"),
        (after(["AS 2D", "? ?"], "JS", "discard"), "pass", "trade 0.0 1.0", "keep what you have"),
        (on(16, "5 2 0 0", 9), "5", "2", "on 21.*must spend.*2 cards that always fit"),
        (on(3, "7 pass 2", 8), "7", "2", "sheds the 7"),
        (on(8, "1 2 4 pass pass", 8), "1", "4", "on 9, and your 4 would take it to 12"),
        (on(14, "7 1 0 pass", 2), "7", "1", "on 21, where seat 1 goes bust"),
        (on(3, "skip 3", 4), "skip", "3", "out by force.*skip, then 3"),
        (on(20, "skip 3 4", 8), "skip", "skip", "^(?!.*play again)"),
        (on(21, "=0 pass 1 4", 8), "=0", "pass", "Your 4 does not fit on 21"),
        (on(21, "pass 0 3", 8), "pass", "0", "pays for the bomb"),
        (on(21, "pass 0 3", 8, seen="bomb"), "pass", "0", "^(?!.*bomb)"),
        (on(5, "skip 3 4", 2, 6), "skip", "4", "to seat 2, and not to seat 1"),
        (on(5, "+2 3 4", 2), "+2", "4", "holds 2 cards and is on course"),
        (on(5, "+2 3 4", 3), "+2", "4", "^(?!.*on course)"),
        (on(5, "redeal pass 0", 2), "redeal", "0", "^(?!.*evens out)"),
        (on(5, "redeal pass 0", 2), "redeal", "0", "^It shuffles your cards in"),
        (on(7, "redeal 3 0", 2), "redeal", "3", "^It shuffles your cards in"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_reason_names_what_decides_and_nothing_untrue(subject, action, rival, words):
    study, *actions = study_and_actions(subject, action, rival)
    assert re.search(words, str(study.reason(*actions)))


def found(action, chance, unfooled=None, score=None, trials=1_000):
    """A trial with the given result, so that the wording is tested apart from the search."""
    score = chance if score is None else score
    return SimpleNamespace(
        action=action,
        chance=lambda: cm.Estimate(chance, chance - 0.01, chance + 0.01, trials),
        score=score,
        solution=None,
        is_certain=False,
        unfooled=unfooled and found(action, unfooled),
        is_close_to=lambda other: other.score - score < 0.02,
    )


@pytest.mark.parametrize(
    ("subject", "mine", "other", "words"),
    [
        (holding("KS 2D ? ?", "5C"), ("discard", 0.5), ("swap 0", 0.4), "^Your chance.*50.0%"),
        (holding("KS 2D ? ?", "5C"), ("discard", 0.3), ("swap 0", 0.4), "only 30.0%.*by 8"),
        (holding("AS 2D", "6C"), ("swap 0", 0.5), ("discard", 0.495), "^Little hangs(?!.*raises)"),
        (holding("KS 2D ? ?", "5C"), ("swap 0", 0.3), ("swap 2", 0.4), "by 8. But.*only 30.0%"),
        (holding("AS 2D ? ?"), ("draw", 0.88), ("call", 0.84), "safer.*88.0%, against 84.0%"),
        (holding("AS 2D ? ?"), ("draw", 0.6), ("call", 0.7, None, 0.4), "penalty.*outweighs"),
        (holding("5C 2D ? ?", "9H"), ("swap 2", 0.5, 0.4), ("discard", 0.45), "bluff.*only 40.0%"),
        (holding("5C 2D ? ?", "9H"), ("swap 2", 0.5, 0.47), ("discard", 0.45), "^(?!.*bluff)"),
    ],
)
def test_a_reason_agrees_with_the_chances_beside_it(subject, mine, other, words):
    study, action, rival = study_and_actions(subject, mine[0], other[0])
    reason = reason_for(study, found(action, *mine[1:]), found(rival, *other[1:]))
    assert re.search(words, str(reason))


def ranked(*chances, trials=1_000, reach=0.02):
    """Advice on swaps with these chances. Those within five points of the first are close."""
    return Advice(
        Option(
            Action(f"swap {slot}"),
            cm.Estimate(chance, chance - reach, chance + reach, trials),
            is_close=chances[0] - chance < 0.05,
            is_certain=False,
            is_bluff=False,
            score=chance,
            _reason=lambda: Reason("coach.reason.only"),
        )
        for slot, chance in enumerate(chances)
    )


@pytest.mark.parametrize(
    ("chances", "others"),
    [
        ((0.5, 0.3), ""),
        ((0.5, 0.5, 0.3), ""),  # alike
        ((0.5, 0.49), ""),
        ((0.5, 0.505, 0.505, 0.3), " About as good: swap 1."),
        ((0.5, 0.503, 0.502, 0.501), " About as good: swap 1, swap 2."),
    ],
)
def test_a_verdict_names_one_move_and_others_only_in_passing(chances, others):
    assert ranked(*chances).verdict == f"Best: swap 0.{others}"


def test_a_learnt_chance_is_told_as_neither_played_out_nor_solved():
    learnt = ranked(0.5, 0.4, trials=0)
    for page in (learnt._repr_html_(), learnt.best.chance._repr_html_()):
        assert not re.search("Sampled|exactly|0 trials", page)
    assert "taught itself" in learnt._repr_html_()
    assert "48.0% to 52.0%), estimated" in repr(learnt)
    assert re.findall("Sampled|estimated", ranked(0.5, 0.4)._repr_html_()) == ["Sampled"]
    assert "no sampling" in ranked(0.5, 0.4, trials=0, reach=0)._repr_html_()
    study, draw, call = study_and_actions(holding("AS 2D ? ?"), "draw", "call")
    *_, figure, _ = reason_for(study, found(draw, 0.8), found(call, 0.7, trials=0)).parts()
    assert "taught itself" in figure.explain()[0].text
    assert float(figure.explain().result) == pytest.approx(0.7)


def test_an_option_is_found_by_any_notation_that_a_game_takes():
    advice = cm.advise(after(["AS 2D", "? ?"], "JS", "discard"), seed=1, seconds=0.002)
    assert advice[" Trade 1.0  0.1\n"].action == "trade 0.1 1.0"
    assert "PASS" in advice
    assert advice[-1] in advice
    for wrong in ("call", "dance", "", None, 1.5, ["pass"]):
        assert wrong not in advice
        with pytest.raises(cm.IllegalMoveError, match=r"not one of the moves.*trade 0.1 1.0"):
            advice[wrong]
    cards = cm.advise(on(0, "0 1 3 7 +2", 5), seed=1, seconds=0.002)
    assert (cards["3"].action, cards[3], cards["פלוס 2"].action) == ("3", list(cards)[3], "+2")
    assert "7" in cards
    assert "2" not in cards


@pytest.mark.parametrize("module", [cambio, five_alive])
@pytest.mark.parametrize("is_typed", [False, True])
def test_advice_survives_pickling_and_copying_with_its_steps(module, is_typed):
    if module is cambio:
        game = play_on(cambio.Game(3, seed=2), cambio.bot("steady"), 15)
        subject = holding("AS 9D ? ?", "4C", turns=2) if is_typed else game.view(game.to_act)
    else:
        game = played(five_alive.Game(hands=["7 1 0 pass 2", "3 ? ?"], total=9, seed=1), "2", "3")
        subject = on(14, "7 1 0 pass", 2, turns=3) if is_typed else game.view(0)
    advice = cm.advise(subject, seed=1, styles=module.Style(slip=0.3), seconds=0.01)
    assert not any("_because" in vars(each) for each in advice)
    for twin in (pickle.loads(pickle.dumps(advice)), copy.deepcopy(advice)):
        assert twin == advice
        cm.set_language("he")
        assert [each.reason for each in twin] == [each.reason for each in advice]
        cm.set_language("en")
        figures = [[f for each in which for f in each.figures][:1] for which in (twin, advice)]
        assert repr(figures[0][0].explain()) == repr(figures[1][0].explain())
    assert copy.copy(advice.best).reason == advice.reason


def test_pickled_advice_is_the_same_whatever_is_hidden():
    def stored(theirs, stock):
        game = cambio.Game(hands=["AS 9D 5C 6C", theirs], stock=stock, seed=len(stock))
        advice = cm.advise(played(game, "draw").view(0), seed=1)
        play_on(played(game, "discard"), cambio.bot("steady"), 5)
        return pickle.dumps(advice)

    assert stored("2H 3H 4H 5H", "4C") == stored("KS QS JS 10S", "4C 7D")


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
    while not game.is_over and len(game.moves) < 30:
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
    assert figures


def test_a_table_can_give_its_own_names_to_seats_and_cards():
    position = cambio.Position(hand="5H 6S", opponents=["? ?"], drawn="5S")
    reason = option(position, "discard")
    with naming(seat=["Ann", "Ben"].__getitem__, card=lambda card: f"<{card.rank}>"):
        assert "your <5>" in reason.reason
        steps = repr(position.call().explain())
    assert "Ben" in steps
    assert "eat 1" not in steps


def test_a_bluff_is_told_with_figures_that_show_it_and_the_plain_move_is_no_mistake():
    tables = [holding("4S ? 2S 6D", card, ["???"], turns=5) for card in ("7D", "9D", "10D")]
    pieces = [cm.advise(table, seed=0) for table in (*tables, holding("5S QH ? ?", "8H"))]
    bluffs = [advice for advice in pieces if advice.best.is_bluff]
    assert bluffs
    for advice in bluffs:
        _, plain, unfooled = advice.best.figures
        assert "bluff" in advice.verdict
        assert advice.reason.startswith("This is a bluff")
        assert unfooled.value < plain.value
        assert next(each for each in advice if not each.is_bluff).is_close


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


@pytest.mark.parametrize(("players", "unseen"), [(6, 43), (7, 97)])
def test_the_cambio_card_is_for_the_number_of_players(monkeypatch, players, unseen):
    monkeypatch.setattr(strategy, "TURNS", (4,))
    monkeypatch.setattr(strategy, "THEIR_CARDS", (3,))
    monkeypatch.setattr(strategy, "DRAWN", ("3",))
    duel, crowd = cm.strategy_card(cambio, 1), cm.strategy_card(cambio, 1, players=players)
    assert ("two players" in duel.title, f"{players} players" in crowd.title) == (True, True)
    assert int(crowd.sections[0].rows[0][1]) < int(duel.sections[0].rows[0][1])
    sevens = 3 if players < 7 else 7  # one is the top discard, and seven players use two decks
    assert crowd.sections[2].rows[0][1] == f"{sevens / unseen:.1%}"


@pytest.mark.parametrize("players", [1, 7, 2.5, "3", True])
def test_a_card_refuses_a_number_that_cannot_play(players):
    with pytest.raises(cm.SettingError, match="players"):
        cm.strategy_card(five_alive, players=players)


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
