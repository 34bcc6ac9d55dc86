"""The NetworkX backend: networkx.pagerank(G, backend="perron")."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any

import networkx as nx

from perron._graph import Graph
from perron._result import NotConverged
from perron._solve import Solver


class Converted:
    """NetworkX keeps this with its graph, and drops it when the graph changes."""

    __networkx_backend__ = "perron"

    def __init__(self, original: Any) -> None:
        self.original = original
        self._graphs: dict[str | None, Graph] = {}

    def graph(self, weight: str | None) -> Graph:
        if weight not in self._graphs:
            self._graphs[weight] = Graph(self.original, weights=False if weight is None else weight)
        return self._graphs[weight]

    def weights(self, given: Mapping[Hashable, float] | None) -> list[float] | None:
        """NetworkX ignores keys that are not nodes."""
        return None if given is None else [given.get(node, 0) for node in self.original]

    def is_directed(self) -> bool:
        return bool(self.original.is_directed())

    def is_multigraph(self) -> bool:
        return bool(self.original.is_multigraph())


class Backend:
    @staticmethod
    def convert_from_nx(graph: Any, **options: object) -> Converted:
        return Converted(graph)

    @staticmethod
    def convert_to_nx(value: Any, **options: object) -> Any:
        return value.original if isinstance(value, Converted) else value

    @staticmethod
    def pagerank(
        G: Converted,
        alpha: float = 0.85,
        personalization: Mapping[Hashable, float] | None = None,
        max_iter: int = 100,
        tol: float = 1e-6,
        nstart: Mapping[Hashable, float] | None = None,
        weight: str | None = "weight",
        dangling: Mapping[Hashable, float] | None = None,
    ) -> dict[Hashable, float]:
        """Meets both Perron's default bound and NetworkX's rule, a residual under nodes × tol.

        `max_iter` counts steps of power iteration, which is not used, so only 0 has an effect.
        """
        if len(G.original) == 0:
            return {}
        v, u = G.weights(personalization), G.weights(dangling)
        if v is not None and not any(v):
            raise ZeroDivisionError("the personalization is zero on every node")
        if max_iter < 1 or tol <= 0:
            raise nx.PowerIterationFailedConvergence(max_iter)
        solver = Solver(G.graph(weight))
        residual = solver.graph.nodes * tol
        try:
            result = solver.solve(alpha, teleport=v, dangling=u, start=G.weights(nstart))
            if result.residual > residual:
                result = solver.solve(
                    alpha, teleport=v, dangling=u, start=result, stop="residual", tol=residual
                )
        except NotConverged as error:
            raise nx.PowerIterationFailedConvergence(error.result.iterations) from error
        return result.to_dict()
