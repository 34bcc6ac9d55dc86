"""Times every call on generated webs, each ten times the last: calls.py [NODES...].

The figures are milliseconds of processor time, as the best of three.
"""

import pickle
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path

import igraph
import networkx as nx
import numpy as np
import pandas as pd

import perron

Calls = dict[str, Callable[[], object]]


def building(graph: perron.Graph, folder: Path) -> Calls:
    matrix = graph.to_scipy()
    columns = matrix.tocsc()
    sources, targets = matrix.nonzero()
    pairs = list(zip(sources.tolist(), targets.tolist(), strict=True))
    names = np.array([f"page/{node}" for node in range(graph.nodes)], object)
    frame = pd.DataFrame({"source": names[sources], "target": names[targets]})
    frame.to_csv(folder / "links.csv", index=False)
    from_networkx, from_igraph = nx.DiGraph(pairs), igraph.Graph(pairs, directed=True)
    return {
        "generate": lambda: perron.generate("web", graph.nodes),
        "read a CSV file of names": lambda: perron.read(folder / "links.csv"),
        "Graph from CSR": lambda: perron.Graph(matrix),
        "Graph from CSC": lambda: perron.Graph(columns),
        "Graph from arrays": lambda: perron.Graph((sources, targets)),
        "Graph from tuples": lambda: perron.Graph(pairs),
        "Graph from a frame of names": lambda: perron.Graph(frame),
        "Graph from NetworkX": lambda: perron.Graph(from_networkx),
        "Graph from igraph": lambda: perron.Graph(from_igraph),
        "to_scipy": graph.to_scipy,
        "pickle and back": lambda: pickle.loads(pickle.dumps(graph)),
    }


def solving(graph: perron.Graph) -> Calls:
    result = perron.pagerank(graph)
    by_label = result.to_dict()
    as_series = result.to_series()
    return {
        "pagerank": lambda: perron.pagerank(graph),
        "pagerank with a dict": lambda: perron.pagerank(graph, teleport=by_label),
        "pagerank with a series": lambda: perron.pagerank(graph, teleport=as_series),
        "solve_many, of 8": lambda: perron.Solver(graph).solve_many({k} for k in range(8)),
        "top ten": result.top,
        "top of all": lambda: result.top(graph.nodes),
        "to_dict": result.to_dict,
        "to_series": result.to_series,
        "explain": lambda: perron.explain(graph, node=0),
        "view": lambda: perron.view(graph),
        "compare auto": lambda: perron.compare(graph, solvers="auto", repeats=1),
    }


def time_calls(nodes: int) -> dict[str, float]:
    graph = perron.generate("web", nodes, seed=7)
    with tempfile.TemporaryDirectory() as folder:
        return {
            name: 1e3 * min(timeit.repeat(call, timer=time.process_time, number=1, repeat=3))
            for name, call in (building(graph, Path(folder)) | solving(graph)).items()
        }


if __name__ == "__main__":
    sizes = [int(word) for word in sys.argv[1:]] or [200, 2000, 20000, 200000]
    print(pd.DataFrame({nodes: time_calls(nodes) for nodes in sizes}).round(2).to_string())
