"""Sampling with numpy. Nothing that `import cardmath` reaches may import this at its top."""

from cardmath.chance.sampling.arrays import Floats, Ints, Marks, distinct_rows
from cardmath.chance.sampling.batches import Batch, Sampler, Tally
from cardmath.chance.sampling.dealing import deal_cards
from cardmath.chance.sampling.weights import pick, resampled, worth_of

__all__ = [
    "Batch",
    "Floats",
    "Ints",
    "Marks",
    "Sampler",
    "Tally",
    "deal_cards",
    "distinct_rows",
    "pick",
    "resampled",
    "worth_of",
]
