"""Rows of results that show as a table, with or without pandas."""

from __future__ import annotations

import html
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import pandas as pd

Row = TypeVar("Row", bound=tuple[Any, ...])
SHOWN = 60  # rows


def plain(value: object) -> str:
    """One line, with no control codes."""
    text = f"{value:.6g}" if isinstance(value, float) else str(value)
    return text if text.isprintable() else repr(text)


class Table(list[Row]):
    """A list of named tuples."""

    def __init__(self, columns: Sequence[str], rows: Iterable[Row]) -> None:
        super().__init__(rows)
        self.columns = list(columns)

    def to_frame(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(list(self), columns=self.columns)

    def _cells(self) -> list[list[str]]:
        more = [["…"] * len(self.columns)] if len(self) > SHOWN else []
        return [self.columns, *([plain(value) for value in row] for row in self[:SHOWN]), *more]

    def __repr__(self) -> str:
        cells = self._cells()
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        return "\n".join("  ".join(map(str.rjust, row, widths)) for row in cells)

    def _repr_html_(self) -> str:
        head, *body = ([html.escape(cell) for cell in row] for row in self._cells())
        rows = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in body)
        return (  # the classes keep MathJax from reading a label's dollar signs
            '<table class="tex2jax_ignore mathjax_ignore">'
            f"<thead><tr><th>{'</th><th>'.join(head)}</th></tr></thead><tbody>{rows}</tbody></table>"
        )
