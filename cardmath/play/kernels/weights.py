"""Where a learnt player's weights are kept: beside its kernel, at half precision."""

from functools import cache
from pathlib import Path
from types import ModuleType

import numpy as np

from cardmath.play.kernels.network import LAYERS, Singles


def weights_file(kernel: ModuleType) -> Path:
    return Path(str(kernel.__file__)).with_name("weights.npz")


@cache
def weights_of(kernel: ModuleType) -> dict[str, Singles]:
    """The learnt weights, as fields of the kernel's state."""
    with np.load(weights_file(kernel)) as layers:
        return {name: layers[name].astype(np.float32)[None] for name in LAYERS}
