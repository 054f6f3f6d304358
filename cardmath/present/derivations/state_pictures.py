"""Which of a process's states to draw, and where."""

import cmath
import math
import re
from collections import Counter
from collections.abc import Iterable

from cardmath.chance.answers.exact_numbers import as_exact, tidy
from cardmath.chance.chains.process import Process
from cardmath.chance.values import Formula
from cardmath.language import say
from cardmath.present import markup
from cardmath.present.worked.formulas import chance
from cardmath.present.worked.notation import TEXT, write
from cardmath.present.worked.states import State, StateDiagram

MOST_STATES, MOST_MOVES = 13, 32  # in a whole diagram
FIRST_STATES, FIRST_MOVES = 9, 12  # in the start of a larger one
MOST_ON_A_LINE = 24  # moves


def moves_from(process: Process, state: int) -> dict[int, Formula]:
    """With -1, the chances of the starts."""
    row = process.start if state < 0 else process.row(state)
    whole = sum(row.values())
    return {n: chance(tidy(as_exact(x) / whole), process.in_decimals) for n, x in row.items()}


def nearest(process: Process, most: int) -> dict[int, int]:
    """The first states that are met, each with the fewest steps to it."""
    depths, pending = dict.fromkeys(process.start, 0), list(process.start)
    for state in pending:
        if len(depths) >= most:
            break
        new = [after for after in process.row(state) if after not in depths]
        depths |= dict.fromkeys(new, depths[state] + 1)
        pending += new
    return {state: depths[state] for state in pending[:most]}


def as_number(process: Process, state: int) -> int | None:
    name = process.name(state)
    return int(name) if re.fullmatch(r"-?\d{1,9}", name) else None


def in_order(process: Process, states: Iterable[int]) -> list[int]:
    """Words as they came, and then numbers from the lowest."""
    numbers = {state: as_number(process, state) for state in states}
    return sorted(numbers, key=lambda state: (numbers[state] is not None, numbers[state] or 0))


def diagram_of(process: Process) -> StateDiagram:
    depths = nearest(process, MOST_STATES + 1)
    followed = [state for state in depths if not process.has_ended[state]]
    if len(depths) > MOST_STATES or sum(len(process.row(n)) for n in followed) > MOST_MOVES:
        shown, moves = set(list(process.start)[:FIRST_STATES]), 0
        for place, state in enumerate(followed):
            more, moves = shown | set(process.row(state)), moves + len(process.row(state))
            if place and (state not in shown or len(more) > FIRST_STATES or moves > FIRST_MOVES):
                del followed[place:]
                break
            shown = more
        depths = {n: depths[n] for n in [n for n in depths if n in shown][:FIRST_STATES]}
        followed = [state for state in followed if state in depths]
    index = {state: place for place, state in enumerate(depths)}
    arrows = [
        (index[state], index[after], write(move, TEXT))
        for state in followed
        for after, move in moves_from(process, state).items()
        if after in index
    ]
    places, found = _places(process, depths, len(arrows)), list(depths)
    # An arrow inside a column would run through its loops, so such states go round a ring.
    is_a_ring = any(a != b and places[found[a]].real == places[found[b]].real for a, b, _ in arrows)
    if is_a_ring:
        turn = 2 * math.pi / len(found)
        places = {n: -cmath.rect(0.5 / math.sin(turn / 2), turn * at) for n, at in index.items()}
    states = [
        State(
            process.name(state),
            places[state],
            is_start=state in process.start,
            is_end=process.has_ended[state],
            is_open=not process.has_ended[state]
            and (state not in followed or not process.row(state).keys() <= index.keys()),
        )
        for state in depths
    ]
    return StateDiagram(states, arrows, is_a_ring)


def _places(process: Process, depths: dict[int, int], moves: int) -> dict[int, complex]:
    """Numbers go along a line. Other states go in columns by their distance from the start."""
    numbers = {state: as_number(process, state) for state in depths}
    are_numbers = all(x is not None or process.has_ended[n] for n, x in numbers.items())
    if are_numbers and moves <= MOST_ON_A_LINE:
        line = sorted(depths, key=lambda state: (numbers[state] is None, numbers[state] or 0))
        return {state: complex(place) for place, state in enumerate(line)}
    last = max([-1, *(depth for state, depth in depths.items() if not process.has_ended[state])])
    columns = {n: last + 1 if process.has_ended[n] else depth for n, depth in depths.items()}
    sizes, filled, places = Counter(columns.values()), Counter[int](), {}
    tallest = max(sizes.values())
    for state in in_order(process, columns):
        column = columns[state]
        spread = (tallest - 1) / (sizes[column] - 1) if column > last and sizes[column] > 1 else 1
        places[state] = complex(column, (filled[column] - (sizes[column] - 1) / 2) * spread)
        filled[column] += 1
    return places


def panel(title: object, diagram: StateDiagram, has_end: bool) -> str:
    notes = [say("chain.partial")] if any(state.is_open for state in diagram.states) else []
    footer = " ".join([*notes, say("chain.ask" if has_end else "chain.ask_after")])
    return markup.panel(markup.heading(title), diagram.picture(), markup.small(footer))
