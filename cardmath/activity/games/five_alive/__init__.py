"""5 Alive on a screen."""

from cardmath import five_alive
from cardmath.activity.felt.screen import GameScreen
from cardmath.activity.games.five_alive import felt, odds, words
from cardmath.activity.games.five_alive.entry import FiveAliveEntry
from cardmath.activity.games.five_alive.guide import GUIDE
from cardmath.five_alive.rules.options import HIGHEST_LIMIT, MOST_CARDS, MOST_LIVES
from cardmath.five_alive.spec import SPEC

SCREEN: GameScreen[five_alive.Game, five_alive.View, "five_alive.Position"] = GameScreen(
    spec=SPEC,
    felt=felt.felt,
    story=words.story,
    history=lambda view: view.history,
    action_name=words.action_name,
    face=lambda card, game: felt.face(five_alive.Card(card), game.rules),
    legend=felt.legend,
    flights=felt.flights,
    moments=felt.moments,
    odds=odds.groups,
    guess=odds.guess,
    guide=GUIDE,
    entry=FiveAliveEntry,
    rule_limits={
        "lives": (1, MOST_LIVES),
        "hand_size": (1, MOST_CARDS),
        "limit": (10, HIGHEST_LIMIT),
    },
    has_colours=True,
    is_out=lambda view, seat: not view.lives[seat],
)
