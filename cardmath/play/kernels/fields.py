"""A kernel's state is written as a class, and numba gets it as a record of the same fields.

An `int` or a `float` takes 8 bytes. Any other field is `Annotated` with its numpy type, and an
array with its shape too.
"""

from collections.abc import MutableSequence
from inspect import get_annotations
from typing import get_args

Row = MutableSequence[int]  # an array when compiled, and a list when not
FloatRow = MutableSequence[float]
_PLAIN = {int: ("i8",), float: ("f8",)}


def fields_of(*classes: type) -> list[tuple[object, ...]]:
    """In the order given. A field that is named twice keeps its first place and its last type."""
    hints = {name: hint for each in classes for name, hint in get_annotations(each).items()}
    return [(name, *(_PLAIN.get(hint) or get_args(hint)[1:])) for name, hint in hints.items()]
