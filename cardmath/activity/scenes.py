"""What every scene holds. Each `scenes.py` is also the source of the page's TypeScript types."""

from typing import Literal, NotRequired, TypedDict


class Status(TypedDict):
    """What `Activity.scene` adds to whatever was drawn."""

    version: int
    language: str
    direction: Literal["ltr", "rtl"]
    error: str | None
    notice: str | None
    notices: int  # counts refusals too, which lets the page show the same words twice
    unsaved: str | None
    working: dict[str, float]  # the share of each job that is done
    wake_in: NotRequired[int | None]  # milliseconds until the page should send a "tick"
    ticks: NotRequired[int]
    is_early: NotRequired[bool]  # it was made ahead of time, and Python has not started yet
