"""The derivation from stated facts: fill in the table, and read the answer off it."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product

import sympy

from cardmath.chance.problems import facts
from cardmath.chance.problems.facts import Region
from cardmath.chance.problems.knowledge import Asked, Knowledge
from cardmath.chance.problems.phrases import Phrase, negated
from cardmath.language import listed, say
from cardmath.present import markup
from cardmath.present.derivations.deductions import Deductions, Line
from cardmath.present.worked.diagram import Diagram
from cardmath.present.worked.formulas import Formula, chance, over, plus, times
from cardmath.present.worked.notation import TEXT, write
from cardmath.present.worked.steps import Cases, Step, Steps

LETTERS = "abcdefgh"
NOWHERE: Region = frozenset()


def to_chance(known: Knowledge, asked: Asked) -> list[Step]:
    within = known.everything if asked.given is None else known.region(asked.given)
    hits, answer = known.region(asked.event) & within, known.chance(asked)
    given = NOWHERE if asked.given is None else within
    steps = _filling_in(known, [hits, within])
    table = Step(
        say("venn.table" if asked.given is None else "venn.table_given"),
        cases=_grid(known, hits, given),
        diagram=diagram(known, hits, given),
    )
    top, bottom = _sum_over(known, hits), _amount(known, within)
    if top is None or bottom is None:
        last = Step(say("venn.settled", asked=asked), chance(answer, known.in_decimals))
    elif asked.given is not None:
        last = Step(say("venn.divide", asked=asked, given=asked.given), over(top, bottom))
    elif known.total:
        last = Step(say("venn.of_total", asked=asked), over(top, bottom))
    else:
        last = Step(say("venn.add_up", asked=asked), top)
    return [*steps, table, last]


def to_table(known: Knowledge, down: Phrase, across: Phrase) -> list[Step]:
    sides = ((negated(side), side) for side in (down, across))
    cells = [Phrase("and", parts=parts) for parts in product(*sides)]
    chances = sympy.Tuple(*(chance(known.chance(Asked(cell)), False) for cell in cells))
    grid = _table(known, [down, negated(down)], [across, negated(across)], NOWHERE, NOWHERE)
    last = Step(say("venn.completed"), chances, grid, diagram=diagram(known))
    return [*_filling_in(known, list(map(known.region, cells))), last]


def independence(known: Knowledge, first: Phrase, second: Phrase) -> Steps:
    title = say("venn.independence", first=first, second=second)
    if pair := known.comparable(first, second):
        (one, value), (other, same) = pair
        verdict = "venn.same_chance" if known.are_equal(value, same) else "venn.other_chance"
        steps = [
            Step(say("venn.stated", facts=_stated(known))),
            Step(say("venn.start_from", asked=one), chance(value, known.in_decimals)),
            Step(say(verdict, one=one, other=other), chance(same, known.in_decimals)),
        ]
        return Steps(title, steps)
    events = [first, second, Phrase("and", parts=(first, second))]
    if any(facts.fixed(known.tables, known.region(event)) is None for event in events):
        told = Step(say("venn.stated", facts=_stated(known)))
        if sure := known.settling_independence(first, second):
            value = chance(known.chance(Asked(sure)), known.in_decimals)
            return Steps(title, [told, Step(say("venn.sure_event", asked=Asked(sure)), value)])
        if known.states_independence(first, second):
            return Steps(title, [told, Step(say("venn.as_stated", first=first, second=second))])
    a, b, both = (known.chance(Asked(event)) for event in events)
    names = {"first": first, "second": second, "both": Asked(events[2])}
    verdict = "venn.so_independent" if known.are_equal(a * b, both) else "venn.so_dependent"
    in_decimals = known.in_decimals and not known.total
    steps = [
        *_filling_in(known, list(map(known.region, events))),
        Step(say("venn.completed"), cases=_grid(known, NOWHERE, NOWHERE)),
        Step(say("venn.product", **names), times(chance(each, in_decimals) for each in (a, b))),
        Step(say(verdict, **names), chance(both, in_decimals)),
    ]
    return Steps(title, steps)


def diagram(known: Knowledge, hits: Region = NOWHERE, given: Region = NOWHERE) -> Diagram:
    amounts = (_amount(known, frozenset({cell})) for cell in range(known.cells))
    numbers = ["?" if amount is None else write(amount, TEXT) for amount in amounts]
    return Diagram(known.names, numbers, hits, given)


def panel(known: Knowledge) -> str:
    grid = _grid(known, NOWHERE, NOWHERE)
    table = markup.table(grid.header, grid.written(lambda cell: write(cell, TEXT)))
    parts = (markup.heading(_stated(known)), table, diagram(known).picture())
    return markup.panel(*parts, markup.small(say("venn.ask")))


def _stated(known: Knowledge) -> str:
    return listed(known.told(), 30)


def _amount(known: Knowledge, region: Region) -> Formula | None:
    value = facts.fixed(known.tables, region)
    return None if value is None else chance(value * (known.total or 1), known.in_decimals)


def _sum_over(known: Knowledge, region: Region) -> Formula | None:
    cells = [_amount(known, frozenset({cell})) for cell in sorted(region, reverse=True)]
    return _amount(known, region) if any(cell is None for cell in cells) else plus(cells)


def _filling_in(known: Knowledge, wanted: Sequence[Region]) -> list[Step]:
    key = "venn.stated_of" if known.total else "venn.stated"
    steps = [Step(say(key, facts=_stated(known), total=known.total))]
    for fact in (fact for fact in known.facts if fact.is_from_independence):
        steps.append(Step(say("venn.by_independence", name=fact.name), _share(known, fact)))
    deductions = Deductions(known)
    cells = [frozenset({cell}) for cell in reversed(range(known.cells))]
    settled = [cell for cell in cells if facts.fixed(known.tables, cell) is not None]
    open_regions = [region for region in wanted if not region <= NOWHERE.union(*settled)]
    sought = settled + open_regions
    if not all(region in deductions.lines for region in sought):
        return [*steps, *_equations(known)]
    rows = [
        (
            _name(known, deductions, line.region) + " = x" * (line.rule == "mix"),
            _rule(known, deductions, line),
            line.formula,
        )
        for line in deductions.leading_to(sought)
    ]
    header = (say("venn.sought"), say("venn.rule"), say("venn.working"))
    return steps + [Step(say("venn.fill_in"), cases=Cases(header, rows))] * bool(rows)


def _share(known: Knowledge, fact: facts.Fact) -> Formula:
    return chance(fact.value, known.in_decimals)


def _name(known: Knowledge, deductions: Deductions, region: Region) -> str:
    if region == known.everything:
        return str(known.total or 1)
    return say("venn.count" if known.total else "venn.chance", event=deductions.phrases[region])


def _rule(known: Knowledge, deductions: Deductions, line: Line) -> str:
    a, b, c = [*(_name(known, deductions, region) for region in line.used), "", ""][:3]
    return say(
        f"venn.rules.{line.rule}",
        a=a,
        b=b,
        c=c,
        given=line.conditional,
        other=line.second_conditional,
    )


def _equations(known: Knowledge) -> list[Step]:
    """Where no one line follows from the others, the facts are solved together."""
    order = list(reversed(range(known.cells)))
    letters = {cell: sympy.Symbol(letter) for cell, letter in zip(order, LETTERS, strict=False)}

    def total(region: Region) -> Formula:
        return plus(letters[cell] for cell in order if cell in region)

    whole = known.total or 1
    rows = [(say("show.sum"), total(known.everything), "=", chance(Fraction(whole), False))]
    for fact in known.facts:
        if fact.within is None:
            sides = total(fact.region), chance(fact.value * whole, known.in_decimals)
        else:
            sides = (
                total(fact.region & fact.within),
                times([_share(known, fact), total(fact.within)]),
            )
        rows.append((str(fact.name), sides[0], "=", sides[1]))
    if known.pair and not any(fact.is_from_independence for fact in known.facts):
        first, second = map(known.region, known.pair)
        name = say("venn.are_independent", first=known.pair[0], second=known.pair[1])
        both = times([whole] * (whole > 1) + [total(first & second)])
        rows.append((name, both, "=", times([total(first), total(second)])))
    header = (say("venn.stated_heading"), "", "", "")
    return [
        Step(say("venn.letters"), cases=_grid(known, NOWHERE, NOWHERE, letters)),
        Step(say("venn.equations"), cases=Cases(header, rows)),
    ]


def _grid(
    known: Knowledge, hits: Region, given: Region, letters: dict[int, Formula] | None = None
) -> Cases:
    """Two events go down and across. Of three, the second and third go down together."""
    first, *others = ((Phrase("name", n), negated(Phrase("name", n))) for n in known.names)
    rest = [Phrase("and", parts=parts) if parts[1:] else parts[0] for parts in product(*others)]
    if len(others) == 1:
        return _table(known, first, rest, hits, given, letters)
    return _table(known, rest, first, hits, given, letters)


def _table(
    known: Knowledge,
    rows: Sequence[Phrase],
    columns: Sequence[Phrase],
    hits: Region,
    given: Region,
    letters: dict[int, Formula] | None = None,
) -> Cases:
    def cell(region: Region, is_inner: bool) -> object:
        if letters and is_inner:
            return letters[min(region)]
        amount = "" if letters else _amount(known, region)
        content = "?" if amount is None else amount
        is_marked = is_inner and region and (region <= hits or region <= given)
        return markup.Marked(content, region <= hits) if is_marked else content

    def line(name: str, region: Region, is_inner: bool) -> list[object]:
        inner = (cell(region & known.region(column), is_inner) for column in columns)
        return [markup.RowHeading(name), *inner, cell(region, False)]

    lines = [line(str(row), known.region(row), True) for row in rows]
    header = ("", *map(str, columns), say("show.sum"))
    return Cases(header, [*lines, line(say("show.sum"), known.everything, False)])
