"""A comparison's figures. A solver looks the same in every panel."""

from __future__ import annotations

import math
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

ACROSS = 3  # panels
FLOOR = 1e-17  # an error of 0 has no place on a logarithmic axis


def style(table: pd.DataFrame, solver: object) -> dict[str, Any]:
    k = list(table["solver"].unique()).index(solver)
    line = ("-", "--", ":")[k // 10 % 3]
    return {"label": solver, "color": f"C{k % 10}", "linestyle": line, "marker": "osD^v"[k % 5]}


def panels(count: int, x_label: str, y_label: str) -> tuple[Figure, list[Axes]]:
    across, down = min(count, ACROSS), math.ceil(count / ACROSS)
    figure = plt.figure(figsize=(3 + 2.8 * across, 3.4 * down), layout="constrained")
    axes: list[Axes] = []
    for k in range(count):
        axes.append(figure.add_subplot(down, across, k + 1, sharey=axes[0] if axes else None))
        axes[k].set(xlabel=x_label, ylabel="" if k % across else y_label, yscale="log")
        axes[k].grid(alpha=0.3)
    return figure, axes


def finish(figure: Figure) -> Figure:
    lines = {str(line.get_label()): line for axes in figure.axes for line in axes.get_lines()}
    figure.legend(lines.values(), lines.keys(), loc="outside right center", frameon=False)
    return figure


def convergence(trace: pd.DataFrame, against: str) -> Figure:
    cases = trace.groupby(["graph", "alpha"], sort=False)
    figure, axes = panels(len(cases), against, "true error (1-norm)")
    for panel, ((graph, alpha), case) in zip(axes, cases, strict=True):
        panel.set_title(f"{graph}, α = {alpha}", parse_math=False, fontsize="medium")
        for solver, run in case.groupby("solver", sort=False):
            error = run["error"].clip(lower=FLOOR)
            panel.plot(run[against], error, markevery=[-1], **style(trace, solver))
    return finish(figure)


def cost_by_alpha(runs: pd.DataFrame) -> Figure:
    runs = runs[(runs["status"] == "converged") & (runs["alpha"] < 1) & (runs["passes"] > 0)]
    if runs.empty:
        raise ValueError("no run converged at an alpha below 1")
    graphs = runs.groupby("graph", sort=False)
    figure, axes = panels(len(graphs), "α, spaced by log 1/(1 − α)", "passes to converge")
    alphas = runs["alpha"].unique()
    for panel, (graph, case) in zip(axes, graphs, strict=True):
        panel.set_title(str(graph), parse_math=False, fontsize="medium")
        for solver, run in case.sort_values("alpha", kind="stable").groupby("solver", sort=False):
            panel.plot(1 / (1 - run["alpha"]), run["passes"], **style(runs, solver))
        panel.set_xscale("log")
        panel.set_xticks([], minor=True)
        panel.set_xticks(1 / (1 - alphas), map(str, alphas))
    return finish(figure)
