"""How a teacher's experiment looks: balls from a bag, dice, coins, cards, a wheel or just words."""

from cardmath.activity.run_scenes import Look, Piece
from cardmath.chance.naming import label
from cardmath.classroom.course.draws import Draws, Thing
from cardmath.present.worked.paints import paints_for

PRESETS: dict[str, Look] = {"die": "die", "coin": "coin", "cards": "card"}
SOURCES: dict[Look, Look] = {"ball": "bag", "card": "deck"}
CARDS = [rank + suit for rank in ["A", *map(str, range(2, 11)), "J", "Q", "K"] for suit in "♥♦♣♠"]
METALS, MOST_SECTORS = ("#f3d27a", "#d5d9de"), 60


class Apparatus:
    """The chances may be a secret, so a bag is never seen into, and an unequal wheel is covered."""

    def __init__(self, draws: Draws) -> None:
        source, names = draws.problem.source, draws.problem.names
        look: Look = "word"
        if source:
            is_spun = source.contents.never_runs_out or source.contents.are_chances
            look = PRESETS.get(source.contents.preset, "wheel" if is_spun else "ball")
        self.source: Piece = {"look": SOURCES.get(look, look), "name": "?"}
        self.sectors: list[tuple[str, float]] = []
        self._look = look
        self._pieces: dict[Thing, Piece] = {
            thing: {"look": look, "name": label(thing), "paint": paint}
            for thing, paint in zip(names, paints_for(map(label, names)), strict=True)
        }
        if look == "coin":
            for piece, metal in zip(self._pieces.values(), METALS, strict=True):
                piece["paint"] = metal
        if look == "card":
            for piece, mark in zip(self._pieces.values(), CARDS, strict=True):
                piece["mark"] = mark
        if source and look == "wheel":
            sizes = [amount.constant for amount in source.contents.amounts.values()]
            if len(sizes) <= MOST_SECTORS and len(set(sizes)) == 1:
                self._uncover()

    def piece(self, thing: Thing) -> Piece:
        return self._pieces.get(thing) or {"look": self._look, "name": label(thing)}

    def _uncover(self) -> None:
        share = 1 / len(self._pieces)
        for place, piece in enumerate(self._pieces.values()):
            piece["turn"] = (place + 0.5) * share
            self.sectors.append((piece["paint"], share))
