"""How a question that is made from others is answered, and what it is called."""

from dataclasses import replace
from typing import TYPE_CHECKING

from cardmath.chance import presenting
from cardmath.chance.events.expressions import Event
from cardmath.chance.nouns import Phrase
from cardmath.chance.questions.algebra.exact import law_given
from cardmath.chance.questions.algebra.nodes import has_formula, may_fail
from cardmath.chance.questions.algebra.spelling import title_of
from cardmath.chance.questions.algebra.terms import Asked, Term, atoms_in, in_world, only_world
from cardmath.chance.questions.calculation import Calculation
from cardmath.language import Text

if TYPE_CHECKING:
    from numpy.random import Generator

    from cardmath.chance.sampling import Batch, Floats


def derived(term: Term) -> tuple[Text, Calculation]:
    calculations = [atom.question.calculation for atom in atoms_in(term.whole)]
    title, basis = (
        Phrase(lambda: title_of(term)),
        next(filter(None, (c.basis for c in calculations)), None),
    )
    if (asked := asked_of_its_world(term)) is not None:
        calculation = replace(asked.calculation, exact=lambda: law_given(term), basis=basis)
        return Phrase(lambda: asked.title) if has_plain_title(term) else title, calculation

    def trials(count: int, rng: "Generator") -> "Batch":
        from cardmath.chance.questions.algebra.sampling import trials_of  # loads numpy

        return trials_of(term, count, rng)

    def numbers(count: int, rng: "Generator") -> "Floats":
        from cardmath.chance.questions.algebra.sampling import numbers_of

        return numbers_of(term, count, rng)

    is_number = term.expression.sign not in ("function", "tuple")
    is_continuous = is_number and any(
        a.question.calculation.numbers for a in atoms_in(term.expression)
    )
    return title, Calculation(
        lambda: law_given(term),
        trials,
        steps=lambda: presenting.variable_steps.derive(term),
        is_instant=lambda: all(each.is_instant() for each in calculations),
        basis=basis,
        batch=min(filter(None, (each.batch for each in calculations)), default=None),
        numbers=numbers if is_continuous and not isinstance(term.expression, Event) else None,
    )


def asked_of_its_world(term: Term) -> Asked | None:
    """The same question asked directly of its draw or story, or None if that cannot be done."""
    whole = term.whole
    world, first = only_world(whole), atoms_in(whole)[0].question.drawn
    if (
        not (world and first)
        or has_formula(whole)
        or (len(whole.leaves) == 1 and first.has_own_steps)
    ):
        return None
    if term.given is not None and may_fail(term.expression):
        return None  # the world would work it out even where the condition fails
    ask = world.chance if isinstance(term.expression, Event) else world.map
    return ask(in_world(term.expression), None if term.given is None else in_world(term.given))


def has_plain_title(term: Term) -> bool:
    """Whether it is called what its draw would call it, with no letters."""
    drawn = (atom.question.drawn for atom in atoms_in(term.whole))
    return only_world(term.whole) is not None and all(
        each and not each.has_own_title for each in drawn
    )
