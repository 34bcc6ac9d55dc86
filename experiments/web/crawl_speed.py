"""Times perron crawl against a requests and BeautifulSoup loop, on a folder served on loopback.

Run it with /usr/bin/python3. It needs Debian's python3-requests, python3-bs4 and python3-lxml, and
python3-doc for the default site.
"""

import argparse
import collections
import contextlib
import importlib
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
import urllib.parse
from collections.abc import Iterator
from pathlib import Path

PERRON = Path(__file__).resolve().parents[2] / "build" / "perron"


@contextlib.contextmanager
def serve(folder: Path) -> Iterator[str]:
    """Serves the folder from another process, and yields its URL."""
    command = [sys.executable, "-u", "-m", "http.server", "0", "-b", "127.0.0.1", "-d", str(folder)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            port = re.search(r"port (\d+)", server.stdout.readline() if server.stdout else "")
            if not port:
                sys.exit("the server did not start")
            yield f"http://127.0.0.1:{port[1]}/"
        finally:
            server.terminate()


def crawl_with_perron(perron: Path, start: str, most: int) -> tuple[float, set[str]]:
    """The seconds that the whole command takes, and the pages that it finds."""
    with tempfile.TemporaryDirectory() as folder:
        database = f"{folder}/site.db"
        command = [str(perron), "crawl", start, "-o", database, "--delay=0", f"--max-pages={most}"]
        began = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        seconds = time.perf_counter() - began
        with contextlib.closing(sqlite3.connect(database)) as site:
            return seconds, {
                url for (url,) in site.execute("SELECT url FROM urls JOIN pages USING (id)")
            }


def crawl_with_soup(parser: str, start: str, most: int) -> tuple[float, set[str]]:
    """Likewise. It keeps titles, text and links in memory, and stores and ranks nothing."""
    soup_of = importlib.import_module("bs4").BeautifulSoup
    session = importlib.import_module("requests").Session()
    session.trust_env = False
    began = time.perf_counter()
    queue = collections.deque([start])
    seen = {start}
    pages: dict[str, tuple[str, str, list[str]]] = {}
    while queue and len(pages) < most:
        url = queue.popleft()
        response = session.get(url, allow_redirects=False, timeout=30)
        if response.status_code != 200 or "html" not in response.headers["Content-Type"]:
            continue
        soup = soup_of(response.content, parser)
        references = dict.fromkeys(a["href"].partition("#")[0] for a in soup("a", href=True))
        links = [urllib.parse.urljoin(url, reference) for reference in references]
        pages[url] = str(soup.title), soup.get_text(" "), links
        for link in links:
            if link.startswith(start) and link not in seen:
                seen.add(link)
                queue.append(link)
    return time.perf_counter() - began, set(pages)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, default=Path("/usr/share/doc/python3/html"))
    parser.add_argument("--perron", type=Path, default=PERRON)
    parser.add_argument("--max-pages", type=int, default=1000)
    parser.add_argument("--repeats", type=int, default=3, help="the best time counts")
    given = parser.parse_args()
    if not given.site.is_dir():
        parser.error(f"{given.site} is not a folder; install python3-doc, or give --site")
    runs = range(given.repeats)
    with serve(given.site) as start:
        ours, pages = min(crawl_with_perron(given.perron, start, given.max_pages) for _ in runs)
        print(f"{'perron crawl':38}{len(pages):5} pages {ours:7.2f} s", flush=True)
        for name in ["lxml", "html.parser"]:
            theirs, found = min(crawl_with_soup(name, start, given.max_pages) for _ in runs)
            print(
                f"{'requests, BeautifulSoup, ' + name:38}{len(found):5} pages {theirs:7.2f} s"
                f" {theirs / ours:5.1f} times as long; {len(found ^ pages)} pages differ",
                flush=True,
            )


if __name__ == "__main__":
    main()
