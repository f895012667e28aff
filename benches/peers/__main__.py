"""Times outside implementations for the measuring program, one JSON request a line.

The requests are those of benches/timing/src/worker.rs. Each peer draws on one thread into output
that is already allocated, with its set-up excluded. A time includes one Python call per frame.
"""

import json
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path

import numpy as np

from cases import Case, Contestant, load

# A peer is a module of `libraries` with `version()` and `contestants(case)`.
PEERS = {
    "NumPy": "with_numpy",
    "Pillow": "with_pillow",
    "OpenCV": "with_opencv",
    "IPP": "with_ipp",
    "Halide": "with_halide",
    "plain C": "with_c",
    "libyuv": "with_libyuv",
    "ffmpeg": "with_ffmpeg",
}
MISSING = (ImportError, OSError, subprocess.CalledProcessError)


def version(name: str) -> str | None:
    try:
        return str(import_module(f"libraries.{PEERS[name]}").version())
    except MISSING as error:
        print(f"warning: {name} is missing: {error}", file=sys.stderr)
        return None


def offers(name: str, case: Case) -> list[tuple[Contestant, float]]:
    """A peer's contestants, each with the share of its first frame that equals ours."""
    found = []
    try:
        for contestant in import_module(f"libraries.{PEERS[name]}").contestants(case):
            case.out[...] = 0
            contestant.draw()
            drawn = contestant.result() if contestant.result else case.out
            found.append((contestant, float(np.mean(drawn == case.ours))))
    except Exception as error:  # noqa: BLE001 - each library refuses a size in its own way
        print(f"warning: {name} cannot do this case: {error}", file=sys.stderr)
    return found


def elapsed(contestant: Contestant, frames: int) -> int:
    draw, start = contestant.draw, time.perf_counter_ns()
    for _ in range(frames):
        draw()
    return time.perf_counter_ns() - start


def main() -> None:
    versions = {name: version(name) for name in PEERS}
    present = [name for name in PEERS if versions[name]]
    ready: list[tuple[Contestant, float]] = []
    for line in sys.stdin:
        request = json.loads(line)
        answer: object
        if request["ask"] == "list":
            answer = [{"name": name, "version": versions[name]} for name in PEERS]
        elif request["ask"] == "open":
            width, height = request["size"]
            case = load(request["operation"], width, height, Path(request["folder"]))
            ready = [offer for name in present for offer in offers(name, case)] if case else []
            answer = [
                {"label": c.label, "equal": same, "threads": c.threads, "file_bytes": c.file_bytes}
                for c, same in ready
            ]
        else:
            answer = elapsed(ready[request["contestant"]][0], request["frames"])
        print(json.dumps(answer), flush=True)


main()
