from collections.abc import Iterator

import numpy as np

from cases import SHIFTS, Case, Contestant, aligned, moving


def version() -> str:
    return np.__version__


def contestants(c: Case) -> Iterator[Contestant]:
    if c.family == "remap":
        index, tiled = c.row.astype(np.intp) * 512 + c.col, aligned(np.tile(c.src, (2, 2))).ravel()
        frames = ((tiled[r * 512 + a :], index, None, c.out, "wrap") for r, a in SHIFTS)
        yield Contestant("numpy", moving(np.ndarray.take, frames))
