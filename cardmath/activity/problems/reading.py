"""Read a form's fields with the notation. Reading happens at every key, and solving later."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from typing import TYPE_CHECKING

from cardmath import notation
from cardmath.activity.problems.kinds import Form, Typed
from cardmath.chance.questions.question import Chance, Question
from cardmath.errors import CardmathError, NoExactAnswerError, WordingError
from cardmath.language import say

if TYPE_CHECKING:
    from cardmath.notation.problems.base import Problem
    from cardmath.present.worked.steps import Steps

LONGEST_FIELD = 4_000
# If these cannot be read, what is drawn from can still be said back.
LEFT_OUT_IN_TURN = ("answer", "given", "ask", "price", "prizes", "until", "noun", "draws")
# A problem's steps, by each method that suits it. The first is the textbook's choice.
Worked = Mapping[str, Callable[[], "Steps"]]


@dataclass(frozen=True)
class Refusal:
    """`field` is empty if it is about the problem as a whole."""

    words: str = ""
    field: str = ""


class Reading:
    """`problem` is as much as could be read, and `refusal` says what is wrong with the rest."""

    def __init__(self, form: Form, typed: Typed) -> None:
        self.form, self.typed = form, dict(typed)
        self.problem: Problem | None = None
        self.refusal: Refusal | None = None
        self.said: list[str] = []
        self.asks_put_back = False
        self._keywords = _keywords(form, typed)
        if long := [name for name in form.fields if len(typed[name]) > LONGEST_FIELD]:
            words = say("problem.too_long", field=form.label(long[0]), most=f"{LONGEST_FIELD:,}")
            self.refusal = Refusal(words, long[0])
        elif not {"bag", "spinner", "stages", "facts", "variable"} & set(self._empty()):
            self._read_what_can_be()

    def obstacle(self) -> Refusal | None:
        """What must be put right before it is solved."""
        if self.refusal:
            return self.refusal
        for name in self._empty():
            key = "problem.no_facts" if name == "facts" else "problem.empty"
            return Refusal(say(key, field=self.form.label(name)), name)
        if self.asks_put_back and not self.typed["put_back"]:
            return Refusal(say("problem.needs_put_back"), "put_back")
        return None

    def worked(self) -> Worked:
        """Call it once there is no obstacle. A page cannot be stopped, so no long count starts."""
        assert self.problem
        question = self.problem.question()
        if not isinstance(question, Question):
            return {"": question.explain}
        if not question.is_instant():
            raise NoExactAnswerError(say("problem.too_large"))
        names = [*(question.methods or [""])]
        if isinstance(question, Chance) and question.is_near_normal:
            names.append("normal")
        return {name: partial(question.explain, name or None) for name in names}

    def placed(self, error: CardmathError) -> Refusal:
        """The refusal, with the field that it is about."""
        if not isinstance(error, WordingError):
            return Refusal(str(error))
        if error.field == "facts" and (table := _rows(self.typed["table"])):
            lines = self.typed["facts"].rstrip().splitlines()
            if not lines or (error.line or 0) > len(lines):
                # A message counts its lines from the top, so the table goes first.
                try:
                    notation.read_problem(facts="\n".join([*table, *lines]))
                except CardmathError as again:
                    error = again
                return Refusal(str(error), "table")
        return Refusal(str(error), error.field if error.field in self.form.fields else "")

    def _empty(self) -> list[str]:
        needs = (name for name in self.form.needs if name in self.form.fields)
        return [name for name in needs if not self._keywords[name].strip()]

    def _read_what_can_be(self) -> None:
        for count in range(len(LEFT_OUT_IN_TURN) + 1):
            left_out = LEFT_OUT_IN_TURN[:count]
            if count and not self._keywords.get(left_out[-1]):
                continue
            try:
                return self._read(left_out)
            except CardmathError as error:
                self.refusal = self.refusal or self.placed(error)
                if isinstance(error, WordingError) and error.field not in LEFT_OUT_IN_TURN:
                    break
        return None

    def _read(self, left_out: Collection[str]) -> None:
        """It reads just once, unless the answer to "put back?" turns out not to matter."""
        keywords = {name: text for name, text in self._keywords.items() if name not in left_out}
        read, answer = partial(notation.read_problem, **keywords), self.typed.get("put_back")
        try:
            problem = read(put_back=None if answer is None else answer != "no")
        except WordingError as error:
            if answer != "no" or error.field in ("ask", "given", "until", "answer"):
                raise
            problem = read(put_back=True)  # then no number of draws is too many
            if problem.said_put_back:
                self.asks_put_back = True
                raise
        self.asks_put_back |= answer is not None and bool(problem.said_put_back)
        self.problem = problem if answer is None or problem.said_put_back else read()
        self.said = self.problem.said()
        if answer == "":
            unsure = say("problem.unsure")
            self.said = [unsure if x == problem.said_put_back else x for x in self.said]
        # Without these the notation takes one draw, which the teacher has not said.
        if {"draws", "until"} & {*self._empty(), *left_out} & {*self.form.needs}:
            self.said = self.said[:1]


def _keywords(form: Form, typed: Typed) -> Typed:
    keywords = {name: typed[name] for name in form.fields if name != "put_back"}
    if form.source in ("dice", "coins"):
        sides = keywords.pop("sides", "")
        keywords["spinner"] = f"1 to {sides}" if sides else say("problem.coin_faces")
        keywords["noun"] = say(f"problem.nouns.{form.source}")
    if form.kind == "facts":
        lines = [*typed["facts"].rstrip().splitlines(), *_rows(keywords.pop("table"))]
        keywords["facts"] = "\n".join(lines)
    return keywords


def _rows(grid: str) -> list[str]:
    """The grid's lines, without the rows and columns that were left blank."""
    rows = [line.split("\t") for line in grid.split("\n") if line.strip()]
    columns = enumerate(zip_longest(*rows, fillvalue=""))
    used = [column for place, column in columns if not place or "".join(column).strip()]
    return ["\t".join(row) for row in zip(*used, strict=True)]
