"""How people play Cambio: the small model that the reading and the coach rest on.

An opponent has one of a few styles, and you do not know which. A style gives the chance of each
choice, for each card that they might be holding, and says how they read your own choices.
"""

from dataclasses import dataclass

from cardmath.arguments import check_number, clamped_chance


@dataclass(frozen=True)
class Style:
    """One way to play. Worths are in points, and shares and chances are from 0 to 1."""

    name: str = "yours"
    share: float = 1.0  # how common it is, beside the other styles
    keeps: float = 6.5  # they swap an unseen card for one worth less than this
    wavers: float = 0.5  # over how many points a comparison goes from "yes" to "no"
    slip: float = 0.03  # how often a choice is made at random
    misses: float = 0.1  # how often they fail to stick a card that they have seen
    calls_ahead_by: float = 3.0  # the lead that they think they need to call
    calls_at: float | None = None  # or the sum that they call on, whatever the others hold
    trusts: float = 1.0  # how far they take a card that you kept to be low
    pairs: float = 0.0  # how far they choose a swap for the stick that it sets up
    is_learnt: bool = False  # playouts use the learnt player, and a reading the other fields

    def __post_init__(self) -> None:
        check_number("share", self.share, 1e-9, 1e9)
        check_number("wavers", self.wavers, 0.01, 100)
        for name in ("slip", "misses", "trusts", "pairs"):
            object.__setattr__(self, name, clamped_chance(getattr(self, name)))
            check_number(name, getattr(self, name), 0, 1)
        check_number("keeps", self.keeps, -1000, 1000)
        check_number("calls_ahead_by", self.calls_ahead_by, -1000, 1000)
        if self.calls_at is not None:
            check_number("calls_at", self.calls_at, -1000, 1000)


STYLES = (
    Style("careful", share=0.26, keeps=7.8, wavers=0.25, slip=0.005, misses=0.01),
    Style(
        "sharp",
        share=1.5,
        keeps=6.75,
        wavers=0.7,
        slip=0.4,
        misses=0.02,
        calls_ahead_by=1,
        trusts=0.7,
        is_learnt=True,
    ),
    Style("bold", share=0.12, keeps=13, wavers=1.5, slip=0.08, misses=0.02, calls_ahead_by=-2),
    Style("wary", share=0.12, keeps=7, wavers=0.5, slip=0.03, misses=0.03, trusts=0.3, pairs=1),
    Style("own_sum", share=0.13, keeps=6, wavers=0.4, slip=0.02, calls_at=8, trusts=0),
    Style("choosy", share=0.08, keeps=4.5, slip=0.03, misses=0.2, calls_at=5, trusts=0),
    Style("hasty", share=0.05, keeps=7, slip=0.05, misses=0.2, calls_at=15, trusts=0),
    Style("casual", share=0.06, keeps=6, wavers=1, slip=0.2, misses=0.5, calls_at=10, trusts=0.5),
    Style("careless", share=0.02, slip=1.0, misses=1.0),
)
PLAIN_STYLES = tuple(style for style in STYLES if not style.is_learnt)

# What all styles share, in points.
POWER_IS_WORTH = 2.0  # when choosing between a swap and a power
TRADES_AROUND = 3.0  # a card given away tends to be above this, and one taken below it
TRADE_VAGUENESS = 4.0  # trades and calls are judged this many times more loosely than swaps
CALL_VAGUENESS = 4.0
DOUBT = 3.0  # added to each of their own cards that they have not seen, when thinking of a call
LEARNT_TRADE_IS_WORTH = 8.0  # more, to a learnt player: it throws even a red king for its trade
# A learnt player has no such DOUBT, and calls early. So between two players, each round
# with no call makes it this much less likely, beside the other styles, that they are one.
LEARNT_PLAYS_ON = 0.7
