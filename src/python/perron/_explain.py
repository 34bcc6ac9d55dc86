"""The calculation as on paper: text in a terminal, and typeset matrices in a notebook."""

from __future__ import annotations

import json
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, Literal

from perron import _core
from perron._arguments import choice, whole, written
from perron._graph import GraphLike, Weights, as_graph, problem, vector
from perron._typeset import typeset


class Explanation:
    """`data` has the numbers, as `perron explain --format json` gives them."""

    def __init__(self, write: Callable[[str], str]) -> None:
        self._write = write
        self.data: dict[str, Any] = json.loads(write("json"))

    @cached_property
    def text(self) -> str:
        return self._write("text")

    @cached_property
    def latex(self) -> str:
        """A whole LaTeX document."""
        return self._write("latex")

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return typeset(self.data)


def explain(
    graph: GraphLike,
    alpha: float = 0.85,
    *,
    steps: int | None = None,
    solver: Literal["power", "gauss-seidel", "jacobi"] = "power",
    exact: bool = False,
    node: Hashable | None = None,
    top: int = 20,
    teleport: Weights | None = None,
    dangling: Weights | Literal["uniform"] | None = None,
    start: Weights | None = None,
) -> Explanation:
    """A graph's structure and, for up to 20 nodes, its matrices, iterates and linear system.

    `steps` iterates are shown, 5 by default; `exact` shows fractions. With `node`, it shows that
    node's equation, and the rest only if `steps`, `start` or another `solver` asks for it.
    """
    built = as_graph(graph)
    arguments = (
        built._handle,
        problem(built, alpha, teleport, dangling),
        vector(built, "start", start),
        node is None or steps is not None or start is not None or solver != "power",
        choice("solver", solver, ("power", "gauss-seidel", "jacobi")),
        5 if steps is None else whole("steps", steps, 0),
        -1 if node is None else built.index(node),
        whole("top", top),
        exact,
    )
    return Explanation(lambda form: written(lambda path: _core.explain(path, form, *arguments)))
