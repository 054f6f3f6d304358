"""What passes between a page and an activity: presses come in, and scenes go out."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from cardmath.arguments import whole
from cardmath.errors import SettingError
from cardmath.language import say

Json: TypeAlias = bool | int | float | str | Sequence["Json"] | Mapping[str, "Json"] | None
Scene: TypeAlias = dict[str, Json]
Message: TypeAlias = Mapping[str, object]
Viewer: TypeAlias = str  # whatever the transport calls one person's screen


@dataclass(frozen=True)
class Fields:
    """Data from a page or a file. A field of the wrong kind is refused, by its name."""

    data: Message

    def __contains__(self, name: str) -> bool:
        return self.data.get(name) is not None

    def text(self, name: str, default: str | None = None) -> str:
        value = self._get(name, default)
        if not isinstance(value, str):
            raise bad_field(name)
        return value

    def whole(self, name: str, low: int, high: int, default: int | None = None) -> int:
        return whole(name, self._get(name, default), low, high)

    def flag(self, name: str, default: bool = False) -> bool:
        value = self._get(name, default)
        if not isinstance(value, bool):
            raise bad_field(name)
        return value

    def record(self, name: str) -> "Fields":
        """The fields under `name`. There are none if it is missing."""
        value = self._get(name, {})
        if not isinstance(value, Mapping):
            raise bad_field(name)
        return Fields(value)

    def items(self, name: str) -> Sequence[object]:
        """The list under `name`. It is empty if it is missing."""
        value = self._get(name, ())
        if not isinstance(value, list | tuple):
            raise bad_field(name)
        return value

    def records(self, name: str) -> list["Fields"]:
        return [Fields({name: item}).record(name) for item in self.items(name)]

    def texts(self, name: str) -> list[str]:
        return [Fields({name: item}).text(name) for item in self.items(name)]

    def _get(self, name: str, default: object) -> object:
        return self.data[name] if name in self else default


@dataclass(frozen=True)
class Press(Fields):
    """One message, with who sent it and when it arrived, in seconds on the transport's clock."""

    viewer: Viewer
    now: float


def as_json(scene: Scene) -> str:
    return json.dumps(scene, ensure_ascii=False, separators=(",", ":"))


def bad_field(name: str) -> SettingError:
    return SettingError(say("activity.bad_field", name=name))
