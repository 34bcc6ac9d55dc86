"""Each command short of memory, short of disk, and interrupted. `run` starts this."""

import contextlib
import gzip
import resource
import signal
import sqlite3
import subprocess
import tempfile
import time
from pathlib import Path

import support

GB = 1 << 30
OLD = "what the file held before\n"
SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGKILL)
SCRATCH = tempfile.TemporaryDirectory(prefix="perron-stress-")
INPUTS = Path(SCRATCH.name)  # filled by setUpModule


def limited(which, amount):
    return {"preexec_fn": lambda: resource.setrlimit(which, (amount, amount))}


def make(*arguments):
    subprocess.run(support.command(*arguments), check=True, capture_output=True, cwd=INPUTS)


def write_packed(name, head, piece, times):
    """A small file that unpacks to a large one: gzip members may follow each other."""
    (INPUTS / name).write_bytes(gzip.compress(head) + gzip.compress(piece, 1) * times)


def write_site(folder, pages):
    folder.mkdir()
    for i in range(pages):
        words = " ".join(f"w{(i // 2 * 31 + k * k) % 9973}" for k in range(150))
        links = "".join(f'<a href="{(i * k + 1) % pages}.html">link</a>' for k in range(1, 6))
        (folder / f"{i}.html").write_text(f"<title>page {i}</title>common {words}{links}")


def setUpModule():
    support.unittest.addModuleCleanup(SCRATCH.cleanup)
    signal.signal(
        signal.SIGINT, signal.default_int_handler
    )  # if ignored, perron would inherit that
    make("generate", "web", "--nodes", 100_000, "-o", "web.txt")
    make("generate", "random", "--nodes", 60_000, "-o", "random.txt")
    make("generate", "random", "--nodes", 4_500, "-o", "dense.txt")
    make("generate", "path", "--nodes", 7_000_000, "-o", "path.txt")
    write_packed("links.txt.gz", b"", b"1 2\n2 3\n" * (1 << 20), 100)
    write_packed("line.txt.gz", b"a ", b"b" * (1 << 24), 80)
    for name, nodes in ("nodes.mtx", 2_000_000_000), ("vectors.mtx", 20_000_000):
        banner = "%%MatrixMarket matrix coordinate pattern general"
        (INPUTS / name).write_text(f"{banner}\n{nodes} {nodes} 1\n1 2\n")
    write_site(INPUTS / "site", 3000)
    make("crawl", "site", "-o", "site.db", "--max-pages", 3000)
    (INPUTS / "huge").mkdir()
    (INPUTS / "huge" / "index.html").write_text('common <a href="huge.html">link</a>')
    with (INPUTS / "huge" / "huge.html").open("wb") as sparse:
        sparse.truncate(2 * GB)


def words(line):
    """The words of a command, where @NAME is one of the inputs."""
    return [INPUTS / word[1:] if word[0] == "@" else word for word in line.split()]


class Case(support.Case):
    def available(self, lines):
        """Leaves out `view`, in a build without the playground."""
        has_view = self.perron("view", "-o", "/dev/null", status=None).returncode == 0
        return [line for line in lines if has_view or not line.startswith("view")]

    def assert_untouched(self):
        self.assertEqual([path.name for path in self.folder.iterdir()], ["out"])
        self.assertEqual((self.folder / "out").read_text(), OLD)

    def assert_sound(self, database):
        with contextlib.closing(sqlite3.connect(self.folder / database)) as connection:
            self.assertEqual(connection.execute("PRAGMA integrity_check").fetchall(), [("ok",)])

    def assert_crawl_resumes(self):
        self.perron(*words("crawl @site -o site.db --max-pages 3000"))
        self.assert_sound("site.db")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["site.db"])
        self.assert_scores(self.scores("site.db"), self.scores(INPUTS / "site.db"))


class ShortOfMemory(Case):
    def capped(self, line, **options):
        self.write("out", OLD)
        return self.perron(*words(line), "-o", "out", **limited(resource.RLIMIT_AS, GB), **options)

    def test_too_much_is_refused(self):
        """Or done after all, by a command that has learnt to need less."""
        lines = [
            f"{command} @{graph}"
            for command in ("rank", "compare", "explain", "view")
            for graph in ("links.txt.gz", "line.txt.gz", "nodes.mtx", "vectors.mtx")
        ]
        lines += [
            "rank @random.txt --solver dense-lu",
            "rank @random.txt --solver umfpack",
            "rank @random.txt --solver inverse-iteration",
            "rank @random.txt --solver cholmod --undirected",
            "rank @web.txt --solver arnoldi --subspace 2000",
            "rank @web.txt --solver arpack --subspace 2000",
            "rank @web.txt --solver gmres --subspace 2000",
            "rank @path.txt --alpha 1",
            "similar @huge/huge.html @huge/index.html",
        ]
        for line in self.available(lines):
            with self.subTest(line):
                result = self.capped(line, status=None)
                self.assertIn(result.returncode, (0, 1), result.stderr)
                if result.returncode == 1:
                    self.assertRegex(result.stderr, "memory|longer than|larger than")
                    self.assert_untouched()

    def test_libraries_near_the_cap(self):
        """OpenBLAS waits for ever for a buffer that it cannot get."""
        solvers = ("dense-lu", "umfpack", "cholmod --undirected", "arnoldi", "arpack")
        runs = [(f"example:campus --solver {s}", mb) for s in solvers for mb in range(50, 500, 50)]
        runs += [("@dense.txt --solver dense-lu", mb) for mb in range(260, 480, 20)]
        for line, megabytes in runs:
            with self.subTest(line, megabytes=megabytes):
                cap = limited(resource.RLIMIT_AS, megabytes << 20)
                result = self.perron("rank", *words(line), status=None, timeout=60, **cap)
                self.assertIn(result.returncode, (0, 1), result.stderr)
                self.assertRegex(result.stdout + result.stderr, "converged|memory")

    def test_what_streams_still_works(self):
        self.capped("search @huge common")
        self.capped("similar @huge")
        self.capped("generate path --nodes 20000000")
        self.perron(*words("crawl @huge -o site.db"), **limited(resource.RLIMIT_AS, GB))
        self.assert_sound("site.db")


WRITERS = [
    "rank @web.txt --all",
    "rank @web.txt --all --format json",
    "compare @web.txt --solvers auto,power --format json",
    "explain example:six-node --exact",
    "view @web.txt --top 500",
    "search @site.db common --all",
    "similar @site.db",
    "generate web --nodes 200000",
    "url http://example.com/a/../b",
    "solvers",
    "examples",
]


class ShortOfDisk(Case):
    def test_a_full_device(self):
        for line in self.available(WRITERS):
            with self.subTest(line), open("/dev/full", "wb") as full:
                self.refused(*words(line), stdout=full, saying="No space left")

    def test_the_old_file_is_kept(self):
        self.write("out", OLD)
        lines = [f"{line} -o out" for line in WRITERS] + ["rank @web.txt --trace out"]
        for line in self.available(lines):
            with self.subTest(line):
                result = self.perron(*words(line), status=1, **limited(resource.RLIMIT_FSIZE, 20))
                self.assertIn("too large", result.stderr)
                self.assert_untouched()

    def test_a_crawl_resumes(self):
        for size in (0, 5_000, 200_000, 1_000_000):
            line = words("crawl @site -o site.db --max-pages 3000")
            result = self.perron(*line, status=1, **limited(resource.RLIMIT_FSIZE, size))
            self.assertIn("site.db", result.stderr)
        self.assert_crawl_resumes()


class Interrupted(Case):
    def seconds_for(self, line):
        began = time.monotonic()
        self.perron(*words(line))
        return time.monotonic() - began

    def interrupt(self, line, number, delay):
        """Returns the exit status."""
        with subprocess.Popen(
            support.command(*words(line)),
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ) as process:
            time.sleep(delay)
            process.send_signal(number)
            try:
                return process.wait(10)
            finally:
                process.kill()

    def assert_no_litter(self, whole):
        """SIGKILL may come between naming the new file and renaming it. It has `whole` lines."""
        for path in self.folder.iterdir():
            if path.name != "out":
                lines = path.read_text().count("\n")
                path.unlink()
                self.assertEqual(lines, whole, path.name)

    def test_a_file_is_old_or_whole(self):
        for line in self.available(WRITERS):
            seconds = self.seconds_for(f"{line} -o out")
            whole = (self.folder / "out").read_text().count("\n")
            for number in SIGNALS:
                for part in (0.2, 0.6, 0.9):
                    with self.subTest(line, signal=number, part=part):
                        self.write("out", OLD)
                        status = self.interrupt(f"{line} -o out", number, part * seconds)
                        self.assertIn(status, (0, -number))
                        text = (self.folder / "out").read_text()
                        self.assertTrue(text.count("\n") == whole or (status and text == OLD))
                        self.assert_no_litter(whole if number == signal.SIGKILL else None)

    def test_a_crawl_resumes(self):
        line = "crawl @site -o site.db --max-pages 3000"
        seconds = self.seconds_for(line)
        for number in SIGNALS:
            for part in (0.05, 0.5):
                with self.subTest(signal=number, part=part):
                    (self.folder / "site.db").unlink()
                    self.interrupt(line, number, part * seconds)
                    self.assert_crawl_resumes()


support.main()
