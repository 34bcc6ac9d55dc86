"""Measures perron-mpi on one machine, and prints tables in Markdown."""

import argparse
import itertools
import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import graphs
import numpy as np
import program
import race
from tables import Table, milliseconds

PERRON_MPI = Path(program.PERRON).with_name("perron-mpi")
METHODS = [
    "",
    "-ksp_type gmres",
    "-ksp_type richardson",
    "-pc_type none",
    "-pc_type sor",
    "-pc_type bjacobi",
    "-ksp_type gmres -pc_type bjacobi",
]


def launch(ranks: int, path: Path, *options: str, wrapper: tuple[str, ...] = ()) -> bytes:
    command = ["mpiexec", "-n", str(ranks), *wrapper, str(PERRON_MPI), "rank", str(path), *options]
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(done.stderr.decode())
    return done.stdout


def timed(ranks: int, path: Path, *options: str) -> Any:
    """The JSON of a run that converged, with the whole job's time added to its seconds."""
    began = time.perf_counter()
    run = json.loads(launch(ranks, path, "--format=json", *options))
    run["seconds"]["job"] = time.perf_counter() - began
    return run


def best(ranks: int, path: Path, *options: str, repeats: int = 3) -> Any:
    """A run, with the least of each of its times."""
    runs = [timed(ranks, path, *options) for _ in range(repeats)]
    seconds = {key: min(run["seconds"][key] for run in runs) for key in runs[0]["seconds"]}
    return runs[0] | {"seconds": seconds}


def peaks(ranks: int, path: Path, *options: str) -> list[int]:
    """Each rank's peak of resident memory, in bytes."""
    with tempfile.NamedTemporaryFile("r") as log:
        wrapper = ("time", "-f", "%M", "-a", "-o", log.name)
        launch(ranks, path, *options, "-o", "/dev/null", wrapper=wrapper)
        return [1024 * int(line) for line in log]


def memory(path: Path) -> None:
    table = Table("Peak memory", "options", "ranks", "MB on each", "most, of one rank's")
    for options in ("", "--all", "-pc_type bjacobi"):
        found = {ranks: peaks(ranks, path, *options.split()) for ranks in (1, 2, 4)}
        for ranks, each in found.items():
            sizes = ", ".join(f"{peak / 1e6:.0f}" for peak in each)
            table.row(options, ranks, sizes, f"{max(each) / found[1][0]:.0%}")


def speed(path: Path) -> None:
    table = Table("Time, in ms", "ranks", "read", "solve", "whole job", "passes")
    runs = [best(ranks, path) for ranks in (1, 2)]
    for ranks, run in enumerate(runs, 1):
        table.row(ranks, *map(milliseconds, run["seconds"].values()), run["passes"])
    one, two = (run["seconds"] for run in runs)
    table.row("ratio", *(f"{one[key] / two[key]:.2f}" for key in one), "")
    alone = program.rank(path)
    table.row("perron", *map(milliseconds, alone["seconds"].values()), "", f"{alone['passes']:.0f}")


def ghosts(path: Path) -> None:
    """For equal runs of nodes, which is nearly how perron-mpi deals those of this graph."""
    graph = graphs.from_edge_list("web", path)
    table = Table("Ghosts", "ranks", "on all ranks", "for each link")
    for ranks in (2, 4, 64, 1024):
        cuts = np.linspace(0, graph.nodes, ranks + 1).astype(int)
        count = 0
        for first, end in itertools.pairwise(cuts):
            sources = graph.inward.indices[graph.inward.indptr[first] : graph.inward.indptr[end]]
            count += len(np.unique(sources[(sources < first) | (sources >= end)]))
        table.row(ranks, f"{count:,}", f"{count / graph.links:.3f}")


def prpack(folder: Path) -> None:
    table = Table("Solve, in ms", "graph", "PRPACK", "1 rank", "2 ranks", "perron")
    for graph in graphs.public("cnr", folder):
        heat = race.race(graph, [0.85], ("PRPACK",))[0]
        ours = [best(ranks, graph.path, repeats=5)["seconds"]["solve"] for ranks in (1, 2)]
        table.row(graph.name, *map(milliseconds, [heat.seconds["PRPACK"], *ours, heat.ours]))


def samples(folder: Path) -> Iterator[tuple[str, Path]]:
    for graph in graphs.public("cnr", folder):
        yield graph.name, graph.path
    for family in ("web", "rmat"):
        yield family, graphs.generate(family, 5_000_000, "", folder)


def methods(folder: Path) -> None:
    table = Table("Solve on 2 ranks, in ms", "graph", *(each or "default" for each in METHODS))
    for name, path in samples(folder):
        runs = [best(2, path, *options.split()) for options in METHODS]
        table.row(name, *(milliseconds(run["seconds"]["solve"]) for run in runs))


def main() -> None:
    large = {"memory": memory, "speed": speed, "ghosts": ghosts}
    small = {"prpack": prpack, "methods": methods}
    parser = argparse.ArgumentParser(prog="experiments/mpi/run", description=__doc__)
    parser.add_argument("sections", nargs="*", choices=[*large, *small], help="all by default")
    parser.add_argument("--links", type=float, default=5e7, help="of the large web graph")
    given = parser.parse_args()
    sections = given.sections or [*large, *small]
    with tempfile.TemporaryDirectory() as name:
        if large.keys() & sections:
            path = graphs.generate("web", int(given.links), "", Path(name))
            for section in filter(large.__contains__, sections):
                large[section](path)
        for section in filter(small.__contains__, sections):
            small[section](Path(name))


if __name__ == "__main__":
    main()
