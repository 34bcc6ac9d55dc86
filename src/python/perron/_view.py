"""The playground, in a notebook or a file."""

from __future__ import annotations

import html
from dataclasses import dataclass
from typing import Literal

from perron import _core
from perron._arguments import Path, file_name, whole, written
from perron._graph import GraphLike, Weights, as_graph, problem


@dataclass(repr=False)
class Playground:
    page: str  # one HTML file that needs no network
    height: int

    def _repr_html_(self) -> str:
        return (
            f'<iframe srcdoc="{html.escape(self.page)}" sandbox="allow-scripts allow-downloads" '
            f'title="Perron playground" width="100%" height="{self.height:d}"></iframe>'
        )


def view(
    graph: GraphLike,
    alpha: float = 0.85,
    *,
    teleport: Weights | None = None,
    dangling: Weights | Literal["uniform"] | None = None,
    title: str = "graph",
    top: int | None = None,
    height: int = 720,
    path: Path | None = None,
) -> Playground:
    """The playground, open on this graph or on its `top` nodes. `path` also saves the page."""
    built = as_graph(graph)
    posed = problem(built, alpha, teleport, dangling)

    def write(file: Path) -> None:
        _core.view(file_name(file), built._handle, posed, title, built.summary, whole("top", top))

    if path is not None:
        write(path)
    return Playground(written(write), height)
