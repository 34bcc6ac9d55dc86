"""Markdown tables, printed a row at a time."""

import math


class Table:
    def __init__(self, title: str, *columns: str) -> None:
        print(f"\n## {title}\n")
        self.row(*columns)
        print("|---" * len(columns) + "|")

    @staticmethod
    def row(*cells: object) -> None:
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def milliseconds(seconds: float) -> str:
    if seconds == math.inf:
        return "–"
    return f"{1e3 * seconds:.0f}" if seconds >= 0.1 else f"{1e3 * seconds:.3g}"
