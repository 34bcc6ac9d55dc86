"""Times each reader, writer and web command on a tiny input, a large one, and ten times that.

A time is the processor time of the whole command on one thread, at best. Every reader gets the same
shuffled R-MAT graph, and is followed by one step of the power method and a table of ten nodes.
The row for zstd needs that program.
"""

import argparse
import bz2
import functools
import gzip
import lzma
import math
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parents[1] / name) for name in ("peers", "web")]
import program
from crawl_speed import serve
from inputs import FORMATS, OPTIONS, Links, smat, write_html_pages
from search_speed import write_pages
from tables import Table, milliseconds

# A row's name, and what measures it.
Job = tuple[str, Callable[[], float]]

RANK = ("rank", "--solver=power", "--steps=1", "--threads=1")
PACKERS: dict[str, Callable[[bytes], bytes]] = {
    "gzip": functools.partial(gzip.compress, compresslevel=1),
    "bzip2": bz2.compress,
    "xz": functools.partial(lzma.compress, preset=1),
    "zstd": lambda text: subprocess.check_output(["zstd", "-c"], input=text),
}


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds(*arguments: object, feed: bytes = b"", fresh: Path | None = None) -> float:
    """`fresh` is a file to remove before each run."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 0.5:
        if fresh:
            fresh.unlink(missing_ok=True)
        began = children_seconds()
        done = subprocess.run(
            [program.PERRON, *map(str, arguments)],
            input=feed,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            check=False,
        )
        times.append(children_seconds() - began)
        if done.returncode != 0:
            sys.exit(done.stderr.decode())
    return min(times)


def graph_jobs(size: int, folder: Path) -> Iterator[Job]:
    nodes = max(size // 10, 8)
    recipe = ("generate", "rmat", "--nodes", nodes, "--degree=10", "--seed=11", "--shuffle")
    listing = program.output(*recipe)
    links = Links(nodes, re.findall(r"(\d+) (\d+)\n", listing.decode())[1:])
    plain, path = folder / "plain.smat", folder / "graph"
    plain.write_bytes(smat(links))

    def read(contents: bytes, *options: object) -> float:
        path.write_bytes(contents)
        return seconds(*RANK, *options, path)

    def each_node(line: str, option: str) -> float:
        return read("".join(map(line.format, range(nodes))).encode(), plain, option)

    def read_format(name: str) -> float:
        return read(FORMATS[name](links), *OPTIONS.get(name, []))

    def read_packed(name: str) -> float:
        return read(PACKERS[name](listing))

    for name in FORMATS:
        yield f"read {name}", functools.partial(read_format, name)
    for name in (name for name in PACKERS if name != "zstd" or shutil.which(name)):
        yield f"read {name}", functools.partial(read_packed, name)
    yield "read a pipe", lambda: seconds(*RANK, "-", feed=listing)
    yield "read with --nodes", lambda: each_node("{0} page {0}\n", "--nodes")
    yield "read with --teleport", lambda: each_node("{0} 0.5\n", "--teleport")
    for form in ("table", "csv", "json"):
        everything = (*RANK, plain, "--all", "--format", form)
        yield f"read, and write --all as {form}", functools.partial(seconds, *everything)
    yield "generate rmat", lambda: seconds(*recipe)
    yield "generate web", lambda: seconds("generate", "web", "--nodes", nodes, "--weighted")


def web_jobs(size: int, folder: Path) -> Iterator[Job]:
    pages = max(size // 500, 5)
    text, html, site = folder / "text", folder / "html", folder / "site.db"

    def crawl(start: object) -> float:
        return seconds("crawl", start, "-o", site, "--delay=0", "--max-pages", pages, fresh=site)

    def crawl_served() -> float:
        with serve(html) as start:
            return crawl(start)

    def compare_texts() -> float:
        words = [f"w{k * k % 99991}" for k in range(size // 10)]
        (folder / "a.txt").write_text(" ".join(words))
        (folder / "b.txt").write_text(" ".join(sorted(words)))
        return seconds("similar", folder / "a.txt", folder / "b.txt")

    text.mkdir()
    write_pages(text, pages)
    write_html_pages(text, html)
    yield "crawl a server", crawl_served
    yield "crawl a folder of HTML", lambda: crawl(html)
    yield "crawl a folder of text", lambda: crawl(text)
    site.unlink(missing_ok=True)
    program.output("crawl", text, "-o", site)
    for query in ("w100", "w1 w2 w3 w4 w5", "w1 --by subgraph", "w1 --all"):
        yield f"search {query}", functools.partial(seconds, "search", site, *query.split())
    yield "similar, a site", lambda: seconds("similar", site)
    yield "similar, two files", compare_texts
    yield "url", lambda: seconds("url", "http://example.edu/" + "a/../" * math.isqrt(pages))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--links", type=int, default=200_000, help="a site has a page for each 500")
    parser.add_argument("--only", default="", metavar="REGEX", help="the rows to measure")
    given = parser.parse_args()
    sizes = (100, given.links, 10 * given.links)
    rows: dict[str, list[float]] = {}
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder:
            for jobs in (graph_jobs, web_jobs):
                for name, measure in jobs(size, Path(folder)):
                    if re.search(given.only, name):
                        rows.setdefault(name, []).append(measure())
    table = Table("Milliseconds", "", *(f"{size:,} links" for size in sizes), "growth")
    for name, times in rows.items():
        table.row(name, *map(milliseconds, times), f"{times[2] / times[1]:.1f}")


if __name__ == "__main__":
    main()
