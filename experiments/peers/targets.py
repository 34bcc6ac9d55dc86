"""The measurements other than the race of `auto` at 1e-10."""

import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import graphs
import igraph
import numpy as np
import peers
import program
import race
import scipy.sparse
import scipy.sparse.linalg
from graphs import Array, Graph
from tables import Table, milliseconds

ALPHA = 0.85
WEB = "cnr-2000|NotreDame"


@dataclass
class Choice:
    folder: Path
    only: str
    links: list[int]


def versus(title: str) -> Callable[[str, str, float, float], None]:
    table = Table(f"{title}, in ms", "graph", "work", "Perron", "peer", "ratio")
    return lambda graph, work, ours, theirs: table.row(
        graph, work, milliseconds(ours), milliseconds(theirs), f"{theirs / ours:.2f}"
    )


def peer_seconds(call: Callable[[], object]) -> float:
    return race.on_best_threads(lambda: race.best_of(call))


def loose(choice: Choice) -> None:
    row = versus("A loose tolerance")
    for graph in graphs.public(choice.only or WEB, choice.folder):
        theirs = race.race(graph, [ALPHA], ("PRPACK",))[0].seconds["PRPACK"]
        row(
            graph.name,
            "--tol 1e-5; PRPACK",
            race.perron_seconds(graph, ALPHA, "--tol", 1e-5),
            theirs,
        )


def read_and_rank(read: Callable[[str], igraph.Graph], path: Path) -> Array:
    return np.argsort(read(str(path)).pagerank())[-10:]


def process(choice: Choice) -> None:
    """igraph's time leaves out starting Python."""
    row = versus("From the file to the top ten")
    path = choice.folder / "whole.txt"
    site = "http://www.site{}.example.it/pages/{}/index.html"
    for graph in graphs.public(choice.only or WEB, choice.folder):
        urls = [site.format(node // 500, node) for node in range(graph.nodes)]
        for work, names, read in [
            ("numbers; Read_Edgelist", range(graph.nodes), igraph.Graph.Read_Edgelist),
            ("URLs; Read_Ncol", urls, igraph.Graph.Read_Ncol),
        ]:
            with path.open("w") as file:
                file.writelines(
                    f"{names[i]} {names[j]}\n" for i, j, _ in zip(*graph.edges(), strict=True)
                )
            theirs = peer_seconds(partial(read_and_rank, read, path))
            row(graph.name, work, program.process_seconds("rank", path), theirs)
    seconds = program.process_seconds("rank", "example:three-node")
    print(f"\n`perron rank example:three-node` takes {milliseconds(seconds)} ms.")


def personalised(made: igraph.Graph, node: int) -> float:
    """PRPACK never returns for some nodes. Those count as taking no time."""
    call = partial(made.personalized_pagerank, reset_vertices=node)
    seconds = race.on_best_threads(lambda: min(race.timed(call, 1.5)[0] for _ in range(2)))
    return seconds if seconds < np.inf else 0


def many(choice: Choice) -> None:
    row = versus("64 teleport vectors")
    path = choice.folder / "nodes.txt"
    for graph in graphs.public(choice.only or WEB, choice.folder):
        nodes = np.random.default_rng(1).choice(graph.nodes, 64, replace=False).tolist()
        np.savetxt(path, nodes, fmt="%d")
        times = list(map(partial(personalised, peers.to_igraph(graph)), nodes))
        ours = race.perron_seconds(graph, ALPHA, "--from-each", path)
        row(graph.name, f"--from-each; {np.count_nonzero(times)} PRPACK calls", ours, sum(times))


def system(graph: Graph) -> Array:
    share = scipy.sparse.diags_array(ALPHA / np.maximum(graph.inward.sum(axis=0), 1))
    return (scipy.sparse.eye_array(graph.nodes) - graph.inward @ share).tocsc()


def eigs(graph: Graph, tolerance: float) -> Array:
    out = graph.inward.sum(axis=0)
    share = np.divide(ALPHA, out, out=np.zeros(graph.nodes), where=out > 0)

    def product(x: Array) -> Array:
        y = graph.inward @ (x * share)
        return y + (x.sum() - y.sum()) / graph.nodes

    operator = scipy.sparse.linalg.LinearOperator(graph.inward.shape, product, dtype=float)
    x = scipy.sparse.linalg.eigs(operator, k=1, v0=np.ones(graph.nodes), tol=tolerance)[1].real
    return x.ravel() / x.sum()


def eigs_seconds(graph: Graph, exact: Array) -> float:
    def accurate(tolerance: float) -> bool:
        return bool(np.abs(eigs(graph, tolerance) - exact).sum() <= race.ERROR)

    loosest = next(filter(accurate, np.logspace(-8, -15, 15)))
    return race.best_of(lambda: eigs(graph, loosest))


def textbook(choice: Choice) -> None:
    row = versus("The textbook solvers")
    for graph in graphs.public(choice.only or WEB + "|stanford", choice.folder):
        heat = race.race(graph, [ALPHA], ("SciPy",))[0]
        ones = np.ones(graph.nodes)
        spsolve = partial(scipy.sparse.linalg.spsolve, system(graph), ones, use_umfpack=False)
        for solver, work, theirs in [
            ("power", "SciPy's loop", heat.seconds["SciPy"]),
            ("arnoldi", "eigs", eigs_seconds(graph, heat.exact)),
            ("umfpack", "spsolve", race.on_best_threads(partial(race.best_of, spsolve), (1,))),
        ]:
            ours = race.perron_seconds(graph, ALPHA, "--solver", solver)
            row(graph.name, f"{solver}; {work}", ours, theirs)


def dense(choice: Choice) -> None:
    row = versus("Dense LU")
    for nodes in (2000, 4000):
        graph = graphs.generated("random", 10 * nodes, "", choice.folder)
        theirs = float(program.helper("bare-dgesv", graph.path)[0])
        ours = race.perron_seconds(graph, ALPHA, "--solver", "dense-lu")
        row(f"random, {nodes} nodes", "dense-lu; dgesv on the same BLAS", ours, theirs)


def growth(choice: Choice) -> None:
    columns = ["graph", "links", "ms", "× the last", "peak MB", "of its budget"]
    table = Table("Time and memory against size", *columns)
    for family in filter(re.compile(choice.only).search, graphs.FAMILIES):
        last = 0.0
        for links in (links for links in choice.links if links >= 50_000):
            path = graphs.generate(family, links, "", choice.folder)
            size = program.rank(path)["graph"]
            seconds = program.solve_seconds(path)
            peak = program.peak_bytes("rank", path)
            budget = 16 * size["links"] + 150 * size["nodes"] + 30e6
            table.row(
                family,
                f"{size['links']:,}",
                milliseconds(seconds),
                f"{seconds / last:.1f}" if last else "",
                f"{peak / 1e6:.0f}",
                f"{peak / budget:.0%}",
            )
            last = seconds


def busy(choice: Choice) -> None:
    """Medians, because the best run is the one that the other process disturbed least."""
    table = Table("While another process holds a core, in ms", "graph", "1 thread", "2", "ratio")
    for graph in graphs.public(choice.only or WEB + "|Vote", choice.folder):
        with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as hog:
            try:
                runs = [
                    [program.rank(graph.path, "--threads", n)["seconds"]["solve"] for n in (1, 2)]
                    for _ in range(31)
                ]
            finally:
                hog.kill()
        one, two = np.median(runs, axis=0)
        table.row(graph.name, milliseconds(one), milliseconds(two), f"{two / one:.2f}")


SECTIONS = {run.__name__: run for run in (loose, process, many, textbook, dense, busy, growth)}
