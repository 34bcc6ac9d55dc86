"""The installed package, against exact fractions, dense solves, NetworkX and igraph."""

import doctest
import os
import pickle
import signal
import subprocess
import sys
import threading
import time

import igraph
import nbclient
import nbformat
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

import perron
import support

THREE = np.array([686, 380, 703]) / 1769
A = np.array([[0, 1, 1], [0, 0, 1], [1, 0, 0]])
PAIRS = [(0, 1), (0, 2), (1, 2), (2, 0)]
TANGLE = [(0, 1, 2.0), (0, 1, 1.0), (1, 1, 3.0), (1, 2, 0.5), (2, 0, 1.0), (2, 3, 4.0)]


def near(result, expected):
    assert np.abs(np.asarray(result) - expected).sum() <= 1e-10


def dense(matrix, v):
    out = matrix.sum(1, keepdims=True)
    y = np.linalg.solve(np.eye(len(v)) - 0.85 * (matrix / np.where(out, out, 1)).T, v)
    return y / y.sum()


@pytest.mark.parametrize(
    "graph",
    [
        *("example:three-node", A, A.astype(bool), np.asfortranarray(2.5 * A), A.astype(">f4")),
        *(sp.coo_array(A).asformat(f) for f in ("coo", "csr", "csc", "lil", "dok", "dia", "bsr")),
        sp.csr_array(([1] * 4, np.int64([1, 2, 2, 0]), np.int64([0, 2, 3, 4]))),
        sp.coo_array(([1, 3, -2, 1, 1, 0], ([0, 0, 0, 1, 2, 2], [1, 2, 2, 2, 0, 1]))),
        *(PAIRS, [*PAIRS, (0, 1)], tuple(np.array(PAIRS).T), tuple(np.uint64(PAIRS).T * 10**12)),
        *(tuple(np.array(PAIRS).T * 2 + 1), (list("xxyz"), list("yzzx"))),
        pd.DataFrame({"Target": list("bcca"), "Source": list("aabc"), "year": [1, 2, 3, 4]}),
        pd.DataFrame(A, list("abc"), list("abc"))[list("cab")],
        *(nx.DiGraph(PAIRS), igraph.Graph(PAIRS, directed=True)),
    ],
)
def test_every_form_of_three_node(graph):
    near(perron.pagerank(graph), THREE)


def test_repeated_entries_add_and_a_stored_zero_is_no_link():
    twice = sp.csr_array(([1.0] * 5, [1, 1, 2, 2, 0], [0, 3, 4, 5]))
    near(perron.pagerank(twice), dense(twice.toarray(), np.ones(3)))
    zero = sp.csr_array(([5.0, 1, 1, 1, 0], [1, 2, 2, 0, 1], [0, 2, 3, 5]))
    near(perron.pagerank(perron.Graph(zero, weights=False)), THREE)
    assert zero.nnz == 5


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("weight", ["weight", None])
def test_networkx_conventions(kind, weight):
    graph = kind()
    graph.add_weighted_edges_from(TANGLE)
    graph.add_edge("far", 0)
    expected = nx.pagerank(graph, weight=weight, tol=1e-15, max_iter=999)
    found = nx.pagerank(graph, weight=weight, tol=1e-15, backend="perron")
    assert found == pytest.approx(expected, abs=1e-13)


@pytest.mark.parametrize("directed", [True, False])
@pytest.mark.parametrize("weights", ["weight", None])
def test_igraph_conventions(directed, weights):
    graph = igraph.Graph.TupleList(TANGLE, directed=directed, weights=True)
    near(perron.pagerank(perron.Graph(graph, weights=weights)), graph.pagerank(weights=weights))


def test_networkx_own_tests(tmp_path):
    module = "networkx.algorithms.link_analysis.tests.test_pagerank"
    env = os.environ | {"NETWORKX_TEST_BACKEND": "perron", "NETWORKX_FALLBACK_TO_NX": "True"}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--pyargs", module]
    subprocess.run(command, env=env, cwd=tmp_path, check=True)


def test_the_backend_is_accurate_where_the_default_is_not():
    n = 20_000
    path = nx.path_graph(n, nx.DiGraph)
    exact = 1 - 0.85 ** np.arange(1, n + 1)
    exact /= exact.sum()
    near(list(nx.pagerank(path, backend="perron").values()), exact)
    assert np.abs(list(nx.pagerank(path).values()) - exact).sum() > 1e-5


@pytest.mark.parametrize(
    ("graph", "options", "error", "words"),
    [
        (np.ones((5, 2)), {}, ValueError, "square"),
        ([[0, 1], [1, 0]], {}, TypeError, "matrix or edges"),
        (A * 1j, {}, TypeError, "real"),
        ([("a", "b", -1)], {}, ValueError, "from 'a' to 'b'"),
        (pd.DataFrame({"a": ["x"], "b": [None]}), {}, ValueError, "missing"),
        ([], {}, ValueError, "no nodes"),
        ("no-such-file", {}, FileNotFoundError, "no-such-file"),
        (A, {"alpha": 2}, ValueError, "alpha"),
        (A, {"tol": 0}, ValueError, "tol"),
        (A, {"max_iter": 5}, TypeError, "max_iter"),
        (A, {"teleport": {7}}, KeyError, "7"),
        (A, {"solver": "power", "max_passes": 3}, perron.NotConverged, "limit"),
    ],
)
def test_errors(graph, options, error, words):
    with pytest.raises(error, match=words):
        perron.pagerank(graph, **options)


@pytest.mark.parametrize("name", ["auto", "umfpack", "dense-lu", "arnoldi:4", "gmres"])
def test_many_teleport_vectors(name):
    random = np.random.default_rng(1)
    matrix, vectors = (
        random.random((30, 30)) * (random.random((30, 30)) < 0.1),
        random.random((30, 4)),
    )
    for result, v in zip(perron.Solver(matrix, name).solve_many(vectors.T), vectors.T, strict=True):
        near(result, dense(matrix, v))


def test_a_count_of_nodes():
    assert perron.Graph(PAIRS, nodes=5).dangling == 2
    with pytest.raises(ValueError, match="outside"):
        perron.Graph(PAIRS, nodes=2)
    with pytest.raises(ValueError, match="limit"):
        perron.Graph(PAIRS, nodes=10**10)


def test_a_result_survives_pickling():
    result = pickle.loads(pickle.dumps(perron.pagerank("example:three-node")))
    assert result[3] == pytest.approx(THREE[2])
    assert [place.node for place in result.top()] == ["3", "1", "2"]


def test_another_thread_runs_and_can_interrupt():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    cycle = perron.generate("cycle", 100_000)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        perron.pagerank(cycle, 1 - 1e-7, solver="power", start={0}, max_passes=1e9, max_seconds=60)
    assert time.monotonic() - began < 60


def test_labels_stay_text():
    graph = [("<img src=x>$a$", "b")]
    assert "<img" not in perron.pagerank(graph)._repr_html_()
    assert "<img" not in perron.explain(graph)._repr_markdown_()


def test_the_playground_holds_the_graph(tmp_path):
    try:
        shown = perron.view([("aardvark", "b")], path=tmp_path / "page.html")
    except RuntimeError as error:
        pytest.skip(str(error))
    assert "aardvark" in shown._repr_html_()
    assert shown.page == (tmp_path / "page.html").read_text()


def test_the_manual():
    text = (support.ROOT / "docs/python.md").read_text().replace("```", "")
    samples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(samples)
    assert tried > 10 and not failed


@pytest.mark.parametrize(
    "path", sorted(support.ROOT.glob("notebooks/*.ipynb")), ids=lambda p: p.stem
)
def test_notebook(path, monkeypatch):
    """With PERRON_SAVE_NOTEBOOKS=1, it also saves the new outputs."""
    monkeypatch.setenv("PERRON_DATA", str(support.DATA))
    notebook = nbformat.read(path, 4)
    nbclient.NotebookClient(notebook, timeout=120, record_timing=False).execute()
    assert str(support.ROOT) not in nbformat.writes(notebook)
    if os.environ.get("PERRON_SAVE_NOTEBOOKS"):
        nbformat.write(notebook, path)
