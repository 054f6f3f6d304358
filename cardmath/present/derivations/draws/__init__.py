"""The derivations for a draw, and the choice among them that a textbook would make."""

from cardmath.present.derivations.draws.choosing import methods as methods
