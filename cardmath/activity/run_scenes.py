"""A student's trials, as the page plays them: what came out, the count and the estimate's plot."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from cardmath.activity.felt.scenes import Face

Look: TypeAlias = Literal[
    "bag", "deck", "ball", "card", "coin", "die", "wheel", "word", "hit", "miss"
]


class Piece(TypedDict):
    """Something that came out, or what it comes from."""

    look: Look
    name: str
    mark: NotRequired[str]  # what is written on it, if that is not its name
    paint: NotRequired[str]
    turn: NotRequired[float]  # where a wheel's arrow stops, as a share of the circle
    face: NotRequired[Face]  # a game's card, which that game draws


class Run(TypedDict):
    """It holds only what the student's own trials have shown, and never the exact answer."""

    kind: Literal["run"]
    whose: str  # another student's trials are not played as if they were new
    source: Piece
    sectors: list[tuple[str, float]]  # a wheel's paints and shares. With none, it is covered.
    pieces: list[Piece]
    recent: list[tuple[list[int], float]]  # the last trials: the places of their pieces, and scores
    strip: str  # "1" for each of the last successes, and "0" for each failure
    trials: int
    score: float
    is_mean: bool
    chart: str
    until: int  # the end of the chart's axis
    # The rest is markup, but for `trial`, where the page fills in "{number}".
    trial: str
    counted: str
    verdicts: tuple[str, str]  # of a failure, and of a success
    summary: str
