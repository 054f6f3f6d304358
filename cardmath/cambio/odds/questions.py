"""Each question about a Cambio position: its count, its trial and its steps."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from cardmath.cambio.odds.counting import Counting, Deals
from cardmath.cambio.odds.knowledge import Trace
from cardmath.cambio.odds.last_turns import INSTANT_WORK as INSTANT_LAST_TURNS, LastTurns
from cardmath.cambio.odds.showdown import INSTANT_WORK, MOST_WORK
from cardmath.cambio.rules.actions import Place
from cardmath.cambio.rules.cards import EXAMPLES, Card
from cardmath.chance import Chance, Distribution, Outcomes, total
from cardmath.chance.decks.draw import Draw
from cardmath.chance.questions.algebra.terms import Drawn
from cardmath.chance.questions.calculation import Calculation
from cardmath.chance.sampling import Ints
from cardmath.errors import ImpossibleError, NoExactAnswerError
from cardmath.language import Text, say
from cardmath.play.odds.reading import COUNTING

if TYPE_CHECKING:
    from cardmath.cambio.odds import steps
    from cardmath.present.worked.steps import Step
else:
    from cardmath.play.late_import import LateModule

    steps = LateModule("cardmath.cambio.odds.steps")  # it loads sympy

CALL_OUTCOMES = ("win", "tie", "lose")


def worth(
    beliefs: Counting, title: Text, traces: Sequence[Trace], drawn: int | None = None
) -> Outcomes:
    """The worth of some cards together, less that of a `drawn` card if there is one."""
    holding, less = beliefs.holding(traces), drawn or 0
    draws = beliefs.unseen_draws(traces)

    def exact() -> Distribution:
        return beliefs.sum_chances(traces).map(lambda worths: worths - less)

    calculation = beliefs.calculation(
        traces,
        exact,
        lambda deals: beliefs.sums(deals, traces) - less,
        lambda: steps.worth(beliefs, traces, drawn, draws, exact()),
    )
    return _Worth(title, calculation, draws, holding.known - less)


def hand_value(beliefs: Counting, seat: int) -> Outcomes:
    title = Text("cambio.ask.my_value" if seat == beliefs.seat else "cambio.ask.value", seat=seat)
    traces = list(beliefs.knowledge.hands[seat].values())
    question = worth(beliefs, title, traces)
    if beliefs.basis is COUNTING and (deal := beliefs.whole_deal):
        # Through one deal, the hands of a position can be compared with each other.
        measure = beliefs.holding(traces).known + total(hand=seat)
        question.drawn = Drawn(deal, measure, has_own_title=True, has_own_steps=True)
    return question


def swap_gain(beliefs: Counting, card: Card, slot: int) -> Outcomes:
    title, trace = (
        Text("cambio.ask.swap", card=card, slot=slot),
        beliefs.knowledge[Place(beliefs.seat, slot)],
    )
    return worth(beliefs, title, [trace], beliefs.rules.value(card))


def call(beliefs: Counting) -> Outcomes:
    """Counts the others' last turns, where the rules give them one and there is a card to draw."""
    if not (beliefs.knowledge.last_turns() and beliefs.draw_sources()):
        return turned_over_now(beliefs)
    turns, names = LastTurns(beliefs), _outcome_names(beliefs)

    def exact() -> Distribution:
        chances = dict.fromkeys(CALL_OUTCOMES, Fraction())
        for by_sign in turns.by_draw().values():
            for sign, chance in by_sign.items():
                chances[names[sign]] += chance
        return Distribution(chances)

    calculation = beliefs.calculation(
        None,
        exact,
        lambda deals: _outcomes(beliefs, turns.leads(deals)),
        lambda: steps.call_with_last_turns(beliefs, turns.by_draw()),
        lambda: turns.work <= INSTANT_LAST_TURNS,
        CALL_OUTCOMES,
    )
    return Outcomes(Text("cambio.ask.call_last_turns"), calculation, CALL_OUTCOMES)


def turned_over_now(beliefs: Counting) -> Outcomes:
    hands = beliefs.hands_from_mine()
    showdown = beliefs.showdown(hands)

    def exact() -> Distribution:
        if showdown.work > MOST_WORK:
            raise NoExactAnswerError(say("draw.too_much_work"))
        ways = showdown.count()
        win, tie = ways[0, "win"], 0 if beliefs.tie_loses else ways[0, "tie"]
        return Distribution({"win": win, "tie": tie, "lose": showdown.all_ways - win - tie})

    def result(deals: Deals) -> NDArray[np.str_]:
        mine, *others = (beliefs.sums(deals, hand) for hand in hands)
        return _outcomes(beliefs, np.min(others, axis=0) - mine)

    calculation = beliefs.calculation(
        [trace for hand in hands for trace in hand],
        exact,
        result,
        lambda: steps.call(beliefs, hands),
        lambda: showdown.work <= INSTANT_WORK,
        CALL_OUTCOMES,
    )
    return Outcomes(Text("cambio.ask.call"), calculation, CALL_OUTCOMES)


def stick(beliefs: Counting, place: Place, top: Card) -> Chance:
    trace = beliefs.knowledge[place]
    matches = np.array([card.rank == top.rank for card in EXAMPLES])
    cards = beliefs.cards_for(trace)
    calculation = beliefs.calculation(
        [trace],
        lambda: _share(cards, lambda card: card.rank == top.rank),
        lambda deals: matches[deals.kind_of(trace)],
        lambda: steps.stick(cards, top),
    )
    return Chance(Text("cambio.ask.stick", place=place, card=top), calculation)


def draw_improves(beliefs: Counting) -> Chance:
    mine = list(beliefs.knowledge.hands[beliefs.seat].values())
    if not beliefs.draw_sources() or not mine:
        raise ImpossibleError(say("cambio.ask.no_draw"))
    cards = beliefs.pools[beliefs.draw_sources()[0]]
    worst = max(beliefs.mean_worth(trace) for trace in mine)
    better = np.array([worth < worst for worth in beliefs.worths.tolist()])
    calculation = beliefs.calculation(
        None,
        lambda: _share(cards, lambda card: beliefs.rules.value(card) < worst),
        lambda deals: better[deals.draws[0]],
        lambda: steps.draw_improves(beliefs, cards, worst),
    )
    return Chance(Text("cambio.ask.improves"), calculation)


def _outcome_names(beliefs: Counting) -> tuple[str, str, str]:
    """The outcomes for a lead of 0, above 0 and below 0, so that its sign is the index."""
    return "lose" if beliefs.tie_loses else "tie", "win", "lose"


def _outcomes(beliefs: Counting, leads: Ints) -> NDArray[np.str_]:
    return np.asarray(np.array(_outcome_names(beliefs))[np.sign(leads)])


class _Worth(Outcomes):
    """The worth of some cards. A chance taken from it is derived by counting their pairs."""

    def __init__(
        self, title: Text, calculation: Calculation, draws: Sequence[Draw], known: int
    ) -> None:
        super().__init__(title, calculation)
        self._draws, self._known = draws, known

    def _steps_to(self, holds: Callable[[int], bool], name: Text | str) -> list["Step"]:
        if len(self._draws) != 1 or self.calculation.steps_to:
            return super()._steps_to(holds, name)
        return steps.worth_event(self._draws[0], self._known, holds, name)


def _share(cards: Counter[Card], test: Callable[[Card], bool]) -> Distribution:
    return Distribution(Counter(map(test, cards.elements())))
