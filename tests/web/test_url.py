"""perron url."""

import support

BASE = "http://a/b/c/d;p?q"


class Url(support.Case):
    def normal(self, *arguments):
        return self.json("url", *arguments)["url"]

    def test_every_example_of_rfc_3986(self):
        lines = support.data("url/rfc3986-5.4.tsv").read_text().splitlines()
        examples = [line.split("\t") for line in lines]
        self.assertGreaterEqual(len(examples), 41)
        for reference, resolved in examples:
            result = self.json("url", reference, "--base", BASE)
            steps = {step["step"]: step["url"] for step in result["steps"]}
            self.assertEqual(steps["resolve"], resolved, reference)
            expected = "http://g/" if resolved == "http://g" else resolved.partition("#")[0]
            self.assertEqual(result["url"], expected, reference)

    def test_each_step_does_its_own_part(self):
        result = self.json("url", " //Uni.EXAMPLE:80/a/../%7es%2f é#top\n", "--base", "HTTP://x/")
        self.assertEqual(
            [(step["step"], step["url"]) for step in result["steps"]][:4],
            [
                ("trim and escape", "//Uni.EXAMPLE:80/a/../%7es%2f%20%C3%A9#top"),
                ("resolve", "HTTP://Uni.EXAMPLE:80/%7es%2f%20%C3%A9#top"),
                ("lower-case scheme and host", "http://uni.example:80/%7es%2f%20%C3%A9#top"),
                ("drop fragment", "http://uni.example:80/%7es%2f%20%C3%A9"),
            ],
        )
        steps = self.json("url", "http://h:80/a/./b/../%7e%2f")["steps"]
        self.assertEqual(
            [(step["step"], step["url"]) for step in steps][4:7],
            [
                ("drop default port", "http://h/a/./b/../%7e%2f"),
                ("remove dot segments", "http://h/a/%7e%2f"),
                ("normalise escapes", "http://h/a/~%2F"),
            ],
        )

    def test_normal_forms_are_final(self):
        for written, normal in {
            "https://H:443": "https://h/",
            "http://h:443?q": "http://h:443/?q",
            "http://h:/": "http://h/",
            "http://h:0080/": "http://h/",
            "http://[0:0::1]:80/": "http://[::1]/",
            "http://Sam@H/A": "http://Sam@h/A",
            "http://h/a/%2E%2e/b": "http://h/b",
            "http://h/../..//a//": "http://h//a//",
            "http://h/100%?a[]=|#x#y": "http://h/100%25?a%5B%5D=%7C",
            "http://h/a\n/\tb": "http://h/a/b",
            "MAILTO:Sam@Uni.example": "mailto:Sam@Uni.example",
        }.items():
            self.assertEqual(self.normal(written), normal)
            self.assertEqual(self.normal(normal), normal)

    def test_unsafe_steps_happen_only_when_asked_for(self):
        for option, written, changed in [
            ("--drop-trailing-slash", "http://h/page/?a=/", "http://h/page?a=/"),
            ("--drop-trailing-slash", "http://h/", "http://h/"),
            ("--drop-index", "http://h/a/Index.html?x", "http://h/a/?x"),
            ("--drop-index", "http://h/myindex.html", "http://h/myindex.html"),
            ("--drop-tracking", "http://h/?utm_term=a&id=1&gclid=2", "http://h/?id=1"),
            ("--drop-tracking", "http://h/?fbclid=1", "http://h/"),
            ("--sort-query", "http://h/?b=2&ab&a=9&b=1", "http://h/?a=9&ab&b=2&b=1"),
        ]:
            self.assertEqual(self.normal(written), written)
            self.assertEqual(self.normal(written, option), changed)

    def test_refusals(self):
        self.refused("url", "page.html", saying="--base")
        self.refused("url", "a", "--base", "b", saying="must begin with a scheme")
        self.refused("url", "http://h:port/", saying="not a valid URL")
        self.assertEqual(len(self.normal("http://h/" + "a" * 2039)), 2048)
        self.refused("url", "http://h/" + "a" * 2040, saying="longer than 2048")
        self.refused("url", "é" * 400, "--base", BASE, saying="longer than 2048")


support.main()
