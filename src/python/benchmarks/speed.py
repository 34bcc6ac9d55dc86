"""Times whole calls from Python: three nodes, and cnr-2000 beside igraph. Best of several."""

import os
import timeit
from collections.abc import Callable
from pathlib import Path

import igraph
import numpy as np
import scipy.sparse

import perron


def best(call: Callable[[], object], number: int = 1, repeat: int = 9) -> float:
    return min(timeit.repeat(call, number=number, repeat=repeat)) / number


def main() -> None:
    three = scipy.sparse.csr_array(np.array([[0.0, 1, 1], [0, 0, 1], [1, 0, 0]]))
    print(f"three nodes, from SciPy: {1e6 * best(lambda: perron.pagerank(three), 500):.0f} µs")

    graph = perron.read(Path(os.environ.get("PERRON_DATA", "../shared/data"), "cnr-2000.txt.gz"))
    matrix = graph.to_scipy()
    peer = igraph.Graph(graph.nodes, np.transpose(matrix.nonzero()), directed=True)
    ours, theirs = best(lambda: perron.pagerank(matrix)), best(peer.pagerank, repeat=4)
    building = best(lambda: perron.Graph(matrix))
    print(f"cnr-2000, from SciPy: {1e3 * ours:.0f} ms, of which building {1e3 * building:.0f} ms")
    print(f"igraph on its own graph: {1e3 * theirs:.0f} ms, {theirs / ours:.1f} times as long")


if __name__ == "__main__":
    main()
