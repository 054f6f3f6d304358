"""A number as a problem states it, which may hold unknowns: 3, 30%, 2p or 10 − n."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction


@dataclass(frozen=True)
class Amount:
    """`constant`, plus each letter times its factor. `text` is how it was written."""

    constant: Fraction = Fraction()
    factors: Mapping[str, Fraction] = field(default_factory=dict)
    text: str = ""

    def at(self, unknown: Fraction) -> Fraction:
        """Its value, where there is at most one letter."""
        return self.constant + sum(self.factors.values()) * unknown
