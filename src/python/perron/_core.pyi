from collections.abc import Callable
from typing import Any, NewType, TypeAlias

import numpy as np
from numpy.typing import NDArray

GraphHandle = NewType("GraphHandle", object)
SolverHandle = NewType("SolverHandle", object)
Vector: TypeAlias = NDArray[np.float64]

# Handle, nodes, links, dangling nodes, summary.
Built: TypeAlias = tuple[GraphHandle, int, int, int, str]
# Transpose, undirected, ignore weights, count duplicates, drop self-loops, threads.
GraphOptions: TypeAlias = tuple[bool, bool, bool, bool, bool, int]
# Alpha, teleport, dangling, whether dangling is uniform.
Problem: TypeAlias = tuple[float, Vector | None, Vector | None, bool]
# Tolerance, most passes, most seconds, steps or -1, rule, norm.
Control: TypeAlias = tuple[float, float, float, int, int, int]
# Outcome, reason, method, tolerance, bound, residual, iterations, passes, seconds.
Report: TypeAlias = tuple[str, str | None, str, float, float, float, int, float, float]
# Gets iteration, passes, seconds, bound, residual and step; and scores that last for the call.
Observer: TypeAlias = Callable[[tuple[float, ...], memoryview], None]

VERSION: str
INPUTS: list[str]
HEADERS: list[str]
SOURCES: list[str]
SCOPES: list[str]
ORDERS: list[str]

def build(
    nodes: int,
    count: int,
    sources: NDArray[Any],
    compressed: bool,
    targets: NDArray[Any],
    weights: Vector | None,
    labels: list[bytes] | None,
    options: GraphOptions,
    /,
) -> Built: ...
def open_graph(
    name: bytes,
    options: GraphOptions,
    input: int,
    header: int,
    sources: int,
    columns: str | None,
    weights: str | None,
    nodes: bytes | None,
    encoding: str | None,
    keep_unfetched: bool,
    merge_duplicates: bool,
    /,
) -> Built: ...
def generate(
    family: str, nodes: int, degree: float, seed: int, shuffle: bool, weighted: bool, /
) -> Built: ...
def labels(graph: GraphHandle, /) -> list[str]: ...
def find(graph: GraphHandle, label: str, /) -> int: ...
def links(graph: GraphHandle, /) -> tuple[bytes, bytes | None, bytes | None]: ...
def examples() -> list[tuple[str, str]]: ...
def methods() -> list[tuple[str, str]]: ...
def new_solver(graph: GraphHandle, name: str, threads: int, /) -> SolverHandle: ...
def solve(
    solver: SolverHandle,
    problems: list[Problem],
    control: Control,
    start: Vector | None,
    scores: Vector,
    observer: Observer | None,
    /,
) -> list[Report]: ...
def rank(
    graph: GraphHandle, scores: Vector, bound: float, top: int, /
) -> list[tuple[int, int, float, int, int, bool]]: ...
def compare(
    path: str,
    subjects: list[tuple[str, GraphHandle, Problem, Vector | None]],
    alphas: Vector,
    alpha_count: int,
    solvers: list[str],
    control: Control,
    threads: int,
    repeats: int,
    traced: bool,
    /,
) -> None: ...
def explain(
    path: str,
    format: str,
    graph: GraphHandle,
    problem: Problem,
    start: Vector | None,
    calculation: bool,
    method: int,
    steps: int,
    node: int,
    top: int,
    exact: bool,
    /,
) -> None: ...
def view(
    path: bytes, graph: GraphHandle, problem: Problem, title: str, summary: str, top: int, /
) -> None: ...
def crawl(
    start: bytes,
    path: bytes,
    max_pages: int,
    scope: int,
    delay: float,
    timeout: float,
    retry: bool,
    /,
) -> tuple[int, int, int, int, int, int, list[tuple[str, str]]]: ...
def search(
    site: bytes, words: str, any: bool, order: int, top: int, /
) -> list[tuple[int, str, str, float, float, float, str]]: ...
