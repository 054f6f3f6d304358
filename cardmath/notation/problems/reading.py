"""From the fields of a problem to the kind of problem that they make."""

from cardmath.arguments import is_number
from cardmath.chance.naming import written
from cardmath.errors import SettingError
from cardmath.language import listed, quoted, say
from cardmath.notation.problems.base import Problem
from cardmath.notation.problems.draws import DrawsProblem
from cardmath.notation.problems.fields import Fields
from cardmath.notation.problems.games import GameProblem
from cardmath.notation.problems.stories import StoryProblem
from cardmath.notation.problems.variables import VariableProblem
from cardmath.notation.problems.venns import FactsProblem
from cardmath.notation.problems.waits import WaitProblem
from cardmath.notation.text.words import in_field, lines_of

SOURCES = ("bag", "spinner", "stages", "facts", "variable")
KEYWORDS = (
    *SOURCES,
    "draws",
    "put_back",
    "noun",
    "ask",
    "given",
    "answer",
    "until",
    "prizes",
    "price",
)


def read_problem(**typed: object) -> Problem:
    for name in (name for name in typed if name not in KEYWORDS):
        raise SettingError(say("notation.no_such_field", name=quoted(name), known=listed(KEYWORDS)))
    texts = {name: _text(name, value) for name, value in typed.items() if value is not None}
    fields = Fields({name: text for name, text in texts.items() if text})
    sources = [name for name in SOURCES if name in fields]
    if len(sources) != 1:
        raise SettingError(say("notation.one_source"))
    if "facts" in fields:
        fields.allow_only("facts", "ask", "given", "answer")
        return FactsProblem(fields)
    if "variable" in fields:
        fields.allow_only("variable", "ask", "given", "answer")
        return VariableProblem(fields)
    if "stages" in fields:
        fields.allow_only("stages", "draws", "put_back", "ask", "given", "answer")
        return StoryProblem(fields)
    usual = (*sources, "put_back", "noun", "answer")
    if "until" in fields:
        fields.allow_only("until", "ask", *usual)
        return WaitProblem(fields)
    if "prizes" in fields or "price" in fields:
        fields.allow_only("prizes", "price", "draws", "ask", *usual)
        return GameProblem(fields)
    return DrawsProblem(fields)


def _text(name: str, value: object) -> str:
    """Empty if there are no words in it. A number stands for itself, and True for "yes"."""
    if isinstance(value, bool):
        value = "yes" if value else "no"
    elif is_number(value) and name not in SOURCES:
        value = written(value)
    elif name == "noun" and isinstance(value, tuple):
        value = ", ".join(map(str, value))
    with in_field(name):
        return str(value) if lines_of(value) else ""
