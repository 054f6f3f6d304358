"""What a tap on the Cambio calculator's table reports."""

from collections.abc import Sequence

from cardmath.activity.felt.scenes import Picks


def read_tap(spot: str, seat: int, offered: Sequence[str], picks: Picks) -> str | Picks | None:
    """`spot` is a place such as "1.2", or "discards", or "mode" for a king's look or trade."""
    trades = [action for action in offered if action.startswith("trade")]
    can_look = any(action.startswith("look") for action in offered)
    is_trading = bool(trades) and bool(picks.get("wantsTrade") or not can_look)
    if spot == "mode":
        return {"wantsTrade": not is_trading} if trades else None
    if is_trading:
        picked, own = picks.get("picked"), [each for each in trades if spot in each.split()]
        if spot == picked:
            return picks | {"picked": None}
        whole = next((each for each in own if picked in each.split()), None)
        return whole or (picks | {"picked": spot} if own else None)
    owner, _, slot = spot.partition(".")
    meanings = ["take", "discard"] if spot == "discards" else [f"look {spot}", f"stick {spot}"]
    if owner == str(seat):
        meanings += [f"swap {slot}", f"give {slot}"]
    return next((action for action in meanings if action in offered), None)
