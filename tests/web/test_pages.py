"""What the crawler takes from one page: title, text and links, in any charset and state."""

import random

import sites
from sites import answer, page

import support


class Pages(sites.Case):
    def read(self, *routes):
        """The (title, text) of each route."""
        paths = [f"/{k}" for k in range(len(routes))]
        self.crawl(self.serve({"/": page(*paths), **dict(zip(paths, routes, strict=True))}))
        return self.sql("SELECT title, text FROM pages WHERE id > 1 ORDER BY id")

    def test_text_is_what_a_reader_sees(self):
        html = (
            "<!doctype html><title> Fish &amp;\n chips </title><style>p {}</style>"
            "<script>if (a</b) write('</p>hidden')</script><!-- hidden -->"
            "<h1>One</h1><p>t<b>w</b>o&nbsp;&#233;<br>three\x1b\0four<td>five<td>"
            "<i>six</i> <i>7</i><svg><title>icon</title></svg></html>eight"
        )
        self.assertEqual(
            self.read(html), [("Fish & chips", "One two é three four five six 7 eight")]
        )

    def test_charsets(self):
        meta = '<meta charset="koi8-r">'
        latin = "text/html; charset=ISO-8859-1"
        texts = self.read(
            answer("“café”".encode("cp1252"), Content_Type=latin),
            answer(("<!--" + " " * 9000 + "-->" + meta + "мир").encode("koi8-r")),
            answer(
                '<meta http-equiv=Content-Type content="text/html; charset=Shift_JIS">日本'.encode(
                    "sjis"
                )
            ),
            answer((meta + "header é").encode("latin1"), Content_Type=latin),
            answer((meta + "mark é").encode("utf-16"), Content_Type=latin),
            answer("undeclared é"),
            answer("<meta charset=utf-16>mistaken é"),
            answer("unknown é", Content_Type="text/html; charset=nonesuch"),
            answer(b"bad \xff then \xc3\xa9"),
            answer("<p>" + "é日" * 9000),
        )
        self.assertEqual(
            [text for _, text in texts],
            [
                *("“café”", "мир", "日本", "header é", "mark é", "undeclared é", "mistaken é"),
                *("unknown é", "bad \ufffd then é", "é日" * 9000),
            ],
        )

    def test_links(self):
        site = self.serve()
        site.routes["/"] = (
            page("/hotel", "tel:123", "MAILTO:a@b.example", " javascript:go()", "data:,x", "#top")
            + page(f"//{site.host}/slashes", "a/b/../c#part", " /x y\n", "?id=1&amp;b", "?id=2")
            + page("/page", "/page/", f"http://user:secret@{site.host}/login", "http://[bad")
            + "<A HREF=/upper><area href='/area'><frame src=/frame><a name=none><img src=/image>"
            + "<meta http-equiv=refresh content=\"5; URL='/next'\">"
            + "<textarea><a href=/no1></a></textarea><!-- <a href=/no2> -->"
            + "<script>'<a href=/no3>'</script><title><a href=/no4></a></title>"
            + "<a rel='external nofollow' href=/no5></a><a href=/last>"
        )
        self.crawl(site)
        expected = [
            *("/hotel", "/slashes", "/a/c", "/x%20y", "/?id=1&b", "/?id=2", "/page", "/page/"),
            *("/upper", "/area", "/frame", "/next", "/last"),
        ]
        self.assertEqual(site.paths(), ["/", *expected])
        self.assertEqual(self.links(site.url), {("/", target) for target in expected})

    def test_the_first_base_holds_for_the_whole_page(self):
        bases = "<base target=top><base href=/one/two><base href=/other/>"
        site = self.serve({"/": page("before") + bases + page("after", "#part")})
        self.crawl(site)
        self.assertEqual(site.paths(), ["/", "/one/before", "/one/after", "/one/two"])

    def test_nofollow_for_a_whole_page(self):
        site = self.serve(
            {
                "/": page("/meta", "/header", "/other"),
                "/meta": page("/no1") + "<meta name=ROBOTS content='noindex, nofollow'>",
                "/header": answer(page("/no2"), X_Robots_Tag="nofollow"),
                "/other": page("/yes", head="<meta name=otherbot content=nofollow>"),
            }
        )
        self.crawl(site)
        self.assertEqual(site.paths(), ["/", "/meta", "/header", "/other", "/yes"])

    def test_limits_on_links(self):
        many = page("/" + "a" * 2048) + page(*(f"/{k}" for k in range(10_050)))
        site = self.serve({"/": many})
        self.assertEqual(self.crawl(site, "--max-pages", 1)["frontier"], 9_999)
        self.assertIn("10,000", self.problems(site)["/"])

    def test_malformed_pages_do_no_harm(self):
        chance = random.Random(1)
        pieces = [
            *(b"<", b">", b"</", b"<a href=", b'"', b"'", b"&#", b"&", b"<!--", b"-->", b"<title>"),
            *(
                b"</title>",
                b"<script>",
                b"</script>",
                b"<base href=",
                b"<meta charset=big5>",
                b"\0",
            ),
            *(b"\xff", b"\xf8\x88\x80\x80\x80", b"word ", b"<svg>", b"</body>", b"<![CDATA[", b"%"),
        ]
        noise = [b"".join(chance.choices(pieces, k=300)) for _ in range(40)]
        bodies = [b"", b"<div>" * 200_000 + b"deep", *noise]
        for k, body in enumerate(bodies):
            self.write(f"pages/{k}.html", body)
        self.assertEqual(self.json("crawl", "pages", "-o", "site.db")["pages"], len(bodies))
        self.assertEqual(self.sql("SELECT text FROM pages")[:2], [("",), ("deep",)])

    def test_a_page_that_would_take_hours_to_parse_fails(self):
        site = self.serve({"/": page("/slow"), "/slow": "<b>" * 1_000_000 + "</i>" * 1_000_000})
        self.assertEqual(self.crawl(site)["pages"], 1)
        self.assertIn("to parse", self.problems(site)["/slow"])


support.main()
