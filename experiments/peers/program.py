"""Runs the perron program."""

import json
import os
import subprocess
import time
from pathlib import Path
from typing import Any

PERRON = os.environ.get("PERRON", "build/perron")
THREADS = (1, 2)


def output(*arguments: object) -> bytes:
    done = subprocess.run([PERRON, *map(str, arguments)], capture_output=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(done.stderr.decode())
    return done.stdout


def helper(name: str, *arguments: object) -> list[str]:
    """The lines that one of the benchmark's own C programs prints."""
    command = [str(Path(PERRON).with_name(name)), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=True, text=True).stdout.split()


def rank(path: Path, *options: object) -> Any:
    """The JSON of a run that converged."""
    return json.loads(output("rank", path, "--format", "json", *options))


def repeats(seconds: float) -> int:
    """How often to repeat a run that takes this long."""
    return 9 if seconds < 0.15 else 5 if seconds < 0.5 else 3


def solve_seconds(path: Path, *options: object, threads: tuple[int, ...] = THREADS) -> float:
    """The best seconds.solve, each from a new process."""
    times = []
    for count in threads:
        began = time.perf_counter()
        times.append(rank(path, "--threads", count, *options)["seconds"]["solve"])
        for _ in range(repeats(time.perf_counter() - began) - 1):
            times.append(rank(path, "--threads", count, *options)["seconds"]["solve"])
    return float(min(times))


def process_seconds(*arguments: object) -> float:
    """The best wall time of the whole process."""
    times: list[float] = []
    while not times or len(times) < repeats(times[0]):
        began = time.perf_counter()
        output(*arguments)
        times.append(time.perf_counter() - began)
    return min(times)


def peak_bytes(*arguments: object) -> int:
    """GNU time starts the process, because a child of Python would begin with Python's peak."""
    command = ["time", "--format", "%M", PERRON, *map(str, arguments)]
    report = subprocess.run(command, capture_output=True, check=True).stderr
    return 1024 * int(report.split()[-1])
