"""Advice on one decision, and the review of a whole game."""

from cardmath.coach.advice import Advice, Option
from cardmath.coach.card_making import strategy_card
from cardmath.coach.coach import advise
from cardmath.coach.judging import review
from cardmath.coach.reviews import Decision, Review
from cardmath.coach.strategy import StrategyCard

__all__ = [
    "Advice",
    "Decision",
    "Option",
    "Review",
    "StrategyCard",
    "advise",
    "review",
    "strategy_card",
]
