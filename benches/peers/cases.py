"""The catalogue's workloads, in the terms that the peers need."""

import itertools
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Call = Callable[[], object]

# Each frame's row and column offset, as in benches/src/catalogue/remap.rs.
SHIFTS = [((5 + 3 * tick) & 255, (9 + tick) & 255) for tick in range(256)]
FAMILIES = {
    "remap": ["tunnel", "feedback"],
    "scale": ["stretch", "stretch-vga", "stretch-down"],
    "affine": ["affine-magnify", "affine", "affine-minify", "affine-from-*", "sweep-*"],
    "perspective": ["ground"],
    "palette": ["palette"],
    "pcx": ["pcx-noisy", "pcx-flat"],
    "encode": ["encode-gif", "encode-png"],
}


@dataclass
class Contestant:
    """`draw` makes one frame, in the case's `out` unless `result` fetches it from elsewhere."""

    label: str
    draw: Call
    result: Callable[[], Array] | None = None
    threads: int = 1
    file_bytes: int | None = None


@dataclass
class Case:
    operation: str
    family: str
    w: int
    h: int
    src: Array
    colours: Array  # RGBA words
    data: bytes
    ours: Array
    out: Array
    row: Array = field(init=False)  # remap: each pixel's texture row and column
    col: Array = field(init=False)
    matrix: Array = field(init=False)  # warps: from (x, y, 1) to a texel, which is rounded


def aligned(array: Array) -> Array:
    """A copy that starts on a cache line."""
    raw = np.empty(array.nbytes + 64, np.uint8)
    copy = raw[-raw.ctypes.data % 64 :][: array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


def moving(draw: Callable[..., object], arguments: Iterable[tuple[object, ...]]) -> Call:
    """Calls `draw` with each frame's arguments in turn, bound beforehand."""
    turn = itertools.cycle([partial(draw, *frame) for frame in arguments])
    return lambda: next(turn)()


def load(operation: str, w: int, h: int, folder: Path) -> Case | None:
    """The case whose input and output the measuring program left in `folder`, if it has peers."""
    found = (key for key, names in FAMILIES.items() for name in names if fnmatch(operation, name))
    family = next(found, None)
    if family is None:
        return None
    across, down = map(int, (folder / "texture-size").read_text().split())
    src = aligned(np.fromfile(folder / "texture", np.uint8).reshape(down, across))
    rgb = np.fromfile(folder / "palette", np.uint8).reshape(256, 3)
    colours = aligned(np.pad(rgb, ((0, 0), (0, 1)), constant_values=255).view(np.uint32).ravel())
    ours = np.fromfile(folder / "ours", np.uint32 if family == "palette" else np.uint8)
    ours, data = ours.reshape(h, w), (folder / "data").read_bytes()
    case = Case(operation, family, w, h, src, colours, data, ours, aligned(ours))
    if family == "remap":
        case.row, case.col = polar(operation, w, h)
    elif family in ("affine", "perspective"):
        case.matrix = warp(operation, w, h)
    return case


def polar(operation: str, w: int, h: int) -> list[Array]:
    """The tables of docs/pixels.md."""
    y, x = np.mgrid[:h, :w] - np.array([h // 2, w // 2])[:, None, None]
    radius, turn = np.sqrt(x * x + y * y), np.arctan2(y, x) * 128 / np.pi
    col = np.where((x * y == 0) | (abs(x) == abs(y)), np.round(turn), np.floor(turn))
    depth = np.where(radius == 0, 0, np.ceil(6000 * h / (200 * np.maximum(radius, 1))) - 1)
    row = depth if operation == "tunnel" else np.floor(200 * radius / h)
    return [aligned(table.astype(np.int64).astype(np.uint8)) for table in (row, col)]


def warp(operation: str, w: int, h: int) -> Array:
    degrees, zoom = 30.0, {"affine-magnify": 4, "affine-minify": 0.5}.get(operation, 1)
    if swept := re.fullmatch("sweep-(.+)deg-(.+)x", operation):
        degrees, zoom = map(float, swept.groups())
    if operation == "ground":
        k = 200 / h
        view = [[k, 0, -k * w / 2], [0, 0, 200], [0, 0.75 / h, 0.25]]
    else:
        k = 1 / zoom
        view = [[k, 0, -k * w / 2], [0, k, -k * h / 2], [0, 0, 1]]
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.asarray(np.array([[cos, -sin, 128.3], [sin, cos, 128.3], [0, 0, 1]]) @ view)


def fixed_point(case: Case) -> Array:
    """An affine matrix's two rows in 16.16."""
    return np.asarray(np.rint(case.matrix[:2] * 65536), np.int32)


def pretiled(case: Case) -> tuple[Array, Array]:
    """The texture repeated until nothing wraps, and the matrix into that."""
    u, v, z = case.matrix @ [[0, case.w, 0, case.w], [0, 0, case.h, case.h], [1, 1, 1, 1]]
    down, across = case.src.shape
    (u0, u1), (v0, v1) = (
        (int(t.min() - 2) // side, int(t.max() + 2) // side)
        for t, side in ((u / z, across), (v / z, down))
    )
    # The padding spreads rows over cache sets.
    src = np.pad(np.tile(case.src, (v1 - v0 + 1, u1 - u0 + 1)), ((0, 0), (0, 64)))
    shift = np.array([[1, 0, -across * u0], [0, 1, -down * v0], [0, 0, 1]])
    return aligned(src), shift @ case.matrix
