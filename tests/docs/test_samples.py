"""Runs the fenced blocks of the README and the docs, in order, in a scratch folder for each page.

A block of `sh` must succeed. In one of `console`, each `$` line must print the lines under it. One
of `sql` must find rows in site.db. One of `text` with no settings is a drawing. Any other needs
settings, which follow the language on its first line:

    file=NAME      save the block as NAME
    reads=TEXT     perron reads that file, and its summary begins with TEXT
    from=COMMAND   the block is part of what COMMAND prints
    before=COMMAND, then=COMMAND   steps that the page tells of in words, or checks
    data           it needs the public data
    playground     it needs a build that has the playground
    needs=PROGRAM  it needs that program
    slow           it builds Perron or takes minutes, so only `scripts/test samples` runs it
    skip=REASON    nothing runs it

The blocks run with the build installed, and with the files in files/ beside this one.
"""

import contextlib
import os
import re
import shlex
import shutil
import sqlite3
import tempfile
import textwrap
import unittest
from pathlib import Path

import installed
import support
from web import sites

SLOW = bool(os.environ.get("PERRON_SLOW"))
PAGES = [*support.ROOT.glob("*.md"), *support.ROOT.glob("docs/*.md")]
TESTED_ELSEWHERE = {"python.md"}  # by scripts/test-python, which has its packages
FENCE = re.compile(r"^( *)```(.*)\n((?s:.*?))^\1```$", re.MULTILINE)
NOT_RUN = {"scripts/test": "it would run this test again", "sudo ": "it would change the system"}
SITE = {"/": sites.page("a", "gone", text="linear algebra"), "/a": sites.page("/", text="maths")}


def blocks(page):
    """Each block's line number, language, settings and text."""
    text = page.read_text()
    for match in FENCE.finditer(text):
        language, *words = shlex.split(match[2]) or [""]
        settings = dict(word.partition("=")[::2] for word in words)
        yield text.count("\n", 0, match.start()) + 1, language, settings, textwrap.dedent(match[3])


def pattern(line):
    """A shown line as a regular expression. Spacing is free, and … stands for anything. So are the
    numbers, on a line that has a time or an error near rounding, which differ between machines."""
    line = " ".join(line.split())
    number = r"\d[\d.]*(?:e[-+]\d+)?" if re.search(r" ms\b|e-1\d", line) else "(?!)"
    return r"[\d.e+-]+".join(re.escape(piece) for piece in re.split(number, line)).replace(
        "…", ".*"
    )


class Samples(sites.Case):
    @classmethod
    def setUpClass(cls):
        prefix = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.environment = installed.install(prefix) | {"ROOT": str(support.ROOT)}
        for name in ("PERRON", "PERRON_SLOW"):  # a sample's own tests use its own build
            cls.environment.pop(name, None)

    def prepare(self, builds):
        """Makes the folder a copy of the checkout, or else gives it a scripts/run that is quick."""
        shutil.copytree(Path(__file__).parent / "files", self.folder, dirs_exist_ok=True)
        if builds:
            products = shutil.ignore_patterns("build", "build-*", ".git", ".tools", "node_modules")
            shutil.copytree(support.ROOT, self.folder, ignore=products, dirs_exist_ok=True)
        else:
            self.write("scripts/run", '#!/bin/sh\nexec perron "$@"\n').chmod(0o755)
        self.stand_ins = {
            "https://www.example.edu": self.serve(SITE).url,
            "~/": f"{self.folder}/home/",
        }

    def sh(self, script, check=True):
        for shown, stand_in in self.stand_ins.items():
            script = script.replace(shown, stand_in)
        self.assertNotRegex(script, r"crawl .*://(?!127\.0\.0\.1:)", "only loopback may be crawled")
        for start, reason in NOT_RUN.items():
            script, count = re.subn(f"(?m)^{start}.*", "", script)
            if count:
                with self.subTest(command=start):
                    self.skipTest(reason)
        return installed.shell(script, self.folder, self.environment, check)

    def assert_shows(self, shown, output):
        lines = (" ".join(line.split()) for line in output.splitlines())
        for wanted in filter(str.strip, shown.splitlines()):
            found = any(re.fullmatch(pattern(wanted), line) for line in lines)
            self.assertTrue(found, f"the page shows\n{wanted}\nbut the output is\n{output}")

    def admit(self, settings):
        if "skip" in settings:
            self.skipTest(settings["skip"])
        if "slow" in settings and not SLOW:
            self.skipTest("slow: scripts/test samples runs it")
        if not shutil.which(settings.get("needs", "sh")):
            self.skipTest(f"it needs {settings['needs']}")
        if "playground" in settings and "no playground" in self.sh("perron view", check=False):
            self.skipTest("this build has no playground")
        if "data" in settings:
            for file in support.data("").iterdir():
                with contextlib.suppress(FileExistsError):
                    (self.folder / file.name).symlink_to(file)

    def run_block(self, language, settings, text):
        if "file" in settings:
            self.write(settings["file"], text)
        elif "from" in settings:
            self.assert_shows(text, self.sh(settings["from"]))
        elif language == "sh":
            self.sh(text)
        elif language == "console":
            commands = re.findall(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text)
            self.assertTrue(commands)
            for command, shown in commands:
                self.assert_shows(shown, self.sh(command, check="perron: " not in shown))
        elif language == "sql":
            with contextlib.closing(sqlite3.connect(self.folder / "site.db")) as database:
                self.assertTrue(database.execute(text).fetchall())
        elif language != "text":
            self.fail(f"say how to run this block: see the top of {__file__}")

    def run_page(self, page):
        builds = SLOW and any("slow" in settings for _, _, settings, _ in blocks(page))
        self.prepare(builds)
        for line, language, settings, text in blocks(page):
            with self.subTest(f"{page.name}:{line}"):
                self.admit(settings)
                self.sh(settings.get("before", ""))
                self.run_block(language, settings, text)
                self.sh(settings.get("then", ""))
                if "reads" in settings:
                    summary = self.sh(f"perron rank {settings['file']}")
                    self.assert_shows(settings["reads"] + "…", summary)


for each in PAGES:
    if each.name not in TESTED_ELSEWHERE:
        setattr(Samples, f"test_{each.stem}", lambda self, page=each: self.run_page(page))

if __name__ == "__main__":
    unittest.main(verbosity=2)  # which names each skip
