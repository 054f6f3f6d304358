"""The form of the Cambio calculator."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cardmath import cambio
from cardmath.activity.felt.entry import UNKNOWN, Entry
from cardmath.activity.felt.scenes import Face
from cardmath.activity.games.cambio.felt import face
from cardmath.activity.messages import Scene
from cardmath.cambio.follower import Follower
from cardmath.cambio.rules.cards import EXAMPLES, KINDS
from cardmath.language import say
from cardmath.play.following import ME
from cardmath.play.odds.position import beliefs_of

MOST_SLOTS = 8
NOBODY = 0  # as the number "caller", which is otherwise a seat: I need no advice after my own call


class CambioEntry(Entry):
    FOLLOWER = Follower
    KEPT = ("players", "last_round")

    def __init__(self, rules: cambio.Rules, players: int) -> None:
        self._given, self.piles, self.chosen = rules, {}, ("hand 0", 0)
        self.numbers = {"players": players, "turns": 0, "first": 0}
        self.numbers |= {"last_round": int(rules.last_round), "caller": NOBODY}
        self._fit()

    @property
    def rules(self) -> cambio.Rules:
        return replace(self._given, last_round=bool(self.numbers["last_round"]))

    def _range(self, number: str) -> tuple[int, int]:
        own = {"slots": (1, MOST_SLOTS), "last_round": (0, 1)}
        return own.get(number.split()[0]) or super()._range(number)

    def _words(self, number: str, names: Sequence[str]) -> Sequence[str]:
        if number == "last_round":
            return say("calculator.no"), say("calculator.yes")
        if number == "caller":
            return say("calculator.nobody"), *names[1:]
        return super()._words(number, names)

    def _fit(self) -> None:
        numbers = self.numbers
        self._per_seat("slots", 4)
        numbers["first"] %= self.players
        if numbers["caller"] >= self.players:
            numbers["caller"] = NOBODY
        if numbers["caller"] != NOBODY:  # play goes on after a call only in a last round
            numbers["last_round"] = 1
            if numbers["first"] == numbers["caller"]:
                numbers["first"] = ME
        hands = {}
        for seat in range(self.players):
            cards = self.piles.get(f"hand {seat}", []) + [UNKNOWN] * MOST_SLOTS
            hands[f"hand {seat}"] = cards[: numbers[f"slots {seat}"]]
        self.piles = hands | {name: self.piles.get(name, []) for name in ("drawn", "discards")}
        pile, index = self.chosen
        if pile not in self.piles or (index or 0) >= max(1, len(self.piles[pile])):
            self.chosen = "discards", None

    def _has_slots(self, pile: str) -> bool:
        return pile.startswith("hand")

    def _press(self, pile: str, index: int | None) -> None:
        cards = self.piles[pile]
        if not self._has_slots(pile):
            super()._press(pile, index)
        elif index is None:
            self.chosen = pile, cards.index(UNKNOWN) if UNKNOWN in cards else 0
        else:
            cards[index], self.chosen = UNKNOWN, (pile, index)

    def _put(self, card: str) -> None:
        pile, index = self.chosen
        if index is None:
            self.piles[pile] = [card] if pile == "drawn" else [*self.piles[pile], card]
            return
        self.piles[pile][index] = card
        self.chosen = (pile, index + 1) if index + 1 < len(self.piles[pile]) else ("discards", None)

    def _deck(self) -> Counter[str]:
        copies = Counter(card.kind for card in cambio.deck(self._given, self.players))
        return Counter({kind: copies[kind] for kind in KINDS})

    def face(self, card: str) -> Face:
        return face(_example(card), self._given)

    def position(self) -> "cambio.Position":
        return self._position()

    def _position(self, **moment: Any) -> "cambio.Position":
        mine, *others, drawn, discards = self.piles.values()
        return cambio.Position(
            hand=mine,
            opponents=others,
            seen=discards[:-1],
            top=discards[-1:],
            drawn=drawn,
            rules=self.rules,
            turns=self.numbers["turns"] or None,
            caller=self.numbers["caller"] or None,
            **moment,
        )

    def _to_follow(self) -> "cambio.Position":
        first = self.numbers["first"]
        moment: dict[str, Any] = {"whose_turn": ME if self.piles["drawn"] else first}
        if self._may_stick():
            moment = {"phase": "race", "whose_turn": (first - 1) % self.players}
        return self._position(**moment)

    def _form_for(self, position: "cambio.Position") -> Scene:
        known = beliefs_of(position).knowledge
        hands = [[trace.card for trace in hand.values()] for hand in known.hands]
        piles = {f"hand {seat}": hand for seat, hand in enumerate(hands)}
        piles |= {"drawn": [known.drawn.card] if known.drawn else [], "discards": [*known.discards]}
        numbers = {"players": len(hands), "last_round": int(known.rules.last_round)}
        numbers |= {"turns": known.turns, "caller": known.caller or NOBODY}
        numbers |= {f"slots {seat}": len(hand) for seat, hand in enumerate(hands)}
        kinds = {name: [c.kind if c else UNKNOWN for c in pile] for name, pile in piles.items()}
        return {"piles": kinds, "numbers": numbers}

    def race(self) -> cambio.View | None:
        return self.follower().view(ME) if self._may_stick() else None

    def _may_stick(self) -> bool:
        """Whether I know a match for the top discard, and nothing has been stuck on it yet."""
        *hands, drawn, discards = self.piles.values()
        ranks = [_example(card).rank for card in discards[-2:]]
        known = {_example(card).rank for hand in hands for card in hand if card != UNKNOWN}
        return bool(ranks) and not drawn and ranks[-1] in known and ranks[-1] not in ranks[:-1]


def _example(kind: str) -> cambio.Card:
    return EXAMPLES[KINDS.index(kind)]
