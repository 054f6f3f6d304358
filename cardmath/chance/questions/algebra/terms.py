"""A variable is an expression over atoms, and using an atom twice means the same outcome.

An atom is a question that was not made from others. Atoms of one draw share its *world*, and
atoms of different worlds are independent.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol, TypeVar, cast

from cardmath.arguments import PastLimitError
from cardmath.chance import presenting
from cardmath.chance.answers.distribution import Distribution
from cardmath.chance.events.expressions import Event, Expression, Leaf, Measure
from cardmath.chance.questions.algebra.nodes import (
    depth_of,
    form_of,
    node,
    off_the_cards,
    rebuilt,
    standing_for,
    sum_of,
)
from cardmath.chance.questions.calculation import Calculation
from cardmath.errors import SettingError
from cardmath.language import say

FLATTENED_AT, DEEPEST, MOST_ATOMS = 24, 80, 2_000
Part = TypeVar("Part")


class World(Protocol):
    """A draw or a story, which can answer any question about several of its measures at once."""

    def map(self, measure: Expression, given: Any = None) -> "Asked": ...

    def chance(self, event: Any, given: Any = None) -> "Asked": ...

    def calculation_of(self, asked: Sequence[Expression], given: Event | None) -> Calculation: ...


@dataclass(frozen=True, eq=False)
class Drawn:
    """What a question asks of its world."""

    world: World
    measure: Expression
    given: Event | None = None
    has_own_title: bool = False  # as a binomial has, which its world knows only as a count
    has_own_steps: bool = False  # as a bet has


class Asked(Protocol):
    """A question about one random outcome. `Experiment` is built on this file."""

    calculation: Calculation
    drawn: Drawn | None
    ties: list[object]
    in_decimals: bool

    @property
    def title(self) -> str: ...

    @property
    def term(self) -> "Term": ...

    @property
    def distribution(self) -> Distribution: ...

    def explain(self) -> "presenting.steps.Steps": ...


class Atom(Leaf):
    def __init__(self, question: Asked, is_event: bool) -> None:
        super().__init__("", off_the_cards)
        self.question, self.is_event, drawn = question, is_event, question.drawn
        self.world: object = drawn.world if drawn else question
        self.measure = drawn.measure if drawn else None
        if isinstance(self.measure, Event) and not is_event:  # its outcomes can be added up
            self.measure = Measure(self.measure.name, self.measure.leaves, self.measure.evaluate)
        self.ties = {id(each) for each in (self.world, *question.ties)}


@dataclass(frozen=True, eq=False)
class Term:
    """`expression`, once the event `given` is known to have happened."""

    expression: Expression
    given: Expression | None = None
    depth: int = 1

    @cached_property
    def whole(self) -> Expression:
        return self.expression if self.given is None else node("tuple", self.expression, self.given)


def term_of(question: Asked, is_event: bool) -> Term:
    drawn = question.drawn
    if drawn is None or drawn.given is None:
        return Term(standing_for(Atom(question, is_event), is_event))
    free = (drawn.world.chance if is_event else drawn.world.map)(drawn.measure)
    return Term(free.term.expression, drawn.world.chance(drawn.given).term.expression)


def atoms_in(expression: Expression) -> tuple[Atom, ...]:
    return cast(tuple[Atom, ...], expression.leaves)


def worlds_in(expression: Expression | None) -> set[int]:
    return set() if expression is None else {id(atom.world) for atom in atoms_in(expression)}


def atoms_by_world(expression: Expression) -> list[list[Atom]]:
    groups = defaultdict(list)
    for atom in atoms_in(expression):
        groups[id(atom.world)].append(atom)
    return list(groups.values())


def joint_calculation(atoms: Sequence[Atom]) -> Calculation:
    """Of several atoms of one world together. Its outcomes are tuples."""
    drawn = atoms[0].question.drawn
    assert drawn
    return drawn.world.calculation_of([x.measure for x in atoms if x.measure is not None], None)


def combined(sign: str, *operands: Term) -> Term:
    expression = node(sign, *(each.expression for each in operands))
    depth = 1 + max(each.depth for each in operands)
    if depth > FLATTENED_AT and sign in "+−":
        form = form_of(expression)
        if form.terms:
            expression = sum_of(form.terms, form.constant)
            depth = depth_of(expression)
    if depth > DEEPEST or len(expression.leaves) > MOST_ATOMS:
        raise PastLimitError(say("variable.too_deep", deepest=DEEPEST, most=MOST_ATOMS))
    return _checked(Term(expression, _shared_condition(operands), depth))


def conditioned_on(term: Term, event: Term) -> Term:
    """A condition on a variable that has one already is added to it."""
    conditions = [each for each in (term.given, event.given, event.expression) if each is not None]
    given, *others = {_key(each): each for each in conditions}.values()
    for other in others:
        given = node("and", given, other)
    return _checked(Term(term.expression, given, term.depth + 1))


def _shared_condition(operands: Sequence[Term]) -> Expression | None:
    """One operand's condition must not change what another one means."""
    given = None
    for first in (each for each in operands if each.given is not None):
        assert first.given is not None
        for other in operands:
            is_same = other.given is not None and _key(other.given) == _key(first.given)
            if not is_same and worlds_in(first.whole) & worlds_in(other.whole):
                raise SettingError(say("variable.two_conditions"))
        if given is None:
            given = first.given
        elif _key(given) != _key(first.given):
            given = node("and", given, first.given)
    return given


def _checked(term: Term) -> Term:
    owners: dict[int, Atom] = {}
    for atom in atoms_in(term.whole):
        for tie in atom.ties:
            if (other := owners.setdefault(tie, atom)).world is not atom.world:
                titles = {"first": other.question.title, "second": atom.question.title}
                raise SettingError(say("variable.linked", **titles))
    return term


def _key(expression: Expression, world: Any = None) -> Hashable:
    """Equal for two conditions that were written in the same way."""
    if isinstance(atom := expression.leaf, Atom):
        return (
            id(atom) if atom.measure is None else (id(atom.world), _key(atom.measure, atom.world))
        )
    if not expression.leaves:
        value = expression.evaluate({})
        return (value,) if isinstance(value, Hashable) else id(value)
    if (
        (leaf := expression.leaf)
        and not leaf.function
        and hasattr(world, "deck")
        and type(world.size) is int
    ):
        gauge = leaf.gauge(world.spec)  # two calls of count(6) read the cards alike
        return str(leaf.name), type(gauge).__name__, tuple(gauge.seen), gauge.columns
    if not expression.sign:
        return id(expression.leaf or expression)
    return expression.sign, *(_key(each, world) for each in expression.operands)


def only_world(expression: Expression) -> World | None:
    """The one draw or story that all its atoms come from, if there is one."""
    first = atoms_in(expression)[0]
    is_joint = first.measure is not None and len(worlds_in(expression)) == 1
    return cast(World, first.world) if is_joint else None


def in_world(expression: Expression) -> Expression:
    """The same expression over the measures of its world."""
    return rebuilt(expression, lambda part: cast(Atom, part.leaf).measure if part.leaf else None)


def opened(expression: Expression, events: bool = True) -> Expression:
    """With an atom such as "total > 7" opened up into an expression over simpler ones."""
    atoms: dict[tuple[int, int], Expression] = {}

    def opened_atom(part: Expression) -> Expression | None:
        if not isinstance(atom := part.leaf, Atom):
            return None
        if atom.measure is None or not atom.measure.sign or (atom.is_event and not events):
            return part
        world = cast(World, atom.world)

        def as_atom(inner: Expression) -> Expression | None:
            key = id(world), id(inner.leaf or inner)
            if not inner.sign and key not in atoms:
                ask = world.chance if isinstance(inner, Event) else world.map
                atoms[key] = ask(inner).term.expression
            return None if inner.sign else atoms[key]

        return rebuilt(atom.measure, as_atom)

    return rebuilt(expression, opened_atom)


def linked_groups(parts: Iterable[Part], of: Callable[[Part], Expression]) -> list[list[Part]]:
    """Sorts the parts into groups that are independent of each other."""
    groups: list[tuple[set[int], list[Part]]] = []
    seen: set[int] = set()
    for part in parts:
        worlds, members = worlds_in(of(part)), [part]
        for group in [g for g in groups if g[0] & worlds] if seen & worlds else ():
            groups = [each for each in groups if each is not group]
            worlds, members = worlds | group[0], group[1] + members
        groups.append((worlds, members))
        seen |= worlds
    return [members for _, members in groups]
