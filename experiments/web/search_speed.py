"""Times perron crawl, similar and search on a generated folder of text pages.

A page has 100 to 300 words, drawn by Zipf's law from 50,000, and 10 links that favour early pages.
Every hundredth page is the one before it with two words changed. A search is timed from outside,
from the start of the process to its end, with the database in the system's cache.
"""

import argparse
import itertools
import json
import random
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

PERRON = Path(__file__).resolve().parents[2] / "build" / "perron"
VOCABULARY = [f"w{rank}" for rank in range(1, 50_001)]
QUERIES = [
    "w20000",
    "w100",
    "w100 w200",
    "w1",
    "w1 w2 w3",
    "w1 w2 w3 w4 w5 w100",
    "w1 --by text",
    "w1 --by pagerank",
    "w1000 --by subgraph",
    "w100 --by subgraph",
    "w1 --by subgraph",
]


def write_pages(folder: Path, count: int) -> None:
    chance = random.Random(1)
    zipf = list(itertools.accumulate(1 / rank for rank in range(1, len(VOCABULARY) + 1)))
    words: list[str] = []
    for number in range(count):
        if number % 100 == 99:
            words[10] = words[50] = "changed"
        else:
            words = chance.choices(VOCABULARY, cum_weights=zipf, k=chance.randint(100, 300))
        links = (f"p{int(count * chance.random() ** 3)}" for _ in range(10))
        (folder / f"p{number}.txt").write_text(f"{' '.join(words)}\nlinks: {' '.join(links)}\n")


def timed(*command: str | Path) -> tuple[float, Any]:
    began = time.perf_counter()
    output = subprocess.run([*command, "--format=json"], check=True, capture_output=True).stdout
    return time.perf_counter() - began, json.loads(output)


def build(perron: Path, database: Path, pages: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_pages(Path(folder), pages)
        seconds, result = timed(perron, "crawl", folder, "-o", database)
    size = database.stat().st_size / 1e6
    print(
        f"crawl: {result['pages']} pages, {result['links']} links, {size:.0f} MB, {seconds:.1f} s"
    )


def measure(perron: Path, database: Path, repeats: int) -> None:
    seconds, result = timed(perron, "similar", database)
    print(f"similar: {len(result['duplicates']) // 2} pairs, {seconds:.1f} s")
    print(f"{'search':22}{'matches':>8}{'best ms':>9}{'median':>9}")
    for query in QUERIES:
        runs = [timed(perron, "search", database, *query.split()) for _ in range(repeats)]
        times = sorted(1000 * seconds for seconds, _ in runs)
        print(f"{query:22}{runs[0][1]['matches']:8}{times[0]:9.1f}{times[repeats // 2]:9.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=100_000)
    parser.add_argument("--perron", type=Path, default=PERRON)
    parser.add_argument("--repeats", type=int, default=11)
    parser.add_argument("--database", type=Path, help="keep it here, or use it if it exists")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        database = given.database or Path(folder, "site.db")
        if not database.exists():
            build(given.perron, database, given.pages)
        measure(given.perron, database, given.repeats)


if __name__ == "__main__":
    main()
