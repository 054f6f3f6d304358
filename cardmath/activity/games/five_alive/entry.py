"""The form of the 5 Alive calculator."""

from collections import Counter
from collections.abc import Sequence

from cardmath import five_alive
from cardmath.activity.felt.entry import Entry
from cardmath.activity.felt.scenes import Face
from cardmath.activity.games.five_alive.felt import face
from cardmath.activity.messages import Scene
from cardmath.five_alive.follower import Follower
from cardmath.language import say
from cardmath.play.odds.position import beliefs_of

MOST_HELD, MOST_LIVES = 30, 9


class FiveAliveEntry(Entry):
    FOLLOWER = Follower
    WORDS = ("yes", "no", "bust")

    def __init__(self, rules: five_alive.Rules, players: int) -> None:
        self.rules, self.chosen = rules, ("hand 0", None)
        self.piles = {"hand 0": [], "discards": []}
        self.numbers = {"players": players, "total": 0, "turns": 0, "first": 0, "clockwise": 1}
        self._fit()

    def _range(self, number: str) -> tuple[int, int]:
        own = {
            "holds": (1, max(MOST_HELD, self.rules.hand_size)),
            "lives": (1, max(MOST_LIVES, self.rules.lives)),
            "total": (0, self.rules.limit),
            "clockwise": (0, 1),
        }
        return own.get(number.split()[0]) or super()._range(number)

    def _words(self, number: str, names: Sequence[str]) -> Sequence[str]:
        if number == "clockwise":
            return say("page.anticlockwise"), say("page.clockwise")
        return super()._words(number, names)

    def _fit(self) -> None:
        self._per_seat("holds", self.rules.hand_size, start=1)
        self._per_seat("lives", self.rules.lives)
        self.numbers["first"] %= self.players

    def _deck(self) -> Counter[str]:
        return Counter({card.value: copies for card, copies in self.rules.deck.items()})

    def face(self, card: str) -> Face:
        return face(five_alive.Card(card), self.rules)

    def position(self) -> "five_alive.Position":
        return self._position(whose_turn=0)

    def _position(self, whose_turn: int) -> "five_alive.Position":
        return five_alive.Position(
            hand=self.piles["hand 0"],
            seen=self.piles["discards"],
            opponents=self._each("holds", start=1),
            turns=self.numbers["turns"] or None,
            total=self.numbers["total"],
            lives=self._each("lives"),
            clockwise=bool(self.numbers["clockwise"]),
            rules=self.rules,
            whose_turn=whose_turn,
        )

    def _to_follow(self) -> "five_alive.Position":
        return self._position(self.numbers["first"])

    def follower(self) -> Follower:
        game = super().follower()
        assert isinstance(game, Follower)
        if not self.opened:
            game.stack_discards(self.piles["discards"])
        return game

    def _form_for(self, position: "five_alive.Position") -> Scene:
        known = beliefs_of(position).knowledge
        numbers = {"players": len(known.sizes), "total": known.total, "turns": known.turns}
        numbers |= {"clockwise": int(known.clockwise)}
        numbers |= {f"holds {seat}": size for seat, size in enumerate(known.sizes) if seat}
        numbers |= {f"lives {seat}": lives for seat, lives in enumerate(known.lives)}
        piles = {"hand 0": list(map(str, known.hand)), "discards": list(map(str, known.discards))}
        return {"piles": piles, "numbers": numbers}

    def _each(self, word: str, start: int = 0) -> list[int]:
        return [self.numbers[f"{word} {seat}"] for seat in range(start, self.players)]
