from collections.abc import Iterator
from functools import partial

import cv2
import numpy as np

from cases import SHIFTS, Case, Contestant, aligned, moving, pretiled

cv2.setNumThreads(1)
NEAREST = cv2.INTER_NEAREST


def version() -> str:
    return str(cv2.__version__)


def contestants(c: Case) -> Iterator[Contestant]:
    if c.family == "remap":
        tiled = aligned(np.tile(c.src, (2, 2)))
        whole = (aligned(np.dstack([c.col, c.row]).astype(np.int16)), None)
        floats = tuple(aligned(table.astype(np.float32)) for table in (c.col, c.row))
        for label, maps in [("opencv-s16", whole), ("opencv-f32", floats)]:
            frames = ((tiled[r : r + 256, a : a + 256], *maps, NEAREST, c.out) for r, a in SHIFTS)
            yield Contestant(label, moving(cv2.remap, frames))
    elif c.family == "scale":
        yield Contestant("opencv", partial(cv2.resize, c.src, (c.w, c.h), c.out, 0, 0, NEAREST))
    elif c.family in ("affine", "perspective"):
        warp, rows = (cv2.warpAffine, 2) if c.family == "affine" else (cv2.warpPerspective, 3)
        flags = NEAREST | cv2.WARP_INVERSE_MAP
        for label, (src, matrix), border in [
            ("opencv", (c.src, c.matrix), cv2.BORDER_WRAP),
            ("opencv-pretiled", pretiled(c), cv2.BORDER_CONSTANT),
        ]:
            draw = partial(warp, src, matrix[:rows], (c.w, c.h), c.out, flags, border)
            yield Contestant(label, draw)
