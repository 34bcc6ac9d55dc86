"""Turns other libraries' graphs into arrays of edges. None of those libraries is imported here."""

from __future__ import annotations

import contextlib
import operator
import sys
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, compress, count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perron._arguments import reals

END_COLUMNS = (("source", "target"), ("src", "dst"), ("from", "to"))


@dataclass(slots=True)
class Edges:
    labels: Sequence[Hashable]
    sources: NDArray[Any]  # or, if compressed, where each node's edges start
    targets: NDArray[Any]
    weights: Any = None
    compressed: bool = False
    undirected: bool = False
    repeats_add: bool = False  # even without weights


def is_a(value: object, module: str, name: str) -> bool:
    """A library that is not yet imported cannot have made `value`."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name, ()))


def edges_of(
    data: Any,
    weights: bool | str | None,
    nodes: int | Iterable[Hashable] | None,
    columns: Sequence[Hashable] | None,
) -> Edges:
    if is_a(data, "pandas", "DataFrame"):
        return from_frame(data, weights, nodes, columns)
    if columns is not None:
        raise TypeError("columns is for files and data frames")
    if isinstance(data, np.ndarray) or (
        "scipy.sparse" in sys.modules and sys.modules["scipy.sparse"].issparse(data)
    ):
        return from_matrix(data, weights, nodes)
    if isinstance(data, (tuple, list)):
        return from_ends(nodes, *split_edges(data, weights))
    for module, convert in ("networkx", from_networkx), ("igraph", from_igraph):
        if is_a(data, module, "Graph"):
            if nodes is not None:
                raise TypeError(f"a {module} graph has its own nodes")
            return convert(data, weights)
    raise TypeError(
        "a graph is a path, a SciPy or NumPy matrix, a tuple of edge arrays, a list of edges, "
        f"a data frame, or a NetworkX or igraph graph, not {type(data).__name__}"
    )


def indices(array: NDArray[Any], nodes: int) -> NDArray[Any]:
    """As 32 bits. The library checks those that are so already."""
    if array.itemsize != 4 and array.size and not 0 <= array.min() <= array.max() < nodes:
        raise ValueError(f"the edges name nodes outside 0 to {nodes - 1}")
    return np.require(array, np.int32, ["C", "A"])


def node_list(nodes: int | Iterable[Hashable]) -> Sequence[Hashable]:
    if not isinstance(nodes, Iterable):
        return range(operator.index(nodes))
    if isinstance(nodes, range) and nodes == range(len(nodes)):
        return range(len(nodes))
    labels = nodes.tolist() if hasattr(nodes, "tolist") else list(nodes)
    if len(set(labels)) < len(labels):
        raise ValueError("nodes names a node twice")
    return labels


def from_matrix(matrix: Any, weights: bool | str | None, nodes: Any) -> Edges:
    """Entry (i, j) is a link from i to j."""
    size = matrix.shape[0] if matrix.ndim else 0
    if matrix.shape != (size, size):
        raise ValueError(
            f"a matrix must be square, and this has shape {matrix.shape}; "
            "give edges as a tuple (sources, targets), such as tuple(array.T)"
        )
    if isinstance(weights, str):
        raise TypeError("a matrix has no named weights; weights=False ignores its values")
    labels = range(size) if nodes is None else node_list(nodes)
    if len(labels) != size:
        raise ValueError(f"nodes has {len(labels)} names, and the matrix has {size} rows")
    if not isinstance(matrix, np.ndarray):
        return from_sparse(matrix, weights is not False, labels)
    values = reals("a matrix's entries", np.ma.filled(matrix, 0))
    sources, targets = values.nonzero()
    found = values[sources, targets]
    ends = sources.astype(np.int32), targets.astype(np.int32)
    return Edges(labels, *ends, None if (found == 1).all() else found)


def from_sparse(matrix: Any, weighted: bool, labels: Sequence[Hashable]) -> Edges:
    """Follows SciPy's arithmetic: repeated entries add, and a stored zero is no link."""
    if matrix.format not in ("csr", "csc", "coo"):
        matrix = matrix.tocsr()
    ones = bool((matrix.data == 1).all())
    if not ones and not (matrix.data > 0).all():
        matrix = matrix.tocsr(copy=True)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
    if matrix.format == "coo":
        sources, targets = indices(matrix.row, len(labels)), matrix.col
    elif matrix.format == "csc":
        sources, targets = indices(matrix.indices, len(labels)), matrix.tocoo(copy=False).col
    else:
        sources, targets = matrix.indptr.astype(np.int64), matrix.indices
    weighted = weighted and matrix.dtype != bool
    return Edges(
        labels,
        sources,
        indices(targets[: matrix.nnz], len(labels)),
        matrix.data[: matrix.nnz] if weighted and not ones else None,
        compressed=matrix.format == "csr",
        repeats_add=weighted,
    )


def split_edges(data: Sequence[Any], weights: bool | str | None) -> Sequence[Any]:
    """Sources, targets and perhaps weights, from those arrays or from a tuple for each edge."""
    if isinstance(weights, str):
        raise TypeError("edges have no named weights; give them as a third array or item")
    if all(issubclass(kind, tuple) for kind in set(map(type, data))):
        lengths = set(map(len, data))
        if lengths - {2, 3}:
            raise ValueError("each edge must be (source, target) or (source, target, weight)")
        ends = [[edge[0] for edge in data], [edge[1] for edge in data]]
        if 3 in lengths:
            ends.append([edge[2] if len(edge) == 3 else 1 for edge in data])
        return ends
    if isinstance(data, list) or len(data) not in (2, 3) or any(isinstance(a, str) for a in data):
        raise TypeError(
            "this could be a matrix or edges: give numpy.array(rows), a list of tuples "
            "(source, target), or a tuple of arrays (sources, targets)"
        )
    return data


def from_ends(nodes: Any, sources: Any, targets: Any, weights: Any = None) -> Edges:
    """Nodes are those named, as in a file: in numeric order, or else as they first appear."""
    if len(sources) != len(targets) or (weights is not None and len(weights) != len(sources)):
        raise ValueError("sources, targets and weights must be of one length")
    ends = interleaved(sources, targets)
    labels = None if nodes is None else node_list(nodes)
    if labels is None:
        integers = ends.dtype.kind == "i"
        labels, ends = number_integers(ends) if integers else number_objects(ends.tolist())
    elif isinstance(labels, range):  # however many they are, the nodes need no table
        if ends.dtype.kind != "i":
            ends = np.fromiter(map(operator.index, ends), np.int64, len(ends))
    else:
        ends = number_by_list(ends.tolist(), labels)
    return Edges(labels, indices(ends[::2], len(labels)), indices(ends[1::2], len(labels)), weights)


def as_array(side: Any) -> NDArray[Any]:
    if hasattr(side, "__array__"):
        return np.asarray(side)
    if set(map(type, side)) == {int}:
        with contextlib.suppress(OverflowError):
            return np.fromiter(side, np.int64, len(side))
    return np.fromiter(side, object, len(side))


def interleaved(sources: Any, targets: Any) -> NDArray[Any]:
    """As 64-bit integers if all are such, and otherwise as the objects that they are."""
    arrays = as_array(sources), as_array(targets)
    if any(array.ndim != 1 for array in arrays):
        raise ValueError("sources and targets must have one dimension")
    integers = all(array.dtype.kind in "iu" and np.can_cast(array, np.int64) for array in arrays)
    ends = np.empty(2 * len(sources), np.int64 if integers else object)
    ends[::2], ends[1::2] = arrays
    return ends


def number_integers(ends: NDArray[Any]) -> tuple[Sequence[Hashable], NDArray[Any]]:
    if ends.size and ends.min() >= 0 and ends.max() < 4 * ends.size:  # no need to sort
        named = np.bincount(ends) > 0
        if named.all():
            return range(named.size), ends
        return np.flatnonzero(named).tolist(), (named.cumsum() - 1)[ends]
    labels, numbers = np.unique(ends, return_inverse=True)
    return labels.tolist(), numbers


def is_missing(label: Any) -> bool:
    """None, NaN, or pandas' NA, which is not even unequal to itself."""
    same = label == label
    return label is None or (same is not True and same is not np.True_)


def look_up(ends: Iterable[Any], numbers: dict[Any, int]) -> NDArray[np.int32]:
    return np.fromiter(map(numbers.__getitem__, ends), np.int32)


def number_by_list(ends: Iterable[Any], labels: Iterable[Any]) -> NDArray[np.int32]:
    try:
        return look_up(ends, {label: k for k, label in enumerate(labels)})
    except KeyError as error:
        raise ValueError(f"an edge names {error}, which is not in nodes") from None


def number_objects(ends: list[Any]) -> tuple[Sequence[Hashable], NDArray[Any]]:
    numbers: dict[Any, int] = defaultdict(count().__next__)
    numbered = look_up(ends, numbers)
    if all(isinstance(label, (int, np.integer)) for label in numbers):
        labels = sorted(numbers)
        return labels, number_by_list(numbers, labels)[numbered]
    if any(map(is_missing, numbers)):
        raise ValueError("an edge has a missing value for its source or target")
    return list(numbers), numbered


def frame_columns(frame: Any) -> list[Any]:
    names = list(frame.columns)
    plain = {str(name).strip().lower(): name for name in names}
    weight = [plain["weight"]] if "weight" in plain else []
    for source, target in END_COLUMNS:
        if source in plain and target in plain:
            return [plain[source], plain[target], *weight]
    if len(names) == 2 + len(weight):
        return [name for name in names if name not in weight] + weight
    raise ValueError(
        f"cannot tell the ends of the edges among the columns {names[:10]}; "
        "give columns=(source, target) or columns=(source, target, weight)"
    )


def from_frame(frame: Any, weights: bool | str | None, nodes: Any, columns: Any) -> Edges:
    """A row for each edge; or a matrix, if its rows and columns have the same names."""
    size, width = frame.shape
    if columns is None and size == width and set(frame.index) == set(frame.columns):
        if size in (2, 3) and list(frame.columns) == list(range(size)):
            raise ValueError(
                "this frame could be a matrix or edges: give frame.to_numpy(), or columns=(0, 1)"
            )
        return from_matrix(frame[list(frame.index)].to_numpy(), weights, frame.index)
    if columns is None:
        columns = frame_columns(frame.drop(columns=weights) if isinstance(weights, str) else frame)
    columns = [*columns[:2], weights] if isinstance(weights, str) else list(columns)
    if len(columns) not in (2, 3):
        raise ValueError("columns must be (source, target) or (source, target, weight)")
    return from_ends(nodes, *(frame[name] for name in columns[: 2 if weights is False else 3]))


def lengths_of(mappings: Iterable[Any]) -> NDArray[np.intp]:
    return np.fromiter(map(len, mappings), np.intp)


def values_of(mappings: Iterable[Any]) -> list[Any]:
    return list(chain.from_iterable(each.values() for each in mappings))


def from_networkx(graph: Any, weights: bool | str | None) -> Edges:
    """As networkx.pagerank reads it: "weight" or else 1, and a self-loop once."""
    key = "weight" if weights is None or weights is True else weights
    rows = dict(graph.adjacency())  # several times as fast to walk as graph.edges
    number = {node: k for k, node in enumerate(graph)}
    sources = look_up(rows, number).repeat(lengths_of(rows.values()))
    targets = look_up(chain.from_iterable(rows.values()), number)
    attributes = values_of(rows.values())
    if graph.is_multigraph():
        parallel = lengths_of(attributes)
        sources, targets = sources.repeat(parallel), targets.repeat(parallel)
        attributes = values_of(attributes)
    found = [1] * len(sources) if key is False else [each.get(key, 1) for each in attributes]
    if not graph.is_directed():  # each edge is in the rows of both its ends
        once = sources <= targets
        sources, targets, found = sources[once], targets[once], list(compress(found, once.tolist()))
    return Edges(
        list(number),
        sources,
        targets,
        None if found.count(1) == len(found) else found,
        undirected=not graph.is_directed(),
        repeats_add=True,
    )


def from_igraph(graph: Any, weights: bool | str | None) -> Edges:
    """As Graph.pagerank reads it: no weights unless asked, and an undirected self-loop twice."""
    pairs = np.fromiter(chain.from_iterable(graph.get_edgelist()), np.int32).reshape(-1, 2)
    found = np.array(graph.es["weight" if weights is True else weights]) if weights else None
    if not graph.is_directed():
        order = np.r_[np.arange(len(pairs)), np.flatnonzero(pairs[:, 0] == pairs[:, 1])]
        pairs, found = pairs[order], None if found is None else found[order]
    return Edges(
        graph.vs["name"] if graph.is_named() else range(graph.vcount()),
        pairs[:, 0].copy(),
        pairs[:, 1].copy(),
        found,
        undirected=not graph.is_directed(),
        repeats_add=True,
    )
