"""A Cambio position, and the questions that it can be asked."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Self

from cardmath.arguments import several, switch, whole
from cardmath.cambio import position_text
from cardmath.cambio.dealing import unseen_by
from cardmath.cambio.game import Game
from cardmath.cambio.habits import STYLES, Style
from cardmath.cambio.odds import questions
from cardmath.cambio.odds.counting import Counting
from cardmath.cambio.odds.deck import CambioDeck
from cardmath.cambio.odds.knowledge import Knowledge, typed_knowledge
from cardmath.cambio.odds.reading import Reading
from cardmath.cambio.odds.typed_start import typed_start
from cardmath.cambio.rules.actions import Place
from cardmath.cambio.rules.cards import Card
from cardmath.cambio.rules.options import MOST_PLAYERS, Rules
from cardmath.chance import Chance, Comparison, Deck, Outcomes
from cardmath.errors import SettingError
from cardmath.language import Text, listed, quoted, say
from cardmath.play.game import checked_rules
from cardmath.play.odds import position
from cardmath.play.odds.position import Styles
from cardmath.play.typed_cards import TypedCards
from cardmath.present import markup

# Places such as "1.0 1.1", or slots of one seat.
TypedPlaces = Place | str | int | Iterable[Place | str | int] | None
PlacesBySeat = Mapping[int, TypedPlaces] | Sequence[TypedPlaces] | None


class Position(position.Position[Counting]):
    """A moment in a game, as you know it. You are seat 0, and opponents follow clockwise.

    `hand` and each of `opponents` list cards slot by slot, with `?` for one not known. `drawn` is
    the card that you hold, `top` is the top discard, and `seen` is every other card out of play.
    `caller` is the seat that has called Cambio, if one has.

    It is the start of your turn, unless you give another `phase`: "power" for that of `top`, "race"
    for the chance to stick, or "gift". `looked` has a king's looks so far, `passed` the seats that
    have left the race, `gift_to` the emptied slot, and `taken` a card that you took from the
    discards. `whose_turn` is the seat that is playing, or that has just discarded.

    `reading()` and the coach also use what you remember: the `turns` that each player has had (by
    default, worked out from the discards), the slots that opponents swapped a card into, as in
    `kept={1: [0, 3]}`, and all the places that each has seen, as in `seen_by={1: "1.0 1.1 0.2"}`.
    """

    def __init__(
        self,
        *,
        hand: TypedCards,
        opponents: Sequence[TypedCards] = (),
        seen: TypedCards = None,
        drawn: TypedCards = None,
        top: TypedCards = None,
        rules: Rules | None = None,
        turns: int | None = None,
        kept: PlacesBySeat = None,
        caller: int | None = None,
        seen_by: PlacesBySeat = None,
        phase: str | None = None,
        taken: TypedCards = None,
        looked: TypedPlaces = None,
        passed: int | Iterable[int] | None = None,
        gift_to: Place | str | None = None,
        whose_turn: int = 0,
    ) -> None:
        rules = checked_rules(rules, Rules)
        hands = [hand, *several("opponents", opponents, 0, MOST_PLAYERS - 1)]
        cards = {"seen": seen, "drawn": drawn, "top": top, "taken": taken}
        past = {"turns": turns, "kept": kept, "caller": caller, "seen_by": seen_by}
        now = {"phase": phase, "looked": looked, "passed": passed, "gift_to": gift_to}
        start = typed_start(rules, hands, 0, **cards, **past, **now, whose_turn=whose_turn)
        self._beliefs = Counting(typed_knowledge(start, 0, rules, len(hands)))

    @property
    def seat(self) -> int:
        return self._beliefs.seat

    @property
    def rules(self) -> Rules:
        return self._beliefs.rules

    def hand_value(self, seat: int | None = None) -> Outcomes:
        """The sum of my cards, or of another seat's."""
        seat = self._seat(seat)
        if seat not in self._hand_values:
            self._hand_values[seat] = questions.hand_value(self._beliefs, seat)
        return self._hand_values[seat]

    @cached_property
    def _hand_values(self) -> dict[int, Outcomes]:
        """Asking twice gives one variable, so that the two combine."""
        return {}

    def call(self, *, now: bool = False) -> Outcomes:
        """Whether I "win", "tie" or "lose" if I call, or if the cards are turned over `now`.

        The two differ only under the `last_round` rule, where the others get one more turn.
        """
        if len(self._knowledge.hands) < 2:
            raise SettingError(say("game.no_opponents"))
        return (questions.turned_over_now if switch("now", now) else questions.call)(self._beliefs)

    def swap_gain(self) -> Comparison:
        """For each of my slots, the points that I shed by swapping the drawn card into it."""
        drawn = self._knowledge.drawn
        if drawn is None or drawn.card is None:
            raise SettingError(say("cambio.ask.needs_drawn"))
        slots = sorted(self._knowledge.hands[self.seat])
        gains = {slot: questions.swap_gain(self._beliefs, drawn.card, slot) for slot in slots}
        return Comparison(Text("cambio.ask.swaps", card=drawn.card), Text("cambio.slot"), gains)

    def stick(self, slot: int | None = None, seat: int | None = None) -> Chance:
        """The chance that a card matches the top discard. By default, my first unseen card."""
        if (top := self._knowledge.top) is None:
            raise SettingError(say("cambio.ask.needs_top"))
        return questions.stick(self._beliefs, self._place(self._seat(seat), slot), top)

    def draw_improves(self) -> Chance:
        """The chance that the next card is worth less than my worst slot is, on average."""
        return questions.draw_improves(self._beliefs)

    def reading(self, styles: Styles = None) -> Self:
        """The same questions, weighing what the others chose to do. `styles` are their habits."""
        return position.believing(type(self), Reading(self._knowledge, styles))

    @cached_property
    def text(self) -> str:
        """One line with all that is known, for `cm.read_position`. Your own styles are left out."""
        return position_text.written(self._knowledge, is_reading=self._styles == tuple(STYLES))

    @classmethod
    def from_text(cls, text: object) -> Self:
        knowledge, is_reading = position_text.read(text)
        return position.believing(cls, (Reading if is_reading else Counting)(knowledge))

    def deal(self, seed: int | None = None) -> Game:
        """A playable game that fits, with the unseen cards dealt evenly, or by the reading."""
        seed = self._seed(seed)
        unseen = None if self._styles is None else self._unseen_by_reading(seed)
        return Game(position=self.text, unseen=unseen, seed=seed)

    @cached_property
    def _unseen_by_reading(self) -> Callable[[int], list[Card]]:
        return unseen_by(self._beliefs)

    @property
    def _styles(self) -> tuple[Style, ...] | None:
        return self._beliefs.styles if isinstance(self._beliefs, Reading) else None

    def unseen(self) -> Deck:
        """Every card that I have not seen, for questions of your own."""
        return CambioDeck(sum(self._knowledge.pools, Counter()), self.rules)

    def __repr__(self) -> str:
        hands = (" ".join(t.card or "?" for t in hand) for hand in self._beliefs.hands_from_mine())
        name = "Reading" if isinstance(self._beliefs, Reading) else "Position"
        return f"<{name}: {' | '.join(hands)}>"

    def _repr_html_(self) -> str:
        rows = [
            (
                say("game.you" if seat == self.seat else "game.seat", seat=seat),
                " ".join(hand[slot].card or "?" for slot in sorted(hand)),
            )
            for seat, hand in enumerate(self._knowledge.hands)
        ]
        rows.append((say("game.unseen"), str(len(self.unseen()))))
        table = markup.table((say("cambio.name"), ""), rows)
        return markup.panel(table, markup.small(f"{self._beliefs.basis} {say('cambio.ask.hint')}"))

    @property
    def _knowledge(self) -> Knowledge:
        return self._beliefs.knowledge

    def _seat(self, seat: int | None) -> int:
        return self.seat if seat is None else whole("seat", seat, 0, len(self._knowledge.hands) - 1)

    def _place(self, seat: int, slot: int | None) -> Place:
        hand = self._knowledge.hands[seat]
        if slot is None:
            slot = min((number for number, trace in hand.items() if not trace.card), default=None)
            if slot is None:
                raise SettingError(say("cambio.ask.nothing_unseen", seat=seat))
        if isinstance(slot, bool) or slot not in list(hand):
            slots = listed(sorted(hand))
            raise SettingError(say("cambio.ask.no_slot", seat=seat, slot=quoted(slot), slots=slots))
        return Place(seat, int(slot))


def counting_position(knowledge: Knowledge) -> Position:
    return position.believing(Position, Counting(knowledge))
