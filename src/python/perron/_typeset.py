"""Sets an explanation's numbers as Markdown with mathematics, which notebooks render."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from perron._tables import plain

Rows = Iterable[Iterable[str]]


def number(value: str | float | None, digits: int = 6) -> str:
    """Fractions come as strings."""
    text = value if isinstance(value, str) else "" if value is None else f"{value:.{digits}g}"
    text = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text)
    return re.sub(r"e\+?(-?)0*(\d+)", r"\\times10^{\1\2}", text)


def inline(value: str | float | None, digits: int = 6) -> str:
    return "" if value is None else f"${number(value, digits)}$"


def label(text: str | None) -> str:
    """Stays text to Markdown, HTML and MathJax, which skips code."""
    if text is None or (text.isascii() and text.isalnum()):
        return text or ""
    return f"<code>{''.join(c if c.isalnum() else f'&#{ord(c)};' for c in plain(text))}</code>"


def table(headings: Sequence[str], rows: Rows) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["--:"] * len(headings), *rows))


def matrix(rows: list[dict[str, Any]], key: str = "entries") -> str:
    entries = (row[key] if key == "entries" else [row[key]] for row in rows)
    body = r" \\[3pt] ".join(" & ".join(map(number, row)) for row in entries)
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


def structure(data: dict[str, Any]) -> Iterator[str]:
    graph = data["graph"]
    periods = ", ".join(str(closed["period"]) for closed in graph["classes"])
    counts = ("nodes", "links", "dangling", "components", "closed_classes")
    yield f"**The graph**, with $\\alpha = {number(data['alpha'], 15)}$"
    yield table(
        ["nodes", "links", "dangling", "strong components", "closed classes", "their periods"],
        [[*(str(graph[key]) for key in counts), periods]],
    )


def matrices(data: dict[str, Any]) -> Iterator[str]:
    order = ", ".join(label(row["node"]) for row in data["A"])
    yield (
        f"**The matrices**, in the order {order}. Column $j$ of $A$ has the links out of $j$. "
        "$P$ scales each column to sum 1, and fills those of dangling nodes."
    )
    yield rf"$$A = {matrix(data['A'])} \qquad P = {matrix(data['P'])}$$"
    yield "The Google matrix adds the jumps. PageRank is the vector $x$ with sum 1 and $Gx = x$."
    yield rf"$$G = \alpha P + (1 - \alpha)\,v\,e^T = {matrix(data['G'])}$$"


def iterates(data: dict[str, Any]) -> Iterator[str]:
    yield "**The iterates**, with each one's true 1-norm error, and its ratio to the last."
    yield table(
        ["step", *(label(row["node"]) for row in data["A"]), "error", "ratio"],
        (
            [
                str(x["step"]),
                *map(inline, x["scores"]),
                inline(x["error"], 3),
                inline(x["ratio"], 3),
            ]
            for x in data["iterates"]
        ),
    )


def system(data: dict[str, Any]) -> Iterator[str]:
    rows = data["system"]
    if "y" in rows[0]:
        yield r"**The linear system** $(I - \alpha P)\,y = v$. Scaled to sum 1, $y$ is $x$."
        yield f"$${matrix(rows)} {matrix(rows, 'y')} = {matrix(rows, 'v')}$$"
    else:
        yield "**The linear system** is $(I - P)\\,x = 0$, and singular."
        yield f"$$I - P = {matrix(rows)}$$"


def ranking(data: dict[str, Any]) -> Iterator[str]:
    yield "**The ranking**"
    yield table(
        ["rank", "node", "score", "in", "out"],
        (
            [str(r["rank"]), label(r["node"]), inline(r["score"]), str(r["in"]), str(r["out"])]
            for r in data["ranks"]
        ),
    )


def terms(data: dict[str, Any]) -> Iterator[str]:
    yield (
        f"**The score of {label(data['node'])}.** "
        r"A link brings $\alpha$ times its source's score times its chance."
    )
    figures = ("score", "chance", "brings")
    yield table(
        ["by", "from", *figures, "part"],
        (
            [
                t["by"],
                label(t["from"]),
                *(inline(t[key]) for key in figures),
                f"{t['part'] or 0:.1%}",
            ]
            for t in data["terms"]
        ),
    )


SECTIONS = {
    "graph": structure,
    "A": matrices,
    "iterates": iterates,
    "system": system,
    "ranks": ranking,
    "terms": terms,
}


def typeset(data: dict[str, Any]) -> str:
    return "\n\n".join(block for key in data if key in SECTIONS for block in SECTIONS[key](data))
