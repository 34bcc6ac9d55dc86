"""Times Perron beside its peers at a true error of 1e-10, and prints tables in Markdown."""

import argparse
import re
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import graphs
import limits
import peers
import race
import targets
from tables import Table, milliseconds

ALPHAS = [0.5, 0.85, 0.99]
VARIANTS = ["", "shuffle", "weighted", "shuffle weighted"]
MEASUREMENTS = targets.SECTIONS | limits.SECTIONS


@dataclass
class Size:
    """What to race at one number of links."""

    links: int
    alphas: list[float]
    variants: list[str] = field(default_factory=lambda: [""])
    families: list[str] = field(default_factory=lambda: list(graphs.FAMILIES))


# Every combination would take the peers many hours. --links races them all at that size.
SUITE = [
    Size(500, [0.85]),
    Size(50_000, [0.85]),
    Size(500_000, ALPHAS, VARIANTS),
    Size(5_000_000, [0.85], ["", "shuffle weighted"]),
    Size(50_000_000, [0.85], families=["web"]),
]


def race_all(title: str, each: Iterable[graphs.Graph], alphas: list[float]) -> None:
    table = Table(title, "graph", "links", "α", "Perron", *peers.PEERS, "ratio")
    for graph in each:
        for heat in race.race(graph, alphas):
            times = map(milliseconds, [heat.ours, *heat.seconds.values()])
            table.row(graph.name, f"{graph.links:,}", heat.alpha, *times, heat.ratio())


def race_generated(size: Size, given: argparse.Namespace, folder: Path) -> None:
    each = (
        graphs.generated(family, size.links, variant, folder)
        for family in size.families
        for variant in size.variants
        if re.search(given.only, f"{family} {variant}".strip())
    )
    title = f"Generated graphs of about {size.links:,} links, in ms"
    race_all(title, each, given.alpha or size.alphas)


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="experiments/peers/run", description=__doc__)
    sections = ["public", *MEASUREMENTS, "generated"]
    parser.add_argument("sections", nargs="*", choices=sections, help="all of them by default")
    parser.add_argument("--only", default="", help="a pattern that a graph's name must match")
    parser.add_argument("--alpha", type=float, nargs="+", help="for the races")
    parser.add_argument("--links", type=float, nargs="+", help="the sizes of generated graphs")
    given = parser.parse_args()
    given.sections = given.sections or sections
    return given


def main() -> None:
    given = options()
    sizes = [Size(int(links), ALPHAS, VARIANTS) for links in given.links] if given.links else SUITE
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for section in given.sections:
            if section == "public":
                each = graphs.public(given.only, folder)
                race_all("Public graphs, in ms", each, given.alpha or ALPHAS)
            elif section == "generated":
                for size in sizes:
                    race_generated(size, given, folder)
            else:
                choice = targets.Choice(folder, given.only, [size.links for size in sizes])
                MEASUREMENTS[section](choice)


if __name__ == "__main__":
    main()
