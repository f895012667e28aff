"""One module for each peer, and what those that are C libraries share."""

import ctypes
import ctypes.util
import functools
import sys
from pathlib import Path

from cases import Array


@functools.cache
def library(name: str) -> ctypes.CDLL:
    """A shared library from this Python environment, as IPP's wheel has it, or the system."""
    in_environment = next(Path(sys.prefix, "lib").glob(f"lib{name}.so.*"), None)
    found = in_environment or ctypes.util.find_library(name)
    if not found:
        raise OSError(f"lib{name} not found")
    return ctypes.CDLL(str(found), ctypes.RTLD_GLOBAL)


def pointer(array: Array) -> ctypes.c_void_p:
    """The array's address, which keeps it alive."""
    return array.ctypes.data_as(ctypes.c_void_p)
