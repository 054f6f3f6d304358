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
    straight,
    total,
)
from cardmath.chance.events.streaks import streak
from cardmath.chance.hand import Hand
from cardmath.chance.problems.bets import Bet
from cardmath.chance.problems.chain import Chain
from cardmath.chance.problems.solving import solve
from cardmath.chance.problems.stage_events import stage
from cardmath.chance.problems.stages import Stages
from cardmath.chance.problems.venn import Venn
from cardmath.chance.questions.comparison import Comparison
from cardmath.chance.questions.question import Chance, Outcomes, Question
from cardmath.chance.variables.named import Binomial, Normal, Poisson, Variable
from cardmath.chance.variables.statistics import (
    Statistic,
    correlation,
    covariance,
    mean,
    median,
    quantile,
    std,
    variance,
)

__all__ = [
    "Bet",
    "Binomial",
    "Chain",
    "Chance",
    "Comparison",
    "Deck",
    "Distribution",
    "Estimate",
    "Hand",
    "Normal",
    "Outcomes",
    "Poisson",
    "Question",
    "Spinner",
    "Stages",
    "Statistic",
    "Variable",
    "Venn",
    "card_at",
    "correlation",
    "count",
    "covariance",
    "distinct",
    "event",
    "highest",
    "lowest",
    "mean",
    "median",
    "of_a_kind",
    "quantile",
    "solve",
    "stage",
    "std",
    "straight",
    "streak",
    "total",
    "variance",
]
