"""The kinds of array that sampling works with."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Marks = NDArray[np.integer]  # of the shortest kind that holds them


def along_rows(operation: str, cells: Marks) -> Marks:
    """One of numpy's operations, such as "add", over each row. Short rows go quicker as columns."""
    if cells.shape[1] < 32:
        cells = np.asfortranarray(cells)
    results: Marks = getattr(np, operation).reduce(cells, axis=1, dtype=cells.dtype)
    return results


def distinct_rows(rows: Ints) -> tuple[Ints, Ints]:
    """The different rows, and which of them each row is. Far quicker than `unique(axis=0)`."""
    kinds, which = min(1, len(rows)), np.zeros(len(rows), dtype=np.int64)
    for column in rows.T:
        if kinds == len(rows):  # they already differ
            break
        values, ranks = _ranked(column)
        kinds, which = (values, ranks) if kinds == 1 else _ranked(which * values + ranks)
    examples = np.empty(kinds, dtype=np.int64)
    examples[which] = np.arange(len(rows))
    return rows[examples], which


def _ranked(values: Marks) -> tuple[int, Ints]:
    """How many different values there are, and the place of each among them."""
    low = values.min()
    if values.dtype.kind != "i" or int(values.max()) - int(low) > 4 * len(values):
        different, ranks = np.unique(values, return_inverse=True)
        return len(different), ranks
    above = values.astype(np.int64) - low  # close together, so they need no sorting
    places = np.cumsum(np.bincount(above) > 0) - 1
    return int(places[-1]) + 1, places.take(above)


def sorted_rows(cells: Marks) -> Marks:
    """numpy sorts whole numbers of 32 bits far quicker than shorter ones."""
    return np.sort(cells.astype(np.promote_types(cells.dtype, np.int32), order="C"), axis=1)
