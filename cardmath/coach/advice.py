"""Advice on one decision: the legal actions, best first."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, overload

from cardmath.chance import Estimate, naming
from cardmath.errors import IllegalMoveError
from cardmath.games import spec_of
from cardmath.language import listed, quoted, say
from cardmath.play.search.reasons import Figure, Reason
from cardmath.present import markup, numerals, plain_text

if TYPE_CHECKING:
    import plotly.graph_objects as plotly

MOST_SHOWN, MOST_NAMED = 8, 2
ABOUT_AS_GOOD = 0.02  # a close move that is further behind than this is not called as good


@dataclass(frozen=True)
class Option:
    """`chance` is to win the game after `action`. A solved or certain one has no interval."""

    action: str
    chance: Estimate
    is_close: bool  # no mistake: too close to tell from the best, or from the best plain move
    is_certain: bool  # it wins whatever the others hold or do
    is_bluff: bool  # it leads only if an opponent is fooled
    score: float  # the chance, less what a penalty is expected to cost
    _reason: Callable[[], Reason] = field(repr=False, compare=False)

    @property
    def reason(self) -> str:
        """What speaks for this action beside the best other one, in one line."""
        return str(self._because)

    @property
    def reason_parts(self) -> tuple[str | Figure, ...]:
        """The same line in pieces. Each number is a `Figure`, which can `explain()` itself."""
        return tuple(self._because.parts())

    @property
    def figures(self) -> list[Figure]:
        return [part for part in self.reason_parts if isinstance(part, Figure)]

    @cached_property
    def _because(self) -> Reason:
        return self._reason()

    def __getstate__(self) -> dict[str, object]:
        """A copy takes the finished reason, and leaves the search behind."""
        return vars(self) | {"_reason": partial(copy, self._because)}


class Advice(Sequence[Option]):
    """The options, best first. `advice[0]` is one by its place, and `advice["call"]` by name."""

    def __init__(self, options: Iterable[Option]) -> None:
        self._options = tuple(options)

    @property
    def best(self) -> Option:
        return self._options[0]

    @property
    def is_clear(self) -> bool:
        """Whether the best option stands apart from all the others."""
        return not any(option.is_close for option in self._options[1:])

    @property
    def reason(self) -> str:
        return self.best.reason

    def plot(self) -> "plotly.Figure":
        from cardmath.present.plots.style import as_text, figure, intervals

        shown = self._options[: 2 * MOST_SHOWN]
        axes = {
            "xaxis_type": "category",
            "yaxis": {"title": say("coach.to_win"), "tickformat": "~%"},
        }
        result = figure(self.verdict, self.reason, **axes)
        names, chances = [as_text(naming.label(o.action)) for o in shown], [o.chance for o in shown]
        return result.add_trace(intervals(names, chances, say("coach.to_win")))

    @overload
    def __getitem__(self, index: int | str) -> Option: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Option, ...]: ...
    def __getitem__(self, index: int | str | slice) -> Option | tuple[Option, ...]:
        if isinstance(index, slice) or hasattr(index, "__index__"):
            return self._options[index]
        if option := self._named(index):
            return option
        legal = listed((option.action for option in self._options), 12)
        raise IllegalMoveError(say("coach.no_such_option", value=quoted(index), legal=legal))

    def __contains__(self, item: object) -> bool:
        return item in self._options or self._named(item) is not None

    def _named(self, notation: object) -> Option | None:
        with suppress(IllegalMoveError):
            action = spec_of(type(self.best.action).__module__).read_action(notation)
            return next((option for option in self._options if option.action == action), None)
        return None

    def __len__(self) -> int:
        return len(self._options)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Advice) and self._options == other._options

    def __hash__(self) -> int:
        return hash(self._options)

    def __repr__(self) -> str:
        return f"{self.verdict} {self.reason}\n{plain_text.text_table(*self._table())}"

    def _repr_html_(self) -> str:
        header, rows = self._table()
        bars = [markup.bar(option.chance.value) for option in self._options[:MOST_SHOWN]] + [""]
        table = markup.table((*header, ""), [(*r, b) for r, b in zip(rows, bars, strict=False)])
        parts = markup.heading(self.verdict), markup.line(self.reason), table
        return markup.panel(*parts, markup.small(self._method()))

    def _method(self) -> str:
        chances = [option.chance for option in self[:MOST_SHOWN]]
        ways = {"sampled" if c.trials else "learnt" for c in chances if c.low < c.high}
        keys = [*sorted(ways or {"solved"}, reverse=True), "figures"]
        return " ".join(say(f"coach.method.{key}") for key in keys)

    @property
    def verdict(self) -> str:
        """The move to play, and in passing any that is about as good."""
        best = self.best
        if best.is_certain:
            return say("coach.certain", action=best.action)
        if best.is_bluff:
            plain = next(option for option in self._options if not option.is_bluff)
            return say("coach.bluff", action=best.action, plain=plain.action)
        # Another move is named only if its figure is no lower. Alike moves share one figure.
        named = {best.chance: best}
        for option in self._options:
            if option.is_close and option.score >= best.score and not option.is_bluff:
                named.setdefault(option.chance, option)
        others = [say("coach.one_action", action=each.action) for each in named.values()][1:]
        key = "coach.as_good" if others else "coach.best"
        return say(key, action=best.action, others=listed(others[:MOST_NAMED]))

    def _table(self) -> tuple[list[str], list[tuple[object, ...]]]:
        has_penalty = any(abs(o.score - o.chance.value) > 1e-9 for o in self._options)
        header = [say("coach.action"), say("coach.chance"), say("coach.score")]
        if not has_penalty:
            header.pop()
        rows: list[tuple[object, ...]] = [
            (naming.label(o.action), _shown(o), numerals.signed(o.score, 2))[: len(header)]
            for o in self[:MOST_SHOWN]
        ]
        if len(self) > MOST_SHOWN:
            rows.append((say("show.more", count=len(self) - MOST_SHOWN), *[""] * (len(header) - 1)))
        return header, rows


def _shown(option: Option) -> str:
    chance = option.chance
    if option.is_certain:
        return say("coach.sure")
    if chance.low == chance.high:
        return say("coach.solved", chance=numerals.percent(min(chance.value, 1 - 1e-12)))
    if not chance.trials:
        return say("coach.estimated", chance=chance)
    return say("coach.as_a_bluff", chance=chance) if option.is_bluff else str(chance)
