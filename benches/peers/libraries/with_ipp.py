import ctypes
from collections.abc import Iterator
from functools import partial
from importlib import import_module, metadata

import numpy as np

from cases import Call, Case, Contestant, aligned, pretiled

from . import library, pointer

# Values of IPP's enums.
U8, NEAREST, BACKWARD, TRANSPARENT = 1, 1, 1, 7


def version() -> str:
    kernels()
    return metadata.version("ipp")


def kernels() -> ctypes.CDLL:
    # The 2026.1.0 wheel's dispatcher looks for *.so.12.1 but ships *.so.12, so pick by hand.
    cpu = import_module("numpy._core._multiarray_umath").__cpu_features__
    library("ippcore").ippInit()
    return library("ippi" + ("k0" if cpu.get("AVX512_SKX") else "l9" if cpu.get("AVX2") else "y8"))


def ipp(name: str, *arguments: object) -> Call:
    """Calls a function once, checks its status, and returns the call for repeating."""
    call = partial(getattr(kernels(), "ippi" + name), *arguments)
    if (status := call()) < 0:
        raise OSError(f"ippi{name}: status {status}")
    return call


def ints(*values: int) -> object:
    """An IppiSize, IppiPoint or IppiRect, to pass by value."""
    fields = [(f"field{place}", ctypes.c_int) for place in range(len(values))]
    return type("Ints", (ctypes.Structure,), {"_fields_": fields})(*values)


def room(size: ctypes.c_int) -> ctypes.c_void_p:
    return pointer(aligned(np.zeros(size.value + 1, np.uint8)))


def resize(c: Case) -> Call:
    (sh, sw), size = c.src.shape, ctypes.c_int()
    source, target = ints(sw, sh), ints(c.w, c.h)
    unused = ctypes.byref(ctypes.c_int())
    ipp("ResizeGetSize_8u", source, target, NEAREST, 0, ctypes.byref(size), unused)
    spec = room(size)
    ipp("ResizeNearestInit_8u", source, target, spec)
    ipp("ResizeGetBufferSize_8u", spec, target, 1, ctypes.byref(size))
    pictures = pointer(c.src), sw, pointer(c.out), c.w
    return ipp("ResizeNearest_8u_C1R", *pictures, ints(0, 0), target, spec, room(size))


def warp(c: Case) -> Call:
    """IPP's warps have no border that wraps."""
    src, matrix = pretiled(c)
    (sh, sw), target, size = src.shape, ints(c.w, c.h), ctypes.c_int()
    kind, roi = ("Affine", []) if c.family == "affine" else ("Perspective", [ints(0, 0, sw, sh)])
    head = [ints(sw, sh), *roi, target, U8, pointer(matrix)]
    unused = ctypes.byref(ctypes.c_int())
    ipp(f"Warp{kind}GetSize", *head, NEAREST, BACKWARD, TRANSPARENT, ctypes.byref(size), unused)
    spec = room(size)
    ipp(f"Warp{kind}NearestInit", *head, BACKWARD, 1, TRANSPARENT, pointer(np.zeros(4)), 0, spec)
    ipp("WarpGetBufferSize", spec, target, ctypes.byref(size))
    pictures = pointer(src), sw, pointer(c.out), c.w
    return ipp(f"Warp{kind}Nearest_8u_C1R", *pictures, ints(0, 0), target, spec, room(size))


def contestants(c: Case) -> Iterator[Contestant]:
    if c.family == "scale":
        yield Contestant("ipp", resize(c))
    elif c.family in ("affine", "perspective"):
        yield Contestant("ipp-pretiled", warp(c))
    elif c.family == "palette":
        pictures = pointer(c.src), c.w, pointer(c.out), 4 * c.w
        draw = ipp("LUTPalette_8u32u_C1R", *pictures, ints(c.w, c.h), pointer(c.colours), 8)
        yield Contestant("ipp", draw)
