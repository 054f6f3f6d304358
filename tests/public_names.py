"""List all that a program may rely on. Run this to record names that were added on purpose.

python -m tests.public_names
"""

import argparse
import ast
import dataclasses
import enum
import inspect
import pkgutil

import cardmath as cm
import cardmath_widgets
from cardmath import cambio, classroom, cli, five_alive, room
from tests.helpers import DATA

RECORD = DATA / "public-names.txt"
PACKAGES = (cm, cambio, five_alive, classroom, room, cardmath_widgets)
# Users get these from calls, and never make them. So their members count, and not their arguments.
RESULTS = """
chance.problems.solving.Solutions
chance.decks.draw.Draw chance.answers.sample.Sample present.worked.steps.Steps
present.worked.steps.Step chance.answers.two_way.JointDistribution
 coach.advice.Advice coach.advice.Option coach.reviews.Review
coach.reviews.Decision play.bots.Bot coach.strategy.StrategyCard simulation.results.Results
classroom.exercises.Reply classroom.results.pooling.Pool classroom.results.groups.Group
classroom.results.reports.Report play.search.reasons.Figure
classroom.printouts.pages.Printout classroom.printouts.worksheets.Worksheets
classroom.printouts.curriculum_map.Curriculum
"""
NEVER_MADE = (
    *(cm.Chance, cm.Comparison, cm.Hand, cm.Outcomes, cm.Question),
    *(cambio.View, cambio.Action, five_alive.View, room.Room),
)


def _is_ours(thing):
    return getattr(thing, "__module__", "").startswith("cardmath")


def _arguments(name, function):
    """A line for each argument, so that adding an optional one changes no other line."""
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, parameter in enumerate(parameters):
        if not parameter.name.startswith("_"):
            bare = parameter.replace(annotation=parameter.empty)
            is_named = parameter.kind in (parameter.KEYWORD_ONLY, parameter.VAR_KEYWORD)
            yield f"{name}({'keyword' if is_named else place}: {bare})"


# Other folders use these, so they have no underscore. docs/api.md says that they may change.
NOT_PROMISED = {"calculation", "spec", "lines", "shown", "extras", "reply_to"}


def _members(name, kind):
    names = (
        {field.name for field in dataclasses.fields(kind)}
        if dataclasses.is_dataclass(kind)
        else set()
    )
    for base in filter(_is_ours, kind.__mro__):
        names |= {*vars(base), *inspect.get_annotations(base)}
        if "__init__" in vars(base) and not dataclasses.is_dataclass(base):
            names |= set(_assigned(base))
    for member in sorted(each for each in names - NOT_PROMISED if not each.startswith("_")):
        yield f"{name}.{member}"
        if inspect.isroutine(value := getattr(kind, member, None)) and _is_ours(value):
            yield from _arguments(f"{name}.{member}", value)


def _assigned(kind):
    tree = ast.parse(inspect.getsource(kind))
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield from [node.attr] * (getattr(node.value, "id", "") == "self")


def _commands(name, parser):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for word, inner in action.choices.items():
                yield from _commands(f"{name} {word}", inner)
        else:
            yield from (f"{name} {word}" for word in action.option_strings or [action.metavar])


def public_names():
    for package in PACKAGES:
        for short in package.__all__:
            name, thing = f"{package.__name__}.{short}", getattr(package, short)
            yield name
            if inspect.isfunction(thing):
                yield from _arguments(name, thing)
            elif inspect.isclass(thing):
                if not issubclass(thing, (enum.Enum, Exception, *NEVER_MADE)):
                    yield from _arguments(
                        name, thing if issubclass(thing, str | tuple) else thing.__init__
                    )
                yield from _members(name, thing)
    for package in (cm.chance, cm.coach, cm.simulation):
        yield from (f"{package.__name__}.{name}" for name in package.__all__)
    for path in RESULTS.split():
        yield from _members(
            f"a {path.rpartition('.')[2]}", pkgutil.resolve_name(f"cardmath.{path}")
        )
    yield from _commands("cardmath", cli._parser())


if __name__ == "__main__":
    kept = RECORD.read_text(encoding="utf-8").splitlines() if RECORD.exists() else []
    RECORD.write_text("\n".join(sorted({*kept, *public_names()})) + "\n", encoding="utf-8")
