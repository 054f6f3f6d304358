"""Cambio on a screen."""

from cardmath import cambio
from cardmath.activity.felt.screen import PASS, GameScreen
from cardmath.activity.games.cambio import felt, odds, words
from cardmath.activity.games.cambio.entry import CambioEntry
from cardmath.activity.games.cambio.guide import GUIDE
from cardmath.activity.games.cambio.taps import read_tap
from cardmath.cambio.rules.events import Phase
from cardmath.cambio.rules.options import LARGEST_PENALTY, MOST_DECKS
from cardmath.cambio.spec import SPEC

SCREEN: GameScreen[cambio.Game, cambio.View, "cambio.Position"] = GameScreen(
    spec=SPEC,
    felt=felt.felt,
    story=words.story,
    history=lambda view: view.history,
    action_name=words.action_name,
    face=lambda card, game: felt.face(cambio.Card(card), game.rules),
    legend=felt.legend,
    flights=felt.flights,
    moments=felt.moments,
    odds=odds.groups,
    guess=odds.guess,
    names=words.names,
    guide=GUIDE,
    entry=CambioEntry,
    read_tap=read_tap,
    rule_limits={"decks": (1, MOST_DECKS), "failed_call_penalty": (0, LARGEST_PENALTY)},
    switches=("timed", "reminders"),
    racers=lambda view: view.racing,
    is_played_openly=lambda view: view.phase in (Phase.RACE, Phase.GIFT),
    shows_a_card=lambda action: action.startswith("look"),
    starts_with_a_look=True,
    is_a_choice=lambda action: action != PASS,
    foul=cambio.Game.foul,
)
