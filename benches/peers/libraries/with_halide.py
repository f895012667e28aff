"""Shifts are inputs at run time; matrices, scale ratios and texture sizes are compiled in."""

from collections.abc import Iterator
from functools import partial
from importlib import metadata

import halide as hl
import numpy as np

from cases import SHIFTS, Case, Contestant, fixed_point, moving


def version() -> str:
    return metadata.version("halide")


def contestants(c: Case) -> Iterator[Contestant]:
    x, y, f, src = hl.Var("x"), hl.Var("y"), hl.Func("f"), hl.Buffer(c.src)
    i32, shift = partial(hl.cast, hl.Int(32)), []
    if c.family == "remap":
        shift = r, a = [hl.Param(hl.UInt(8)), hl.Param(hl.UInt(8))]
        f[x, y] = src[i32(hl.Buffer(c.col)[x, y] + a), i32(hl.Buffer(c.row)[x, y] + r)]
    elif c.family == "scale":
        (sh, sw), rows = c.src.shape, hl.Func("rows")
        rows[x, y] = src[x * sw // c.w, y]
        f[x, y] = rows[x, y * sh // c.h]
        if c.h > sh:
            rows.store_root().compute_at(f, y).vectorize(x, 64)
    elif c.family == "affine":
        m = hl.Buffer(fixed_point(c))
        u, v = ((m[0, i] * x + m[1, i] * y + m[2, i] + 32768) >> 16 for i in (0, 1))
        # Halide's remainder is never negative, and is a mask for a power of two.
        f[x, y] = src[u % c.src.shape[1], v % c.src.shape[0]]
    elif c.family == "perspective":
        m = hl.Buffer(c.matrix.astype(np.float32))
        u, v, z = (m[0, i] * x + m[1, i] * y + m[2, i] for i in range(3))
        f[x, y] = src[[i32(hl.round(t * (1 / z))) & 255 for t in (u, v)]]
    elif c.family == "palette":
        f[x, y] = hl.Buffer(c.colours)[i32(src[x, y])]
    else:
        return
    draw, out = f.vectorize(x, 64).compile_to_callable(shift), hl.Buffer(c.out)
    frames = ((*offsets, out) for offsets in SHIFTS)
    yield Contestant("halide", moving(draw, frames) if shift else partial(draw, out))
