"""Measures the tables of docs/methods.md again, and writes the new figures into that page.

A table's heading names its graphs and values of alpha, and its first column names the solvers. The
public graphs are read from $PERRON_DATA.
"""

import argparse
import functools
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

PAGE = Path(__file__).resolve().parents[2] / "docs" / "methods.md"
FILES = {
    "harvard500": "harvard500.mat",
    "wiki-Vote": "wiki-Vote.txt",
    "minnesota": "minnesota.mtx",
    "cnr-2000": "cnr-2000.txt.gz",
    "wb-cs.stanford": "wb-cs.stanford.smat",
}
TABLE = re.compile(r"^\| (Passes|ms) \|.*\n(?:\|.*\n)+", re.MULTILINE)
SCRATCH = tempfile.TemporaryDirectory()


def perron(*arguments: object) -> bytes:
    command = [os.environ["PERRON"], *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode not in (0, 3):
        raise SystemExit(done.stderr.decode())
    return done.stdout


@functools.cache
def path_of(graph: str) -> Path:
    """A public graph's name, or a family and its nodes, as in `road 10,000`."""
    if graph in FILES:
        return Path(os.environ["PERRON_DATA"], FILES[graph])
    family, nodes = graph.replace(",", "").split()
    path = Path(SCRATCH.name, f"{family}-{nodes}.txt")
    perron("generate", family, "--nodes", nodes, "-o", path)
    return path


@functools.cache
def measure(graph: str, alpha: str, solvers: tuple[str, ...]) -> dict[str, Any]:
    print(f"{graph} at alpha {alpha}", flush=True)
    options = ["--alpha", alpha, "--solvers", ",".join(solvers), "--threads", 1]
    output = perron("compare", path_of(graph), *options, "--max-seconds", 60, "--format", "json")
    return {run["solver"]: run for run in json.loads(output)["runs"]}


def figure(run: Any, unit: str) -> str:
    if run["status"] != "converged":
        return "–"
    if unit == "Passes":
        return f"{run['passes']:,.0f}"
    rounded = float(f"{run['seconds'] * 1e3:.2g}")
    return f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:#.2g}"


def columns(headings: list[str]) -> list[tuple[str, str]]:
    """Graphs and values of alpha. A heading takes what it leaves out from the one before."""
    graph, alpha, found = "", "0.85", []
    for heading in headings:
        parts = re.fullmatch(r"(.*?)(?:(?:^|, )(?:α = )?(0\.\d+))?", heading)
        assert parts
        graph, alpha = parts[1] or graph, parts[2] or alpha
        found.append((graph, alpha))
    return found


def refill(table: re.Match[str]) -> str:
    heading, rule, *rows = table[0].splitlines()
    unit, *headings = (cell.strip() for cell in heading.strip("|").split("|"))
    solvers = tuple(row.split("`")[1] for row in rows)
    runs = [measure(graph, alpha, solvers) for graph, alpha in columns(headings)]
    rows = [
        f"| `{s}` | " + " | ".join(figure(run[s], unit) for run in runs) + " |" for s in solvers
    ]
    return "\n".join([heading, rule, *rows, ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="text in the heading of each table")
    only = parser.parse_args().only
    with SCRATCH:
        text = PAGE.read_text()
        PAGE.write_text(
            TABLE.sub(lambda t: refill(t) if only in t[0].split("\n")[0] else t[0], text)
        )


if __name__ == "__main__":
    main()
