"""One graph in each format that Perron reads, and a site in HTML."""

import array
import itertools
import math
import struct
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Links:
    nodes: int
    pairs: list[tuple[str, str]]  # of ids from 0

    def lines(self, line: str, first: int = 0) -> str:
        """`line` for each link, with its source, target and a weight."""
        return "".join(
            line.format(int(source) + first, int(target) + first, (k % 997 + 1) / 7)
            for k, (source, target) in enumerate(self.pairs)
        )

    def each_node(self, line: str, first: int = 0) -> str:
        return "".join(map(line.format, range(first, self.nodes + first)))

    def targets(self) -> list[list[int]]:
        lists: list[list[int]] = [[] for _ in range(self.nodes)]
        for source, target in self.pairs:
            lists[int(source)].append(int(target))
        return lists


def listed(line: str, header: str = "") -> Callable[[Links], bytes]:
    return lambda links: (header + links.lines(line)).encode()


def adjacency(links: Links) -> bytes:
    lines = (" ".join(map(str, [node, *targets])) for node, targets in enumerate(links.targets()))
    return "\n".join(lines).encode()


def matrix(links: Links) -> bytes:
    """Another graph, with a cell for each of these links."""
    side = range(math.isqrt(len(links.pairs)))
    return "\n".join(",".join("01"[i * j % 7 == 1] for j in side) for i in side).encode()


def market(links: Links) -> bytes:
    size = f"{links.nodes} {links.nodes} {len(links.pairs)}\n"
    entries = links.lines("{} {} {:.15e}\n", 1)
    return f"%%MatrixMarket matrix coordinate real general\n{size}{entries}".encode()


def smat(links: Links) -> bytes:
    return listed("{} {} 1\n", f"{links.nodes} {links.nodes} {len(links.pairs)}\n")(links)


def matlab(links: Links) -> bytes:
    """A sparse matrix G in a MAT-file of level 5."""

    def element(kind: int, body: bytes) -> bytes:
        return struct.pack("=II", kind, len(body)) + body + bytes(-len(body) % 8)

    int8, int32, uint32, double, variable, sparse = 1, 5, 6, 9, 14, 5
    columns = [sorted(set(targets)) for targets in links.targets()]
    starts = array.array("i", itertools.accumulate(map(len, columns), initial=0))
    parts = [
        element(uint32, struct.pack("=II", sparse, starts[-1])),
        element(int32, struct.pack("=ii", links.nodes, links.nodes)),
        element(int8, b"G"),
        element(int32, array.array("i", itertools.chain.from_iterable(columns)).tobytes()),
        element(int32, starts.tobytes()),
        element(double, struct.pack("=d", 1) * starts[-1]),
    ]
    head = b"MATLAB 5.0 MAT-file".ljust(124) + struct.pack("=HH", 0x0100, 0x4D49)
    return head + element(variable, b"".join(parts))


def pajek(links: Links) -> bytes:
    nodes, arcs = links.each_node('{0} "page {0}"\n', 1), links.lines("{} {}\n", 1)
    return f"*Vertices {links.nodes}\n{nodes}*Arcs\n{arcs}".encode()


def gml(links: Links) -> bytes:
    nodes = links.each_node('  node [\n    id {0}\n    label "page {0}"\n  ]\n')
    edges = links.lines("  edge [\n    source {}\n    target {}\n  ]\n")
    return f"graph [\n  directed 1\n{nodes}{edges}]\n".encode()


def graphml(links: Links) -> bytes:
    body = links.each_node('<node id="n{}"/>\n') + links.lines(
        '<edge source="n{}" target="n{}"/>\n'
    )
    return f'<graphml><graph edgedefault="directed">\n{body}</graph></graphml>\n'.encode()


FORMATS: dict[str, Callable[[Links], bytes]] = {
    "numbers": listed("{} {}\n"),
    "64-bit numbers": listed("1{:07}00001234567 1{:07}00001234567\n"),
    "weights": listed("{} {} {!r}\n"),
    "URLs": listed("https://example.edu/{}.html\thttps://example.edu/{}.html\n"),
    "accented names": listed("Zoë {},Zoë {}\n"),
    "UTF-16": lambda links: links.lines("{}\t{}\r\n").encode("utf-16"),
    "R's CSV": listed('"1","n{}","n{}"\n', '"","from","to"\n'),
    "Gephi's CSV": listed("{},{},Directed,,{:.1f}\n", "Source,Target,Type,Label,Weight\n"),
    "NetworkX's list": listed("{} {} {{'weight': {:.3f}}}\n"),
    "NumPy's list": listed("{:.18e} {:.18e}\n"),
    "adjacency": adjacency,
    "matrix": matrix,
    "Matrix Market": market,
    "SMAT": smat,
    "MATLAB": matlab,
    "Pajek": pajek,
    "GML": gml,
    "GraphML": graphml,
}
OPTIONS = {
    "adjacency": ["--input=adjacency"],
    "matrix": ["--sources=rows"],
    "SMAT": ["--input=smat"],
}


def write_html_pages(text: Path, html: Path) -> None:
    """The text pages again, each with a link to the next, so that a crawl finds them all."""
    html.mkdir()
    pages = sorted(text.iterdir())
    for page, following in zip(pages, pages[1:] + pages[:1], strict=True):
        words, names = page.read_text().split("links:")
        links = "".join(f'<li><a href="{n}.html">{n}</a>' for n in [*names.split(), following.stem])
        (html / f"{page.stem}.html").write_text(f"<title>{page.stem}</title><p>{words}<ul>{links}")
    (html / "index.html").write_text('<a href="p0.html">start</a>')
