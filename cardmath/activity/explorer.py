"""A question that is asked again each time that one of its sliders moves."""

from collections.abc import Callable, Mapping

from cardmath.activity.base import Activity
from cardmath.activity.messages import Press, Scene, Viewer, bad_field
from cardmath.errors import CardmathError


class ExplorerActivity(Activity):
    """`ask` takes the `values` as keywords, and gives one answer or a list of them."""

    def __init__(self, ask: Callable[..., object], values: Mapping[str, object]) -> None:
        super().__init__()
        self._ask, self.values = ask, dict(values)
        self.answers = self._answers()

    def draw(self, viewer: Viewer) -> Scene:
        values = {name: str(value) for name, value in self.values.items()}
        return {"kind": "explorer", "values": values, "answers": list(map(_shown, self.answers))}

    def on_move(self, press: Press) -> None:
        moved = press.record("values").data
        if moved.keys() - self.values.keys():
            raise bad_field("values")
        self.values.update(moved)
        self.answers = self._answers()

    def _answers(self) -> list[object]:
        try:
            answer = self._ask(**self.values)
        except CardmathError as refusal:
            answer = str(refusal)
        except Exception as error:  # it is the user's own function, so its error is the answer
            answer = repr(error)
        return answer if isinstance(answer, list) else [answer]


def _shown(answer: object) -> Scene:
    if hasattr(answer, "to_plotly_json") and hasattr(answer, "to_json"):
        return {"figure": answer.to_json()}
    return (
        {"markup": answer._repr_html_()}
        if hasattr(answer, "_repr_html_")
        else {"text": str(answer)}
    )
