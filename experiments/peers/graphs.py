"""The graphs of the benchmark, and their true PageRank."""

import gzip
import io
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import program
import scipy.io
import scipy.sparse

Array = Any

# The links for each node that `perron generate` gives by default, roughly.
FAMILIES = {
    "web": 8.4,
    "rmat": 15,
    "random": 10,
    "attachment": 8,
    "grid": 4,
    "road": 2.6,
    "path": 1,
    "cycle": 1,
    "star": 2,
    "components": 3.6,
}
PUBLIC = [
    "cnr-2000.txt.gz",
    "web-NotreDame.txt.gz",
    "wikispeedia-links.tsv.gz",
    "wiki-Vote.txt",
    "airports.mtx",
    "wb-cs.stanford.smat",
    "hollins.dat",
    "polblogs.gml",
    "minnesota.mtx",
    "Harvard500.mtx",
]


@dataclass
class Graph:
    """Nodes are numbered from 0, no link repeats, and the file at `path` holds the same graph."""

    name: str
    path: Path
    inward: Any  # sparse, with a row for each target
    weighted: bool

    @property
    def nodes(self) -> int:
        return int(self.inward.shape[0])

    @property
    def links(self) -> int:
        return int(self.inward.nnz)

    def edges(self) -> tuple[Array, Array, Array]:
        """Sources, targets and weights, in order of source."""
        outward = self.inward.T.tocsr().tocoo()
        return outward.row, outward.col, outward.data


def from_edge_list(name: str, path: Path) -> Graph:
    with path.open() as file:
        nodes = int(file.readline().split()[0])
    table = np.loadtxt(path, dtype=np.int32, skiprows=1, ndmin=2)
    weighted = table.shape[1] == 3
    weights = table[:, 2].astype(float) if weighted else np.ones(len(table))
    inward = scipy.sparse.csr_array((weights, (table[:, 1], table[:, 0])), shape=(nodes, nodes))
    if not weighted:
        inward.data[:] = 1
    return Graph(name, path, inward, weighted)


def generate(family: str, links: int, variant: str, folder: Path) -> Path:
    """`variant` is empty, or names the flags: "shuffle", "weighted" or "shuffle weighted"."""
    path = folder / "generated.txt"
    flags = [f"--{word}" for word in variant.split()]
    nodes = round(links / FAMILIES[family])
    program.output("generate", family, "--nodes", nodes, "--seed", 7, *flags, "-o", path)
    return path


def generated(family: str, links: int, variant: str, folder: Path) -> Graph:
    return from_edge_list(f"{family} {variant}".strip(), generate(family, links, variant, folder))


def public_edges(path: Path) -> tuple[int, Array]:
    """The number of nodes, and rows of source, target and perhaps weight, without Perron's help."""
    if path.suffix == ".mtx":
        matrix = scipy.io.mmread(path)
        if path.name == "Harvard500.mtx":
            matrix = matrix.T
        weights = [matrix.data] if matrix.data.max() > 1 else []
        return matrix.shape[0], np.column_stack([matrix.row, matrix.col, *weights])
    text = gzip.decompress(path.read_bytes()).decode() if path.suffix == ".gz" else path.read_text()
    if path.suffix == ".gml":
        pairs = re.findall(r"source (\d+)\s+target (\d+)", text)
        return text.count("node ["), np.array(pairs, dtype=int) - 1
    if path.suffix in (".smat", ".dat"):
        nodes = int(text.split(maxsplit=1)[0])
        named = path.suffix == ".dat"  # a line for each node, and ids from 1
        return nodes, np.loadtxt(io.StringIO(text), skiprows=1 + nodes * named)[:, :2] - named
    labels = np.loadtxt(
        io.StringIO(text),
        dtype=str if ".tsv" in path.name else int,
        skiprows=int("NotreDame" in path.name),
    )
    names, edges = np.unique(labels, return_inverse=True)
    return len(names), edges.reshape(-1, 2)


def public(pattern: str, folder: Path) -> Iterator[Graph]:
    """Those of the public graphs whose names match, and which are at hand."""
    for file in PUBLIC:
        source = Path(os.environ.get("PERRON_DATA", "../shared/data")) / file
        name = re.sub(r"\.\w+(\.gz)?$", "", file)
        if re.search(pattern, name) and source.exists():
            nodes, edges = public_edges(source)
            path = folder / "public.txt"
            np.savetxt(path, edges, fmt="%d", header=f"{nodes} {len(edges)}", comments="")
            yield from_edge_list(name, path)


def truth(graph: Graph, alpha: float) -> Array:
    """Perron's answer to 1e-12, which its residual in extended precision must confirm."""
    options = ("--alpha", alpha, "--tol", 1e-12, "--all", "--format", "csv")
    listing = io.BytesIO(program.output("rank", graph.path, *options))
    header = listing.readline().decode().strip().split(",")
    table = np.loadtxt(
        listing, delimiter=",", usecols=[header.index("node"), header.index("score")]
    )
    # If node 0 has no links, the file reads as numbered from 1, with an isolated last node.
    x = table[np.argsort(table[:, 0] % graph.nodes), 1]

    wide = x.astype(np.longdouble)
    inward = graph.inward.astype(np.longdouble)
    out = inward.sum(axis=0)
    jumps = (alpha * wide[out == 0].sum() + 1 - np.longdouble(alpha)) / graph.nodes
    residual = alpha * (inward @ (wide / np.maximum(out, 1))) + jumps - wide
    # Even these sums lose digits over a hub with millions of links.
    slack = np.finfo(np.longdouble).eps * (np.diff(inward.indptr) @ wide)
    if np.abs(residual).sum() - slack > 1e-12 * (1 - alpha):
        raise RuntimeError(f"the reference for {graph.name} is wrong")
    return x
