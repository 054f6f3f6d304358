"""Probability for any deck: questions, and the four ways to answer them. Knows no game."""

from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.answers.estimate import Estimate
from cardmath.chance.decks.deck import Deck
from cardmath.chance.decks.spinner import Spinner
from cardmath.chance.events.measures import (
    card_at,
    count,
    distinct,
    event,
    highest,
    lowest,
    of_a_kind,
    total,
)
from cardmath.chance.hand import Hand
from cardmath.chance.problems.bets import Bet
from cardmath.chance.problems.solving import solve
from cardmath.chance.problems.stage_events import stage
from cardmath.chance.problems.stages import Stages
from cardmath.chance.problems.venn import Venn
from cardmath.chance.questions.comparison import Comparison
from cardmath.chance.questions.question import Chance, Outcomes, Question

__all__ = [
    "Bet",
    "Chance",
    "Comparison",
    "Deck",
    "Distribution",
    "Estimate",
    "Hand",
    "Outcomes",
    "Question",
    "Spinner",
    "Stages",
    "Venn",
    "card_at",
    "count",
    "distinct",
    "event",
    "highest",
    "lowest",
    "of_a_kind",
    "solve",
    "stage",
    "total",
]
