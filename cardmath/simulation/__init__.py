"""Many games: seats, seeds, executors and results."""

from cardmath.simulation.results import Results, simulate
from cardmath.simulation.tournaments import Tournament, tournament

__all__ = ["Results", "Tournament", "simulate", "tournament"]
