"""Read a notebook as a page: its prose, and the boxes that its code would show.

A notebook that does more than this can follow stays a notebook, and opens in JupyterLite.
"""

import ast
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from cardmath.site.worker.opening import Plan

Cell = tuple[str, str]  # its type and its source
WIDGETS = {
    "CambioTable": ("table", "cambio"),
    "FiveAliveTable": ("table", "five_alive"),
    "CambioCalculator": ("calculator", "cambio"),
    "FiveAliveCalculator": ("calculator", "five_alive"),
    "ProblemForm": ("problems", ""),
}
_IMPORTS = r"(?:import cardmath as cm\n|from cardmath_widgets import \w+\n)+"
_SPEAKING = _IMPORTS + r"cm\.set_language\('(?P<language>\w+)'\)\n"
_OPENINGS = {
    "widget": _IMPORTS + rf"(?P<subject>{'|'.join(WIDGETS)})\(language='(?P<language>\w+)'\)",
    "speaking widget": _SPEAKING + rf"(?P<subject>{'|'.join(WIDGETS)})\(\)",
    "lesson": _SPEAKING + r"lesson = Lesson\((?P<subject>\d+)\)\n(?P<call>.*)",
    "teacher": _SPEAKING + r"kit = TeachersKit\((?P<subject>)\)\n(?P<call>.*)",
}
_LESSON_PARTS = "predict|play|pool|picture|derive|exit_question|decide|build_a_bot|hand_in"
_CALLS = {
    "lesson": rf"lesson\.(?:({_LESSON_PARTS})\(\)|(practice)\((\d+)\))",
    "teacher": r"kit\.(printouts|board|report)\(\)",
}


@dataclass(frozen=True)
class Section:
    kind: Literal["prose", "box", "code"]
    source: str = ""


@dataclass(frozen=True)
class Outline:
    plan: Plan
    sections: list[Section]


def outline_of(path: str, cells: Sequence[Cell], examples: Collection[str]) -> Outline | None:
    """`examples` is the code that a page may show without running it."""
    plan, sections = None, []
    for kind, source in cells:
        if kind == "markdown" and "attachment:" not in source:
            sections.append(Section("prose", source))
        elif kind != "code":
            return None
        elif plan is None:
            if (plan := _opening(path, _tidied(source))) is None:
                return None
            sections.append(Section("box"))
        elif (call := _call(plan.kind, _tidied(source))) and call not in plan.parts:
            plan.parts.append(call)
            sections.append(Section("box"))
        elif source in examples and not call:
            sections.append(Section("code", source))
        else:
            return None
    return Outline(plan, sections) if plan else None


def _opening(path: str, code: str) -> Plan | None:
    for kind, pattern in _OPENINGS.items():
        found = re.fullmatch(pattern, code)
        if found and kind.endswith("widget"):
            return Plan(*WIDGETS[found["subject"]], [], found["language"], path)
        if found and (call := _call(kind, found["call"])):
            return Plan(kind, found["subject"], [call], found["language"], path)
    return None


def _call(kind: str, code: str) -> str | None:
    found = re.fullmatch(_CALLS[kind], code) if kind in _CALLS else None
    return " ".join(filter(None, found.groups())) if found else None


def _tidied(code: str) -> str:
    """The same code without its comments and blank lines, and with one kind of quotes."""
    try:
        return ast.unparse(ast.parse(code))
    except (SyntaxError, ValueError, RecursionError):
        return ""
