import ctypes.util
from collections.abc import Iterator
from functools import partial

from cases import Case, Contestant

from . import library, pointer


def version() -> str:
    """It has no call that tells its version, so this is the library's name."""
    library("yuv")
    return str(ctypes.util.find_library("yuv")).rpartition("/")[2]


def contestants(c: Case) -> Iterator[Contestant]:
    if c.family == "scale":
        sh, sw = c.src.shape
        source, target = (pointer(c.src), sw, sw, sh), (pointer(c.out), c.w, c.w, c.h)
        yield Contestant("libyuv", partial(library("yuv").ScalePlane, *source, *target, 0))
