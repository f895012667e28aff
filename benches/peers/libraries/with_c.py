import ctypes
import functools
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from cases import SHIFTS, Case, Contestant, fixed_point, moving

from . import pointer

COMPILER = ["gcc", "-O3", "-march=native"]


def version() -> str:
    compiled()
    number = subprocess.check_output([COMPILER[0], "-dumpversion"], text=True).strip()
    return " ".join([COMPILER[0], number, *COMPILER[1:]])


@functools.cache
def compiled() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        source, output = Path(__file__).with_name("plain.c"), Path(folder, "plain.so")
        subprocess.run([*COMPILER, "-shared", "-fPIC", source, "-o", output], check=True)
        return ctypes.CDLL(str(output))


def contestants(c: Case) -> Iterator[Contestant]:
    code, pictures = compiled(), (pointer(c.out), pointer(c.src))
    if c.family == "remap":
        tables = pointer(c.row), pointer(c.col), c.out.size
        yield Contestant("c", moving(code.remap, ((*pictures, *tables, *by) for by in SHIFTS)))
    elif c.family == "scale":
        sh, sw = c.src.shape
        columns = pointer((np.arange(c.w) * sw // c.w).astype(np.uint32))
        yield Contestant("c", partial(code.scale, *pictures, columns, sw, sh, c.w, c.h))
    elif c.family == "affine" and c.src.shape == (256, 256):
        yield Contestant("c", partial(code.affine, *pictures, pointer(fixed_point(c)), c.w, c.h))
    elif c.family == "palette":
        yield Contestant("c", partial(code.palette, *pictures, pointer(c.colours), c.out.size))
