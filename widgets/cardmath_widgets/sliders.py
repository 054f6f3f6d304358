"""Sliders that redraw an answer as they move."""

from collections.abc import Callable
from typing import Any

import ipywidgets
from IPython.core.formatters import DisplayFormatter

from cardmath import SettingError
from cardmath.activity.explorer import ExplorerActivity
from cardmath.language import quoted, say
from cardmath_widgets.adapter import NOTEBOOK


class Explorer(ipywidgets.VBox):  # type: ignore[misc]
    """Like `ipywidgets.interactive`, but it shows what `ask` returns, and shows a refusal as text.

    Each keyword is a control: a widget, `(low, high, start)` for a slider, or a list of choices.
    `ask` may return a question, steps, a figure or anything else that shows itself, or a list.
    """

    def __init__(self, ask: Callable[..., object], **controls: object) -> None:
        self.controls = {name: _control(name, spec) for name, spec in controls.items()}
        self._activity = ExplorerActivity(ask, self._values())
        self.output = ipywidgets.Output()
        row = ipywidgets.Box(list(self.controls.values()), layout={"flex_flow": "row wrap"})
        super().__init__([row, self.output])
        for control in self.controls.values():
            control.observe(self._move, "value")
        self._redraw()

    def __repr__(self) -> str:
        return f"Explorer({', '.join(self.controls)}): {self._summary()}"

    def _values(self) -> dict[str, object]:
        return {name: control.value for name, control in self.controls.items()}

    def _move(self, _change: object) -> None:
        self._activity.handle(NOTEBOOK, {"type": "move", "values": self._values()}, now=0)
        self._redraw()

    def _redraw(self) -> None:
        # Setting the outputs in one step never flickers, and adds nothing to the cell's own.
        self.output.outputs = tuple(
            {"output_type": "display_data", "data": _bundle(each), "metadata": {}}
            for each in self._activity.answers
        )

    def _summary(self) -> str:
        first: Any = self._activity.answers[0]
        return str(first.layout.title.text if hasattr(first, "to_plotly_json") else first)


def _control(name: str, spec: object) -> ipywidgets.Widget:
    if isinstance(spec, ipywidgets.Widget):
        return spec
    look = {"description": name.replace("_", " "), "style": {"description_width": "initial"}}
    if isinstance(spec, list):
        return ipywidgets.SelectionSlider(options=spec, continuous_update=False, **look)
    if not isinstance(spec, tuple) or len(spec) != 3:
        raise SettingError(say("play.slider", name=name, value=quoted(spec)))
    low, high, start = spec
    return ipywidgets.IntSlider(start, min=low, max=high, continuous_update=False, **look)


def _bundle(answer: Any) -> dict[str, Any]:
    if isinstance(answer, str):
        return {"text/plain": answer}
    if hasattr(answer, "to_plotly_json"):
        return {"text/plain": "", **answer._repr_mimebundle_()}
    data, _ = DisplayFormatter().format(answer)  # type: ignore[no-untyped-call]
    return dict(data)
