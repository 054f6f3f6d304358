"""The teacher's view of a class's lessons, and her first page."""

from typing import Literal, TypedDict


class CourseLesson(TypedDict):
    lesson: int
    title: str
    idea: str


class LessonRow(TypedDict):
    serial: int
    title: str
    label: str  # short, for a column
    day: str
    took_part: str
    is_current: bool


class Claim(TypedDict):
    """Someone asks to go on with a student's work on another device."""

    device: str
    name: str
    doubt: str | None


class UnitScene(TypedDict):
    name: str
    lessons: list[LessonRow]
    students: list[tuple[str, list[str]]]  # a name, and a score for each lesson
    next_lesson: int
    has_tables: bool
    claims: list[Claim]


class ListedGroup(TypedDict):
    code: str
    title: str
    about: list[str]
    damaged: list[str]


class Reach(TypedDict):
    """Who can reach the room."""

    can_choose: bool
    shared: str
    url: str
    choices: list[dict[Literal["address", "name"], str]]
    other_links: list[dict[Literal["address", "label"], str]]


class OfficeScene(TypedDict):
    kind: Literal["office"]
    lessons: list[CourseLesson]
    most_bytes: int  # of a lesson's file
    suffixes: str
    groups: list[ListedGroup]
    damaged: list[str]
    damaged_files: list[str]
    network: Reach
    opened: str | None
