"""The other PageRank libraries. Each takes a graph into its own general form, untimed, and returns
the call to time."""

import ctypes
import warnings
from collections.abc import Callable
from typing import Any

import igraph
import networkit
import numpy as np
from graphs import Array, Graph

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # about the drawing modules that it lacks
    import graph_tool
    import graph_tool.centrality

# From α and a tolerance on the 1-norm of a step, to a function that fetches the scores.
Solve = Callable[[float, float], Callable[[], Array]]


def set_threads(count: int) -> None:
    ctypes.CDLL("libgomp.so.1").omp_set_num_threads(count)
    networkit.setNumberOfThreads(count)
    graph_tool.openmp_set_num_threads(count)


def to_igraph(graph: Graph) -> Any:
    source, target, weight = graph.edges()
    made = igraph.Graph(graph.nodes, np.column_stack([source, target]), directed=True)
    if graph.weighted:
        made.es["weight"] = weight.tolist()
    return made


def prpack(graph: Graph) -> Solve:
    """It has no tolerance to set."""
    made = to_igraph(graph)

    def solve(alpha: float, _tolerance: float) -> Callable[[], Array]:
        scores = made.pagerank(damping=alpha, weights="weight" if graph.weighted else None)
        return lambda: np.array(scores)

    return solve


def google(graph: Graph, alpha: float) -> Callable[[Array], Array]:
    """The product with the Google matrix, for a vector with sum 1."""
    out = graph.inward.sum(axis=0)
    share = np.divide(alpha, out, out=np.zeros(graph.nodes), where=out > 0)

    def product(x: Array) -> Array:
        y = graph.inward @ (x * share)
        y += (1 - y.sum()) / graph.nodes
        return y

    return product


def scipy_power(graph: Graph) -> Solve:
    def solve(alpha: float, tolerance: float) -> Callable[[], Array]:
        product = google(graph, alpha)
        x = np.full(graph.nodes, 1 / graph.nodes)
        while True:
            old, x = x, product(x)
            old -= x
            if np.abs(old, out=old).sum() <= tolerance:
                return lambda: x

    return solve


def networkit_power(graph: Graph) -> Solve:
    source, target, weight = graph.edges()
    made = networkit.Graph(graph.nodes, weighted=graph.weighted, directed=True)
    made.addEdges((weight, (source.astype(np.uint64), target.astype(np.uint64))))
    centrality = networkit.centrality

    def solve(alpha: float, tolerance: float) -> Callable[[], Array]:
        sinks = centrality.SinkHandling.DistributeSinks
        run = centrality.PageRank(made, damp=alpha, tol=tolerance, distributeSinks=sinks)
        run.norm = centrality.Norm.L1_NORM
        run.run()
        return lambda: np.array(run.scores())

    return solve


def graph_tool_power(graph: Graph) -> Solve:
    source, target, weight = graph.edges()
    made = graph_tool.Graph(graph.nodes)
    made.add_edge_list(np.column_stack([source, target]))
    weights = made.new_edge_property("double", vals=weight) if graph.weighted else None

    def solve(alpha: float, tolerance: float) -> Callable[[], Array]:
        scores = graph_tool.centrality.pagerank(made, alpha, weight=weights, epsilon=tolerance)
        return lambda: np.array(scores.a)

    return solve


PEERS: dict[str, Callable[[Graph], Solve]] = {
    "PRPACK": prpack,
    "SciPy": scipy_power,
    "NetworKit": networkit_power,
    "graph-tool": graph_tool_power,
}
