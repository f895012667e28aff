"""Its PCX decoder through libavcodec, and its program for encoding."""

import ctypes
import io
import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from cases import Array, Case, Contestant

from . import library


def version() -> str:
    library("avcodec")
    return subprocess.check_output(["ffmpeg", "-version"], text=True).split()[2]


def new(function: Any, *arguments: object) -> ctypes.c_void_p:
    function.restype = ctypes.c_void_p
    return ctypes.c_void_p(function(*arguments))


def decoder(c: Case) -> Contestant:
    av = library("avcodec")
    codec = new(av.avcodec_find_decoder_by_name, b"pcx")
    context = new(av.avcodec_alloc_context3, codec)
    packet, frame = new(av.av_packet_alloc), new(av.av_frame_alloc)
    data = new(av.av_mallocz, ctypes.c_size_t(len(c.data) + 64))
    ctypes.memmove(data, c.data, len(c.data))
    if av.avcodec_open2(context, codec, None) or av.av_packet_from_data(packet, data, len(c.data)):
        raise OSError("cannot open the PCX decoder")

    def decode() -> None:
        if av.avcodec_send_packet(context, packet) or av.avcodec_receive_frame(context, frame):
            raise OSError("cannot decode the PCX file")

    def result() -> Array:
        # An AVFrame starts with uint8_t *data[8]; int linesize[8].
        pixels = ctypes.cast(frame, ctypes.POINTER(ctypes.POINTER(ctypes.c_uint8)))[0]
        stride = ctypes.cast(frame, ctypes.POINTER(ctypes.c_int))[16]
        return np.ctypeslib.as_array(pixels, (c.h, stride))[:, : c.w]

    return Contestant("ffmpeg", decode, result)


def encoder(c: Case) -> Contestant:
    """From a file of raw indexed frames, each followed by its palette, to a pipe."""
    folder, gif = tempfile.TemporaryDirectory(), c.operation == "encode-gif"
    bgra = c.colours.view(np.uint8).reshape(256, 4)[:, [2, 1, 0, 3]].tobytes()
    with Path(folder.name, "frames").open("wb") as file:
        file.writelines(
            frame.tobytes() + bgra
            for frame in np.frombuffer(c.data, np.uint8).reshape(-1, c.w * c.h)
        )
    command = ["ffmpeg", "-v", "error", "-nostdin", "-f", "rawvideo", "-pix_fmt", "pal8"]
    command += ["-s", f"{c.w}x{c.h}", "-r", "50", "-i", "frames", "-pix_fmt", "pal8"]
    # Nearly every pixel changes in every frame, so searching for those that do not is wasted.
    # Its APNG encoder always searches, on one core, so it writes a series of PNGs on all.
    command += ["-gifflags", "0", "-f", "gif"] if gif else ["-c:v", "png", "-f", "image2pipe"]

    def encode() -> None:
        subprocess.run([*command, "-"], cwd=folder.name, stdout=subprocess.DEVNULL, check=True)

    encoded = subprocess.check_output([*command, "-"], cwd=folder.name)

    def result() -> Array:
        from PIL import Image

        return np.asarray(Image.open(io.BytesIO(encoded)))

    return Contestant("ffmpeg", encode, result, os.cpu_count() or 1, len(encoded))


def contestants(c: Case) -> Iterator[Contestant]:
    if c.family == "pcx":
        yield decoder(c)
    elif c.family == "encode":
        yield encoder(c)
