"""Graphs, and vectors over their nodes."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np

from perron import _core
from perron._arguments import Path, choice, file_name, positive, reals, whole
from perron._edges import Edges, edges_of, is_a

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from scipy.sparse import csr_array

GraphLike: TypeAlias = Any  # what Graph accepts: its types belong to optional libraries
Weights: TypeAlias = "Mapping[Any, float] | Set[Hashable] | ArrayLike"
Duplicates: TypeAlias = Literal["merge", "count"]
SelfLoops: TypeAlias = Literal["keep", "drop"]


class Graph:
    """A graph that never changes, so that solvers and threads may share it.

    `data` is one of these:

    - a path, or "example:NAME"; `read` has more options for files
    - a square SciPy or NumPy matrix, whose entry (i, j) is the weight of a link from i to j
    - a tuple of arrays (sources, targets) or (sources, targets, weights)
    - a list of tuples (source, target) or (source, target, weight)
    - a pandas frame with a row for each edge; `columns` names its source, target and weight
    - a NetworkX or igraph graph, which is read as that library's own PageRank reads it

    `weights` is False to ignore them, or the name of their column or attribute. `nodes` gives the
    labels of a matrix's rows; for edges, it lists or counts the nodes, isolated ones included.
    """

    nodes: int
    links: int
    dangling: int
    summary: str
    _labels: Sequence[Hashable] | None = None  # None while the library has the only ones

    def __init__(
        self,
        data: GraphLike,
        *,
        transpose: bool = False,
        undirected: bool = False,
        weights: bool | str | None = None,
        duplicates: Duplicates | None = None,
        self_loops: SelfLoops = "keep",
        nodes: int | Iterable[Hashable] | None = None,
        columns: Sequence[Hashable] | None = None,
        threads: int | None = None,
    ) -> None:
        if isinstance(data, (str, os.PathLike)):
            if nodes is not None:
                raise TypeError("a file names its own nodes; perron.read takes a file of others")
            opened = read(
                data,
                transpose=transpose,
                undirected=undirected,
                weights=weights,
                duplicates=duplicates or "merge",
                self_loops=self_loops,
                columns=columns,
                threads=threads,
            )
            vars(self).update(vars(opened))
            return
        if isinstance(data, Graph):
            raise TypeError("this is a Graph already; give options where it is first made")
        edges = edges_of(data, weights, nodes, columns)
        duplicates = duplicates or ("count" if edges.repeats_add else "merge")
        undirected = undirected or edges.undirected
        options = _options(transpose, undirected, weights, duplicates, self_loops, threads)
        self._labels = edges.labels
        self._adopt(_build(edges, options))

    def _adopt(self, built: _core.Built) -> Graph:
        self._handle, self.nodes, self.links, self.dangling, self.summary = built
        return self

    @cached_property
    def labels(self) -> Sequence[Hashable]:
        """The nodes' names, in the order of the scores. Those from a file are strings."""
        return _core.labels(self._handle) if self._labels is None else self._labels

    @cached_property
    def _numbers(self) -> dict[Hashable, int]:
        numbers: dict[Hashable, int] = {}
        for k, label in enumerate(self.labels):
            numbers[label] = -1 if label in numbers else k
        return numbers

    def index(self, label: Hashable) -> int:
        """A node's place in the scores. In a graph from a file, 7 and "7" are the same label."""
        if self._labels is None:
            try:
                return _core.find(self._handle, str(label))
            except ValueError as error:
                raise KeyError(str(error)) from None
        if isinstance(self._labels, range) and type(label) is int and 0 <= label < self.nodes:
            return label
        if (number := self._numbers.get(label, -1)) < 0:
            found = "several nodes are" if label in self._numbers else "no node is"
            raise KeyError(f"{found} called {label!r}")
        return number

    def _edges(self) -> Edges:
        start, source, weight = _core.links(self._handle)
        bounds = np.frombuffer(start, np.int64)
        return Edges(
            self.labels,
            np.frombuffer(source or b"", np.int32),
            np.repeat(np.arange(self.nodes, dtype=np.int32), bounds[1:] - bounds[:-1]),
            None if weight is None else np.frombuffer(weight),
        )

    def to_scipy(self) -> csr_array[np.float64]:
        """The adjacency matrix, whose entry (i, j) is the weight of the link from i to j."""
        from scipy.sparse import csr_array

        edges = self._edges()
        weights = np.ones(len(edges.sources)) if edges.weights is None else edges.weights
        return csr_array((weights, (edges.sources, edges.targets)), shape=(self.nodes, self.nodes))

    def __getstate__(self) -> tuple[Edges, bool, int, str]:
        return self._edges(), self._labels is None, self.links, self.summary

    def __setstate__(self, state: tuple[Edges, bool, int, str]) -> None:
        edges, from_file, links, summary = state
        self._adopt(_build(edges, _options(False, False, None, "merge", "keep", None)))
        self._labels = None if from_file else edges.labels
        self.links, self.summary = links, summary

    def __repr__(self) -> str:
        return f"<perron.Graph: {self.summary}>"


def _options(
    transpose: bool,
    undirected: bool,
    weights: bool | str | None,
    duplicates: str,
    self_loops: str,
    threads: int | None,
) -> _core.GraphOptions:
    if not (weights is None or isinstance(weights, (bool, str))):
        raise TypeError("weights is False or a name; give values as (sources, targets, weights)")
    return (
        transpose,
        undirected,
        weights is False,
        choice("duplicates", duplicates, ("merge", "count")) == 1,
        choice("self_loops", self_loops, ("keep", "drop")) == 1,
        whole("threads", threads),
    )


def _build(edges: Edges, options: _core.GraphOptions) -> _core.Built:
    if len(edges.labels) >= 2**32:
        raise ValueError(f"{len(edges.labels)} nodes are more than the limit")
    names = None
    if not isinstance(edges.labels, range):  # for messages, explanations and the playground
        names = [str(label).encode(errors="backslashreplace") for label in edges.labels]
    ignored = options[2] or edges.weights is None
    return _core.build(
        len(edges.labels),
        len(edges.targets),
        edges.sources,
        edges.compressed,
        edges.targets,
        None if ignored else reals("weights", edges.weights),
        names,
        options,
    )


def read(
    path: Path,
    *,
    transpose: bool = False,
    undirected: bool = False,
    weights: bool | str | None = None,
    duplicates: Duplicates = "merge",
    self_loops: SelfLoops = "keep",
    input: str = "auto",
    header: bool | None = None,
    sources: Literal["auto", "rows", "columns"] = "auto",
    columns: Sequence[Hashable] | None = None,
    nodes: Path | None = None,
    encoding: str | None = None,
    keep_unfetched: bool = False,
    merge_duplicates: bool = False,
    threads: int | None = None,
) -> Graph:
    """Reads a file, a crawl database, a folder of pages or "example:NAME".

    The options are those of `perron rank`, so `columns` are names, or numbers from 1.
    """
    name = file_name(path)
    header = {"yes": True, "no": False}.get(str(header), header)  # as errors advise
    try:
        built = _core.open_graph(
            name,
            _options(transpose, undirected, weights, duplicates, self_loops, threads),
            choice("input", input, _core.INPUTS),
            choice("header", header, (None, True, False)),
            choice("sources", sources, _core.SOURCES),
            columns if columns is None or isinstance(columns, str) else ",".join(map(str, columns)),
            weights if isinstance(weights, str) else None,
            None if nodes is None else file_name(nodes),
            encoding,
            keep_unfetched,
            merge_duplicates,
        )
    except OSError as error:
        raise (error if os.path.exists(name) else FileNotFoundError(*error.args)) from None
    except ValueError as error:
        if " --" in str(error):
            error.add_note(
                "In Python, --some-option VALUE is perron.read(path, some_option=VALUE)."
            )
        raise
    return Graph.__new__(Graph)._adopt(built)


def generate(
    family: str,
    nodes: int,
    *,
    degree: float | None = None,
    seed: int = 0,
    shuffle: bool = False,
    weighted: bool = False,
) -> Graph:
    """A seeded test graph, such as "web", "rmat", "grid" or "cycle", with nodes numbered from 0."""
    recipe = whole("nodes", nodes), positive("degree", degree), whole("seed", seed, 0)
    graph = Graph.__new__(Graph)._adopt(_core.generate(family, *recipe, shuffle, weighted))
    graph._labels = range(graph.nodes)
    return graph


def examples() -> dict[str, str]:
    """The built-in graphs' names, as `pagerank` takes them, and what each shows."""
    return {f"example:{name}": summary for name, summary in _core.examples()}


def as_graph(data: GraphLike, threads: int | None = None) -> Graph:
    return data if isinstance(data, Graph) else Graph(data, threads=threads)


def vector(graph: Graph, name: str, weights: Any) -> _core.Vector | None:
    """A weight for each node, from an array, a mapping or series by label, or a set of labels."""
    if weights is None:
        return None
    if isinstance(weights, Set):
        weights = dict.fromkeys(weights, 1)
    if isinstance(weights, Mapping) or is_a(weights, "pandas", "Series"):
        items = list(weights.items())
        values = reals(name, [weight for _, weight in items])
        places = np.array([graph.index(label) for label, _ in items], np.intp)
        return reals(name, np.bincount(places, values, graph.nodes))
    array = np.asarray(weights)
    if array.shape != (graph.nodes,) or array.dtype.kind in "US":
        raise ValueError(
            f"{name} must be {graph.nodes} weights in the nodes' order, a dict from label to "
            "weight, or a set of labels"
        )
    return reals(name, array)


def problem(graph: Graph, alpha: float, teleport: Any, dangling: Any) -> _core.Problem:
    uniform = isinstance(dangling, str) and dangling == "uniform"
    u = None if uniform else vector(graph, "dangling", dangling)
    return alpha, vector(graph, "teleport", teleport), u, uniform
