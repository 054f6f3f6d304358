"""The kinds of array that sampling works with."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

CELLS_AT_ONCE = 4_000_000  # larger arrays are worked through in parts, to bound the memory


def distinct_rows(rows: Ints) -> tuple[Ints, Ints]:
    """The different rows, and which of them each row is. Far quicker than `unique(axis=0)`."""
    which = np.zeros(len(rows), dtype=np.int64)
    first = np.zeros(min(1, len(rows)), dtype=np.int64)
    for column in rows.T:
        values, ranks = np.unique(column, return_inverse=True)
        _, first, which = np.unique(
            which * len(values) + ranks, return_index=True, return_inverse=True
        )
    return rows[first], which
