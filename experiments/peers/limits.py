"""How near `auto` comes to what the machine allows."""

import os
from pathlib import Path
from typing import NamedTuple

import graphs
import program
import race
from tables import Table, milliseconds
from targets import ALPHA, WEB, Choice

# Where the lead over the peers is least.
CLOSE_RACES = [
    ("random", "", 0.5),
    ("random", "weighted", 0.5),
    ("random", "weighted", 0.85),
    ("rmat", "shuffle weighted", 0.5),
    ("grid", "", 0.5),
    ("components", "", 0.5),
    ("path", "shuffle", 0.5),
    ("path", "shuffle weighted", 0.85),
    ("cycle", "shuffle weighted", 0.85),
]


class Parts(NamedTuple):
    """What pass_limit.c prints."""

    a_pass: float
    gather: float
    stream: float
    passes: float
    set_up: float
    bound: float


def parts_of(path: Path, alpha: float) -> Parts:
    return Parts(*map(float, program.helper("pass-limit", path, alpha)))


def limit(choice: Choice) -> None:
    table = Table("A pass, in ns for each link", "graph", "auto", "gather alone", "stream alone")

    def row(name: str, path: Path) -> None:
        links = program.rank(path)["graph"]["links"]
        table.row(name, *(f"{1e9 * each / links:.2f}" for each in parts_of(path, ALPHA)[:3]))

    for graph in graphs.public(choice.only or WEB, choice.folder):
        row(graph.name, graph.path)
    for family, links in [
        ("rmat", 500_000),
        ("random", 500_000),
        ("random", 5_000_000),
        ("random", 50_000_000),
    ]:
        row(f"{family}, {links:,} links", graphs.generate(family, links, "", choice.folder))


def ceiling(choice: Choice) -> None:
    """The ratio if each pass were a bare gather, shared perfectly among the cores."""
    columns = ["graph", "α", "peer", "Perron", "set-up", "gathers", "bound", "ratio", "ceiling"]
    table = Table("The closest races at 500,000 links, in ms", *columns)
    for family, variant, alpha in CLOSE_RACES:
        graph = graphs.generated(family, 500_000, variant, choice.folder)
        heat = race.race(graph, [alpha])[0]
        parts = parts_of(graph.path, alpha)
        peer = min(heat.seconds.values())
        gathers = parts.passes * parts.gather / len(os.sched_getaffinity(0))
        least = [parts.set_up, gathers, parts.bound]
        times = map(milliseconds, [peer, heat.ours, *least])
        table.row(graph.name, alpha, *times, heat.ratio(), f"{peer / sum(least):.1f}")


SECTIONS = {run.__name__: run for run in (limit, ceiling)}
