from collections.abc import Iterator
from functools import partial

import numpy as np
import PIL
from PIL import Image

from cases import Case, Contestant


def version() -> str:
    return PIL.__version__


def contestants(c: Case) -> Iterator[Contestant]:
    if c.family == "scale":
        # The call inside Image.resize(NEAREST), with the output allocated beforehand.
        src, out = Image.fromarray(c.src), Image.new("L", (c.w, c.h))
        matrix = (src.width / c.w, 0, 0, 0, src.height / c.h, 0)
        draw = partial(out.im.transform, (0, 0, c.w, c.h), src.im, 0, matrix, 0, 0)
        yield Contestant("pillow", draw, lambda: np.asarray(out))
    elif c.family == "pcx":
        # Only the pixels: no header and no palette.
        out, stride = Image.new("P", (c.w, c.h)), int.from_bytes(c.data[66:68], "little")
        decode = partial(out.frombytes, c.data[128:], "pcx", "P", stride)
        yield Contestant("pillow", decode, lambda: np.asarray(out))
