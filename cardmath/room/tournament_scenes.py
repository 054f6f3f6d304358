"""A tournament, on the board and on a student's page."""

from typing import Literal, TypedDict


class Ranked(TypedDict):
    key: int  # stays with a bot while its place changes
    name: str
    place: int  # bots with the same share have the same place
    value: float
    is_close: bool  # it is not first, but its interval overlaps the winner's
    share: str
    range: str


class TournamentBoard(TypedDict):
    kind: Literal["tournament"]
    title: str
    done: float | None  # while one is being played
    rows: list[Ranked]  # the best first
    note: str
    offers: list[tuple[str, str]]  # each game that can be played, and its button's words


class OwnPlace(TypedDict):
    title: str
    done: float | None
    lines: list[str]
    podium: list[Ranked]
