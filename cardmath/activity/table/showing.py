"""What one viewer's page is told about a table."""

from cardmath.activity.felt.look import Look
from cardmath.activity.felt.scenes import Help
from cardmath.activity.felt.screen import AnyView
from cardmath.activity.messages import Viewer
from cardmath.activity.table import race
from cardmath.activity.table.scenes import Playing, RaceClock, ReplayPanel, TableScene
from cardmath.activity.table.scoreboard import calibration, deal_of
from cardmath.activity.table.seating import HOST, setup_form
from cardmath.activity.table.table import Table
from cardmath.language import say
from cardmath.present import numerals

NOT_PLAYING: Playing = {
    "race": None,
    "racers": [],
    "curtain": None,
    "is_holding_look": False,
    "guess": None,
    "guessed": None,
}


def table_scene(
    table: Table, viewer: Viewer, told: int, made: Help, saves: list[str]
) -> TableScene:
    view, look, match = table.view(viewer), table.look(viewer), table.match
    game, may_replace = table.game_of(viewer), may_replace_the_game(table, viewer)
    score, is_host, is_replay = table.scoreboard.score, viewer == HOST, viewer in table.replays
    is_staged = game.setup.keys() & {"hands", "stock", "discards", "position"}
    is_repeat = not game.is_over and deal_of(game) in table.scoreboard.results
    aside, usual = table.aside if may_replace else [], table.usual
    options = table.options_of(viewer)
    scene: TableScene = {
        **table.screen.scene(view, look, None if is_replay else told),
        **(NOT_PLAYING if is_replay else _playing(table, viewer, view, look)),
        **made,
        "replay": _replaying(table, viewer, look) if is_replay else None,
        "saves": saves,
        "kind": "table",
        "over": game.is_over,
        "shown_to": view.seat if look.is_private else None,
        "repeat": say("play.repeat") if is_repeat else None,
        "options": {
            "odds": options.odds,
            "reminders": options.reminders,
            "timed": table.house.timed,
        },
        "switches": [s for s in table.screen.switches if s != "timed" or not table.house.is_strict],
        "setup": setup_form(table.screen, usual.game, usual.seats) if may_replace else None,
        "legend": table.legend(),
        "score": [
            (shown, numerals.decimal(score.get(name, 0)).replace("-", "−"))
            for shown, name in zip(look.names, match.names, strict=True)
        ],
        "seed": str(game.seed) if game.is_over and is_host and not is_staged else None,
        "offer": say("play.offer", moves=aside[0].moves) if aside and table.is_offering else None,
        "aside": [say("play.earlier", moves=each.moves) for each in aside],
        "tip": _tip(table),
        "calibration": calibration(table.scoreboard.guesses.get(viewer, [])),
        "is_strict": table.house.is_strict,
        "can_undo": can_undo(table, viewer),
        "can_hint": can_hint(table, viewer, view, look),
        "can_replay": bool(game.moves),
        "can_skip": can_skip(table, viewer),
        "can_foul": can_foul(table, viewer),
        "can_guide": can_guide(table, viewer),
        "can_practise": False,
        "is_watching": False,
        "rematch": None,
        "is_away": any(seat in table.house.away for seat in match.curtain(viewer).seats),
        "wants_odds": wants_odds(table, viewer, view, look),
    }
    if replay := scene["replay"]:
        scene["prompt"] = say("play.replaying", at=replay["at"], moves=replay["moves"])
    elif scene["is_holding_look"]:
        scene["prompt"] = say("play.remember")
    return scene


def may_replace_the_game(table: Table, viewer: Viewer) -> bool:
    return viewer == HOST or table.match.is_alone(viewer)


def can_guide(table: Table, viewer: Viewer) -> bool:
    has_guests = set(table.house.guests.values()) - {HOST} or table.house.away
    return table.screen.guide is not None and viewer == HOST and not has_guests


def can_undo(table: Table, viewer: Viewer) -> bool:
    match = table.match
    return match.is_alone(viewer) and not match.script and match.last_choice() is not None


def can_hint(table: Table, viewer: Viewer, view: AnyView, look: Look) -> bool:
    has_a_coach = table.screen.spec.coaching is not None and not table.match.script
    return has_a_coach and look.is_private and bool(view.legal_actions)


def can_skip(table: Table, viewer: Viewer) -> bool:
    match = table.match
    return viewer in match.curtains and match.are_people_out and not table.game.is_over


def can_foul(table: Table, viewer: Viewer) -> bool:
    """Only people in one room can see each other's hands."""
    is_live = not (table.game.is_over or table.match.script or viewer in table.replays)
    return table.screen.foul is not None and table.match.is_alone(viewer) and is_live


def is_reviewed_for(table: Table, viewer: Viewer) -> bool:
    has_a_coach = table.screen.spec.coaching is not None
    return has_a_coach and table.game_of(viewer).is_over and viewer in table.match.curtains


def wants_odds(table: Table, viewer: Viewer, view: AnyView, look: Look) -> bool:
    is_shown = table.options_of(viewer).odds != "hide" and look.is_private and not view.is_over
    return is_shown and not to_guess(table, viewer, view, look)


def to_guess(table: Table, viewer: Viewer, view: AnyView, look: Look) -> tuple[str, bool] | None:
    is_made = len(table.game.moves) in table.scoreboard.unmarked.get(viewer, {})
    is_asked = table.options_of(viewer).odds == "guess" and look.is_private and view.legal_actions
    return table.screen.guess(table.game, view, look) if is_asked and not is_made else None


def _playing(table: Table, viewer: Viewer, view: AnyView, look: Look) -> Playing:
    match, curtain = table.match, table.match.curtain(viewer)
    made = table.scoreboard.unmarked.get(viewer, {}).get(len(table.game.moves))
    guessed = numerals.percent(made.chance, places=0) if made and look.is_private else None
    asked, actors = to_guess(table, viewer, view, look), match.actors(viewer)
    length = round(1000 * race.LENGTH) if match.race and match.race.is_timed else None
    running: RaceClock | None = {"id": match.race.version, "length": length} if match.race else None
    return {
        "race": running,
        "racers": [(seat, look.names[seat]) for seat in actors if len(actors) > 1],
        "curtain": None if curtain.waits_for is None else look.names[curtain.waits_for],
        "is_holding_look": curtain.is_holding,
        "guess": asked[0] if asked else None,
        "guessed": guessed and say("guess.made", chance=guessed),
    }


def _replaying(table: Table, viewer: Viewer, look: Look) -> ReplayPanel:
    replay, seats = table.replays[viewer], table.match.curtain(viewer).seats
    is_reviewed = is_reviewed_for(table, viewer)
    others = [(seat, look.names[seat]) for seat in seats if is_reviewed and len(seats) > 1]
    with table.screen.naming(replay.view, look):
        review = replay.review(table.screen, look) if is_reviewed else None
    return {
        "at": replay.at,
        "moves": len(replay.game.moves),
        "seat": replay.seat,
        "seats": others,
        "review": review,
        "can_play": table.match.is_alone(viewer) and replay.at < len(table.game.moves),
        "is_former": replay.game is not table.game,
    }


def _tip(table: Table) -> str | None:
    guide, done = table.screen.guide, len(table.game.moves)
    if not (guide and table.match.script):
        return None
    if done >= len(guide.tips):
        return say("guide.done")
    return say(f"guide.{table.screen.name}.{guide.tips[done]}") if guide.tips[done] else None
