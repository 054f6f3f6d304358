"""What a student's or a friend's page is told of their group."""

from typing import Literal, NotRequired, TypedDict

from cardmath.room.tournament_scenes import OwnPlace


class Heading(TypedDict):
    """What `Group.draw` adds to each of these, and to the teacher's and the projector's scenes."""

    title: str
    is_ended: bool
    shelf: str  # a press brings it back, so that a late one cannot land in another lesson


class GameOnOffer(TypedDict):
    game: str
    name: str


class Door(TypedDict):
    kind: Literal["door"]
    is_removed: bool
    namesakes: NotRequired[list[str]]  # in the class, of the name that was typed
    free_name: NotRequired[str]  # the one that was typed, if nobody has exactly that
    waits_as: NotRequired[str]  # for the teacher to let this device in


class Returning(TypedDict):
    """The device is known, but someone else may be at it today."""

    kind: Literal["returning"]
    name: str


class Student(TypedDict):
    kind: Literal["student"]
    name: str
    is_paused: bool
    has_hand_up: bool
    result: str | None
    tournament: OwnPlace | None


class Friend(TypedDict):
    kind: Literal["friends"]
    name: str
    people: list[str]
    games: list[GameOnOffer]
    most_seats: int
    is_seated: bool
