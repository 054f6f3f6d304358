"""The table as one seat sees it, and the numbers that a reason may quote."""

from dataclasses import replace

from cardmath.cambio.odds import questions
from cardmath.cambio.odds.reading import Reading
from cardmath.cambio.rules.actions import Place
from cardmath.cambio.rules.cards import Card
from cardmath.cambio.rules.events import Slot
from cardmath.cambio.view import View
from cardmath.chance import Chance, Outcomes
from cardmath.language import Text
from cardmath.play.search.reasons import Figure, Figures, Force, Reason

SLIGHT = 0.5  # points: a smaller difference between two worths is no reason for a move


class Outlook:
    def __init__(self, view: View, reading: Reading) -> None:
        self.view, self._figures = view, Figures(reading)
        self.mine = [slot for slot in view.slots if slot.seat == view.seat]
        self.theirs = [s for s in view.slots if s.seat not in (view.seat, view.caller)]
        self.is_last_round = view.caller is not None

    def slot(self, place: Place) -> Slot:
        return next(slot for slot in self.view.slots if slot.place == place)

    def mine_but(self, slot: Slot) -> list[Slot]:
        return [each for each in self.mine if each != slot]

    def mean(self, slot: Slot) -> float:
        return self.worth(slot).value

    def worst(self) -> Slot:
        return max(self.mine, key=self.mean)

    def twin(self, card: Card, slots: list[Slot]) -> Slot | None:
        """The highest of these that I know to have the card's rank."""
        matching = (slot for slot in slots if slot.card and slot.card.rank == card.rank)
        return max(matching, key=self.mean, default=None)

    def pair_for(self, card: Card, slots: list[Slot]) -> Slot | None:
        """A twin that I would be glad to be rid of."""
        twin = self.twin(card, slots)
        return twin if twin and self.mean(twin) > 0 else None

    def best_trade(self) -> dict[str, Figure] | None:
        """What I would give and take in the trade that lowers my sum most, if one does."""
        best = min(self.theirs, key=self.mean, default=None)
        if best is None or self.mean(self.worst()) - self.mean(best) < SLIGHT:
            return None
        return {"given": self.worth(self.worst()), "taken": self.worth(best)}

    def lowest_opponent(self) -> int:
        others = (seat for seat in range(self.view.players) if seat != self.view.seat)
        return min(others, key=lambda seat: self.hand_sum(seat).value)

    def hand_sum(self, seat: int) -> Figure:
        return self._figures.of(questions.hand_value, seat)

    def worth(self, slot: Slot) -> Figure:
        return self._figures.of(_worth, slot.place)

    def gain(self, card: Card, slot: Slot) -> Figure:
        """The points that a swap sheds. Its text has no sign: the sentence says which way."""
        gain = self._figures.of(questions.swap_gain, card, slot.slot)
        return replace(gain, text=gain.text.lstrip("-"))

    def matches(self, slot: Slot) -> Figure:
        return self._figures.of(questions.stick, slot.place, self.view.discards[-1])

    def draw_improves(self) -> Figure:
        return self._figures.of(questions.draw_improves)

    def call(self, outcome: str) -> Figure:
        return self._figures.of(_call, outcome)


def _worth(reading: Reading, place: Place) -> Outcomes:
    title = Text("cambio.ask.worth", place=place)
    return questions.worth(reading, title, [reading.knowledge[place]])


def _call(reading: Reading, outcome: str) -> Chance:
    return questions.call(reading).chance(outcome)


def because(key: str, force: Force = Force.ENOUGH, /, **values: object) -> Reason:
    return Reason(f"cambio.reason.{key}", force, **values)
