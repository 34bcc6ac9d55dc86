"""perron crawl over HTTP: order, scope, redirects, limits and responses that go wrong."""

import gzip
import os
import shutil
import ssl
import subprocess
import threading
import time

import sites
from sites import after, answer, in_turn, page, raw, redirect

import support

HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"


def tree(size):
    return {"/": page("/1"), **{f"/{k}": page(f"/{2 * k}", f"/{2 * k + 1}") for k in range(size)}}


class Crawl(sites.Case):
    def test_a_known_graph_gets_its_known_scores(self):
        site = self.serve({"/": page("/2", "/3", "/2#again"), "/2": page("/3"), "/3": page("/")})
        summary = self.crawl(site)
        exact = {"/": 686 / 1769, "/2": 380 / 1769, "/3": 703 / 1769}
        exact = {site.url + path: score for path, score in exact.items()}
        self.assert_scores({row["node"]: row["score"] for row in summary["ranks"]}, exact)
        self.assert_scores(self.scores("site.db"), exact)
        self.assertEqual((summary["pages"], summary["links"]), (3, 4))
        self.assertEqual(self.sql("SELECT count FROM links WHERE target = 2"), [(2,)])

    def test_breadth_first_to_100_pages_and_then_further(self):
        site = self.serve(tree(1000))
        summary = self.crawl(site)
        self.assertEqual(site.paths(), ["/", *(f"/{k}" for k in range(1, 100))])
        self.assertEqual((summary["pages"], summary["frontier"]), (100, 100))
        self.assertEqual(len(summary["ranks"]), 10)
        self.assertEqual(self.crawl(site, "--max-pages", 120)["pages"], 120)
        self.assertEqual(site.paths()[100:], [f"/{k}" for k in range(100, 120)])

    def test_failed_and_unfetched_pages_dangle_only_when_kept(self):
        site = self.serve({"/": page("/gone", "/a", "/later"), "/a": page("/")})
        summary = self.crawl(site, "--max-pages", 2)
        self.assertEqual((summary["failures"], summary["frontier"]), (1, 1))
        self.assertEqual(self.degrees(prefix=site.url), {"/": (1, 1), "/a": (1, 1)})
        self.assertEqual(
            self.degrees("--keep-unfetched", prefix=site.url),
            {"/": (1, 3), "/a": (1, 1), "/gone": (1, 0), "/later": (1, 0)},
        )

    def test_scopes(self):
        port = self.serve({"/": "another port"})
        host = self.serve({"/": "another host"}, "127.0.0.2")
        site = self.serve({"/": page(port.url, host.url, "/away"), "/away": redirect(host.url)})
        self.assertEqual(self.crawl(site)["outside"], 2)
        self.assertEqual(port.requests + host.requests, [])
        self.assertEqual(self.crawl(site, "--scope", "domain", database="domain.db")["pages"], 2)
        self.assertEqual(host.requests, [])
        self.assertEqual(self.crawl(site, "--scope", "any", database="any.db")["pages"], 3)

    def test_the_start_may_move_to_another_host(self):
        old = self.serve({"/stay": "left behind"})
        new = self.serve({"/home/": page("a", old.url + "/stay"), "/home/a": "a"}, "127.0.0.2")
        old.routes["/"] = redirect(new.url + "/home/", 301)
        self.crawl(old, "--max-pages", 1)
        self.assertEqual(self.crawl(old)["pages"], 2)
        self.assertEqual((old.paths(), new.paths()), (["/"], ["/home/", "/home/a"]))

    def test_ipv6(self):
        site = self.serve({"/": page("/a"), "/a": "a"}, "::1")
        self.crawl(site)
        self.assertEqual(self.links(site.url), {("/", "/a")})

    def test_a_link_to_a_redirect_leads_to_its_end(self):
        site = self.serve(
            {
                "/": page("/old", "/b", "/older", "/to-b"),
                "/old": redirect("/new/#part", 301),
                "/older": redirect("old", 308),
                "/to-b": redirect("/b", 307),
                "/new/": page("../b"),
                "/b": page("/older"),
            }
        )
        self.crawl(site)
        self.assertCountEqual(site.paths(), ["/", "/old", "/new/", "/b", "/older", "/to-b"])
        self.assertEqual(
            self.degrees("--keep-unfetched", prefix=site.url),
            {"/": (0, 2), "/new/": (2, 1), "/b": (2, 1)},
        )

    def test_a_redirect_keeps_its_place_in_the_queue(self):
        site = self.serve({"/": page("/old", "/b"), "/old": redirect("/new"), "/new": "", "/b": ""})
        self.crawl(site, "--max-pages", 2)
        self.assertEqual(site.paths(), ["/", "/old", "/new"])

    def test_redirects_that_never_end_or_leave_http(self):
        secret = self.write("secret.html", "secret")
        site = self.serve({f"/{k}": redirect(f"/{k + 1}") for k in range(50)})
        site.routes |= {
            "/": page("/self", "/a", "/0", "/file", "/ftp", "/nowhere"),
            "/self": redirect("/self"),
            "/a": redirect("/b"),
            "/b": redirect("/a"),
            "/file": redirect(secret.as_uri()),
            "/ftp": redirect(f"ftp://{site.host}/"),
            "/nowhere": answer(status=302),
        }
        self.assertEqual(self.crawl(site)["pages"], 1)
        problems = self.problems(site)
        self.assertEqual(problems.keys(), {"/self", "/b", "/10", "/file", "/ftp", "/nowhere"})
        self.assertIn("loop", problems["/self"])
        self.assertIn("loop", problems["/b"])
        self.assertIn("too many", problems["/10"])
        self.assertIn("not plain http", problems["/file"])

    def test_unsafe_steps_name_pages_but_do_not_change_requests(self):
        site = self.serve(
            {
                "/": page("/dir", "/dir/index.html", "/q?b&a&utm_id=1", "/q?a&b"),
                "/dir": redirect("/dir/"),
                "/dir/": page("child"),
                "/dir/child": "child",
                "/q?b&a&utm_id=1": "query",
            }
        )
        self.crawl(site, "--drop-trailing-slash", "--drop-index", "--sort-query", "--drop-tracking")
        self.assertCountEqual(site.paths(), ["/", "/dir", "/q?b&a&utm_id=1", "/dir/", "/dir/child"])
        self.assertEqual(
            self.links(site.url), {("/", "/dir"), ("/", "/q?a&b"), ("/dir", "/dir/child")}
        )

    def test_bad_responses_fail_alone(self):
        bomb = gzip.compress(b" " * (11 << 20), 1)
        bad = {
            "/error": (answer(page("/unseen"), 500), "status 500"),
            "/bomb": (answer(bomb, Content_Encoding="gzip"), "larger than 10 MiB"),
            "/endless": (raw(HEAD, b"\r\n", then=b"x" * 65536), "larger than 10 MiB"),
            "/headers": (raw(HEAD, then=b"A: b\r\n" * 1000), "headers"),
            "/video": (raw(HEAD.replace(b"text", b"x"), b"\r\n", then=b"x" * 65536), "not HTML"),
            "/cut": (raw(HEAD, b"Content-Length: 99\r\n\r\n<a href=/unseen>"), ""),
            "/chunks": (raw(HEAD, b"Transfer-Encoding: chunked\r\n\r\nnonsense\r\n"), ""),
            "/not-gzip": (answer("plain text, really", Content_Encoding="gzip"), ""),
            "/garbage": (raw(b"\x00\xff nonsense\r\n\r\n"), ""),
            "/silence": (raw(), ""),
        }
        good = answer(gzip.compress(b"unpacked"), Content_Encoding="gzip")
        site = self.serve({path: route for path, (route, _) in bad.items()})
        site.routes |= {"/": page(*bad, "/good"), "/good": good}
        summary = self.crawl(site)
        self.assertEqual((summary["failures"], summary["skipped"]), (len(bad) - 1, 1))
        self.assertEqual(self.sql("SELECT text FROM pages"), [("",), ("unpacked",)])
        for path, (_, words) in bad.items():
            self.assertIn(words, self.problems(site)[path])

    def test_slow_responses_time_out(self):
        never = threading.Event()
        self.addCleanup(never.set)
        site = self.serve({"/": page("/mute", "/drip"), "/mute": after(never.wait, "")})
        site.routes["/drip"] = raw(HEAD, b"\r\n", then=b"x", every=0.02)
        self.crawl(site, "--max-pages", 1)
        self.crawl(site, "--timeout", 0.4)
        self.assertEqual(self.problems(site).keys(), {"/mute", "/drip"})
        self.assertIn("timed out", self.problems(site)["/mute"] + self.problems(site)["/drip"])

    def test_failures_are_tried_again_only_on_request(self):
        site = self.serve({"/": page("/a"), "/a": in_turn(answer(status=500), "back")})
        self.crawl(site)
        self.assertEqual(self.crawl(site)["failures"], 1)
        summary = self.crawl(site, "--retry")
        self.assertEqual((summary["pages"], summary["failures"]), (2, 0))

    def test_a_start_that_gives_no_page_leaves_no_file(self):
        site = self.serve()
        for start, saying in [
            (site.url, "HTTP status 404"),
            (f"ftp://{site.host}/", "only http and https"),
            (self.write("a.html", "a").as_uri(), "only http and https"),
            (f"http://user:secret@{site.host}/", "password"),
            (site.host, "must begin with https://"),
        ]:
            self.refused("crawl", start, "-o", "site.db", "--delay", 0, saying=saying)
            self.assertFalse((self.folder / "site.db").exists())
        self.refused("crawl", site.url, saying="-o site.db", status=2)

    def test_tls_is_verified(self):
        if not shutil.which("openssl"):
            self.skipTest("there is no openssl to make a certificate")
        make = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
            " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
        )
        subprocess.run(make.split(), cwd=self.folder, check=True, capture_output=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.folder / "cert.pem", self.folder / "key.pem")
        site = self.serve({"/": "secure"}, tls=tls)
        misnamed = self.serve({"/": "secure"}, "127.0.0.2", tls)
        self.refused("crawl", site.url, "-o", "a.db", saying="certificate")
        self.refused("crawl", misnamed.url, "-o", "a.db", "--ca-file=cert.pem", saying="127.0.0.2")
        self.assertEqual(site.requests + misnamed.requests, [])
        self.assertEqual(self.crawl(site, "--ca-file", "cert.pem")["pages"], 1)

    def test_a_crawl_that_began_in_public_stays_off_loopback_when_resumed(self):
        site = self.serve({"/": page("/a"), "/a": "a"})
        self.crawl(site, "--max-pages", 1)
        self.sql("UPDATE crawl SET began_public = 1")
        site.requests.clear()
        self.crawl(site)
        self.assertEqual(site.requests, [])
        self.assertIn("private address", self.problems(site)["/a"])

    def test_proxy_variables_are_ignored(self):
        proxy = self.serve()
        environment = {**os.environ, "http_proxy": proxy.url, "no_proxy": "", "NO_PROXY": ""}
        self.assertEqual(self.crawl(self.serve({"/": "a"}), env=environment)["pages"], 1)
        self.assertEqual(proxy.requests, [])

    def test_a_terminal_shows_progress_and_the_summary(self):
        site = self.serve({"/": page("/a", "/b"), "/a": after(lambda: time.sleep(0.4), "a")})
        ours, theirs = support.terminal()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        self.perron("crawl", site.url, "-o", "site.db", "--delay", 0, stderr=theirs)
        shown = ""
        while "groups of duplicates" not in shown:
            shown += os.read(ours, 4096).decode()
        for words in [
            "2 pages, 0 failed, 1 queued",
            "/b: HTTP status 404",
            "1 link\r",
            "1 failure\r",
        ]:
            self.assertIn(words, shown)


support.main()
