"""Solvers side by side, as data frames and figures."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Unpack

import numpy as np

from perron import _core
from perron._arguments import Stopping, choice, control, reals, whole, written
from perron._graph import GraphLike, Weights, as_graph, problem, vector

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

SHOWN = ["graph", "alpha", "solver", "status", "error", "error_bound", "passes", "seconds"]


@dataclass(repr=False, eq=False)
class Comparison:
    """`runs` has a row for each graph, alpha and solver, and `trace` one for each iterate.

    Their `error` is the true one, measured against a reference in extended precision.
    """

    runs: pd.DataFrame
    trace: pd.DataFrame

    def plot(self, against: Literal["passes", "seconds", "alpha"] = "passes") -> Figure:
        """The true error against passes or seconds; or the passes to converge against alpha."""
        from perron import _figures

        choice("against", against, ("passes", "seconds", "alpha"))
        if against == "alpha":
            return _figures.cost_by_alpha(self.runs)
        if self.trace.empty:
            raise ValueError("there are no iterates to plot: no solver ran, or trace was False")
        return _figures.convergence(self.trace, against)

    def _brief(self) -> pd.DataFrame:
        brief = self.runs[SHOWN].round({"passes": 1})
        for column in "error", "error_bound", "seconds":
            brief[column] = brief[column].map("{:.2e}".format, na_action="ignore")
        if self.runs["note"].notna().any():
            brief["note"] = self.runs["note"].fillna("")
        return brief

    def __repr__(self) -> str:
        return self._brief().to_string(index=False, na_rep="")

    def _repr_html_(self) -> str:
        return self._brief().to_html(index=False, na_rep="", border=0)


def compare(
    graphs: GraphLike | Mapping[str, GraphLike],
    alpha: float | Sequence[float] = 0.85,
    *,
    solvers: str | Sequence[str] = (),
    teleport: Weights | None = None,
    dangling: Weights | Literal["uniform"] | None = None,
    start: Weights | None = None,
    trace: bool = True,
    repeats: int | None = None,
    threads: int | None = None,
    **stopping: Unpack[Stopping],
) -> Comparison:
    """Measures solvers' true error and speed on one graph, or on a dict of graphs by name.

    By default it runs every solver that does not sample, for up to 10 seconds each. One that
    cannot run or does not converge says so in its row. `trace` costs one more run of each. The
    other arguments are those of `pagerank`. Needs pandas.
    """
    import pandas as pd

    if not isinstance(graphs, Mapping):
        graphs = {os.fspath(graphs) if isinstance(graphs, (str, os.PathLike)) else "graph": graphs}
    subjects = []
    for name, data in graphs.items():
        graph = as_graph(data, threads)
        posed = problem(graph, 0, teleport, dangling)
        subjects.append((str(name), graph._handle, posed, vector(graph, "start", start)))
    alphas = reals("alpha", np.ravel(alpha))
    names = solvers.split(",") if isinstance(solvers, str) else list(solvers)
    settings = control(**stopping), whole("threads", threads), whole("repeats", repeats), trace
    tables = json.loads(
        written(lambda path: _core.compare(path, subjects, alphas, len(alphas), names, *settings))
    )
    return Comparison(pd.DataFrame(tables["runs"]), pd.DataFrame(tables.get("trace", [])))
