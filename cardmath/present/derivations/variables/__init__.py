"""The derivations for random variables: their tables, their chances and their statistics."""

from cardmath.present.derivations.variables.approximation import by_normal_curve, is_near_normal
from cardmath.present.derivations.variables.choosing import derive
from cardmath.present.derivations.variables.statistics import of_statistic

__all__ = ["by_normal_curve", "derive", "is_near_normal", "of_statistic"]
