"""Solving, once or many times."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from typing import Any, Literal, Unpack

import numpy as np

from perron import _core
from perron._arguments import Stopping, choice, control, whole
from perron._graph import GraphLike, Weights, as_graph, problem, vector
from perron._result import History, NotConverged, Result


class Recorder:
    def __init__(self, with_scores: bool) -> None:
        self.figures: list[tuple[float, ...]] = []
        self.scores = bytearray() if with_scores else None

    def __call__(self, figures: tuple[float, ...], scores: memoryview) -> None:
        self.figures.append(figures)
        if self.scores is not None:
            self.scores += scores

    def history(self, nodes: int) -> History:
        iteration, passes, seconds, bound, residual, step = np.reshape(self.figures, (-1, 6)).T
        scores = None if self.scores is None else np.frombuffer(self.scores).reshape(-1, nodes)
        return History(iteration.astype(np.int64), passes, seconds, bound, residual, step, scores)


class Solver:
    """A method set up for one graph. Its ordering and factorisation serve every later solve.

    Threads that share a solver take turns; to run side by side, give each its own on one Graph.
    """

    def __init__(
        self, graph: GraphLike, solver: str = "auto", *, threads: int | None = None
    ) -> None:
        self.graph = as_graph(graph, threads)
        self.name = solver
        self._handle = _core.new_solver(self.graph._handle, solver, whole("threads", threads))
        self._turn = threading.Lock()

    def solve(
        self,
        alpha: float = 0.85,
        *,
        teleport: Weights | None = None,
        dangling: Weights | Literal["uniform"] | None = None,
        start: Weights | None = None,
        history: bool | Literal["scores"] = False,
        **stopping: Unpack[Stopping],
    ) -> Result:
        """The arguments are those of `pagerank`."""
        choice("history", history, (False, True, "scores"))
        recorder = Recorder(history == "scores") if history else None
        posed = problem(self.graph, alpha, teleport, dangling)
        return self._run([posed], start, recorder, stopping)[0]

    def solve_many(
        self,
        teleports: Iterable[Weights],
        alpha: float = 0.85,
        *,
        dangling: Weights | Literal["uniform"] | None = None,
        **stopping: Unpack[Stopping],
    ) -> list[Result]:
        """A result for each teleport vector, such as each row of an array."""
        _, _, u, uniform = problem(self.graph, alpha, None, dangling)
        problems = [(alpha, vector(self.graph, "teleport", v), u, uniform) for v in teleports]
        return self._run(problems, None, None, stopping)

    def _run(
        self,
        problems: list[_core.Problem],
        start: Any,
        recorder: Recorder | None,
        stopping: Stopping,
    ) -> list[Result]:
        graph = self.graph
        limits, first = control(**stopping), vector(graph, "start", start)
        scores = np.empty((len(problems), graph.nodes))
        with self._turn:
            reports = _core.solve(self._handle, problems, limits, first, scores, recorder)
        history = recorder.history(graph.nodes) if recorder else None
        results = [
            Result(graph, problems[k][0], scores[k], *report, history)
            for k, report in enumerate(reports)
        ]
        for result in results:
            if result.status != "converged" and stopping.get("steps") is None:
                raise NotConverged(result)
        return results

    def __repr__(self) -> str:
        return f"<perron.Solver: {self.name} on {self.graph.summary}>"


def pagerank(
    graph: GraphLike,
    alpha: float = 0.85,
    *,
    solver: str = "auto",
    teleport: Weights | None = None,
    dangling: Weights | Literal["uniform"] | None = None,
    start: Weights | None = None,
    history: bool | Literal["scores"] = False,
    threads: int | None = None,
    **stopping: Unpack[Stopping],
) -> Result:
    """PageRank, with a proven bound on its error.

    graph: a `Graph`, or anything that makes one. A matrix's entry (i, j) is a link from i to j.
    alpha: the damping factor, from 0 to 1.
    solver: one of `solvers()`, perhaps with settings, as in "arnoldi:4" or "gmres:precondition".
    teleport: where the surfer jumps; anywhere by default. This and the next two are weights in the
        nodes' order, a dict or series from label to weight, or a set of labels.
    dangling: where the surfer goes from a node with no links out; as for a jump by default.
    start: the first iterate, such as an earlier result.
    history: True records each iterate's bound and residual, and "scores" the iterate too.
    tol: the greatest true 1-norm error to accept: 1e-10, or more if alpha is very near 1.
    max_passes, max_seconds: when to give up.
    steps: take exactly this many iterations, whatever the error.
    stop, norm: apply `tol` to the "residual" or the "step" instead, in the norm 1, 2 or "max".

    Raises NotConverged, which holds the result, if it misses the tolerance without `steps`.
    """
    return Solver(graph, solver, threads=threads).solve(
        alpha, teleport=teleport, dangling=dangling, start=start, history=history, **stopping
    )


def solvers() -> dict[str, str]:
    """The solvers' names, and a line on each."""
    return dict(_core.methods())
