"""Joining events of any kind. Where the grouping is in doubt, brackets are asked for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic, TypeVar

from cardmath.notation.text.parsing import Nonsense

Part = TypeVar("Part")


@dataclass(frozen=True)
class Chain(Generic[Part]):
    """Parts in a row, with "and", "or", "but" or "comma" between each two."""

    parts: tuple[Part, ...]
    joints: tuple[str, ...] = ()

    def after(self, first: Part, joint: str) -> "Chain[Part]":
        return Chain((first, *self.parts), (joint, *self.joints))

    def cut_at(self, joint: str) -> list["Chain[Part]"]:
        cuts = [0, *(n for n, each in enumerate(self.joints, 1) if each == joint), len(self.parts)]
        return [Chain(self.parts[a:b], self.joints[a : b - 1]) for a, b in pairwise(cuts)]

    def joined(self, join: Callable[[str, Sequence[Part]], Part], and_first: bool = False) -> Part:
        """`join` takes "and" or "or". Only with `and_first` is "a and b or c" no question."""
        if not self.joints:
            return self.parts[0]
        if "but" in self.joints:  # A or B, but not both
            return join("and", [side.joined(join, and_first) for side in self.cut_at("but")])
        if "or" not in self.joints:
            return join("and", self.parts)
        if "and" not in self.joints and self.joints[-1] == "or" and self.joints.count("or") == 1:
            return join("or", self.parts)  # a, b or c
        options = self.cut_at("or")
        are_whole = len({bool(option.joints) for option in options}) == 1  # a and b or c and d
        if not (are_whole or and_first):
            raise Nonsense("needs_brackets")
        return join("or", [option.joined(join) for option in options])


def joint_of(*words: str | None) -> str:
    """The rule `joint`: in ", and" the comma adds nothing."""
    return str(words[-1])
