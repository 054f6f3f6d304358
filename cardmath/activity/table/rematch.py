"""One player's wish for another game, while the others are being asked."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardmath.activity.table.scenes import RematchNote
from cardmath.language import say

SECONDS_TO_ANSWER = 60


@dataclass
class Rematch:
    is_same_deal: bool
    asked_at: float
    willing: list[int]  # seats, starting with that of the one who asked

    @property
    def deadline(self) -> float:
        return self.asked_at + SECONDS_TO_ANSWER

    def scene(self, seat: int, awaited: Sequence[int], names: Sequence[str]) -> RematchNote:
        kind, is_willing = "same" if self.is_same_deal else "new", seat in self.willing
        lines = [say(f"rematch.{kind}", name=names[self.willing[0]])]
        if is_willing:
            lines.append(say("rematch.waiting", names=", ".join(names[each] for each in awaited)))
        elif seat in awaited:
            lines.append(say("rematch.deadline", seconds=SECONDS_TO_ANSWER))
        return {"text": " ".join(lines), "same": self.is_same_deal, "is_willing": is_willing}
