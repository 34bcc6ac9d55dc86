"""Times Perron beside its peers at a true error of 1e-10, and prints tables in Markdown."""

import argparse
import math
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path

import graphs
import peers
import race
import targets
from tables import Table, milliseconds

VARIANTS = ["", "shuffle", "weighted", "shuffle weighted"]


def race_all(title: str, each: Iterable[graphs.Graph], alphas: list[float]) -> None:
    table = Table(title, "graph", "links", "α", "Perron", *peers.PEERS, "ratio")
    for graph in each:
        for heat in race.race(graph, alphas):
            ours = race.perron_seconds(graph, heat.alpha)
            fastest = min(heat.seconds.values())
            ratio = f"{fastest / ours:.1f}" if fastest < math.inf else "–"
            times = map(milliseconds, [ours, *heat.seconds.values()])
            table.row(graph.name, f"{graph.links:,}", heat.alpha, *times, ratio)


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="experiments/peers/run", description=__doc__)
    sections = ["public", "generated", *targets.SECTIONS]
    parser.add_argument("sections", nargs="*", choices=sections, help="all of them by default")
    parser.add_argument("--only", default="", help="a pattern that a graph's name must match")
    parser.add_argument("--alpha", type=float, nargs="+", default=[0.5, 0.85, 0.99])
    parser.add_argument("--links", type=float, nargs="+", default=[5e2, 5e4, 5e5, 5e6, 5e7])
    given = parser.parse_args()
    given.sections = given.sections or sections
    return given


def main() -> None:
    given = options()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if "public" in given.sections:
            race_all("Public graphs, in ms", graphs.public(given.only, folder), given.alpha)
        for links in map(int, given.links if "generated" in given.sections else []):
            each = (
                graphs.generated(family, links, variant, folder)
                for family in graphs.FAMILIES
                for variant in VARIANTS
                if re.search(given.only, f"{family} {variant}".strip())
            )
            race_all(f"Generated graphs of about {links:,} links, in ms", each, given.alpha)
        for section, run in targets.SECTIONS.items():
            if section in given.sections:
                run(targets.Choice(folder, given.only, [int(links) for links in given.links]))


if __name__ == "__main__":
    main()
