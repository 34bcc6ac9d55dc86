"""PageRank with interchangeable solvers and a proven error.

>>> import perron
>>> round(perron.pagerank([("A", "B"), ("B", "C")])["C"], 6)
0.474412
"""

from perron import _core
from perron._compare import Comparison, compare
from perron._explain import Explanation, explain
from perron._graph import Graph, examples, generate, read
from perron._result import History, NotConverged, Place, Result
from perron._solve import Solver, pagerank, solvers
from perron._tables import Table
from perron._view import Playground, view
from perron._web import Crawl, Hit, crawl, search

__version__: str = _core.VERSION
__all__ = [
    "Comparison",
    "Crawl",
    "Explanation",
    "Graph",
    "History",
    "Hit",
    "NotConverged",
    "Place",
    "Playground",
    "Result",
    "Solver",
    "Table",
    "compare",
    "crawl",
    "examples",
    "explain",
    "generate",
    "pagerank",
    "read",
    "search",
    "solvers",
    "view",
]
