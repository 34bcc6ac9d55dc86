"""Crawling a site, and searching it."""

from __future__ import annotations

from typing import Literal, NamedTuple

from perron import _core
from perron._arguments import Path, choice, file_name, positive, whole
from perron._tables import Table


class Crawl(NamedTuple):
    """How many URLs are in each state, earlier runs included."""

    pages: int
    redirects: int
    failed: int
    skipped: int  # not HTML, or forbidden by robots.txt
    outside: int
    queued: int
    problems: list[tuple[str, str]]  # of this run: each URL, and what went wrong


class Hit(NamedTuple):
    rank: int
    page: str
    title: str
    score: float
    text: float  # BM25
    pagerank: float
    snippet: str


def crawl(
    start: Path,
    database: Path,
    *,
    max_pages: int | None = None,
    scope: Literal["host", "domain", "any"] = "host",
    delay: float = 1,
    timeout: float = 30,
    retry: bool = False,
) -> Crawl:
    """Crawls from a URL or a folder into a database, or resumes doing so. It obeys robots.txt.

    `max_pages` is 100 by default, or the whole of a folder. `delay` is the seconds between requests
    to a host. `pagerank` and `search` take the database.
    """
    most, reach = whole("max_pages", max_pages), choice("scope", scope, _core.SCOPES)
    return Crawl(
        *_core.crawl(
            file_name(start),
            file_name(database),
            most,
            reach,
            delay,
            positive("timeout", timeout),
            retry,
        )
    )


def search(
    site: Path,
    words: str,
    *,
    by: Literal["blend", "text", "pagerank", "subgraph"] = "blend",
    any: bool = False,
    top: int | None = 10,
) -> Table[Hit]:
    """The pages that hold all the words, or `any`, in a crawl database, folder or example."""
    order = choice("by", by, _core.ORDERS)
    hits = _core.search(file_name(site), words, any, order, whole("top", top))
    return Table(Hit._fields, map(Hit._make, hits))
