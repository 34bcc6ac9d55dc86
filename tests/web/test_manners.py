"""How the crawler treats servers. Times are checked only from below, so a busy machine passes."""

import email.utils
import itertools
import threading
import time

import sites
from sites import after, answer, in_turn, page, raw, redirect

import support


def robots(text):
    return answer("User-agent: *\n" + text, Content_Type="text/plain")


def gaps(site):
    return [b.time - a.time for a, b in itertools.pairwise(site.requests)]


class Manners(sites.Case):
    def test_by_default_it_names_itself_reads_robots_txt_and_waits_a_second(self):
        site = self.serve({"/": "home"})
        self.perron("crawl", site.url, "-o", "site.db")
        self.assertEqual([request.path for request in site.requests], ["/robots.txt", "/"])
        self.assertGreaterEqual(gaps(site)[0], 1)
        self.assertRegex(site.requests[0].agent, r"^perron/\d")

    def test_the_delay_holds_for_redirects_and_failures(self):
        site = self.serve({"/": page("/gone", "/a"), "/a": redirect("/b"), "/b": "b"})
        self.perron("crawl", site.url, "-o", "site.db", "--delay", 0.1)
        self.assertEqual(site.paths(), ["/", "/gone", "/a", "/b"])
        self.assertGreaterEqual(min(gaps(site)), 0.1)

    def test_one_request_at_a_time_to_a_host(self):
        slow = after(lambda: time.sleep(0.05), "slow")
        site = self.serve({"/": page("/a", "/b", "/c"), "/a": slow, "/b": slow, "/c": slow})
        self.crawl(site, "--scope", "any")
        self.assertGreaterEqual(min(gaps(site)[2:]), 0.05)

    def test_hosts_go_side_by_side(self):
        together = threading.Barrier(3, timeout=20)
        hosts = [self.serve({"/": after(together.wait, "met")}, f"127.0.0.{k}") for k in (2, 3, 4)]
        site = self.serve({"/": page(*(host.url for host in hosts))})
        self.assertEqual(self.crawl(site, "--scope", "any")["pages"], 4)

    def test_the_order_of_answers_does_not_change_the_graph(self):
        answered = threading.Event()
        slow = self.serve({"/": after(answered.wait, page("/child")), "/child": ""}, "127.0.0.2")
        fast = self.serve({"/": page("/child"), "/2": after(answered.set, "")}, "127.0.0.3")
        site = self.serve({"/": page(slow.url, fast.url, fast.url + "/2")})
        self.crawl(site, "--scope", "any", "--max-pages", 5)
        self.assertEqual((slow.paths(), fast.paths()), (["/", "/child"], ["/", "/2"]))

    def test_forbidden_pages_are_never_asked_for(self):
        other = self.serve({"/robots.txt": robots("Disallow: /")}, "127.0.0.2")
        site = self.serve(
            {
                "/robots.txt": robots("Disallow: /no\nAllow: /note"),
                "/": page("/no", "/note", "/detour", other.url),
                "/detour": redirect("/no/entry"),
            }
        )
        self.assertEqual(self.crawl(site, "--scope", "any")["skipped"], 3)
        self.assertEqual((site.paths(), other.paths()), (["/", "/note", "/detour"], []))
        self.assertEqual(len(site.requests), 4)

    def test_a_start_that_robots_txt_does_not_allow(self):
        for route, saying in [
            (robots("Disallow: /"), "robots.txt forbids"),
            (answer(status=500), "robots.txt: HTTP status 500"),
            (answer(status=429), "robots.txt: HTTP status 429"),
            (raw(), "cannot get its robots.txt"),
            (redirect("/rules"), "robots.txt forbids"),
            (robots("Crawl-delay: 601"), "a wait of 601 s"),
            (
                raw(b"HTTP/1.1 200 OK\r\n\r\nUser-agent: *\nDisallow: /\n", then=b"#\n" * 999),
                "forb",
            ),
        ]:
            site = self.serve({"/robots.txt": route, "/rules": robots("Disallow: /"), "/": "home"})
            self.refused("crawl", site.url, "-o", "site.db", "--delay", 0, saying=saying)
            self.assertNotIn("/", site.paths())

    def test_a_robots_txt_that_is_unavailable_allows_everything(self):
        denied = answer("User-agent: *\nDisallow: /", 403)
        for k, route in enumerate([denied, redirect("/robots.txt")]):
            site = self.serve({"/robots.txt": route, "/": "home"})
            self.assertEqual(self.crawl(site, database=f"{k}.db")["pages"], 1)

    def test_crawl_delay_outranks_a_shorter_delay(self):
        site = self.serve({"/robots.txt": robots("Crawl-delay: 0.2"), "/": page("/a")})
        self.crawl(site)
        self.assertEqual(len(gaps(site)), 2)
        self.assertGreaterEqual(min(gaps(site)), 0.2)

    def test_retry_after_pauses_the_whole_host(self):
        site = self.serve({"/": page("/a", "/b"), "/b": "b"})
        site.routes["/a"] = in_turn(answer(status=429, Retry_After=1), "a")
        self.assertEqual(self.crawl(site)["pages"], 3)
        self.assertEqual(site.paths(), ["/", "/a", "/a", "/b"])
        self.assertGreaterEqual(gaps(site)[2], 1)

    def test_a_long_retry_after_ends_the_visits_to_its_host(self):
        tomorrow = email.utils.formatdate(time.time() + 86400, usegmt=True)
        site = self.serve({"/": page("/a", "/b"), "/a": answer(status=503, Retry_After=tomorrow)})
        self.assertEqual(self.crawl(site)["failures"], 2)
        self.assertEqual(site.paths(), ["/", "/a"])
        self.assertIn("asks for a wait", self.problems(site)["/b"])

    def test_a_busy_page_is_tried_three_times(self):
        site = self.serve({"/": page("/a"), "/a": answer(status=503)})
        self.assertEqual(self.crawl(site)["failures"], 1)
        self.assertEqual(site.paths(), ["/", "/a", "/a", "/a"])


support.main()
