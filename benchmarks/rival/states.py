"""The kernels' rules, compiled for many tables at once."""

import inspect
import re

import numpy as np
from numba.extending import register_jitable

from cardmath.play.kernels import compiling, streams  # noqa: F401 - it teaches numba the shuffle

ILLEGAL = NO_MOVE = -1


def let_numba_call(*functions):
    for function in functions:
        register_jitable(function)


def state_type(kernel, rules, *more_names, own=(), **sizes):
    """Only the fields that the rules use, so that a table is cheap to copy."""
    let_numba_call(
        *(
            f
            for _, f in inspect.getmembers(rules, inspect.isfunction)
            if f.__module__ == rules.__name__
        )
    )
    used = {*re.findall(r"\bs\.(\w+)", inspect.getsource(rules)), *more_names}
    fields = [(*f[:2], sizes[f[0]]) if f[0] in sizes else f for f in kernel.FIELDS if f[0] in used]
    return np.dtype([*fields, *own], align=True)


def table_with(state, values):
    """An array of one table. A value for an array field fills it from the start."""
    table = np.zeros(1, state)
    for name in values.keys() & set(state.names):
        if state[name].shape:
            table[name][0, : len(values[name])] = values[name]
        else:
            table[name] = values[name]
    return table


let_numba_call(streams.shuffle, streams.bring_to_top, streams.seed_streams, streams.bot_seed)
