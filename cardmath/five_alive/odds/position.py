"""A 5 Alive position, and the questions that it can be asked."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Self

from cardmath.arguments import several, whole
from cardmath.chance import Chance, Comparison, Deck
from cardmath.errors import ImpossibleError, SettingError
from cardmath.five_alive import position_text
from cardmath.five_alive.game import Game
from cardmath.five_alive.habits import STYLES, Style
from cardmath.five_alive.odds import questions
from cardmath.five_alive.odds.counting import Counting
from cardmath.five_alive.odds.deck import FiveAliveDeck
from cardmath.five_alive.odds.knowledge import Knowledge
from cardmath.five_alive.odds.my_bust import my_bust_after
from cardmath.five_alive.odds.reading import Reading
from cardmath.five_alive.odds.receiving import Receiving
from cardmath.five_alive.odds.typed_start import named_cards, typed_knowledge
from cardmath.five_alive.rules.cards import CARDS, Card, in_order
from cardmath.five_alive.rules.options import MOST_CARDS, MOST_PLAYERS, Rules
from cardmath.language import Text, say
from cardmath.play.game import checked_rules
from cardmath.play.odds import position
from cardmath.play.odds.position import Styles
from cardmath.play.typed_cards import TypedCards
from cardmath.present import markup

if TYPE_CHECKING:
    from cardmath.present.worked.formulas import Formula


class Position(position.Position[Counting]):
    """A moment in a game, as you know it. You are seat 0, and opponents follow clockwise.

    `opponents` gives how many cards each holds, and `seen` is this round's discards.
    `lives` has an entry for every seat, yours first. `whose_turn` is the seat that plays next.

    `reading()` and the coach also use what you remember: the `turns` that each opponent has had
    this round (by default, worked out from the discards), the totals that they went bust on, as in
    `busts={1: 19}`, and the seats `bombed` for want of a 0. Leave out a bust or a bomb once that
    hand has taken new cards.
    """

    def __init__(
        self,
        *,
        total: int = 0,
        hand: TypedCards = None,
        opponents: Sequence[int],
        seen: TypedCards = None,
        lives: Sequence[int] | None = None,
        clockwise: bool = True,
        rules: Rules | None = None,
        turns: int | None = None,
        busts: Mapping[int, int] | Sequence[int | None] | None = None,
        bombed: int | Sequence[int] | None = None,
        whose_turn: int = 0,
    ) -> None:
        rules = checked_rules(rules, Rules)
        others = several("opponents", opponents, 1, MOST_PLAYERS - 1)
        mine, out = named_cards(rules, hand, seen)
        sizes = [len(mine), *(whole("opponents", size, 0, MOST_CARDS) for size in others)]
        now = {"total": total, "lives": lives, "clockwise": clockwise, "whose_turn": whose_turn}
        past = {"seen": in_order(out), "turns": turns, "busts": busts, "bombed": bombed}
        self._beliefs = Counting(typed_knowledge(rules, mine, sizes, 0, **now, **past))

    @property
    def seat(self) -> int:
        return self._beliefs.seat

    @property
    def rules(self) -> Rules:
        return self._beliefs.rules

    @property
    def total(self) -> int:
        return self._knowledge.total

    def bust(self, seat: int | None = None, total: int | None = None) -> Chance:
        """The chance that an opponent (the next, by default) cannot play on this total."""
        if total is None:
            total = self.total
        total = whole("total", total, 0, self.rules.limit, ImpossibleError)
        return questions.bust(self._beliefs, self._opponent(seat), total)

    def bust_curve(self, seat: int | None = None) -> Comparison:
        """That chance on every total, from 0 to the limit."""
        seat = self._opponent(seat)
        chances = {total: self.bust(seat, total) for total in range(self.rules.limit + 1)}
        title = Text("five_alive.ask.curve", seat=seat)
        return Comparison(title, Text("five_alive.total"), chances, is_curve=True)

    def bust_after(self) -> Comparison:
        """For each card that I could play now, the chance that the opponent up next goes bust."""
        chances = {card: questions.bust_after(self._beliefs, card) for card in self._playable()}
        return Comparison(
            Text("five_alive.ask.after_each"), Text("five_alive.card_played"), chances
        )

    def my_bust_after(self) -> Comparison:
        """For each card that I could play now, the chance that I go bust when my turn comes back.

        Counting takes each opponent to play any kind that fits, all being equally likely.
        """
        chances = {card: my_bust_after(self._beliefs, card) for card in self._playable()}
        return Comparison(
            Text("five_alive.ask.mine_after_each"), Text("five_alive.card_played"), chances
        )

    def bomb(self) -> Comparison:
        """For each opponent, the chance that a bomb costs them a life: they hold no 0."""
        self._opponent(None)
        seats = sorted(self._knowledge.opponents())
        chances = {seat: questions.bomb(self._beliefs, seat) for seat in seats}
        return Comparison(Text("five_alive.ask.bombs"), Text("game.seat_heading"), chances)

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
    def _unseen_by_reading(self) -> Receiving:
        return Receiving(self._knowledge, self._beliefs)

    @property
    def _styles(self) -> tuple[Style, ...] | None:
        return self._beliefs.styles if isinstance(self._beliefs, Reading) else None

    def unseen(self) -> Deck:
        """Every card whose place I do not know, for questions of your own."""
        return FiveAliveDeck({card: self._knowledge.unseen[card] for card in CARDS})

    def __repr__(self) -> str:
        known = self._knowledge
        hand = " ".join(known.hand)
        name = "Reading" if isinstance(self._beliefs, Reading) else "Position"
        return f"<{name}: total={self.total} hand={hand!r} sizes={known.sizes}>"

    def _repr_html_(self) -> str:
        rows = [*self._knowledge.rows(), (say("game.unseen"), len(self.unseen()))]
        table = markup.table((say("five_alive.name"), ""), rows)
        return markup.panel(
            table, markup.small(f"{self._beliefs.basis} {say('five_alive.ask.hint')}")
        )

    @property
    def _knowledge(self) -> Knowledge:
        return self._beliefs.knowledge

    def _playable(self) -> list[Card]:
        known = self._knowledge
        cards = [
            card for card in dict.fromkeys(known.hand) if self.rules.can_play(card, self.total)
        ]
        if not cards or not known.opponents():
            raise ImpossibleError(say("five_alive.ask.nothing_to_play", total=self.total))
        return cards

    def _opponent(self, seat: int | None) -> int:
        if not self._knowledge.opponents():
            raise ImpossibleError(say("game.no_opponents"))
        if seat is None:
            return self._knowledge.opponents()[0]
        seat = whole("seat", seat, 0, len(self._knowledge.lives) - 1)
        if seat == self.seat:
            raise SettingError(say("five_alive.ask.own_seat", seat=seat))
        if seat not in self._knowledge.opponents():
            raise ImpossibleError(say("five_alive.is_out", seat=seat))
        return seat


def bust_formula() -> "Formula":
    """The chance of a bust in sympy symbols: `n` cards held, of `N` unseen, `U` unplayable."""
    from cardmath.five_alive.odds import steps

    return steps.IN_SYMBOLS.doit()


def counting_position(knowledge: Knowledge) -> Position:
    return position.believing(Position, Counting(knowledge))
