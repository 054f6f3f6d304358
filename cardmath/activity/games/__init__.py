"""One package for each game, with the game's own name. It exports a `GameScreen` as `SCREEN`."""

from importlib import import_module

from cardmath.activity.felt.screen import AnyScreen


def screen_for(game: str) -> AnyScreen:
    screen: AnyScreen = import_module(f"{__name__}.{game}").SCREEN
    return screen
