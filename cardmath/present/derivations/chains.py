"""The derivations for a chain, and for a wait for an event: first-step equations, mostly."""

import math
from collections.abc import Callable, Mapping, Sequence
from string import ascii_lowercase

import sympy

from cardmath.chance.answers.exact_numbers import Exact, as_exact, tidy
from cardmath.chance.chains.process import Process
from cardmath.chance.chains.questions import Length
from cardmath.chance.values import Formula, Outcome
from cardmath.language import listed, say
from cardmath.present.derivations.outcomes import outcome_table
from cardmath.present.derivations.state_pictures import (
    as_number,
    diagram_of as diagram_of,
    in_order,
    moves_from,
    nearest,
    panel as panel,
)
from cardmath.present.worked.formulas import (
    Known,
    chance,
    minus,
    named,
    over,
    plus,
    summed,
    times,
)
from cardmath.present.worked.notation import TEXT, write
from cardmath.present.worked.states import StateDiagram as StateDiagram
from cardmath.present.worked.steps import MOST_DOWN, Cases, Step

MOST_EQUATIONS, FIRST_EQUATIONS, MOST_COLUMNS = 8, 3, 9


def of_length(length: Length) -> list[Step]:
    process, mean = length.process, length.exact().mean
    if length.limit is not None or process.is_counted_whole:
        return _by_tail_sum(length, mean)
    equations = length.equations
    if equations.has_loops and (stages := _stages(process)):
        total = plus(stages) if process.is_symbolic else Known(plus(stages), mean)
        return [
            _drawn(process),
            Step(say("first_step.stages"), total, is_chance=False, name="E(N)"),
        ]
    rule, start = _equations(
        process, say("first_step.mean", plural=process.plural), "m", equations.mean_from, 1
    )
    return [_drawn(process), *rule, _concluded(process, _solving(length), start, False)]


def of_reaching(length: Length, holds: Callable[[Outcome], bool]) -> list[Step]:
    process = length.process
    ends = [n for n in _ends(length) if holds(process.states[n])]
    if not ends:
        return [Step(say("steps.count_none"), plus([]))]
    rule, start = _reaching(length, ends)
    return [_drawn(process), *rule, _concluded(process, _solving(length), start)]


def of_end(length: Length, exact: Mapping[int, Exact]) -> list[Step]:
    process = length.process
    rule, _ = _reaching(length, [process.number(next(iter(exact)))])
    chances = {state: _written(process, each) for state, each in exact.items()}
    return [_drawn(process), *rule, *outcome_table(say("first_step.other_ends"), chances)]


def of_state_after(
    process: Process,
    steps: int,
    exact: Mapping[int, Exact],
    holds: Callable[[Outcome], bool] | None,
) -> list[Step]:
    """With `holds`, for the chance that the state passes that test."""
    table = _fronts(process, range(min(steps, FIRST_EQUATIONS + 1)), with_ends=True)
    chances = {state: _written(process, each) for state, each in exact.items()}
    last = outcome_table(say("first_step.the_last"), chances)
    if holds:
        fitting = plus(each for state, each in chances.items() if holds(state))
        last[1:] = [Step(say("steps.chance_hits"), fitting)]
    return [_drawn(process), Step(say("first_step.moves"), cases=table), *last]


def _fronts(process: Process, steps: Sequence[int], with_ends: bool) -> Cases | None:
    """The chance of each state after each of these steps, if that fits on a board."""
    fronts = {
        step: {
            n: as_exact(x) / whole
            for n, x in front.items()
            if with_ends or not process.has_ended[n]
        }
        for step, (front, whole) in enumerate(process.fronts(max(steps, default=0)))
        if step in steps
    }
    states = in_order(process, list(dict.fromkeys(n for front in fronts.values() for n in front)))
    if not 0 < len(states) <= MOST_COLUMNS:
        return None
    header = [say("first_step.after"), *map(process.name, states)]
    rows = [[step, *(front.get(n, 0) for n in states)] for step, front in fronts.items()]
    if not with_ends:
        header, rows = [*header, "P(N > n)"], [[*row, sum(row[1:])] for row in rows]
    cells = [[step, *(_written(process, each) for each in chances)] for step, *chances in rows]
    return Cases(header, cells, is_bare=True)


def of_spans(length: Length, spans: Sequence[tuple[int, int | None]]) -> list[Step]:
    """The chance of a length in any of the spans. A span with no high end goes on for ever."""
    if not spans:
        return [Step(say("steps.count_none"), plus([]))]

    def going(steps: int) -> Formula:
        value = _written(length.process, length.going_after(steps)).doit()
        return value if steps < 0 else named(f"P(N > {steps})", value)

    parts = [
        going(low - 1) if high is None else minus(going(low - 1), going(high))
        for low, high in spans
    ]
    needed = sorted({n for low, high in spans for n in (low - 1, high) if n is not None and n >= 0})
    last = max(needed, default=0)
    steps = _going(length, sorted({*range(max(1, last - FIRST_EQUATIONS), last), *needed}))
    return [*steps, _concluded(length.process, say("first_step.spans"), plus(parts))]


def _by_tail_sum(length: Length, mean: Exact) -> list[Step]:
    last = max(length.exact()) - 1
    sure = min(length.exact()) - 1
    shown = range(max(sure, 0), last + 1)
    total = summed(sympy.Symbol("P(N > n)"), "n", 0, last, _written(length.process, mean).doit())
    conclusion = Step(say("first_step.tail_sum"), total, is_chance=False, name="E(N)")
    return [*_going(length, shown), conclusion]


def _going(length: Length, steps: Sequence[int]) -> list[Step]:
    """The chance of a longer wait than each of these."""
    process = length.process
    shown = steps if len(steps) <= MOST_DOWN else [*steps[: MOST_DOWN - 2], None, steps[-1]]
    rows = [
        ("…", "") if n is None else (n, _written(process, length.going_after(n))) for n in shown
    ]
    table = Cases(("n", "P(N > n)"), rows) if rows else None
    limit = [] if length.limit is None else [Step(say("first_step.limit", limit=length.limit))]
    if process.is_counted_whole:
        return [Step(say("first_step.short", plural=process.plural), cases=table), *limit]
    if steps and len(steps) <= MOST_DOWN and steps[-1] < (length.limit or math.inf):
        table = _fronts(process, steps, with_ends=False) or table
    return [_drawn(process), Step(say("first_step.going"), cases=table), *limit]


def _concluded(process: Process, text: str, formula: Formula, is_chance: bool = True) -> Step:
    """A name that stands for a formula with letters would not be followed by its value."""
    if not formula.free_symbols:
        return Step(text, formula, is_chance=is_chance)
    return Step(
        text, _written(process, formula.doit()), name=write(formula, TEXT), is_chance=is_chance
    )


def _drawn(process: Process) -> Step:
    diagram = diagram_of(process)
    words = [say("first_step.drawn")]
    if str(process.heading) != say("chain.state"):
        words.insert(0, say("first_step.states", heading=process.heading))
    if any(state.is_open for state in diagram.states):
        words.append(say("chain.partial"))
    return Step(" ".join(words), diagram=diagram)


def _ends(length: Length) -> list[int]:
    length.process.check_all()
    return [n for n, has_ended in enumerate(length.process.has_ended) if has_ended]


def _reaching(length: Length, ends: Sequence[int]) -> tuple[list[Step], Formula]:
    process = length.process
    text = say("first_step.reach", ends=listed(map(process.name, ends), MOST_DOWN))
    return _equations(process, text, "h", length.equations.chances_to_reach(set(ends)), 0)


def _equations(
    process: Process, text: str, letter: str, solution: Callable[[int], Exact], cost: int
) -> tuple[list[Step], Formula]:
    """The step that sets up the equations, and the formula for the start. Each move adds `cost`."""
    total = process.has_ended.count(False)
    is_whole = total <= MOST_EQUATIONS
    met = nearest(process, len(process.states) if is_whole else 200)
    going = [state for state in met if not process.has_ended[state]]
    shown = in_order(process, going if is_whole else going[:FIRST_EQUATIONS])
    used = [*shown, *process.start, *(after for state in shown for after in process.row(state))]
    used = [state for state in dict.fromkeys(used) if not process.has_ended[state]]
    indexes: dict[int, object] = {state: as_number(process, state) for state in used}
    wordy = [state for state in used if indexes[state] is None]
    if len(wordy) < len(used):  # numbers keep their own, and words take letters
        indexes |= dict(zip(wordy, ascii_lowercase, strict=False))
    if None in indexes.values() or len(set(indexes.values())) < len(used):
        indexes = {state: place for place, state in enumerate(used)}

    def weighed(state: int) -> list[Formula]:
        terms = []
        moves = moves_from(process, state)
        for after in in_order(process, moves) if len(moves) <= MOST_COLUMNS else moves:
            move = moves[after]
            if after in indexes:
                unknown = named(
                    f"{letter}_{indexes[after]}", sympy.S.One * solution(after) if state < 0 else 0
                )
                terms.append(unknown if move == 1 else times([move, unknown]))
            elif solution(after):
                terms.append(move)
        return terms

    rows: list[Sequence[object]] = []
    for state in shown:
        right = plus([cost, *weighed(state)] if cost else weighed(state))
        equation = sympy.Eq(sympy.Symbol(f"{letter}_{indexes[state]}"), right, evaluate=False)
        rows.append(
            (
                process.name(state),
                equation,
                *([_written(process, solution(state))] if is_whole else []),
            )
        )
    header = say("chain.state"), say("first_step.equation"), say("first_step.solution")
    if not is_whole:
        text += " " + say("first_step.more", count=f"{total:,}")
    table = Cases(header if is_whole else header[:2], rows) if rows else None
    return [Step(text, cases=table)], plus(weighed(-1))


def _solving(length: Length) -> str:
    return say("first_step.solve" if length.equations.has_loops else "first_step.solve_backwards")


def _stages(process: Process) -> list[Formula]:
    """Where each state can only stay or go on to the next, the mean time in each."""
    stages, states = [], list(process.start)
    while len(states) == 1 and not process.has_ended[state := states[0]]:
        states = [after for after in process.row(state) if after != state]
        row = process.row(state)
        stages.append(over(*(chance(x, False) for x in (sum(row.values()), row[states[0]]))))
    return stages if len(states) == 1 and len(stages) > 1 else []


def _written(process: Process, value: Exact) -> Formula:
    return chance(tidy(value), process.in_decimals)
