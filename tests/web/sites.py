"""Web sites for the tests, served on loopback addresses, and views of a crawl database."""

import contextlib
import http.server
import socket
import socketserver
import sqlite3
import threading
import time
from dataclasses import dataclass

import support


def page(*links, text="", head=""):
    return head + text + "".join(f'<a href="{link}"></a>' for link in links)


def answer(body="", status=200, **headers):
    """A route that sends this response. A header is named with _ for -, and None leaves it out."""
    content = body.encode() if isinstance(body, str) else body
    fields = {"Content_Type": "text/html", "Content_Length": len(content), **headers}

    def route(handler):
        handler.send_response(status)
        for name, value in fields.items():
            if value is not None:
                handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(content)

    return route


def redirect(location, status=302):
    return answer(status=status, Location=location)


def raw(*pieces, then=b"", every=0.0):
    """A route that sends these bytes, and `then` again and again until the client hangs up."""

    def route(handler):
        handler.close_connection = True
        handler.wfile.write(b"".join(pieces))
        while then:
            handler.wfile.write(then)
            time.sleep(every)

    return route


def in_turn(*routes):
    """A route that is each of these once, and then stays the last."""
    left = list(routes)

    def route(handler):
        as_route(left.pop(0) if len(left) > 1 else left[0])(handler)

    return route


def after(wait, route):
    """A route that calls wait() first."""

    def delayed(handler):
        wait()
        as_route(route)(handler)

    return delayed


def as_route(route):
    return route if callable(route) else answer(route)


@dataclass
class Request:
    path: str
    agent: str
    time: float


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.server.requests.append(
            Request(self.path, self.headers["User-Agent"], time.monotonic())
        )
        as_route(self.server.routes.get(self.path, answer(status=404)))(self)

    def log_message(self, *arguments):
        pass


class Site(socketserver.ThreadingTCPServer):
    """Serves `routes`, which maps a path to HTML or to a function of the handler."""

    daemon_threads = True

    def __init__(self, routes, host, tls):
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, 0), Handler)
        self.routes = routes
        self.requests = []
        self.host = (f"[{host}]" if ":" in host else host) + f":{self.server_address[1]}"
        self.url = ("https://" if tls else "http://") + self.host
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def handle_error(self, request, client_address):
        """The crawler hangs up on many of these responses, as it should."""

    def paths(self):
        return [request.path for request in self.requests if request.path != "/robots.txt"]


class Case(support.Case):
    def serve(self, routes=None, host="127.0.0.1", tls=None):
        try:
            site = Site(routes or {}, host, tls)
        except OSError as error:
            self.skipTest(f"cannot listen on {host}: {error}")
        self.addCleanup(site.server_close)
        self.addCleanup(site.shutdown)
        return site

    def crawl(self, site, *options, database="site.db", **settings):
        """Crawls without delay, and returns the JSON summary."""
        return self.json("crawl", site.url, "-o", database, "--delay", 0, *options, **settings)

    def sql(self, query, database="site.db"):
        with contextlib.closing(sqlite3.connect(self.folder / database)) as connection, connection:
            return connection.execute(query).fetchall()

    def links(self, prefix="", database="site.db"):
        """The stored links, as pairs of URLs without `prefix`."""
        rows = self.sql(
            "SELECT a.url, b.url FROM links JOIN urls a ON a.id = source"
            " JOIN urls b ON b.id = target",
            database,
        )
        return {(a.removeprefix(prefix), b.removeprefix(prefix)) for a, b in rows}

    def problems(self, site):
        rows = self.sql("SELECT url, problem FROM urls WHERE problem IS NOT NULL")
        return {url.removeprefix(site.url): problem for url, problem in rows}

    def degrees(self, *options, prefix="", graph="site.db"):
        """Node -> (in, out), as `perron rank` sees the site."""
        ranks = self.json("rank", graph, "--all", *options)["ranks"]
        return {row["node"].removeprefix(prefix): (row["in"], row["out"]) for row in ranks}
