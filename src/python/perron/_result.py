"""What a run gives."""

from __future__ import annotations

import html
import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, Context
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perron import _core
from perron._arguments import whole
from perron._graph import Graph
from perron._tables import Table

if TYPE_CHECKING:
    import pandas as pd


class Place(NamedTuple):
    rank: int  # from 1; tied nodes share one
    node: Hashable
    score: float
    links_in: int
    links_out: int
    proven: bool  # whether the error bound settles this place


class History(NamedTuple):
    """Each array has an entry for each iterate, beginning with the start."""

    iteration: NDArray[np.int64]
    passes: NDArray[np.float64]
    seconds: NDArray[np.float64]
    error_bound: NDArray[np.float64]
    residual: NDArray[np.float64]
    step: NDArray[np.float64]
    scores: NDArray[np.float64] | None  # a row for each iterate, with history="scores"


@dataclass(repr=False, eq=False, slots=True)
class Result:
    """PageRank scores, and how near they are to the truth. `result[label]` is one node's score."""

    graph: Graph
    alpha: float
    scores: NDArray[np.float64]  # with sum 1, in the order of `labels`
    status: str  # "converged", "limit" or "stalled"
    reason: str | None  # why it did not converge
    solver: str
    tolerance: float
    error_bound: float  # proven, in the 1-norm; infinite at alpha = 1
    residual: float
    iterations: int
    passes: float  # links touched ÷ links
    seconds: float
    history: History | None

    __iter__ = None  # it would be a guess whether labels or scores are meant

    @property
    def labels(self) -> Sequence[Hashable]:
        return self.graph.labels

    def __getitem__(self, label: Hashable) -> float:
        return float(self.scores[self.graph.index(label)])

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.scores, dtype) if copy else np.asarray(self.scores, dtype)

    def top(self, count: int = 10) -> Table[Place]:
        """The best nodes. Those whose scores differ only by rounding share a rank."""
        count = min(whole("count", count), self.graph.nodes)
        places = _core.rank(self.graph._handle, self.scores, self.error_bound, count)
        rows = (Place(place[0], self.labels[place[1]], *place[2:]) for place in places)
        return Table(Place._fields, rows)

    def to_dict(self) -> dict[Hashable, float]:
        scores = dict(zip(self.labels, self.scores.tolist(), strict=True))
        if len(scores) < self.graph.nodes:
            raise ValueError("some nodes share a label; use scores, or to_series()")
        return scores

    def to_series(self) -> pd.Series[float]:
        import pandas as pd

        index = pd.Index(list(self.labels), name="node", tupleize_cols=False)
        return pd.Series(self.scores, index, name="score")

    @property
    def summary(self) -> str:
        """One line on how the run ended."""
        ending = f"{self.status} ({self.reason})" if self.reason else self.status
        accuracy = f"residual {self.residual:.1e}"
        if math.isfinite(self.error_bound):
            rounded_up = Context(2, ROUND_CEILING).create_decimal_from_float(self.error_bound)
            accuracy = f"error ≤ {rounded_up:.1e}"
        passes = f"{self.passes:.0f} {'pass' if round(self.passes) == 1 else 'passes'}"
        return f"{self.solver} at α = {self.alpha}: {ending} after {passes}, {accuracy}"

    def __repr__(self) -> str:
        return f"{self.graph.summary}\n{self.summary}\n{self.top()!r}"

    def _repr_html_(self) -> str:
        lines = map(html.escape, (self.graph.summary, self.summary))
        return f"<p>{'<br>'.join(lines)}</p>{self.top()._repr_html_()}"


class NotConverged(RuntimeError):
    """A run ended short of its tolerance. `result` has the scores that it reached."""

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        return f"{self.result.summary}; the tolerance is {self.result.tolerance:g}"
