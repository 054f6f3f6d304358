"""What one stage of a story draws from: a deck, a spinner, a draw, or a question about one."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.decks.deck import Deck
from cardmath.chance.decks.draw import Draw
from cardmath.chance.decks.spinner import Spinner
from cardmath.chance.events.draw_spec import DrawSpec
from cardmath.chance.questions.algebra.terms import atoms_in
from cardmath.chance.questions.question import Chance, Outcomes
from cardmath.chance.values import Outcome
from cardmath.errors import ImpossibleError, SettingError
from cardmath.language import quoted, say

if TYPE_CHECKING:
    from numpy.random import Generator

    from cardmath.chance.sampling import Batch

Drawable = Deck | Spinner | Draw | Chance | Outcomes
MOST_ROUNDS = 1_000


class Skip(Enum):
    """Neither None nor an empty deck, which a function may return by mistake."""

    SKIP = "skip"

    def __repr__(self) -> str:
        return "Stages.SKIP"


@dataclass(frozen=True)
class Source:
    """With no `question`, the outcome is one card of `spec`."""

    spec: DrawSpec | None
    question: Chance | Outcomes | None = None
    gives_hands: bool = False

    @cached_property
    def chances(self) -> dict[Outcome, Fraction]:
        if self.question is None:
            assert self.spec
            return dict(Distribution(dict(zip(self.spec.cards, self.spec.copies, strict=True))))
        exact = self.question.calculation.exact()
        return dict(exact.items())  # one that cannot list its outcomes refuses

    @cached_property
    def worlds(self) -> list[object]:
        """The draws and variables that it is made from."""
        question = self.question
        return [] if question is None else [atom.world for atom in atoms_in(question.term.whole)]

    def trials(self, count: int, rng: "Generator") -> "Batch":
        import numpy as np

        from cardmath.chance.decks.calculating import dealt
        from cardmath.chance.sampling import Batch

        if self.question is None:
            assert self.spec
            return Batch(self.spec.cards, dealt(self.spec, count, rng)[:, 0])
        calculation = self.question.calculation
        outcomes: list[Outcome] = []
        parts, kept = [], 0
        # A question with a condition keeps only some of its trials, so it may need several rounds.
        for round_number in range(MOST_ROUNDS + count):
            size = count if not round_number else max(count, 1_000)
            batch = calculation.trials(min(size, calculation.batch or size), rng)
            parts.append(batch.which + len(outcomes))
            outcomes += batch.outcomes
            if (kept := kept + len(batch.which)) >= count:
                return Batch(outcomes, np.concatenate(parts)[:count])
            if not kept and round_number == MOST_ROUNDS:
                break
        raise ImpossibleError(say("draw.no_trial_met"))


# A stage that does not happen has one sure outcome, so paths and trials pass straight through it.
SKIPPED = Source(Deck([None]).draw().spec)


def source_of(name: str, given: object) -> Source:
    if isinstance(given, Deck | Spinner):
        return Source(given.draw().spec)
    if isinstance(given, Draw):
        return Source(given.spec, given.map(_whole_deal), gives_hands=len(given.spec.hands) == 1)
    if isinstance(given, Chance | Outcomes) and given.basis is None:
        return Source(None, given)
    raise SettingError(say("stages.not_a_stage", name=name, value=quoted(given)))


def _whole_deal(*hands: object) -> object:
    return hands[0] if len(hands) == 1 else hands


def names_taken(
    function: Callable[..., object], known: list[str], key: str, name: str
) -> list[str]:
    """The stages that a function takes, by the names of its arguments. `key` words a refusal."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # a built-in such as `max`
        raise SettingError(say("stages.not_a_stage", name=name, value=quoted(function))) from None
    if any(each.kind is each.VAR_KEYWORD for each in parameters):
        return known
    for each in parameters:
        is_usable = each.name in known and each.kind is not each.POSITIONAL_ONLY
        if not is_usable and each.default is each.empty and each.kind is not each.VAR_POSITIONAL:
            raise SettingError(say(key, name=name, value=each.name, known=", ".join(known) or "—"))
    return [each.name for each in parameters if each.name in known]
