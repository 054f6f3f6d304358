"""Make a strategy card, by asking the coach about many typed positions."""

from cardmath.coach.coach import Coach
from cardmath.coach.strategy import StrategyCard
from cardmath.errors import SettingError
from cardmath.games import spec_of
from cardmath.language import quoted, say
from cardmath.play.game import checked_rules
from cardmath.play.odds.position import Position
from cardmath.play.search.strategy import Edge, Gain

SHARE_OF_ADVICE = 0.25


def strategy_card(
    game: object, seed: int = 0, *, players: int = 2, rules: object = None
) -> StrategyCard:
    """When to call, swap or spend a wild among so many `players`, from the odds and the coach."""
    spec = spec_of(game)
    if spec.coaching is None:
        raise SettingError(say("game.no_such_game", value=quoted(game)))
    rules = checked_rules(rules, spec.rules)
    dealt = spec.game(players, seed=seed, rules=rules)  # it refuses what cannot be dealt
    players, seed = dealt.players, dealt.seed

    def gain(position: Position[object], action: str, instead: str) -> Edge:
        coach = Coach(position)
        legal = coach.view.legal_actions
        actions = [legal[legal.index(each)] for each in (action, instead)]
        best, other = coach.trials(actions, seed, None, SHARE_OF_ADVICE)
        gap = other.behind(best)[0]
        is_close = other.is_close_to(best) or best.unfooled is not None
        return Edge(gap if best.action == action else -gap, is_close, best.action == action)

    key = "strategy.duel_title" if players == 2 else "strategy.title"
    sections = spec.coaching().strategy(Gain(players, gain), rules)
    title = say(key, game=say(f"{spec.name}.name"), players=players)
    return StrategyCard(title, list(sections), _house_rules(rules))


def _house_rules(rules: object) -> list[str]:
    """The options that differ from the usual ones."""
    usual = vars(type(rules)())
    changed = {name: value for name, value in vars(rules).items() if value != usual[name]}
    return [
        f"{name}={value}" if isinstance(value, int) else name for name, value in changed.items()
    ]
